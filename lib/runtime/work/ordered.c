// Records and waits for events, and allocates and frees stream-ordered memory. Each call goes to
// its stream, or becomes a node of a graph if that stream is being captured.
#include "runtime/work/ordered.h"

#include "runtime/work/capture.h"

Status event_record(cudaEvent_t handle, cudaStream_t stream_handle, bool external) {
    Stream *stream;
    Event *event;
    TRY(stream_resolve(stream_handle, &stream));
    TRY(event_resolve(handle, &event));
    if (!stream->capture) return event_record_in(stream, handle);
    if (external)
        return capture_add(stream, &(Operation){OPERATION_RECORD, stream->device, .event = handle});
    event_forget_record(event);
    return capture_record(stream, event);
}

Status event_wait(cudaEvent_t handle, cudaStream_t stream_handle, bool external) {
    Stream *stream;
    Event *event;
    TRY(stream_resolve(stream_handle, &stream));
    TRY(event_resolve(handle, &event));
    if (stream->capture && external)
        return capture_add(stream, &(Operation){OPERATION_WAIT, stream->device, .event = handle});
    if (stream->capture || event->capture_id) return capture_wait(stream, event);
    return event_wait_in(stream, handle);
}

static Status capture_allocation(Stream *stream, Device *device, size_t size, void **pointer) {
    Operation operation = {.kind = OPERATION_ALLOCATE, .device = device};
    TRY(graph_memory_create(device, size, &operation.memory));
    Status status = capture_add(stream, &operation);
    if (!status) *pointer = (void *)operation.memory.address;
    graph_memory_drop(&operation.memory);
    return status;
}

Status ordered_allocate(cudaMemPool_t handle, cudaStream_t stream_handle, size_t size,
                        void **pointer) {
    REQUIRE(pointer);
    Stream *stream;
    Pool *pool;
    *pointer = NULL;
    TRY(stream_resolve(stream_handle, &stream));
    if (!stream->capture) return pool_allocate(handle, stream, size, pointer);
    TRY(pool_choose(&handle, stream, &pool));
    return size ? capture_allocation(stream, pool->device, size, pointer) : cudaSuccess;
}

Status ordered_free(cudaStream_t stream_handle, void *pointer) {
    Stream *stream;
    TRY(stream_resolve(stream_handle, &stream));
    if (!pointer || !stream->capture) return pool_free(stream, pointer);
    Operation operation = {.kind = OPERATION_FREE, .device = stream->device};
    TRY(graph_memory_at(pointer, &operation.memory));
    return capture_add(stream, &operation);
}
