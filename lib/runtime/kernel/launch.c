// Launches a kernel by following its form's table of arguments. The usual launch allocates nothing,
// makes no event, finds each pointer's slab by arithmetic, and sets only the arguments that
// changed.
#include "runtime/kernel/launch.h"

#include "runtime/core/settings.h"
#include "runtime/core/trace.h"
#include "runtime/kernel/ahead.h"
#include "runtime/kernel/report.h"
#include "runtime/kernel/specialise.h"
#include "runtime/kernel/variant.h"
#include "runtime/memory/mirror.h"

// One launch on its way to the queue.
typedef struct {
    Stream *stream;
    const Launch *launch;
    Function *function;
    Plan plan;
    cl_mem context, parameters;
    RoundMemory memory;
    Sample *sample; // if the launch is timed
    cl_event timed;
} Dispatch;

static Status pack_extra(size_t size, void *const *extra, ParameterBlock *block) {
    const void *buffer = NULL;
    const size_t *given = NULL;
    for (; (uintptr_t)extra[0] != EXTRA_END; extra += 2) {
        REQUIRE((uintptr_t)extra[0] <= EXTRA_SIZE);
        if ((uintptr_t)extra[0] == EXTRA_BUFFER) buffer = extra[1];
        if ((uintptr_t)extra[0] == EXTRA_SIZE) given = extra[1];
    }
    REQUIRE(size == 0 || (buffer && given));
    if (size) memcpy(block->bytes, buffer, smaller(size, *given));
    return cudaSuccess;
}

Status launch_pack(const Function *function, void *const *arguments, void *const *extra,
                   ParameterBlock *block) {
    const ImageKernel *kernel = function->kernel;
    memset(block->bytes, 0, kernel->parameter_bytes);
    REQUIRE(!arguments || !extra);
    if (extra) return pack_extra(kernel->parameter_bytes, extra, block);
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        REQUIRE(arguments && arguments[i]);
        memcpy(block->bytes + kernel->parameters[i].offset, arguments[i],
               kernel->parameters[i].size);
    }
    return cudaSuccess;
}

size_t function_max_threads(const Function *function) {
    size_t bound = function->kernel->max_threads;
    return bound ? smaller(bound, MAX_BLOCK_THREADS) : MAX_BLOCK_THREADS;
}

size_t function_resident_blocks(const Function *function, const Device *device, size_t threads,
                                size_t dynamic_bytes) {
    if (threads > function_max_threads(function) || dynamic_bytes > function->max_dynamic_bytes)
        return 0;
    struct cudaDeviceProp properties;
    device_properties(device, &properties);
    size_t shared = larger(function->kernel->shared_bytes + dynamic_bytes, 1);
    size_t by_threads =
        (size_t)properties.maxThreadsPerMultiProcessor / round_up(threads, WARP_SIZE);
    size_t by_shared = larger(properties.sharedMemPerMultiprocessor / shared, 1);
    return smaller((size_t)properties.maxBlocksPerMultiProcessor, smaller(by_threads, by_shared));
}

static bool is_within(dim3 size, unsigned x, unsigned y, unsigned z) {
    return size.x - 1 < x && size.y - 1 < y && size.z - 1 < z;
}

static Status check(const Launch *launch, Function **function) {
    dim3 block = launch->block;
    TRY(function_resolve(launch->function, function));
    if (!is_within(launch->grid, INT_MAX, MAX_GRID_HEIGHT, MAX_GRID_HEIGHT) ||
        !is_within(block, MAX_BLOCK_THREADS, MAX_BLOCK_THREADS, MAX_BLOCK_DEPTH) ||
        block.x * block.y * block.z > MAX_BLOCK_THREADS)
        return cudaErrorInvalidConfiguration;
    REQUIRE(block.x * block.y * block.z <= function_max_threads(*function));
    REQUIRE(launch->dynamic_bytes <= (*function)->max_dynamic_bytes);
    return cudaSuccess;
}

Status launch_check(const Launch *launch) {
    Function *function;
    return check(launch, &function);
}

static Status address_of(const Dispatch *dispatch, const ImageArgument *argument,
                         Address *address) {
    Module *module = dispatch->function->module;
    if (argument->source == SOURCE_SEGMENT)
        return module_segment(module, dispatch->stream->device, address);
    if (argument->source == SOURCE_VARIABLE)
        return module_variable_address(module, dispatch->stream->device, argument->index, address);
    memcpy(address, dispatch->launch->parameters + argument->index, sizeof *address);
    return cudaSuccess;
}

