// Includes the file that COCL_BLAS_TEMPLATE names once for each of BLAS's four precisions. There,
// COCL_T is the precision's number and COCL_R its real part, and these make the functions' names:
//
//     COCL_BLAS(gemm)           Sgemm    Cgemm
//     COCL_BLAS_REAL(nrm2)      Snrm2    Scnrm2    gives a real number
//     COCL_BLAS_INDEX(amax)     Isamax   Icamax    gives a position
//     COCL_BLAS_MIXED(scal)              Csscal    takes a real scalar
//     COCL_BLAS_HERMITIAN(pmv)  Sspmv    Chpmv     a real Hermitian matrix is symmetric
//     COCL_BLAS_PLAIN(dot, _v2) Sdot_v2  Cdotu_v2  doesn't conjugate

#ifdef COCL_T
#include COCL_BLAS_TEMPLATE
#undef COCL_T
#undef COCL_R
#undef COCL_BLAS_COMPLEX
#undef COCL_BLAS
#undef COCL_BLAS_REAL
#undef COCL_BLAS_INDEX
#undef COCL_BLAS_MIXED
#undef COCL_BLAS_HERMITIAN
#undef COCL_BLAS_PLAIN
#else

#define COCL_T float
#define COCL_R float
#define COCL_BLAS_COMPLEX 0
#define COCL_BLAS(name) cublasS##name
#define COCL_BLAS_REAL(name) cublasS##name
#define COCL_BLAS_INDEX(name) cublasIs##name
#define COCL_BLAS_HERMITIAN(name) cublasSs##name
#define COCL_BLAS_PLAIN(name, suffix) cublasS##name##suffix
#include "cublas_precisions.h"

#define COCL_T double
#define COCL_R double
#define COCL_BLAS_COMPLEX 0
#define COCL_BLAS(name) cublasD##name
#define COCL_BLAS_REAL(name) cublasD##name
#define COCL_BLAS_INDEX(name) cublasId##name
#define COCL_BLAS_HERMITIAN(name) cublasDs##name
#define COCL_BLAS_PLAIN(name, suffix) cublasD##name##suffix
#include "cublas_precisions.h"

#define COCL_T cuComplex
#define COCL_R float
#define COCL_BLAS_COMPLEX 1
#define COCL_BLAS(name) cublasC##name
#define COCL_BLAS_REAL(name) cublasSc##name
#define COCL_BLAS_INDEX(name) cublasIc##name
#define COCL_BLAS_MIXED(name) cublasCs##name
#define COCL_BLAS_HERMITIAN(name) cublasCh##name
#define COCL_BLAS_PLAIN(name, suffix) cublasC##name##u##suffix
#include "cublas_precisions.h"

#define COCL_T cuDoubleComplex
#define COCL_R double
#define COCL_BLAS_COMPLEX 1
#define COCL_BLAS(name) cublasZ##name
#define COCL_BLAS_REAL(name) cublasDz##name
#define COCL_BLAS_INDEX(name) cublasIz##name
#define COCL_BLAS_MIXED(name) cublasZd##name
#define COCL_BLAS_HERMITIAN(name) cublasZh##name
#define COCL_BLAS_PLAIN(name, suffix) cublasZ##name##u##suffix
#include "cublas_precisions.h"

#undef COCL_BLAS_TEMPLATE
#endif
