// cuBLAS's handles, which hold a stream and a few settings, and its functions for versions and
// statuses. The old API (cublas.h) has no handles, so one is kept here for it.
#include <cublas.h>
#include <stdio.h>

#include "blas.h"
#include "libraries/common/contexts.h"
#include "libraries/common/handles.h"
#include "libraries/common/statuses.h"

static HandleSet handles = HANDLE_SET_INIT;

bool is_handle(cublasHandle_t handle) { return handle_exists(&handles, handle); }

cublasStatus_t unsupported(cublasHandle_t handle) {
    return is_handle(handle) ? CUBLAS_STATUS_NOT_SUPPORTED : CUBLAS_STATUS_NOT_INITIALIZED;
}

cublasStatus_t check_handle(cublasHandle_t handle, bool arguments_are_valid) {
    if (!is_handle(handle)) return CUBLAS_STATUS_NOT_INITIALIZED;
    return arguments_are_valid ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_INVALID_VALUE;
}

cublasStatus_t cublasCreate_v2(cublasHandle_t *handle) {
    if (!handle) return CUBLAS_STATUS_INVALID_VALUE;
    if (!open_device()) return CUBLAS_STATUS_NOT_INITIALIZED;
    device_flags(); // which can't be found while a stream is being captured
    *handle = handle_create(&handles, sizeof **handle);
    return *handle ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_ALLOC_FAILED;
}

cublasStatus_t cublasDestroy_v2(cublasHandle_t handle) {
    cublasStatus_t status = check_handle(handle, true);
    if (status != CUBLAS_STATUS_SUCCESS) return status;
    // cuBLAS documents this wait, so programs rely on it.
    cudaDeviceSynchronize();
    handle_destroy(&handles, handle);
    return CUBLAS_STATUS_SUCCESS;
}

#define SETTING(...) DEFINE_SETTING(cublas, __VA_ARGS__)
SETTING(Stream_v2, cudaStream_t, stream, stream, true)
SETTING(PointerMode_v2, cublasPointerMode_t, pointer_mode, mode,
        (unsigned)mode <= CUBLAS_POINTER_MODE_DEVICE)
SETTING(AtomicsMode, cublasAtomicsMode_t, atomics_mode, mode,
        (unsigned)mode <= CUBLAS_ATOMICS_ALLOWED)
SETTING(MathMode, cublasMath_t, math_mode, mode,
        (mode & ~(unsigned)CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION) <=
            CUBLAS_FP32_EMULATED_BF16X9_MATH)
SETTING(EmulationStrategy, cublasEmulationStrategy_t, emulation, strategy,
        (unsigned)strategy <= CUBLAS_EMULATION_STRATEGY_EAGER)
SETTING(SmCountTarget, int, multiprocessors, count, count >= 0)

// The library may use a caller's workspace, and never does.
cublasStatus_t cublasSetWorkspace_v2(cublasHandle_t handle, void *workspace, size_t bytes) {
    (void)bytes;
    return check_handle(handle, (size_t)workspace % 256 == 0);
}

cublasStatus_t cublasGetVersion_v2(cublasHandle_t handle, int *version) {
    (void)handle; // may be null
    return cublasGetVersion(version);
}

DEFINE_VERSION_CALLS(cublasStatus_t, cublas, CUBLAS, CUBLAS_STATUS_INVALID_VALUE)

size_t cublasGetCudartVersion(void) { return CUDART_VERSION; }

#define STATUS(name, meaning) [CUBLAS_STATUS_##name] = {"CUBLAS_STATUS_" #name, meaning}
static const char *const statuses[][2] = {
    STATUS(SUCCESS, "success"),
    STATUS(NOT_INITIALIZED, "the handle is not valid, or there is no device"),
    STATUS(ALLOC_FAILED, "out of memory"),
    STATUS(INVALID_VALUE, "an argument is not valid"),
    STATUS(ARCH_MISMATCH, "the device lacks double precision"),
    STATUS(MAPPING_ERROR, "a copy to or from the device failed"),
    STATUS(EXECUTION_FAILED, "the work could not be run on the device"),
    STATUS(INTERNAL_ERROR, "an internal error"),
    STATUS(NOT_SUPPORTED, "the operation is not supported"),
    STATUS(LICENSE_ERROR, "a licence is needed"),
};

static const char *describe(cublasStatus_t status, int column) {
    bool known = (size_t)status < COUNT_OF(statuses) && statuses[status][column];
    return known ? statuses[status][column] : "<unknown>";
}

const char *cublasGetStatusName(cublasStatus_t status) { return describe(status, 0); }
const char *cublasGetStatusString(cublasStatus_t status) { return describe(status, 1); }

void cublasXerbla(const char *routine, int argument) {
    fprintf(stderr, "cuBLAS: argument %d of %s is not valid\n", argument, routine);
}

// The old API. Programs often leave out cublasInit, so any call makes the handle.

static pthread_mutex_t old_lock = PTHREAD_MUTEX_INITIALIZER;
static cublasHandle_t old_handle;
static _Thread_local cublasStatus_t old_status;

cublasHandle_t cocl_blas_handle(void) {
    pthread_mutex_lock(&old_lock);
    if (!old_handle) cublasCreate_v2(&old_handle);
    cublasHandle_t handle = old_handle;
    pthread_mutex_unlock(&old_lock);
    return handle;
}

void cocl_blas_record(cublasStatus_t status) { old_status = status; }

cublasStatus_t cublasInit(void) { return check_handle(cocl_blas_handle(), true); }

cublasStatus_t cublasShutdown(void) {
    pthread_mutex_lock(&old_lock);
    cublasStatus_t status = cublasDestroy_v2(old_handle);
    old_handle = NULL;
    pthread_mutex_unlock(&old_lock);
    return status;
}

cublasStatus_t cublasGetError(void) {
    cublasStatus_t status = old_status;
    old_status = CUBLAS_STATUS_SUCCESS;
    return status;
}

cublasStatus_t cublasAlloc(int n, int size, void **pointer) {
    if (n <= 0 || size <= 0) return CUBLAS_STATUS_INVALID_VALUE;
    return status_of(cudaMalloc(pointer, (size_t)n * (size_t)size));
}

cublasStatus_t cublasFree(void *pointer) {
    return cudaFree(pointer) == cudaSuccess ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_INTERNAL_ERROR;
}

cublasStatus_t cublasSetKernelStream(cudaStream_t stream) {
    return cublasSetStream_v2(cocl_blas_handle(), stream);
}
