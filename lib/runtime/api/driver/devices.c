// The driver API's functions for errors, versions and devices, and for the settings of the current
// context. A CUdevice is the device's ordinal. Contexts on one device share its settings.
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

CUresult cuDeviceGetCount(int *count) { return STARTED(devices_count(count)); }
CUresult cuDeviceGet(CUdevice *device, int ordinal) { return STARTED(get_device(device, ordinal)); }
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
    return STARTED(device_bus_id(id, size, device));
}
CUresult cuDeviceGetByPCIBusId(CUdevice *device, const char *id) {
    return STARTED(device_with_bus_id(device, id));
}
CUresult cuDeviceCanAccessPeer(int *can, CUdevice device, CUdevice peer) {
    return STARTED(peer_can_access(can, device, peer));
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
