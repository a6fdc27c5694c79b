// Sizes and slices a launch's grid (grid.h). There are two reasons for slices: shared memory that
// is kept in a buffer, which would be vast for a large grid, and a driver's limit on a launch's
// size.
#include "runtime/launch/grid.h"

#include "runtime/module/slice_source.h"
#include "runtime/queue/stream.h"

// Enough for thousands of blocks, which keep any GPU busy.
#define MOST_SPILL_BYTES (256 * MIB)
enum { MEMORY_PER_SPILL = 16 };

void find_global_size(const Plan *plan, dim3 grid, size_t global[3]) {
    dim3 block = recipe_items(&plan->variant->recipe, plan->block);
    if (plan->variant->recipe.merge) grid.x /= plan->variant->recipe.merge;
    global[0] = (size_t)grid.x * block.x;
    global[1] = (size_t)grid.y * block.y;
    global[2] = (size_t)grid.z * block.z;
}

// Gives their number, or 0 if it is too large to slice.
static size_t count_groups(const Dispatch *dispatch, size_t groups[3]) {
    find_global_size(&dispatch->plan, dispatch->launch->grid, groups);
    for (size_t axis = 0; axis < 3; axis++) groups[axis] /= dispatch->plan.local_size[axis];
    return slices_can_cover(groups) ? groups[0] * groups[1] * groups[2] : 0;
}

Status grid_prepare_launch(Function *function, const Plan *plan, dim3 grid) {
    if (!plan->device->info.links_at_launch) return cudaSuccess;
    LaunchSize size;
    find_global_size(plan, grid, size.global);
    memcpy(size.local, plan->local_size, sizeof size.local);
    return plan_prepare_launch(function, plan, &size);
}

size_t groups_in_slice(const Dispatch *dispatch) {
    const Plan *plan = &dispatch->plan;
    const DeviceInfo *info = &plan->device->info;
    size_t groups[3], all = count_groups(dispatch, groups);
    // Blocks that wait for each other must be able to run together.
    if (dispatch->function->kernel->flags & KERNEL_WAITS &&
        launch_may_be_resident(dispatch->function, plan->device, dispatch->launch))
        return all;
    size_t room = smaller(smaller(MOST_SPILL_BYTES, info->buffer_bytes),
                          info->memory_bytes / MEMORY_PER_SPILL);
    size_t most = smaller(info->global_size, INT32_MAX) / plan->local_size[0];
    if (plan->variant->recipe.spill_bytes)
        most = smaller(most, room / plan->variant->recipe.spill_bytes);
    return smaller(all, larger(most, 1));
}

Status enqueue_slices(const Dispatch *dispatch, cl_event *event) {
    const size_t *local = dispatch->plan.local_size;
    size_t groups[3], all = count_groups(dispatch, groups), most = groups_in_slice(dispatch);
    if (!all) {
        complain("%s can't run a grid of so many blocks", dispatch->plan.device->info.name);
        return cudaErrorInvalidConfiguration;
    }
    for (size_t first = 0, count; first < all; first += count) {
        count = smaller(most, all - first);
        size_t offset[3], global[3] = {count * local[0], local[1], local[2]};
        slice_offset(groups, first, offset);
        Status status = status_of(
            clEnqueueNDRangeKernel(dispatch->stream->queue, dispatch->instance->kernel, 3, offset,
                                   global, local, 0, NULL, first + count == all ? event : NULL));
        // Once part of the grid has run, it can't be tried in another form.
        if (status)
            return first ? device_fail(dispatch->stream->device, cudaErrorLaunchFailure) : status;
    }
    return cudaSuccess;
}
