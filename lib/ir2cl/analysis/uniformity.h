// Finds which values are uniform, meaning the same for all threads of a block or of a warp, and
// which blocks of code those threads reach together. This decides whether a barrier can stay an
// OpenCL barrier, and which values need only one copy.
#pragma once

#include "ir2cl/analysis/flow.h"

typedef enum {
    ACROSS_BLOCK = 0,
    ACROSS_WARP = 1,    // where blockDim.x is a multiple of 32
    ACROSS_STAYING = 2, // add this to leave out threads that will exit with no more synchronising
    // Add this to compare only threads on the same turn of each loop. Needs phis for the values
    // that leave a loop.
    ACROSS_IN_STEP = 4,
    ACROSS_ANY_SHAPE = 8, // add this to ACROSS_WARP for an answer that holds for any blockDim.x
} Across;

typedef struct {
    Map *varying; // values; copies of an answer share both maps
    Map *parted;  // blocks
    // Threads come together in a loop after different numbers of its turns, so running the earliest
    // code first won't gather them. ACROSS_IN_STEP is then ignored.
    bool joins_late;
} Uniformity;

Uniformity all_uniform(void);
// Needs lowered pointers. The flow keeps each answer, so a function that has changed needs a new
// one.
Uniformity analyse_uniformity(const Flow *flow, unsigned across);
// Frees those answers.
void forget_uniformity(const Flow *flow);
bool is_uniform(const Uniformity *uniformity, Value value);
bool is_reached_together(const Uniformity *uniformity, Value instruction);
