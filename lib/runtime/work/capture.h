// Stream capture, which turns a stream's operations into the nodes of a graph.
#pragma once

#include "runtime/queue/capture_rules.h"
#include "runtime/queue/event.h"
#include "runtime/work/graph.h"

Status capture_begin(cudaStream_t handle, enum cudaStreamCaptureMode mode);
Status capture_end(cudaStream_t handle, cudaGraph_t *graph);
// Takes a stream that is going away out of its capture, which that spoils.
void capture_abandon(Stream *stream);

// These take a stream that is capturing; capture_wait also takes one that the event makes join.
Status capture_add(Stream *stream, const Operation *operation);
Status capture_record(Stream *stream, Event *event);
Status capture_wait(Stream *stream, const Event *event);
Status capture_set_frontier(Stream *stream, const cudaGraphNode_t *nodes, size_t count,
                            bool replace);
