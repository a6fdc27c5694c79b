// Builds and launches the kernels that apply and find differences. They run in the device's utility
// queue, beside whatever the streams are doing.
#include "runtime/sharing/differences.h"

#include "runtime/build/program.h"
#include "runtime/memory/pinned.h"

enum { ITEM_BYTES = 16, GROUP_SIZE = 64, SCRATCH_BYTES = 2 * LARGEST_PATCH };

typedef struct Differences {
    cl_kernel apply, find;
    cl_mem scratch;
} Differences;

// A work-item takes 16 bytes.
#define PARAMETERS                                                                                 \
    "(global uchar *memory, ulong offset, global uchar *snapshot, ulong snapshot_offset,\n"        \
    "    global uchar *scratch, ulong size) {\n"                                                   \
    "    ulong first = 16 * (ulong)get_global_id(0), end = min(first + 16, size);\n"               \
    "    memory += offset, snapshot += snapshot_offset;\n"

static const char apply_source[] =
    "kernel void apply_differences" PARAMETERS "    for (ulong i = first; i < end; i++)\n"
    "        if (scratch[i] != scratch[size + i]) memory[i] = snapshot[i] = scratch[size + i];\n"
    "}\n";

static const char find_source[] =
    "kernel void find_differences" PARAMETERS "    local int seen;\n"
    "    if (get_local_id(0) == 0) seen = 0;\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    if (first + 16 == end && (offset | snapshot_offset) % 16 == 0) {\n"
    "        ulong2 now = *(global ulong2 *)(memory + first);\n"
    "        global ulong2 *kept = (global ulong2 *)(snapshot + first);\n"
    "        if (now.x != (*kept).x || now.y != (*kept).y) *kept = now, seen = 1;\n"
    "    } else for (ulong i = first; i < end; i++) {\n"
    "        uchar now = memory[i];\n"
    "        if (now != snapshot[i]) snapshot[i] = now, seen = 1;\n"
    "    }\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    if (get_local_id(0) == 0) scratch[2 * (first >> 16) + !seen] = 1;\n"
    "}\n";
_Static_assert(CHUNK_BYTES == 1 << 16, "find_differences has this number too");

static cl_int launch(const Device *device, cl_kernel kernel, Place memory, Place snapshot,
                     size_t size) {
    const cl_mem buffers[] = {memory.buffer, snapshot.buffer, device->differences->scratch};
    const cl_ulong numbers[] = {memory.offset, snapshot.offset, size};
    cl_int error = CL_SUCCESS;
    for (cl_uint i = 0; i < COUNT_OF(buffers) && !error; i++) {
        error = clSetKernelArg(kernel, 2 * i, sizeof(cl_mem), (const void *)&buffers[i]);
        if (!error) error = clSetKernelArg(kernel, 2 * i + 1, sizeof *numbers, &numbers[i]);
    }
    // A power of two, so that no group straddles two chunks.
    size_t group = GROUP_SIZE;
    for (size_t limit = program_group_size(device, kernel, group); group > limit;) group /= 2;
    size_t items = round_up(round_up(size, ITEM_BYTES) / ITEM_BYTES, group);
    return error ? error
                 : clEnqueueNDRangeKernel(device->utility, kernel, 1, NULL, &items, &group, 0, NULL,
                                          NULL);
}

// Even after a failure, a transfer may still be using the caller's memory.
static Status finish(Device *device, cl_int error) {
    cl_int waited = device_finish(device, device->utility);
    return device_waited(device, error ? error : waited);
}

Status differences_apply(Device *device, Place to, Place snapshot, const unsigned char *before,
                         const unsigned char *after, size_t size) {
    const Differences *tools = device->differences;
    cl_command_queue queue = device->utility;
    cl_int error =
        clEnqueueWriteBuffer(queue, tools->scratch, CL_FALSE, 0, size, before, 0, NULL, NULL);
    if (!error)
        error =
            clEnqueueWriteBuffer(queue, tools->scratch, CL_FALSE, size, size, after, 0, NULL, NULL);
    if (!error) error = launch(device, tools->apply, to, snapshot.buffer ? snapshot : to, size);
    return finish(device, error);
}

Status differences_find(Device *device, Place memory, Place snapshot, size_t size,
                        ChunkReport *reports) {
    const Differences *tools = device->differences;
    cl_command_queue queue = device->utility;
    size_t bytes = round_up(size, CHUNK_BYTES) / CHUNK_BYTES * sizeof *reports;
    memset(reports, 0, bytes);
    cl_int error =
        clEnqueueWriteBuffer(queue, tools->scratch, CL_FALSE, 0, bytes, reports, 0, NULL, NULL);
    if (!error) error = launch(device, tools->find, memory, snapshot, size);
    if (!error)
        error =
            clEnqueueReadBuffer(queue, tools->scratch, CL_FALSE, 0, bytes, reports, 0, NULL, NULL);
    return finish(device, error);
}

// Has a kernel copy bytes within a buffer that stays mapped. A driver whose kernels work on a copy
// of their own misses either the host's store or the host's load.
static Status probe_mapped_buffers(Device *device) {
    cl_mem buffer;
    Address address;
    device->info.shares_mapped_buffers = false;
    if (host_pin(device, CHUNK_BYTES, &buffer, &address)) return cudaSuccess;
    volatile unsigned char *bytes = (unsigned char *)address;
    Status status = cudaSuccess;
    bool shares = true;
    for (unsigned char round = 1; round <= 3 && shares; round++) {
        bytes[0] = round;
        bytes[ITEM_BYTES] = 0;
        status = finish(device, launch(device, device->differences->find, (Place){buffer, 0},
                                       (Place){buffer, ITEM_BYTES}, ITEM_BYTES));
        shares = !status && bytes[ITEM_BYTES] == round;
    }
    host_unpin(device, buffer, address);
    device->info.shares_mapped_buffers = shares;
    return status;
}

static void destroy(Differences *tools) {
    if (!tools) return;
    if (tools->apply) clReleaseKernel(tools->apply);
    if (tools->find) clReleaseKernel(tools->find);
    if (tools->scratch) clReleaseMemObject(tools->scratch);
    free(tools);
}

Status differences_prepare(Device *device) {
    if (device->differences) return cudaSuccess;
    Differences *tools = calloc(1, sizeof *tools);
    if (!tools) return cudaErrorMemoryAllocation;
    Status status = program_kernel(device, "apply_differences", apply_source, &tools->apply);
    if (!status) status = program_kernel(device, "find_differences", find_source, &tools->find);
    if (!status) status = device_create_buffer(device, 0, SCRATCH_BYTES, NULL, &tools->scratch);
    if (status || device->differences) {
        destroy(tools);
        return status;
    }
    device->differences = tools;
    return cudaSuccess;
}

Status differences_probe_mapping(Device *device) {
    if (device->info.shares_mapped_buffers != UNPROBED) return cudaSuccess;
    TRY(differences_prepare(device));
    return probe_mapped_buffers(device);
}

void differences_close(Device *device) {
    destroy(device->differences);
    device->differences = NULL;
}
