// Chooses, for each piece of host memory that a kernel may use, between working in place and in a
// mirror. In place is always right, but slow across a bus. So pinned memory is used in place, as
// under CUDA, and managed memory is mirrored unless the kernel may talk to the host while it runs.
// Where the device can't work in place, the host's writes to what such a kernel polls are watched
// for, and give an error.
#include "runtime/launch/host_memory.h"

#include "runtime/module/variant.h"
#include "runtime/sharing/claim.h"
#include "runtime/sharing/foreign.h"
#include "runtime/sharing/range.h"

// What holds for the whole launch.
typedef struct {
    Stream *stream;
    unsigned
        lookup_flags; // those of all its pointers that stored ones may alias, if it follows any
    bool follows_pointers;
    bool polls, talks;
} Launching;

static bool is_foreign(const Region *region, const Device *device) {
    return region && !region_lives_in(region, device);
}

// The range that an argument points into, if that is foreign to the device.
static HostRange *range_of(const Dispatch *dispatch, const Binding *binding) {
    if (binding->argument->kind != ARGUMENT_BUFFER) return NULL;
    HostRange *range = resolved_pointer(dispatch, binding)->range;
    return range && is_foreign(range->region, dispatch->stream->device) ? range : NULL;
}

static const InPlace *reach_of(const Launching *launching, Region *region) {
    Device *device = launching->stream->device;
    bool needs_address = launching->follows_pointers;
    if (needs_address &&
        !(launching->lookup_flags & ARGUMENT_MARKS && device->info.has_host_addresses))
        return NULL;
    return region_reach(region, device);
}

// A GPU's atomics on host memory are not atomic against the host's, which managed memory promises.
static bool prefers_mirror(const Launching *launching, const Region *region, unsigned flags) {
    if (!region_is_managed(region) || launching->stream->device->info.has_unified_memory)
        return false;
    return flags & ARGUMENT_SHARED_ATOMICS || !(launching->talks || region->kernels_in_place);
}

static unsigned use_of(const Launching *launching, unsigned flags) {
    unsigned use = flags & ARGUMENT_WRITTEN ? USE_WRITES : 0;
    if (flags & ARGUMENT_LIVE) use |= USE_LIVE;
    if (flags & ARGUMENT_FENCED) use |= USE_FENCED;
    if (flags & ARGUMENT_POLLED) use |= USE_WATCHED;
    if (flags & ARGUMENT_AWAITED) use |= USE_STRICT;
    if (flags & ARGUMENT_SHARED_ATOMICS)
        use |= launching->polls ? USE_WATCHED | USE_STRICT : USE_EXCLUSIVE;
    return use;
}

// Gives the place of the region's start, and its address for a stored pointer.
static Status claim(const Launching *launching, Region *region, Span span, unsigned flags,
                    bool is_looked_up, Place *place, Address *address) {
    Stream *stream = launching->stream;
    unsigned use = use_of(launching, flags);
    const InPlace *reach =
        prefers_mirror(launching, region, flags) ? NULL : reach_of(launching, region);
    if (!reach) {
        Mirror *mirror;
        if (!stream->device->differences) return cudaErrorNotReady;
        if (is_looked_up && launching->lookup_flags & ARGUMENT_MARKS) use |= USE_IF_MARKED;
        Status status = claim_mirror(stream, region, span, use, &mirror);
        if (!status) {
            *place = mirror_place(mirror);
            *address = mirror_address(mirror);
            return cudaSuccess;
        }
        // Managed memory may be larger than the device's.
        if (flags & ARGUMENT_SHARED_ATOMICS || !(reach = reach_of(launching, region)))
            return status;
    }
    *place = reach->place;
    *address = region->home;
    if (launching->talks || (use & USE_WRITES && !is_looked_up)) claims_note_signal(stream);
    return claim_in_place(stream, region, span, use, true);
}

static int by_address(const void *left, const void *right) {
    const Region *a = *(Region *const *)left, *b = *(Region *const *)right;
    return (a->address > b->address) - (a->address < b->address);
}

// The regions in the order of their addresses, with room for as many in foreign_table.
static Status sort_regions(Region ***sorted, size_t *count) {
    static Region **kept;
    static size_t kept_count;
    static uint64_t version;
    if (version != ranges_version) {
        kept_count = 0;
        FOR_EACH(Region, region, regions, link) kept_count++;
        free((void *)kept);
        free(foreign_table.items);
        kept = (Region **)calloc(kept_count + 1, sizeof(Region *));
        foreign_table = (ForeignTable){calloc(kept_count + 1, sizeof(ForeignRange)), 0,
                                       foreign_table.version + 1};
        if (!kept || !foreign_table.items) return cudaErrorMemoryAllocation;
        size_t at = 0;
        FOR_EACH(Region, region, regions, link) kept[at++] = region;
        qsort((void *)kept, kept_count, sizeof(Region *), by_address);
        version = ranges_version;
    }
    *sorted = kept;
    *count = kept_count;
    return cudaSuccess;
}

