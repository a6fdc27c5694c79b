// Copies and fills of bytes, in one, two or three dimensions. All of cudaMemcpy's and cudaMemset's
// many forms come down to these two operations.
#pragma once

#include "runtime/queue/stream.h"
#include "runtime/sharing/range.h"

// Where a box of bytes starts, and the distances between its rows and between its slices.
typedef struct {
    Address address;
    size_t pitch, slice;
} Layout;

typedef struct cudaExtent Extent; // its width is in bytes

typedef struct {
    Layout to, from;
    Extent extent;
    enum cudaMemcpyKind kind;
} Copy;

typedef struct {
    Layout to;
    Extent extent;
    uint32_t value;
    unsigned element_bytes; // 1, 2 or 4
} Fill;

// When the caller gets control back.
typedef enum {
    TRANSFER_BLOCKING, // as cudaMemcpy: once the host's part is done
    TRANSFER_ASYNC,    // as cudaMemcpyAsync: at once, unless pageable memory would be at risk
    TRANSFER_QUEUED,   // as in a graph: at once, and host memory is used in stream order
} TransferMode;

Copy copy_of_bytes(void *to, const void *from, size_t size, enum cudaMemcpyKind kind);
Status copy_check(const Copy *copy);
// Unlocks.
Status copy_run(Stream *stream, const Copy *copy, TransferMode mode);
// Writes a private copy of the bytes, in stream order.
Status copy_staged(Stream *stream, Place to, const void *bytes, size_t size);

Status fill_check(const Fill *fill);
// Unlocks.
Status fill_run(Stream *stream, const Fill *fill, TransferMode mode);
// Zeroes device memory that nothing is using yet, and waits for that.
Status fill_zero_now(const Allocation *allocation);

// One end of a transfer (side.c).
typedef struct {
    Layout layout;
    Device *device; // where it is, or NULL for host memory
    Place place;
    HostRange *range; // NULL for device memory and pageable memory
} Side;

static inline bool extent_is_empty(Extent extent) {
    return !extent.width || !extent.height || !extent.depth;
}
static inline bool extent_is_linear(Extent extent) {
    return extent.height == 1 && extent.depth == 1;
}
static inline bool side_is_pageable(const Side *side) { return !side->device && !side->range; }
// The bytes from a box's first to its last.
static inline size_t layout_span(const Layout *layout, Extent extent) {
    return (extent.depth - 1) * layout->slice + (extent.height - 1) * layout->pitch + extent.width;
}
static inline Address layout_row(const Layout *layout, Extent extent, size_t row) {
    return layout->address + row / extent.height * layout->slice +
           row % extent.height * layout->pitch;
}
static inline bool layout_is_dense(const Layout *layout, Extent extent) {
    return layout_span(layout, extent) == extent.width * extent.height * extent.depth;
}

// Finds what memory a box lies in, and checks it against the bounds of that memory.
Status side_locate(Layout layout, Extent extent, Side *side);
// Decides whether a host range is used as device memory, and claims it. claims_begin must follow.
Status side_enter(Stream *stream, Side *side, Extent extent, bool written);
// Whether a write of a host range that may have to be skipped (queue/stop.h) is better done by a
// kernel than by a host step.
bool side_suits_stoppable_kernel(const Stream *stream, const Side *to, Extent extent);
// Follows side_enter. Gives the side as the stream's kernels see it, or false if they can't.
bool side_for_kernels(const Stream *stream, const Side *side, Side *seen);
// Moves part of a managed range to the stream's device, if kernels would use it there.
Status side_prefetch(Stream *stream, Address address, size_t size);
// Makes a blocking transfer follow the work of the device that the side is on.
Status side_follow_device(Stream *stream, const Side *side);
// Moves a box between host memory and a buffer.
cl_int side_transfer(cl_command_queue queue, bool to_device, const Side *side, Layout host,
                     Extent extent, bool blocking, cl_event *event);

// A transfer's box in two pieces (cut.c).
typedef struct {
    Extent first, second;
    Extent start; // of the second
} Cut;

// Whether a box, which side_locate has accepted, lies in more than one buffer.
bool cut_find(Layout layout, Extent extent, Cut *cut);
// Each runs both pieces. Unlocks.
Status cut_copy(Stream *stream, const Copy *copy, const Cut *cut, TransferMode mode);
Status cut_fill(Stream *stream, const Fill *fill, const Cut *cut, TransferMode mode);

// The runtime's own kernels (transfer/kernels.c).
typedef enum { HELPER_FILL, HELPER_COPY, HELPER_OR } Helper;
// Must precede the three after it. Unlocks.
Status helper_prepare(Device *device, Helper helper);
Status helper_fill(Stream *stream, const Side *to, Extent extent, uint32_t pattern);
Status helper_copy(Stream *stream, const Side *to, const Side *from, Extent extent);
// Sets those bits of `mask` in a 32-bit word of `to` that are set at that offset of `from`, unless
// the word has any bit set already.
Status helper_or(Stream *stream, cl_mem to, cl_mem from, cl_uint offset, cl_uint mask);
void helpers_close(Device *device);
