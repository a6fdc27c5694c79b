// The short way for a launch that is just like its kernel's last one.
#pragma once

#include "runtime/launch/launch.h"

// Follows each launch that took the long way and was queued.
void repeat_note(Function *function, const Plan *plan, dim3 grid);
// Queues the launch and gives its status, or queues none and returns false. Only the launch's
// sizes are read.
bool repeat_launch(Function *function, const Launch *launch, void *const *arguments,
                   cudaStream_t handle, Status *status);
