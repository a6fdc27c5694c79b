// Copies. One between the stream's device and itself or the host is an OpenCL command. Any other
// (host to host, to or from another device, or between bytes that overlap) is a host step, and so
// is one whose host memory the driver might read too soon, or that must leave host memory alone if
// an earlier kernel has failed (stop.h). A short one of that last kind may be a kernel instead.
#include "runtime/base/trace.h"
#include "runtime/memory/bounce.h"
#include "runtime/queue/flush.h"
#include "runtime/queue/attachments.h"
#include "runtime/queue/stop.h"
#include "runtime/queue/stuck.h"
#include "runtime/sharing/claim.h"
#include "runtime/transfer/landing.h"

// An asynchronous copy from more pageable memory than this waits, as it may in CUDA.
#define LARGEST_STAGED (4 * MIB)
#define LARGEST_SMALL (64 * KIB)
#define SMALLEST_KERNEL_COPY (4 * MIB) // where the driver copies_slowly

typedef struct {
    Side to, from;
    Extent extent;
} Route;

typedef struct {
    Deferred deferred;
    unsigned char bytes[];
} Staging;

Copy copy_of_bytes(void *to, const void *from, size_t size, enum cudaMemcpyKind kind) {
    return (Copy){{(Address)to, size, size}, {(Address)from, size, size}, {size, 1, 1}, kind};
}

static Status find_route(const Copy *copy, Route *route) {
    enum cudaMemcpyKind kind = copy->kind;
    if ((unsigned)kind > cudaMemcpyDefault) return cudaErrorInvalidMemcpyDirection;
    route->extent = copy->extent;
    if (extent_is_empty(copy->extent)) return cudaSuccess;
    TRY(side_locate(copy->to, copy->extent, &route->to));
    TRY(side_locate(copy->from, copy->extent, &route->from));
    bool both = kind == cudaMemcpyDeviceToDevice;
    REQUIRE(!side_is_pageable(&route->to) || !(both || kind == cudaMemcpyHostToDevice));
    REQUIRE(!side_is_pageable(&route->from) || !(both || kind == cudaMemcpyDeviceToHost));
    return cudaSuccess;
}

Status copy_check(const Copy *copy) {
    Route route;
    return find_route(copy, &route);
}

static Layout dense_layout(Address bytes, Extent extent) {
    return (Layout){bytes, extent.width, extent.width * extent.height};
}

static void copy_rows(const Layout *to, const Layout *from, Extent extent) {
    for (size_t row = 0; row < extent.height * extent.depth; row++)
        memmove((void *)layout_row(to, extent, row), (const void *)layout_row(from, extent, row),
                extent.width);
}

static Status transfer_now(bool to_device, const Side *side, Layout host, Extent extent) {
    cl_command_queue queue = side->device->utility;
    TRY(status_of(side_transfer(queue, to_device, side, host, extent, true, NULL)));
    return status_of(clFinish(queue));
}

static Status copy_on_host(void *data) {
    const Route *route = data;
    const Side *to = &route->to, *from = &route->from;
    Extent extent = route->extent;
    if (!to->device && !from->device) {
        copy_rows(&to->layout, &from->layout, extent);
        return cudaSuccess;
    }
    if (!to->device) return transfer_now(false, from, to->layout, extent);
    if (!from->device) return transfer_now(true, to, from->layout, extent);
    void *bounce = malloc(extent.width * extent.height * extent.depth);
    if (!bounce) return cudaErrorMemoryAllocation;
    Status status = transfer_now(false, from, dense_layout((Address)bounce, extent), extent);
    if (!status) status = transfer_now(true, to, dense_layout((Address)bounce, extent), extent);
    free(bounce);
    return status;
}

typedef struct {
    Route route;
    unsigned char bytes[];
} StagedRoute;

static Status copy_staged_on_host(void *data) {
    StagedRoute *staged = data;
    staged->route.from.layout = dense_layout((Address)staged->bytes, staged->route.extent);
    return copy_on_host(&staged->route);
}

// A staged step takes its source now.
static Status copy_in_step(Stream *stream, const Route *route, bool is_staged) {
    if (!is_staged) return stream_stoppable_step(stream, copy_on_host, route, sizeof *route);
    Extent extent = route->extent;
    size_t size = sizeof(StagedRoute) + extent.width * extent.height * extent.depth;
    StagedRoute *staged = malloc(size);
    if (!staged) return cudaErrorMemoryAllocation;
    staged->route = *route;
    Layout own = dense_layout((Address)staged->bytes, extent);
    copy_rows(&own, &route->from.layout, extent);
    Status status = stream_stoppable_step(stream, copy_staged_on_host, staged, size);
    free(staged);
    return status;
}

static void finish_staging(Stream *stream, Deferred *deferred) {
    (void)stream;
    free(deferred);
}

