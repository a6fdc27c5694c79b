// Finds addresses for a reservation, and chooses the size of its backing (backing.h).
#include "runtime/memory/backing.h"

#include "runtime/memory/growth.h"

#define MOST_BACKED_WHOLE (64 * MIB)
// A backing doubles, so that it is seldom copied, but its unused part stays within this fraction of
// the device's memory.
enum { SLACK_SHARE = 32 };

// The block is taken off the list of allocations, where the parts that are mapped will stand. It
// ends past the reservation, so that no two of those touch: programs would use them as one range.
static Status open_whole(Backing *backing, size_t alignment) {
    size_t padded = backing->size + alignment;
    if (padded < backing->size || padded > backing->device->memory->slab_limit)
        return cudaErrorMemoryAllocation;
    TRY(memory_allocate(backing->device, padded, ALLOCATION_INTERNAL, &backing->block));
    memory_unlist(backing->block);
    backing->slab = backing->block->slab;
    backing->address = round_up(backing->block->address, alignment);
    return cudaSuccess;
}

Status backing_open(Device *device, size_t size, size_t alignment, Backing *backing) {
    *backing = (Backing){.device = device, .size = size};
    if (size <= MOST_BACKED_WHOLE && !open_whole(backing, alignment)) return cudaSuccess;
    if (!(backing->slab = slots_set_aside(device->memory, size, alignment)))
        return open_whole(backing, alignment);
    backing->address = backing->slab->address;
    return cudaSuccess;
}

bool backing_covers(const Backing *backing, size_t used) {
    return backing->block || used <= backing->slab->size;
}

static Status resize(const Backing *backing, size_t size) {
    Device *device = backing->device;
    size_t before = backing->slab->size;
    // A copy needs room beside its original.
    if (size > growth_bytes_left(device) + (device->memory->shares_host ? before : 0))
        return cudaErrorMemoryAllocation;
    TRY(slab_resize(device, backing->slab, size));
    device->memory->used_bytes += size - before;
    return cudaSuccess;
}

Status backing_fit(Backing *backing, size_t used) {
    if (backing->block) return cudaSuccess;
    Device *device = backing->device;
    size_t limit = device->memory->slab_limit, now = backing->slab->size;
    if (used > limit) {
        complain("can't map memory up to %zu bytes into a reservation: %s limits a buffer to %zu",
                 used, device->info.name, limit);
        return cudaErrorMemoryAllocation;
    }
    size_t slack = smaller(used, round_up(device->info.memory_bytes / SLACK_SHARE, SLAB_UNIT));
    size_t roomy = smaller(smaller(used + slack, backing->size), limit);
    if (used <= now) {
        // If there is no room to shrink in, the larger buffer still serves.
        if (now > roomy + slack) resize(backing, roomy);
        return cudaSuccess;
    }
    if (!resize(backing, roomy)) return cudaSuccess;
    memory_release_spare(device, ARENA_DEVICE);
    return resize(backing, used);
}

void backing_close(Backing *backing) {
    if (backing->block) {
        memory_list(backing->block);
        memory_release(backing->block);
        return;
    }
    backing_fit(backing, 0);
    slots_give_back(backing->device->memory, backing->slab, backing->size);
}
