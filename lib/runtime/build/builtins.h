// OpenCL promises little of the built-ins that reach a GPU's own arithmetic: mad may or may not
// fuse, and a native_ function may have any error. Some drivers also understate what they have. So
// each built-in that lib/device would like to use has an entry in the profile, which an experiment
// fills in when a kernel's source first mentions that entry's macro.
#pragma once

#include "runtime/device/device.h"

// Fills in the entries that the source mentions. Unlocks.
Status probe_builtins(Device *device, const char *source);

// One of those experiments (matrix_units.c). Unlocks.
Status try_matrix_units(Device *device, bool *passed);
