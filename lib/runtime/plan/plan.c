// Chooses how to run a kernel with a given block. Forms are tried in order of preference, and each
// is tried as it is and then with the remedies for a block that is too large. Only when no form
// fits with its shared memory in local memory is that moved to global memory.
#include <stdio.h>

#include "image/abi.h"
#include "runtime/base/settings.h"
#include "runtime/build/failure.h"
#include "runtime/build/first_launch.h"
#include "runtime/build/program.h"
#include "runtime/module/local_arrays.h"
#include "runtime/module/subgroups.h"
#include "runtime/plan/plan.h"
#include "runtime/plan/reach.h"
#include "runtime/plan/widths.h"

enum { USUAL_THREADS = 256 };
enum { SPILL_UNIT = 4096, MOST_STATED_BUILDS = 6, EXCHANGE_WARP_BYTES = 8 * WARP_SIZE };

typedef enum { RANK_FORCED, RANK_USUAL, RANK_LAST_RESORT, RANK_COUNT } Rank;
typedef enum {
    REMEDY_NONE,
    REMEDY_STATE_BLOCK, // a compiler that knows the size keeps to the registers that it allows
    REMEDY_FEWER_REGISTERS,
    REMEDY_SPLIT,
    REMEDY_COUNT
} Remedy;

static size_t threads_of(dim3 block) { return (size_t)block.x * block.y * block.z; }
static size_t warps_of(dim3 block) { return (threads_of(block) + WARP_SIZE - 1) / WARP_SIZE; }
size_t plan_group_size(const Plan *plan) {
    return plan->local_size[0] * plan->local_size[1] * plan->local_size[2];
}

static size_t local_bytes_of(const Plan *plan, const Recipe *recipe) {
    return round_up(recipe->spill_bytes ? 0 : plan->shared_bytes, 16) + plan->scratch_bytes;
}

// A work-item that runs many threads would soon use up a limit on loops.
bool suits_lane_loops(const Device *device) {
    return device->info.is_cpu && !device->info.loop_limit && !device->info.vectorises_items;
}

// The most that the lanes form can use. Each work-item needs a thread, in the last warp too.
static uint32_t work_items_of(const ImageForm *form, const Device *device, dim3 block) {
    if (suits_lane_loops(device)) return 1;
    size_t parts = device->info.is_gpu && form->flags & FORM_SHARES_WARPS ? WARP_SIZE : 1;
    while (parts > (threads_of(block) - 1) % WARP_SIZE + 1) parts /= 2;
    return (uint32_t)(parts * warps_of(block));
}

static FormKind kind_of(const ImageForm *form, const Plan *plan) {
    return subgroups_kind(form, subgroups_width(form, &plan->device->info, plan->block));
}

static Rank rank_of(const ImageForm *form, const Plan *plan) {
    const Device *device = plan->device;
    const char *forced = settings()->form;
    if (forced && strcmp(forced, image_form_name(kind_of(form, plan))) == 0) return RANK_FORCED;
    return form->flags & FORM_SUITS_CPU && !suits_lane_loops(device) ? RANK_LAST_RESORT
                                                                     : RANK_USUAL;
}

static bool needs_are_met(const ImageForm *form, const Plan *plan) {
    const DeviceInfo *info = &plan->device->info;
    if (plan->pauses && form->kind != FORM_LANES) return false;
    if (form->flags & FORM_SKIPS_BARRIERS && info->loses_skipped_barriers) return false;
    return (!(form->flags & FORM_NEEDS_PTX) || info->has_ptx) &&
           subgroups_suit(form, info, plan->block) &&
           (!(form->flags & FORM_NEEDS_ROW_WARPS) || plan->block.x % WARP_SIZE == 0);
}

static bool can_spill(const ImageForm *form) {
    for (size_t i = 0; i < form->argument_count; i++)
        if (form->arguments[i].kind == ARGUMENT_SHARED_SPILL) return true;
    return false;
}

