// Bunch and Kaufman's factorisation of a symmetric matrix (sytrf), and what uses its factors
// (sytri, sytrs). A complex matrix here is symmetric, not Hermitian.
#include "host.h"

// A pivot names a row. It is negative, and given twice, for a block of two rows.
static bool are_pivots(HostMatrix list) {
    const int *pivots = list.data;
    for (int i = 0; i < list.rows; i++) {
        int pivot = pivots[i];
        if (pivot == 0 || pivot > list.rows || pivot < -list.rows) return false;
        if (pivot < 0 && (++i == list.rows || pivots[i] != pivot)) return false;
    }
    return true;
}

static int factor(const Problem *problem, HostJob *job) {
    return LAPACK(job, sytrf_work, problem->fill, job->a.rows, ARRAY(job->a), job->b.data,
                  WORKSPACE(job));
}

Problem indefinite_problem(cudaDataType type, cublasFillMode_t fill, Index n, const void *a,
                           Index lda, Pivots pivots, int *info) {
    Problem problem = triangle_problem(factor, type, fill, n, a, lda, info);
    problem.b = pivots_of(WRITES, pivots, n);
    // Without pivots, NVIDIA's library exchanges no rows. A question about workspace has no info.
    problem.is_unsupported = !pivots.pointer && info && n > 0;
    return problem;
}

static int invert(const Problem *problem, HostJob *job) {
    if (!are_pivots(job->b)) return BAD_VALUE;
    return LAPACK(job, sytri_work, problem->fill, job->a.rows, ARRAY(job->a), job->b.data,
                  job->work);
}

Problem indefinite_inverse_problem(cudaDataType type, cublasFillMode_t fill, Index n, const void *a,
                                   Index lda, Pivots pivots, int *info) {
    Problem problem = indefinite_problem(type, fill, n, a, lda, pivots, info);
    problem.host = invert;
    problem.b.use = READS;
    return problem;
}

static int substitute(const Problem *problem, HostJob *job) {
    if (!are_pivots(job->b)) return BAD_VALUE;
    return LAPACK(job, sytrs_work, problem->fill, job->a.rows, job->c.columns, ARRAY(job->a),
                  job->b.data, ARRAY(job->c));
}

Problem indefinite_solve_problem(cudaDataType type, cublasFillMode_t fill, Index n, Index sides,
                                 const void *a, Index lda, Pivots pivots, void *b, Index ldb,
                                 int *info) {
    Problem problem = indefinite_problem(type, fill, n, a, lda, pivots, info);
    problem.host = substitute;
    problem.a.use = problem.b.use = READS;
    problem.c = matrix_of(CHANGES, type, b, n, sides, ldb);
    return problem;
}
