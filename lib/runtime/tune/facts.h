// A launch's facts are what was not known when its kernel was compiled, such as its sizes and its
// integer arguments. A kernel can be rebuilt for facts that stay the same.
#pragma once

#include "runtime/module/variant.h"
#include "runtime/plan/plan.h"

enum {
    FACT_NO_ALIAS, // 1 if no written argument can reach what another argument does
    FACT_ALIGNED,  // 1 if every pointer is a multiple of 16
    FACT_BLOCK,
    FACT_GRID,
    FACT_ARGUMENTS, // and on: the form's fixable arguments, in order
    FACT_COUNT = FACT_ARGUMENTS + MOST_FIXED
};

typedef struct {
    uint64_t values[FACT_COUNT];
} Facts;

// A bit for each fact.
typedef uint64_t FactSet;

// The facts that a general variant's launches have, and that its device's compiler can use.
FactSet facts_of_variant(const Variant *general);
void facts_read(const Function *function, const Launch *launch, const Plan *plan, Facts *facts);
// A recipe that is right only for launches that have the chosen facts.
Recipe facts_fix(const Facts *facts, FactSet chosen, const Variant *general);
