// A watcher is a thread that looks at something at short intervals, under the runtime's lock. It
// starts on first need, and sleeps once it has found nothing to watch for a while.
#pragma once

#include "runtime/base/core.h"

typedef struct {
    bool (*look)(void); // gives false if there was nothing to look at
    unsigned microseconds;
    pthread_t thread;
    bool is_running, is_asleep, is_stopped;
} Watcher;

// Call it whenever there is something new to watch. It does nothing once the watcher has stopped.
Status watcher_wake(Watcher *watcher);
// Ends the thread for good. Unlocks.
void watcher_stop(Watcher *watcher);
