// Sets the arguments of a launch's OpenCL kernel, by following the form's table of arguments. A
// CUDA pointer becomes a buffer and an offset, and the table may also ask for things that the
// runtime provides, such as shared memory. Only what differs from the last launch is set.
#include "runtime/launch/bind.h"

#include "runtime/launch/grid.h"
#include "runtime/launch/declare.h"
#include "runtime/launch/host_memory.h"
#include "runtime/module/variant.h"
#include "runtime/plan/reach.h"
#include "runtime/plan/strides.h"
#include "runtime/queue/release.h"
#include "runtime/queue/stop.h"
#include "runtime/report/report.h"
#include "runtime/sharing/range.h"

// A pointer to nowhere is no error, since the kernel may never follow it. A far one is given in the
// same way, and the kernel looks it up.
static Place place_of(const Dispatch *dispatch, const Binding *binding) {
    const ResolvedPointer *pointer = resolved_pointer(dispatch, binding);
    const HostRange *range = pointer->range;
    Place nowhere = {NULL, pointer->address};
    if (dispatch->plan.far == FAR_ALWAYS &&
        strides_need(dispatch->function, dispatch->launch, dispatch->stream->device,
                     binding->argument))
        return nowhere;
    if (pointer->slab && pointer->slab->buffer) return place_in(pointer->slab, pointer->address);
    if (!range) return nowhere;
    Place place = {range->place.buffer, range->place.offset + (pointer->address - range->address)};
    // Memory that is used in place may have only an address, and no buffer.
    if (!place.buffer && dispatch->plan.far) place.offset -= NULL_BUFFER_ADDRESS;
    return place;
}

