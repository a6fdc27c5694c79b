// Creates and describes the program's streams, and queues its host functions in them, for both the
// runtime API and the driver API.
#include "runtime/work/user_streams.h"

#include "runtime/work/operation.h"

Status user_stream_create(cudaStream_t *handle, unsigned flags) {
    Device *device;
    Stream *stream;
    REQUIRE(handle);
    TRY(device_current(&device));
    TRY(stream_create(device, flags, &stream));
    stream->driver_context = this_thread.driver_context;
    *handle = stream->handle;
    return cudaSuccess;
}

Status user_stream_describe(cudaStream_t handle, unsigned *flags, int *priority,
                            unsigned long long *id, int *device) {
    Stream *stream;
    REQUIRE(flags || priority || id || device);
    TRY(stream_resolve(handle, &stream));
    if (flags) *flags = stream->flags;
    if (priority) *priority = 0;
    if (id) *id = stream->id;
    if (device) *device = stream->device->ordinal;
    return cudaSuccess;
}

Status callback_submit(cudaStream_t stream, cudaStreamCallback_t callback, void *data,
                       unsigned flags) {
    REQUIRE(!flags);
    HostCall call = {.callback = callback, .data = data, .stream = stream};
    return operation_submit(stream, &(Operation){.kind = OPERATION_HOST, .host = call},
                            TRANSFER_ASYNC);
}

Status host_function_submit(cudaStream_t stream, cudaHostFn_t function, void *data) {
    HostCall call = {.function = function, .data = data};
    return operation_submit(stream, &(Operation){.kind = OPERATION_HOST, .host = call},
                            TRANSFER_ASYNC);
}
