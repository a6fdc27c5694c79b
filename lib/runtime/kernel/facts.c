// Reads a launch's facts. The one that needs proof is that its pointers don't alias: each pointer
// is given the span of addresses that a kernel could reach from it, and a written span must not
// touch another.
#include "runtime/kernel/facts.h"

#include "runtime/memory/host.h"

enum { MOST_POINTERS = 64, AXIS_BITS = 16 };

// It includes `last`, which lies just past an allocation, because a kernel may go back from there.
typedef struct {
    Address first, last;
    bool is_written;
} Reach;

// 0 for a variable that has no place yet, and that no other pointer can therefore lead to.
static Address pointer_of(const Module *module, const Launch *launch, const Device *device,
                          const ImageArgument *argument) {
    if (argument->source == SOURCE_VARIABLE) return (Address)module->managed[argument->index];
    if (argument->source == SOURCE_SEGMENT) {
        const Allocation *segment = module->segments[device->ordinal];
        return segment ? segment->address : 0;
    }
    Address address;
    memcpy(&address, launch->parameters + argument->index, sizeof address);
    return address;
}

static Reach reach_of(Address address) {
    const Allocation *own = memory_find(address);
    if (own && address == own->address) return (Reach){address, address + own->size, false};
    // Programs make pointers such as `array - 1`, which lie in a neighbour of what they lead to.
    if (own) {
        const Allocation *low = own->before ? own->before : own;
        const Allocation *high = own->after ? own->after : own;
        return (Reach){low->address, high->address + high->span, false};
    }
    const HostRange *range = host_find(address);
    if (range && address == range->address) return (Reach){address, address + range->size, false};
    return (Reach){0, UINTPTR_MAX, false};
}

static bool conflict(const Reach *a, const Reach *b) {
    return (a->is_written || b->is_written) && a->first <= b->last && b->first <= a->last;
}

static void read_pointers(const Function *function, const Launch *launch, const Plan *plan,
                          Facts *facts) {
    const ImageForm *form = plan->variant->recipe.form;
    Reach reaches[MOST_POINTERS];
    size_t count = 0;
    bool are_apart = function->kernel->flags & KERNEL_MAY_RESTRICT;
    for (size_t i = 0; i < form->argument_count; i++) {
        const ImageArgument *argument = &form->arguments[i];
        if (argument->kind != ARGUMENT_BUFFER) continue;
        Address address = pointer_of(function->module, launch, plan->device, argument);
        are_apart = are_apart && count < MOST_POINTERS;
        if (!address || !are_apart) continue;
        Reach reach = reach_of(address);
        reach.is_written = argument->flags & ARGUMENT_WRITTEN;
        for (size_t j = 0; j < count; j++) are_apart = are_apart && !conflict(&reach, &reaches[j]);
        reaches[count++] = reach;
    }
    facts->values[FACT_NO_ALIAS] = are_apart;
}

FactSet facts_of_form(const ImageForm *form) {
    size_t count = FACT_ARGUMENTS;
    for (size_t i = 0; i < form->argument_count && count < FACT_COUNT; i++)
        count += is_fixable(&form->arguments[i]);
    return ((FactSet)1 << count) - 1;
}

void facts_read(const Function *function, const Launch *launch, const Plan *plan, Facts *facts) {
    const ImageForm *form = plan->variant->recipe.form;
    dim3 block = launch->block;
    *facts = (Facts){0};
    read_pointers(function, launch, plan, facts);
    facts->values[FACT_BLOCK] = ((uint64_t)block.z << AXIS_BITS | block.y) << AXIS_BITS | block.x;
    size_t count = FACT_ARGUMENTS;
    for (size_t i = 0; i < form->argument_count && count < FACT_COUNT; i++) {
        const ImageArgument *argument = &form->arguments[i];
        if (is_fixable(argument))
            memcpy(&facts->values[count++], launch->parameters + argument->index, argument->size);
    }
}

void facts_fix(const Facts *facts, FactSet chosen, Recipe *recipe) {
    recipe->no_alias = (uint32_t)facts->values[FACT_NO_ALIAS];
    for (size_t axis = 0; chosen >> FACT_BLOCK & 1 && axis < 3; axis++)
        recipe->block[axis] = (uint16_t)(facts->values[FACT_BLOCK] >> axis * AXIS_BITS);
    recipe->fixed = (uint32_t)(chosen >> FACT_ARGUMENTS);
    for (size_t i = 0; i < MOST_FIXED; i++)
        recipe->values[i] = recipe->fixed >> i & 1 ? facts->values[FACT_ARGUMENTS + i] : 0;
}
