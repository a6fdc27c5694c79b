// While a stream is being captured, its work becomes a graph and doesn't run (work/capture.h). Some
// calls make no sense then, such as a wait for that stream. They fail, and spoil the capture.
#pragma once

#include "runtime/queue/stream.h"

struct Capture {
    Link link;
    uint64_t id;
    struct Graph *graph;
    Stream *origin;
    List streams; // the origin, and those that have joined by waiting for its events
    enum cudaStreamCaptureMode mode;
    const Thread *thread;
    bool is_invalid;
    bool is_borrowed; // the graph is one that the program had already
};

extern List captures;

// Spoils the capture if the status is an error, and gives the status back.
Status capture_spoil(Capture *capture, Status status);

// Each of these spoils the captures that forbid what is about to happen, and gives CUDA's error.
Status capture_forbid(Stream *stream);             // the host waits for the stream
Status capture_forbid_device_wait(Device *device); // the host waits for the device
Status capture_forbid_legacy(Device *device);      // the legacy stream is used
Status capture_forbid_unsafe_call(void);           // cudaMalloc or the like
// Whether the legacy stream would depend on a capture.
bool capture_involves_legacy(const Device *device);
