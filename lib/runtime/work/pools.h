// Memory pools as a program sees them: by ordinal and handle, with every argument checked. A pool
// is where cudaMallocAsync takes memory from. Graphs have a count of their own for each device.
#pragma once

#include "runtime/transfer/pool.h"

// The device's default pool, or else its current one.
Status user_pool_of_device(cudaMemPool_t *pool, int ordinal, bool is_default);
Status user_pool_choose(int ordinal, cudaMemPool_t handle);
Status user_pool_create(cudaMemPool_t *pool, const struct cudaMemPoolProps *properties);
Status user_pool_get_access(enum cudaMemAccessFlags *flags, cudaMemPool_t handle,
                            const struct cudaMemLocation *location);
Status user_pool_set_access(cudaMemPool_t pool, const struct cudaMemAccessDesc *accesses,
                            size_t count);

Status graph_memory_get_attribute(int ordinal, enum cudaGraphMemAttributeType attribute,
                                  uint64_t *value);
Status graph_memory_set_attribute(int ordinal, enum cudaGraphMemAttributeType attribute,
                                  const uint64_t *value);
