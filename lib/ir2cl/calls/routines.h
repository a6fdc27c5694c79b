// The call graph with sizes, from which passes work out what inlining would cost without doing it.
// A routine is a function with a body. Sizes count LLVM instructions.
#pragma once

#include "ir2cl/ir/ir.h"

enum { MOST_INSTRUCTIONS = 1 << 24 }; // in a kernel

// What a routine and those that it calls ask of the other threads. Each level asks more.
typedef enum {
    WORKS_ALONE,
    SYNCHRONISES,      // it waits for threads that it names, at barriers or warp functions
    NEEDS_CONVERGENCE, // it counts on the lanes of its warp to be at the same place
} Teamwork;

typedef struct Routine Routine;
typedef VECTOR(Routine *) Routines;
struct Routine {
    Value function;
    size_t size;
    size_t depth;     // of the calls within it, recursion apart
    Routines callees; // one for each call
    Teamwork teamwork;
};

// `known` holds the routines found so far. They are stale once their functions change.
Routine *routine_of(Value function, Map *known);
// It and all that it reaches. Each comes before its callees, recursion apart.
Routines reached_from(Routine *root);
// The size of those, with each counted once.
size_t source_size(Routine *root);

// Whether a routine that has this size once its own calls are inlined is kept, and not inlined.
typedef bool (*Keeps)(const Routine *routine, size_t size, void *context);
// The size of the root after inlining, with one copy of each routine that is kept. `keeps` may be
// NULL. Sizes stop at SIZE_MAX / 2.
size_t inlined_size(Routine *root, Keeps keeps, void *context);

// How far inlining may take a kernel beyond the size of its source. The more there is to lose by
// keeping functions, the further.
typedef enum { GROWTH_SMALL, GROWTH_LARGE, GROWTH_HUGE } Growth;
bool exceeds(Growth growth, size_t size, size_t source);
