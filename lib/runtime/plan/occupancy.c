// How large a kernel's blocks may be, and how many of them a device holds at once. For most kernels
// that figure only guides the choice of a grid, so it is what CUDA would give. A kernel that waits
// relies on it. A CPU keeps the promise by making blocks take turns, a GPU that has_multiprocessors
// by limiting registers, and other GPUs, of which OpenCL tells too little, promise one block for
// each unit.
#include "runtime/plan/occupancy.h"

#include "detail/multiprocessors.h"

enum {
    // So many threads leave 64 registers for each, which few kernels are much the slower for.
    MOST_WAITING_THREADS = 1024,
    RESERVED_SHARED_BYTES = 1024 + 256, // by a multiprocessor for each block, with its rounding
};

size_t function_max_threads(const Function *function) {
    size_t bound = function->kernel->max_threads;
    return bound ? smaller(bound, MAX_BLOCK_THREADS) : MAX_BLOCK_THREADS;
}

static size_t blocks_that_fit(const Device *device, size_t threads, size_t shared_bytes) {
    struct cudaDeviceProp properties;
    device_properties(device, &properties);
    int by_threads = __cocl_occ_fit_threads(
        threads, MAX_BLOCK_THREADS, (size_t)properties.maxThreadsPerMultiProcessor, WARP_SIZE);
    // A block with more shared memory than there is still runs, alone.
    size_t all = properties.sharedMemPerMultiprocessor;
    int by_shared = __cocl_occ_fit(smaller(shared_bytes, all), all, all);
    return smaller((size_t)properties.maxBlocksPerMultiProcessor,
                   smaller((size_t)by_threads, (size_t)by_shared));
}

// A kernel with a native form has the scratch of another form only when PTX is turned off.
static size_t scratch_bytes_of(const ImageKernel *kernel, const Device *device, size_t warps) {
    size_t most = 0;
    for (size_t i = 0; i < kernel->form_count; i++) {
        const ImageForm *form = &kernel->forms[i];
        size_t bytes = form->scratch_bytes + form->scratch_warp_bytes * warps;
        if (form->flags & FORM_NEEDS_PTX && device->info.has_ptx) return bytes;
        most = larger(most, bytes);
    }
    return most;
}

size_t function_resident_blocks(const Function *function, const Device *device, size_t threads,
                                size_t dynamic_bytes) {
    const ImageKernel *kernel = function->kernel;
    if (threads > function_max_threads(function) || dynamic_bytes > function->max_dynamic_bytes)
        return 0;
    size_t shared_bytes = kernel->shared_bytes + dynamic_bytes;
    // Blocks that each take a multiprocessor's %smid for themselves can't take turns on it.
    bool takes_turns = device->info.is_cpu && !(kernel->flags & KERNEL_READS_SMID);
    if (!(kernel->flags & KERNEL_WAITS) || takes_turns)
        return blocks_that_fit(device, threads, shared_bytes);
    if (!device->info.has_multiprocessors) return 1;
    threads = round_up(threads, WARP_SIZE);
    shared_bytes += scratch_bytes_of(kernel, device, threads / WARP_SIZE) + RESERVED_SHARED_BYTES;
    return smaller(blocks_that_fit(device, threads, shared_bytes), MOST_WAITING_THREADS / threads);
}

bool launch_may_be_resident(const Function *function, const Device *device, const Launch *launch) {
    size_t each = blocks_that_fit(device, volume_of(launch->block),
                                  function->kernel->shared_bytes + launch->dynamic_bytes);
    return volume_of(launch->grid) <= each * device->info.units;
}

uint32_t launch_resident_threads(const Device *device, const Launch *launch) {
    size_t each = (volume_of(launch->grid) + device->info.units - 1) / device->info.units;
    return each > 1 ? (uint32_t)(each * round_up(volume_of(launch->block), WARP_SIZE)) : 0;
}

size_t device_sure_blocks(const Device *device) {
    const DeviceInfo *info = &device->info;
    if (info->has_multiprocessors) return SIZE_MAX;
    return info->units_per_group ? larger(info->units / info->units_per_group, 1) : 1;
}
