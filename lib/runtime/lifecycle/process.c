// The runtime's life in the process. OpenCL drivers keep threads that a forked child lacks, so the
// child is refused. They also tear themselves down in exit handlers, so ours runs first: it waits
// for queued work, and later calls get cudaErrorCudartUnloading.
#include "runtime/lifecycle/lifecycle.h"

#include <unistd.h>

#include "runtime/build/queue.h"
#include "runtime/launch/preload.h"
#include "runtime/launch/rounds.h"
#include "runtime/queue/flush.h"
#include "runtime/sharing/delivery.h"
#include "runtime/sharing/mirror.h"
#include "runtime/tune/specialise.h"

static pthread_key_t thread_key;
static bool has_thread_key;

static void refuse_child(void) { runtime_refuse(cudaErrorInitializationError); }

static void drain(void) {
    if (!runtime_enter()) return;
    build_queue_stop();
    grids_drain_at_exit();
    runtime_leave(cudaSuccess);
}

static void unload(void) {
    drain();
    if (!runtime_enter()) return;
    runtime_refuse(cudaErrorCudartUnloading);
    // This code may be about to leave memory, if it is linked into a library that is being closed.
    for (int i = 0; i < device_count; i++) streams_stop_workers(&devices[i]);
    flusher_stop();
    delivery_stop();
    mirrors_stop();
    if (has_thread_key) pthread_key_delete(thread_key);
    has_thread_key = false;
    runtime_leave(cudaSuccess);
}

static void end_thread(void *unused) {
    (void)unused;
    if (!runtime_enter()) return;
    for (int i = 0; i < device_count; i++)
        if (this_thread.streams[i]) stream_destroy(this_thread.streams[i]);
    runtime_leave(cudaSuccess);
}

void process_watch(void) {
    pthread_atfork(NULL, NULL, refuse_child);
    has_thread_key = pthread_key_create(&thread_key, end_thread) == 0;
    atexit(unload);
}

// This is the last moment at which the driver's compiler is sure to be whole.
static void drain_at_thread_end(void *unused) {
    (void)unused;
    if (!runtime_enter()) return;
    grids_drain_at_exit();
    specialise_the_rest(BUILD_IN_BACKGROUND);
    runtime_leave(cudaSuccess);
    drain();
}

// A driver may compile more when a kernel is launched, and what it makes then is destroyed before
// any exit handler that we could have added. The destructors of the main thread's variables run
// earlier.
static void drain_first(void) {
    static bool is_main_watched;
    atexit(drain);
    if (is_main_watched || gettid() != getpid()) return;
    is_main_watched = true;
    runtime_at_thread_end(drain_at_thread_end);
}

static void watch_thread(void) {
    if (has_thread_key) pthread_setspecific(thread_key, &this_thread);
}

bool api_enter(void) {
    static const Lifecycle services = {devices_list, device_open, drain_first, watch_thread,
                                       mirrors_trim};
    if (!runtime_enter()) return false;
    if (!lifecycle) lifecycle = &services;
    return true;
}

Status api_leave(Status status) {
    if (preloads_due) preload_kernels();
    build_queue_watch_thread();
    return runtime_leave(status);
}