static Status write_staged(Stream *stream, const Side *to, const Layout *from, Extent extent,
                           cl_event *traced) {
    Staging *staging = malloc(sizeof *staging + extent.width * extent.height * extent.depth);
    if (!staging) return cudaErrorMemoryAllocation;
    Layout staged = dense_layout((Address)staging->bytes, extent);
    copy_rows(&staged, from, extent);
    cl_event done;
    Status status = status_of(side_transfer(stream->queue, true, to, staged, extent, false, &done));
    if (status) {
        free(staging);
        return status;
    }
    if (traced && clRetainEvent(done) == CL_SUCCESS) *traced = done;
    stream_defer(stream, &staging->deferred, finish_staging, done);
    return cudaSuccess;
}

Status copy_staged(Stream *stream, Place to, const void *bytes, size_t size) {
    Extent extent = {size, 1, 1};
    Layout from = dense_layout((Address)bytes, extent);
    return write_staged(stream, &(Side){.layout = from, .place = to}, &from, extent, NULL);
}

// A driver may read a write's host memory as soon as it is queued, as some do if the memory
// is pageable. So where earlier work may still change that memory, the write is a host step.
static bool may_read_too_soon(const Route *route) {
    if (!route->to.device || route->from.device) return false;
    const HostRange *range = route->from.range;
    const Device *device = route->to.device;
    const Region *region = range ? range->region : NULL;
    bool is_read_in_place = device->info.is_cpu ||
                            (region && (region->mapped || region->reaches[device->ordinal].lock));
    return (!is_read_in_place || device->info.reads_early) && streams_may_write_host();
}

static bool is_linear(const Route *route) {
    return layout_is_dense(&route->to.layout, route->extent) &&
           layout_is_dense(&route->from.layout, route->extent);
}

// OpenCL refuses to copy between bytes that overlap. Interleaved boxes are left to the helper.
static bool overlaps(const Route *route) {
    size_t size = layout_span(&route->to.layout, route->extent);
    const Place *to = &route->to.place, *from = &route->from.place;
    return to->buffer == from->buffer && is_linear(route) &&
           range_compare(to->offset, size, from->offset, size) == 0;
}

static bool is_command(const Stream *stream, const Route *route) {
    const Device *to = route->to.device, *from = route->from.device;
    if (to && from) return to == stream->device && from == stream->device && !overlaps(route);
    return to == stream->device || from == stream->device;
}

// For a copy within the device. clEnqueueCopyBufferRect refuses different pitches within one
// buffer.
static bool copies_by_kernel(const Device *device, const Route *route) {
    return !is_linear(route) ||
           (device->info.copies_slowly &&
            layout_span(&route->to.layout, route->extent) >= SMALLEST_KERNEL_COPY);
}

static Status copy_on_device(Stream *stream, const Route *route) {
    if (copies_by_kernel(stream->device, route))
        return helper_copy(stream, &route->to, &route->from, route->extent);
    const Place *to = &route->to.place, *from = &route->from.place;
    cl_event traced;
    TRY(status_of(clEnqueueCopyBuffer(stream->queue, from->buffer, to->buffer, from->offset,
                                      to->offset, layout_span(&route->to.layout, route->extent), 0,
                                      NULL, trace_wants(&traced))));
    trace_command(stream, "copy", "[copy device to device]", traced);
    return cudaSuccess;
}

// A transfer with pageable memory keeps the driver busy in the call, so the lock is let go. A read
// returns only once the stream has reached it, which saves waiting for the stream as well.
static Status transfer_blocking(Stream *stream, bool to_device, const Side *side, Layout host,
                                Extent extent, cl_event *traced) {
    Device *device = stream->device;
    size_t span = layout_span(&side->layout, extent);
    if (device_may_be_stuck(device)) TRY(stream_wait(stream));
    TRY(attachments.report_publish(stream));
    bool may_land = !to_device && layout_is_dense(&side->layout, extent);
    void *landing = may_land ? landing_take(device, span) : NULL;
    void *bounce = to_device || landing ? landing : bounce_take(device, span);
    // What is read into a bounce buffer can be withheld later, if the stream has stopped.
    if (!to_device && !bounce && stream_may_stop(stream)) {
        TRY(stream_wait(stream));
        TRY(attachments.report_publish(stream));
    }
    uint64_t position = stream->position;
    cl_command_queue queue = stream->queue;
    Layout near = bounce ? dense_layout((Address)bounce, extent) : host;
    stream_forget_batch(stream);
    runtime_unlock();
    cl_int error = landing ? landing_fetch(device, queue, side->place, span, traced)
                           : side_transfer(queue, to_device, side, near, extent, !bounce, traced);
    if (bounce && !error) error = device_finish(device, queue);
    runtime_lock();
    if (to_device || error)
        stream_advance(stream);
    else
        stream_reached(stream, position);
    if (bounce && !error && !device->fault) copy_rows(&host, &near, extent);
    if (landing) landing_give_back(device);
    bounce_give_back(device, bounce);
    return device_waited(device, error);
}

