// What the parts of guard_arithmetic.c share while they change one function.
#pragma once

#include "ir2cl/analysis/flow.h"
#include "ir2cl/denormals/plan.h"

typedef struct {
    Value function;
    Flow flow;
    Map bare_loops; // the blocks of loops that are guarded as a whole
    Map sure;       // a run's result -> what implies that it is summable, where a phi takes it
    Map flags;      // see flags.c
    Values flagged; // the phis that those speak for
    bool is_large;  // its careful code must be compact
    size_t slots;   // see careful.c
} Guard;

#define ALWAYS LLVMConstInt(I1, true, false)

static inline void add_to(Map *set, const void *item) { map_put(set, item, item); }

// A result of a run, and its users outside it.
typedef struct {
    Value value;
    Values users;
} Result;
typedef VECTOR(Result) Results;
Results results_of(Values run, const Map *inside);
// Gives those users phis at the start of `join`, which take the results from the block `bare`, and
// their copies from `careful`.
void join_results(Guard *guard, const Plan *plan, Results results, const Map *copies, Block bare,
                  Block careful, Block join);
bool uses_any(Value user, const Map *set);
// The only block from which a loop is entered, else NULL.
Block preheader_of(const FlowNode *header);

void guard_loop(Guard *guard, const FlowNode *loop);
void guard_runs(Guard *guard, Block block);

// Builds a careful copy of a run at the end of a block. Returns the copies of at least its results.
Map copy_carefully(Guard *guard, Values run, Block block);
void declare_slots(Guard *guard);

// A condition that implies that a phi is summable. It is unfinished until finish_flags.
Value flag_of(Guard *guard, Value phi);
void finish_flags(Guard *guard);
