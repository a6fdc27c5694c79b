// How large a kernel's blocks may be, and how many of them a device holds at once.
#include "runtime/kernel/launch.h"

size_t function_max_threads(const Function *function) {
    size_t bound = function->kernel->max_threads;
    return bound ? smaller(bound, MAX_BLOCK_THREADS) : MAX_BLOCK_THREADS;
}

size_t function_resident_blocks(const Function *function, const Device *device, size_t threads,
                                size_t dynamic_bytes) {
    if (threads > function_max_threads(function) || dynamic_bytes > function->max_dynamic_bytes)
        return 0;
    struct cudaDeviceProp properties;
    device_properties(device, &properties);
    size_t shared = larger(function->kernel->shared_bytes + dynamic_bytes, 1);
    size_t by_threads =
        (size_t)properties.maxThreadsPerMultiProcessor / round_up(threads, WARP_SIZE);
    size_t by_shared = larger(properties.sharedMemPerMultiprocessor / shared, 1);
    return smaller((size_t)properties.maxBlocksPerMultiProcessor, smaller(by_threads, by_shared));
}