static Status claim_all(const Launching *launching) {
    const Device *device = launching->stream->device;
    Region **sorted;
    size_t count, listed = 0;
    TRY(sort_regions(&sorted, &count));
    for (size_t i = 0; i < count; i++) {
        Region *region = sorted[i];
        if (!is_foreign(region, device)) continue;
        Place place;
        Address address;
        Status status = claim(launching, region, (Span){0, region->size}, launching->lookup_flags,
                              true, &place, &address);
        // Large pinned buffers mostly serve copies. A kernel that strays into this one fails.
        if (status == cudaErrorMemoryAllocation && !region_is_managed(region)) continue;
        TRY(status);
        ForeignRange entry = {region->address, region->size, address};
        foreign_table.version += memcmp(&foreign_table.items[listed], &entry, sizeof entry) != 0;
        foreign_table.items[listed++] = entry;
    }
    foreign_table.version += foreign_table.count != listed;
    foreign_table.count = listed;
    return cudaSuccess;
}

// A pointer to a variable's start may mean the end of the one before, and one further in may
// stand a little before the next.
static Span span_with_neighbour(const HostRange *range, Address address) {
    Span span = range_span(range, range->address, range->size);
    const HostRange *other =
        host_find(address == range->address ? address - 1 : range->address + range->size);
    if (!other || other->region != range->region) return span;
    return span_join(span, range_span(other, other->address, other->size));
}

// A pointer such as `array - 1` lies in the slot before its own.
static Span span_of(const HostRange *range, const ImageArgument *argument, Address address) {
    // A kernel may run on into any piece that touches this one.
    if (range->kind == RANGE_REGISTERED) return (Span){0, range->region->size};
    if (range->kind == RANGE_VARIABLE && argument->source == SOURCE_PARAMETER)
        return span_with_neighbour(range, address);
    bool may_lead_on = range->slots && address != range->address;
    return range_span(range, range->address,
                      may_lead_on ? 4 * larger(range->size, ALLOCATION_ALIGNMENT) : range->size);
}

static bool talks_through(unsigned flags, const Region *region) {
    return flags & ARGUMENT_LIVE || (flags & ARGUMENT_FENCED && !region_is_managed(region));
}

// Gathers the flags of the arguments in their ranges, and says whether there is any such range.
static bool survey(const Dispatch *dispatch, Launching *launching) {
    const Variant *variant = dispatch->plan.variant;
    bool has_range = false, awaits_others = false;
    unsigned range_flags = 0;
    for (size_t i = 0; i < variant->binding_count; i++) {
        const ImageArgument *argument = variant->bindings[i].argument;
        unsigned flags = argument->flags;
        launching->polls |= (flags & ARGUMENT_POLLED) != 0;
        awaits_others |= flags & ARGUMENT_POLLED && !(flags & ARGUMENT_WRITTEN);
        if (argument->kind == ARGUMENT_SLAB) launching->lookup_flags |= flags;
        // A far pointer is looked up as a stored one is.
        if (dispatch->plan.far && argument->kind == ARGUMENT_BUFFER)
            launching->lookup_flags |= flags | ARGUMENT_MARKS;
        HostRange *range = range_of(dispatch, &variant->bindings[i]);
        if (!range) continue;
        if (range->launch != dispatch->stream->position || range->stream != dispatch->stream->id)
            range->argument_flags = 0;
        range->launch = dispatch->stream->position;
        range->stream = dispatch->stream->id;
        range->argument_flags |= flags;
        range_flags |= flags;
        launching->talks |= talks_through(flags, range->region);
        has_range = true;
    }
    launching->talks |=
        awaits_others || launching->lookup_flags & (ARGUMENT_LIVE | ARGUMENT_FENCED);
    // A region must be reached in one way, whether by an argument or by a stored pointer.
    launching->lookup_flags |= range_flags & ARGUMENT_SHARED_ATOMICS;
    return has_range;
}

Status claim_host_memory(const Dispatch *dispatch, bool *is_used) {
    const Variant *variant = dispatch->plan.variant;
    Launching launching = {.stream = dispatch->stream, .follows_pointers = variant->takes_slabs};
    bool has_range = regions.first && survey(dispatch, &launching);
    *is_used = has_range || launching.talks;
    if (launching.follows_pointers) TRY(claim_all(&launching));
    for (size_t i = 0; has_range && i < variant->parameter_bindings; i++) {
        const Binding *binding = &variant->bindings[i];
        HostRange *range = range_of(dispatch, binding);
        if (!range) continue;
        Address start;
        Span span = span_of(range, binding->argument, resolved_pointer(dispatch, binding)->address);
        unsigned flags = range->argument_flags | (launching.lookup_flags & ARGUMENT_SHARED_ATOMICS);
        TRY(claim(&launching, range->region, span, flags, false, &range->place, &start));
        range->place.offset += range->address - range->region->address;
    }
    TRY(claims_begin(dispatch->stream));
    // The host may write what later work reads, and only then let this kernel end.
    if (launching.polls && launching.talks) stream_writes_host(dispatch->stream);
    return cudaSuccess;
}
