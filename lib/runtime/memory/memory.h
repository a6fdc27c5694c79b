// Device memory. A device pointer is an address in a part of the host's address space that the
// device has reserved. The reservation is cut into slots, each slot may hold one OpenCL buffer (a
// slab), and allocations are carved from the slabs.
//
// Where the device tells its buffers' addresses (addressed.h), slot 0 holds many slabs. Its own is
// the anchor, and the others, which are joined to that, lie as far from it as they do on the
// device. So to a kernel they are all one slab, in which any pointer is the anchor plus an offset.
#pragma once

#include "image/abi.h"
#include "runtime/memory/addressed.h"

typedef uintptr_t Address;

enum { ALLOCATION_ALIGNMENT = 256, BIN_COUNT = 256, MOST_JOINED = MOST_DECLARED - 1 };

// An arena is the slabs of one kind, and their free blocks.
typedef enum {
    ARENA_DEVICE,
    ARENA_HOST, // pinned and managed memory, on a device that works in the host's
    ARENA_COUNT,
} ArenaKind;

typedef struct {
    cl_mem buffer; // NULL while the slot is empty
    Address address;
    size_t size;
    size_t margin;     // left unused at each end
    size_t first_need; // the size of the allocation that it was made for
    size_t wide_size;  // of all the parts, if it is the first of a wide allocation (wide.h)
    ArenaKind arena;
    uint64_t device_address; // 0 unless the buffer is an addressed one
    Allocation *empty;       // its one free block, if it has no other
    bool is_set_aside;       // its slot holds a reservation's addresses (backing.h)
} Slab;

typedef struct {
    size_t slab_bytes;
    const Slab *spare; // is kept when it is empty
    List bins[BIN_COUNT];
} Arena;

typedef enum {
    ALLOCATION_FREE,
    ALLOCATION_USER,      // from cudaMalloc or a pool
    ALLOCATION_RELEASED,  // freed in a stream that has yet to get there, or kept only by a graph
    ALLOCATION_INTERNAL,  // a module's segment, a mirror, the heap, or the home of a HostRange
    ALLOCATION_HELD_BACK, // freed, but kept from use for a while, so that checked kernels can tell
    ALLOCATION_MAPPED,    // a run of virtual memory (virtual.h), which is no block of its slab
} AllocationKind;

struct Allocation {
    Address address;
    size_t size, span; // as asked for, and as occupied
    AllocationKind kind;
    uint64_t id; // which no other allocation of the process has
    Device *device;
    Slab *slab;
    Allocation *before, *after; // its neighbours in the slab
    Link bin;
    cudaMemPool_t pool;
    void *context;        // the driver API's context that made it, or NULL
    unsigned graph_holds; // graphs with a node that allocates or frees it
};

typedef struct Memory {
    void *reservation;
    size_t reserved_bytes;
    Address base; // of slot 0
    unsigned slot_bits;
    size_t slot_count, slab_limit;
    size_t used_bytes;     // of the device's arena
    size_t high_slabs;     // in slots that kernels can't be given
    bool separate;         // each allocation has its own slab
    bool shares_host;      // the host can use device pointers; false until there is a slab
    bool may_join;         // slot 0 is kept for the anchor
    Addressing addressing; // of the anchor and of new slabs
    size_t joined_count;   // of slabs, without the anchor
    cl_kernel trial;       // for trial_sharing, on a GPU
    cl_kernel mention;     // see launch/declare.c
    Arena arenas[ARENA_COUNT];
    List held_back; // oldest first
    size_t held_back_bytes;
    void *allocations; // a search tree
    Slab slabs[];      // one for each slot, and then the joined ones
} Memory;

// A place in an OpenCL buffer.
typedef struct {
    cl_mem buffer;
    size_t offset;
} Place;

// Slabs (slab.c).

