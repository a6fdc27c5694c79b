// The driver API's functions that allocate and free memory, and that say what an address points to.
// A CUdeviceptr is the runtime API's device pointer as an integer. Device memory is marked with the
// context that allocated it, so that destroying the context can free it.
#include <search.h>

#include "runtime/api/driver/face.h"
#include "runtime/memory/virtual.h"
#include "runtime/transfer/pool.h"
#include "runtime/work/allocation.h"
#include "runtime/work/ordered.h"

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

static Status allocate_in_stream(CUdeviceptr *address, size_t bytes, CUstream stream) {
    void *pointer;
    REQUIRE(address);
    TRY(ordered_allocate(NULL, stream, bytes, &pointer));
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
CUresult cuMemAllocAsync(CUdeviceptr *address, size_t bytes, CUstream stream) {
    return ON_STREAM(stream, allocate_in_stream(address, bytes, stream));
}
CUresult cuMemFree(CUdeviceptr address) { return STARTED(user_free(pointer_of(address))); }
CUresult cuMemFreeAsync(CUdeviceptr address, CUstream stream) {
    return ON_STREAM(stream, ordered_free(stream, pointer_of(address)));
}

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

static Status get_range(CUdeviceptr *base, size_t *bytes, Address address) {
    const HostRange *range = host_find(address);
    const Allocation *allocation = memory_find(address);
    if (!range && !allocation) return cudaErrorSymbolNotFound;
    const Piece *piece = piece_at(address);
    if (base) *base = range ? range->address : piece ? piece->address : allocation->address;
    if (bytes) *bytes = range ? range->size : piece ? piece->size : allocation->size;
    return cudaSuccess;
}

static Status get_owner(CUcontext *handle, Device *device, const Allocation *allocation) {
    DriverContext *context;
    if (!allocation || context_resolve(allocation->context, &context))
        TRY(context_of_device(device, &context));
    *handle = context->handle;
    return cudaSuccess;
}

static Status get_attribute(void *value, CUpointer_attribute attribute, Address address) {
    const HostRange *range = host_find(address);
    const Allocation *allocation = range ? NULL : memory_find(address);
    REQUIRE(value && (range || allocation));
    Device *device = allocation     ? allocation->device
                     : range->owner ? range->owner
                                    : &devices[this_thread.device];
    bool is_managed = range && range_is_managed(range);
    unsigned number;
    switch (attribute) {
    case CU_POINTER_ATTRIBUTE_CONTEXT: return get_owner(value, device, allocation);
    case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR: return get_range(value, NULL, address);
    case CU_POINTER_ATTRIBUTE_RANGE_SIZE: return get_range(NULL, value, address);
    case CU_POINTER_ATTRIBUTE_DEVICE_POINTER: return give_address(value, (void *)address);
    case CU_POINTER_ATTRIBUTE_HOST_POINTER:
        return range ? give_address(value, (void *)address) : cudaErrorInvalidValue;
    case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
        number = range && !is_managed ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE;
        break;
    case CU_POINTER_ATTRIBUTE_BUFFER_ID:
        *(unsigned long long *)value = range ? range->id : allocation->id;
        return cudaSuccess;
    // Only cuPointerSetAttribute would turn it on.
    case CU_POINTER_ATTRIBUTE_SYNC_MEMOPS:
    case CU_POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE: number = 0; break;
    case CU_POINTER_ATTRIBUTE_MAPPED: number = 1; break;
    case CU_POINTER_ATTRIBUTE_IS_MANAGED: number = is_managed; break;
    case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL: number = (unsigned)device->ordinal; break;
    default: return cudaErrorNotSupported;
    }
    *(unsigned *)value = number;
    return cudaSuccess;
}

CUresult cuMemGetAddressRange(CUdeviceptr *base, size_t *bytes, CUdeviceptr address) {
    return IN_CONTEXT(get_range(base, bytes, address));
}
CUresult cuPointerGetAttribute(void *value, CUpointer_attribute attribute, CUdeviceptr address) {
    return STARTED(get_attribute(value, attribute, address));
}
