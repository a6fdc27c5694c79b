// Chooses the sizes of slabs (growth.h). Slots are few, so each new slab is as large as the earlier
// ones together. But some drivers commit a whole buffer at once, and the libraries need room for
// buffers of their own, so slabs stop growing at a share of the device's memory.
#include "runtime/memory/growth.h"

// As fractions of the device's memory.
enum {
    USUAL_SHARE = 8,    // the most that a slab grows to
    SCARCE_SHARE = 4,   // the same, when slots are running out
    LARGE_SHARE = 16,   // an allocation this large says nothing of how many small ones will come
    RESERVED_SHARE = 32 // is left to the libraries, unless an allocation needs it
};

static size_t less(size_t a, size_t b) { return a - smaller(a, b); }

static size_t count_empty(const Slab *first, const Slab *end) {
    size_t count = 0;
    for (const Slab *slab = first; slab < end; slab++) count += slab_is_vacant(slab);
    return count;
}

static size_t empty_slots(const Memory *memory) {
    return count_empty(memory->slabs + memory->may_join, memory->slabs + memory->slot_count);
}

// How many more slabs of device memory there can be.
static size_t places_left(const Memory *memory) {
    size_t joined = count_empty(memory->slabs + memory->slot_count, slabs_end(memory));
    return empty_slots(memory) + (memory->addressing ? joined : 0);
}

// Some drivers put a buffer that doesn't fit in the host's memory, and say nothing.
size_t growth_bytes_left(const Device *device) {
    size_t left = less(device->info.memory_bytes, device->memory->arenas[ARENA_DEVICE].slab_bytes);
    return smaller(left, profile_free_bytes(&device->info));
}

static size_t doubled_size(const Device *device, ArenaKind arena) {
    size_t sum = 0, all = device->info.memory_bytes;
    for (const Slab *slab = device->memory->slabs; slab < slabs_end(device->memory); slab++)
        if (slab->arena == arena && (arena == ARENA_HOST || slab->first_need < all / LARGE_SHARE))
            sum += slab->size;
    // Host memory has fewer slots to itself.
    return larger(arena == ARENA_HOST ? 3 * sum : sum, FIRST_SLAB_BYTES);
}

void growth_complain_of_slots(const Device *device) {
    complain("can't allocate more: %s limits a buffer to %zu bytes, and kernels can take only %zu",
             device->info.name, device->memory->slab_limit, device->memory->slot_count);
}

static size_t device_size(const Device *device, size_t needed, size_t padded) {
    const Memory *memory = device->memory;
    size_t all = device->info.memory_bytes, left = growth_bytes_left(device),
           places = places_left(memory);
    if (needed > left) return 0;
    if (!places) {
        growth_complain_of_slots(device);
        return 0;
    }
    size_t most = smaller(all / USUAL_SHARE, memory->slab_limit);
    size_t size = doubled_size(device, ARENA_DEVICE);
    // Programs make many arrays of one size, and a remainder would be wasted in every slab.
    if (size >= most) size = most / padded * padded;
    // The other places must be able to hold all the memory that is left.
    size = larger(size, less(left, (places - 1) * smaller(all / SCARCE_SHARE, memory->slab_limit)));
    return smaller(larger(smaller(size, less(left, all / RESERVED_SHARE)), padded), left);
}

// Host memory has somewhere else to go (sharing/region.h), so it leaves device memory its slots.
static size_t host_size(const Device *device, size_t padded) {
    const Memory *memory = device->memory;
    size_t kept =
        memory->addressing ? 1 : growth_bytes_left(device) / memory->slab_limit + SCARCE_SHARE;
    if (empty_slots(memory) <= smaller(kept, SLAB_COUNT / 2)) return 0;
    return larger(doubled_size(device, ARENA_HOST), padded);
}

size_t growth_next_size(const Device *device, ArenaKind arena, size_t needed) {
    const Memory *memory = device->memory;
    if (needed > memory->slab_limit) {
        if (needed <= growth_bytes_left(device))
            complain("can't allocate %zu bytes at once: %s limits a buffer to %zu", needed,
                     device->info.name, memory->slab_limit);
        return 0;
    }
    size_t padded = needed + ALLOCATION_ALIGNMENT + 2 * MARGIN_BYTES;
    size_t size =
        arena == ARENA_HOST ? host_size(device, padded) : device_size(device, needed, padded);
    return smaller(round_up(size, SLAB_UNIT), memory->slab_limit);
}

size_t growth_available(const Device *device) {
    const Memory *memory = device->memory;
    size_t reach = smaller(growth_bytes_left(device), places_left(memory) * memory->slab_limit);
    for (const Slab *slab = memory->slabs; slab < slabs_end(memory); slab++)
        if (slab->arena == ARENA_DEVICE) reach += slab->size;
    return less(smaller(reach, device->info.memory_bytes), memory->used_bytes);
}
