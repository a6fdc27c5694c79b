// Fills. Memory of the stream's device is filled by a kernel of ours, because clEnqueueFillBuffer
// with a short pattern is several times slower on some GPUs. Any other memory takes a host step.
#include "runtime/base/trace.h"
#include "runtime/queue/stop.h"
#include "runtime/sharing/claim.h"
#include "runtime/transfer/transfer.h"

// Below this, a fill's time is all latency, and building the kernel would not pay.
#define SMALLEST_GPU_KERNEL_FILL (64 * KIB)
#define SMALLEST_CPU_KERNEL_FILL (32 * MIB)
enum { LONGEST_PATTERN = 16, LONGEST_WRITTEN = 1024 };

typedef struct {
    Side to;
    Extent extent;
    uint32_t pattern;
} HostFill;

static Status locate(const Fill *fill, Side *to) {
    unsigned unit = fill->element_bytes;
    REQUIRE(unit == 1 || unit == 2 || unit == 4);
    if (extent_is_empty(fill->extent)) return cudaSuccess;
    REQUIRE(!side_locate(fill->to, fill->extent, to) && !side_is_pageable(to));
    REQUIRE((to->layout.address | to->layout.pitch | fill->extent.width) % unit == 0);
    return cudaSuccess;
}

Status fill_check(const Fill *fill) {
    Side to;
    return locate(fill, &to);
}

static uint32_t pattern_of(const Fill *fill) {
    if (fill->element_bytes == 1) return (fill->value & 0xff) * 0x01010101U;
    return fill->element_bytes == 2 ? (fill->value & 0xffff) * 0x00010001U : fill->value;
}

static void fill_row(unsigned char *row, size_t size, uint32_t pattern) {
    size_t done = smaller(size, sizeof pattern);
    memcpy(row, &pattern, done);
    for (; done < size; done *= 2) memcpy(row + done, row, smaller(done, size - done));
}

static Status fill_on_host(void *data) {
    const HostFill *fill = data;
    const Side *to = &fill->to;
    Extent extent = fill->extent;
    unsigned char *model = to->device ? malloc(extent.width) : NULL;
    if (to->device && !model) return cudaErrorMemoryAllocation;
    if (model) fill_row(model, extent.width, fill->pattern);
    cl_int error = CL_SUCCESS;
    for (size_t row = 0; row < extent.height * extent.depth && !error; row++) {
        Address address = layout_row(&to->layout, extent, row);
        if (model)
            error = clEnqueueWriteBuffer(to->device->utility, to->place.buffer, CL_TRUE,
                                         to->place.offset + (address - to->layout.address),
                                         extent.width, model, 0, NULL, NULL);
        else
            fill_row((unsigned char *)address, extent.width, fill->pattern);
    }
    if (model && !error) error = clFinish(to->device->utility);
    free(model);
    return status_of(error);
}

// A row of that byte, which never changes, so that a queued write may read it at any time.
static const unsigned char *row_of(unsigned char byte) {
    static unsigned char rows[UCHAR_MAX + 1][LONGEST_WRITTEN];
    if (rows[byte][0] != byte) memset(rows[byte], byte, LONGEST_WRITTEN);
    return rows[byte];
}

// Some drivers take much less time over a short write than over a fill.
static Status fill_with_command(Stream *stream, const Side *to, const Fill *fill) {
    unsigned char pattern[LONGEST_PATTERN];
    fill_row(pattern, sizeof pattern, pattern_of(fill));
    size_t size = layout_span(&to->layout, fill->extent), unit = sizeof pattern;
    while ((to->place.offset | size) % unit) unit /= 2;
    const DeviceInfo *info = &stream->device->info;
    cl_event traced;
    bool by_write = (info->has_quick_transfers || info->fills_by_write) &&
                    size <= LONGEST_WRITTEN &&
                    memcmp(pattern, pattern + 1, sizeof pattern - 1) == 0;
    TRY(status_of(
        by_write ? clEnqueueWriteBuffer(stream->queue, to->place.buffer, CL_FALSE, to->place.offset,
                                        size, row_of(pattern[0]), 0, NULL, trace_wants(&traced))
                 : clEnqueueFillBuffer(stream->queue, to->place.buffer, pattern, unit,
                                       to->place.offset, size, 0, NULL, trace_wants(&traced))));
    trace_command(stream, "fill", "[fill]", traced);
    return cudaSuccess;
}

Status fill_run(Stream *stream, const Fill *fill, TransferMode mode) {
    Side to;
    Extent extent = fill->extent;
    TRY(locate(fill, &to));
    if (extent_is_empty(extent)) return cudaSuccess;
    Cut cut;
    if (cut_find(fill->to, extent, &cut)) return cut_fill(stream, fill, &cut, mode);
    size_t smallest =
        stream->device->info.is_gpu ? SMALLEST_GPU_KERNEL_FILL : SMALLEST_CPU_KERNEL_FILL;
    bool by_kernel =
        !layout_is_dense(&to.layout, extent) || layout_span(&to.layout, extent) >= smallest ||
        (side_suits_stoppable_kernel(stream, &to, extent) && stream_may_stop_next(stream));
    if (by_kernel) {
        TRY(helper_prepare(stream->device, HELPER_FILL));
        TRY(locate(fill, &to));
    }
    TRY(stream_begin(stream));
    if (mode == TRANSFER_BLOCKING) TRY(side_follow_device(stream, &to));
    TRY(side_enter(stream, &to, extent, true));
    TRY(claims_begin(stream));
    bool may_be_stopped = to.range && stream_may_stop(stream);
    Side seen;
    if (may_be_stopped && by_kernel && side_suits_stoppable_kernel(stream, &to, extent) &&
        side_for_kernels(stream, &to, &seen)) {
        stream_writes_host(stream);
        TRY(helper_fill(stream, &seen, extent, pattern_of(fill)));
    } else if (may_be_stopped || to.device != stream->device)
        TRY(stream_stoppable_step(stream, fill_on_host, &(HostFill){to, extent, pattern_of(fill)},
                                  sizeof(HostFill)));
    else
        TRY(by_kernel ? helper_fill(stream, &to, extent, pattern_of(fill))
                      : fill_with_command(stream, &to, fill));
    TRY(stream_end(stream));
    bool waits = mode == TRANSFER_BLOCKING && (to.range || to.device != stream->device);
    return waits ? stream_wait(stream) : cudaSuccess;
}

Status fill_zero_now(const Allocation *allocation) {
    static const cl_uint4 zero;
    cl_command_queue queue = allocation->device->utility;
    Place to = place_in(allocation->slab, allocation->address);
    size_t unit = allocation->size % sizeof zero ? 1 : sizeof zero;
    TRY(status_of(clEnqueueFillBuffer(queue, to.buffer, &zero, unit, to.offset, allocation->size, 0,
                                      NULL, NULL)));
    return device_waited(allocation->device, clFinish(queue));
}