// Where it pays, a kernel's first few sizes of block each get a build that states the size.
static bool states_block_at_once(const Function *function, const Plan *plan) {
    const DeviceInfo *info = &plan->device->info;
    if (threads_of(plan->block) > info->unstated_group_size) return true;
    if (!info->states_blocks) return false;
    size_t others = 0;
    for (const Variant *variant = function->variants; variant; variant = variant->next) {
        if (variant->device != plan->device || !variant->recipe.block[0]) continue;
        if (memcmp(variant->recipe.block, &plan->block, sizeof plan->block) == 0) return true;
        others++;
    }
    return others < MOST_STATED_BUILDS;
}

// Whether the remedy applies to the form on this device.
static bool write_recipe(const Function *function, const Plan *plan, Remedy remedy,
                         Recipe *recipe) {
    const ImageKernel *kernel = function->kernel;
    const Device *device = plan->device;
    const ImageForm *form = recipe->form;
    dim3 block = plan->block;
    if (kernel->flags & KERNEL_USES_STACK)
        recipe->stack_bytes = (uint32_t)device->limits[cudaLimitStackSize];
    if (form->kind == FORM_LANES) recipe->work_items = work_items_of(form, device, block);
    subgroups_choose(recipe, &device->info, block);
    recipe->guarded = plan->guarded;
    recipe->far = plan->far;
    recipe->one_slot = plan->one_slot;
    recipe->no_offsets = plan->no_offsets;
    recipe->unbounded = plan->roams && device->info.bounds_buffers;
    recipe->stoppable = plan->stoppable || recipe_can_fail(recipe, device);
    recipe->packed = plan->packed && form->flags & FORM_PACKS;
    recipe->small_grid = plan->small_grid;
    recipe->split = remedy == REMEDY_SPLIT;
    recipe->sliced = recipe->spill_bytes || plan->huge_grid;
    bool has_block = recipe->work_items || recipe->split || states_block_at_once(function, plan);
    if (has_block || remedy == REMEDY_STATE_BLOCK)
        memcpy(recipe->block, &block, sizeof recipe->block);
    if (remedy == REMEDY_STATE_BLOCK)
        return !has_block && device->info.is_gpu && !device->info.has_multiprocessors;
    if (device->info.has_multiprocessors && !recipe->work_items) {
        size_t threads = larger(kernel->max_threads, plan->resident_threads);
        if (threads) recipe->max_registers = registers_to_launch(threads);
        threads = larger(threads_of(block), plan->resident_threads);
        if (remedy == REMEDY_FEWER_REGISTERS)
            return (recipe->max_registers = registers_to_launch(threads)) != 0;
    }
    return remedy == REMEDY_NONE || (remedy == REMEDY_SPLIT && form->flags & FORM_SPLITS);
}

// Sets the work-group's size, and says whether it is within `limit` work-items.
static bool shape_group(Plan *plan, const Recipe *recipe, size_t limit) {
    size_t *local = plan->local_size;
    dim3 items = recipe_items(recipe, plan->block);
    local[0] = items.x;
    local[1] = items.y;
    local[2] = items.z;
    for (size_t axis = 0; axis < 3; axis++) {
        size_t whole = local[axis], most = smaller(limit, plan->device->info.group_extent[axis]);
        if (whole > most && (!recipe->split || !most)) return false;
        // A split work-group must still divide the block.
        for (local[axis] = smaller(whole, most); whole % local[axis];) local[axis]--;
        limit /= local[axis];
    }
    return true;
}

// The most work-items whose threads' local variables the device can hold.
static size_t private_limit(const Plan *plan, const Recipe *recipe) {
    size_t bytes = recipe->form->state_bytes + (size_t)STACK_SCALE * recipe->stack_bytes;
    if (recipe->work_items) bytes *= WARP_SIZE * warps_of(plan->block) / recipe->work_items;
    return plan->device->info.private_bytes / larger(bytes, 1);
}

