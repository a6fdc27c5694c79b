// Keeps optional loads apart from kernels that poll (loading.h). Most such kernels are scans, which
// soon end. One that has outlasted a wait is not waited for again.
#include "runtime/build/loading.h"

#include "runtime/base/trace.h"
#include "runtime/queue/flush.h"
#include "runtime/queue/stuck.h"

#define PATIENCE_NANOSECONDS 100000000

static unsigned under_way[MAX_DEVICES];

static Stream *first_polling(const Device *device) {
    if (!device->info.waits_across_queues) return NULL;
    FOR_EACH(Stream, stream, device->active, active)
        if (stream->polls_until > larger(stream->finished, stream->polls_ended)) return stream;
    return NULL;
}

bool loading_must_wait(const Device *device) { return first_polling(device); }

// Unlocks.
static bool outwait(Stream *stream, uint64_t deadline) {
    Device *device = stream->device;
    uint64_t position = stream->polls_until;
    cl_event marker;
    if (stream->polls_outlasted > stream->finished || stream_marker(stream, &marker)) return false;
    Status status = stream_flush(stream);
    stream_retain(stream);
    if (!status) status = await_until(device, marker, deadline);
    clReleaseEvent(marker);
    *(status ? &stream->polls_outlasted : &stream->polls_ended) = position;
    stream_release(stream);
    return !status;
}

bool loading_begin(const Device *device) {
    uint64_t deadline = host_clock() + PATIENCE_NANOSECONDS;
    under_way[device->ordinal]++;
    for (Stream *stream; (stream = first_polling(device));) {
        if (outwait(stream, deadline)) continue;
        loading_end(device);
        return false;
    }
    return true;
}

void loading_end(const Device *device) {
    if (--under_way[device->ordinal] == 0 && device->info.waits_across_queues) runtime_announce();
}

bool loading_is_under_way(const Device *device) {
    return under_way[device->ordinal] && device->info.waits_across_queues;
}
