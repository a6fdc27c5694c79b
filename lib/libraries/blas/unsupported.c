// The functions of cuBLAS and cuBLASLt that cocl lacks, made from their list.
#include <cublasLt.h>

#include "runtime/api/unsupported.h"

#define COCL_UNSUPPORTED(...)                                                                      \
    DEFINE_UNSUPPORTED(cublasStatus_t, CUBLAS_STATUS_NOT_SUPPORTED, __VA_ARGS__)
#include <detail/cublas_unsupported.h>
#define COCL_BLAS_LT
#include <detail/cublas_unsupported.h>
