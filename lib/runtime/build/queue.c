// A queue of tasks, and a few threads that are started as they are needed.
//
// An OpenCL compiler makes static objects while it works, and exit would destroy those under it
// before reaching any handler of ours. Only the destructors of the exiting thread's own variables
// run earlier, so each thread that uses the runtime during a task gets one that waits.
#include "runtime/build/queue.h"

#include <sched.h>

enum { MOST_THREADS = 4 };

static List waiting;
static size_t unfinished; // tasks that are waiting or running
static pthread_t threads[MOST_THREADS];
static size_t thread_count;
static bool is_stopped;

// Half of the cores are left to the program.
static size_t thread_limit(void) {
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) != 0) return 1;
    return smaller(larger((size_t)CPU_COUNT(&cores) / 2, 1), MOST_THREADS);
}

static void *work(void *unused) {
    this_thread.depth = 1;
    this_thread.is_background = true;
    runtime_lock();
    while (waiting.first || !is_stopped) {
        Task *task = POP(waiting, Task, link);
        if (!task) {
            runtime_await();
            continue;
        }
        task->run(task);
        unfinished--;
        runtime_announce();
    }
    runtime_unlock();
    return unused;
}

bool background_add(Task *task) {
    if (is_stopped) return false;
    if (thread_count <= unfinished && thread_count < thread_limit())
        thread_count += runtime_start_thread(&threads[thread_count], work, NULL) == cudaSuccess;
    if (!thread_count) return false;
    list_append(&waiting, &task->link);
    unfinished++;
    runtime_announce();
    return true;
}

bool background_is_stopped(void) { return is_stopped; }

size_t background_delay(void) { return unfinished / thread_limit() + 1; }

void background_finish(void) {
    while (unfinished) runtime_await();
}

void background_stop(void) {
    is_stopped = true;
    runtime_announce();
    background_finish();
    while (thread_count) {
        pthread_t thread = threads[--thread_count];
        runtime_unlock();
        pthread_join(thread, NULL);
        runtime_lock();
    }
}

static void end_thread(void *unused) {
    (void)unused;
    if (!runtime_enter()) return;
    background_finish();
    runtime_leave(cudaSuccess);
}

void background_watch_thread(void) {
    static _Thread_local bool is_watched;
    if (!unfinished || is_watched) return;
    is_watched = true;
    runtime_at_thread_end(end_thread);
}
