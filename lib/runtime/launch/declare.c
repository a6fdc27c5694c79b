// Declares slabs to a kernel (declare.h). A driver that forgets_declared does so unless the launch
// is the first of its batch, but remembers arguments for the whole batch. So there an empty kernel,
// which takes the slabs as arguments, goes before the launch.
#include "runtime/launch/declare.h"

#include "runtime/build/program.h"
#include "runtime/queue/stream.h"
#include "runtime/sharing/region.h"

enum { MENTIONED = 8 };
static const char mention_source[] =
    "kernel void mention_slabs(int never, global char *a, global char *b, global char *c,\n"
    "    global char *d, global char *e, global char *f, global char *g, global char *h) {\n"
    "    if (never) *a = *b = *c = *d = *e = *f = *g = *h = 0;\n"
    "}\n";

// The records of paused blocks may be a wide allocation.
static bool needs_all(const Device *device, const Plan *plan) {
    return device->memory->joined_count &&
           (plan->roams || plan->pauses || plan->variant->takes_slabs);
}

Status declare_prepare(Device *device, const Plan *plan, bool *has_built) {
    *has_built =
        device->info.forgets_declared && !device->memory->mention && needs_all(device, plan);
    if (!*has_built) return cudaSuccess;
    cl_kernel kernel;
    TRY(program_kernel(device, "mention_slabs", mention_source, &kernel));
    // Another thread may have made one meanwhile.
    if (device->memory->mention) clReleaseKernel(device->memory->mention);
    device->memory->mention = kernel;
    return cudaSuccess;
}

static Status mention(const Stream *stream, const AddressedBuffer *slabs, size_t count) {
    static const cl_int never = 0;
    cl_kernel kernel = stream->device->memory->mention;
    TRY(status_of(clSetKernelArg(kernel, 0, sizeof never, &never)));
    for (size_t first = 0; first < count; first += MENTIONED) {
        for (cl_uint i = 0; i < MENTIONED; i++) {
            cl_mem buffer = first + i < count ? slabs[first + i].buffer : NULL;
            TRY(status_of(clSetKernelArg(kernel, 1 + i, sizeof(cl_mem), (const void *)&buffer)));
        }
        TRY(status_of(clEnqueueTask(stream->queue, kernel, 0, NULL, NULL)));
    }
    return cudaSuccess;
}

// One mention serves a run of such launches with nothing between them, not even a mirror's upload.
static Status mention_once(const Stream *stream, const AddressedBuffer *slabs, size_t count) {
    static struct { uint64_t stream, position, buffers_version; } last;
    const Device *device = stream->device;
    if (!device->memory->mention) return cudaErrorNotReady;
    bool continues = last.stream == stream->id && last.position + 1 == stream->position &&
                     last.buffers_version == device->buffers_version &&
                     !device->info.single_queue && !regions_are_foreign(device);
    if (!continues) TRY(mention(stream, slabs, count));
    last.stream = stream->id;
    last.position = stream->position;
    last.buffers_version = device->buffers_version;
    return cudaSuccess;
}

// A kernel that has once been told of the slabs must not go on listing one that is released.
Status declare_slabs(const Dispatch *dispatch, bool *is_lasting) {
    const Device *device = dispatch->stream->device;
    KernelInstance *instance = dispatch->instance;
    bool is_needed = needs_all(device, &dispatch->plan);
    bool is_due =
        (is_needed || instance->declared) && instance->declared != device->buffers_version;
    *is_lasting = !(is_needed && device->info.forgets_declared);
    if (!is_due && *is_lasting) return cudaSuccess;
    AddressedBuffer slabs[MOST_DECLARED];
    size_t count = slabs_list_joined(device->memory, slabs);
    if (is_due) TRY(addressed_declare(instance->kernel, device->memory->addressing, slabs, count));
    instance->declared = device->buffers_version;
    return *is_lasting ? cudaSuccess : mention_once(dispatch->stream, slabs, count);
}
