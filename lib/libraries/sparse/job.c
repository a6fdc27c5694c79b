// cuSPARSE's handles and statuses, and the start and end of each call (job.h).
#include "job.h"

#include <string.h>

#include "libraries/common/contexts.h"
#include "libraries/common/opencl.h"
#include "libraries/common/statuses.h"
#include "util/basics.h"

struct cusparseContext {
    cudaStream_t stream;
    cusparsePointerMode_t mode;
};

static HandleSet handles = HANDLE_SET_INIT;

Job begin_job(cusparseHandle_t handle) {
    Job job = {0};
    if (refuse_unless(&job, handle_exists(&handles, handle), CUSPARSE_STATUS_NOT_INITIALIZED)) {
        job.work.stream = handle->stream;
        job.has_device_scalars = handle->mode == CUSPARSE_POINTER_MODE_DEVICE;
    }
    return job;
}

Job begin_query(cusparseHandle_t handle) {
    Job job = begin_job(handle);
    job.is_query = true;
    work_check(&job.work, cudaErrorNotReady);
    return job;
}

cusparseStatus_t finish_job(Job *job) {
    static const StatusCodes codes = {.invalid_value = CUSPARSE_STATUS_INVALID_VALUE,
                                      .out_of_memory = CUSPARSE_STATUS_ALLOC_FAILED,
                                      .not_supported = CUSPARSE_STATUS_NOT_SUPPORTED,
                                      .lacks_doubles = CUSPARSE_STATUS_ARCH_MISMATCH,
                                      .failed = CUSPARSE_STATUS_EXECUTION_FAILED};
    cudaError_t error = work_finish(&job->work);
    return job->refusal || job->is_query ? job->refusal
                                         : (cusparseStatus_t)library_status(&codes, error);
}

bool refuse_unless(Job *job, bool condition, cusparseStatus_t refusal) {
    if (job->refusal || !(job->is_query || is_running(job))) return false;
    if (condition) return true;
    job->refusal = refusal;
    return work_check(&job->work, cudaErrorInvalidValue);
}

bool require_array(Job *job, const void *array, size_t count, size_t size) {
    return require(job, !is_running(job) || !count || device_holds(array, count, size));
}

int read_int(Job *job, const int *number) {
    int value = 0;
    return work_read(&job->work, &value, number, sizeof value) ? value : 0;
}

void require_result(Job *job, const void *result, size_t bytes) {
    if (job->has_device_scalars)
        require_array(job, result, 1, bytes);
    else
        require(job, result || job->is_query);
}

void deliver(Job *job, void *result, const void *from, size_t bytes) {
    enum cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
    if (is_running(job)) work_check(&job->work, cudaStreamIsCapturing(job->work.stream, &capture));
    if (job->has_device_scalars || capture)
        work_copy(&job->work, result, from, bytes);
    else
        work_read(&job->work, result, from, bytes);
}

cusparseStatus_t create_object(HandleSet *set, void *result, const void *first, size_t size) {
    if (!result) return CUSPARSE_STATUS_INVALID_VALUE;
    void *object = handle_create(set, size);
    if (!object) return CUSPARSE_STATUS_ALLOC_FAILED;
    memcpy(object, first, size);
    memcpy(result, &object, sizeof object);
    return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t destroy_object(HandleSet *set, const void *object) {
    if (!object) return CUSPARSE_STATUS_SUCCESS;
    if (!handle_exists(set, object)) return CUSPARSE_STATUS_INVALID_VALUE;
    handle_destroy(set, (void *)object);
    return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t cusparseCreate(cusparseHandle_t *handle) {
    if (!open_device()) return CUSPARSE_STATUS_NOT_INITIALIZED;
    return create_object(&handles, handle, &(struct cusparseContext){0}, sizeof **handle);
}

cusparseStatus_t cusparseDestroy(cusparseHandle_t handle) {
    return destroy_object(&handles, handle) ? CUSPARSE_STATUS_NOT_INITIALIZED
                                            : CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t cusparseSetStream(cusparseHandle_t handle, cudaStream_t stream) {
    CHECK(require(job, true) && (handle->stream = stream));
}

cusparseStatus_t cusparseGetStream(cusparseHandle_t handle, cudaStream_t *stream) {
    CHECK(require(job, stream) && (*stream = handle->stream));
}

cusparseStatus_t cusparseSetPointerMode(cusparseHandle_t handle, cusparsePointerMode_t mode) {
    CHECK(require(job, (unsigned)mode <= CUSPARSE_POINTER_MODE_DEVICE) && (handle->mode = mode));
}

cusparseStatus_t cusparseGetPointerMode(cusparseHandle_t handle, cusparsePointerMode_t *mode) {
    CHECK(require(job, mode) && (*mode = handle->mode));
}

cusparseStatus_t cusparseGetVersion(cusparseHandle_t handle, int *version) {
    CHECK(require(job, version) && (*version = CUSPARSE_VERSION));
}

cusparseStatus_t cusparseGetProperty(libraryPropertyType property, int *value) {
    return version_part(property, CUSPARSE_VER_MAJOR, CUSPARSE_VER_MINOR, CUSPARSE_VER_PATCH, value)
               ? CUSPARSE_STATUS_SUCCESS
               : CUSPARSE_STATUS_INVALID_VALUE;
}

#define STATUS(name, text) [CUSPARSE_STATUS_##name] = {"CUSPARSE_STATUS_" #name, text}
static const struct {
    const char *name, *text;
} statuses[] = {
    STATUS(SUCCESS, "success"),
    STATUS(NOT_INITIALIZED, "there is no such handle, or no device"),
    STATUS(ALLOC_FAILED, "out of memory"),
    STATUS(INVALID_VALUE, "invalid value"),
    STATUS(ARCH_MISMATCH, "the device lacks a feature"),
    STATUS(MAPPING_ERROR, "memory could not be mapped"),
    STATUS(EXECUTION_FAILED, "the device failed to run the call"),
    STATUS(INTERNAL_ERROR, "internal error"),
    STATUS(MATRIX_TYPE_NOT_SUPPORTED, "this type of matrix is not supported"),
    STATUS(ZERO_PIVOT, "a pivot is zero"),
    STATUS(NOT_SUPPORTED, "not supported"),
    STATUS(INSUFFICIENT_RESOURCES, "the problem is too large"),
};

const char *cusparseGetErrorName(cusparseStatus_t status) {
    return (size_t)status < COUNT_OF(statuses) ? statuses[status].name : "unknown status";
}

const char *cusparseGetErrorString(cusparseStatus_t status) {
    return (size_t)status < COUNT_OF(statuses) ? statuses[status].text : "unknown status";
}
