// The calls on events and memory that take their place in a stream's order. Each acts at once, or
// becomes part of a graph if the stream is being captured.
#pragma once

#include "runtime/queue/stream.h"

// With `external`, a capture keeps the operation as a node.
Status event_record(cudaEvent_t handle, cudaStream_t stream_handle, bool external);
Status event_wait(cudaEvent_t handle, cudaStream_t stream_handle, bool external);

// From the device's current pool when `handle` is NULL. Unlocks.
Status ordered_allocate(cudaMemPool_t handle, cudaStream_t stream_handle, size_t size,
                        void **pointer);
Status ordered_free(cudaStream_t stream_handle, void *pointer);
