// A stream's context buffer (lib/image/abi.h), through which kernels report faults and print.
#pragma once

#include "image/image.h"
#include "runtime/stream/stream.h"

typedef struct {
    const ImageKernel *kernel;
    bool follows_pointers;
    size_t foreign_count; // of the reachable ranges, which the stream has acquired
    const void *grid_state, *launch_queue;
    bool is_cooperative;
} ReportNeeds;

// The buffer for the launch that is about to be queued.
Status report_prepare(Stream *stream, const ReportNeeds *needs, cl_mem *buffer);
// Queues a look at what kernels have reported, which is acted on once the stream has got there.
Status report_publish(Stream *stream);
void report_release(Report *report);

// Prints the records in these bytes (printf.c).
void print_records(const unsigned char *bytes, size_t size);
