// Waits by polling, and meanwhile reads the stop words of the streams whose kernels may fail. That
// finds a failure even in a kernel that has yet to end (stuck.h).
#include "runtime/queue/stuck.h"

#include <sched.h>
#include <unistd.h>

#include "runtime/base/trace.h"
#include "runtime/queue/attachments.h"
#include "runtime/queue/flush.h"
#include "runtime/queue/stop.h"
#include "runtime/queue/worker.h"

#define LOOK_NANOSECONDS ((uint64_t)200 * 1000 * 1000)
#define PATIENCE_NANOSECONDS ((uint64_t)10 * 1000 * 1000 * 1000)
// A sleep is at most this share of the wait so far, and the system can't make it very short.
enum { SLEEP_SHARE = 32, SHORTEST_SLEEP = 50, LONGEST_SLEEP = 1000 };

static bool may_fail(const Stream *stream) { return stream->may_fail_until > stream->finished; }

bool device_may_be_stuck(const Device *device) {
    if (device->is_abandoned) return true;
    if (!streams_may_be_polling(device) || device->info.inline_steps || in_queuing_step())
        return false;
    FOR_EACH(Stream, stream, device->active, active)
        if (may_fail(stream)) return true;
    return device->fault;
}

// The buffer holds anything until the stream gets to the write of its header. So this believes only
// a header whose word was set by one of the stream's unfinished launches.
static Status read_failure(const Stream *stream) {
    Context seen;
    if (clEnqueueReadBuffer(stream->device->utility, stream->context, CL_TRUE, 0, sizeof seen,
                            &seen, 0, NULL, NULL))
        return cudaSuccess;
    uint32_t age = stop_launch_number(stream->position) - (seen.stop >> STOP_FAULT_BITS);
    bool has_failed = seen.foreign_offset == sizeof(Context) && seen.stop & STOP_FAULT_MASK &&
                      age < stream->position - stream->finished;
    return has_failed ? status_of_fault(seen.stop & STOP_FAULT_MASK) : cudaSuccess;
}

Status streams_report_failures(Device *device) {
    FOR_EACH(Stream, stream, device->active, active) {
        if (!may_fail(stream)) continue;
        TRY(attachments.report_publish(stream));
        TRY(stream_flush(stream));
    }
    streams_reap(device);
    return device->fault;
}

static Status find_failure(Device *device) {
    Status failure = cudaSuccess;
    FOR_EACH(Stream, stream, device->active, active)
        if (!failure && may_fail(stream)) failure = read_failure(stream);
    // Its report prints the message, if the kernel has ended.
    if (failure) streams_report_failures(device);
    streams_reap(device);
    return device->fault ? device->fault : failure;
}

// Unlocks.
static void rest(uint64_t waited) {
    uint64_t microseconds = smaller(waited / 1000 / SLEEP_SHARE, LONGEST_SLEEP);
    runtime_unlock();
    if (microseconds < SHORTEST_SLEEP)
        sched_yield();
    else
        usleep((useconds_t)microseconds);
    runtime_lock();
}

Status await_until(Device *device, cl_event event, uint64_t deadline) {
    uint64_t start = host_clock(), now = start;
    Status status;
    while ((status = command_status(device, event)) == cudaErrorNotReady && now < deadline &&
           !device->is_abandoned) {
        rest(now - start);
        now = host_clock();
    }
    return status;
}

Status await_unless_stuck(Device *device, cl_event event) {
    if (device->is_abandoned) return device->fault;
    TRY(status_of(clRetainEvent(event)));
    uint64_t failed = 0;
    while (await_until(device, event, host_clock() + LOOK_NANOSECONDS) == cudaErrorNotReady &&
           !device->is_abandoned) {
        Status failure = find_failure(device);
        if (failure && !failed) failed = host_clock();
        if (failure && host_clock() - failed > PATIENCE_NANOSECONDS) {
            complain("a kernel has failed, and %s can't end one that is waiting for it",
                     device->info.name);
            device_fail(device, failure);
            streams_abandon(device);
        }
    }
    clReleaseEvent(event);
    return device->is_abandoned ? device->fault : cudaSuccess;
}
