// Ordering between streams, and waiting for them. OpenCL events cost as much as launches, so they
// are made only where two streams meet or the host asks. The device keeps lists of the streams that
// have work, so nothing here grows with the number of idle ones.
#include "runtime/queue/stream.h"

#include "runtime/queue/attachments.h"
#include "runtime/queue/capture_rules.h"
#include "runtime/queue/flush.h"
#include "runtime/queue/release.h"
#include "runtime/queue/stop.h"
#include "runtime/queue/stuck.h"

uint64_t command_time(cl_event event, cl_profiling_info moment) {
    cl_ulong time = 0;
    return clGetEventProfilingInfo(event, moment, sizeof time, &time, NULL) == CL_SUCCESS ? time
                                                                                          : 0;
}

static bool is_idle(const Stream *stream) { return stream->finished == stream->position; }
static bool is_blocking(const Stream *stream) { return !(stream->flags & cudaStreamNonBlocking); }

static void reap(Stream *stream) {
    for (Deferred *deferred; (deferred = FIRST(stream->deferred, Deferred, link));) {
        cl_event done = deferred->done;
        if (deferred->position > stream->finished &&
            (!done || command_status(stream->device, done)))
            return;
        list_pop(&stream->deferred);
        deferred->finish(stream, deferred);
        if (done) clReleaseEvent(done);
    }
    list_remove(&stream->deferring);
}

void stream_defer(Stream *stream, Deferred *deferred, void (*finish)(Stream *, Deferred *),
                  cl_event done) {
    reap(stream);
    // The kernel that stopped this stream may be another's, with a message still to print.
    if (stream->device->fault) streams_reap(stream->device);
    // With no marker, the work is finished when the stream is next waited for.
    if (!done && stream_marker(stream, &done)) done = NULL;
    stream_advance(stream);
    *deferred = (Deferred){.position = stream->position, .done = done, .finish = finish};
    list_append(&stream->deferred, &deferred->link);
    list_append(&stream->device->deferring, &stream->deferring);
}

static void finish_check(Stream *stream, Deferred *deferred) {
    command_status(stream->device, deferred->done);
    free(deferred);
}

void stream_check_later(Stream *stream, cl_event event) {
    Deferred *deferred = malloc(sizeof *deferred);
    if (deferred)
        stream_defer(stream, deferred, finish_check, event);
    else
        clReleaseEvent(event);
}

void streams_reap(Device *device) {
    for (Link *link = device->deferring.first, *next; link; link = next) {
        next = link->next;
        reap(ITEM(link, Stream, deferring));
    }
}

void stream_reached(Stream *stream, uint64_t position) {
    if (position > stream->finished) stream->finished = position;
    if (stream->claims.count) attachments.claims_reached(stream, position, false);
    if (is_idle(stream)) {
        list_remove(&stream->active);
        list_remove(&stream->unjoined);
        stream_forget_batch(stream);
        attachments.stray_rest();
    }
    streams_reap(stream->device);
}

void stream_retain(Stream *stream) { stream->references++; }

void stream_release(Stream *stream) {
    if (--stream->references) return;
    // A thread that was waiting in the stream when it was destroyed may have listed it again.
    list_remove(&stream->active);
    list_remove(&stream->unjoined);
    list_remove(&stream->deferring);
    stream_forget_batch(stream);
    if (stream->mark) clReleaseEvent(stream->mark);
    if (stream->spill) buffer_release(stream->device, stream->spill);
    if (stream->queue) clReleaseCommandQueue(stream->queue);
    if (stream->resting_queue) clReleaseCommandQueue(stream->resting_queue);
    free(stream->frontier.items);
    free(stream);
}

// Takes a stream that has nothing left to run out of its device.
static void retire(Stream *stream) {
    attachments.capture_abandon(stream);
    stream_stop_worker(stream);
    stream->open_brackets = 0;
    stream_reached(stream, stream->position);
    attachments.report_release(stream->report);
    stream->report = NULL;
    stream->context = NULL;
    handle_destroy(stream->handle);
    list_remove(&stream->all);
    list_remove(&stream->dying);
    stream_release(stream);
}

static void retire_finished(Device *device) {
    for (Link *link = device->dying.first, *next; link; link = next) {
        next = link->next;
        Stream *stream = ITEM(link, Stream, dying);
        bool is_marked = stream->mark && stream->marked == stream->position;
        if (is_idle(stream) || (is_marked && !command_status(device, stream->mark))) retire(stream);
    }
}