// Leaves plan->variant NULL if the recipe does not fit.
static Status try_recipe(Function *function, Device *device, const Recipe *recipe, Plan *plan) {
    const ImageForm *form = recipe->form;
    plan->scratch_bytes =
        form->scratch_bytes + subgroups_scratch_warp_bytes(recipe) * warps_of(plan->block);
    if (form->flags & FORM_PARTS_EXCHANGE && recipe->work_items > warps_of(plan->block))
        plan->scratch_bytes += EXCHANGE_WARP_BYTES * warps_of(plan->block);
    size_t local_bytes = local_bytes_of(plan, recipe);
    size_t limit = smaller(device->info.group_size, private_limit(plan, recipe));
    if (local_bytes > device->info.local_bytes || !shape_group(plan, recipe, limit))
        return cudaSuccess;
    Variant *variant;
    Recipe sized = *recipe;
    local_arrays_size(&sized, &device->info, plan->shared_bytes, plan->scratch_bytes);
    TRY(variant_get(function, device, &sized, &variant));
    limit = smaller(limit, variant->group_limit);
    if (local_bytes >= variant->refused_local_bytes)
        limit = smaller(limit, variant->refused_threads - 1);
    if (shape_group(plan, recipe, limit)) plan->variant = variant;
    return cudaSuccess;
}

// A form that the driver can't build sets `has_failed`, and is passed over.
static Status try_forms(Function *function, Device *device, Rank rank, bool spill, Plan *plan,
                        bool *has_failed) {
    const ImageKernel *kernel = function->kernel;
    for (size_t i = 0; i < kernel->form_count && !plan->variant; i++) {
        const ImageForm *form = &kernel->forms[i];
        if (rank_of(form, plan) != rank || !needs_are_met(form, plan) ||
            (spill && !can_spill(form)) ||
            !widths_allow(&device->info, kernel, form, spill ? 0 : plan->shared_bytes))
            continue;
        for (Remedy remedy = REMEDY_NONE; remedy < REMEDY_COUNT && !plan->variant; remedy++) {
            // The last build may have shown that the sub-groups are too narrow for this form.
            if (!subgroups_suit(form, &device->info, plan->block)) break;
            // Rounding well up keeps the builds few when the dynamic size varies.
            Recipe recipe = {.form = form,
                             .spill_bytes =
                                 spill ? (uint32_t)round_up(plan->shared_bytes, SPILL_UNIT) : 0};
            if (!write_recipe(function, plan, remedy, &recipe)) continue;
            Status status = try_recipe(function, device, &recipe, plan);
            while (!plan->variant &&
                   subgroups_step_down(&recipe, &device->info, plan->block, status)) {
                *has_failed |= status != cudaSuccess;
                status = try_recipe(function, device, &recipe, plan);
            }
            while (!status && !plan->variant && recipe.work_items > warps_of(plan->block)) {
                recipe.work_items /= 2;
                status = try_recipe(function, device, &recipe, plan);
            }
            if (status != cudaErrorInvalidKernelImage) {
                TRY(status);
                continue;
            }
            *has_failed = true;
            // Only a stated size may be refused where another remedy would be built.
            if (!recipe.block[0]) break;
        }
    }
    return cudaSuccess;
}

bool plan_keeps_limits(const Plan *plan) {
    size_t stack_bytes = plan->variant->recipe.stack_bytes;
    return !stack_bytes || stack_bytes == plan->device->limits[cudaLimitStackSize];
}

bool plan_meets(const Plan *plan, const Device *device, const Plan *needs) {
    return plan->device == device && plan->dynamic_bytes == needs->dynamic_bytes &&
           plan->guarded == needs->guarded && plan->small_grid == needs->small_grid &&
           plan->pauses == needs->pauses && plan->resident_threads == needs->resident_threads &&
           plan->stoppable == needs->stoppable && plan->far == needs->far &&
           plan->packed == needs->packed && plan->huge_grid == needs->huge_grid &&
           plan->one_slot == needs->one_slot && plan->roams == needs->roams &&
           plan->no_offsets == needs->no_offsets &&
           memcmp(&plan->block, &needs->block, sizeof(dim3)) == 0 && plan_keeps_limits(plan);
}

