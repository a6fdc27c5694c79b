// Such a launch has been checked and planned, and the OpenCL kernel still holds its arguments. What
// this saves is mostly misses: a driver's own work on a launch empties the CPU's nearest caches.
#include "runtime/launch/repeat.h"

#include "runtime/base/settings.h"
#include "runtime/launch/bind.h"
#include "runtime/report/stop.h"
#include "runtime/module/variant.h"

void repeat_note(Function *function, const Plan *plan, dim3 grid) {
    const Variant *variant = plan->variant;
    const Settings *chosen = settings();
    bool is_watched = chosen->launch_blocking || chosen->trace_file || chosen->profile ||
                      variant->device->info.runs_when_waited;
    bool can_repeat = !is_watched && variant == function->last_plan.variant &&
                      !variant->takes_resources && !variant->takes_host_memory &&
                      !variant->recipe.stack_bytes;
    if (can_repeat) function->last_plan = *plan;
    function->last_plan.grid = can_repeat ? grid : (dim3){0};
}

static bool is_same_size(dim3 a, dim3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

// With a constant size, this needs no call.
static bool is_same_value(const void *a, const void *b, size_t size) {
    return (size == 8 ? memcmp(a, b, 8) : size == 4 ? memcmp(a, b, 4) : memcmp(a, b, size)) == 0;
}

static bool is_same_launch(const Function *function, const Launch *launch, void *const *arguments) {
    const Plan *last = &function->last_plan;
    if (!last->grid.x || !is_same_size(launch->grid, last->grid) ||
        !is_same_size(launch->block, last->block) || launch->dynamic_bytes != last->dynamic_bytes ||
        launch->dynamic_bytes > function->max_dynamic_bytes)
        return false;
    for (size_t i = 0; i < function->kernel->parameter_count; i++) {
        ImageParameter place = function->kernel->parameters[i];
        if (!arguments || !arguments[i] ||
            !is_same_value(arguments[i], last->variant->parameters + place.offset, place.size))
            return false;
    }
    return true;
}

bool repeat_launch(Function *function, const Launch *launch, void *const *arguments,
                   cudaStream_t handle, Status *status) {
    const Plan *last = &function->last_plan;
    Stream *stream;
    if (!is_same_launch(function, launch, arguments) || stream_resolve(handle, &stream) ||
        stream->device != last->device || stream->capture)
        return false;
    if ((*status = stream_begin(stream))) return true;
    // Beginning may have finished a deferred free, and so these come after it.
    bool has_stop_word = last->variant->recipe.stoppable ? last->variant->stream == stream->id
                                                         : !stream_may_stop(stream);
    if (!has_stop_word || !places_still_hold(last->variant) || !specialise_lets_pass(last->variant))
        return false;
    *status = launch_enqueue(stream, last, last->grid, NULL);
    if (function->kernel->flags & KERNEL_WAITS) stream->polls_until = stream->position;
    if (!*status) *status = stream_end(stream);
    return true;
}
