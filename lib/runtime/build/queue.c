// The build queue is a list of tasks for each priority, and a few threads that are started as they
// are needed.
//
// An OpenCL compiler makes static objects while it works, and exit would destroy those under it
// before reaching any handler of ours. Only the destructors of the exiting thread's own variables
// run earlier, so each thread that uses the runtime during a task gets one that waits.
#include "runtime/build/queue.h"

#include <sched.h>

enum { MOST_THREADS = 4 };

static List waiting[PRIORITY_COUNT];
static size_t waiting_counts[PRIORITY_COUNT];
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

static Task *take_task(void) {
    for (Priority priority = 0; priority < PRIORITY_COUNT; priority++) {
        if (!waiting_counts[priority]) continue;
        waiting_counts[priority]--;
        return POP(waiting[priority], Task, link);
    }
    return NULL;
}

static void *work(void *unused) {
    this_thread.depth = 1;
    this_thread.is_background = true;
    runtime_lock();
    for (Task *task; (task = take_task()) || !is_stopped;) {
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

bool build_queue_add(Task *task) {
    if (is_stopped) return false;
    if (thread_count <= unfinished && thread_count < thread_limit())
        thread_count += runtime_start_thread(&threads[thread_count], work, NULL) == cudaSuccess;
    if (!thread_count) return false;
    list_append(&waiting[task->priority], &task->link);
    waiting_counts[task->priority]++;
    unfinished++;
    runtime_announce();
    return true;
}

bool build_queue_is_stopped(void) { return is_stopped; }

size_t build_queue_delay(Priority priority) {
    size_t ahead = unfinished;
    for (Priority later = priority + 1; later < PRIORITY_COUNT; later++)
        ahead -= waiting_counts[later];
    return ahead / thread_limit() + 1;
}

static void cancel(Task *task) {
    list_remove(&task->link);
    waiting_counts[task->priority]--;
    unfinished--;
    task->cancel(task);
    runtime_announce();
}

void build_queue_cancel(const void *owner) {
    for (Priority priority = 0; priority < PRIORITY_COUNT; priority++)
        for (Link *link = waiting[priority].first, *next; link; link = next) {
            next = link->next;
            Task *task = ITEM(link, Task, link);
            if (task->owner == owner) cancel(task);
        }
}

void build_queue_finish(void) {
    for (Task *task; (task = FIRST(waiting[PRIORITY_PREBUILD], Task, link));) cancel(task);
    while (unfinished) runtime_await();
}

void build_queue_stop(void) {
    is_stopped = true;
    runtime_announce();
    build_queue_finish();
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
    build_queue_finish();
    runtime_leave(cudaSuccess);
}

void build_queue_watch_thread(void) {
    static _Thread_local bool is_watched;
    if (!unfinished || is_watched) return;
    is_watched = true;
    runtime_at_thread_end(end_thread);
}