// A pointer may stand just past its range.
static HostRange *range_near(Address address) {
    HostRange *range = host_find(address);
    return range ? range : host_find(address - 1);
}

// Every form binds the same pointers.
static bool has_stray_pointer(const Dispatch *dispatch) {
    const ImageKernel *kernel = dispatch->function->kernel;
    for (size_t i = 0; kernel->form_count && i < kernel->forms->argument_count; i++) {
        const ImageArgument *argument = &kernel->forms->arguments[i];
        Address address;
        if (argument->kind != ARGUMENT_BUFFER || argument->source != SOURCE_PARAMETER ||
            address_of(dispatch, argument, &address))
            continue;
        const Slab *slab = slab_at(dispatch->stream->device->memory, address);
        if (slab ? !slab->buffer : !range_near(address)) return true;
    }
    return false;
}

// A pointer to nowhere is no error, since the kernel may never follow it.
static Status place_of(const Dispatch *dispatch, const ImageArgument *argument, Place *place) {
    Address address;
    TRY(address_of(dispatch, argument, &address));
    const Slab *slab = slab_at(dispatch->stream->device->memory, address);
    *place = slab && slab->buffer ? place_in(slab, address) : (Place){NULL, address};
    HostRange *range = slab ? NULL : range_near(address);
    return range ? mirror_acquire(dispatch->stream, range, address,
                                  argument->flags & ARGUMENT_WRITTEN, place)
                 : cudaSuccess;
}

static Status spill_buffer(const Dispatch *dispatch, cl_mem *buffer) {
    Stream *stream = dispatch->stream;
    dim3 grid = dispatch->launch->grid;
    size_t size;
    if (__builtin_mul_overflow((size_t)grid.x * grid.y * grid.z,
                               dispatch->plan.variant->recipe.spill_bytes, &size))
        size = SIZE_MAX;
    if (size > stream->spill_bytes) {
        if (stream->spill) clReleaseMemObject(stream->spill);
        Status status = device_create_buffer(stream->device, 0, size, NULL, &stream->spill);
        stream->spill_bytes = status ? 0 : size;
        if (status) complain("a grid's shared memory, %zu bytes, does not fit in one buffer", size);
        TRY(status);
    }
    *buffer = stream->spill;
    return cudaSuccess;
}

static Status buffer_of(Dispatch *dispatch, const ImageArgument *argument, cl_mem *buffer) {
    Device *device = dispatch->stream->device;
    Place place;
    switch (argument->kind) {
    case ARGUMENT_CONTEXT: *buffer = dispatch->context; return cudaSuccess;
    case ARGUMENT_LOCK: return device_atomics_lock(device, buffer);
    case ARGUMENT_SLAB: *buffer = device->memory->slabs[argument->index].buffer; return cudaSuccess;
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
    case ARGUMENT_ADDRESS: return address_of(dispatch, argument, number);
    case ARGUMENT_SLAB_BASE: *number = dispatch->stream->device->memory->base; return cudaSuccess;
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

static Status bind(Dispatch *dispatch, cl_uint position, bool is_bound) {
    Variant *variant = dispatch->plan.variant;
    Binding *binding = &variant->bindings[position];
    const ImageArgument *argument = binding->argument;
    uint64_t value = 0, buffers_made = 0;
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
        buffers_made = dispatch->stream->device->buffers_made;
    }
    }
    if (is_bound && binding->value == value && binding->buffers_made == buffers_made)
        return cudaSuccess;
    binding->value = value;
    binding->buffers_made = buffers_made;
    return status_of(clSetKernelArg(variant->kernel, position, size, bytes));
}

