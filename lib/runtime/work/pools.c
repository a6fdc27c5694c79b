// Creates, chooses and describes memory pools, for both the runtime API and the driver API.
#include "runtime/work/pools.h"

Status user_pool_of_device(cudaMemPool_t *pool, int ordinal, bool is_default) {
    Device *device;
    REQUIRE(pool);
    TRY(device_get(ordinal, &device));
    TRY(pools_start(device));
    *pool = is_default ? device->default_pool : device->pool;
    return cudaSuccess;
}

Status user_pool_choose(int ordinal, cudaMemPool_t handle) {
    Device *device;
    Pool *pool;
    TRY(device_get(ordinal, &device));
    TRY(pool_resolve(handle, &pool));
    REQUIRE(pool->device == device);
    device->pool = handle;
    return cudaSuccess;
}

Status user_pool_create(cudaMemPool_t *pool, const struct cudaMemPoolProps *properties) {
    Device *device;
    REQUIRE(pool && properties && properties->allocType == cudaMemAllocationTypePinned);
    if (properties->handleTypes || properties->location.type != cudaMemLocationTypeDevice)
        return cudaErrorNotSupported;
    TRY(device_get(properties->location.id, &device));
    return pool_create(device, properties->maxSize, pool);
}

// A pool's own device always has access, and no other can.
Status user_pool_get_access(enum cudaMemAccessFlags *flags, cudaMemPool_t handle,
                            const struct cudaMemLocation *location) {
    Pool *pool;
    Device *device;
    TRY(pool_resolve(handle, &pool));
    REQUIRE(flags && location && location->type == cudaMemLocationTypeDevice);
    TRY(device_get(location->id, &device));
    *flags = device == pool->device ? cudaMemAccessFlagsProtReadWrite : cudaMemAccessFlagsProtNone;
    return cudaSuccess;
}

Status user_pool_set_access(cudaMemPool_t pool, const struct cudaMemAccessDesc *accesses,
                            size_t count) {
    REQUIRE(accesses || !count);
    for (size_t i = 0; i < count; i++) {
        enum cudaMemAccessFlags flags;
        TRY(user_pool_get_access(&flags, pool, &accesses[i].location));
        if (flags != accesses[i].flags) return cudaErrorInvalidDevice;
    }
    return cudaSuccess;
}

static bool is_highest(enum cudaGraphMemAttributeType attribute) {
    return attribute == cudaGraphMemAttrUsedMemHigh || attribute == cudaGraphMemAttrReservedMemHigh;
}

Status graph_memory_get_attribute(int ordinal, enum cudaGraphMemAttributeType attribute,
                                  uint64_t *value) {
    Device *device;
    TRY(device_get(ordinal, &device));
    REQUIRE(value && (unsigned)attribute <= cudaGraphMemAttrReservedMemHigh);
    *value = graph_memory_bytes(device, is_highest(attribute));
    return cudaSuccess;
}

// A program may only start the highest count afresh.
Status graph_memory_set_attribute(int ordinal, enum cudaGraphMemAttributeType attribute,
                                  const uint64_t *value) {
    Device *device;
    TRY(device_get(ordinal, &device));
    REQUIRE(value && !*value && is_highest(attribute));
    graph_memory_forget_highest(device);
    return cudaSuccess;
}
