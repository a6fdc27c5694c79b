// cuSOLVER's handles and sets of settings, and its functions for versions. The settings choose
// among NVIDIA's methods, so most are checked and change nothing here.
#include <cusolverSp.h>
#include <math.h>

#include "objects.h"
#include "libraries/common/statuses.h"

struct cusolverSpContext {
    cudaStream_t stream;
};
struct cusolverDnParams {
    char unused;
};
typedef struct {
    double residual;
    bool is_unsorted;
} Jacobi;
struct syevjInfo {
    Jacobi jacobi;
};
struct gesvdjInfo {
    Jacobi jacobi;
};

static HandleSet dense_handles = HANDLE_SET_INIT, sparse_handles = HANDLE_SET_INIT;
static HandleSet parameter_sets = HANDLE_SET_INIT, jacobi_sets = HANDLE_SET_INIT;

DEFINE_VERSION_CALLS(cusolverStatus_t, cusolver, CUSOLVER, CUSOLVER_STATUS_INVALID_VALUE)

bool is_dense_handle(cusolverDnHandle_t handle) { return handle_exists(&dense_handles, handle); }

#define DEFINE_HANDLE(api, set)                                                                    \
    DEFINE_OBJECT(api##Create, api##Destroy, api##Handle_t, handle, set,                           \
                  CUSOLVER_STATUS_NOT_INITIALIZED)                                                 \
    cusolverStatus_t api##SetStream(api##Handle_t handle, cudaStream_t stream) {                   \
        cusolverStatus_t status = check_object(&set, handle, NO_HANDLE, true);                     \
        if (status == CUSOLVER_STATUS_SUCCESS) handle->stream = stream;                            \
        return status;                                                                             \
    }                                                                                              \
    cusolverStatus_t api##GetStream(api##Handle_t handle, cudaStream_t *stream) {                  \
        cusolverStatus_t status = check_object(&set, handle, NO_HANDLE, stream);                   \
        if (status == CUSOLVER_STATUS_SUCCESS) *stream = handle->stream;                           \
        return status;                                                                             \
    }
#define NO_HANDLE CUSOLVER_STATUS_NOT_INITIALIZED
#define NO_SETTINGS CUSOLVER_STATUS_INVALID_VALUE

DEFINE_HANDLE(cusolverDn, dense_handles)
DEFINE_HANDLE(cusolverSp, sparse_handles)

cusolverStatus_t cusolverDnSetDeterministicMode(cusolverDnHandle_t handle,
                                                cusolverDeterministicMode_t mode) {
    cusolverStatus_t status = check_object(&dense_handles, handle, NO_HANDLE,
                                           mode == CUSOLVER_DETERMINISTIC_RESULTS ||
                                               mode == CUSOLVER_ALLOW_NON_DETERMINISTIC_RESULTS);
    if (status == CUSOLVER_STATUS_SUCCESS) handle->determinism = mode;
    return status;
}

cusolverStatus_t cusolverDnGetDeterministicMode(cusolverDnHandle_t handle,
                                                cusolverDeterministicMode_t *mode) {
    cusolverStatus_t status = check_object(&dense_handles, handle, NO_HANDLE, mode);
    if (status == CUSOLVER_STATUS_SUCCESS)
        *mode = handle->determinism ? handle->determinism : CUSOLVER_DETERMINISTIC_RESULTS;
    return status;
}

DEFINE_OBJECT(cusolverDnCreateParams, cusolverDnDestroyParams, cusolverDnParams_t, params,
              parameter_sets, NO_SETTINGS)

cusolverStatus_t cusolverDnSetAdvOptions(cusolverDnParams_t params, cusolverDnFunction_t function,
                                         cusolverAlgMode_t algorithm) {
    return check_object(&parameter_sets, params, NO_SETTINGS,
                        (unsigned)function <= CUSOLVERDN_POTRF &&
                            (unsigned)algorithm <= CUSOLVER_ALG_2);
}

Problem with_parameters(Problem problem, cusolverDnParams_t parameters) {
    problem.is_invalid |= parameters && !handle_exists(&parameter_sets, parameters);
    return problem;
}

// Jacobi's method is never used, so it makes no sweeps.
#define DEFINE_JACOBI(Name, name)                                                                  \
    DEFINE_OBJECT(cusolverDnCreate##Name##Info, cusolverDnDestroy##Name##Info, name##Info_t,       \
                  settings, jacobi_sets, NO_SETTINGS)                                              \
    cusolverStatus_t cusolverDnX##name##SetTolerance(name##Info_t settings, double tolerance) {    \
        return check_object(&jacobi_sets, settings, NO_SETTINGS, !isnan(tolerance));               \
    }                                                                                              \
    cusolverStatus_t cusolverDnX##name##SetMaxSweeps(name##Info_t settings, int sweeps) {          \
        (void)sweeps;                                                                              \
        return check_object(&jacobi_sets, settings, NO_SETTINGS, true);                            \
    }                                                                                              \
    cusolverStatus_t cusolverDnX##name##SetSortEig(name##Info_t settings, int sorts) {             \
        cusolverStatus_t status = check_object(&jacobi_sets, settings, NO_SETTINGS, true);         \
        if (status == CUSOLVER_STATUS_SUCCESS) settings->jacobi.is_unsorted = !sorts;              \
        return status;                                                                             \
    }                                                                                              \
    cusolverStatus_t cusolverDnX##name##GetResidual(cusolverDnHandle_t handle,                     \
                                                    name##Info_t settings, double *residual) {     \
        cusolverStatus_t status = check_question(handle, settings, residual);                      \
        if (status == CUSOLVER_STATUS_SUCCESS) *residual = settings->jacobi.residual;              \
        return status;                                                                             \
    }                                                                                              \
    cusolverStatus_t cusolverDnX##name##GetSweeps(cusolverDnHandle_t handle,                       \
                                                  name##Info_t settings, int *sweeps) {            \
        cusolverStatus_t status = check_question(handle, settings, sweeps);                        \
        if (status == CUSOLVER_STATUS_SUCCESS) *sweeps = 0;                                        \
        return status;                                                                             \
    }

static cusolverStatus_t check_question(cusolverDnHandle_t handle, const void *settings,
                                       const void *answer) {
    return check_object(&dense_handles, handle, NO_HANDLE,
                        answer && handle_exists(&jacobi_sets, settings));
}

DEFINE_JACOBI(Syevj, syevj)
DEFINE_JACOBI(Gesvdj, gesvdj)

Problem with_jacobi(Problem problem, void *settings) {
    Jacobi *jacobi = settings; // the first member of either kind
    if (!handle_exists(&jacobi_sets, settings))
        problem.is_invalid = true;
    else if (problem.is_batched)
        problem.keeps_padding = jacobi->is_unsorted;
    else
        problem.residuals = &jacobi->residual;
    return problem;
}
