// Which blocks of a launch run at the same time. That matters to a kernel that waits, since its
// blocks may be waiting for each other. launch.h has the figures that the API reports.
#pragma once

#include "runtime/launch/launch.h"

static inline size_t volume_of(dim3 size) { return (size_t)size.x * size.y * size.z; }

// Whether the grid is small enough for a GPU of the reported size to hold all of it.
bool launch_may_be_resident(const Function *function, const Device *device, const Launch *launch);
// How many threads a multiprocessor then holds, in whole warps.
uint32_t launch_resident_threads(const Device *device, const Launch *launch);
// How many blocks of such a grid are sure to run at once.
size_t device_sure_blocks(const Device *device);
