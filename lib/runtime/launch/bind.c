// Follows a form's table of arguments. Each pointer's slab is found by arithmetic, and only the
// arguments that changed are set.
#include "runtime/launch/bind.h"

#include "runtime/launch/host_memory.h"
#include "runtime/report/report.h"
#include "runtime/report/stop.h"
#include "runtime/plan/strides.h"
#include "runtime/module/variant.h"
#include "runtime/queue/release.h"
#include "runtime/sharing/range.h"

// The offset of a packed pointer that leads nowhere. Following it is a fault, as following null is.
#define FAR_OFFSET ((uint64_t)1 << 62)

Status argument_address(const Dispatch *dispatch, const ImageArgument *argument, Address *address) {
    Module *module = dispatch->function->module;
    if (argument->source == SOURCE_SEGMENT)
        return module_segment(module, dispatch->stream->device, address);
    if (argument->source == SOURCE_VARIABLE)
        return module_variable_address(module, dispatch->stream->device, argument->index, address);
    memcpy(address, dispatch->launch->parameters + argument->index, sizeof *address);
    return cudaSuccess;
}

// Every form binds the same pointers.
bool has_stray_pointer(const Dispatch *dispatch) {
    const ImageKernel *kernel = dispatch->function->kernel;
    for (size_t i = 0; kernel->form_count && i < kernel->forms->argument_count; i++) {
        const ImageArgument *argument = &kernel->forms->arguments[i];
        Address address;
        if (argument->kind != ARGUMENT_BUFFER || argument->source != SOURCE_PARAMETER ||
            argument_address(dispatch, argument, &address))
            continue;
        const Slab *slab = slab_at(dispatch->stream->device->memory, address);
        if (slab ? !slab->buffer : !host_find_near(address)) return true;
    }
    return false;
}

bool lies_in_one_slab(const Dispatch *dispatch) {
    const ImageKernel *kernel = dispatch->function->kernel;
    const Slab *common = NULL;
    for (size_t i = 0; kernel->form_count && i < kernel->forms->argument_count; i++) {
        const ImageArgument *argument = &kernel->forms->arguments[i];
        Address address;
        if (argument->kind != ARGUMENT_BUFFER) continue;
        if (argument_address(dispatch, argument, &address)) return false;
        const Slab *slab = slab_at(dispatch->stream->device->memory, address);
        if (slab ? common && slab != common : host_find_near(address) != NULL) return false;
        if (slab) common = slab;
    }
    return true;
}

// A pointer to nowhere is no error, since the kernel may never follow it. A far one is given in the
// same way, and the kernel looks it up.
static Status place_of(const Dispatch *dispatch, const ImageArgument *argument, Place *place) {
    Address address;
    TRY(argument_address(dispatch, argument, &address));
    if (dispatch->plan.far == FAR_ALWAYS &&
        strides_need(dispatch->function, dispatch->launch, dispatch->stream->device, argument)) {
        *place = (Place){NULL, address};
        return cudaSuccess;
    }
    const Slab *slab = slab_at(dispatch->stream->device->memory, address);
    *place = slab && slab->buffer ? place_in(slab, address) : (Place){NULL, address};
    HostRange *range = slab ? NULL : host_find_near(address);
    if (range)
        *place = (Place){range->place.buffer, range->place.offset + (address - range->address)};
    // Memory that is used in place may have only an address, and no buffer.
    if (range && !place->buffer && dispatch->plan.far) place->offset -= NULL_BUFFER_ADDRESS;
    return cudaSuccess;
}

static Status spill_buffer(const Dispatch *dispatch, cl_mem *buffer) {
    Stream *stream = dispatch->stream;
    dim3 grid = dispatch->launch->grid;
    size_t size;
    if (__builtin_mul_overflow((size_t)grid.x * grid.y * grid.z,
                               dispatch->plan.variant->recipe.spill_bytes, &size))
        size = SIZE_MAX;
    if (size > stream->spill_bytes) {
        if (stream->spill) buffer_release(stream->device, stream->spill);
        Status status = device_create_buffer(stream->device, 0, size, NULL, &stream->spill);
        stream->spill_bytes = status ? 0 : size;
        if (status) complain("a grid's shared memory, %zu bytes, does not fit in one buffer", size);
        TRY(status);
    }
    *buffer = stream->spill;
    return cudaSuccess;
}

static Place place_of_pauses(const Dispatch *dispatch) {
    Address address = (Address)dispatch->memory.pauses;
    return address ? place_in(slab_at(dispatch->stream->device->memory, address), address)
                   : (Place){0};
}

