// The driver API's functions that say what an address points to.
#include "runtime/api/driver/face.h"
#include "runtime/memory/virtual.h"

enum { ATTRIBUTE_COUNT = CU_POINTER_ATTRIBUTE_IS_HW_DECOMPRESS_CAPABLE + 1 };

// Each attribute as a number. Most of those that stay 0 are about sharing between processes.
typedef uint64_t Attributes[ATTRIBUTE_COUNT];

#define AT(name) attributes[CU_POINTER_ATTRIBUTE_##name]

static void describe_host(const HostRange *range, Address address, Attributes attributes) {
    AT(HOST_POINTER) = address;
    AT(IS_MANAGED) = range_is_managed(range);
    AT(MEMORY_TYPE) = range_is_managed(range) ? CU_MEMORYTYPE_DEVICE : CU_MEMORYTYPE_HOST;
    AT(DEVICE_ORDINAL) = (unsigned)(range->owner ? range->owner->ordinal : this_thread.device);
    AT(BUFFER_ID) = range->id;
    AT(RANGE_START_ADDR) = range->address;
    AT(RANGE_SIZE) = range->size;
}

static void describe_device(const Allocation *allocation, Address address, Attributes attributes) {
    const Piece *piece = piece_at(address);
    AT(CONTEXT) = (uintptr_t)allocation->context;
    AT(MEMORY_TYPE) = CU_MEMORYTYPE_DEVICE;
    AT(DEVICE_ORDINAL) = (unsigned)allocation->device->ordinal;
    AT(BUFFER_ID) = allocation->id;
    AT(RANGE_START_ADDR) = piece ? piece->address : allocation->address;
    AT(RANGE_SIZE) = piece ? piece->size : allocation->size;
    AT(MEMPOOL_HANDLE) = (uintptr_t)allocation->pool;
    if (piece) AT(ACCESS_FLAGS) = piece->access;
}

// An address that CUDA doesn't know is left with no memory type.
static Status describe(Address address, Attributes attributes) {
    const HostRange *range = host_find(address);
    const Allocation *allocation = memory_find(address);
    CUcontext context;
    memset(attributes, 0, sizeof(Attributes));
    AT(DEVICE_ORDINAL) = (unsigned)CU_DEVICE_INVALID;
    if (!range && !allocation) return cudaSuccess;
    AT(ACCESS_FLAGS) = CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READWRITE;
    if (range)
        describe_host(range, address, attributes);
    else
        describe_device(allocation, address, attributes);
    TRY(context_owning(&devices[AT(DEVICE_ORDINAL)], pointer_of(AT(CONTEXT)), &context));
    AT(CONTEXT) = (uintptr_t)context;
    AT(DEVICE_POINTER) = address;
    AT(MAPPED) = true;
    AT(MAPPING_BASE_ADDR) = AT(RANGE_START_ADDR);
    AT(MAPPING_SIZE) = AT(RANGE_SIZE);
    AT(MEMORY_BLOCK_ID) = AT(BUFFER_ID);
    return cudaSuccess;
}

static Status give(void *value, CUpointer_attribute which, const Attributes attributes) {
    REQUIRE(value && which >= CU_POINTER_ATTRIBUTE_CONTEXT && (int)which < ATTRIBUTE_COUNT);
    switch (which) {
    case CU_POINTER_ATTRIBUTE_P2P_TOKENS: return cudaErrorNotSupported;
    case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
    case CU_POINTER_ATTRIBUTE_SYNC_MEMOPS:
    case CU_POINTER_ATTRIBUTE_IS_MANAGED:
    case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
    case CU_POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE:
    case CU_POINTER_ATTRIBUTE_MAPPED:
    case CU_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE:
    case CU_POINTER_ATTRIBUTE_ACCESS_FLAGS:
    case CU_POINTER_ATTRIBUTE_IS_HW_DECOMPRESS_CAPABLE:
        *(uint32_t *)value = (uint32_t)attributes[which];
        return cudaSuccess;
    default: memcpy(value, &attributes[which], sizeof(uint64_t)); return cudaSuccess;
    }
}

static Status get_one(void *value, CUpointer_attribute which, Address address) {
    Attributes attributes;
    TRY(describe(address, attributes));
    REQUIRE(AT(MEMORY_TYPE) && (which != CU_POINTER_ATTRIBUTE_HOST_POINTER || AT(HOST_POINTER)));
    return give(value, which, attributes);
}

static Status get_several(unsigned count, const CUpointer_attribute *which, void *const *values,
                          Address address) {
    Attributes attributes;
    REQUIRE(which && values);
    TRY(describe(address, attributes));
    for (unsigned i = 0; i < count; i++) TRY(give(values[i], which[i], attributes));
    return cudaSuccess;
}

static Status get_range(CUdeviceptr *base, size_t *bytes, Address address) {
    Attributes attributes;
    TRY(describe(address, attributes));
    if (!AT(MEMORY_TYPE)) return cudaErrorSymbolNotFound;
    if (base) *base = AT(RANGE_START_ADDR);
    if (bytes) *bytes = AT(RANGE_SIZE);
    return cudaSuccess;
}

CUresult cuMemGetAddressRange(CUdeviceptr *base, size_t *bytes, CUdeviceptr address) {
    return IN_CONTEXT(get_range(base, bytes, address));
}
CUresult cuPointerGetAttribute(void *value, CUpointer_attribute attribute, CUdeviceptr address) {
    return STARTED(get_one(value, attribute, address));
}
CUresult cuPointerGetAttributes(unsigned count, CUpointer_attribute *attributes, void **values,
                                CUdeviceptr address) {
    return STARTED(get_several(count, attributes, values, address));
}
