// An event holds the OpenCL marker of its last record. A wait takes the marker that is there at the
// time, so recording again, or destroying the event, does not disturb it.
#include "runtime/queue/event.h"

#include "runtime/queue/attachments.h"
#include "runtime/queue/stop.h"
#include "runtime/queue/stuck.h"
#include "runtime/queue/worker.h"

void event_forget_record(Event *event) {
    if (event->done) clReleaseEvent(event->done);
    if (event->timed) clReleaseEvent(event->timed);
    stamp_release(event->stamp);
    stop_word_release(&event->stop);
    event->done = event->timed = NULL;
    event->stamp = NULL;
    event->capture_id = 0;
}

Status event_create(unsigned flags, cudaEvent_t *handle) {
    REQUIRE(handle && !(flags & ~(unsigned)(cudaEventBlockingSync | cudaEventDisableTiming |
                                            cudaEventInterprocess)));
    if (flags & cudaEventInterprocess)
        return flags & cudaEventDisableTiming ? cudaErrorNotSupported : cudaErrorInvalidValue;
    Device *device;
    TRY(device_current(&device));
    Event *event = malloc(sizeof *event);
    if (!event || !(*handle = handle_create(HANDLE_EVENT, event))) {
        free(event);
        return cudaErrorMemoryAllocation;
    }
    *event = (Event){.device = device, .handle = *handle, .flags = flags};
    list_append(&device->events, &event->link);
    return cudaSuccess;
}

static void destroy(Event *event) {
    event_forget_record(event);
    handle_destroy(event->handle);
    list_remove(&event->link);
    free(event->frontier.items);
    free(event);
}

Status event_destroy(cudaEvent_t handle) {
    Event *event = handle_object(HANDLE_EVENT, handle);
    if (!event) return cudaErrorInvalidResourceHandle;
    destroy(event);
    return cudaSuccess;
}

void events_close(Device *device) {
    for (Event *event; (event = POP(device->events, Event, link));) destroy(event);
}

Status event_resolve(cudaEvent_t handle, Event **event) {
    *event = handle_object(HANDLE_EVENT, handle);
    return *event ? (*event)->device->fault : cudaErrorInvalidResourceHandle;
}

// A barrier may keep no times. While a marker might wait for ever (queue_marker), the time is
// that of a small write, which takes a little longer.
static Status mark_time(Stream *stream, cl_event *timed) {
    static const cl_uint zero;
    if (!stream->device->info.waits_across_queues || !streams_may_be_polling(stream->device))
        return status_of(clEnqueueMarkerWithWaitList(stream->queue, 0, NULL, timed));
    cl_mem buffer;
    TRY(attachments.report_open(stream, false, &buffer));
    return status_of(clEnqueueWriteBuffer(stream->queue, buffer, CL_FALSE, offsetof(Context, sink),
                                          sizeof zero, &zero, 0, NULL, timed));
}

static Status record_time(Stream *stream, Event *event) {
    if (stamps_are_used(stream->device)) return stamp_queue(stream, &event->stamp);
    TRY(stream_start_timer(stream, TIMED_OPERATIONS));
    TRY(mark_time(stream, &event->timed));
    return stream_offer_mark(stream, event->timed);
}

Status event_record_in(Stream *stream, cudaEvent_t handle) {
    Event *event;
    cl_event mark;
    TRY(event_resolve(handle, &event));
    if (event->device != stream->device) return cudaErrorInvalidResourceHandle;
    TRY(stream_begin(stream));
    event_forget_record(event);
    if (!(event->flags & cudaEventDisableTiming)) TRY(record_time(stream, event));
    TRY(stream_mark(stream, &mark));
    TRY(status_of(clRetainEvent(mark)));
    event->done = mark;
    event->stream = stream->handle;
    event->position = stream->marked;
    event->stop = stop_word_hold(stream);
    return cudaSuccess;
}

Status event_wait_in(Stream *stream, cudaEvent_t handle) {
    Event *event;
    TRY(event_resolve(handle, &event));
    if (!event->done || event->stream == stream->handle) return cudaSuccess;
    TRY(stream_begin(stream));
    TRY(stream_await(stream, event->device, event->done));
    const Stream *source = handle_object(HANDLE_STREAM, event->stream);
    bool has_passed = source && source->finished >= event->position;
    return has_passed ? cudaSuccess : attachments.stop_inherit(stream, event->stop);
}

static Status resolve_recorded(cudaEvent_t handle, Event **event) {
    TRY(event_resolve(handle, event));
    return (*event)->capture_id ? cudaErrorCapturedEvent : cudaSuccess;
}

static Status note_completion(const Event *event) {
    Stream *stream = handle_object(HANDLE_STREAM, event->stream);
    if (stream) {
        stream_reached(stream, event->position);
    } else {
        FOR_EACH(Stream, dying, event->device->dying, dying)
            attachments.claims_release(dying, event->position, false);
        streams_reap(event->device);
    }
    return event->device->fault;
}

Status event_query(cudaEvent_t handle) {
    Event *event;
    TRY(resolve_recorded(handle, &event));
    if (!event->done) return cudaSuccess;
    TRY(command_status(event->device, event->done));
    return note_completion(event);
}

Status event_synchronize(cudaEvent_t handle) {
    Event *event;
    TRY(resolve_recorded(handle, &event));
    if (!event->done) return cudaSuccess;
    Event record = *event;
    TRY(status_of(clRetainEvent(record.done)));
    Status stuck = device_may_be_stuck(record.device)
                       ? await_unless_stuck(record.device, record.done)
                       : cudaSuccess;
    runtime_unlock();
    cl_int error = stuck ? CL_SUCCESS : clWaitForEvents(1, &record.done);
    clReleaseEvent(record.done);
    runtime_lock();
    TRY(stuck);
    TRY(device_waited(record.device, error));
    return note_completion(&record);
}

static uint64_t time_of(const Event *event) {
    return event->stamp ? stamp_time(event->stamp)
                        : command_time(event->timed, CL_PROFILING_COMMAND_END);
}

Status event_elapsed(cudaEvent_t start_handle, cudaEvent_t end_handle, float *milliseconds) {
    REQUIRE(milliseconds);
    Event *start, *end;
    TRY(resolve_recorded(start_handle, &start));
    TRY(resolve_recorded(end_handle, &end));
    if (!start->done || !end->done || (start->flags | end->flags) & cudaEventDisableTiming ||
        start->device != end->device)
        return cudaErrorInvalidResourceHandle;
    TRY(event_query(start_handle));
    TRY(event_query(end_handle));
    uint64_t from = time_of(start), to = time_of(end);
    if (!from || !to) return cudaErrorUnknown;
    *milliseconds = (float)((double)(int64_t)(to - from) / 1e6);
    return cudaSuccess;
}
