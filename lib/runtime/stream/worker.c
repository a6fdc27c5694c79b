// Runs host steps in stream order. A step sits between a marker and a barrier on a user event: the
// stream's worker thread waits for the marker, runs the step and completes the user event. Each
// stream has its own worker, made on first need, so a step that blocks holds up no other stream.
#include <pthread.h>

#include "runtime/stream/stream.h"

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
    bool stopping;
} Worker;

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

static Status start_worker(Stream *stream) {
    Worker *worker = malloc(sizeof *worker);
    if (!worker) return cudaErrorMemoryAllocation;
    *worker = (Worker){.device = stream->device,
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .changed = PTHREAD_COND_INITIALIZER};
    if (runtime_start_thread(&worker->thread, work, worker)) {
        free(worker);
        return cudaErrorOperatingSystem;
    }
    stream->worker = worker;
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
    TRY(status_of(clFlush(stream->queue)));
    if (stream->device->inline_steps) return cudaSuccess;
    if (!stream->worker) TRY(start_worker(stream));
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
    else if (stream->device->inline_steps)
        run_job(stream->device, job);
    else
        tell_worker(stream->worker, job);
    return status;
}

void stream_stop_worker(Stream *stream) {
    if (!stream->worker) return;
    tell_worker(stream->worker, NULL);
    pthread_join(stream->worker->thread, NULL);
    free(stream->worker);
    stream->worker = NULL;
}

void streams_stop_workers(Device *device) {
    FOR_EACH(Stream, stream, device->streams, all) stream_stop_worker(stream);
}
