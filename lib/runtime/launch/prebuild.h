// Builds kernels before they are first launched, while the cache is cold.
#pragma once

#include "runtime/plan/plan.h"

// For a kernel's first launch, once it has its plan.
void prebuild_after(Function *launched, Device *device, const Plan *plan);
