// Reconciles pieces with their twins (twins.h). A stream does so in a host step, which launches
// kernels in the device's utility queue. That queue runs them one at a time, as they need, without
// making any stream wait for another's work.
#include "runtime/memory/twins.h"

#include "runtime/build/first_launch.h"
#include "runtime/build/program.h"

enum { ITEM_BYTES = 16, GROUP_SIZE = 256 };

// It never writes to the copy that a change came from, where another stream may still be writing.
#define KERNEL_NAME "reconcile_twin"
static const char source[] =
    "kernel void " KERNEL_NAME "(global uchar *a, ulong a_at, global uchar *b, ulong b_at,\n"
    "                            global uchar *was, ulong was_at, ulong size) {\n"
    "    ulong first = 16 * (ulong)get_global_id(0);\n"
    "    if (first >= size) return;\n"
    "    a += a_at + first, b += b_at + first, was += was_at + first;\n"
    "    ulong2 old = *(global ulong2 *)was;\n"
    "    ulong2 changed = (*(global ulong2 *)a ^ old) | (*(global ulong2 *)b ^ old);\n"
    "    if (!(changed.x | changed.y)) return;\n"
    "    for (int i = 0; i < 16; i++) {\n"
    "        uchar x = a[i], y = b[i];\n"
    "        if (y != was[i]) a[i] = was[i] = y;\n"
    "        else if (x != was[i]) b[i] = was[i] = x;\n"
    "    }\n"
    "}\n";

// One launch of the kernel. A list of them ends with one that has no device.
typedef struct {
    Device *device;
    cl_program program;
    Place places[3]; // of the original, the twin and the snapshot
    cl_ulong size;
} Pass;

static List twins;

Status twins_prepare(Device *device, cl_program *program) {
    cl_int error;
    TRY(program_shared(device, KERNEL_NAME, source, "", program));
    cl_kernel kernel = clCreateKernel(*program, KERNEL_NAME, &error);
    TRY(status_of(error));
    Status status = first_launch_prepare_any_grid(device, kernel, KERNEL_NAME,
                                                  program_group_size(device, kernel, GROUP_SIZE));
    clReleaseKernel(kernel);
    return status;
}

// Each pass has a kernel of its own, since several streams' steps may be setting arguments.
static Status run_pass(const Pass *pass) {
    Device *device = pass->device;
    cl_int error;
    cl_kernel kernel = clCreateKernel(pass->program, KERNEL_NAME, &error);
    TRY(status_of(error));
    cl_uint argument = 0;
    for (size_t i = 0; i < COUNT_OF(pass->places) && !error; i++) {
        const Place *place = &pass->places[i];
        cl_ulong offset = place->offset;
        error = clSetKernelArg(kernel, argument++, sizeof(cl_mem), (const void *)&place->buffer);
        if (!error) error = clSetKernelArg(kernel, argument++, sizeof offset, &offset);
    }
    if (!error) error = clSetKernelArg(kernel, argument, sizeof pass->size, &pass->size);
    size_t group = program_group_size(device, kernel, GROUP_SIZE);
    size_t items = round_up(pass->size / ITEM_BYTES, group);
    if (!error)
        error =
            clEnqueueNDRangeKernel(device->utility, kernel, 1, NULL, &items, &group, 0, NULL, NULL);
    if (!error) error = device_finish(device, device->utility);
    clReleaseKernel(kernel);
    return device_waited(device, error);
}

static Status run_passes(void *data) {
    for (const Pass *pass = data; pass->device; pass++) TRY(run_pass(pass));
    return cudaSuccess;
}

static Pass pass_of(const Twin *twin) {
    const Piece *piece = &twin->piece, *original = piece->original;
    return (Pass){piece->device,
                  twin->program,
                  {place_in(original->slab, original->address),
                   place_in(piece->slab, piece->address),
                   place_in(twin->snapshot->slab, twin->snapshot->address)},
                  piece->size};
}

// A change goes from one twin to another by way of the original, so all but the last twin have a
// second pass. Gives the number of passes; `passes` may be NULL.
static size_t list_passes(const Piece *original, Pass *passes) {
    size_t count = 0;
    for (int round = 0; round < 2; round++)
        FOR_EACH(Twin, twin, original->twins, sibling) {
            if (round && !twin->sibling.next) break;
            if (passes) passes[count] = pass_of(twin);
            count++;
        }
    return count;
}

static size_t list_all_passes(Pass *passes) {
    size_t count = 0;
    FOR_EACH(Twin, twin, twins, all)
        if (!twin->sibling.previous && !twin->piece.device->fault)
            count += list_passes(twin->piece.original, passes ? passes + count : NULL);
    return count;
}

bool twins_exist(void) { return twins.first; }

Status twins_reconcile(Stream *stream) {
    if (!twins_exist()) return cudaSuccess;
    size_t room = list_all_passes(NULL) + 1;
    Pass *passes = calloc(room, sizeof *passes);
    if (!passes) return cudaErrorMemoryAllocation;
    list_all_passes(passes);
    Status status = stream_host_step(stream, run_passes, passes, room * sizeof *passes);
    free(passes);
    return status;
}

Status twins_reconcile_now(const Piece *piece) {
    if (piece->original) piece = piece->original;
    Pass *passes = calloc(list_passes(piece, NULL) + 1, sizeof *passes);
    if (!passes) return cudaErrorMemoryAllocation;
    list_passes(piece, passes);
    Status status = run_passes(passes);
    free(passes);
    return status;
}

static Status copy_original(const Pass *pass) {
    Device *device = pass->device;
    const Place *from = pass->places;
    for (const Place *to = from + 1; to < from + COUNT_OF(pass->places); to++)
        TRY(status_of(clEnqueueCopyBuffer(device->utility, from->buffer, to->buffer, from->offset,
                                          to->offset, pass->size, 0, NULL, NULL)));
    return device_waited(device, device_finish(device, device->utility));
}

Status twin_attach(Twin *twin) {
    Piece *piece = &twin->piece;
    TRY(memory_allocate(piece->device, piece->size, ALLOCATION_INTERNAL, &twin->snapshot));
    list_append(&twins, &twin->all);
    list_append(&piece->original->twins, &twin->sibling);
    Pass pass = pass_of(twin);
    return copy_original(&pass);
}

void twin_detach(Twin *twin) {
    if (twin->snapshot) memory_release(twin->snapshot);
    list_remove(&twin->all);
    list_remove(&twin->sibling);
}
