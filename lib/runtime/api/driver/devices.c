// The driver API's functions for errors, versions and devices, and for the settings of the current
// context. A CUdevice is the device's ordinal. Contexts on one device share its settings.
#include <limits.h>
#include <stdio.h>

#include "runtime/api/driver/face.h"
#include "runtime/base/trace.h"
#include "runtime/device/queries.h"
#include "runtime/module/capability.h"

static const char *name_of(CUresult result) {
#define ERROR_NAME(name, value)                                                                    \
    case value: return "CUDA_ERROR_" #name;
    switch ((int)result) {
        COCL_DRIVER_ERRORS(ERROR_NAME)
    case CUDA_SUCCESS: return "CUDA_SUCCESS";
    default: return NULL;
    }
}

CUresult result_of(Status status) {
    if (status == cudaErrorInvalidDeviceFunction) return CUDA_ERROR_INVALID_HANDLE;
    // The runtime API tells apart several kinds of invalid value that the driver API doesn't.
    bool shared = status <= cudaErrorCudartUnloading || status >= cudaErrorNoDevice;
    return shared && name_of((CUresult)status) ? (CUresult)status : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuGetErrorName(CUresult error, const char **name) {
    if (name) *name = name_of(error);
    return name && *name ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuGetErrorString(CUresult error, const char **text) {
    CUresult result = cuGetErrorName(error, text);
    if (result == CUDA_SUCCESS) *text = status_text((Status)error);
    return result;
}

CUresult cuDriverGetVersion(int *version) {
    if (!version) return CUDA_ERROR_INVALID_VALUE;
    *version = DRIVER_VERSION;
    return CUDA_SUCCESS;
}

static Status get_device(CUdevice *result, int ordinal) {
    Device *device;
    REQUIRE(result);
    TRY(device_get(ordinal, &device));
    *result = ordinal;
    return cudaSuccess;
}

static Status get_name(char *name, int size, CUdevice device) {
    struct cudaDeviceProp properties;
    REQUIRE(name && size > 0);
    TRY(device_read_properties(&properties, device));
    snprintf(name, (size_t)size, "%s", properties.name);
    return cudaSuccess;
}

static Status copy_property(void *to, size_t offset, size_t size, CUdevice device) {
    struct cudaDeviceProp properties;
    REQUIRE(to);
    TRY(device_read_properties(&properties, device));
    memcpy(to, (char *)&properties + offset, size);
    return cudaSuccess;
}
#define PROPERTY(to, field)                                                                        \
    copy_property(to, offsetof(struct cudaDeviceProp, field), sizeof *(to), device)

static Status get_capability(int *major, int *minor, CUdevice ordinal) {
    Device *device;
    TRY(device_get(ordinal, &device));
    TRY(device_attribute(device, cudaDevAttrComputeCapabilityMajor, major));
    return device_attribute(device, cudaDevAttrComputeCapabilityMinor, minor);
}

static Status get_attribute(int *value, CUdevice_attribute attribute, CUdevice ordinal) {
    // These are about features that only the driver API has, and that we lack.
    static const CUdevice_attribute absent[] = {
        CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_MEM_OPS_V1,
        CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS_V1,
        CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR_V1,
        CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED,
        CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_WIN32_HANDLE_SUPPORTED,
        CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_WIN32_KMT_HANDLE_SUPPORTED,
        CU_DEVICE_ATTRIBUTE_GENERIC_COMPRESSION_SUPPORTED,
        CU_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_WITH_CUDA_VMM_SUPPORTED,
        CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS,
        CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR,
        CU_DEVICE_ATTRIBUTE_DMA_BUF_SUPPORTED,
        CU_DEVICE_ATTRIBUTE_TENSOR_MAP_ACCESS_SUPPORTED,
        CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_FABRIC_SUPPORTED,
        CU_DEVICE_ATTRIBUTE_UNIFIED_FUNCTION_POINTERS,
        CU_DEVICE_ATTRIBUTE_MULTICAST_SUPPORTED,
        CU_DEVICE_ATTRIBUTE_MEM_DECOMPRESS_ALGORITHM_MASK,
        CU_DEVICE_ATTRIBUTE_MEM_DECOMPRESS_MAXIMUM_LENGTH,
        CU_DEVICE_ATTRIBUTE_HOST_NUMA_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED,
    };
    Device *device;
    TRY(device_get(ordinal, &device));
    REQUIRE(value);
    if (attribute == CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED) {
        *value = 1;
        return cudaSuccess;
    }
    for (size_t i = 0; i < COUNT_OF(absent); i++) {
        if (attribute != absent[i]) continue;
        *value = 0;
        return cudaSuccess;
    }
    return device_attribute(device, (enum cudaDeviceAttr)attribute, value);
}

static Status get_old_properties(CUdevprop *old, CUdevice device) {
    struct cudaDeviceProp all;
    REQUIRE(old);
    TRY(device_read_properties(&all, device));
    *old = (CUdevprop){.maxThreadsPerBlock = all.maxThreadsPerBlock,
                       .sharedMemPerBlock = (int)all.sharedMemPerBlock,
                       .totalConstantMemory = (int)all.totalConstMem,
                       .SIMDWidth = all.warpSize,
                       .memPitch = (int)smaller(all.memPitch, INT_MAX),
                       .regsPerBlock = all.regsPerBlock,
                       .clockRate = all.clockRate,
                       .textureAlign = (int)all.textureAlignment};
    memcpy(old->maxThreadsDim, all.maxThreadsDim, sizeof old->maxThreadsDim);
    memcpy(old->maxGridSize, all.maxGridSize, sizeof old->maxGridSize);
    return cudaSuccess;
}

static Status get_widest_texture(size_t *texels, CUarray_format format, unsigned channels,
                                 CUdevice device) {
    int most;
    REQUIRE(texels);
    TRY(channel_format(format, channels, &(struct cudaChannelFormatDesc){0}));
    TRY(get_attribute(&most, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LINEAR_WIDTH, device));
    *texels = (size_t)most;
    return cudaSuccess;
}

CUresult cuDeviceGetCount(int *count) { return STARTED(devices_count(count)); }
CUresult cuDeviceGet(CUdevice *device, int ordinal) { return STARTED(get_device(device, ordinal)); }
CUresult cuDeviceGetName(char *name, int size, CUdevice device) {
    return STARTED(get_name(name, size, device));
}
CUresult cuDeviceGetUuid(CUuuid *uuid, CUdevice device) { return STARTED(PROPERTY(uuid, uuid)); }
CUresult cuDeviceGetUuid_v2(CUuuid *uuid, CUdevice device) { return cuDeviceGetUuid(uuid, device); }
CUresult cuDeviceTotalMem(size_t *bytes, CUdevice device) {
    return STARTED(PROPERTY(bytes, totalGlobalMem));
}
CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device) {
    return STARTED(get_attribute(value, attribute, device));
}
CUresult cuDeviceComputeCapability(int *major, int *minor, CUdevice device) {
    return STARTED(get_capability(major, minor, device));
}
CUresult cuDeviceGetPCIBusId(char *id, int size, CUdevice device) {
    return STARTED(device_bus_id(id, size, device));
}
CUresult cuDeviceGetByPCIBusId(CUdevice *device, const char *id) {
    return STARTED(device_with_bus_id(device, id));
}
CUresult cuDeviceCanAccessPeer(int *can, CUdevice device, CUdevice peer) {
    return STARTED(peer_can_access(can, device, peer));
}

CUresult cuDeviceGetP2PAttribute(int *value, CUdevice_P2PAttribute attribute, CUdevice device,
                                 CUdevice peer) {
    return STARTED(peer_attribute(value, (enum cudaDeviceP2PAttr)attribute, device, peer));
}
CUresult cuDeviceGetProperties(CUdevprop *properties, CUdevice device) {
    return STARTED(get_old_properties(properties, device));
}
CUresult cuDeviceGetTexture1DLinearMaxWidth(size_t *texels, CUarray_format format,
                                            unsigned channels, CUdevice device) {
    return STARTED(get_widest_texture(texels, format, channels, device));
}

// A device can't be divided, so every context has all its multiprocessors.

static Status count_multiprocessors(unsigned *count) {
    return get_attribute((int *)count, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT,
                         this_thread.device);
}

static Status get_resource(CUdevResource *resource, CUdevResourceType type) {
    REQUIRE(resource);
    if (type != CU_DEV_RESOURCE_TYPE_SM) return cudaErrorInvalidResourceType;
    *resource = (CUdevResource){.type = type};
    return count_multiprocessors(&resource->sm.smCount);
}

static Status get_share(CUexecAffinityParam *share, CUexecAffinityType type) {
    REQUIRE(share && type == CU_EXEC_AFFINITY_TYPE_SM_COUNT);
    share->type = type;
    return count_multiprocessors(&share->param.smCount.val);
}

static Status can_divide(int *can, CUexecAffinityType type) {
    REQUIRE(can && type == CU_EXEC_AFFINITY_TYPE_SM_COUNT);
    *can = false;
    return cudaSuccess;
}

CUresult cuDeviceGetDevResource(CUdevice device, CUdevResource *resource, CUdevResourceType type) {
    return FOR_DEVICE(device, get_resource(resource, type));
}
CUresult cuCtxGetDevResource(CUcontext context, CUdevResource *resource, CUdevResourceType type) {
    return FOR_CONTEXT(context, get_resource(resource, type));
}
CUresult cuCtxGetExecAffinity(CUexecAffinityParam *share, CUexecAffinityType type) {
    return IN_CONTEXT(get_share(share, type));
}
CUresult cuDeviceGetExecAffinitySupport(int *can, CUexecAffinityType type, CUdevice device) {
    return FOR_DEVICE(device, can_divide(can, type));
}

static Status synchronize(void) {
    Device *device;
    TRY(device_current(&device));
    return device_synchronize(device);
}

CUresult cuCtxGetDevice(CUdevice *device) { return IN_CONTEXT(device_current_ordinal(device)); }
CUresult cuCtxSynchronize(void) { return IN_CONTEXT(synchronize()); }
CUresult cuCtxSetLimit(CUlimit limit, size_t value) {
    return IN_CONTEXT(current_set_limit((enum cudaLimit)limit, value));
}
CUresult cuCtxGetLimit(size_t *value, CUlimit limit) {
    return IN_CONTEXT(current_get_limit(value, (enum cudaLimit)limit));
}
CUresult cuCtxSetCacheConfig(CUfunc_cache config) {
    return IN_CONTEXT(current_set_cache_config((enum cudaFuncCache)config));
}
CUresult cuCtxGetCacheConfig(CUfunc_cache *config) {
    return IN_CONTEXT(current_get_cache_config((enum cudaFuncCache *)config));
}
CUresult cuCtxSetSharedMemConfig(CUsharedconfig config) {
    return IN_CONTEXT(current_set_bank_size((enum cudaSharedMemConfig)config));
}
CUresult cuCtxGetSharedMemConfig(CUsharedconfig *config) {
    return IN_CONTEXT(current_get_bank_size((enum cudaSharedMemConfig *)config));
}
// No line of the cache is ever set aside, so there is nothing to undo.
CUresult cuCtxResetPersistingL2Cache(void) { return IN_CONTEXT(cudaSuccess); }
CUresult cuCtxGetStreamPriorityRange(int *least, int *greatest) {
    return IN_CONTEXT(current_priority_range(least, greatest));
}

static Status set_peer_access(CUcontext handle, bool enable, unsigned flags) {
    DriverContext *peer;
    TRY(context_resolve(handle, &peer));
    return enable ? peer_enable(peer->device->ordinal, flags) : peer_disable(peer->device->ordinal);
}

CUresult cuCtxEnablePeerAccess(CUcontext peer, unsigned flags) {
    return IN_CONTEXT(set_peer_access(peer, true, flags));
}
CUresult cuCtxDisablePeerAccess(CUcontext peer) {
    return IN_CONTEXT(set_peer_access(peer, false, 0));
}

static Status set_recording(bool is_on) {
    trace_set_recording(is_on);
    return cudaSuccess;
}

CUresult cuProfilerStart(void) { return IN_CONTEXT(set_recording(true)); }
CUresult cuProfilerStop(void) { return IN_CONTEXT(set_recording(false)); }
