// Takes stamps (stamp.h). A marker's callback takes one without holding up the stream, but only
// some drivers call back promptly. On the others a host step takes it.
#include "runtime/queue/stamp.h"

#include <sched.h>

#include "runtime/base/trace.h"

struct Stamp {
    atomic_uint references;
    _Atomic uint64_t time;
};

bool stamps_are_used(const Device *device) {
    return !device->info.has_timer || device->info.timing_stalls;
}

void stamp_release(Stamp *stamp) {
    if (stamp && --stamp->references == 0) free(stamp);
}

static Status take_in_step(void *data) {
    Stamp *stamp = *(Stamp **)data;
    stamp->time = host_clock();
    stamp_release(stamp);
    return cudaSuccess;
}

static void CL_CALLBACK take_in_callback(cl_event marker, cl_int state, void *stamp) {
    (void)marker, (void)state;
    take_in_step((void *)&stamp);
}

// Once this has returned success the stamp will be taken, and otherwise it will not.
static Status order(Stream *stream, Stamp *stamp) {
    if (!stream->device->info.timing_stalls)
        return stream_host_step(stream, take_in_step, (const void *)&stamp, sizeof(Stamp *));
    cl_event marker;
    TRY(stream_marker(stream, &marker));
    Status status = stream_offer_mark(stream, marker);
    if (!status)
        status = status_of(clSetEventCallback(marker, CL_COMPLETE, take_in_callback, stamp));
    clReleaseEvent(marker);
    return status;
}

Status stamp_queue(Stream *stream, Stamp **stamp) {
    Stamp *made = calloc(1, sizeof *made);
    if (!made) return cudaErrorMemoryAllocation;
    made->references = 2;
    Status status = order(stream, made);
    if (status)
        free(made);
    else
        *stamp = made;
    return status;
}

// A driver may say that the marker is complete just before it calls back.
uint64_t stamp_time(const Stamp *stamp) {
    while (!stamp->time) sched_yield();
    return stamp->time;
}