static Status copy_with_host(Stream *stream, const Route *route, bool waits, bool staged) {
    bool to_device = route->to.device;
    const Side *side = to_device ? &route->to : &route->from,
               *host = to_device ? &route->from : &route->to;
    // A blocking write would be one wait more, and a small one does not keep the driver busy.
    bool is_small_write = to_device && layout_span(&host->layout, route->extent) <= LARGEST_SMALL;
    cl_event traced, *event = trace_wants(&traced);
    if (!to_device) stream_writes_host(stream);
    if (staged)
        TRY(write_staged(stream, side, &host->layout, route->extent, event));
    else if (waits && !is_small_write && !side->range && !host->range)
        TRY(transfer_blocking(stream, to_device, side, host->layout, route->extent, event));
    else
        TRY(status_of(side_transfer(stream->queue, to_device, side, host->layout, route->extent,
                                    false, event)));
    trace_command(stream, "copy", to_device ? "[copy host to device]" : "[copy device to host]",
                  traced);
    return cudaSuccess;
}

static bool is_own_memory(const Stream *stream, const Side *side) {
    return side->device == stream->device && !side->range;
}

// A kernel's work-items run in no order, so the two sides must be different memory.
static bool find_kernel_route(const Stream *stream, const Route *route, Route *seen) {
    seen->extent = route->extent;
    return stream->device->helpers[HELPER_COPY] && is_own_memory(stream, &route->from) &&
           side_suits_stoppable_kernel(stream, &route->to, route->extent) &&
           side_for_kernels(stream, &route->to, &seen->to) &&
           side_for_kernels(stream, &route->from, &seen->from);
}

static Status copy_unless_stopped(Stream *stream, const Route *route, bool is_staged) {
    Route seen;
    if (!find_kernel_route(stream, route, &seen)) return copy_in_step(stream, route, is_staged);
    stream_writes_host(stream);
    return helper_copy(stream, &seen.to, &seen.from, route->extent);
}

static Status enqueue(Stream *stream, Route *route, TransferMode mode, bool *waits) {
    Side *to = &route->to, *from = &route->from;
    size_t span = layout_span(&from->layout, route->extent);
    TRY(stream_begin(stream));
    if (mode == TRANSFER_BLOCKING) {
        TRY(side_follow_device(stream, to));
        TRY(side_follow_device(stream, from));
    }
    TRY(side_enter(stream, from, route->extent, false));
    TRY(side_enter(stream, to, route->extent, true));
    TRY(claims_begin(stream));

    bool command = is_command(stream, route);
    bool staged =
        mode == TRANSFER_ASYNC && command && side_is_pageable(from) && span <= LARGEST_STAGED;
    if (mode == TRANSFER_BLOCKING)
        *waits = !is_own_memory(stream, to) || !is_own_memory(stream, from);
    if (mode == TRANSFER_ASYNC)
        *waits = !staged && (side_is_pageable(to) || side_is_pageable(from));
    bool may_be_stopped =
        stream_may_stop(stream) && (to->range || (!to->device && (!*waits || from->range)));
    if (may_be_stopped)
        TRY(copy_unless_stopped(stream, route, staged));
    else if (!command || (!staged && may_read_too_soon(route)))
        TRY(copy_in_step(stream, route, staged));
    else if (to->device && from->device)
        TRY(copy_on_device(stream, route));
    else
        TRY(copy_with_host(stream, route, *waits, staged));
    return *waits ? claims_end(stream) : stream_end(stream);
}

Status copy_run(Stream *stream, const Copy *copy, TransferMode mode) {
    Route route;
    TRY(find_route(copy, &route));
    if (extent_is_empty(route.extent)) return cudaSuccess;
    Cut cut;
    if (cut_find(copy->to, route.extent, &cut) || cut_find(copy->from, route.extent, &cut))
        return cut_copy(stream, copy, &cut, mode);
    bool by_kernel = copies_by_kernel(stream->device, &route) && !side_is_pageable(&route.to) &&
                     !side_is_pageable(&route.from);
    if (by_kernel || (mode != TRANSFER_BLOCKING &&
                      side_suits_stoppable_kernel(stream, &route.to, route.extent) &&
                      stream_may_stop_next(stream))) {
        TRY(helper_prepare(stream->device, HELPER_COPY));
        TRY(find_route(copy, &route));
    }
    // A copy that waits anyway can learn first whether its stream has stopped, and be a command.
    if (mode == TRANSFER_BLOCKING && route.to.range && stream_may_stop_next(stream)) {
        TRY(stream_begin(stream));
        TRY(stream_wait(stream));
        TRY(find_route(copy, &route));
    }
    bool waits = false;
    Status status = enqueue(stream, &route, mode, &waits);
    // Even after a failure, part of the copy may be under way in the caller's memory.
    Status waited = waits ? stream_wait(stream) : cudaSuccess;
    return status ? status : waited;
}
