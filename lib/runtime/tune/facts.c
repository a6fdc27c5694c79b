// Reads a launch's facts. The one that needs proof is that its pointers don't alias: each pointer
// is given the span of addresses that a kernel could reach from it, and a written span must not
// touch another.
#include "runtime/tune/facts.h"

#include "runtime/base/settings.h"
#include "runtime/plan/strides.h"
#include "runtime/sharing/range.h"

enum { MOST_POINTERS = 64, VECTOR_BYTES = 16 };
enum { MOST_MERGED = 4, THREADS_PER_UNIT = 8192 };

// It includes `last`, which lies just past an allocation, because a kernel may go back from there.
typedef struct {
    Address first, last;
    bool is_written;
} Reach;

// Programs make pointers such as `array - first`, which lie outside what they lead to. No order of
// accesses matters to a kernel that stores last, so there a pointer's own allocation will do.
static Reach reach_of(const Function *function, const Launch *launch, const ImageArgument *pointer,
                      Address address) {
    const HostRange *range = host_find(address);
    const Allocation *own = range ? NULL : memory_find(address);
    Reach all = {0, UINTPTR_MAX, pointer->flags & ARGUMENT_WRITTEN}, reach = all;
    if (!range && !own) return all;
    reach.first = range ? range->address : own->address;
    reach.last = reach.first + (range ? range->size : own->size);
    if (function->kernel->flags & KERNEL_STORES_LAST) return reach;
    bool stays = address == reach.first &&
                 strides_stay_within(function, launch, pointer, reach.last - address);
    return stays ? reach : all;
}

// The first release's images don't say how their pointers move.
static bool may_restrict(const ImageKernel *kernel) {
    return kernel->flags & KERNEL_MAY_RESTRICT && kernel->flags & KERNEL_LISTS_STRIDES;
}

static bool conflict(const Reach *a, const Reach *b) {
    return (a->is_written || b->is_written) && a->first <= b->last && b->first <= a->last;
}

static void read_pointers(const Function *function, const Launch *launch, const Plan *plan,
                          Facts *facts) {
    const ImageForm *form = plan->variant->recipe.form;
    Reach reaches[MOST_POINTERS];
    size_t count = 0;
    bool are_apart = may_restrict(function->kernel) && !plan->far, are_aligned = true;
    for (size_t i = 0; i < form->argument_count; i++) {
        const ImageArgument *argument = &form->arguments[i];
        if (argument->kind != ARGUMENT_BUFFER) continue;
        Address address =
            launch_pointer(function, launch, plan->device, argument->source, argument->index);
        // A mirror of host memory need not keep its alignment.
        bool is_direct = address ? slab_at(plan->device->memory, address) != NULL
                                 : argument->source != SOURCE_VARIABLE;
        are_aligned = are_aligned && is_direct && address % VECTOR_BYTES == 0;
        are_apart = are_apart && count < MOST_POINTERS;
        if (!address || !are_apart) continue;
        Reach reach = reach_of(function, launch, argument, address);
        for (size_t j = 0; j < count; j++) are_apart = are_apart && !conflict(&reach, &reaches[j]);
        reaches[count++] = reach;
    }
    facts->values[FACT_NO_ALIAS] = are_apart;
    facts->values[FACT_ALIGNED] = are_aligned;
}

// Only x can exceed 16 bits.
static uint64_t pack_size(dim3 size) {
    return (uint64_t)size.z << 48 | (uint64_t)size.y << 32 | size.x;
}

static void unpack_size(uint64_t packed, uint32_t size[3]) {
    size[0] = (uint32_t)packed;
    size[1] = (uint16_t)(packed >> 32);
    size[2] = (uint16_t)(packed >> 48);
}

static FactSet only(size_t fact) { return (FactSet)1 << fact; }

// Alignment and ranges need Clang's extensions. They are only known to pay with PTX.
static bool takes_hints(const DeviceInfo *info) {
    return info->has_ptx || (info->takes_hints && settings()->specialise == SPECIALISE_ALWAYS);
}

FactSet facts_of_variant(const Variant *general) {
    const ImageForm *form = general->recipe.form;
    size_t count = FACT_ARGUMENTS;
    for (size_t i = 0; i < form->argument_count && count < FACT_COUNT; i++)
        count += is_fixable(&form->arguments[i]);
    FactSet facts = only(count) - 1;
    const DeviceInfo *info = &general->device->info;
    if (takes_hints(info)) return facts;
    facts &= ~only(FACT_ALIGNED);
    if (!info->merges_blocks || !(form->flags & FORM_MERGES)) facts &= ~only(FACT_GRID);
    return facts;
}

void facts_read(const Function *function, const Launch *launch, const Plan *plan, Facts *facts) {
    const ImageForm *form = plan->variant->recipe.form;
    *facts = (Facts){0};
    read_pointers(function, launch, plan, facts);
    facts->values[FACT_BLOCK] = pack_size(launch->block);
    facts->values[FACT_GRID] = pack_size(launch->grid);
    size_t count = FACT_ARGUMENTS;
    for (size_t i = 0; i < form->argument_count && count < FACT_COUNT; i++) {
        const ImageArgument *argument = &form->arguments[i];
        if (is_fixable(argument))
            memcpy(&facts->values[count++], launch->parameters + argument->index, argument->size);
    }
}

// 0 unless blocks can be merged and still leave each multiprocessor several rounds of work.
static uint32_t blocks_to_merge(const Recipe *recipe, const Device *device) {
    if (!(recipe->form->flags & FORM_MERGES) || !recipe->no_alias || device->info.loop_limit)
        return 0;
    double threads = 1;
    for (size_t axis = 0; axis < 3; axis++)
        threads *= (double)recipe->grid[axis] * recipe->block[axis];
    for (uint32_t merge = MOST_MERGED; merge > 1; merge /= 2)
        if (recipe->grid[0] % merge == 0 &&
            threads / merge >= THREADS_PER_UNIT * device->info.units)
            return merge;
    return 0;
}

Recipe facts_fix(const Facts *facts, FactSet chosen, const Variant *general) {
    Recipe recipe = general->recipe;
    // What is known of each pointer is said of its own argument.
    if (!general->device->info.ignores_restrict) recipe.packed = false;
    recipe.no_alias = facts->values[FACT_NO_ALIAS] != 0;
    recipe.aligned = chosen & only(FACT_ALIGNED) && facts->values[FACT_ALIGNED];
    if (chosen & only(FACT_BLOCK)) unpack_size(facts->values[FACT_BLOCK], recipe.block);
    if (chosen & only(FACT_GRID) && !recipe.split && !recipe.work_items) {
        unpack_size(facts->values[FACT_GRID], recipe.grid);
        recipe.merge = blocks_to_merge(&recipe, general->device);
    }
    recipe.fixed = chosen >> FACT_ARGUMENTS;
    for (size_t i = 0; i < MOST_FIXED; i++)
        recipe.values[i] = recipe.fixed >> i & 1 ? facts->values[FACT_ARGUMENTS + i] : 0;
    return recipe;
}
