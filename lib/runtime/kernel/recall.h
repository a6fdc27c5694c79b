// Loads, as a device is opened, the kernels that the program launched when it last ran.
#pragma once

#include "runtime/kernel/module.h"

// For a function's first launch, once it has been planned.
void recall_note(Function *function, Device *device);
// Does the loading for the devices that have been opened since the last call. Unlocks.
void recall_kernels(void);
