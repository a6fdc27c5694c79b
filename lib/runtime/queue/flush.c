// Gathers a stream's operations into batches (flush.h). After a wait the device is idle, so the
// first batch is short. Each flush costs as much as a few launches, and the device can't start a
// batch until it is whole. So later ones grow as the square root of the work that is ahead of them.
#include "runtime/queue/flush.h"

#include "runtime/base/watcher.h"

enum {
    // It holds the usual round trip: clear a flag, launch, and read the flag.
    FIRST_BATCH = 4,
    LONGEST_BATCH = 64,
    // A watchdog times a batch as a whole, so long kernels must not share one.
    BATCH_NANOSECONDS = 4000000,
    LOOK_MICROSECONDS = 100,
};

static List unflushed_streams;

void stream_forget_batch(Stream *stream) {
    list_remove(&stream->batch.unflushed);
    stream->batch = (Batch){0};
}

Status stream_flush(Stream *stream) {
    stream_forget_batch(stream);
    return status_of(clFlush(stream->queue));
}

void stream_expect(Stream *stream, uint64_t duration) {
    stream->batch.duration += duration ? duration : BATCH_NANOSECONDS / FIRST_BATCH;
}

// A batch is flushed at its second look, so that a round trip is not cut in two.
static bool flush_late_batches(void) {
    bool has_any = unflushed_streams.first;
    for (Link *link = unflushed_streams.first, *next; link; link = next) {
        next = link->next;
        Stream *stream = ITEM(link, Stream, batch.unflushed);
        bool is_late = stream->batch.was_seen;
        stream->batch.was_seen = true;
        Status status = is_late ? stream_flush(stream) : cudaSuccess;
        if (status) device_fail(stream->device, status);
    }
    return has_any;
}

static Watcher flusher = {.look = flush_late_batches, .microseconds = LOOK_MICROSECONDS};

static bool is_full(const Stream *stream) {
    const Batch *batch = &stream->batch;
    uint64_t unfinished = larger(stream->position - stream->finished, FIRST_BATCH);
    return batch->duration >= BATCH_NANOSECONDS || batch->operations >= LONGEST_BATCH ||
           batch->operations * batch->operations >= FIRST_BATCH * unfinished;
}

Status stream_flush_soon(Stream *stream) {
    const DeviceInfo *info = &stream->device->info;
    if (info->starts_unflushed) return cudaSuccess;
    stream->batch.operations++;
    if (!info->batches_flushes || is_full(stream) || watcher_wake(&flusher) || !flusher.is_running)
        return stream_flush(stream);
    list_append(&unflushed_streams, &stream->batch.unflushed);
    return cudaSuccess;
}

void flusher_stop(void) { watcher_stop(&flusher); }
