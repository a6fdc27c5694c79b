// Includes the file that COCL_BLAS_TEMPLATE names once for each of BLAS's four precisions. There,
// COCL_T is the precision's number and COCL_R its real part, and these make the functions' names:
//
//     COCL_BLAS(gemm)           Sgemm    Cgemm
//     COCL_BLAS_REAL(nrm2)      Snrm2    Scnrm2    gives a real number
//     COCL_BLAS_INDEX(amax)     Isamax   Icamax    gives a position
//     COCL_BLAS_MIXED(scal)              Csscal    takes a real scalar
//     COCL_BLAS_HERMITIAN(pmv)  Sspmv    Chpmv     a real Hermitian matrix is symmetric
//     COCL_BLAS_PLAIN(dot, _v2) Sdot_v2  Cdotu_v2  doesn't conjugate
//     COCL_BLAS_XT(gemm)        XtSgemm  XtCgemm   belongs to cublasXt.h
//     COCL_SOLVER(getrf)        DnSgetrf DnCgetrf  belongs to cusolverDn.h
//     COCL_SOLVER_PAIR(a, b)    DnSa     DnCb      the same, where the complex name differs
//
// Inside cublas_widths.h, the names are those of its present width.

#ifdef COCL_T
#include COCL_BLAS_TEMPLATE
#undef COCL_T
#undef COCL_R
#undef COCL_BLAS_COMPLEX
#undef COCL_BLAS
#undef COCL_BLAS_XT
#undef COCL_SOLVER
#undef COCL_SOLVER_PAIR
#undef COCL_BLAS_REAL
#undef COCL_BLAS_INDEX
#undef COCL_BLAS_MIXED
#undef COCL_BLAS_HERMITIAN
#undef COCL_BLAS_PLAIN
#else

#define COCL_T float
#define COCL_R float
#define COCL_BLAS_COMPLEX 0
#define COCL_BLAS(name) COCL_BLAS_SIZED(cublasS##name)
#define COCL_BLAS_XT(name) cublasXtS##name
#define COCL_SOLVER(name) cusolverDnS##name
#define COCL_SOLVER_PAIR(a, b) COCL_SOLVER(a)
#define COCL_BLAS_REAL(name) COCL_BLAS_SIZED(cublasS##name)
#define COCL_BLAS_INDEX(name) COCL_BLAS_SIZED(cublasIs##name)
#define COCL_BLAS_HERMITIAN(name) COCL_BLAS_SIZED(cublasSs##name)
#define COCL_BLAS_PLAIN(name, suffix) COCL_BLAS_SIZED(cublasS##name##suffix)
#include "cublas_precisions.h"

#define COCL_T double
#define COCL_R double
#define COCL_BLAS_COMPLEX 0
#define COCL_BLAS(name) COCL_BLAS_SIZED(cublasD##name)
#define COCL_BLAS_XT(name) cublasXtD##name
#define COCL_SOLVER(name) cusolverDnD##name
#define COCL_SOLVER_PAIR(a, b) COCL_SOLVER(a)
#define COCL_BLAS_REAL(name) COCL_BLAS_SIZED(cublasD##name)
#define COCL_BLAS_INDEX(name) COCL_BLAS_SIZED(cublasId##name)
#define COCL_BLAS_HERMITIAN(name) COCL_BLAS_SIZED(cublasDs##name)
#define COCL_BLAS_PLAIN(name, suffix) COCL_BLAS_SIZED(cublasD##name##suffix)
#include "cublas_precisions.h"

#define COCL_T cuComplex
#define COCL_R float
#define COCL_BLAS_COMPLEX 1
#define COCL_BLAS(name) COCL_BLAS_SIZED(cublasC##name)
#define COCL_BLAS_XT(name) cublasXtC##name
#define COCL_SOLVER(name) cusolverDnC##name
#define COCL_SOLVER_PAIR(a, b) COCL_SOLVER(b)
#define COCL_BLAS_REAL(name) COCL_BLAS_SIZED(cublasSc##name)
#define COCL_BLAS_INDEX(name) COCL_BLAS_SIZED(cublasIc##name)
#define COCL_BLAS_MIXED(name) COCL_BLAS_SIZED(cublasCs##name)
#define COCL_BLAS_HERMITIAN(name) COCL_BLAS_SIZED(cublasCh##name)
#define COCL_BLAS_PLAIN(name, suffix) COCL_BLAS_SIZED(cublasC##name##u##suffix)
#include "cublas_precisions.h"

#define COCL_T cuDoubleComplex
#define COCL_R double
#define COCL_BLAS_COMPLEX 1
#define COCL_BLAS(name) COCL_BLAS_SIZED(cublasZ##name)
#define COCL_BLAS_XT(name) cublasXtZ##name
#define COCL_SOLVER(name) cusolverDnZ##name
#define COCL_SOLVER_PAIR(a, b) COCL_SOLVER(b)
#define COCL_BLAS_REAL(name) COCL_BLAS_SIZED(cublasDz##name)
#define COCL_BLAS_INDEX(name) COCL_BLAS_SIZED(cublasIz##name)
#define COCL_BLAS_MIXED(name) COCL_BLAS_SIZED(cublasZd##name)
#define COCL_BLAS_HERMITIAN(name) COCL_BLAS_SIZED(cublasZh##name)
#define COCL_BLAS_PLAIN(name, suffix) COCL_BLAS_SIZED(cublasZ##name##u##suffix)
#include "cublas_precisions.h"

#undef COCL_BLAS_TEMPLATE
#endif
