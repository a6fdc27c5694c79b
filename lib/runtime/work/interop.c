// Lends a stream's queue to the caller. The lock is not held between the two ends of a bracket,
// since libraries build kernels there. The stream meanwhile keeps its claims on host memory,
// and the end counts as new work, so that a wait which came in between does not leave the stream
// idle.
#include "runtime/work/interop.h"

#include "runtime/memory/wide.h"
#include "runtime/queue/stop.h"
#include "runtime/queue/worker.h"
#include "runtime/sharing/claim.h"
#include "runtime/sharing/differences.h"
#include "runtime/sharing/range.h"

Status interop_begin(Stream *stream, coclQueue *queue) {
    REQUIRE(queue);
    const Device *device = stream->device;
    TRY(stream_begin(stream));
    stream->open_brackets++;
    *queue = (coclQueue){
        .platform = device->info.platform,
        .device = device->info.id,
        .context = device->context,
        .queue = stream->queue,
        .contextId = device->context_id,
        .ordinal = device->ordinal,
        .deviceFlags = (device->info.has_fp64 ? coclDeviceHasFp64 : 0U) |
                       (device->info.is_cpu ? coclDeviceIsCpu : 0U) |
                       (device->info.may_limit_loops ? coclDeviceLimitsLoops : 0U),
        .stream = stream->handle,
    };
    return cudaSuccess;
}

Status interop_stream(const coclQueue *queue, Stream **stream) {
    REQUIRE(queue);
    *stream = handle_object(HANDLE_STREAM, queue->stream);
    return *stream && (*stream)->open_brackets ? cudaSuccess : cudaErrorInvalidResourceHandle;
}

Status interop_end(coclQueue *queue) {
    Stream *stream;
    TRY(interop_stream(queue, &stream));
    queue->stream = NULL;
    stream->open_brackets--;
    // Another thread may have changed the stream's queue meanwhile.
    if (queue->queue != stream->queue)
        TRY(queue_follow(stream->device, stream->queue, queue->queue));
    TRY(stream_begin(stream));
    claims_extend(stream);
    return stream_end(stream);
}

// A buffer over the region itself, where that is no slower than a mirror, or else NULL.
static const InPlace *buffer_in_place(Region *region, Device *device) {
    if (region_is_managed(region) && !device->info.has_unified_memory) return NULL;
    const InPlace *reach = region_reach(region, device);
    return reach && reach->place.buffer ? reach : NULL;
}

static Status claim_buffer(Stream *stream, Region *region, Span span, bool written, Place *place) {
    const InPlace *reach = buffer_in_place(region, stream->device);
    unsigned use = written ? USE_WRITES : 0;
    Mirror *mirror;
    stream_advance(stream);
    if (reach && written) claims_note_signal(stream);
    TRY(reach ? claim_in_place(stream, region, span, use, false)
              : claim_mirror(stream, region, span, use, &mirror));
    *place = reach ? reach->place : mirror_place(mirror);
    place->offset += span.first;
    return claims_begin(stream);
}

static Status find_buffer(const coclQueue *queue, const void *pointer, size_t size, bool written,
                          coclBuffer *buffer) {
    Stream *stream;
    Place place;
    size_t available;
    Address address = (Address)pointer;
    REQUIRE(buffer);
    TRY(interop_stream(queue, &stream));
    // The caller's commands don't test the stop word, and the host would see what they wrote here.
    // But a kernel that polls may be waiting for the caller.
    if (written && stream_may_stop(stream) && host_find(address) &&
        !streams_may_be_polling(stream->device)) {
        TRY(stream_wait(stream));
        TRY(interop_stream(queue, &stream));
    }
    HostRange *range = host_find(address);
    if (range && !range_lives_in(range, stream->device) && !stream->device->differences &&
        !buffer_in_place(range->region, stream->device)) {
        TRY(differences_prepare(stream->device));
        return find_buffer(queue, pointer, size, written, buffer);
    }
    if (range && !range_lives_in(range, stream->device)) {
        REQUIRE(range_contains(range->address, range->size, address, size));
        available = range->address + range->size - address;
        TRY(claim_buffer(stream, range->region, range_span(range, address, available), written,
                         &place));
    } else {
        const Allocation *allocation = memory_find(address);
        REQUIRE(allocation && allocation->device == stream->device &&
                range_contains(allocation->address, allocation->size, address, size));
        place = place_in_allocation(allocation, address);
        available =
            smaller(allocation->address + allocation->size - address, wide_bytes_to_seam(address));
        if (size > available) {
            complain(
                "a library can't use %zu bytes at %p: they lie in two buffers, since %s limits "
                "one to %zu",
                size, pointer, stream->device->info.name, stream->device->memory->slab_limit);
            return cudaErrorNotSupported;
        }
    }
    *buffer = (coclBuffer){place.buffer, place.offset, available};
    return cudaSuccess;
}

Status interop_buffer(const coclQueue *queue, const void *pointer, size_t size, bool written,
                      coclBuffer *buffer) {
    for (unsigned waits = 0;;) {
        Stream *stream;
        Status status = find_buffer(queue, pointer, size, written, buffer);
        if (status != cudaErrorMemoryAllocation) return status;
        TRY(interop_stream(queue, &stream));
        if (!claims_wait_for_room(stream->device, &waits)) return status;
    }
}

Status interop_run(Stream *stream, const Work *work) {
    coclQueue queue;
    TRY(interop_begin(stream, &queue));
    runtime_unlock();
    Status status = work->function(&queue, work->data);
    runtime_lock();
    Status ended = interop_end(&queue);
    return status ? status : ended;
}
