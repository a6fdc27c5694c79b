// The core of cocl_opencl.h: OpenCL work of the caller's own, in a stream.
#pragma once

#include "runtime/queue/stream.h"

typedef struct {
    coclWork function;
    void *data;
    size_t size;
} Work;

Status interop_begin(Stream *stream, coclQueue *queue);
Status interop_end(coclQueue *queue);
// The stream of a bracket that is open.
Status interop_stream(const coclQueue *queue, Stream **stream);
Status interop_buffer(const coclQueue *queue, const void *pointer, size_t size, bool written,
                      coclBuffer *buffer);
// Unlocks.
Status interop_run(Stream *stream, const Work *work);
