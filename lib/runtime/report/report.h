// Kernels report faults and print through a context buffer (lib/image/abi.h). Each stream has one,
// which the host reads back when it waits for that stream.
#pragma once

#include "image/image.h"
#include "runtime/memory/memory.h"
#include "runtime/queue/stream.h"

#define CHECK_ADVICE "build with cocl --check to learn the line and the thread"

typedef struct {
    const ImageKernel *kernel;
    bool can_fail;
    bool follows_pointers; // by foreign_table
    const void *grid_state, *launch_queue;
    bool is_cooperative;
    size_t shared_bytes, dynamic_bytes, local_bytes; // for a checked kernel
} ReportNeeds;

// The buffer for the launch that is about to be queued.
Status report_prepare(Stream *stream, const ReportNeeds *needs, cl_mem *buffer);
// The buffer for a command that uses only its stop word, and may set that.
Status report_open(Stream *stream, bool may_set, cl_mem *buffer);
// Queues a look at what kernels have reported, which is acted on once the stream has got there.
Status report_publish(Stream *stream);
void report_release(Report *report);

// Prints the records in these bytes (printf.c).
void print_records(const unsigned char *bytes, size_t size);
// A copy of a string in device memory, to be freed, or NULL.
char *fetch_string(Address address);

// Says what the BadAccess at `state` was, and gives the launch's status (bad_access.c).
Status announce_bad_access(const Device *device, Place state, const char *kernel,
                           const char *thread);
