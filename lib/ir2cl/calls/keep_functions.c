// Chooses the functions that are not inlined. Inlining gives the fastest code, but makes a copy for
// each path to a function, and a deep tree of calls has millions. So a kernel that would outgrow
// its source keeps some of the functions that it calls from several places, and share_functions
// later gives it one copy of each. Large functions go first, since they lose least by being called.
//
// Needs direct calls, and the heads of recursive cycles marked. Leaves kept functions as heads too.
#include "ir2cl/analysis/call_graph.h"
#include "ir2cl/calls/passes.h"
#include "ir2cl/calls/routines.h"
#include "ir2cl/ir/kernel.h"

static bool asks_to_be_kept(const Routine *routine) {
    return routine->teamwork != NEEDS_CONVERGENCE &&
           has_attribute(routine->function, WHOLE_FUNCTION, "noinline");
}

static bool does_not_mind(const Routine *routine) {
    return routine->teamwork != NEEDS_CONVERGENCE &&
           !has_attribute(routine->function, WHOLE_FUNCTION, "alwaysinline");
}

// Which functions may be kept, once a kernel has grown how far.
typedef struct {
    Growth growth;
    bool (*admits)(const Routine *); // NULL for all
} Rule;
static const Rule rules[] = {
    {GROWTH_SMALL, asks_to_be_kept},
    {GROWTH_LARGE, does_not_mind},
    {GROWTH_HUGE, NULL},
};

// Middling functions are kept only if keeping the large ones leaves the kernel over its aim.
enum { LARGE_SIZE = 1024, MIDDLING_SIZE = 128, AIMED_GROWTH = 2 };

typedef struct {
    const Map *candidates;
    Rule rule;
    size_t least_size;
    Routines chosen;
} Trial;

static bool choose(const Routine *routine, size_t size, void *context) {
    Trial *trial = context;
    if (is_head(routine->function)) return true;
    if (size < trial->least_size || !map_get(trial->candidates, routine) ||
        LLVMIsFunctionVarArg(LLVMGlobalGetValueType(routine->function)) ||
        (trial->rule.admits && !trial->rule.admits(routine)))
        return false;
    PUSH(trial->chosen, (Routine *)routine);
    return true;
}

// Those with several calls, and those that would otherwise spread their calls through code that has
// more teamwork.
static Map find_candidates(Routine *root) {
    Map called = {0}, candidates = {0};
    Routines routines = reached_from(root);
    EACH(routine, routines)
        EACH(callee, routine->callees) {
            if (map_get(&called, callee) || callee->teamwork < routine->teamwork)
                map_put(&candidates, callee, callee);
            map_put(&called, callee, callee);
        }
    return candidates;
}

static void keep(Kernel *kernel, Routine *root) {
    size_t source = source_size(root), size = inlined_size(root, NULL, NULL);
    if (!exceeds(GROWTH_SMALL, size, source)) return;
    Map candidates = find_candidates(root);
    for (size_t i = 0; i < COUNT_OF(rules) && exceeds(rules[i].growth, size, source); i++) {
        Trial trial = {&candidates, rules[i], LARGE_SIZE, {0}};
        size_t new_size = inlined_size(root, choose, &trial);
        if (new_size > AIMED_GROWTH * source) {
            trial = (Trial){&candidates, rules[i], MIDDLING_SIZE, {0}};
            new_size = inlined_size(root, choose, &trial);
        }
        // Then these functions are not why the kernel is large.
        if (new_size > size / 2 && size <= MOST_INSTRUCTIONS) continue;
        EACH(routine, trial.chosen) make_head(routine->function);
        kernel->keeps_functions = true;
        size = new_size;
    }
}

// Inlining copies a function once for each caller above it. So a long chain of calls is inlined in
// pieces, which share_functions joins.
static void cut_chains(Routine *root) {
    enum { PIECE_DEPTH = 64 };
    if (root->depth <= PIECE_DEPTH) return;
    Routines routines = reached_from(root);
    EACH(routine, routines)
        if (routine != root && routine->depth && routine->depth % PIECE_DEPTH == 0)
            make_head(routine->function);
}

void keep_functions(Translation *translation) {
    Map known = {0};
    EACH(kernel, translation->kernels)
        keep(&translation->details[kernel_index], routine_of(kernel, &known));
    EACH(kernel, translation->kernels)
        if (!translation->details[kernel_index].keeps_functions)
            cut_chains(routine_of(kernel, &known));
}
