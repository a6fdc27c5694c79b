// Builds kernels before they are first launched, while the cache is cold.
#pragma once

#include "runtime/plan/plan.h"

// Makes the build that such a launch would need. Unlocks.
Status prebuild_kernel(Function *function, Device *device, Guess guess);
// For a kernel's first launch, once it has its plan.
void prebuild_after(Function *launched, Device *device, const Plan *plan);
