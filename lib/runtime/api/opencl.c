// The face of cocl_opencl.h.
#include "runtime/graph/capture.h"
#include "runtime/kernel/program.h"

static Status begin(cudaStream_t handle, coclQueue *queue) {
    Stream *stream;
    TRY(stream_resolve(handle, &stream));
    TRY(capture_forbid(stream));
    return interop_begin(stream, queue);
}

cudaError_t coclStreamBegin(cudaStream_t stream, coclQueue *queue) {
    return LOCKED(begin(stream, queue));
}
cudaError_t coclStreamEnd(coclQueue *queue) { return LOCKED(interop_end(queue)); }

cudaError_t coclStreamEnqueue(cudaStream_t stream, coclWork work, void *data, size_t size) {
    REQUIRE(work && (data || !size));
    Operation operation = {.kind = OPERATION_WORK, .work = {work, data, size}};
    return LOCKED(operation_submit(stream, &operation, TRANSFER_ASYNC));
}

cudaError_t coclGetBuffer(const coclQueue *queue, const void *pointer, size_t size,
                          coclAccess access, coclBuffer *buffer) {
    return LOCKED(interop_buffer(queue, pointer, size, access != coclAccessRead, buffer));
}

static Status build(const coclQueue *queue, const char *name, const char *source,
                    const char *options, cl_program *program) {
    Device *device;
    REQUIRE(queue && name && source && program);
    TRY(device_get(queue->ordinal, &device));
    if (!device->context || device->context_id != queue->contextId)
        return cudaErrorContextIsDestroyed;
    return program_shared(device, name, source, options ? options : "", program);
}

cudaError_t coclBuildProgram(const coclQueue *queue, const char *name, const char *source,
                             const char *options, cl_program *program) {
    return LOCKED(build(queue, name, source, options, program));
}

cudaError_t coclAddResetCallback(coclResetCallback callback, void *data) {
    return LOCKED(device_add_reset_callback(callback, data));
}
cudaError_t coclRemoveResetCallback(coclResetCallback callback, void *data) {
    return LOCKED(device_remove_reset_callback(callback, data));
}