// Makes all that a kernel could reach through a stored pointer exist, before any slab is bound.
static Status prepare_context(Dispatch *dispatch) {
    Stream *stream = dispatch->stream;
    Module *module = dispatch->function->module;
    const ImageKernel *kernel = dispatch->function->kernel;
    const Variant *variant = dispatch->plan.variant;
    size_t foreign_count = 0;
    Address segment;
    if ((variant->takes_slabs || kernel->flags & KERNEL_CHECKED) && module->image.segment_bytes)
        TRY(module_segment(module, stream->device, &segment));
    if (variant->takes_slabs) TRY(mirrors_acquire_reachable(stream, &foreign_count));
    if (variant->takes_context) {
        ReportNeeds needs = {.kernel = kernel,
                             .follows_pointers = variant->takes_slabs,
                             .foreign_count = foreign_count,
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

static Status bind_all(Dispatch *dispatch) {
    Variant *variant = dispatch->plan.variant;
    size_t parameter_bytes = dispatch->function->kernel->parameter_bytes;
    host_expose_pointers(dispatch->launch->parameters, parameter_bytes);
    TRY(prepare_context(dispatch));
    bool was_bound = variant->is_bound;
    variant->is_bound = false;
    for (cl_uint i = 0; i < variant->binding_count; i++) TRY(bind(dispatch, i, was_bound));
    memcpy(variant->parameters, dispatch->launch->parameters, parameter_bytes);
    variant->is_bound = true;
    return cudaSuccess;
}

static Status enqueue(Dispatch *dispatch) {
    const Plan *plan = &dispatch->plan;
    dim3 grid = dispatch->launch->grid, block = plan->block;
    uint32_t work_items = plan->variant->recipe.work_items;
    if (plan->variant->recipe.merge) grid.x /= plan->variant->recipe.merge;
    if (work_items) block = (dim3){work_items, 1, 1};
    size_t global[3] = {(size_t)grid.x * block.x, (size_t)grid.y * block.y,
                        (size_t)grid.z * block.z};
    cl_event traced, *event = trace_wants(&traced);
    if (!event && dispatch->sample) event = &dispatch->timed;
    TRY(status_of(clEnqueueNDRangeKernel(dispatch->stream->queue, plan->variant->kernel, 3, NULL,
                                         global, plan->local_size, 0, NULL, event)));
    if (traced && dispatch->sample && !clRetainEvent(traced)) dispatch->timed = traced;
    trace_command(dispatch->stream, "kernel", dispatch->function->kernel->name, traced);
    return cudaSuccess;
}

// The other axes are limited to 65,535 blocks.
static bool is_small_grid(const Launch *launch) {
    return (uint64_t)launch->grid.x * launch->block.x <= INT32_MAX;
}

// Some drivers tell that a kernel is too large for its work-group only by refusing to launch it.
static Status try_launch(Dispatch *dispatch, bool *refused) {
    const Launch *launch = dispatch->launch;
    Device *device = dispatch->stream->device;
    dispatch->plan = (Plan){.block = launch->block,
                            .dynamic_bytes = launch->dynamic_bytes,
                            .small_grid = device->info.is_cpu && is_small_grid(launch),
                            .guarded = device->info.is_cpu && has_stray_pointer(dispatch)};
    TRY(plan_launch(dispatch->function, device, &dispatch->plan));
    if (!dispatch->function->was_launched) build_ahead(dispatch->function, device, &dispatch->plan);
    dispatch->function->was_launched = true;
    TRY(specialise(dispatch->function, launch, &dispatch->plan, &dispatch->sample));
    if (dispatch->sample) TRY(sample_start(dispatch->sample, dispatch->stream));
    TRY(stream_begin(dispatch->stream));
    Status status = bind_all(dispatch);
    if (!status) *refused = (status = enqueue(dispatch)) == cudaErrorLaunchOutOfResources;
    if (*refused) plan_refused(dispatch->function, &dispatch->plan);
    Status ended = stream_end(dispatch->stream);
    return status ? status : ended;
}

static Status run_once(Dispatch *dispatch) {
    Status status = cudaSuccess;
    for (bool refused = true; refused;) {
        refused = false;
        status = try_launch(dispatch, &refused);
        if (dispatch->sample) sample_take(dispatch->sample, dispatch->stream, dispatch->timed);
        dispatch->sample = NULL;
    }
    if (dispatch->parameters) clReleaseMemObject(dispatch->parameters);
    return status;
}

Status launch_round(Stream *stream, const Launch *launch, RoundMemory memory) {
    Dispatch dispatch = {.stream = stream, .launch = launch, .memory = memory};
    TRY(check(launch, &dispatch.function));
    return run_once(&dispatch);
}

Status launch_run(Stream *stream, const Launch *launch) {
    Dispatch dispatch = {.stream = stream, .launch = launch};
    TRY(check(launch, &dispatch.function));
    bool has_rounds = dispatch.function->kernel->flags & (KERNEL_SYNCS_GRID | KERNEL_LAUNCHES);
    TRY(has_rounds ? launch_in_rounds(stream, launch) : run_once(&dispatch));
    // Oclgrind runs a kernel only when it is waited for, and can no longer do so during exit.
    return settings()->launch_blocking || stream->device->info.is_oclgrind ? stream_wait(stream)
                                                                           : cudaSuccess;
}
