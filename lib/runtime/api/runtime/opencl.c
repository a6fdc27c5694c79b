// The functions of cocl_opencl.h, with which a library or a program runs its own OpenCL commands on
// CUDA's memory, in a stream's order. They return statuses and leave the last error alone.
#include "runtime/build/failure.h"
#include "runtime/build/first_launch.h"
#include "runtime/build/program.h"
#include "runtime/lifecycle/lifecycle.h"
#include "runtime/work/capture.h"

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

static Status device_of(const coclQueue *queue, Device **device) {
    REQUIRE(queue);
    TRY(device_get(queue->ordinal, device));
    return (*device)->context && (*device)->context_id == queue->contextId
               ? cudaSuccess
               : cudaErrorContextIsDestroyed;
}

static Status build(const coclQueue *queue, const char *name, const char *source,
                    const char *options, cl_program *program) {
    Device *device;
    REQUIRE(name && source && program);
    TRY(device_of(queue, &device));
    return program_shared(device, name, source, options ? options : "", program);
}

cudaError_t coclBuildProgram(const coclQueue *queue, const char *name, const char *source,
                             const char *options, cl_program *program) {
    return LOCKED(build(queue, name, source, options, program));
}

static Status prepare(const coclQueue *queue, cl_kernel kernel, const LaunchSize *size) {
    Device *device;
    char name[KIB];
    TRY(device_of(queue, &device));
    TRY(status_of(clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL)));
    return build_failure_report(first_launch_prepare(device, kernel, name, size));
}

cudaError_t coclPrepareKernel(const coclQueue *queue, cl_kernel kernel, unsigned axes,
                              const size_t *globalSize, const size_t *localSize) {
    LaunchSize size = {{1, 1, 1}, {1, 1, 1}};
    REQUIRE(kernel && axes >= 1 && axes <= 3 && globalSize && localSize);
    for (unsigned axis = 0; axis < axes; axis++) {
        REQUIRE(localSize[axis]);
        size.global[axis] = globalSize[axis];
        size.local[axis] = localSize[axis];
    }
    return LOCKED(prepare(queue, kernel, &size));
}

cudaError_t coclAddResetCallback(coclResetCallback callback, void *data) {
    return LOCKED(device_add_reset_callback(callback, data));
}
cudaError_t coclRemoveResetCallback(coclResetCallback callback, void *data) {
    return LOCKED(device_remove_reset_callback(callback, data));
}
