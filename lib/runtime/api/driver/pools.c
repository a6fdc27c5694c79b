// The driver API's functions that allocate and free in a stream's order, and for the pools that
// such memory comes from. Pools are the same objects as the runtime API's.
#include "runtime/work/pools.h"
#include "runtime/api/driver/face.h"
#include "runtime/work/ordered.h"

CUresult cuMemAllocAsync(CUdeviceptr *address, size_t bytes, CUstream stream) {
    return ON_STREAM(stream, ordered_allocate(NULL, stream, bytes, TWIN(void *, address)));
}
CUresult cuMemAllocFromPoolAsync(CUdeviceptr *address, size_t bytes, CUmemoryPool pool,
                                 CUstream stream) {
    if (!pool) return CUDA_ERROR_INVALID_VALUE;
    return ON_STREAM(stream, ordered_allocate(pool, stream, bytes, TWIN(void *, address)));
}
CUresult cuMemFreeAsync(CUdeviceptr address, CUstream stream) {
    return ON_STREAM(stream, ordered_free(stream, pointer_of(address)));
}

CUresult cuDeviceGetDefaultMemPool(CUmemoryPool *pool, CUdevice device) {
    return STARTED(user_pool_of_device(pool, device, true));
}
CUresult cuDeviceGetMemPool(CUmemoryPool *pool, CUdevice device) {
    return STARTED(user_pool_of_device(pool, device, false));
}
CUresult cuDeviceSetMemPool(CUdevice device, CUmemoryPool pool) {
    return STARTED(user_pool_choose(device, pool));
}
CUresult cuMemPoolCreate(CUmemoryPool *pool, const CUmemPoolProps *properties) {
    return STARTED(user_pool_create(pool, TWIN(struct cudaMemPoolProps, properties)));
}
CUresult cuMemPoolDestroy(CUmemoryPool pool) { return STARTED(pool_destroy(pool)); }
CUresult cuMemPoolTrimTo(CUmemoryPool pool, size_t keep) {
    (void)keep; // a pool keeps nothing in reserve
    return STARTED(pool_resolve(pool, &(Pool *){NULL}));
}
CUresult cuMemPoolGetAttribute(CUmemoryPool pool, CUmemPool_attribute attribute, void *value) {
    return STARTED(pool_get_attribute(pool, (enum cudaMemPoolAttr)attribute, value));
}
CUresult cuMemPoolSetAttribute(CUmemoryPool pool, CUmemPool_attribute attribute, void *value) {
    return STARTED(pool_set_attribute(pool, (enum cudaMemPoolAttr)attribute, value));
}
CUresult cuMemPoolGetAccess(CUmemAccess_flags *flags, CUmemoryPool pool, CUmemLocation *location) {
    return STARTED(user_pool_get_access(TWIN(enum cudaMemAccessFlags, flags), pool,
                                        TWIN(struct cudaMemLocation, location)));
}
CUresult cuMemPoolSetAccess(CUmemoryPool pool, const CUmemAccessDesc *accesses, size_t count) {
    return STARTED(user_pool_set_access(pool, TWIN(struct cudaMemAccessDesc, accesses), count));
}

// Graphs' allocations

CUresult cuDeviceGetGraphMemAttribute(CUdevice device, CUgraphMem_attribute attribute,
                                      void *value) {
    return STARTED(
        graph_memory_get_attribute(device, (enum cudaGraphMemAttributeType)attribute, value));
}
CUresult cuDeviceSetGraphMemAttribute(CUdevice device, CUgraphMem_attribute attribute,
                                      void *value) {
    return STARTED(
        graph_memory_set_attribute(device, (enum cudaGraphMemAttributeType)attribute, value));
}
// Graphs keep nothing in reserve either.
CUresult cuDeviceGraphMemTrim(CUdevice device) { return FOR_DEVICE(device, cudaSuccess); }
