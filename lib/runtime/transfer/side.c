// One end of a copy or fill. Its address alone says what memory it is, as with CUDA's unified
// addressing. A host range counts as device memory where the device has it in a slab, or where its
// mirror is the better place to find managed memory.
#include "runtime/queue/stop.h"
#include "runtime/queue/worker.h"
#include "runtime/sharing/claim.h"
#include "runtime/transfer/transfer.h"

// Beside a longer transfer a host step costs little, and it leaves the multiprocessors free.
#define LARGEST_STOPPABLE_KERNEL (4 * MIB)

// Gives the pitches that a box's shape leaves unused the values that OpenCL requires.
static Status complete_layout(Layout *layout, Extent extent) {
    size_t rows, slices;
    if (extent_is_linear(extent)) layout->pitch = extent.width;
    if (layout->pitch < extent.width) return cudaErrorInvalidPitchValue;
    REQUIRE(!__builtin_mul_overflow(layout->pitch, extent.height, &rows));
    if (extent.depth == 1) layout->slice = rows;
    REQUIRE(layout->slice >= rows && !__builtin_mul_overflow(layout->slice, extent.depth, &slices));
    REQUIRE(layout->address && slices <= UINTPTR_MAX - layout->address);
    return cudaSuccess;
}

Status side_locate(Layout layout, Extent extent, Side *side) {
    TRY(complete_layout(&layout, extent));
    size_t span = layout_span(&layout, extent);
    *side = (Side){.layout = layout, .range = host_find(layout.address)};
    if (side->range) {
        if (range_contains(side->range->address, side->range->size, layout.address, span))
            return cudaSuccess;
        // What follows registered memory is the program's own.
        REQUIRE(side->range->kind == RANGE_REGISTERED);
        const Region *region = side->range->region;
        if (!range_contains(region->address, region->size, layout.address, span))
            side->range = NULL;
    } else if (memory_device_at(layout.address)) {
        const Allocation *allocation = memory_find(layout.address);
        REQUIRE(allocation &&
                range_contains(allocation->address, allocation->size, layout.address, span));
        side->device = allocation->device;
        side->place = place_in_allocation(allocation, layout.address);
    }
    return cudaSuccess;
}

static bool uses_mirror(const Stream *stream, const Region *region) {
    return region_is_managed(region) && !region->kernels_in_place && stream->device->differences &&
           mirror_suits_copies(region, stream->device);
}

Status side_enter(Stream *stream, Side *side, Extent extent, bool written) {
    const HostRange *range = side->range;
    if (!range) return cudaSuccess;
    Address address = side->layout.address;
    if (range_lives_in(range, stream->device)) {
        side->device = stream->device;
        side->place = place_in(range->home->slab, address);
        return cudaSuccess;
    }
    Region *region = range->region;
    Span span = range_span(range, address, layout_span(&side->layout, extent));
    unsigned use = written ? USE_WRITES : 0;
    Mirror *mirror;
    if (uses_mirror(stream, region) && !claim_mirror(stream, region, span, use, &mirror)) {
        side->device = stream->device;
        side->place = mirror_place(mirror);
        side->place.offset += span.first;
        return cudaSuccess;
    }
    side->layout.address = region->home + span.first;
    if (written) claims_note_signal(stream);
    return claim_in_place(stream, region, span, use, false);
}

// A kernel that polls may leave no room for another.
bool side_suits_stoppable_kernel(const Stream *stream, const Side *to, Extent extent) {
    return to->range && stop_prefers_kernels(stream->device) &&
           layout_span(&to->layout, extent) <= LARGEST_STOPPABLE_KERNEL &&
           !streams_may_be_polling(stream->device);
}

bool side_for_kernels(const Stream *stream, const Side *side, Side *seen) {
    *seen = *side;
    if (side->device || !side->range) return side->device == stream->device;
    Region *region = side->range->region;
    const InPlace *reach = region_is_managed(region) ? NULL : region_reach(region, stream->device);
    if (!reach) return false;
    seen->device = stream->device;
    seen->place = reach->place;
    seen->place.offset += side->layout.address - region->home;
    return true;
}

Status side_prefetch(Stream *stream, Address address, size_t size) {
    const HostRange *range = host_find(address);
    Mirror *mirror;
    if (!range->region || !uses_mirror(stream, range->region)) return cudaSuccess;
    TRY(stream_begin(stream));
    // With no room on the device, the memory stays where it is.
    claim_mirror(stream, range->region, range_span(range, address, size), 0, &mirror);
    TRY(claims_begin(stream));
    return stream_end(stream);
}

Status side_follow_device(Stream *stream, const Side *side) {
    if (!side->device || side->device == stream->device) return cudaSuccess;
    TRY(side->device->fault);
    TRY(stream_begin(side->device->legacy));
    return stream_follow(stream, side->device->legacy);
}

cl_int side_transfer(cl_command_queue queue, bool to_device, const Side *side, Layout host,
                     Extent extent, bool blocking, cl_event *event) {
    cl_mem buffer = side->place.buffer;
    void *memory = (void *)host.address;
    if (layout_is_dense(&side->layout, extent) && layout_is_dense(&host, extent)) {
        size_t offset = side->place.offset, size = layout_span(&host, extent);
        return to_device ? clEnqueueWriteBuffer(queue, buffer, blocking, offset, size, memory, 0,
                                                NULL, event)
                         : clEnqueueReadBuffer(queue, buffer, blocking, offset, size, memory, 0,
                                               NULL, event);
    }
    size_t pitch = side->layout.pitch, slice = side->layout.slice;
    size_t origin[3] = {side->place.offset, 0, 0}, zero[3] = {0};
    size_t region[3] = {extent.width, extent.height, extent.depth};
    return to_device
               ? clEnqueueWriteBufferRect(queue, buffer, blocking, origin, zero, region, pitch,
                                          slice, host.pitch, host.slice, memory, 0, NULL, event)
               : clEnqueueReadBufferRect(queue, buffer, blocking, origin, zero, region, pitch,
                                         slice, host.pitch, host.slice, memory, 0, NULL, event);
}
