// A multiprocessor's registers are shared among its threads, in steps of 8. The assembler often
// takes one step more than a full multiprocessor allows, to no purpose, and a kernel that waits on
// memory then runs a quarter fewer threads at once.
#include "runtime/module/registers.h"

enum { UNIT_REGISTERS = 65536 };
enum { MOST_REGISTERS = 255, STEP = 8 };

uint32_t registers_to_launch(size_t threads) {
    size_t limit = UNIT_REGISTERS / round_up(threads, 4 * WARP_SIZE) / STEP * STEP;
    return limit < MOST_REGISTERS ? (uint32_t)limit : 0;
}

uint32_t registers_to_fill(const struct cudaDeviceProp *device, uint32_t used, size_t threads,
                           size_t shared_bytes) {
    size_t unit_threads = (size_t)device->maxThreadsPerMultiProcessor;
    uint32_t limit = (uint32_t)(UNIT_REGISTERS / unit_threads / STEP * STEP);
    if (!threads) return 0;
    size_t blocks = unit_threads / round_up(threads, WARP_SIZE);
    bool can_fill = blocks <= (size_t)device->maxBlocksPerMultiProcessor &&
                    blocks * shared_bytes <= device->sharedMemPerMultiprocessor;
    return can_fill && used > limit && used <= limit + STEP ? limit : 0;
}
