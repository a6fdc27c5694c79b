// Runs host steps in stream order. A step sits between a marker and a barrier on a user event: the
// stream's worker thread waits for the marker, runs the step and completes the user event. Each
// stream has its own worker, made on first need, so a step that blocks holds up no other stream.
#include "runtime/queue/worker.h"

#include <pthread.h>

#include "runtime/queue/attachments.h"
#include "runtime/queue/flush.h"
#include "runtime/queue/stop.h"

typedef struct {
    Link link;
    cl_event reached, done;
    HostStep step;
    max_align_t data[];
} Job;

typedef struct Worker {
    Device *device;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    List jobs;
    bool has_thread, stopping;
    // The runtime's lock guards these.
    size_t queuing_steps; // that have yet to end
    cudaStream_t companions[MOST_COMPANIONS];
} Worker;

typedef struct {
    Worker *worker;
    Stream *companion;
    QueuingStep step;
    void *data;
    StopWord earlier, stop; // to read, and to set
} Queuing;

static _Thread_local bool is_queuing;

static void free_job(Job *job) {
    if (job->reached) clReleaseEvent(job->reached);
    if (job->done) clReleaseEvent(job->done);
    free(job);
}

static void run_job(Device *device, Job *job) {
    // A step frees what it owns, so it runs even on a device that has failed.
    Status reached = device_await_in_step(device, job->reached);
    if (reached) device_fail(device, reached);
    this_thread.in_callback = true;
    Status status = job->step(job->data);
    this_thread.in_callback = false;
    if (status) device_fail(device, status);
    // Nothing else can let the stream go on, so a failure is worth a second try.
    if (job->done && device_waited(device, clSetUserEventStatus(job->done, CL_COMPLETE)))
        clSetUserEventStatus(job->done, CL_COMPLETE);
    free_job(job);
}

static void *work(void *data) {
    Worker *worker = data;
    for (;;) {
        pthread_mutex_lock(&worker->lock);
        while (!worker->jobs.first && !worker->stopping)
            pthread_cond_wait(&worker->changed, &worker->lock);
        Job *job = POP(worker->jobs, Job, link);
        pthread_mutex_unlock(&worker->lock);
        if (!job) return NULL;
        run_job(worker->device, job);
    }
}

static Status make_worker(Stream *stream) {
    if (stream->worker) return cudaSuccess;
    if (!(stream->worker = malloc(sizeof(Worker)))) return cudaErrorMemoryAllocation;
    *stream->worker = (Worker){.device = stream->device,
                               .lock = PTHREAD_MUTEX_INITIALIZER,
                               .changed = PTHREAD_COND_INITIALIZER};
    return cudaSuccess;
}

static Status start_worker(Stream *stream) {
    TRY(make_worker(stream));
    Worker *worker = stream->worker;
    if (!worker->has_thread) TRY(runtime_start_thread(&worker->thread, work, worker));
    worker->has_thread = true;
    return cudaSuccess;
}

static void tell_worker(Worker *worker, Job *job) {
    pthread_mutex_lock(&worker->lock);
    if (job)
        list_append(&worker->jobs, &job->link);
    else
        worker->stopping = true;
    pthread_cond_signal(&worker->changed);
    pthread_mutex_unlock(&worker->lock);
}

static Status enqueue_job(Stream *stream, Job *job) {
    TRY(stream_marker(stream, &job->reached));
    TRY(stream_flush(stream));
    if (stream->device->info.inline_steps) return cudaSuccess;
    TRY(start_worker(stream));
    cl_int error;
    job->done = clCreateUserEvent(stream->device->context, &error);
    TRY(status_of(error));
    return status_of(clEnqueueBarrierWithWaitList(stream->queue, 1, &job->done, NULL));
}

Status stream_host_step(Stream *stream, HostStep step, const void *data, size_t size) {
    Job *job = malloc(sizeof *job + size);
    if (!job) return cudaErrorMemoryAllocation;
    *job = (Job){.step = step};
    memcpy(job->data, data, size);
    stream_advance(stream);
    stream_writes_host(stream);
    Status status = enqueue_job(stream, job);
    if (status)
        free_job(job);
    else if (stream->device->info.inline_steps)
        run_job(stream->device, job);
    else
        tell_worker(stream->worker, job);
    return status;
}

