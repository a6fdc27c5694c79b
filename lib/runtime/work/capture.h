// Stream capture, which turns a stream's operations into the nodes of a graph.
#pragma once

#include "runtime/queue/capture_rules.h"
#include "runtime/queue/event.h"
#include "runtime/work/graph.h"

Status capture_begin(cudaStream_t handle, enum cudaStreamCaptureMode mode);
// Adds to a graph that exists, after some of its nodes.
Status capture_begin_in(cudaStream_t handle, cudaGraph_t graph_handle, const cudaGraphNode_t *after,
                        size_t count, enum cudaStreamCaptureMode mode);
Status capture_end(cudaStream_t handle, cudaGraph_t *graph);
// Only `status` need be given.
Status capture_describe(cudaStream_t handle, enum cudaStreamCaptureStatus *status,
                        unsigned long long *id, cudaGraph_t *graph,
                        const cudaGraphNode_t **dependencies, size_t *count);
// Sets or adds to the nodes that the stream's next operation depends on.
Status capture_update_frontier(cudaStream_t handle, const cudaGraphNode_t *nodes, size_t count,
                               unsigned flags);
// Swaps the calling thread's mode. It needs no lock.
Status capture_exchange_mode(enum cudaStreamCaptureMode *mode);
// Takes a stream that is going away out of its capture, which that spoils.
void capture_abandon(Stream *stream);

// These take a stream that is capturing; capture_wait also takes one that the event makes join.
Status capture_add(Stream *stream, const Operation *operation);
Status capture_record(Stream *stream, Event *event);
Status capture_wait(Stream *stream, const Event *event);
