// Estimates strides: how much a value changes from one lane of a warp to the next. An address whose
// stride is its element's size, for instance, vectorises well on a CPU. These are guesses, good
// only for choosing between two right ways to run a kernel.
#pragma once

#include "ir2cl/analysis/uniformity.h"

typedef struct {
    const Uniformity *warp; // ACROSS_WARP | ACROSS_IN_STEP
    Map known;
} Strides;

enum { MOST_STRIDE = 1 << 16, IRREGULAR = MOST_STRIDE + 1 };

// In bytes, for a pointer. It is beyond MOST_STRIDE either way if there is none.
int64_t stride_of(Strides *strides, Value value);
// Whether there is one, or could be once the kernel's arguments are constants.
bool may_have_stride(Strides *strides, Value value);
// Whether only one thread of a row or a warp comes to a node, as under `if (lane == 0)`.
bool is_for_one_lane(Strides *strides, const FlowNode *node);
bool is_branch_for_one_lane(Strides *strides, const FlowNode *node); // the first such node
// What `next` adds to a phi, or NULL if it is not such a sum.
Value step_of(Value phi, Value next);
