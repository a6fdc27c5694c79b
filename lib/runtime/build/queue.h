// The build queue: the one place where builds, and writes to the disk cache, wait to be done while
// the program goes on. A few threads take its tasks, the most urgent first. A build that a launch
// is waiting for does not queue: its own thread does it at once.
#pragma once

#include "runtime/base/core.h"

// Most urgent first.
typedef enum {
    PRIORITY_CACHE_WRITE, // it takes a moment, and the next run gains by it
    PRIORITY_SPECIALISE,  // of a kernel that is taking much of the time
    PRIORITY_PREBUILD,    // of a kernel that may never be launched
    PRIORITY_COUNT
} Priority;

// The first field of the caller's own struct. Exactly one of the two functions is called, under the
// lock. `run` may unlock.
typedef struct Task {
    Link link;
    Priority priority;
    const void *owner; // for build_queue_cancel
    void (*run)(struct Task *task);
    void (*cancel)(struct Task *task);
} Task;

// False if the task will not run.
bool build_queue_add(Task *task);
// Drops the owner's tasks that have not begun.
void build_queue_cancel(const void *owner);
bool build_queue_is_stopped(void);
// How many builds, one after another, it would take until a task that is added now had ended.
size_t build_queue_delay(Priority priority);

// Drops the prebuilds that have not begun, and waits for every other task. Must precede the closing
// of a device. Unlocks.
void build_queue_finish(void);
// The same, and refuses tasks from now on. Unlocks.
void build_queue_stop(void);
// Has the calling thread wait, when it ends or calls exit, for the tasks that are left then.
// Unlocks.
void build_queue_watch_thread(void);
