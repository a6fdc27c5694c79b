// The one lock that guards the runtime, and the threads that take it.
#include "runtime/base/core.h"

#include "util/os/thread_shield.h"

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the C library's names
extern void *__dso_handle;
int __cxa_thread_atexit_impl(void (*function)(void *), void *data, void *library)
    __attribute__((weak));
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

_Thread_local Thread this_thread;
const Lifecycle *lifecycle;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t news = PTHREAD_COND_INITIALIZER;
static _Atomic Status refusal;
static bool shields_every_call;
static _Thread_local fenv_t program_floats;
static _Thread_local unsigned shielded_depth;

void runtime_lock(void) { pthread_mutex_lock(&lock); }
void runtime_unlock(void) { pthread_mutex_unlock(&lock); }
void runtime_await(void) { pthread_cond_wait(&news, &lock); }
void runtime_announce(void) { pthread_cond_broadcast(&news); }

Status runtime_refusal(void) { return this_thread.in_callback ? cudaErrorNotPermitted : refusal; }

void runtime_refuse(Status status) { refusal = status; }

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

void runtime_at_thread_end(void (*run)(void *)) {
    if (!__cxa_thread_atexit_impl) return;
    // This takes the loader's lock, which a thread that is registering a module holds already.
    runtime_unlock();
    __cxa_thread_atexit_impl(run, NULL, (void *)&__dso_handle);
    runtime_lock();
}

Status runtime_start_thread(pthread_t *thread, void *(*run)(void *), void *data) {
    ThreadShield shield;
    thread_shield_raise(&shield);
    int error = pthread_create(thread, NULL, run, data);
    thread_shield_lower(&shield);
    return error ? cudaErrorOperatingSystem : cudaSuccess;
}
