// Device memory. A device pointer is an address in a part of the host's address space that the
// device has reserved. The reservation is cut into slots, each slot may hold one OpenCL buffer (a
// slab), and allocations are carved from the slabs.
#pragma once

#include "image/abi.h"
#include "runtime/device/device.h"

typedef uintptr_t Address;

enum { ALLOCATION_ALIGNMENT = 256, BIN_COUNT = 256 };

typedef struct {
    cl_mem buffer; // NULL while the slot is empty
    Address address;
    size_t size;
    size_t margin; // left unused at each end
} Slab;

typedef enum {
    ALLOCATION_FREE,
    ALLOCATION_USER,      // from cudaMalloc or a pool
    ALLOCATION_RELEASED,  // freed in a stream that has yet to get there, or kept only by a graph
    ALLOCATION_INTERNAL,  // a module's segment, a mirror, the heap, or the home of a HostRange
    ALLOCATION_HELD_BACK, // freed, but kept from use for a while, so that checked kernels can tell
} AllocationKind;

struct Allocation {
    Address address;
    size_t size, span; // as asked for, and as occupied
    AllocationKind kind;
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
    size_t slot_count, slab_limit, slab_bytes, used_bytes;
    size_t high_slabs; // in slots that kernels can't be given
    bool separate;     // each allocation has its own slab
    bool shares_host;  // false until there is a slab
    Allocation *spare; // the one free block of an empty slab that is being kept
    List bins[BIN_COUNT];
    List held_back; // oldest first
    size_t held_back_bytes;
    void *allocations; // a search tree
    Slab slabs[];
} Memory;

// A place in an OpenCL buffer.
typedef struct {
    cl_mem buffer;
    size_t offset;
} Place;

// Slabs (slab.c).

Status slabs_open(Device *device);
void slabs_close(Device *device);
// A slab with room for at least `size` bytes between its margins.
Status slab_create(Device *device, size_t size, Slab **slab);
void slab_destroy(Device *device, Slab *slab);
// Whether the host can use the addresses of the device's slabs directly.
Status slabs_share_host(Device *device, bool *shares);

// The slot that an address lies in, or NULL.
static inline Slab *slab_at(Memory *memory, Address address) {
    size_t slot = (address - memory->base) >> memory->slot_bits;
    return slot < memory->slot_count ? &memory->slabs[slot] : NULL;
}

static inline Place place_in(const Slab *slab, Address address) {
    return (Place){slab->buffer, address - slab->address};
}

// Allocations (allocator.c).

// Set once a module that was built with --check is loaded.
extern bool memory_is_checked;

void memory_close(Device *device);
Status memory_allocate(Device *device, size_t size, AllocationKind kind, Allocation **allocation);
// No queued work may still use it.
void memory_release(Allocation *allocation);
// The open device whose reservation holds the address, or NULL.
Device *memory_device_at(Address address);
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
