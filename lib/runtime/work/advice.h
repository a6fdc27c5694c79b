// A program's hints about managed memory, which has one address for the host and every device.
#pragma once

#include "runtime/base/core.h"

// Takes an ordinal, or cudaCpuDeviceId for the host.
struct cudaMemLocation location_of(int device);
Status managed_advise(const void *pointer, size_t size, enum cudaMemoryAdvise advice,
                      struct cudaMemLocation location);
Status managed_prefetch(const void *pointer, size_t size, struct cudaMemLocation location,
                        cudaStream_t handle);
Status managed_attach(cudaStream_t handle, void *pointer, size_t size, unsigned flags);
// Fills in each of the `values` with what has been said of all those bytes.
Status managed_describe(void *const *values, const size_t *value_sizes,
                        const enum cudaMemRangeAttribute *attributes, size_t count,
                        const void *pointer, size_t size);
