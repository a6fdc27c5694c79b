// NVML, NVIDIA's library for listing and monitoring GPUs, answered from the CUDA runtime's device
// properties. OpenCL has no sensors, so those calls are not supported. A device's handle is its
// index plus one.
#include <cuda_runtime_api.h>
#include <nvml.h>

#include <stdatomic.h>
#include <stdint.h>
#include <string.h>

static atomic_uint users;

static unsigned device_count(void) {
    int count = 0;
    return cudaGetDeviceCount(&count) == cudaSuccess ? (unsigned)count : 0;
}

nvmlReturn_t nvmlInit(void) {
    if (!device_count()) return NVML_ERROR_DRIVER_NOT_LOADED;
    users++;
    return NVML_SUCCESS;
}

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
    default: return "Unknown Error";
    }
}

static nvmlReturn_t check_call(const void *result) {
    return !users ? NVML_ERROR_UNINITIALIZED : !result ? NVML_ERROR_INVALID_ARGUMENT : NVML_SUCCESS;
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

static nvmlReturn_t describe(nvmlDevice_t device, const void *result,
                             struct cudaDeviceProp *properties) {
    uintptr_t index = (uintptr_t)device - 1;
    nvmlReturn_t status = check_call(index < device_count() ? result : NULL);
    if (status != NVML_SUCCESS) return status;
    return cudaGetDeviceProperties(properties, (int)index) == cudaSuccess ? NVML_SUCCESS
                                                                          : NVML_ERROR_UNKNOWN;
}

nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t device, char *name, unsigned size) {
    struct cudaDeviceProp properties;
    nvmlReturn_t status = describe(device, name, &properties);
    if (status != NVML_SUCCESS) return status;
    if (strlen(properties.name) >= size) return NVML_ERROR_INSUFFICIENT_SIZE;
    memcpy(name, properties.name, strlen(properties.name) + 1);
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

static nvmlReturn_t read_sensor(nvmlDevice_t device, const void *result) {
    struct cudaDeviceProp properties;
    nvmlReturn_t status = describe(device, result, &properties);
    return status == NVML_SUCCESS ? NVML_ERROR_NOT_SUPPORTED : status;
}

nvmlReturn_t nvmlDeviceGetBrand(nvmlDevice_t device, nvmlBrandType_t *brand) {
    return read_sensor(device, brand);
}

nvmlReturn_t nvmlDeviceGetPowerUsage(nvmlDevice_t device, unsigned *milliwatts) {
    return read_sensor(device, milliwatts);
}

nvmlReturn_t nvmlDeviceGetTemperature(nvmlDevice_t device, nvmlTemperatureSensors_t sensor,
                                      unsigned *celsius) {
    return read_sensor(device, sensor == NVML_TEMPERATURE_GPU ? celsius : NULL);
}

nvmlReturn_t nvmlDeviceGetUtilizationRates(nvmlDevice_t device, nvmlUtilization_t *rates) {
    return read_sensor(device, rates);
}
