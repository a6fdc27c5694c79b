// Runs watchers (watcher.h).
#include "runtime/base/watcher.h"

#include <unistd.h>

// Waking the thread for every launch would slow a loop of launches and waits.
enum { IDLE_LOOKS = 100 };

static void *watch(void *data) {
    Watcher *watcher = data;
    runtime_lock();
    for (unsigned idle_looks = 0; !watcher->is_stopped;) {
        runtime_unlock();
        usleep(watcher->microseconds);
        runtime_lock();
        idle_looks = watcher->is_stopped || watcher->look() ? 0 : idle_looks + 1;
        if (idle_looks <= IDLE_LOOKS) continue;
        for (watcher->is_asleep = true; watcher->is_asleep && !watcher->is_stopped;)
            runtime_await();
        idle_looks = 0;
    }
    runtime_unlock();
    return NULL;
}

Status watcher_wake(Watcher *watcher) {
    if (watcher->is_asleep) runtime_announce();
    watcher->is_asleep = false;
    if (watcher->is_running || watcher->is_stopped) return cudaSuccess;
    TRY(runtime_start_thread(&watcher->thread, watch, watcher));
    watcher->is_running = true;
    return cudaSuccess;
}

void watcher_stop(Watcher *watcher) {
    watcher->is_stopped = true;
    if (!watcher->is_running) return;
    watcher->is_running = false;
    runtime_announce();
    runtime_unlock();
    pthread_join(watcher->thread, NULL);
    runtime_lock();
}
