// Which blocks of a launch run at the same time. That matters to a kernel that waits, since its
// blocks may be waiting for each other.
#pragma once

#include "runtime/plan/plan.h"

static inline size_t volume_of(dim3 size) { return (size_t)size.x * size.y * size.z; }

// Whether the grid is small enough for a GPU of the reported size to hold all of it.
bool launch_may_be_resident(const Function *function, const Device *device, const Launch *launch);
// How many threads a multiprocessor then holds, in whole warps.
uint32_t launch_resident_threads(const Device *device, const Launch *launch);
// How many blocks of such a grid are sure to run at once.
size_t device_sure_blocks(const Device *device);

size_t function_max_threads(const Function *function);
// The occupancy: how many blocks one multiprocessor of the reported size holds.
size_t function_resident_blocks(const Function *function, const Device *device, size_t threads,
                                size_t dynamic_bytes);
