// cuBLAS's first API, which has no handles and takes scalars by value. Its routines are wrappers
// over the current API, on one handle that libcublas keeps.
#pragma once
#define CUBLAS_H_

#ifdef CUBLAS_V2_H_
#error "cublas.h and cublas_v2.h give the same names different meanings: include only one"
#endif

#include <string.h>

#include "cublas_api.h"
#include "cuda_runtime.h"

#define cublasStatus cublasStatus_t

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)
cublasStatus_t cublasInit(void);
cublasStatus_t cublasShutdown(void);
cublasStatus_t cublasGetError(void);
cublasStatus_t cublasGetVersion(int *version);
cublasStatus_t cublasAlloc(int n, int size, void **pointer);
cublasStatus_t cublasFree(void *pointer);
cublasStatus_t cublasSetKernelStream(cudaStream_t stream);

cublasHandle_t cocl_blas_handle(void);
void cocl_blas_record(cublasStatus_t status); // for cublasGetError
#pragma GCC visibility pop

// A letter's place among the choices, in either case. Any other gives a value that is refused.
static __inline__ int cocl_blas_choice(const char *choices, char letter) {
    const char *found = strchr(choices, letter | 0x20);
    return found ? (int)(found - choices) : -1;
}
#define cocl_blas_operation(letter) (cublasOperation_t) cocl_blas_choice("ntc", letter)
#define cocl_blas_fill(letter) (cublasFillMode_t) cocl_blas_choice("lu", letter)
#define cocl_blas_diagonal(letter) (cublasDiagType_t) cocl_blas_choice("nu", letter)
#define cocl_blas_side(letter) (cublasSideMode_t) cocl_blas_choice("lr", letter)

#define COCL_BLAS_TEMPLATE "cublas_legacy_routines.h"
#include "detail/cublas_precisions.h"

#ifdef __cplusplus
}
#endif
