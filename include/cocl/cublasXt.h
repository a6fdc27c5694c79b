// cublasXt, the form of cuBLAS's level 3 whose matrices may be in host memory, implemented by
// libcublas. All the work runs on the calling thread's device.
#pragma once
#define CUBLAS_XT_H_

#include "cublas_v2.h"

typedef struct cublasXtContext *cublasXtHandle_t;

typedef enum { CUBLASXT_PINNING_DISABLED, CUBLASXT_PINNING_ENABLED } cublasXtPinnedMemMode_t;
typedef enum {
    CUBLASXT_FLOAT,
    CUBLASXT_DOUBLE,
    CUBLASXT_COMPLEX,
    CUBLASXT_DOUBLECOMPLEX
} cublasXtOpType_t;
typedef enum {
    CUBLASXT_GEMM,
    CUBLASXT_SYRK,
    CUBLASXT_HERK,
    CUBLASXT_SYMM,
    CUBLASXT_HEMM,
    CUBLASXT_TRSM,
    CUBLASXT_SYR2K,
    CUBLASXT_HER2K,
    CUBLASXT_SPMM,
    CUBLASXT_SYRKX,
    CUBLASXT_HERKX,
    CUBLASXT_TRMM,
    CUBLASXT_ROUTINE_MAX
} cublasXtBlasOp_t;

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

cublasStatus_t cublasXtCreate(cublasXtHandle_t *handle);
cublasStatus_t cublasXtDestroy(cublasXtHandle_t handle);
cublasStatus_t cublasXtMaxBoards(int *boards);
cublasStatus_t cublasXtGetNumBoards(int count, int devices[], int *boards);

// These say how the work may be divided. They are checked, and change nothing.
cublasStatus_t cublasXtDeviceSelect(cublasXtHandle_t handle, int count, int devices[]);
cublasStatus_t cublasXtSetBlockDim(cublasXtHandle_t handle, int order);
cublasStatus_t cublasXtGetBlockDim(cublasXtHandle_t handle, int *order);
cublasStatus_t cublasXtSetPinningMemMode(cublasXtHandle_t handle, cublasXtPinnedMemMode_t mode);
cublasStatus_t cublasXtGetPinningMemMode(cublasXtHandle_t handle, cublasXtPinnedMemMode_t *mode);
cublasStatus_t cublasXtSetCpuRoutine(cublasXtHandle_t handle, cublasXtBlasOp_t routine,
                                     cublasXtOpType_t type, void *function);
cublasStatus_t cublasXtSetCpuRatio(cublasXtHandle_t handle, cublasXtBlasOp_t routine,
                                   cublasXtOpType_t type, float share);

#define COCL_BLAS_TEMPLATE "cublas_xt_routines.h"
#include "detail/cublas_precisions.h"

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop
