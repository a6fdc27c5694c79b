// On a device that has_multiprocessors, a kernel's registers decide how many of its threads run at
// once. This finds the limits on them that are worth asking for.
#pragma once

#include "runtime/base/core.h"

// The most that let a block of this many threads launch, or 0 if any number would.
uint32_t registers_to_launch(size_t threads);
// The most that let such blocks fill a multiprocessor, if the kernel takes only a few more. Else 0.
uint32_t registers_to_fill(const struct cudaDeviceProp *device, uint32_t used, size_t threads,
                           size_t shared_bytes);
