// Joins and splits the regions of ranges that touch (touching.h). Only the ranges of the smaller
// part change their region, so registering a buffer piece by piece is quick in any order.
#include "runtime/sharing/touching.h"

#include "runtime/sharing/claim.h"

#define MOST_FORMER_BYTES (64 * MIB)

// In place, one piece leads into the next by itself, and each can be locked on its own.
static bool may_be_mirrored(RangeKind kind) {
    for (int i = 0; i < device_count; i++)
        if (!devices[i].info.has_host_addresses) return true;
    return kind == RANGE_VARIABLE;
}

static Region *region_at(Address address, RangeKind kind) {
    const HostRange *range = host_find(address);
    return range && range->kind == kind && range->region->is_joinable ? range->region : NULL;
}

static Address end_of(const Region *region) { return region->address + region->size; }

static void set_bounds(Region *region, Address first, Address end) {
    region->home = region->address = first;
    region->size = end - first;
}

static void move_ranges(Address first, Address end, Region *to) {
    for (HostRange *range; first < end; first += range->size) {
        range = host_find(first);
        range->region = to;
    }
}

void touching_make_room(Device *device) {
    size_t bytes = 0;
    FOR_EACH(Region, former, former_regions, link) bytes += former->size;
    if (bytes > MOST_FORMER_BYTES && former_regions.first != former_regions.last &&
        claims_hold_room(device))
        streams_drain(device);
}

Status touching_join(HostRange *range) {
    Address first = range->address, end = first + range->size;
    Region *before = region_at(first - 1, range->kind), *after = region_at(end, range->kind);
    if (!before && !after) {
        TRY(region_adopt(range->kind, range->owner, first, range->size, &range->region));
        range->region->is_joinable = may_be_mirrored(range->kind);
        return cudaSuccess;
    }
    if (before) first = before->address;
    if (after) end = end_of(after);
    bool keeps_before = before && (!after || before->size >= after->size);
    Region *kept = keeps_before ? before : after, *other = keeps_before ? after : before;
    range->region = kept;
    if (!after && mirrors_grow(kept, end - first)) return cudaSuccess;
    // Pieces and kernels are taking turns, so more pieces may follow.
    size_t room = !after && kept->mirrors ? 2 * (end - first) : 0;
    TRY(region_vacate(kept));
    kept->room = room;
    if (other) {
        TRY(region_vacate(other));
        move_ranges(other->address, end_of(other), kept);
        region_free(other);
    }
    set_bounds(kept, first, end);
    return cudaSuccess;
}

Status touching_leave(const HostRange *range) {
    Region *region = range->region, *split;
    size_t before = range->address - region->address, after = region->size - before - range->size;
    if (!before && !after) {
        region_free(region);
        return cudaSuccess;
    }
    TRY(region_vacate(region));
    region->room = 0;
    Address end = range->address + range->size;
    if (before && after) {
        TRY(region_adopt(region->kind, region->owner, before < after ? region->address : end,
                         smaller(before, after), &split));
        split->is_joinable = true;
        move_ranges(split->address, end_of(split), split);
    }
    if (before < after)
        set_bounds(region, end, end + after);
    else
        set_bounds(region, region->address, range->address);
    return cudaSuccess;
}
