// The host model's threads. Each is a coroutine that runs until it waits for others. When none can
// run, those whose partners have all arrived or exited are released. If there are none, the kernel
// would deadlock under CUDA too, which is a fault of the generator.
#include "model.h"

#include <stdio.h>
#include <stdlib.h>
#include <ucontext.h>

dim3 threadIdx, blockIdx, blockDim, gridDim;

namespace {

enum State { EXITED, READY, AT_WARP, AT_BLOCK };

struct Thread {
    State state;
    u32 mask;
    u64 value;
    Meeting met;
    ucontext_t context;
    char stack[1 << 17];
};

Thread threads[MOST_THREADS];
ucontext_t scheduler;
Tally tally;

Thread &wait(State state, u32 mask, u64 value) {
    Thread &self = threads[thread_rank()];
    self.state = state;
    self.mask = mask;
    self.value = value;
    swapcontext(&self.context, &scheduler);
    return self;
}

bool release_warp(Thread *warp, u32 mask) {
    Meeting met = {};
    for (u32 lane = 0; lane < 32; lane++) {
        if (!(mask >> lane & 1) || warp[lane].state == EXITED) continue;
        if (warp[lane].state != AT_WARP || warp[lane].mask != mask) return false;
        met.lanes |= 1u << lane;
        met.values[lane] = warp[lane].value;
    }
    for (u32 lane = 0; lane < 32; lane++) {
        if (!(met.lanes >> lane & 1)) continue;
        warp[lane].met = met;
        warp[lane].state = READY;
    }
    return met.lanes != 0;
}

// Returns false once every thread has exited.
bool release() {
    bool released = false;
    for (u32 t = 0; t < block_size(); t++)
        if (threads[t].state == AT_WARP)
            released |= release_warp(threads + t / 32 * 32, threads[t].mask);
    if (released) return true;

    tally = {};
    for (Thread &thread : threads) {
        if (thread.state == EXITED) continue;
        if (thread.state != AT_BLOCK) {
            fprintf(stderr, "the kernel deadlocks\n");
            exit(1);
        }
        tally.threads++;
        tally.votes += thread.value != 0;
        thread.state = READY;
    }
    return tally.threads > 0;
}

void start(Thread &thread, void (*function)()) {
    getcontext(&thread.context);
    thread.context.uc_stack = {thread.stack, 0, sizeof thread.stack};
    thread.context.uc_link = &scheduler;
    makecontext(&thread.context, function, 0);
    thread.state = READY;
}

void run_block(void (*function)()) {
    for (u32 t = 0; t < block_size(); t++) start(threads[t], function);
    do {
        for (u32 t = 0; t < block_size(); t++) {
            if (threads[t].state != READY) continue;
            threadIdx =
                dim3(t % blockDim.x, t / blockDim.x % blockDim.y, t / blockDim.x / blockDim.y);
            threads[t].state = EXITED; // unless it comes back by waiting
            swapcontext(&scheduler, &threads[t].context);
        }
    } while (release());
}

} // namespace

Meeting meet_warp(u32 mask, u64 value) { return wait(AT_WARP, mask, value).met; }

Tally meet_block(bool vote) {
    wait(AT_BLOCK, 0, vote);
    return tally;
}

void run_grid(dim3 grid, dim3 block, void (*thread)()) {
    gridDim = grid;
    blockDim = block;
    for (u32 rank = 0; rank < grid.x * grid.y; rank++) {
        blockIdx = dim3(rank % grid.x, rank / grid.x, 0);
        run_block(thread);
    }
}
