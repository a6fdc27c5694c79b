// Keeps prepared launches up to date (prepared.h). An update resolves each pointer once, derives
// from them what kind of build the launch needs, and asks for a new plan only if that has changed.
#include "runtime/launch/prepared.h"

#include "runtime/launch/declare.h"
#include "runtime/module/instance.h"
#include "runtime/plan/reach.h"
#include "runtime/plan/strides.h"

static Status create(const Function *function, unsigned instance, PreparedLaunch **prepared) {
    size_t size = sizeof **prepared + function->pointer_count * sizeof(ResolvedPointer);
    if (!(*prepared = calloc(1, size + function->kernel->parameter_bytes)))
        return cudaErrorMemoryAllocation;
    (*prepared)->parameters = (unsigned char *)*prepared + size;
    (*prepared)->instance = instance;
    return cudaSuccess;
}

// Many graphs are launched only once, so a node's first run borrows the kernel's.
Status prepared_find(Function *function, const Launch *launch, PreparedLaunch **prepared) {
    Replay *replay = launch->replay;
    if (replay && replay->has_run) {
        if (!replay->prepared)
            TRY(create(function, 1 + function->replays++ % (MOST_INSTANCES - 1),
                       &replay->prepared));
        *prepared = replay->prepared;
        return cudaSuccess;
    }
    if (!function->prepared) {
        TRY(function_list_pointers(function));
        TRY(create(function, 0, &function->prepared));
    }
    if (replay) replay->has_run = true;
    *prepared = function->prepared;
    return cudaSuccess;
}

Status argument_address(const Function *function, Device *device, const Launch *launch,
                        const ImageArgument *argument, Address *address) {
    if (argument->source == SOURCE_SEGMENT)
        return module_segment(function->module, device, address);
    if (argument->source == SOURCE_VARIABLE)
        return module_variable_address(function->module, device, argument->index, address);
    memcpy(address, launch->parameters + argument->index, sizeof *address);
    return cudaSuccess;
}

// What a launch's pointers have in common.
typedef struct {
    bool has_stray;   // a parameter leads nowhere
    bool in_one_slab; // all the others lead into the same slab
} Spread;

static Status resolve_pointers(PreparedLaunch *prepared, const Function *function, Device *device,
                               const Launch *launch, Spread *spread) {
    const Slab *common = NULL;
    *spread = (Spread){.in_one_slab = true};
    for (size_t i = 0; i < function->pointer_count; i++) {
        const ImageArgument *argument = function->pointers[i];
        Address address;
        TRY(argument_address(function, device, launch, argument, &address));
        const Slab *slab = slab_at(device->memory, address);
        HostRange *range = slab ? NULL : host_find_near(address);
        prepared->pointers[i] = (ResolvedPointer){address, slab, range};
        if (argument->source == SOURCE_PARAMETER && (slab ? !slab->buffer : !range))
            spread->has_stray = true;
        if (range || (slab && common && slab != common)) spread->in_one_slab = false;
        if (slab) common = slab;
    }
    return cudaSuccess;
}

static bool may_pack(const Function *function, const Device *device) {
    const ImageKernel *kernel = function->kernel;
    return device->info.packs_arguments && !function->is_scattered && kernel->form_count &&
           kernel->forms->flags & FORM_PACKS;
}

// Fills in the first half of a plan, which says what the launch needs.
static void settle_needs(Function *function, const Device *device, const Launch *launch,
                         Spread spread, Plan *plan) {
    plan->block = launch->block;
    plan->dynamic_bytes = launch->dynamic_bytes;
    plan->stoppable = function->is_stoppable;
    // The other axes are limited to 65,535 blocks.
    plan->small_grid =
        device->info.is_cpu && (uint64_t)launch->grid.x * launch->block.x <= INT32_MAX;
    // On sub-groups all of a block's threads lie along x.
    plan->huge_grid =
        (uint64_t)launch->grid.x * launch->block.x * launch->block.y * launch->block.z >
        device->info.global_size;
    reach_settle(function, launch, device, plan);
    plan->guarded = (device->info.is_cpu && spread.has_stray) || plan->far != FAR_NEVER;
    if (plan->guarded || !may_pack(function, device)) return;
    // One launch that can't be packed settles it, so that a kernel doesn't go back and forth.
    plan->packed = spread.in_one_slab;
    function->is_scattered = !plan->packed;
}

// The same pointers lead to the same places, until a buffer or a host range comes or goes.
static uint64_t version_of_places(const Device *device) {
    return device->buffers_version + ranges_version;
}

bool prepared_is_stale(const PreparedLaunch *prepared, const Function *function) {
    return prepared->plans_version != function->plans_version ||
           prepared->places_version != version_of_places(prepared->plan.device);
}

static bool is_same_size(dim3 a, dim3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

static bool describes(const PreparedLaunch *prepared, const Function *function,
                      const Launch *launch) {
    const Plan *plan = &prepared->plan;
    return memcmp(prepared->parameters, launch->parameters, function->kernel->parameter_bytes) ==
               0 &&
           is_same_size(prepared->grid, launch->grid) && is_same_size(plan->block, launch->block) &&
           plan->dynamic_bytes == launch->dynamic_bytes &&
           plan->stoppable == function->is_stoppable;
}

// Another prepared launch may have used the instance since.
bool prepared_is_ready(const PreparedLaunch *prepared, const Function *function,
                       const Device *device, const Launch *launch) {
    return prepared && prepared->ready && prepared->plan.device == device &&
           describes(prepared, function, launch) && !prepared_is_stale(prepared, function) &&
           prepared->ready->contents == prepared->contents &&
           launch->dynamic_bytes <= function->max_dynamic_bytes;
}

Status prepared_update(PreparedLaunch *prepared, Function *function, Device *device,
                       const Launch *launch, bool pauses, uint32_t resident_threads) {
    static uint64_t last_contents;
    const Plan *plan = &prepared->plan;
    if (prepared->contents && plan->device == device && plan->pauses == pauses &&
        plan->resident_threads == resident_threads && describes(prepared, function, launch) &&
        !prepared_is_stale(prepared, function) && plan_keeps_limits(plan))
        return cudaSuccess;
    for (;;) {
        Spread spread;
        Plan needs = {.pauses = pauses, .resident_threads = resident_threads};
        uint64_t plans_version = function->plans_version;
        prepared->contents = 0;
        prepared->ready = NULL;
        TRY(resolve_pointers(prepared, function, device, launch, &spread));
        settle_needs(function, device, launch, spread, &needs);
        // Other threads may use `prepared` during a build, so all the rest is then done again.
        if (prepared->plans_version == plans_version && plan_meets(plan, device, &needs)) {
            bool has_built;
            TRY(declare_prepare(device, plan, &has_built));
            if (!has_built) break;
            continue;
        }
        TRY(plan_launch(function, device, &needs));
        prepared->plan = needs;
        prepared->plans_version = plans_version;
    }
    memcpy(prepared->parameters, launch->parameters, function->kernel->parameter_bytes);
    prepared->grid = launch->grid;
    prepared->places_version = version_of_places(device);
    prepared->contents = ++last_contents;
    return cudaSuccess;
}
