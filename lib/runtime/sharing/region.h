// A region is a stretch of host memory that kernels may use: one pinned, registered or managed
// allocation, or many small ones side by side. A device either works on a region in place, or on a
// copy of it in its own memory, which is called a mirror (mirror.h).
#pragma once

#include "runtime/memory/memory.h"

typedef enum {
    RANGE_PINNED,     // cudaHostAlloc
    RANGE_REGISTERED, // cudaHostRegister
    RANGE_MANAGED,    // cudaMallocManaged
    RANGE_VARIABLE,   // a __managed__ variable
} RangeKind;

// Part of a region, in bytes from its start.
typedef struct {
    size_t first, end;
} Span;

// How one device works on a region in place.
typedef struct {
    bool was_tried, is_possible;
    cl_mem lock; // keeps the pages locked and known to the driver, or NULL
    Place place; // of the region's start; with no buffer, the offset is an address
} InPlace;

struct Region {
    Address address; // where the program sees it
    Address home;    // where drivers and the runtime do: often a second mapping of the same pages
    size_t size;
    size_t room; // the size that it is expected to grow to, or 0
    RangeKind kind;
    Link link;
    unsigned references;
    Device *owner;    // whose reset frees it, or NULL
    cl_mem mapped;    // the owner's buffer that it was obtained from, or NULL
    Address mapping;  // where that buffer is mapped
    bool is_ours;     // it is whole pages that hold nothing else
    bool is_in_slab;  // of its owner
    bool is_gone;     // the program has freed it
    bool is_joinable; // it takes in the ranges that touch it (touching.h)
    bool is_former;   // see region_vacate
    InPlace reaches[MAX_DEVICES];
    struct Mirrors *mirrors; // NULL until it is first claimed
    List claims;
    unsigned kernels_in_place; // claims of kernels that work on it in place
};

// The regions that the program has not freed, in no order.
extern List regions;
extern List former_regions;

static inline bool region_is_managed(const Region *region) { return region->kind >= RANGE_MANAGED; }
// Whether its pages may be watched. Work in place escapes a watch, and so has to be claimed, which
// is not worth it for pinned memory that its owner shares.
static inline bool region_is_watchable(const Region *region) {
    return region->is_ours &&
           (region->kind == RANGE_MANAGED || !region->reaches[region->owner->ordinal].is_possible);
}
static inline bool region_lives_in(const Region *region, const Device *device) {
    return region->is_in_slab && region->owner == device;
}

static inline bool span_is_empty(Span span) { return span.first >= span.end; }
static inline Span span_common(Span a, Span b) {
    return (Span){larger(a.first, b.first), smaller(a.end, b.end)};
}
// The shortest span that holds both.
static inline Span span_join(Span a, Span b) {
    if (span_is_empty(a) || span_is_empty(b)) return span_is_empty(a) ? b : a;
    return (Span){smaller(a.first, b.first), larger(a.end, b.end)};
}

// Programs make pointers such as `array - 1`, which must not lead into another region.
enum { REGION_MARGIN = 4096 };

// Obtains pinned or managed memory, with at least REGION_MARGIN to spare at the end.
Status region_allocate(RangeKind kind, Device *owner, size_t size, Region **region);
// Makes a region of memory that exists already.
Status region_adopt(RangeKind kind, Device *owner, Address address, size_t size, Region **region);
// No queued work of the program's may still need it.
void region_free(Region *region);
// Lets a region's bounds change with no wait. Queued work keeps its mirrors and locks, which pass
// to a copy of the region, a *former* one, that lasts as long as that work's claims.
Status region_vacate(Region *region);
// These keep the record and the mirrors, but not the memory, after it is freed.
void region_retain(Region *region);
void region_release(Region *region);

// Whether any region lies outside the device's slabs.
bool regions_are_foreign(const Device *device);
// NULL if the device can't work on the region in place.
const InPlace *region_reach(Region *region, Device *device);
// Forgets what ties any region to the device, which is idle.
void regions_close(Device *device);
