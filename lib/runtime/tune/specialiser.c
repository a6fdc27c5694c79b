// A specialiser belongs to one general build of a kernel, and owns the builds that were made for
// particular arguments. This file creates it, loads and drops those builds, and frees it.
#include "runtime/tune/specialiser.h"

#include "runtime/base/settings.h"
#include "runtime/base/trace.h"

#define MICROSECOND ((uint64_t)1000)
#define MILLISECOND (1000 * MICROSECOND)

static const Costs gpu_costs = {8 * MICROSECOND, 5 * MILLISECOND, 500 * MILLISECOND,
                                80 * MILLISECOND};
// Here a build takes a core from the kernels, and the first launch may wait for a second one.
static const Costs cpu_costs = {50 * MICROSECOND, 3000 * MILLISECOND, 3000 * MILLISECOND,
                                1000 * MILLISECOND};
static const Costs no_costs;
static const Costs late_costs = {.urgent = UINT64_MAX};

List specialisers;

static void close_specialiser(Specialiser *specialiser) {
    specialiser->general = NULL;
    list_remove(&specialiser->link);
    specialiser_release(specialiser);
}

Specialiser *specialiser_open(Function *function, Variant *general) {
    Specialiser *specialiser = calloc(1, sizeof *specialiser);
    if (!specialiser) return NULL;
    specialiser->function = function;
    specialiser->general = general;
    specialiser->references = 1;
    specialiser->history.steady = facts_of_variant(general);
    if (settings()->specialise != SPECIALISE_ALWAYS)
        history_load(&specialiser->history, general->key);
    specialiser->has_variants = specialiser->history.count > 0;
    list_append(&specialisers, &specialiser->link);
    general->close_specialiser = close_specialiser;
    return general->specialiser = specialiser;
}

const Costs *specialiser_costs(const Specialiser *specialiser) {
    if (settings()->specialise == SPECIALISE_EAGER) return &no_costs;
    if (settings()->specialise == SPECIALISE_LATE) return &late_costs;
    return specialiser->general->device->info.is_cpu ? &cpu_costs : &gpu_costs;
}

void specialiser_release(Specialiser *specialiser) {
    if (!--specialiser->references) free(specialiser);
}

PatternRef pattern_ref(Specialiser *specialiser, const Facts *facts) {
    specialiser->references++;
    return (PatternRef){specialiser, specialiser->history.steady, *facts};
}

Pattern *pattern_of_ref(const PatternRef *ref) {
    Specialiser *specialiser = ref->specialiser;
    if (!specialiser->general || specialiser->history.steady != ref->steady) return NULL;
    return history_find(&specialiser->history, &ref->facts);
}

void specialiser_save(const Specialiser *specialiser) {
    if (settings()->specialise != SPECIALISE_ALWAYS)
        history_save(&specialiser->history, specialiser->general->key);
}

// Marks in the trace what became of a pattern.
static void announce(const Specialiser *specialiser, const char *what) {
    trace_host('i', what, specialiser->function->kernel->name, 0);
}

void specialiser_drop(const Specialiser *specialiser, Pattern *pattern) {
    pattern->state = PATTERN_DROPPED;
    announce(specialiser, "dropped");
    specialiser_save(specialiser);
}

Variant **specialiser_variant(Specialiser *specialiser, const Pattern *pattern) {
    if (specialiser->loaded_for != specialiser->history.steady)
        memset((void *)specialiser->variants, 0, sizeof specialiser->variants);
    specialiser->loaded_for = specialiser->history.steady;
    return &specialiser->variants[pattern - specialiser->history.patterns];
}

Pattern *pattern_load(const PatternRef *ref, bool is_trimmed) {
    Specialiser *specialiser = ref->specialiser;
    Pattern *pattern = pattern_of_ref(ref);
    if (!pattern) return NULL;
    Recipe recipe = facts_fix(&ref->facts, ref->steady, specialiser->general);
    recipe.trimmed = is_trimmed;
    if (is_trimmed) recipe.max_registers = pattern->trimmed_registers;
    Variant *variant;
    Status status =
        variant_get(specialiser->function, specialiser->general->device, &recipe, &variant);
    if (!(pattern = pattern_of_ref(ref)) || status == cudaErrorNotReady) return NULL;
    if (status || variant == specialiser->general) {
        specialiser_drop(specialiser, pattern);
        return NULL;
    }
    *specialiser_variant(specialiser, pattern) = variant;
    specialiser->has_variants = true;
    announce(specialiser, "specialised");
    return pattern;
}