static Status spill_buffer(const Dispatch *dispatch, cl_mem *buffer) {
    Stream *stream = dispatch->stream;
    size_t size = groups_in_slice(dispatch) * dispatch->plan.variant->recipe.spill_bytes;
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

// The slot that the kernel takes for slot 0.
static size_t first_slot(const Dispatch *dispatch) {
    size_t slot = 0;
    if (dispatch->plan.one_slot) slabs_find_only_slot(dispatch->stream->device->memory, &slot);
    return slot;
}

static Status buffer_of(Dispatch *dispatch, const Binding *binding, cl_mem *buffer) {
    Device *device = dispatch->stream->device;
    const ImageArgument *argument = binding->argument;
    switch (argument->kind) {
    case ARGUMENT_CONTEXT: *buffer = dispatch->context; return cudaSuccess;
    case ARGUMENT_LOCK: return device_atomics_lock(device, buffer);
    case ARGUMENT_SLAB:
        *buffer = device->memory->slabs[first_slot(dispatch) + argument->index].buffer;
        return cudaSuccess;
    case ARGUMENT_PAUSES: *buffer = place_of_pauses(dispatch).buffer; return cudaSuccess;
    case ARGUMENT_SHARED_SPILL: return spill_buffer(dispatch, buffer);
    case ARGUMENT_PARAMETERS:
        if (!dispatch->parameters)
            TRY(device_create_buffer(device, CL_MEM_COPY_HOST_PTR,
                                     larger(dispatch->function->kernel->parameter_bytes, 1),
                                     (void *)dispatch->launch->parameters, &dispatch->parameters));
        *buffer = dispatch->parameters;
        return cudaSuccess;
    default: *buffer = place_of(dispatch, binding).buffer; return cudaSuccess;
    }
}

static Status number_of(const Dispatch *dispatch, const Binding *binding, uint64_t *number) {
    const Memory *memory = dispatch->stream->device->memory;
    switch (binding->argument->kind) {
    case ARGUMENT_ADDRESS:
        return argument_address(dispatch->function, dispatch->stream->device, dispatch->launch,
                                binding->argument, number);
    case ARGUMENT_SLAB_BASE:
        *number =
            dispatch->plan.one_slot ? memory->slabs[first_slot(dispatch)].address : memory->base;
        return cudaSuccess;
    case ARGUMENT_PAUSES_OFFSET: *number = place_of_pauses(dispatch).offset; return cudaSuccess;
    // OpenCL refuses local memory of no size.
    case ARGUMENT_SHARED:
        *number = round_up(larger(dispatch->plan.shared_bytes, 1), 16);
        return cudaSuccess;
    case ARGUMENT_SCRATCH: *number = larger(dispatch->plan.scratch_bytes, 16); return cudaSuccess;
    default:
        *number = dispatch->plan.no_offsets ? 0 : place_of(dispatch, binding).offset;
        return cudaSuccess;
    }
}

// Whether the kernel holds another value than the wanted one, which the caller must then set.
static bool replace_held(const KernelInstance *instance, HeldArgument *held, HeldArgument wanted) {
    if (instance->is_bound && held->value == wanted.value &&
        held->buffers_version == wanted.buffers_version)
        return false;
    *held = wanted;
    return true;
}

static Status set_argument(const KernelInstance *instance, HeldArgument *held, HeldArgument wanted,
                           cl_uint position, size_t size, const void *bytes) {
    if (!replace_held(instance, held, wanted)) return cudaSuccess;
    return status_of(clSetKernelArg(instance->kernel, position, size, bytes));
}

static Status set_buffer(const Dispatch *dispatch, HeldArgument *held, cl_uint position,
                         cl_mem buffer) {
    HeldArgument wanted = {(uintptr_t)buffer, dispatch->stream->device->buffers_version};
    return set_argument(dispatch->instance, held, wanted, position, sizeof(cl_mem),
                        (const void *)&buffer);
}

// Gives a buffer argument the pointer's own address on the device, in place of its slab.
static Status set_address(const Dispatch *dispatch, HeldArgument *held, cl_uint position,
                          const ResolvedPointer *pointer) {
    const Device *device = dispatch->stream->device;
    if (!pointer->address) return set_buffer(dispatch, held, position, NULL);
    uint64_t address = pointer->slab->device_address + (pointer->address - pointer->slab->address);
    if (!replace_held(dispatch->instance, held, (HeldArgument){address, device->buffers_version}))
        return cudaSuccess;
    return addressed_pass(device, device->memory->addressing, dispatch->instance->kernel, position,
                          address);
}

static uint64_t word_at(const unsigned char *bytes, size_t size) {
    uint64_t word = 0;
    copy_parameter(&word, bytes, smaller(size, sizeof word));
    return word;
}

// Gives the parameters as two arguments: the buffer that all the pointers lead into, and a struct.
static Status bind_packed(const Dispatch *dispatch) {
    const Variant *variant = dispatch->plan.variant;
    KernelInstance *instance = dispatch->instance;
    cl_mem common = NULL;
    uint64_t *word = instance->words, changes = !instance->is_bound;
    for (size_t i = 0; i < variant->parameter_bindings; i++) {
        const Binding *binding = &variant->bindings[i];
        const ImageArgument *argument = binding->argument;
        uint64_t value;
        if (argument->kind == ARGUMENT_BUFFER) continue;
        if (argument->kind == ARGUMENT_VALUE) {
            value = word_at(dispatch->launch->parameters + argument->index, argument->size);
        } else if (argument->kind == ARGUMENT_OFFSET) {
            const ResolvedPointer *pointer = resolved_pointer(dispatch, binding);
            bool exists = pointer->slab && pointer->slab->buffer;
            if (exists) common = pointer->slab->buffer;
            value = exists ? pointer->address - pointer->slab->address : FAR_OFFSET;
        } else {
            TRY(number_of(dispatch, binding, &value));
        }
        changes |= *word ^ value;
        *word++ = value;
    }
    TRY(set_buffer(dispatch, &instance->common, 0, common));
    size_t size = (size_t)(word - instance->words) * sizeof *word;
    return changes ? status_of(clSetKernelArg(instance->kernel, 1, size, instance->words))
                   : cudaSuccess;
}

static Status bind_value(const Dispatch *dispatch, const ImageArgument *argument,
                         HeldArgument *held, cl_uint position) {
    const KernelInstance *instance = dispatch->instance;
    const unsigned char *bytes = dispatch->launch->parameters + argument->index;
    size_t size = argument->size;
    if (size <= sizeof held->value)
        return set_argument(instance, held, (HeldArgument){word_at(bytes, size), 0}, position, size,
                            bytes);
    if (instance->is_bound && memcmp(instance->parameters + argument->index, bytes, size) == 0)
        return cudaSuccess;
    return status_of(clSetKernelArg(instance->kernel, position, size, bytes));
}

static Status bind(Dispatch *dispatch, size_t index, cl_uint position) {
    const Binding *binding = &dispatch->plan.variant->bindings[index];
    KernelInstance *instance = dispatch->instance;
    HeldArgument *held = &instance->held[index], number = {0};
    cl_mem buffer;
    if (dispatch->plan.no_offsets && binding->argument->kind == ARGUMENT_BUFFER)
        return set_address(dispatch, held, position, resolved_pointer(dispatch, binding));
    switch (binding->argument->kind) {
    case ARGUMENT_VALUE: return bind_value(dispatch, binding->argument, held, position);
    case ARGUMENT_OFFSET:
    case ARGUMENT_ADDRESS:
    case ARGUMENT_PAUSES_OFFSET:
    case ARGUMENT_SLAB_BASE:
        TRY(number_of(dispatch, binding, &number.value));
        return set_argument(instance, held, number, position, sizeof number.value, &number.value);
    case ARGUMENT_SHARED:
    case ARGUMENT_SCRATCH:
        TRY(number_of(dispatch, binding, &number.value));
        return set_argument(instance, held, number, position, number.value, NULL);
    default:
        TRY(buffer_of(dispatch, binding, &buffer));
        return set_buffer(dispatch, held, position, buffer);
    }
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
                             .can_fail = variant->can_fail,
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

// Where the arguments begin that don't come from the kernel's parameters.
static cl_uint first_resource(const Variant *variant) {
    return variant->recipe.packed ? 2 : (cl_uint)variant->parameter_bindings;
}

static Status bind_table(Dispatch *dispatch) {
    const Variant *variant = dispatch->plan.variant;
    if (variant->recipe.packed) {
        TRY(bind_packed(dispatch));
    } else {
        for (cl_uint i = 0; i < variant->parameter_bindings; i++) TRY(bind(dispatch, i, i));
        memcpy(dispatch->instance->parameters, dispatch->launch->parameters,
               dispatch->function->kernel->parameter_bytes);
    }
    cl_uint position = first_resource(variant);
    for (size_t i = variant->parameter_bindings; i < variant->binding_count; i++)
        TRY(bind(dispatch, i, position++));
    return cudaSuccess;
}

static Status bind_afresh(Dispatch *dispatch) {
    const Variant *variant = dispatch->plan.variant;
    KernelInstance *instance = dispatch->instance;
    bool takes_host_memory, is_declared;
    instance->contents = 0;
    TRY(claim_host_memory(dispatch, &takes_host_memory));
    if (variant->takes_context || variant->takes_slabs) TRY(prepare_context(dispatch));
    // Mirrors and the heap may have taken a new slab, which the plan did not allow for.
    if (!reach_holds(dispatch->stream->device->memory, &dispatch->plan)) return cudaErrorNotReady;
    TRY(declare_slabs(dispatch, &is_declared));
    Status status = bind_table(dispatch);
    instance->is_bound = !status;
    // Host memory and the runtime's own buffers must be asked for at each launch.
    if (!status && !takes_host_memory && is_declared && !variant->takes_resources)
        instance->contents = dispatch->prepared->contents;
    return status;
}

// The argument that stop_write_source has added, if any. It comes last.
static Status bind_stop(const Dispatch *dispatch) {
    const Variant *variant = dispatch->plan.variant;
    KernelInstance *instance = dispatch->instance;
    cl_uint position =
        first_resource(variant) + (cl_uint)(variant->binding_count - variant->parameter_bindings);
    if (variant->can_fail) {
        uint32_t number = stop_note_launch(dispatch->stream);
        return status_of(clSetKernelArg(instance->kernel, position, sizeof number, &number));
    }
    if (variant->takes_context) return cudaSuccess;
    cl_mem buffer;
    TRY(report_open(dispatch->stream, false, &buffer));
    Status status = set_buffer(dispatch, &instance->stop, position, buffer);
    if (status) instance->stop = (HeldArgument){0};
    return status;
}

Status bind_arguments(Dispatch *dispatch) {
    Variant *variant = dispatch->plan.variant;
    const PreparedLaunch *prepared = dispatch->prepared;
    TRY(instance_get(dispatch->function, variant, prepared->instance, &dispatch->instance));
    if (dispatch->instance->contents != prepared->contents) TRY(bind_afresh(dispatch));
    return variant->recipe.stoppable ? bind_stop(dispatch) : cudaSuccess;
}
