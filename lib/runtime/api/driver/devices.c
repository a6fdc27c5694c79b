// The driver API: errors, versions, devices, and the settings of the current context's device.
#include <stdio.h>

#include <cuda_profiler_api.h>

#include "runtime/api/driver/face.h"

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
    return version ? result_of(cudaDriverGetVersion(version)) : CUDA_ERROR_INVALID_VALUE;
}

static Status get_device(CUdevice *result, int ordinal) {
    Device *device;
    REQUIRE(result);
    TRY(device_get(ordinal, &device));
    *result = ordinal;
    return cudaSuccess;
}

// Unlike cudaGetDeviceProperties, this leaves the compute capability open (kernel/capability.h).
static Status read_properties(struct cudaDeviceProp *properties, CUdevice ordinal) {
    Device *device;
    TRY(device_get(ordinal, &device));
    device_properties(device, properties);
    return cudaSuccess;
}

static Status get_name(char *name, int size, CUdevice device) {
    struct cudaDeviceProp properties;
    REQUIRE(name && size > 0);
    TRY(LOCKED(read_properties(&properties, device)));
    snprintf(name, (size_t)size, "%s", properties.name);
    return cudaSuccess;
}

static Status copy_property(void *to, size_t offset, size_t size, CUdevice device) {
    struct cudaDeviceProp properties;
    REQUIRE(to);
    TRY(LOCKED(read_properties(&properties, device)));
    memcpy(to, (char *)&properties + offset, size);
    return cudaSuccess;
}
#define PROPERTY(to, field)                                                                        \
    copy_property(to, offsetof(struct cudaDeviceProp, field), sizeof *(to), device)

static Status get_capability(int *major, int *minor, CUdevice device) {
    TRY(cudaDeviceGetAttribute(major, cudaDevAttrComputeCapabilityMajor, device));
    return cudaDeviceGetAttribute(minor, cudaDevAttrComputeCapabilityMinor, device);
}

static Status get_attribute(int *value, CUdevice_attribute attribute, CUdevice device) {
    // These are about features that only the driver API has, and that we lack.
    static const CUdevice_attribute absent[] = {
        CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_MEM_OPS_V1,
        CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS_V1,
        CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR_V1,
        CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED,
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
    };
    for (size_t i = 0; i < COUNT_OF(absent); i++) {
        if (attribute != absent[i]) continue;
        TRY(LOCKED(get_device(value, device)));
        *value = 0;
        return cudaSuccess;
    }
    return cudaDeviceGetAttribute(value, (enum cudaDeviceAttr)attribute, device);
}

CUresult cuDeviceGetCount(int *count) { return STARTED(cudaGetDeviceCount(count)); }
CUresult cuDeviceGet(CUdevice *device, int ordinal) {
    return STARTED(LOCKED(get_device(device, ordinal)));
}
CUresult cuDeviceGetName(char *name, int size, CUdevice device) {
    return STARTED(get_name(name, size, device));
}
CUresult cuDeviceGetUuid(CUuuid *uuid, CUdevice device) { return STARTED(PROPERTY(uuid, uuid)); }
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
    return STARTED(cudaDeviceGetPCIBusId(id, size, device));
}
CUresult cuDeviceGetByPCIBusId(CUdevice *device, const char *id) {
    return STARTED(cudaDeviceGetByPCIBusId(device, id));
}
CUresult cuDeviceCanAccessPeer(int *can, CUdevice device, CUdevice peer) {
    return STARTED(cudaDeviceCanAccessPeer(can, device, peer));
}

CUresult cuCtxGetDevice(CUdevice *device) { return IN_CONTEXT(cudaGetDevice(device)); }
CUresult cuCtxSynchronize(void) { return IN_CONTEXT(cudaDeviceSynchronize()); }
CUresult cuCtxSetLimit(CUlimit limit, size_t value) {
    return IN_CONTEXT(cudaDeviceSetLimit((enum cudaLimit)limit, value));
}
CUresult cuCtxGetLimit(size_t *value, CUlimit limit) {
    return IN_CONTEXT(cudaDeviceGetLimit(value, (enum cudaLimit)limit));
}
CUresult cuCtxSetCacheConfig(CUfunc_cache config) {
    return IN_CONTEXT(cudaDeviceSetCacheConfig((enum cudaFuncCache)config));
}
CUresult cuCtxGetCacheConfig(CUfunc_cache *config) {
    return IN_CONTEXT(cudaDeviceGetCacheConfig((enum cudaFuncCache *)config));
}
CUresult cuCtxSetSharedMemConfig(CUsharedconfig config) {
    return IN_CONTEXT(cudaDeviceSetSharedMemConfig((enum cudaSharedMemConfig)config));
}
CUresult cuCtxGetSharedMemConfig(CUsharedconfig *config) {
    return IN_CONTEXT(cudaDeviceGetSharedMemConfig((enum cudaSharedMemConfig *)config));
}
CUresult cuCtxGetStreamPriorityRange(int *least, int *greatest) {
    return IN_CONTEXT(cudaDeviceGetStreamPriorityRange(least, greatest));
}

static Status find_ordinal(CUcontext handle, int *ordinal) {
    DriverContext *context;
    TRY(context_resolve(handle, &context));
    *ordinal = context->device->ordinal;
    return cudaSuccess;
}

static Status set_peer_access(CUcontext peer, bool enable, unsigned flags) {
    int ordinal = 0;
    TRY(LOCKED(find_ordinal(peer, &ordinal)));
    return enable ? cudaDeviceEnablePeerAccess(ordinal, flags)
                  : cudaDeviceDisablePeerAccess(ordinal);
}

CUresult cuCtxEnablePeerAccess(CUcontext peer, unsigned flags) {
    return IN_CONTEXT(set_peer_access(peer, true, flags));
}
CUresult cuCtxDisablePeerAccess(CUcontext peer) {
    return IN_CONTEXT(set_peer_access(peer, false, 0));
}

// No profiler can be attached, and then CUDA does nothing either.
CUresult cuProfilerStart(void) { return IN_CONTEXT(cudaProfilerStart()); }
CUresult cuProfilerStop(void) { return IN_CONTEXT(cudaProfilerStop()); }
