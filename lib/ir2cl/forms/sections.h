// A section is a part of a kernel that the whole block enters together and leaves together, and in
// which threads part and come to synchronisation points. Outside its sections, a kernel can keep
// its branches and barriers as they are.
#pragma once

#include "ir2cl/analysis/sync.h"
#include "ir2cl/analysis/uniformity.h"

// What is known of who comes to a kernel's points together, leaving out threads that will exit.
typedef struct {
    Uniformity block, warp;
    bool joins_late;
    Map unequal_masks; // points; see masks.h
} Arrivals;

// With ACROSS_WARP, the answer holds only where blockDim.x is a multiple of 32.
Arrivals analyse_arrivals(const Flow *flow, Across warps);
// Whether the threads that a point waits for, exited ones apart, can only ever be at that point.
bool meets_in_place(const Arrivals *arrivals, Value point);

typedef struct {
    Value jump;            // the branch into it
    Block start;           // which that leads to
    Value end;             // a STEP_CALL, at which all threads leave it
    const FlowNode *loop;  // around it, or NULL; once it is cut
    size_t first, last;    // the numbers of its first point and of its end; once it is cut
    bool waits;            // some point does not meet in place, so threads may have to wait at any
    bool precedes_barrier; // so a thread that has left it is not on its way to exit
} Section;

typedef struct {
    VECTOR(Section *) all;
    Map holding; // block -> its section
} Sections;

// Gives each section a block to start with and one to end with, and adds a STEP_CALL where the ways
// from several points join before much code. A kernel that `may_fail` can stop one thread while
// another polls for it.
Sections mark_sections(Value function, Across warps, bool may_fail);
