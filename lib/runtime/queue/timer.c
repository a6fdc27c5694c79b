// On some drivers (times_on_demand) a queue that keeps times makes every launch slower. So there a
// stream has two queues, and uses the timed one only for a while after something has asked for a
// time. The work stays in order, because the queue that takes over first waits for the other.
#include "runtime/queue/stream.h"

Status queue_follow(const Device *device, cl_command_queue queue, cl_command_queue other) {
    cl_event marker;
    TRY(queue_marker(device, other, &marker));
    cl_int error = clFlush(other);
    if (!error) error = clEnqueueBarrierWithWaitList(queue, 1, &marker, NULL);
    clReleaseEvent(marker);
    return status_of(error);
}

static Status change_queue(Stream *stream) {
    if (!stream->resting_queue)
        TRY(device_create_queue(stream->device, !stream->is_timed, &stream->resting_queue));
    TRY(queue_follow(stream->device, stream->resting_queue, stream->queue));
    cl_command_queue old = stream->queue;
    stream->queue = stream->resting_queue;
    stream->resting_queue = old;
    stream->is_timed = !stream->is_timed;
    stream->has_changed_queue = true;
    return cudaSuccess;
}

Status stream_start_timer(Stream *stream, uint64_t operations) {
    stream->timed_until = larger(stream->timed_until, stream->position + operations);
    return stream->is_timed ? cudaSuccess : change_queue(stream);
}

Status stream_rest_timer(Stream *stream) {
    bool may_rest = stream->is_timed && stream->device->info.times_on_demand &&
                    stream->position > stream->timed_until;
    return may_rest ? change_queue(stream) : cudaSuccess;
}
