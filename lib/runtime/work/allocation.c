// Allocates and frees memory for the program, on behalf of both the runtime API and the driver API.
// It checks the program's arguments, and refuses the calls that CUDA forbids while a stream is
// being captured into a graph.
#include "runtime/work/allocation.h"

#include "runtime/memory/growth.h"
#include "runtime/work/capture.h"

enum { PITCH_ALIGNMENT = 256 };

Status user_allocate_pitched(void **pointer, size_t *pitch, Extent extent) {
    size_t size;
    REQUIRE(pitch);
    *pitch = round_up(extent.width, PITCH_ALIGNMENT);
    if (*pitch < extent.width || __builtin_mul_overflow(*pitch, extent.height, &size) ||
        __builtin_mul_overflow(size, extent.depth, &size))
        return cudaErrorMemoryAllocation;
    return user_allocate(size, pointer);
}

Status user_memory_info(size_t *available, size_t *total) {
    Device *device;
    TRY(device_current(&device));
    streams_reap(device);
    if (available) *available = growth_available(device);
    if (total) *total = device->info.memory_bytes;
    return cudaSuccess;
}

Status user_allocate_host(RangeKind kind, void **pointer, size_t size, unsigned flags) {
    if (kind == RANGE_MANAGED)
        REQUIRE(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost);
    else
        REQUIRE(flags <=
                (cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined));
    TRY(capture_forbid_unsafe_call());
    return host_allocate(kind, size, flags, pointer);
}

Status user_free_host(RangeKind kind, void *pointer) {
    HostRange *range = host_find((Address)pointer);
    if (kind == RANGE_PINNED && !pointer) return cudaSuccess;
    REQUIRE(pointer);
    if (!range && kind == RANGE_REGISTERED) return cudaErrorHostMemoryNotRegistered;
    REQUIRE(range && range->kind == kind && range->address == (Address)pointer);
    TRY(capture_forbid_unsafe_call());
    return host_free(range);
}

Status user_register_host(void *pointer, size_t size, unsigned flags) {
    unsigned known = cudaHostRegisterPortable | cudaHostRegisterMapped | cudaHostRegisterIoMemory |
                     cudaHostRegisterReadOnly;
    REQUIRE(!(flags & ~known));
    return host_register(RANGE_REGISTERED, pointer, size, flags);
}

Status user_map_host(void **device_pointer, void *host_pointer, unsigned flags) {
    REQUIRE(device_pointer && host_find((Address)host_pointer) && flags == 0);
    *device_pointer = host_pointer;
    return cudaSuccess;
}

Status user_host_flags(unsigned *flags, const void *pointer) {
    const HostRange *range = host_find((Address)pointer);
    REQUIRE(flags && range && !range_is_managed(range));
    *flags = range->flags | cudaHostAllocMapped;
    return cudaSuccess;
}
