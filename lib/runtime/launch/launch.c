// Launches a kernel. It checks the launch's shape, brings the prepared launch up to date
// (prepared.h), lets the specialiser choose a better build, binds the arguments (bind.h) and queues
// the kernel. The usual launch allocates nothing and makes no OpenCL event.
#include "runtime/launch/launch.h"

#include "runtime/base/settings.h"
#include "runtime/base/trace.h"
#include "runtime/build/loading.h"
#include "runtime/launch/bind.h"
#include "runtime/launch/gated.h"
#include "runtime/launch/grid.h"
#include "runtime/launch/prebuild.h"
#include "runtime/launch/preload.h"
#include "runtime/module/variant.h"
#include "runtime/queue/flush.h"
#include "runtime/queue/release.h"
#include "runtime/queue/stop.h"
#include "runtime/report/inherit.h"
#include "runtime/report/stray.h"
#include "runtime/sharing/claim.h"
#include "runtime/sharing/differences.h"
#include "runtime/tune/specialise.h"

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
        copy_parameter(block->bytes + kernel->parameters[i].offset, arguments[i],
                       kernel->parameters[i].size);
    }
    return cudaSuccess;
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

// `variant` is about to run in place of `general`, or is that one.
static void note_launch(Stream *stream, Variant *variant, const Variant *general) {
    const DeviceInfo *info = &stream->device->info;
    if (info->is_cpu) stray_watch(variant);
    if (info->batches_flushes) stream_expect(stream, specialise_expected_time(general));
}

static Status enqueue_kernel(Stream *stream, const Plan *plan, const KernelInstance *instance,
                             dim3 grid, cl_event *event) {
    size_t global[3];
    find_global_size(plan, grid, global);
    return status_of(clEnqueueNDRangeKernel(stream->queue, instance->kernel, 3, NULL, global,
                                            plan->local_size, 0, NULL, event));
}

// Whether the same launch, if it comes again, needs only to be queued.
static bool leaves_ready(const Dispatch *dispatch) {
    const Variant *variant = dispatch->plan.variant;
    return dispatch->instance->contents && variant == dispatch->prepared->plan.variant &&
           !variant->recipe.stoppable && !variant->recipe.stack_bytes && !variant->recipe.sliced &&
           !(dispatch->function->kernel->flags & KERNEL_TAKES_ROUNDS) && !settings()->trace_file &&
           !settings()->profile && settings()->specialise != SPECIALISE_ALWAYS;
}

static Status enqueue(Dispatch *dispatch) {
    const Plan *plan = &dispatch->plan;
    Stream *stream = dispatch->stream;
    cl_event traced, checked = NULL, *event = trace_wants(&traced);
    if (!event && dispatch->sample) event = &dispatch->timed;
    bool is_checked = stream->device->info.hides_failures;
    if (!event && is_checked) event = &checked;
    note_launch(stream, plan->variant, dispatch->prepared->plan.variant);
    TRY(plan->variant->recipe.sliced
            ? enqueue_slices(dispatch, event)
            : enqueue_kernel(stream, plan, dispatch->instance, dispatch->launch->grid, event));
    if (is_checked && (checked || !clRetainEvent(*event))) stream_check_later(stream, *event);
    dispatch->prepared->ready = leaves_ready(dispatch) ? dispatch->instance : NULL;
    dispatch->is_queued = true;
    if (!traced) return cudaSuccess;
    if (dispatch->sample && !clRetainEvent(traced)) dispatch->timed = traced;
    char details[TRACE_DETAILS_BYTES];
    plan_describe(dispatch->function, plan, details, sizeof details);
    trace_with_details(stream, "kernel", dispatch->function->kernel->name, details, traced);
    return cudaSuccess;
}

// Builds all that the launch needs. Unlocks.
static Status choose_variant(Dispatch *dispatch) {
    Function *function = dispatch->function;
    Device *device = dispatch->stream->device;
    dispatch->plan = dispatch->prepared->plan;
    if (!function->was_launched) {
        function->was_launched = true;
        prebuild_after(function, device, &dispatch->plan);
        preload_note(function, device);
    }
    if (dispatch->plan.variant->can_fail) TRY(stop_prepare(device));
    // A specialised variant would not keep to the limit on registers.
    if (dispatch->plan.resident_threads) return cudaSuccess;
    return specialise(function, dispatch->launch, &dispatch->plan, &dispatch->sample);
}

