// Host memory that kernels may use: pinned, registered and managed. Each piece is a HostRange. One
// that lives in a device's slab is that device's own memory; to any other device it is foreign, and
// is mirrored while kernels use it (mirror.h).
#pragma once

#include "runtime/memory/memory.h"
#include "runtime/memory/watch.h"

typedef enum {
    RANGE_PINNED,     // cudaHostAlloc
    RANGE_REGISTERED, // cudaHostRegister
    RANGE_MANAGED,    // cudaMallocManaged
    RANGE_VARIABLE,   // a __managed__ variable
} RangeKind;

struct HostRange {
    Address address;
    size_t size;
    RangeKind kind;
    unsigned flags;           // of a managed range, what it is attached to
    uint64_t attached_stream; // for cudaMemAttachSingle
    Link link;
    Device *owner;    // whose reset frees it, or NULL for a variable
    Allocation *home; // in the owner's slabs, or NULL
    cl_mem mapped;    // the buffer that pins it, or NULL
    bool exposed;     // its address may be stored in device memory

    Allocation *mirrors[MAX_DEVICES];
    Stream *holder; // the stream that is using a mirror
    Link held;
    bool written;
    Watch watch;
    unsigned char *twins; // a pinned range's mirror before and after a kernel
    cl_event settled;     // completes when the last holder has finished with it
    Device *settled_device;
    uint64_t settled_stream;
};

// The ranges that live in no slab. Each device lists the others.
extern List loose_ranges;
// Changes whenever the set of ranges, or of their mirrors, does.
extern uint64_t ranges_version;

static inline bool range_is_managed(const HostRange *range) { return range->kind >= RANGE_MANAGED; }
static inline bool range_lives_in(const HostRange *range, const Device *device) {
    return range->home && range->owner == device;
}

// The range that holds the address, or NULL.
HostRange *host_find(Address address);

// Page-locked memory that is no range.
Status host_pin(Device *device, size_t size, cl_mem *buffer, Address *address);
void host_unpin(const Device *device, cl_mem buffer, Address address);

Status host_allocate(RangeKind kind, size_t size, unsigned flags, void **pointer);
Status host_register(RangeKind kind, void *pointer, size_t size, unsigned flags);
// Waits for the work that may be using the range, then frees or unregisters it. Unlocks.
Status host_free(HostRange *range);
// The same, for a range that no work is using.
void host_release(HostRange *range);
void host_ranges_close(Device *device);

void host_expose(HostRange *range);
bool host_any_exposed(void);
// Exposes the ranges that any aligned word of these bytes points into.
void host_expose_pointers(const void *bytes, size_t size);
