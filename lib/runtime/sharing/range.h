// Host memory that kernels may use: pinned, registered and managed. Each allocation is a HostRange.
// On a device that works in host memory it lies in a slab, and is that device's own memory. To any
// other device it is part of a region (sharing/region.h).
#pragma once

#include "runtime/sharing/slots.h"

struct HostRange {
    Address address;
    size_t size;
    RangeKind kind;
    unsigned flags; // as the program gave them
    uint64_t id;    // as Allocation.id
    Link link;
    Device *owner;         // whose reset frees it, or NULL for a variable
    Allocation *home;      // in the owner's slabs, or NULL
    Slots *slots;          // that it is one of, or NULL
    Region *region;        // NULL if it is in a slab of the only device
    struct Advice *advice; // for each page (work/advice.c), or NULL

    // For the launch being queued: its arguments' flags, and where it finds the range's start.
    uint64_t stream, launch; // that stream's id and position
    unsigned argument_flags;
    Place place;
};

// Changes whenever the set of ranges does.
extern uint64_t ranges_version;

static inline bool range_is_managed(const HostRange *range) { return range->kind >= RANGE_MANAGED; }
static inline bool range_lives_in(const HostRange *range, const Device *device) {
    return range->home && range->owner == device;
}
// Where some of its bytes are in its region.
static inline Span range_span(const HostRange *range, Address address, size_t size) {
    size_t first = address - range->region->address;
    return (Span){first, smaller(first + larger(size, 1), range->region->size)};
}

// The range that holds the address, or NULL.
HostRange *host_find(Address address);
// The same for a kernel's pointer, which may stand just past its range or a little before it.
HostRange *host_find_near(Address address);
// All of them, in no order.
extern List host_ranges;

// Unlocks.
Status host_allocate(RangeKind kind, size_t size, unsigned flags, void **pointer);
// Unlocks, except for a variable.
Status host_register(RangeKind kind, void *pointer, size_t size, unsigned flags);
// Waits for the work that may be using the range, then frees or unregisters it. Unlocks.
Status host_free(HostRange *range);
// The same, for a range that no work is using.
Status host_release(HostRange *range);
void host_ranges_close(Device *device);