static Status try_launch(Dispatch *dispatch, bool *again) {
    Function *function = dispatch->function;
    PreparedLaunch *prepared = dispatch->prepared;
    Stream *stream = dispatch->stream;
    Device *device = stream->device;
    // One launch that must be stoppable settles it, so that a kernel doesn't go back and forth.
    if (stream_may_stop_next(stream)) function->is_stoppable = true;
    TRY(prepared_update(prepared, function, device, dispatch->launch,
                        dispatch->memory.pauses != NULL, dispatch->memory.resident_threads));
    uint64_t contents = prepared->contents;
    TRY(choose_variant(dispatch));
    Status status = grid_prepare_launch(function, &dispatch->plan, dispatch->launch->grid);
    *again = status == cudaErrorInvalidKernelImage;
    TRY(status);
    bool polls = function->kernel->flags & KERNEL_WAITS;
    while (polls && loading_is_under_way(device)) runtime_await();
    if (dispatch->sample) TRY(sample_start(dispatch->sample, stream));
    TRY(stream_begin(stream));
    // Another thread may have used the kernel or the stream during a build, and beginning may have
    // finished a deferred free.
    *again = prepared->contents != contents || prepared_is_stale(prepared, function) ||
             (stream_may_stop(stream) && !dispatch->plan.variant->recipe.stoppable);
    if (*again) return cudaSuccess;
    status = bind_arguments(dispatch);
    // Some drivers tell that a kernel is too large for its work-group only by refusing it.
    if (!status) *again = (status = enqueue(dispatch)) == cudaErrorLaunchOutOfResources;
    if (polls) stream_polls(stream);
    if (*again) plan_refused(function, &dispatch->plan);
    Status ended = stream_end(stream);
    if (status == cudaErrorNotReady && prepared_is_stale(prepared, function))
        *again = true;
    else if (status == cudaErrorNotReady && !device->differences)
        *again = !(status = differences_prepare(device));
    return status ? status : ended;
}

static Status run_once(Dispatch *dispatch) {
    Status status = cudaSuccess;
    Device *device = dispatch->stream->device;
    TRY(prepared_find(dispatch->function, dispatch->launch, &dispatch->prepared));
    unsigned waits = 0;
    for (bool again = true; again;) {
        again = false;
        status = try_launch(dispatch, &again);
        if (dispatch->sample) sample_take(dispatch->sample, dispatch->stream, dispatch->timed);
        dispatch->sample = NULL;
        if (status == cudaErrorMemoryAllocation && !dispatch->is_queued)
            again = claims_wait_for_room(device, &waits);
    }
    if (dispatch->parameters) buffer_release(device, dispatch->parameters);
    return status;
}

Status launch_round(Stream *stream, const Launch *launch, RoundMemory memory) {
    Dispatch dispatch = {.stream = stream, .launch = launch, .memory = memory};
    TRY(check(launch, &dispatch.function));
    return run_once(&dispatch);
}

// Kept out of line, since a launch's cost is mostly the cache lines that it touches: a driver's own
// work on it empties the CPU's nearest caches.
__attribute__((noinline)) static Status prepare_and_run(Stream *stream, const Launch *launch) {
    Dispatch dispatch = {.stream = stream, .launch = launch};
    TRY(check(launch, &dispatch.function));
    const Function *function = dispatch.function;
    if (stream->device->info.waits_across_queues && launch_needs_gate(stream, function))
        return launch_gated(stream, function, launch);
    return function->kernel->flags & KERNEL_TAKES_ROUNDS ? launch_in_rounds(stream, launch)
                                                         : run_once(&dispatch);
}

static Status run(Stream *stream, const Launch *launch) {
    Function *function;
    TRY(function_resolve(launch->function, &function));
    const PreparedLaunch *prepared = launch->replay ? launch->replay->prepared : function->prepared;
    if (!prepared_is_ready(prepared, function, stream->device, launch))
        return prepare_and_run(stream, launch);
    TRY(stream_begin(stream));
    if (stream_may_stop(stream) || prepared_is_stale(prepared, function) ||
        !specialise_lets_pass(prepared->plan.variant))
        return prepare_and_run(stream, launch);
    note_launch(stream, prepared->plan.variant, prepared->plan.variant);
    TRY(enqueue_kernel(stream, &prepared->plan, prepared->ready, launch->grid, NULL));
    return stream_end(stream);
}

Status launch_run(Stream *stream, const Launch *launch) {
    TRY(run(stream, launch));
    return settings()->launch_blocking || stream->device->info.runs_when_waited
               ? stream_wait(stream)
               : cudaSuccess;
}
