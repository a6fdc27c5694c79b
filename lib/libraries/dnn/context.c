// cuDNN's handles, which hold a stream, and its versions and statuses.
#include <stdio.h>

#include "libraries/common/contexts.h"
#include "libraries/common/statuses.h"
#include "libraries/dnn/dnn.h"

struct cudnnContext {
    cudaStream_t stream;
};

static HandleSet contexts = HANDLE_SET_INIT;
static _Thread_local cudnnStatus_t last_failure;

cudnnStatus_t cudnnCreate(cudnnHandle_t *handle) {
    EXPECT(handle);
    if (!open_device()) return CUDNN_STATUS_NOT_INITIALIZED;
    device_flags();
    *handle = handle_create(&contexts, sizeof **handle);
    return *handle ? CUDNN_STATUS_SUCCESS : CUDNN_STATUS_ALLOC_FAILED;
}

cudnnStatus_t cudnnDestroy(cudnnHandle_t handle) {
    EXPECT(!handle || handle_exists(&contexts, handle));
    if (handle) handle_destroy(&contexts, handle);
    return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnSetStream(cudnnHandle_t handle, cudaStream_t stream) {
    EXPECT(handle_exists(&contexts, handle));
    handle->stream = stream;
    return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnGetStream(cudnnHandle_t handle, cudaStream_t *stream) {
    EXPECT(handle_exists(&contexts, handle) && stream);
    *stream = handle->stream;
    return CUDNN_STATUS_SUCCESS;
}

Work begin_call(cudnnHandle_t handle) {
    Work work = {0};
    if (require(&work, handle_exists(&contexts, handle))) work.stream = handle->stream;
    return work;
}

cudnnStatus_t end_call(Work *work) {
    static const StatusCodes codes = {
        CUDNN_STATUS_BAD_PARAM, CUDNN_STATUS_INTERNAL_ERROR_DEVICE_ALLOCATION_FAILED,
        CUDNN_STATUS_NOT_SUPPORTED, CUDNN_STATUS_ARCH_MISMATCH, CUDNN_STATUS_EXECUTION_FAILED};
    cudnnStatus_t status = (cudnnStatus_t)library_status(&codes, work_finish(work));
    if (status) last_failure = status;
    return status;
}

cudnnStatus_t end_size_query(Work *work, size_t *answer, size_t bytes) {
    if (require(work, answer)) ANSWER(answer, bytes);
    return end_call(work);
}

bool require(Work *work, bool is_valid) {
    return work_check(work, is_valid ? cudaSuccess : cudaErrorInvalidValue);
}

bool require_support(Work *work, bool is_supported) {
    return work_check(work, is_supported ? cudaSuccess : cudaErrorNotSupported);
}

size_t cudnnGetVersion(void) { return CUDNN_VERSION; }
size_t cudnnGetCudartVersion(void) { return CUDART_VERSION; }
size_t cudnnGetMaxDeviceVersion(void) { return CUDNN_MAX_DEVICE_VERSION; }

cudnnStatus_t cudnnGetProperty(libraryPropertyType property, int *value) {
    return version_part(property, CUDNN_MAJOR, CUDNN_MINOR, CUDNN_PATCHLEVEL, value)
               ? CUDNN_STATUS_SUCCESS
               : CUDNN_STATUS_INVALID_VALUE;
}

// All of cuDNN is one library here, so its parts always agree.
cudnnStatus_t cudnnGraphVersionCheck(void) { return CUDNN_STATUS_SUCCESS; }
cudnnStatus_t cudnnOpsVersionCheck(void) { return CUDNN_STATUS_SUCCESS; }
cudnnStatus_t cudnnCnnVersionCheck(void) { return CUDNN_STATUS_SUCCESS; }
cudnnStatus_t cudnnAdvVersionCheck(void) { return CUDNN_STATUS_SUCCESS; }

const char *cudnnGetErrorString(cudnnStatus_t status) {
#define COCL_STATUS(name, value)                                                                   \
    if (status == name) return #name;
#include <detail/cudnn_statuses.h>
    return "CUDNN_UNKNOWN_STATUS";
}

void cudnnGetLastErrorString(char *message, size_t size) {
    if (message)
        snprintf(message, size, "%s", last_failure ? cudnnGetErrorString(last_failure) : "");
    last_failure = CUDNN_STATUS_SUCCESS;
}
