// CUDA's events. An event marks a point in a stream. The host or another stream can wait for that
// point, and the time between two of them can be measured.
#pragma once

#include "runtime/queue/stamp.h"

typedef struct {
    Device *device;
    cudaEvent_t handle;
    Link link;
    unsigned flags;
    // The last record, or NULL. `timed` comes before any reading of kernels' reports.
    cl_event done, timed;
    Stamp *stamp; // stands in for `timed` on some devices
    cudaStream_t stream;
    uint64_t position;
    StopWord stop;
    // If the last record was captured: that capture's id, and the nodes that the event stands for.
    uint64_t capture_id;
    NodeList frontier;
} Event;

Status event_create(unsigned flags, cudaEvent_t *handle);
Status event_destroy(cudaEvent_t handle);
Status event_resolve(cudaEvent_t handle, Event **event);

// These two act on a stream that is not capturing.
Status event_record_in(Stream *stream, cudaEvent_t handle);
Status event_wait_in(Stream *stream, cudaEvent_t handle);

void event_forget_record(Event *event);

// What the API's functions do.
Status event_query(cudaEvent_t handle);
// Unlocks.
Status event_synchronize(cudaEvent_t handle);
Status event_elapsed(cudaEvent_t start_handle, cudaEvent_t end_handle, float *milliseconds);

void events_close(Device *device);
