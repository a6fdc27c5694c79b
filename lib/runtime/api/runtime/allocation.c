// The runtime API's functions that allocate and free device, pinned and managed memory, and that
// say what a pointer points to. Memory pools are here too: a pool is where cudaMallocAsync takes
// memory from, in a stream's order.
#include "runtime/api/runtime/api.h"
#include "runtime/work/allocation.h"
#include "runtime/work/advice.h"
#include "runtime/work/ordered.h"
#include "runtime/work/pools.h"

cudaError_t cudaMalloc(void **pointer, size_t size) { return API(user_allocate(size, pointer)); }
cudaError_t cudaFree(void *pointer) { return API(user_free(pointer)); }

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height) {
    return API(user_allocate_pitched(pointer, pitch, (Extent){width, height, 1}));
}

cudaError_t cudaMalloc3D(struct cudaPitchedPtr *pointer, struct cudaExtent extent) {
    if (!pointer) return record_error(cudaErrorInvalidValue);
    pointer->xsize = extent.width;
    pointer->ysize = extent.height;
    return API(user_allocate_pitched(&pointer->ptr, &pointer->pitch, extent));
}

cudaError_t cudaMallocManaged(void **pointer, size_t size, unsigned flags) {
    return API(user_allocate_host(RANGE_MANAGED, pointer, size, flags));
}
cudaError_t cudaMallocHost(void **pointer, size_t size) {
    return API(user_allocate_host(RANGE_PINNED, pointer, size, cudaHostAllocDefault));
}
cudaError_t cudaHostAlloc(void **pointer, size_t size, unsigned flags) {
    return API(user_allocate_host(RANGE_PINNED, pointer, size, flags));
}

cudaError_t cudaFreeHost(void *pointer) { return API(user_free_host(RANGE_PINNED, pointer)); }
cudaError_t cudaHostUnregister(void *pointer) {
    return API(user_free_host(RANGE_REGISTERED, pointer));
}

cudaError_t cudaHostRegister(void *pointer, size_t size, unsigned flags) {
    return API(user_register_host(pointer, size, flags));
}

cudaError_t cudaHostGetDevicePointer(void **devicePointer, void *hostPointer, unsigned flags) {
    return API(user_map_host(devicePointer, hostPointer, flags));
}

cudaError_t cudaHostGetFlags(unsigned *flags, void *pointer) {
    return API(user_host_flags(flags, pointer));
}

cudaError_t cudaMemGetInfo(size_t *available, size_t *total) {
    return API(user_memory_info(available, total));
}

static Status describe_pointer(struct cudaPointerAttributes *attributes, void *pointer) {
    REQUIRE(attributes);
    TRY(devices_start());
    const HostRange *range = host_find((Address)pointer);
    const Allocation *allocation = memory_find((Address)pointer);
    *attributes =
        (struct cudaPointerAttributes){.device = cudaInvalidDeviceId, .hostPointer = pointer};
    if (range) {
        attributes->type = range_is_managed(range) ? cudaMemoryTypeManaged : cudaMemoryTypeHost;
        attributes->device = range->owner ? range->owner->ordinal : this_thread.device;
        attributes->devicePointer = pointer;
    } else if (allocation) {
        *attributes = (struct cudaPointerAttributes){.type = cudaMemoryTypeDevice,
                                                     .device = allocation->device->ordinal,
                                                     .devicePointer = pointer};
    }
    return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes,
                                     const void *pointer) {
    return API(describe_pointer(attributes, (void *)pointer));
}

cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol) {
    Address address;
    size_t size;
    Status status =
        API(pointer ? registry_variable(symbol, &address, &size) : cudaErrorInvalidValue);
    if (!status) *pointer = (void *)address;
    return status;
}

cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol) {
    Address address;
    return API(size ? registry_variable(symbol, &address, size) : cudaErrorInvalidValue);
}

cudaError_t cudaMemAdvise_v2(const void *pointer, size_t size, enum cudaMemoryAdvise advice,
                             struct cudaMemLocation location) {
    return API(managed_advise(pointer, size, advice, location));
}

cudaError_t cudaMemAdvise_v1(const void *pointer, size_t size, enum cudaMemoryAdvise advice,
                             int device) {
    return cudaMemAdvise_v2(pointer, size, advice, location_of(device));
}

cudaError_t cudaMemPrefetchAsync_v2(const void *pointer, size_t size,
                                    struct cudaMemLocation location, unsigned flags,
                                    cudaStream_t stream) {
    return API(flags ? cudaErrorInvalidValue : managed_prefetch(pointer, size, location, stream));
}

cudaError_t cudaMemPrefetchAsync_v1(const void *pointer, size_t size, int device,
                                    cudaStream_t stream) {
    return cudaMemPrefetchAsync_v2(pointer, size, location_of(device), 0, stream);
}

cudaError_t cudaMemRangeGetAttribute(void *value, size_t valueSize,
                                     enum cudaMemRangeAttribute attribute, const void *pointer,
                                     size_t size) {
    return API(managed_describe(&value, &valueSize, &attribute, 1, pointer, size));
}

cudaError_t cudaMemRangeGetAttributes(void **values, size_t *valueSizes,
                                      enum cudaMemRangeAttribute *attributes, size_t count,
                                      const void *pointer, size_t size) {
    return API(managed_describe(values, valueSizes, attributes, count, pointer, size));
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer, size_t size,
                                     unsigned flags) {
    return API(managed_attach(stream, pointer, size, flags));
}

cudaError_t cudaMallocAsync(void **pointer, size_t size, cudaStream_t stream) {
    return API(ordered_allocate(NULL, stream, size, pointer));
}

cudaError_t cudaMallocFromPoolAsync(void **pointer, size_t size, cudaMemPool_t pool,
                                    cudaStream_t stream) {
    return API(pool ? ordered_allocate(pool, stream, size, pointer) : cudaErrorInvalidValue);
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream) {
    return API(ordered_free(stream, pointer));
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device) {
    return API(user_pool_of_device(pool, device, true));
}
cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *pool, int device) {
    return API(user_pool_of_device(pool, device, false));
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool) {
    return API(user_pool_choose(device, pool));
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t *pool, const struct cudaMemPoolProps *properties) {
    return API(user_pool_create(pool, properties));
}
cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) { return API(pool_destroy(pool)); }

// A pool keeps nothing in reserve, so it is always trimmed.
cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t keep) {
    Pool *resolved;
    (void)keep;
    return API(pool_resolve(pool, &resolved));
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute,
                                    void *value) {
    return API(pool_set_attribute(pool, attribute, value));
}
cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute,
                                    void *value) {
    return API(pool_get_attribute(pool, attribute, value));
}

cudaError_t cudaMemPoolGetAccess(enum cudaMemAccessFlags *flags, cudaMemPool_t pool,
                                 struct cudaMemLocation *location) {
    return API(user_pool_get_access(flags, pool, location));
}

cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool, const struct cudaMemAccessDesc *accesses,
                                 size_t count) {
    return API(user_pool_set_access(pool, accesses, count));
}
