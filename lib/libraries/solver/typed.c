// cuSOLVER's functions whose names give their precision, such as cusolverDnSgetrf.
#include "solver.h"

// The caller's workspace is never used.
#pragma GCC diagnostic ignored "-Wunused-parameter"

#define TYPE TYPE_OF(COCL_T)
#define NO_PIVOTS PIVOTS((int *)NULL)
#define RANGE ((Range){range, above, up_to, first, last})
#define EIGEN(info) eigen_problem(TYPE, mode, fill, n, a, lda, w, info)
#define SVD(wanted, info) column_svd_problem(TYPE, wanted, m, n, a, lda, s, u, ldu, v, ldv, info)
#define STRIDED_SVD(info)                                                                          \
    strided_svd(SVD(leading_svd(vectors_letter(mode), vectors_letter(mode), rank), info), a_step,  \
                s_step, u_step, v_step, batch)

static Problem with_residuals(Problem problem, double *residuals) {
    problem.residuals = residuals;
    return problem;
}

#define COCL_BLAS_TEMPLATE "libraries/solver/typed_routines.h"
#include <detail/cublas_precisions.h>