Status stream_create(Device *device, unsigned flags, Stream **stream) {
    static uint64_t streams_made;
    REQUIRE(flags == cudaStreamDefault || flags == cudaStreamNonBlocking);
    retire_finished(device);
    Stream *made = malloc(sizeof *made);
    if (!made) return cudaErrorMemoryAllocation;
    *made = (Stream){.device = device,
                     .id = ++streams_made,
                     .flags = flags,
                     .references = 1,
                     .is_timed = !device->info.times_on_demand,
                     .hints.policy = cudaSyncPolicyAuto};
    Status status = device_create_queue(device, made->is_timed, &made->queue);
    if (!status && !(made->handle = handle_create(HANDLE_STREAM, made)))
        status = cudaErrorMemoryAllocation;
    if (status) {
        stream_release(made);
        return status;
    }
    list_append(&device->streams, &made->all);
    *stream = made;
    return cudaSuccess;
}

Status stream_destroy(cudaStream_t handle) {
    Stream *stream = handle_object(HANDLE_STREAM, handle);
    if (!stream || stream == stream->device->legacy) return cudaErrorInvalidResourceHandle;
    Device *device = stream->device;
    attachments.capture_abandon(stream);
    handle_destroy(handle);
    cl_event mark;
    Status status = is_idle(stream) ? cudaSuccess : stream_mark(stream, &mark);
    list_append(&device->dying, &stream->dying);
    retire_finished(device);
    return status;
}

static Status resolve_per_thread(Device *device, Stream **stream) {
    cudaStream_t *handle = &this_thread.streams[device->ordinal];
    *stream = handle_object(HANDLE_STREAM, *handle);
    if (*stream) return cudaSuccess;
    TRY(stream_create(device, cudaStreamDefault, stream));
    *handle = (*stream)->handle;
    lifecycle->watch_thread();
    return cudaSuccess;
}

Status stream_resolve(cudaStream_t handle, Stream **stream) {
    if (!handle) handle = this_thread.per_thread_default ? cudaStreamPerThread : cudaStreamLegacy;
    if (handle != cudaStreamLegacy && handle != cudaStreamPerThread) {
        *stream = handle_object(HANDLE_STREAM, handle);
        return *stream ? (*stream)->device->fault : cudaErrorInvalidResourceHandle;
    }
    Device *device;
    TRY(device_current(&device));
    if (handle == cudaStreamPerThread) return resolve_per_thread(device, stream);
    *stream = device->legacy;
    return cudaSuccess;
}

void stream_advance(Stream *stream) {
    stream->position++;
    list_append(&stream->device->active, &stream->active);
}

// In an in-order queue a barrier means the same. Some drivers' markers can wait for a kernel that
// is running in another queue, which may be waiting for the host.
Status queue_marker(const Device *device, cl_command_queue queue, cl_event *marker) {
    return status_of(device->info.waits_across_queues
                         ? clEnqueueBarrierWithWaitList(queue, 0, NULL, marker)
                         : clEnqueueMarkerWithWaitList(queue, 0, NULL, marker));
}

Status stream_marker(Stream *stream, cl_event *marker) {
    return queue_marker(stream->device, stream->queue, marker);
}

static void set_mark(Stream *stream, cl_event marker) {
    if (stream->mark) clReleaseEvent(stream->mark);
    stream->mark = marker;
    stream->marked = stream->position;
}

Status stream_offer_mark(Stream *stream, cl_event marker) {
    TRY(status_of(clRetainEvent(marker)));
    set_mark(stream, marker);
    return cudaSuccess;
}

Status stream_mark(Stream *stream, cl_event *mark) {
    TRY(attachments.report_publish(stream));
    if (!stream->mark || stream->marked != stream->position) {
        cl_event marker;
        TRY(stream_marker(stream, &marker));
        set_mark(stream, marker);
    }
    *mark = stream->mark;
    // Another queue may wait only for a command that has been flushed.
    return stream_flush(stream);
}

typedef struct {
    Device *device;
    cl_event event;
} ForeignEvent;

static Status await_foreign_event(void *data) {
    const ForeignEvent *foreign = data;
    Status status = device_await_in_step(foreign->device, foreign->event);
    clReleaseEvent(foreign->event);
    return status;
}

static Status queue_wait(Stream *stream, Device *device, cl_event event) {
    if (device != stream->device) {
        TRY(status_of(clRetainEvent(event)));
        Status status = stream_host_step(stream, await_foreign_event,
                                         &(ForeignEvent){device, event}, sizeof(ForeignEvent));
        if (status) clReleaseEvent(event);
        return status;
    }
    stream_advance(stream);
    if (device->info.single_queue) return cudaSuccess;
    return status_of(clEnqueueBarrierWithWaitList(stream->queue, 1, &event, NULL));
}

Status stream_await(Stream *stream, Device *device, cl_event event) {
    TRY(queue_wait(stream, device, event));
    return attachments.claims_follow(stream, device);
}

Status stream_follow(Stream *stream, Stream *other) {
    if (other == stream || is_idle(other)) return cudaSuccess;
    cl_event mark;
    TRY(stream_mark(other, &mark));
    TRY(stream_await(stream, other->device, mark));
    StopWord word = stop_word_hold(other);
    Status status = attachments.stop_inherit(stream, word);
    stop_word_release(&word);
    return status;
}

