// Decides when a fused kernel (module/fused_source.h) is built, and whether it is used.
#pragma once

#include "runtime/module/fused_source.h"

// Some launches that one fused kernel could run.
typedef struct {
    Members members;
    dim3 block;
    size_t steps;
    bool has_wide_steps; // of several blocks
    uint64_t time;       // the nanoseconds that they take apart
} Candidate;

// Whether a launch of this build is so short that it is mostly overhead.
bool fused_may_gain(const Variant *general);
// Gives the kernel if the launches are to be fused now, and otherwise NULL. Unlocks.
Function *fused_choose(Device *device, const Candidate *candidate);
