// Ways to hold up a stream, so that work wrongly let past it sees stale data.
#pragma once

#include <atomic>
#include <unistd.h>

#include "check.h"

inline void delay(cudaStream_t stream) {
    cudaHostFn_t sleep_50_ms = [](void *) { usleep(50000); };
    OK(cudaLaunchHostFunc(stream, sleep_50_ms, nullptr));
}

static std::atomic<bool> released, gave_up;

// A host function that returns once `released` is set, or gives up after ten seconds.
inline void CUDART_CB wait_for_release(void *) {
    for (int waited = 0; !released && waited < 10000; waited++) usleep(1000);
    if (!released) gave_up = true;
}
