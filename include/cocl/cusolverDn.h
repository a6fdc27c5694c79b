// cuSOLVER's dense interface, implemented by libcusolver. Matrices are stored by columns, as in
// LAPACK, whose names the routines have.
#pragma once
#define CUSOLVERDN_H_

#include <stdio.h>

#include "cublas_v2.h"
#include "cusolver_common.h"

typedef struct cusolverDnContext *cusolverDnHandle_t;
typedef struct cusolverDnParams *cusolverDnParams_t;
typedef struct cusolverDnIRSParams *cusolverDnIRSParams_t;
typedef struct cusolverDnIRSInfos *cusolverDnIRSInfos_t;
typedef struct gesvdjInfo *gesvdjInfo_t;
typedef struct syevjInfo *syevjInfo_t;

typedef enum { CUSOLVERDN_GETRF, CUSOLVERDN_POTRF } cusolverDnFunction_t;

typedef enum {
    CUSOLVER_DETERMINISTIC_RESULTS = 1,
    CUSOLVER_ALLOW_NON_DETERMINISTIC_RESULTS
} cusolverDeterministicMode_t;

typedef void (*cusolverDnLoggerCallback_t)(int level, const char *function, const char *message);

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

cusolverStatus_t cusolverDnCreate(cusolverDnHandle_t *handle);
cusolverStatus_t cusolverDnDestroy(cusolverDnHandle_t handle);
cusolverStatus_t cusolverDnSetStream(cusolverDnHandle_t handle, cudaStream_t stream);
cusolverStatus_t cusolverDnGetStream(cusolverDnHandle_t handle, cudaStream_t *stream);
cusolverStatus_t cusolverDnSetDeterministicMode(cusolverDnHandle_t handle,
                                                cusolverDeterministicMode_t mode);
cusolverStatus_t cusolverDnGetDeterministicMode(cusolverDnHandle_t handle,
                                                cusolverDeterministicMode_t *mode);

cusolverStatus_t cusolverDnCreateParams(cusolverDnParams_t *params);
cusolverStatus_t cusolverDnDestroyParams(cusolverDnParams_t params);
cusolverStatus_t cusolverDnSetAdvOptions(cusolverDnParams_t params, cusolverDnFunction_t function,
                                         cusolverAlgMode_t algorithm);

cusolverStatus_t cusolverDnCreateSyevjInfo(syevjInfo_t *settings);
cusolverStatus_t cusolverDnDestroySyevjInfo(syevjInfo_t settings);
cusolverStatus_t cusolverDnXsyevjSetTolerance(syevjInfo_t settings, double tolerance);
cusolverStatus_t cusolverDnXsyevjSetMaxSweeps(syevjInfo_t settings, int sweeps);
cusolverStatus_t cusolverDnXsyevjSetSortEig(syevjInfo_t settings, int sorts);
cusolverStatus_t cusolverDnXsyevjGetResidual(cusolverDnHandle_t handle, syevjInfo_t settings,
                                             double *residual);
cusolverStatus_t cusolverDnXsyevjGetSweeps(cusolverDnHandle_t handle, syevjInfo_t settings,
                                           int *sweeps);

cusolverStatus_t cusolverDnCreateGesvdjInfo(gesvdjInfo_t *settings);
cusolverStatus_t cusolverDnDestroyGesvdjInfo(gesvdjInfo_t settings);
cusolverStatus_t cusolverDnXgesvdjSetTolerance(gesvdjInfo_t settings, double tolerance);
cusolverStatus_t cusolverDnXgesvdjSetMaxSweeps(gesvdjInfo_t settings, int sweeps);
cusolverStatus_t cusolverDnXgesvdjSetSortEig(gesvdjInfo_t settings, int sorts);
cusolverStatus_t cusolverDnXgesvdjGetResidual(cusolverDnHandle_t handle, gesvdjInfo_t settings,
                                              double *residual);
cusolverStatus_t cusolverDnXgesvdjGetSweeps(cusolverDnHandle_t handle, gesvdjInfo_t settings,
                                            int *sweeps);

#define COCL_BLAS_TEMPLATE "cusolver_typed_routines.h"
#include "detail/cublas_precisions.h"
#include "detail/cusolver_generic_routines.h"
#include "detail/cusolver_refinement.h"

#define COCL_UNSUPPORTED(name, ...) cusolverStatus_t name(__VA_ARGS__);
#include "detail/cusolver_unsupported.h"
#undef COCL_UNSUPPORTED

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
