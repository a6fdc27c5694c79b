// Threads that build kernels while the program goes on.
#pragma once

#include "runtime/base/core.h"

// The first field of its owner. `run` is called once, under the lock, and may unlock.
typedef struct Task {
    Link link;
    void (*run)(struct Task *task);
} Task;

// False if the task will not run.
bool background_add(Task *task);
bool background_is_stopped(void);
// How many builds, one after another, it would take until a task that is added now had ended.
size_t background_delay(void);

// Waits for every task. Must precede the closing of a device. Unlocks.
void background_finish(void);
// The same, and refuses tasks from now on. Unlocks.
void background_stop(void);
// Has the calling thread wait, when it ends or calls exit, for the tasks that are left then.
// Unlocks.
void background_watch_thread(void);
