// Builds and measures the call graph that routines.h describes.
#include "ir2cl/calls/routines.h"

#include "ir2cl/analysis/call_graph.h"
#include "ir2cl/analysis/sync.h"

enum { KEPT_CALL_SIZE = 32 }; // about what share_functions makes of one

// Old code passes data between lanes through volatile memory or past a fence, with no barrier.
static Teamwork teamwork_of(Value instruction) {
    const Sync *sync = sync_of(instruction);
    if (sync)
        return sync->scope == SYNC_CONVERGE || is_matrix(sync) ? NEEDS_CONVERGENCE : SYNCHRONISES;
    if (LLVMGetMetadata(instruction, never_waits_mark())) return WORKS_ALONE;
    bool is_marked = address_of(instruction) ? LLVMGetVolatile(instruction) : is_fence(instruction);
    return is_marked || is_call_to(instruction, "__cocl_native_warps") ? NEEDS_CONVERGENCE
                                                                       : WORKS_ALONE;
}

Routine *routine_of(Value function, Map *known) {
    Routine *routine = map_get(known, function);
    if (routine) return routine;
    routine = NEW(Routine, 1);
    routine->function = function;
    map_put(known, function, routine);
    size_t depth = 0;
    Values instructions = instructions_of(function);
    EACH(instruction, instructions) {
        Value called = defined_callee(instruction);
        Routine *callee = called ? routine_of(called, known) : NULL;
        Teamwork teamwork = callee ? callee->teamwork : teamwork_of(instruction);
        if (teamwork > routine->teamwork) routine->teamwork = teamwork;
        if (callee) PUSH(routine->callees, callee);
        if (callee && callee->depth >= depth) depth = callee->depth + 1;
    }
    routine->size = instructions.count;
    routine->depth = depth;
    return routine;
}

static void add_callees_first(Routine *routine, Map *seen, Routines *order) {
    if (map_get(seen, routine)) return;
    map_put(seen, routine, routine);
    EACH(callee, routine->callees) add_callees_first(callee, seen, order);
    PUSH(*order, routine);
}

Routines reached_from(Routine *root) {
    Routines backwards = {0}, order = {0};
    add_callees_first(root, &(Map){0}, &backwards);
    while (backwards.count) PUSH(order, backwards.items[--backwards.count]);
    return order;
}

size_t source_size(Routine *root) {
    Routines routines = reached_from(root);
    size_t size = 0;
    EACH(routine, routines) size += routine->size;
    return size;
}

static size_t add_sizes(size_t a, size_t b) { return smaller(a + b, SIZE_MAX / 2); }

size_t inlined_size(Routine *root, Keeps keeps, void *context) {
    Routines routines = reached_from(root);
    Map call_sizes = {0};
    size_t total = 0;
    while (routines.count) {
        const Routine *routine = routines.items[--routines.count];
        size_t size = routine->size;
        EACH(callee, routine->callees) size = add_sizes(size, map_get_number(&call_sizes, callee));
        bool stays = routine == root || (keeps && keeps(routine, size, context));
        if (stays) total = add_sizes(total, size);
        map_put_number(&call_sizes, routine, stays ? KEPT_CALL_SIZE : size);
    }
    return total;
}

bool exceeds(Growth growth, size_t size, size_t source) {
    static const struct {
        size_t size, factor;
    } allowed[] = {
        [GROWTH_SMALL] = {1 << 15, 8},
        [GROWTH_LARGE] = {1 << 17, 64},
        [GROWTH_HUGE] = {1 << 20, 256},
    };
    return size > MOST_INSTRUCTIONS ||
           (size > allowed[growth].size && size > allowed[growth].factor * source);
}
