// NVML, NVIDIA's library for listing and monitoring GPUs, answered from the CUDA runtime's device
// properties. OpenCL has no sensors, so those calls are not supported. A device's handle is its
// index plus one.
#include <cuda_runtime_api.h>
#include <nvml.h>

#include <stdatomic.h>
#include <stdint.h>
#include <string.h>
#include <strings.h>

#include "libraries/common/contexts.h"
#include "runtime/api/unsupported.h"

static atomic_uint users;

#define COCL_UNAVAILABLE(...)                                                                      \
    DEFINE_UNAVAILABLE(nvmlReturn_t, users ? NVML_ERROR_NOT_SUPPORTED : NVML_ERROR_UNINITIALIZED,  \
                       __VA_ARGS__)
#include <detail/nvml_unsupported.h>

static unsigned device_count(void) {
    int count = 0;
    return cudaGetDeviceCount(&count) == cudaSuccess ? (unsigned)count : 0;
}

nvmlReturn_t nvmlInitWithFlags(unsigned flags) {
    if (!device_count() && !(flags & NVML_INIT_FLAG_NO_GPUS)) return NVML_ERROR_DRIVER_NOT_LOADED;
    users++;
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlInit(void) { return nvmlInitWithFlags(0); }

nvmlReturn_t nvmlShutdown(void) {
    if (!users) return NVML_ERROR_UNINITIALIZED;
    users--;
    return NVML_SUCCESS;
}

const char *nvmlErrorString(nvmlReturn_t status) {
    switch (status) {
    case NVML_SUCCESS: return "Success";
    case NVML_ERROR_UNINITIALIZED: return "Uninitialized";
    case NVML_ERROR_INVALID_ARGUMENT: return "Invalid Argument";
    case NVML_ERROR_NOT_SUPPORTED: return "Not Supported";
    case NVML_ERROR_NO_PERMISSION: return "Insufficient Permissions";
    case NVML_ERROR_NOT_FOUND: return "Not Found";
    case NVML_ERROR_INSUFFICIENT_SIZE: return "Insufficient Size";
    case NVML_ERROR_DRIVER_NOT_LOADED: return "Driver Not Loaded";
    case NVML_ERROR_ARGUMENT_VERSION_MISMATCH: return "Argument Version Mismatch";
    default: return "Unknown Error";
    }
}

static nvmlReturn_t check_call(const void *result) {
    return !users ? NVML_ERROR_UNINITIALIZED : !result ? NVML_ERROR_INVALID_ARGUMENT : NVML_SUCCESS;
}

static nvmlReturn_t give_text(const char *text, char *to, unsigned size) {
    if (strlen(text) >= size) return NVML_ERROR_INSUFFICIENT_SIZE;
    memcpy(to, text, strlen(text) + 1);
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlSystemGetNVMLVersion(char *version, unsigned size) {
    if (!version) return NVML_ERROR_INVALID_ARGUMENT;
    return give_text(NVML_API_VERSION_STR "." COCL_VERSION, version, size);
}

nvmlReturn_t nvmlSystemGetCudaDriverVersion(int *version) {
    if (!version) return NVML_ERROR_INVALID_ARGUMENT;
    return cudaDriverGetVersion(version) == cudaSuccess ? NVML_SUCCESS : NVML_ERROR_UNKNOWN;
}

nvmlReturn_t nvmlSystemGetCudaDriverVersion_v2(int *version) {
    return nvmlSystemGetCudaDriverVersion(version);
}

nvmlReturn_t nvmlDeviceGetCount(unsigned *count) {
    nvmlReturn_t status = check_call(count);
    if (status == NVML_SUCCESS) *count = device_count();
    return status;
}

nvmlReturn_t nvmlDeviceGetHandleByIndex(unsigned index, nvmlDevice_t *device) {
    nvmlReturn_t status = check_call(index < device_count() ? (void *)device : NULL);
    if (status == NVML_SUCCESS) *device = (nvmlDevice_t)((uintptr_t)index + 1);
    return status;
}

nvmlReturn_t nvmlDeviceGetHandleByPciBusId(const char *id, nvmlDevice_t *device) {
    nvmlReturn_t status = check_call(id);
    int index = 0;
    if (status != NVML_SUCCESS) return status;
    if (cudaDeviceGetByPCIBusId(&index, id) != cudaSuccess) return NVML_ERROR_NOT_FOUND;
    return nvmlDeviceGetHandleByIndex((unsigned)index, device);
}

nvmlReturn_t nvmlDeviceGetIndex(nvmlDevice_t device, unsigned *index) {
    nvmlReturn_t status = check_call((uintptr_t)device - 1 < device_count() ? index : NULL);
    if (status == NVML_SUCCESS) *index = (unsigned)((uintptr_t)device - 1);
    return status;
}

static nvmlReturn_t describe(nvmlDevice_t device, const void *result,
                             struct cudaDeviceProp *properties) {
    unsigned index = 0;
    nvmlReturn_t status = nvmlDeviceGetIndex(device, result ? &index : NULL);
    if (status != NVML_SUCCESS) return status;
    return cudaGetDeviceProperties(properties, (int)index) == cudaSuccess ? NVML_SUCCESS
                                                                          : NVML_ERROR_UNKNOWN;
}

nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t device, char *name, unsigned size) {
    struct cudaDeviceProp properties;
    nvmlReturn_t status = describe(device, name, &properties);
    return status == NVML_SUCCESS ? give_text(properties.name, name, size) : status;
}

nvmlReturn_t nvmlDeviceGetUUID(nvmlDevice_t device, char *uuid, unsigned size) {
    struct cudaDeviceProp properties;
    nvmlReturn_t status = describe(device, uuid, &properties);
    if (status != NVML_SUCCESS) return status;
    char text[NVML_DEVICE_UUID_BUFFER_SIZE] = "GPU";
    for (size_t i = 0, at = strlen(text); i < sizeof properties.uuid.bytes; i++) {
        bool starts_part = i == 0 || (i >= 4 && i <= 10 && i % 2 == 0);
        at += (size_t)snprintf(text + at, sizeof text - at, "%s%02x", starts_part ? "-" : "",
                               (unsigned char)properties.uuid.bytes[i]);
    }
    return give_text(text, uuid, size);
}

nvmlReturn_t nvmlDeviceGetHandleByUUID(const char *uuid, nvmlDevice_t *device) {
    nvmlReturn_t status = check_call(device ? uuid : NULL);
    if (status != NVML_SUCCESS) return status;
    nvmlDevice_t candidate;
    char text[NVML_DEVICE_UUID_BUFFER_SIZE];
    for (unsigned i = 0; nvmlDeviceGetHandleByIndex(i, &candidate) == NVML_SUCCESS; i++)
        if (nvmlDeviceGetUUID(candidate, text, sizeof text) == NVML_SUCCESS &&
            strcasecmp(text, uuid) == 0)
            return nvmlDeviceGetHandleByIndex(i, device);
    return NVML_ERROR_NOT_FOUND;
}

// OpenCL doesn't tell the numbers of the model and the board, so they are 0.
nvmlReturn_t nvmlDeviceGetPciInfo(nvmlDevice_t device, nvmlPciInfo_t *pci) {
    struct cudaDeviceProp properties;
    nvmlReturn_t status = describe(device, pci, &properties);
    if (status != NVML_SUCCESS) return status;
    *pci = (nvmlPciInfo_t){.domain = (unsigned)properties.pciDomainID,
                           .bus = (unsigned char)properties.pciBusID,
                           .device = (unsigned char)properties.pciDeviceID};
    snprintf(pci->busId, sizeof pci->busId, NVML_DEVICE_PCI_BUS_ID_FMT,
             NVML_DEVICE_PCI_BUS_ID_FMT_ARGS(pci));
    snprintf(pci->busIdLegacy, sizeof pci->busIdLegacy, NVML_DEVICE_PCI_BUS_ID_LEGACY_FMT,
             pci->domain & 0xffff, pci->bus, pci->device);
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetCudaComputeCapability(nvmlDevice_t device, int *major, int *minor) {
    struct cudaDeviceProp properties;
    nvmlReturn_t status = describe(device, major ? minor : NULL, &properties);
    if (status != NVML_SUCCESS) return status;
    *major = properties.major;
    *minor = properties.minor;
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetComputeMode(nvmlDevice_t device, nvmlComputeMode_t *mode) {
    struct cudaDeviceProp properties;
    nvmlReturn_t status = describe(device, mode, &properties);
    if (status == NVML_SUCCESS) *mode = (nvmlComputeMode_t)properties.computeMode;
    return status;
}

nvmlReturn_t nvmlDeviceGetEccMode(nvmlDevice_t device, nvmlEnableState_t *current,
                                  nvmlEnableState_t *pending) {
    struct cudaDeviceProp properties;
    nvmlReturn_t status = describe(device, current ? pending : NULL, &properties);
    if (status == NVML_SUCCESS)
        *current = *pending = properties.ECCEnabled ? NVML_FEATURE_ENABLED : NVML_FEATURE_DISABLED;
    return status;
}

static cudaError_t measure_memory(void *memory) {
    size_t available, total;
    cudaError_t error = cudaMemGetInfo(&available, &total);
    if (error == cudaSuccess)
        *(nvmlMemory_t *)memory = (nvmlMemory_t){total, available, total - available};
    return error;
}

nvmlReturn_t nvmlDeviceGetMemoryInfo(nvmlDevice_t device, nvmlMemory_t *memory) {
    unsigned index = 0;
    nvmlReturn_t status = nvmlDeviceGetIndex(device, memory ? &index : NULL);
    if (status != NVML_SUCCESS) return status;
    return with_device((int)index, measure_memory, memory) == cudaSuccess ? NVML_SUCCESS
                                                                          : NVML_ERROR_UNKNOWN;
}

nvmlReturn_t nvmlDeviceGetMemoryInfo_v2(nvmlDevice_t device, nvmlMemory_v2_t *memory) {
    nvmlMemory_t plain;
    nvmlReturn_t status = nvmlDeviceGetMemoryInfo(device, memory ? &plain : NULL);
    if (status != NVML_SUCCESS) return status;
    if (memory->version != nvmlMemory_v2) return NVML_ERROR_ARGUMENT_VERSION_MISMATCH;
    *memory = (nvmlMemory_v2_t){nvmlMemory_v2, plain.total, 0, plain.free, plain.used};
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetMaxClockInfo(nvmlDevice_t device, nvmlClockType_t type,
                                       unsigned *megahertz) {
    struct cudaDeviceProp properties;
    nvmlReturn_t status = describe(device, megahertz, &properties);
    if (status != NVML_SUCCESS) return status;
    if (type > NVML_CLOCK_MEM) return NVML_ERROR_NOT_SUPPORTED;
    *megahertz =
        (unsigned)(type == NVML_CLOCK_MEM ? properties.memoryClockRate : properties.clockRate) /
        1000;
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetClockInfo(nvmlDevice_t device, nvmlClockType_t type,
                                    unsigned *megahertz) {
    return nvmlDeviceGetMaxClockInfo(device, type, megahertz);
}
