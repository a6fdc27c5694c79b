// The runtime's own kernels, which fill and copy boxes. A work-item takes 16 bytes of a row,
// aligned in the destination, and goes byte by byte only at the row's ends or from an unaligned
// source. Given a stream's stop word (queue/stop.h), they do nothing if it is set.
#include "runtime/base/trace.h"
#include "runtime/build/first_launch.h"
#include "runtime/build/program.h"
#include "runtime/queue/stop.h"
#include "runtime/transfer/transfer.h"

enum { ITEM_BYTES = 16, GROUP_SIZE = 256, COMMON_ARGUMENTS = 7 };

// The shifted index is 0. It keeps a driver that loads_eagerly from following a null `stop`.
#define FIND_CHUNK                                                                                 \
    "    if (stop && stop[stop_at / 4 + (get_local_id(0) >> 16)]) return;\n"                       \
    "    ulong row = offset + get_global_id(2) * slice + get_global_id(1) * pitch;\n"              \
    "    ulong chunk = (row & ~15UL) + 16 * (ulong)get_global_id(0);\n"                            \
    "    ulong first = max(chunk, row), end = min(chunk + 16, row + width);\n"
#define TO_PARAMETERS                                                                              \
    "global uchar *to, ulong offset, ulong pitch, ulong slice, ulong width,\n"                     \
    "    const global uint *stop, uint stop_at"

static const struct {
    const char *name, *source;
} sources[] = {
    [HELPER_FILL] = {"fill_box",
                     "kernel void fill_box(" TO_PARAMETERS ", uint pattern) {\n" FIND_CHUNK
                     "    if (first + 16 == end) *(global uint4 *)(to + chunk) = pattern;\n"
                     "    else for (ulong i = first; i < end; i++) to[i] = pattern >> i % 4 * 8;\n"
                     "}\n"},
    [HELPER_COPY] =
        {"copy_box",
         "kernel void copy_box(" TO_PARAMETERS ", global uchar *from,\n"
         "                     ulong from_offset, ulong from_pitch, ulong from_slice) "
         "{\n" FIND_CHUNK "    ulong shift = from_offset + get_global_id(2) * from_slice +\n"
         "                  get_global_id(1) * from_pitch - row;\n"
         "    if (first + 16 == end && shift % 16 == 0)\n"
         "        *(global uint4 *)(to + chunk) = *(global uint4 *)(from + (chunk + shift));\n"
         "    else for (ulong i = first; i < end; i++) to[i] = from[i + shift];\n"
         "}\n"},
    [HELPER_OR] = {"or_word",
                   "kernel void or_word(global uint *to, global uint *from, uint at, uint mask) {\n"
                   "    if (!to[at / 4]) to[at / 4] = from[at / 4] & mask;\n"
                   "}\n"},
};

Status helper_prepare(Device *device, Helper helper) {
    if (device->helpers[helper]) return cudaSuccess;
    cl_kernel kernel;
    TRY(program_kernel(device, sources[helper].name, sources[helper].source, &kernel));
    size_t group = program_group_size(device, kernel, helper == HELPER_OR ? 1 : GROUP_SIZE);
    device->helper_groups[helper] = group;
    Status status = first_launch_prepare_any_grid(device, kernel, sources[helper].name, group);
    if (status || device->helpers[helper])
        clReleaseKernel(kernel);
    else
        device->helpers[helper] = kernel;
    return status;
}

void helpers_close(Device *device) {
    for (size_t i = 0; i < COUNT_OF(device->helpers); i++) {
        if (device->helpers[i]) clReleaseKernel(device->helpers[i]);
        device->helpers[i] = NULL;
    }
}

static Status bind_side(cl_kernel kernel, cl_uint first, const Side *side) {
    cl_ulong numbers[] = {side->place.offset, side->layout.pitch, side->layout.slice};
    TRY(status_of(
        clSetKernelArg(kernel, first, sizeof(cl_mem), (const void *)&side->place.buffer)));
    for (cl_uint i = 0; i < COUNT_OF(numbers); i++)
        TRY(status_of(clSetKernelArg(kernel, first + 1 + i, sizeof *numbers, &numbers[i])));
    return cudaSuccess;
}

// Binds the arguments that both kernels begin with, and launches.
static Status launch(Stream *stream, Helper helper, const Side *to, Extent extent) {
    cl_kernel kernel = stream->device->helpers[helper];
    cl_ulong width = extent.width;
    TRY(bind_side(kernel, 0, to));
    TRY(status_of(clSetKernelArg(kernel, 4, sizeof width, &width)));
    cl_mem stop = to->range && stream_may_stop(stream) ? stream->context : NULL;
    cl_uint stop_at = offsetof(Context, stop);
    TRY(status_of(clSetKernelArg(kernel, 5, sizeof(cl_mem), (const void *)&stop)));
    TRY(status_of(clSetKernelArg(kernel, 6, sizeof stop_at, &stop_at)));
    size_t group = stream->device->helper_groups[helper];
    // A row that is not aligned touches one chunk more than its length needs.
    size_t local[3] = {group, 1, 1};
    size_t global[3] = {round_up(extent.width / ITEM_BYTES + 2, group), extent.height,
                        extent.depth};
    cl_event traced;
    TRY(status_of(clEnqueueNDRangeKernel(stream->queue, kernel, 3, NULL, global, local, 0, NULL,
                                         trace_wants(&traced))));
    trace_command(stream, helper == HELPER_FILL ? "fill" : "copy",
                  helper == HELPER_FILL ? "[fill]"
                  : to->range           ? "[copy device to host]"
                                        : "[copy device to device]",
                  traced);
    return cudaSuccess;
}

Status helper_fill(Stream *stream, const Side *to, Extent extent, uint32_t pattern) {
    if (layout_is_dense(&to->layout, extent))
        extent = (Extent){layout_span(&to->layout, extent), 1, 1};
    TRY(status_of(clSetKernelArg(stream->device->helpers[HELPER_FILL], COMMON_ARGUMENTS,
                                 sizeof pattern, &pattern)));
    return launch(stream, HELPER_FILL, to, extent);
}

Status helper_copy(Stream *stream, const Side *to, const Side *from, Extent extent) {
    TRY(bind_side(stream->device->helpers[HELPER_COPY], COMMON_ARGUMENTS, from));
    if (layout_is_dense(&to->layout, extent) && layout_is_dense(&from->layout, extent))
        extent = (Extent){layout_span(&to->layout, extent), 1, 1};
    return launch(stream, HELPER_COPY, to, extent);
}

Status helper_or(Stream *stream, cl_mem to, cl_mem from, cl_uint offset, cl_uint mask) {
    cl_kernel kernel = stream->device->helpers[HELPER_OR];
    TRY(status_of(clSetKernelArg(kernel, 0, sizeof(cl_mem), (const void *)&to)));
    TRY(status_of(clSetKernelArg(kernel, 1, sizeof(cl_mem), (const void *)&from)));
    TRY(status_of(clSetKernelArg(kernel, 2, sizeof offset, &offset)));
    TRY(status_of(clSetKernelArg(kernel, 3, sizeof mask, &mask)));
    size_t one = 1;
    return status_of(
        clEnqueueNDRangeKernel(stream->queue, kernel, 1, NULL, &one, &one, 0, NULL, NULL));
}