Status stream_companion(Stream *stream, size_t number, Stream **companion) {
    TRY(make_worker(stream));
    cudaStream_t *handle = &stream->worker->companions[number];
    if ((*companion = handle_object(HANDLE_STREAM, *handle))) return cudaSuccess;
    TRY(stream_create(stream->device, cudaStreamNonBlocking, companion));
    *handle = (*companion)->handle;
    return cudaSuccess;
}

bool in_queuing_step(void) { return is_queuing; }

static Status run_queuing(void *data) {
    Queuing *queuing = data;
    Stream *companion = queuing->companion;
    // A driver may be slow to say that the report of a failure has been read.
    Status stopped = stop_word_take(&queuing->earlier);
    runtime_lock();
    Device *device = companion->device;
    this_thread.in_callback = false;
    this_thread.depth++;
    is_queuing = true;
    // What the stream's earlier kernels printed or did wrong comes first.
    streams_reap(device);
    Status status =
        queuing->step(companion, device->fault ? device->fault : stopped, queuing->data);
    Status waited = stream_wait(companion);
    is_queuing = false;
    this_thread.depth--;
    stream_release(companion);
    queuing->worker->queuing_steps--;
    runtime_announce();
    runtime_unlock();
    if (!status) status = waited;
    // The device's sticky error is the one reported, so any fault will do to stop the stream.
    if (status) device_fail(device, status);
    return queuing->stop.buffer ? stop_word_give(&queuing->stop, status ? FAULT_TRAP : FAULT_NONE)
                                : cudaSuccess;
}

Status stream_queuing_step(Stream *stream, QueuingStep step, void *data, bool may_fail) {
    Stream *companion;
    TRY(stream_companion(stream, QUEUING_COMPANION, &companion));
    TRY(attachments.claims_publish(stream));
    TRY(attachments.report_publish(stream));
    Queuing queuing = {stream->worker, companion, step, data, stop_word_hold(stream), {0}};
    Status status = may_fail ? stop_word_offer(stream, &queuing.stop) : cudaSuccess;
    if (!status) status = stream_host_step(stream, run_queuing, &queuing, sizeof queuing);
    if (status) {
        stop_word_release(&queuing.earlier);
        stop_word_release(&queuing.stop);
        return status;
    }
    stream_retain(companion);
    stream->worker->queuing_steps++;
    return cudaSuccess;
}

// The device retires a dying stream when it next looks. stream_destroy would look now, and this may
// be running inside such a look.
static void dismiss_companions(const Worker *worker) {
    for (size_t i = 0; i < MOST_COMPANIONS; i++) {
        Stream *companion = handle_object(HANDLE_STREAM, worker->companions[i]);
        if (companion) list_append(&worker->device->dying, &companion->dying);
    }
}

void stream_stop_worker(Stream *stream) {
    Worker *worker = stream->worker;
    if (!worker) return;
    // A wait for the stream can end before its steps do, if the device has failed.
    while (worker->queuing_steps) runtime_await();
    if (worker->has_thread) {
        tell_worker(worker, NULL);
        pthread_join(worker->thread, NULL);
    }
    dismiss_companions(worker);
    free(worker);
    stream->worker = NULL;
}

bool streams_are_queuing(const Device *device) {
    FOR_EACH(Stream, stream, device->active, active)
        if (stream->worker && stream->worker->queuing_steps) return true;
    return false;
}

bool streams_may_be_polling(const Device *device) {
    FOR_EACH(Stream, stream, device->active, active)
        if (stream->polls_until > stream->finished) return true;
    return device->is_abandoned;
}

// A worker may be waiting for such work, and so it is left to end with the process.
void streams_abandon(Device *device) {
    device->is_abandoned = true;
    for (Stream *stream; (stream = POP(device->active, Stream, active));) stream->worker = NULL;
}

void streams_stop_workers(Device *device) {
    FOR_EACH(Stream, stream, device->streams, all) stream_stop_worker(stream);
}
