// Allocates and registers host memory, and finds it by address.
#include "runtime/sharing/range.h"

#include <search.h>

#include "runtime/queue/stream.h"
#include "runtime/sharing/differences.h"
#include "runtime/sharing/touching.h"

List host_ranges;
uint64_t ranges_version = 1;

static void *tree;
static Address lowest = UINTPTR_MAX, highest; // bounds of every range there has been

static int compare(const void *left, const void *right) {
    const HostRange *a = left, *b = right;
    return range_compare(a->address, a->size, b->address, b->size);
}

static HostRange *find_overlap(Address address, size_t size) {
    HostRange key;
    key.address = address;
    key.size = size;
    HostRange **found = (HostRange **)tfind(&key, &tree, compare);
    return found ? *found : NULL;
}

HostRange *host_find(Address address) {
    return address >= lowest && address < highest ? find_overlap(address, 1) : NULL;
}

HostRange *host_find_near(Address address) {
    if (address > highest || address + REGION_MARGIN < lowest) return NULL;
    HostRange *range = find_overlap(address, 1);
    if (!range) range = find_overlap(address - 1, 1);
    if (range) return range;
    // The nearest of those that follow.
    for (HostRange *nearer, *farther = NULL;; farther = nearer)
        if (!(nearer = find_overlap(address, farther ? farther->address - address : REGION_MARGIN)))
            return farther;
}

static Status obtain_in_slab(HostRange *range) {
    TRY(memory_allocate_host(range->owner, range->size, &range->home));
    range->address = range->home->address;
    if (device_count == 1) return cudaSuccess;
    Status status =
        region_adopt(range->kind, range->owner, range->address, range->size, &range->region);
    if (status) {
        memory_release(range->home);
        range->home = NULL;
        return status;
    }
    range->region->is_in_slab = true;
    return cudaSuccess;
}

// Unlocks.
static Status obtain(HostRange *range) {
    Device *device = range->owner;
    bool shares;
    TRY(slabs_share_host(device, range->kind == RANGE_PINNED, &shares));
    if (shares && !obtain_in_slab(range)) return cudaSuccess;
    TRY(differences_probe_mapping(device));
    if (range->kind == RANGE_MANAGED && !shares) TRY(differences_prepare(device));
    if (range->size < LARGEST_SLOT) {
        TRY(slot_take(range->kind, device, range->size, &range->slots, &range->address));
        range->region = slots_region(range->slots);
    } else {
        TRY(region_allocate(range->kind, device, range->size, &range->region));
        range->address = range->region->address;
    }
    return cudaSuccess;
}

static Status give_back(const HostRange *range) {
    if (range->region && range->region->is_joinable) return touching_leave(range);
    if (range->slots)
        slot_give_back(range->slots, range->address);
    else if (range->region)
        region_free(range->region);
    if (range->home) memory_release(range->home);
    return cudaSuccess;
}

// Gives the memory back if it fails.
static Status add(const HostRange *model) {
    HostRange *range = malloc(sizeof *range);
    if (range) *range = *model;
    if (!range || !tsearch(range, &tree, compare)) {
        free(range);
        give_back(model);
        return cudaErrorMemoryAllocation;
    }
    range->id = memory_next_id();
    list_append(&host_ranges, &range->link);
    lowest = smaller(lowest, range->address);
    highest = larger(highest, range->address + range->size);
    ranges_version++;
    return cudaSuccess;
}

Status host_allocate(RangeKind kind, size_t size, unsigned flags, void **pointer) {
    REQUIRE(pointer);
    HostRange range = {.size = size, .kind = kind, .flags = flags};
    *pointer = NULL;
    TRY(device_current(&range.owner));
    if (size == 0) return cudaSuccess;
    if (size > PTRDIFF_MAX) return cudaErrorMemoryAllocation;
    TRY(obtain(&range));
    // The program has freed memory that it left registered.
    if (find_overlap(range.address, size)) {
        give_back(&range);
        return cudaErrorHostMemoryAlreadyRegistered;
    }
    TRY(add(&range));
    *pointer = (void *)range.address;
    return cudaSuccess;
}

Status host_register(RangeKind kind, void *pointer, size_t size, unsigned flags) {
    HostRange range = {.address = (Address)pointer, .size = size, .kind = kind, .flags = flags};
    REQUIRE(pointer && size && size <= UINTPTR_MAX - range.address);
    if (kind != RANGE_VARIABLE) TRY(device_current(&range.owner));
    if (range.owner) touching_make_room(range.owner);
    if (find_overlap(range.address, size)) return cudaErrorHostMemoryAlreadyRegistered;
    REQUIRE(!memory_device_at(range.address));
    TRY(touching_join(&range));
    // That locks its pages, which makes copies quick, but is too slow to repeat for each piece.
    if (range.owner && range.owner->info.pins && range.region->size == size)
        region_reach(range.region, range.owner);
    return add(&range);
}

Status host_release(HostRange *range) {
    TRY(give_back(range));
    tdelete(range, &tree, compare);
    list_remove(&range->link);
    ranges_version++;
    free(range->advice);
    free(range);
    return cudaSuccess;
}

Status host_free(HostRange *range) {
    Address address = range->address;
    streams_drain_all();
    range = host_find(address);
    REQUIRE(range);
    // After a failed wait, work may still be using it.
    for (int i = 0; i < device_count; i++) TRY(devices[i].fault);
    size_t size = range->size;
    TRY(host_release(range));
    // Work that another thread has just queued on a neighbour may have a mirror of this range too.
    FOR_EACH(Region, former, former_regions, link) {
        if (range_compare(former->address, former->size, address, size) != 0) continue;
        streams_drain_all();
        break;
    }
    return cudaSuccess;
}

void host_ranges_close(Device *device) {
    for (Link *link = host_ranges.first, *next; link; link = next) {
        next = link->next;
        HostRange *range = ITEM(link, HostRange, link);
        if (range->owner == device) host_release(range);
    }
    regions_close(device);
    differences_close(device);
}
