// Stream capture, which turns a stream's operations into the nodes of a graph.
#pragma once

#include "runtime/work/graph.h"
#include "runtime/queue/event.h"

struct Capture {
    Link link;
    uint64_t id;
    Graph *graph;
    Stream *origin;
    List streams; // the origin, and those that have joined by waiting for its events
    enum cudaStreamCaptureMode mode;
    const Thread *thread;
    bool is_invalid;
};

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

// Each of these spoils the captures that forbid what is about to happen, and gives CUDA's error.
Status capture_forbid(Stream *stream);             // the host waits for the stream
Status capture_forbid_device_wait(Device *device); // the host waits for the device
Status capture_forbid_legacy(Device *device);      // the legacy stream is used
Status capture_forbid_unsafe_call(void);           // cudaMalloc or the like
// Whether the legacy stream would depend on a capture.
bool capture_involves_legacy(const Device *device);
