// What a program can ask about a kernel or set on it, on the calling thread's device. `host` names
// the kernel, by the address of its stub in host code or by its handle. Each function checks the
// program's arguments.
#pragma once

#include "runtime/base/core.h"

Status kernel_handle(cudaFunction_t *handle, const void *host);
Status kernel_name(const char **name, const void *host);
Status kernel_parameter(const void *host, size_t index, size_t *offset, size_t *size);
Status kernel_attributes(struct cudaFuncAttributes *attributes, const void *host);
Status kernel_set_attribute(const void *host, enum cudaFuncAttribute attribute, int value);
Status kernel_set_cache_config(const void *host, enum cudaFuncCache config);
Status kernel_set_bank_size(const void *host, enum cudaSharedMemConfig config);

// How many blocks one multiprocessor holds at once.
Status kernel_occupancy(int *blocks, const void *host, int block_size, size_t shared_bytes,
                        unsigned flags);
// The most dynamic shared memory with which it still holds that many.
Status kernel_available_shared(size_t *shared_bytes, const void *host, int blocks, int block_size);

// The dynamic shared memory that a block of some size needs.
typedef size_t (*SharedBytesOf)(void *data, int block_size);
// Finds the largest block size among those that keep the most threads resident, and the grid that
// then fills the device. A `limit` above 0 bounds the size. Unlocks.
Status kernel_best_block(int *grid_size, int *block_size, const void *host,
                         SharedBytesOf shared_bytes_of, void *data, int limit, unsigned flags);