Status slabs_open(Device *device);
// Lets new slabs be joined, if an experiment shows that the device has real pointers. Unlocks.
Status slabs_start_joining(Device *device);
void slabs_close(Device *device);
// Whether there can be slabs for pinned memory, or else for managed memory, which a discrete GPU
// would be slow to use in them. Unlocks.
Status slabs_share_host(Device *device, bool is_pinned, bool *shares);
// Makes the anchor, if there is to be one and it is missing. Otherwise gives NULL.
Status slab_create_anchor(Device *device, Slab **slab);
// A joined slab of just that size, which may take more than the profile's memory_bytes allows.
Status slab_create_joined(Device *device, size_t size, Slab **slab);
// A slab with room for at least `size` bytes between its margins.
Status slab_create(Device *device, ArenaKind arena, size_t size, Slab **slab);
// Whether a slab must stay for now, though it is empty.
bool slab_is_held(const Device *device, const Slab *slab);
void slab_destroy(Device *device, Slab *slab);
// Sets aside enough slots for `size` addresses, and gives the first one's slab, which has no buffer
// yet. NULL if that many can't be spared.
Slab *slots_set_aside(Memory *memory, size_t size, size_t alignment);
void slots_give_back(const Memory *memory, Slab *first, size_t size);
// Gives such a slab a new buffer with the same contents, or none. No work may be queued.
Status slab_resize(Device *device, Slab *slab, size_t size);
// Lists the anchor and the joined slabs, and returns how many they are.
size_t slabs_list_joined(const Memory *memory, AddressedBuffer *list);
// The number of the one slot that has slabs, or 0 if none has. False if several have.
bool slabs_find_only_slot(const Memory *memory, size_t *slot);

static inline const Slab *slabs_end(const Memory *memory) {
    return memory->slabs + memory->slot_count + (memory->may_join ? MOST_JOINED : 0);
}

static inline bool slab_is_vacant(const Slab *slab) { return !slab->buffer && !slab->is_set_aside; }

// slot_count or more for an address that lies in none.
static inline size_t slot_of(const Memory *memory, Address address) {
    return (address - memory->base) >> memory->slot_bits;
}

// The slab of slot 0 that is nearest to an address.
Slab *slab_nearest(Memory *memory, Address address);

// The slab of the slot that an address lies in, or NULL.
static inline Slab *slab_at(Memory *memory, Address address) {
    size_t slot = slot_of(memory, address);
    if (slot == 0 && memory->joined_count) return slab_nearest(memory, address);
    return slot < memory->slot_count ? &memory->slabs[slot] : NULL;
}

static inline Place place_in(const Slab *slab, Address address) {
    return (Place){slab->buffer, address - slab->address};
}

static inline Place place_in_allocation(const Allocation *allocation, Address address) {
    Memory *memory = allocation->device->memory;
    return place_in(allocation->slab->wide_size ? slab_at(memory, address) : allocation->slab,
                    address);
}

// Allocations (allocator.c).

// Set once a module that was built with --check is loaded.
extern bool memory_is_checked;

void memory_close(Device *device);
Status memory_allocate(Device *device, size_t size, AllocationKind kind, Allocation **allocation);
// The home of a HostRange, if slabs_share_host.
Status memory_allocate_host(Device *device, size_t size, Allocation **allocation);
// Whether there could ever be an allocation of that kind and size.
bool memory_may_hold(const Device *device, size_t size, AllocationKind kind);
// Whether there are empty slabs that could be released once the device is idle.
bool memory_holds_room(const Device *device);
// Releases the empty slabs that are neither held nor spare.
void memory_release_empty(Device *device);
// The same, with the arena's spare one.
void memory_release_spare(Device *device, ArenaKind arena);
// No queued work may still use it.
void memory_release(Allocation *allocation);
// For Allocation.id and HostRange.id.
uint64_t memory_next_id(void);
// The open device whose reservation holds the address, or NULL.
Device *memory_device_at(Address address);
// Lets memory_find find an allocation, if the host has the memory for that, and stops it again.
bool memory_list(Allocation *allocation);
void memory_unlist(const Allocation *allocation);
// The allocation that holds the address and that the program may use, or NULL.
Allocation *memory_find(Address address);

// Whether [address, address + size) lies within [start, start + extent).
static inline bool range_contains(Address start, size_t extent, Address address, size_t size) {
    return address - start <= extent && size <= extent - (address - start);
}

// Orders ranges for a search tree, in which ranges that overlap are equal.
static inline int range_compare(Address a, size_t a_size, Address b, size_t b_size) {
    return a < b ? -(b - a >= a_size) : a - b >= b_size;
}
