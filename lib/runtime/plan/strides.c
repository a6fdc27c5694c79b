// Tells where a launch's strides lead (strides.h). One that is a parameter is added to its pointer
// here, once. Any other could be anything, and so all depends on what else there is to reach.
#include "runtime/plan/strides.h"

#include "runtime/sharing/range.h"

// The distance between two slabs is at least half a slot. A stride may be in elements whose size
// only the kernel knows.
enum { HUGE_SHARE_BITS = 5 };

Address launch_pointer(const Function *function, const Launch *launch, const Device *device,
                       PointerSource source, uint32_t index) {
    if (source == SOURCE_VARIABLE) return (Address)function->module->managed[index];
    if (source == SOURCE_SEGMENT) {
        const Allocation *segment = function->module->segments[device->ordinal];
        return segment ? segment->address : 0;
    }
    Address address;
    memcpy(&address, launch->parameters + index, sizeof address);
    return address;
}

static uint64_t bits_at(const Launch *launch, uint32_t index, uint32_t size) {
    uint64_t bits = 0;
    if (index != STRIDE_UNKNOWN) memcpy(&bits, launch->parameters + index, size);
    return bits;
}

static int64_t as_signed(uint64_t bits, uint32_t size) {
    unsigned spare = 64 - 8 * size;
    return (int64_t)(bits << spare) >> spare;
}

// It wraps round, as it does in the kernel.
static uint64_t bytes_of(const Launch *launch, const ImageStride *stride) {
    uint32_t size = stride->size, factor_size = stride->factor_size;
    __int128 number = as_signed(
        bits_at(launch, stride->index, size) - bits_at(launch, stride->base_index, size), size);
    uint64_t bytes = (uint64_t)(number * stride->scale / STRIDE_UNIT);
    if (!factor_size) return bytes;
    return bytes *
           (uint64_t)as_signed(bits_at(launch, stride->factor_index, factor_size), factor_size);
}

static bool belongs_to(const ImageStride *stride, const ImageArgument *pointer) {
    return stride->source == pointer->source && stride->pointer == pointer->index;
}

// Pinned memory that kernels use at its own addresses lies as far apart as the program thinks.
static bool has_moved_ranges(const Device *device) {
    FOR_EACH(Region, region, regions, link) {
        bool is_in_place = !region_is_managed(region) && region->home == region->address &&
                           device->info.has_host_addresses &&
                           region->reaches[device->ordinal].is_possible;
        if (!is_in_place && !region_lives_in(region, device)) return true;
    }
    return false;
}

// Slabs that a CPU has made over their own addresses lie as far apart as the program thinks.
static bool has_slabs_apart(const Memory *memory) {
    size_t slot;
    return !memory->shares_host && !slabs_find_only_slot(memory, &slot);
}

static bool is_in_slab(const Slab *slab, Address address) {
    return slab && slab->buffer && address - slab->address <= slab->size;
}

static bool has_other_buffers(const Device *device) {
    return regions_are_foreign(device) || has_slabs_apart(device->memory);
}

static bool is_huge(const Memory *memory, uint64_t bytes) {
    uint64_t least = (uint64_t)1 << (memory->slot_bits - HUGE_SHARE_BITS);
    return bytes + least > 2 * least;
}

// Kernels take a small margin away from their indices. If the array is a host range, that leads
// into the end of its neighbour, whereas a distance leads to the same place in another range.
static bool leads_far(const Device *device, const ImageStride *stride, Address from, Address to) {
    const Slab *own = slab_at(device->memory, from), *other = slab_at(device->memory, to);
    if (is_in_slab(own, to) || (own && other && device->memory->shares_host)) return false;
    if (is_in_slab(other, to)) return slot_of(device->memory, from) != slot_of(device->memory, to);
    const HostRange *range = own ? NULL : host_find(from), *target = host_find(to);
    if (range && to - range->address <= range->size) return false;
    bool is_margin = stride->scale < 0 && to < from && !is_huge(device->memory, to - from);
    if (is_margin && range)
        return target && (to == target->address || to - target->address == from - range->address);
    return target ||
           (stride->size == sizeof(uint64_t) && !is_margin && from && has_other_buffers(device));
}

static Far need_of(const Function *function, const Launch *launch, const Device *device,
                   const ImageStride *stride) {
    bool is_stored = stride->pointer == STRIDE_UNKNOWN;
    Address from =
        is_stored ? 0 : launch_pointer(function, launch, device, stride->source, stride->pointer);
    if (stride->index == STRIDE_UNKNOWN) {
        if (stride->size < sizeof(uint64_t) || !has_other_buffers(device)) return FAR_NEVER;
        // Two host ranges may be close together.
        bool may_be_foreign =
            is_stored ? regions_are_foreign(device) : from && !slab_at(device->memory, from);
        return may_be_foreign ? FAR_ALWAYS : FAR_IF_HUGE;
    }
    uint64_t bytes = bytes_of(launch, stride);
    if (!bytes) return FAR_NEVER;
    bool is_far = !is_stored                       ? leads_far(device, stride, from, from + bytes)
                  : is_huge(device->memory, bytes) ? has_other_buffers(device)
                                                   : has_moved_ranges(device);
    return is_far ? FAR_ALWAYS : FAR_NEVER;
}

// A far pointer holds a 64-bit address, and its kernel takes every slab.
Far strides_need(const Function *function, const Launch *launch, const Device *device,
                 const ImageArgument *pointer) {
    const ImageKernel *kernel = function->kernel;
    Far most = FAR_NEVER;
    if (device->info.address_bits < 64 || device->memory->high_slabs) return most;
    for (size_t i = 0; i < kernel->stride_count; i++) {
        if (pointer && !belongs_to(&kernel->strides[i], pointer)) continue;
        Far need = need_of(function, launch, device, &kernel->strides[i]);
        if (need > most) most = need;
    }
    return most;
}

bool strides_leave_slab(const Function *function, const Launch *launch,
                        const ImageArgument *pointer, Address address, const Slab *slab) {
    const ImageKernel *kernel = function->kernel;
    for (size_t i = 0; i < kernel->stride_count; i++) {
        const ImageStride *stride = &kernel->strides[i];
        if (belongs_to(stride, pointer) &&
            (stride->index == STRIDE_UNKNOWN
                 ? stride->size == sizeof(uint64_t)
                 : !is_in_slab(slab, address + bytes_of(launch, stride))))
            return true;
    }
    return false;
}

// A distance may also be the sum of two parameters, such as an offset and the rest of the way.
bool strides_stay_within(const Function *function, const Launch *launch,
                         const ImageArgument *pointer, size_t size) {
    const ImageKernel *kernel = function->kernel;
    uint64_t longest[2] = {0};
    uint32_t longest_index = STRIDE_UNKNOWN;
    for (size_t i = 0; i < kernel->stride_count; i++) {
        const ImageStride *stride = &kernel->strides[i];
        if (!belongs_to(stride, pointer)) continue;
        if (stride->index == STRIDE_UNKNOWN) return false;
        uint64_t bytes = bytes_of(launch, stride);
        if (bytes > size) return false;
        if (stride->factor_size) continue;
        if (stride->index != longest_index)
            longest[1] = larger(longest[1], smaller(bytes, longest[0]));
        if (bytes > longest[0]) longest_index = stride->index;
        longest[0] = larger(longest[0], bytes);
    }
    return longest[0] + longest[1] <= size;
}
