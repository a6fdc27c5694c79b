// Experiments on what a device's kernels can reach, which no query can be trusted to tell.
#pragma once

#include "runtime/device/device.h"

// Settles the profile's real_pointers: the first way of making addressed buffers (addressed.h) in
// which a kernel gets from one buffer to another by adding the distance between them. Unlocks.
Status trial_real_pointers(Device *device);

// The kernel that trial_sharing takes, for the caller to release. Unlocks.
Status trial_kernel(Device *device, cl_kernel *kernel);
// Whether kernels work in the very host memory that a buffer was made over, which nothing is using
// yet. A driver may quietly make a copy for one buffer, though it did not for a smaller one.
bool trial_sharing(Device *device, cl_kernel kernel, cl_mem buffer, void *host, size_t size);
