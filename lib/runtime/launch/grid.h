// Turns a CUDA grid into OpenCL's sizes, and queues it: whole, or in slices
// (module/slice_source.h).
#pragma once

#include "runtime/launch/bind.h"

void find_global_size(const Plan *plan, dim3 grid, size_t global[3]);
// As plan_prepare_launch, on a device that needs it. Unlocks.
Status grid_prepare_launch(Function *function, const Plan *plan, dim3 grid);
// How many work-groups run in one OpenCL launch, and so need spilled shared memory at once.
size_t groups_in_slice(const Dispatch *dispatch);
// Queues a dispatch whose build is sliced. The event, if one is wanted, is the last slice's.
Status enqueue_slices(const Dispatch *dispatch, cl_event *event);
