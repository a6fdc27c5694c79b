// The program's own device memory: plain, stream-ordered, and owned by graphs.
#pragma once

#include "runtime/memory/memory.h"

typedef struct {
    Device *device;
    size_t max_bytes; // or 0
    uint64_t attributes[cudaMemPoolAttrUsedMemHigh + 1];
} Pool;

// Memory that a graph's node allocates or frees. It names the context, which a reset may end.
typedef struct {
    Address address;
    uint64_t context_id;
} GraphMemory;

// cudaMalloc and cudaFree, the second of which also takes managed memory. Both unlock.
Status user_allocate(size_t size, void **pointer);
Status user_free(void *pointer);

Status pool_create(Device *device, size_t max_bytes, cudaMemPool_t *handle);
Status pool_destroy(cudaMemPool_t handle);
Status pool_resolve(cudaMemPool_t handle, Pool **pool);
// Makes sure that the device has its default pool.
Status pools_start(Device *device);
void pools_close(Device *device);
Status pool_get_attribute(cudaMemPool_t handle, enum cudaMemPoolAttr attribute, void *value);
Status pool_set_attribute(cudaMemPool_t handle, enum cudaMemPoolAttr attribute, const void *value);

// The pool that a stream allocates from: its device's current one, if the handle is NULL.
Status pool_choose(cudaMemPool_t *handle, const Stream *stream, Pool **pool);
// These take a stream that is not capturing. The first unlocks.
Status pool_allocate(cudaMemPool_t handle, Stream *stream, size_t size, void **pointer);
Status pool_free(Stream *stream, void *pointer);

// The caller has the first hold.
Status graph_memory_create(Device *device, size_t size, GraphMemory *memory);
Status graph_memory_at(void *pointer, GraphMemory *memory);
// NULL after a reset.
Allocation *graph_memory_find(const GraphMemory *memory);
void graph_memory_hold(const GraphMemory *memory);
void graph_memory_drop(const GraphMemory *memory);
// What graphs hold on a device now, and the most they have held.
uint64_t graph_memory_bytes(const Device *device, bool highest);
void graph_memory_forget_highest(const Device *device);
