// The driver API's functions that allocate and free memory, and take hints about managed memory.
// A CUdeviceptr is the runtime API's device pointer as an integer. Device memory is marked with the
// context that allocated it, so that destroying the context can free it.
#include <search.h>

#include "runtime/api/driver/face.h"
#include "runtime/transfer/pool.h"
#include "runtime/work/allocation.h"

// Notes which context the new memory goes with.
static Status claim(CUdeviceptr *address, const void *pointer) {
    DriverContext *context;
    Allocation *allocation = memory_find((Address)pointer);
    if (allocation && !context_current(&context)) allocation->context = context->handle;
    return give_address(address, pointer);
}

static Status allocate(CUdeviceptr *address, size_t bytes) {
    void *pointer;
    REQUIRE(address && bytes);
    TRY(user_allocate(bytes, &pointer));
    return claim(address, pointer);
}

static Status allocate_pitched(CUdeviceptr *address, size_t *pitch, size_t width, size_t height,
                               unsigned element_bytes) {
    void *pointer;
    REQUIRE(address && width && height &&
            (element_bytes == 4 || element_bytes == 8 || element_bytes == 16));
    TRY(user_allocate_pitched(&pointer, pitch, (Extent){width, height, 1}));
    return claim(address, pointer);
}

static Status allocate_managed(CUdeviceptr *address, size_t bytes, unsigned flags) {
    void *pointer;
    REQUIRE(address && bytes);
    TRY(user_allocate_host(RANGE_MANAGED, &pointer, bytes, flags));
    return give_address(address, pointer);
}

typedef struct {
    CUcontext context;
    void **pointers;
    size_t count;
} Owned;

// Counts a context's allocations, and lists them once there is room.
static void visit(const void *node, VISIT when, void *data) {
    const Allocation *allocation = *(Allocation *const *)node;
    Owned *owned = data;
    if ((when != postorder && when != leaf) || allocation->kind != ALLOCATION_USER ||
        allocation->context != owned->context)
        return;
    if (owned->pointers) owned->pointers[owned->count] = (void *)allocation->address;
    owned->count++;
}

void allocations_free(const DriverContext *context) {
    if (!context->device->context) return;
    Owned owned = {context->handle, NULL, 0};
    twalk_r(context->device->memory->allocations, visit, &owned);
    owned = (Owned){context->handle, (void **)calloc(owned.count + 1, sizeof(void *)), 0};
    if (!owned.pointers) return;
    twalk_r(context->device->memory->allocations, visit, &owned);
    for (size_t i = 0; i < owned.count; i++) user_free(owned.pointers[i]);
    free((void *)owned.pointers);
}

CUresult cuMemGetInfo(size_t *available, size_t *total) {
    return IN_CONTEXT(user_memory_info(available, total));
}
CUresult cuMemAlloc(CUdeviceptr *address, size_t bytes) {
    return IN_CONTEXT(allocate(address, bytes));
}
CUresult cuMemAllocPitch(CUdeviceptr *address, size_t *pitch, size_t width, size_t height,
                         unsigned element_bytes) {
    return IN_CONTEXT(allocate_pitched(address, pitch, width, height, element_bytes));
}
CUresult cuMemAllocManaged(CUdeviceptr *address, size_t bytes, unsigned flags) {
    return IN_CONTEXT(allocate_managed(address, bytes, flags));
}
CUresult cuMemFree(CUdeviceptr address) { return STARTED(user_free(pointer_of(address))); }

static Status map_host(CUdeviceptr *address, void *pointer, unsigned flags) {
    TRY(user_map_host(&pointer, pointer, flags));
    return give_address(address, pointer);
}

CUresult cuMemAllocHost(void **pointer, size_t bytes) { return cuMemHostAlloc(pointer, bytes, 0); }
CUresult cuMemHostAlloc(void **pointer, size_t bytes, unsigned flags) {
    return IN_CONTEXT(user_allocate_host(RANGE_PINNED, pointer, bytes, flags));
}
CUresult cuMemFreeHost(void *pointer) { return STARTED(user_free_host(RANGE_PINNED, pointer)); }
CUresult cuMemHostGetDevicePointer(CUdeviceptr *address, void *pointer, unsigned flags) {
    return IN_CONTEXT(map_host(address, pointer, flags));
}
CUresult cuMemHostGetFlags(unsigned *flags, void *pointer) {
    return IN_CONTEXT(user_host_flags(flags, pointer));
}
CUresult cuMemHostRegister(void *pointer, size_t bytes, unsigned flags) {
    return IN_CONTEXT(user_register_host(pointer, bytes, flags));
}
CUresult cuMemHostUnregister(void *pointer) {
    return STARTED(user_free_host(RANGE_REGISTERED, pointer));
}
CUresult cuMemPrefetchAsync(CUdeviceptr address, size_t bytes, CUdevice device, CUstream stream) {
    return ON_STREAM(stream,
                     managed_prefetch(pointer_of(address), bytes, location_of(device), stream));
}
CUresult cuMemAdvise(CUdeviceptr address, size_t bytes, CUmem_advise advice, CUdevice device) {
    return IN_CONTEXT(managed_advise(pointer_of(address), bytes, (enum cudaMemoryAdvise)advice,
                                     location_of(device)));
}

static struct cudaMemLocation location_from(CUmemLocation given) {
    return (struct cudaMemLocation){(enum cudaMemLocationType)given.type, given.id};
}

CUresult cuMemPrefetchAsync_v2(CUdeviceptr address, size_t bytes, CUmemLocation location,
                               unsigned flags, CUstream stream) {
    if (flags) return CUDA_ERROR_INVALID_VALUE;
    return ON_STREAM(stream,
                     managed_prefetch(pointer_of(address), bytes, location_from(location), stream));
}
CUresult cuMemAdvise_v2(CUdeviceptr address, size_t bytes, CUmem_advise advice,
                        CUmemLocation location) {
    return IN_CONTEXT(managed_advise(pointer_of(address), bytes, (enum cudaMemoryAdvise)advice,
                                     location_from(location)));
}
CUresult cuMemRangeGetAttribute(void *value, size_t value_bytes, CUmem_range_attribute attribute,
                                CUdeviceptr address, size_t bytes) {
    enum cudaMemRangeAttribute twin = (enum cudaMemRangeAttribute)attribute;
    return IN_CONTEXT(managed_describe(&value, &value_bytes, &twin, 1, pointer_of(address), bytes));
}
CUresult cuMemRangeGetAttributes(void **values, size_t *value_bytes,
                                 CUmem_range_attribute *attributes, size_t count,
                                 CUdeviceptr address, size_t bytes) {
    return IN_CONTEXT(managed_describe(values, value_bytes,
                                       TWIN(enum cudaMemRangeAttribute, attributes), count,
                                       pointer_of(address), bytes));
}