// The legacy stream follows every blocking stream, and they follow it.
static Status order_with_legacy(Stream *stream) {
    Device *device = stream->device;
    if (stream == device->legacy) {
        TRY(capture_forbid_legacy(device));
        for (Stream *other; (other = FIRST(device->unjoined, Stream, unjoined));) {
            TRY(stream_follow(stream, other));
            list_remove(&other->unjoined);
        }
    } else if (is_blocking(stream) && stream->legacy_followed != device->legacy->position) {
        TRY(stream_follow(stream, device->legacy));
        stream->legacy_followed = device->legacy->position;
    }
    return cudaSuccess;
}

Status stream_begin(Stream *stream) {
    // Another thread may have found a failure while this one was building or waiting.
    TRY(stream->device->fault);
    TRY(stream_rest_timer(stream));
    TRY(order_with_legacy(stream));
    TRY(attachments.twins_reconcile(stream));
    stream_advance(stream);
    if (is_blocking(stream) && stream != stream->device->legacy)
        list_append(&stream->device->unjoined, &stream->unjoined);
    return cudaSuccess;
}

Status stream_end(Stream *stream) {
    if (stream->claims.count) TRY(attachments.claims_end(stream));
    return stream_flush_soon(stream);
}

bool streams_may_write_host(void) {
    for (int i = 0; i < device_count; i++)
        FOR_EACH(Stream, stream, devices[i].active, active)
            if (stream->writes_host_until > stream->finished) return true;
    return false;
}

static Status wait_for(Stream *stream) {
    Device *device = stream->device;
    if (is_idle(stream)) return device->fault;
    // The wait goes ahead even so, because the caller may be about to free what the stream uses.
    Status published = attachments.report_publish(stream);
    if (published) device_fail(device, published);
    uint64_t position = stream->position;
    cl_event mark;
    if (device->is_abandoned) return device->fault;
    if (device_may_be_stuck(device) && !stream_mark(stream, &mark)) {
        position = stream->position;
        TRY(await_unless_stuck(device, mark));
        // What other threads have queued meanwhile may be waiting for this one.
        if (stream->position != position) {
            stream_reached(stream, position);
            return device->fault;
        }
    }
    // A driver may keep what a queue's commands used until that queue is waited for.
    cl_command_queue queue = stream->queue;
    cl_command_queue earlier = stream->has_changed_queue ? stream->resting_queue : NULL;
    stream->has_changed_queue = false;
    stream_forget_batch(stream);
    runtime_unlock();
    cl_int error = device_finish(device, queue);
    if (!error && earlier) error = device_finish(device, earlier);
    runtime_lock();
    if (!device_waited(device, error)) stream_reached(stream, position);
    return device->fault;
}

Status stream_wait(Stream *stream) {
    stream_retain(stream);
    Status status = wait_for(stream);
    stream_release(stream);
    return status;
}

static Status resolve_for_host(cudaStream_t handle, Stream **stream) {
    TRY(stream_resolve(handle, stream));
    TRY(capture_forbid(*stream));
    return *stream == (*stream)->device->legacy ? order_with_legacy(*stream) : cudaSuccess;
}

Status stream_synchronize(cudaStream_t handle) {
    Stream *stream;
    TRY(resolve_for_host(handle, &stream));
    return stream_wait(stream);
}

Status stream_query(cudaStream_t handle) {
    Stream *stream;
    cl_event mark;
    TRY(resolve_for_host(handle, &stream));
    if (is_idle(stream)) return cudaSuccess;
    TRY(stream_mark(stream, &mark));
    TRY(command_status(stream->device, mark));
    stream_reached(stream, stream->marked);
    return stream->device->fault;
}

// Streams that become active meanwhile join the end of the list, and are not waited for.
void streams_drain(Device *device) {
    Stream *few[64];
    size_t count = 0;
    FOR_EACH(Stream, stream, device->active, active) count++;
    Stream **streams = count <= COUNT_OF(few) ? few : (Stream **)calloc(count, sizeof(Stream *));
    if (!streams) {
        device_fail(device, cudaErrorMemoryAllocation);
        return;
    }
    count = 0;
    FOR_EACH(Stream, stream, device->active, active) stream_retain(streams[count++] = stream);
    for (size_t i = 0; i < count; i++) {
        stream_wait(streams[i]);
        stream_release(streams[i]);
    }
    if (streams != few) free((void *)streams);
    retire_finished(device);
    if (!device->active.first) buffers_release_kept(device);
}

void streams_drain_all(void) {
    for (int i = 0; i < device_count; i++) streams_drain(&devices[i]);
}

void streams_close(Device *device) {
    FOR_EACH(Stream, stream, device->active, active) device_finish(device, stream->queue);
    for (Stream *stream; (stream = POP(device->streams, Stream, all));) retire(stream);
    device->legacy = NULL;
}