static Status buffer_of(Dispatch *dispatch, const ImageArgument *argument, cl_mem *buffer) {
    Device *device = dispatch->stream->device;
    Place place;
    switch (argument->kind) {
    case ARGUMENT_CONTEXT: *buffer = dispatch->context; return cudaSuccess;
    case ARGUMENT_LOCK: return device_atomics_lock(device, buffer);
    case ARGUMENT_SLAB: *buffer = device->memory->slabs[argument->index].buffer; return cudaSuccess;
    case ARGUMENT_PAUSES: *buffer = place_of_pauses(dispatch).buffer; return cudaSuccess;
    case ARGUMENT_SHARED_SPILL: return spill_buffer(dispatch, buffer);
    case ARGUMENT_PARAMETERS:
        if (!dispatch->parameters)
            TRY(device_create_buffer(device, CL_MEM_COPY_HOST_PTR,
                                     larger(dispatch->function->kernel->parameter_bytes, 1),
                                     (void *)dispatch->launch->parameters, &dispatch->parameters));
        *buffer = dispatch->parameters;
        return cudaSuccess;
    default:
        TRY(place_of(dispatch, argument, &place));
        *buffer = place.buffer;
        return cudaSuccess;
    }
}

static Status number_of(const Dispatch *dispatch, const ImageArgument *argument, uint64_t *number) {
    Place place;
    switch (argument->kind) {
    case ARGUMENT_ADDRESS: return argument_address(dispatch, argument, number);
    case ARGUMENT_SLAB_BASE: *number = dispatch->stream->device->memory->base; return cudaSuccess;
    case ARGUMENT_PAUSES_OFFSET: *number = place_of_pauses(dispatch).offset; return cudaSuccess;
    // OpenCL refuses local memory of no size.
    case ARGUMENT_SHARED:
        *number = round_up(larger(dispatch->plan.shared_bytes, 1), 16);
        return cudaSuccess;
    case ARGUMENT_SCRATCH: *number = larger(dispatch->plan.scratch_bytes, 16); return cudaSuccess;
    default:
        TRY(place_of(dispatch, argument, &place));
        *number = place.offset;
        return cudaSuccess;
    }
}

static Status bind_packed(const Dispatch *dispatch, bool is_bound) {
    Variant *variant = dispatch->plan.variant;
    const Device *device = dispatch->stream->device;
    cl_mem common = NULL;
    uint64_t *word = variant->words, changes = !is_bound;
    for (size_t i = 0; i < variant->parameter_bindings; i++) {
        const ImageArgument *argument = variant->bindings[i].argument;
        uint64_t value = 0;
        if (argument->kind == ARGUMENT_BUFFER) continue;
        if (argument->kind == ARGUMENT_VALUE)
            memcpy(&value, dispatch->launch->parameters + argument->index,
                   smaller(argument->size, sizeof value));
        else
            TRY(argument_address(dispatch, argument, &value));
        if (argument->kind == ARGUMENT_OFFSET) {
            const Slab *slab = slab_at(device->memory, value);
            bool exists = slab && slab->buffer;
            if (exists) common = slab->buffer;
            value = exists ? value - slab->address : FAR_OFFSET;
        }
        changes |= *word ^ value;
        *word++ = value;
    }
    if (!is_bound || variant->common != common ||
        variant->buffers_version != device->buffers_version)
        TRY(status_of(clSetKernelArg(variant->kernel, 0, sizeof(cl_mem), (const void *)&common)));
    variant->common = common;
    variant->buffers_version = device->buffers_version;
    size_t size = (size_t)(word - variant->words) * sizeof *word;
    return changes ? status_of(clSetKernelArg(variant->kernel, 1, size, variant->words))
                   : cudaSuccess;
}

static Status bind(Dispatch *dispatch, Binding *binding, cl_uint position, bool is_bound) {
    Variant *variant = dispatch->plan.variant;
    const ImageArgument *argument = binding->argument;
    uint64_t value = 0, buffers_version = 0;
    const void *bytes = &value;
    size_t size = sizeof value;
    switch (argument->kind) {
    case ARGUMENT_VALUE:
        bytes = dispatch->launch->parameters + argument->index;
        size = argument->size;
        is_bound = is_bound && memcmp(bytes, variant->parameters + argument->index, size) == 0;
        break;
    case ARGUMENT_OFFSET:
    case ARGUMENT_ADDRESS:
    case ARGUMENT_PAUSES_OFFSET:
    case ARGUMENT_SLAB_BASE: TRY(number_of(dispatch, argument, &value)); break;
    case ARGUMENT_SHARED:
    case ARGUMENT_SCRATCH:
        TRY(number_of(dispatch, argument, &value));
        bytes = NULL;
        size = value;
        break;
    default: {
        cl_mem buffer;
        TRY(buffer_of(dispatch, argument, &buffer));
        value = (uintptr_t)buffer;
        buffers_version = dispatch->stream->device->buffers_version;
    }
    }
    if (is_bound && binding->value == value && binding->buffers_version == buffers_version)
        return cudaSuccess;
    binding->value = value;
    binding->buffers_version = buffers_version;
    return status_of(clSetKernelArg(variant->kernel, position, size, bytes));
}

