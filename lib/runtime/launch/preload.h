// Loads, as a device is opened, the kernels that earlier runs of the program launched.
#pragma once

#include "runtime/module/module.h"

// For a function's first launch, once it has been planned.
void preload_note(Function *function, Device *device);
// Whether this program has never opened the device with this cache, and so will have to compile.
bool preload_is_first_run(const Device *device);
// A bit for each device that has been opened, and whose kernels have yet to be loaded.
extern unsigned preloads_due;
// Unlocks.
void preload_kernels(void);
