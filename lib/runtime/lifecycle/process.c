// The runtime's lock, and its life in the process. OpenCL drivers keep threads that a forked child
// lacks, so the child is refused. They also tear themselves down in exit handlers, so ours runs
// first: it waits for queued work, and later calls get cudaErrorCudartUnloading.
#include <unistd.h>

#include "host/thread_shield.h"
#include "runtime/device/device.h"
#include "runtime/build/queue.h"
#include "runtime/launch/preload.h"
#include "runtime/launch/rounds.h"
#include "runtime/tune/specialise.h"
#include "runtime/sharing/delivery.h"
#include "runtime/sharing/mirror.h"
#include "runtime/queue/stream.h"

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the C library's names
extern void *__dso_handle;
int __cxa_thread_atexit_impl(void (*function)(void *), void *data, void *library)
    __attribute__((weak));
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

_Thread_local Thread this_thread;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t news = PTHREAD_COND_INITIALIZER;
static _Atomic Status refusal;
static pthread_key_t thread_key;
static bool has_thread_key, shields_every_call;
static _Thread_local fenv_t program_floats;
static _Thread_local unsigned shielded_depth;

void runtime_lock(void) { pthread_mutex_lock(&lock); }
void runtime_unlock(void) { pthread_mutex_unlock(&lock); }
void runtime_await(void) { pthread_cond_wait(&news, &lock); }
void runtime_announce(void) { pthread_cond_broadcast(&news); }

Status runtime_refusal(void) { return this_thread.in_callback ? cudaErrorNotPermitted : refusal; }

bool runtime_enter(void) {
    if (runtime_refusal()) return false;
    runtime_lock();
    this_thread.depth++;
    if (shields_every_call && !shielded_depth) {
        shielded_depth = this_thread.depth;
        use_default_floats(&program_floats);
    }
    return true;
}

Status runtime_leave(Status status) {
    if (recalls_due) recall_kernels();
    background_watch_thread();
    bool is_shielded = shields_every_call && shielded_depth == this_thread.depth;
    this_thread.depth--;
    runtime_unlock();
    if (is_shielded) {
        shielded_depth = 0;
        fesetenv(&program_floats);
    }
    return status;
}

void runtime_shield_every_call(void) { shields_every_call = true; }

static void refuse_child(void) { refusal = cudaErrorInitializationError; }

static void drain(void) {
    if (!runtime_enter()) return;
    background_stop();
    grids_drain_at_exit();
    runtime_leave(cudaSuccess);
}

static void unload(void) {
    drain();
    if (!runtime_enter()) return;
    refusal = cudaErrorCudartUnloading;
    // This code may be about to leave memory, if it is linked into a library that is being closed.
    for (int i = 0; i < device_count; i++) streams_stop_workers(&devices[i]);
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

void runtime_watch_process(void) {
    pthread_atfork(NULL, NULL, refuse_child);
    has_thread_key = pthread_key_create(&thread_key, end_thread) == 0;
    atexit(unload);
}

void runtime_at_thread_end(void (*run)(void *)) {
    if (!__cxa_thread_atexit_impl) return;
    // This takes the loader's lock, which a thread that is registering a module holds already.
    runtime_unlock();
    __cxa_thread_atexit_impl(run, NULL, (void *)&__dso_handle);
    runtime_lock();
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

// PoCL compiles more when a kernel is launched, and what it makes then is destroyed before any exit
// handler that we could have added. The destructors of the main thread's variables run earlier.
void runtime_drain_first(void) {
    static bool is_main_watched;
    atexit(drain);
    if (is_main_watched || gettid() != getpid()) return;
    is_main_watched = true;
    runtime_at_thread_end(drain_at_thread_end);
}

Status runtime_start_thread(pthread_t *thread, void *(*run)(void *), void *data) {
    ThreadShield shield;
    thread_shield_raise(&shield);
    int error = pthread_create(thread, NULL, run, data);
    thread_shield_lower(&shield);
    return error ? cudaErrorOperatingSystem : cudaSuccess;
}

void runtime_watch_thread(void) {
    if (has_thread_key) pthread_setspecific(thread_key, &this_thread);
}