Plan plan_foresee(Function *function, const Device *device, Guess guess) {
    uint32_t bound = function->kernel->max_threads;
    dim3 usual = {bound ? (unsigned)smaller(bound, MAX_BLOCK_THREADS) : USUAL_THREADS, 1, 1};
    Plan plan = {.block = guess.block.x ? guess.block : usual,
                 .small_grid = device->info.is_cpu,
                 .stoppable = guess.is_stoppable,
                 .packed = device->info.packs_arguments && !guess.is_scattered};
    reach_foresee(function, device, &plan);
    return plan;
}

Status plan_launch(Function *function, Device *device, Plan *plan) {
    TRY(probe_loop_limit(device));
    const ImageKernel *kernel = function->kernel;
    probe_units(device);
    plan->device = device;
    plan->shared_bytes = kernel->shared_bytes;
    if (kernel->flags & KERNEL_DYNAMIC_SHARED) plan->shared_bytes += plan->dynamic_bytes;
    TRY(widths_probe(device, kernel, plan->shared_bytes));
    bool has_failed = false;
    for (Rank rank = RANK_FORCED; rank < RANK_COUNT; rank++) {
        TRY(try_forms(function, device, rank, false, plan, &has_failed));
        if (plan->shared_bytes) TRY(try_forms(function, device, rank, true, plan, &has_failed));
    }
    // Whoever has edited a dump wants that code to run, and not another form.
    if (plan->variant && !(has_failed && settings()->load_dir)) return cudaSuccess;
    if (has_failed) return build_failure_report(cudaErrorInvalidKernelImage);
    char name[512];
    readable_name(kernel->name, name, sizeof name);
    complain("%s can't run %s with %zu threads, %zu bytes of shared memory in a block and %u of "
             "local variables in a thread",
             device->info.name, name, threads_of(plan->block), plan->shared_bytes,
             kernel->form_count ? kernel->forms->state_bytes : 0);
    return cudaErrorLaunchOutOfResources;
}

void plan_describe(const Function *function, const Plan *plan, char *text, size_t size) {
    const ImageKernel *kernel = function->kernel;
    unsigned kinds = 0;
    for (size_t i = 0; i < kernel->form_count; i++)
        if (needs_are_met(&kernel->forms[i], plan)) kinds |= 1u << kind_of(&kernel->forms[i], plan);
    char usable[64] = "";
    for (FormKind kind = 0; kinds >> kind; kind++)
        if (kinds >> kind & 1)
            snprintf(usable + strlen(usable), sizeof usable - strlen(usable), "%s\"%s\"",
                     *usable ? "," : "", image_form_name(kind));
    const Recipe *recipe = &plan->variant->recipe;
    snprintf(text, size, "\"form\":\"%s\",\"sub-group\":%u,\"usable forms\":[%s]",
             image_form_name(subgroups_kind(recipe->form, recipe->subgroup_width)),
             recipe->subgroup_width, usable);
}

void plan_refused(Function *function, const Plan *plan) {
    Variant *variant = plan->variant;
    variant->refused_threads = plan_group_size(plan);
    variant->refused_local_bytes = local_bytes_of(plan, &variant->recipe);
    function->plans_version++;
}

Status plan_prepare_launch(Function *function, const Plan *plan, const LaunchSize *size) {
    Variant *variant = plan->variant;
    Status status =
        first_launch_prepare(plan->device, variant->kernel, function->kernel->entry, size);
    if (status != cudaErrorInvalidKernelImage) return status;
    variant->status = status;
    variant->group_limit = 0; // which makes a specialiser drop it
    function->plans_version++;
    return status;
}
