// A kernel gets its dynamic shared memory and its warps' scratch memory as `local` pointer
// arguments, whose sizes are given at each launch. Some drivers ignore those sizes (the profile's
// ignores_local_sizes). There each build declares arrays of its own, and points the arguments at
// them. The runtime adds that to the source, so it serves the kernels of older images too.
#pragma once

#include "runtime/module/variant.h"

// Sets the recipe's sizes for a launch that needs these, if the device needs arrays.
void local_arrays_size(Recipe *recipe, const DeviceInfo *info, size_t shared_bytes,
                       size_t scratch_bytes);
// Takes a form's source, and returns it with the recipe's arrays; NULL if there is no memory.
char *local_arrays_declare(char *source, const Recipe *recipe);