// Makes all that a kernel could reach through a stored pointer exist, before any slab is bound.
static Status prepare_context(Dispatch *dispatch) {
    Stream *stream = dispatch->stream;
    Module *module = dispatch->function->module;
    const ImageKernel *kernel = dispatch->function->kernel;
    const Variant *variant = dispatch->plan.variant;
    Address segment;
    if ((variant->takes_slabs || kernel->flags & KERNEL_CHECKED) && module->image.segment_bytes)
        TRY(module_segment(module, stream->device, &segment));
    if (variant->takes_context) {
        ReportNeeds needs = {.kernel = kernel,
                             .follows_pointers = variant->takes_slabs,
                             .grid_state = dispatch->memory.grid_state,
                             .launch_queue = dispatch->memory.launch_queue,
                             .is_cooperative = dispatch->launch->is_cooperative,
                             .shared_bytes = dispatch->plan.shared_bytes,
                             .dynamic_bytes = dispatch->plan.dynamic_bytes,
                             .local_bytes = kernel->frame_bytes +
                                            (size_t)STACK_SCALE * variant->recipe.stack_bytes};
        TRY(report_prepare(stream, &needs, &dispatch->context));
    }
    if (!variant->takes_slabs || !stream->device->memory->high_slabs) return cudaSuccess;
    complain(
        "with COCL_SEPARATE_BUFFERS, a kernel that follows stored pointers allows %d allocations",
        SLAB_COUNT);
    return cudaErrorNotSupported;
}

// The same pointers lead to the same places, until a buffer or a host range comes or goes.
static uint64_t version_of_places(const Device *device) {
    return device->buffers_version + ranges_version;
}

bool places_still_hold(const Variant *variant) {
    return variant->is_bound && !variant->takes_host_memory &&
           variant->version == version_of_places(variant->device);
}

static Status bind_parameters(Dispatch *dispatch, bool is_bound) {
    Variant *variant = dispatch->plan.variant;
    variant->version = version_of_places(variant->device);
    if (variant->recipe.packed)
        TRY(bind_packed(dispatch, is_bound));
    else
        for (cl_uint i = 0; i < variant->parameter_bindings; i++)
            TRY(bind(dispatch, &variant->bindings[i], i, is_bound));
    memcpy(variant->parameters, dispatch->launch->parameters,
           dispatch->function->kernel->parameter_bytes);
    return cudaSuccess;
}

// The argument that stop_write_source has added, if any.
static Status bind_stop(const Dispatch *dispatch, cl_uint position) {
    Variant *variant = dispatch->plan.variant;
    variant->stream = dispatch->stream->id;
    if (variant->can_fail) {
        uint32_t number = stop_note_launch(dispatch->stream);
        return status_of(clSetKernelArg(variant->kernel, position, sizeof number, &number));
    }
    if (variant->takes_context) return cudaSuccess;
    cl_mem buffer;
    TRY(report_open(dispatch->stream, false, &buffer));
    return status_of(
        clSetKernelArg(variant->kernel, position, sizeof(cl_mem), (const void *)&buffer));
}

Status bind_arguments(Dispatch *dispatch) {
    Variant *variant = dispatch->plan.variant;
    size_t parameter_bytes = dispatch->function->kernel->parameter_bytes;
    bool takes_host_memory;
    TRY(claim_host_memory(dispatch, &takes_host_memory));
    variant->takes_host_memory |= takes_host_memory;
    if (variant->takes_context || variant->takes_slabs) TRY(prepare_context(dispatch));
    bool was_bound = variant->is_bound;
    bool is_same = places_still_hold(variant) &&
                   memcmp(variant->parameters, dispatch->launch->parameters, parameter_bytes) == 0;
    variant->is_bound = false;
    variant->takes_host_memory = takes_host_memory;
    if (!is_same) TRY(bind_parameters(dispatch, was_bound));
    cl_uint position = variant->recipe.packed ? 2 : (cl_uint)variant->parameter_bindings;
    for (size_t i = variant->parameter_bindings; i < variant->binding_count; i++)
        TRY(bind(dispatch, &variant->bindings[i], position++, was_bound));
    if (variant->recipe.stoppable) TRY(bind_stop(dispatch, position));
    variant->is_bound = true;
    return cudaSuccess;
}
