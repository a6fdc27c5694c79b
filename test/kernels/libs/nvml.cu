// flags: -lnvidia-ml -lnvToolsExt
// NVML describes the runtime's devices, and NVTX needs no library of its own.
#include "check.h"
#include <nvml.h>
#include <nvtx3/nvToolsExt.h>

int main() {
    unsigned count, megahertz;
    nvmlDevice_t by_index, by_bus;
    char bus[32], name[256];
    cudaDeviceProp properties;
    CHECK_EQ(nvtxRangePush("queries"), 0);
    CHECK_EQ(nvmlDeviceGetCount(&count), NVML_ERROR_UNINITIALIZED);
    OK(nvmlInit());
    OK(nvmlDeviceGetCount(&count));
    CHECK_EQ(nvmlDeviceGetHandleByIndex(count, &by_index), NVML_ERROR_INVALID_ARGUMENT);
    OK(nvmlDeviceGetHandleByIndex(0, &by_index));
    OK(cudaDeviceGetPCIBusId(bus, sizeof bus, 0));
    OK(nvmlDeviceGetHandleByPciBusId(bus, &by_bus));
    CHECK(by_index == by_bus);

    OK(cudaGetDeviceProperties(&properties, 0));
    OK(nvmlDeviceGetName(by_bus, name, sizeof name));
    CHECK_EQ(strcmp(name, properties.name), 0);
    CHECK_EQ(nvmlDeviceGetName(by_bus, name, 1), NVML_ERROR_INSUFFICIENT_SIZE);
    OK(nvmlDeviceGetClockInfo(by_bus, NVML_CLOCK_SM, &megahertz));
    CHECK_EQ(megahertz, properties.clockRate / 1000);
    CHECK_EQ(nvmlDeviceGetPowerUsage(by_bus, &count), NVML_ERROR_NOT_SUPPORTED);

    nvmlPciInfo_t pci;
    OK(nvmlDeviceGetPciInfo(by_index, &pci));
    CHECK_EQ(pci.bus, properties.pciBusID);
    OK(nvmlDeviceGetHandleByPciBusId(pci.busId, &by_bus));
    CHECK(by_index == by_bus);
    nvmlDevice_t by_uuid;
    OK(nvmlDeviceGetUUID(by_index, name, sizeof name));
    CHECK(strlen(name) == 40 && name[12] == '-' && name[27] == '-');
    CHECK_EQ(strtol(name + 38, nullptr, 16), (unsigned char)properties.uuid.bytes[15]);
    OK(nvmlDeviceGetHandleByUUID(name, &by_uuid));
    CHECK(by_index == by_uuid);
    CHECK_EQ(nvmlDeviceGetHandleByUUID("GPU-0", &by_uuid), NVML_ERROR_NOT_FOUND);

    int major, minor, version, driver;
    nvmlComputeMode_t mode;
    nvmlEnableState_t ecc, next_ecc;
    OK(nvmlDeviceGetCudaComputeCapability(by_index, &major, &minor));
    OK(nvmlDeviceGetComputeMode(by_index, &mode));
    OK(nvmlDeviceGetEccMode(by_index, &ecc, &next_ecc));
    OK(cudaDriverGetVersion(&driver));
    OK(nvmlSystemGetCudaDriverVersion_v2(&version));
    CHECK(major == properties.major && minor == properties.minor && version == driver);
    CHECK((int)mode == properties.computeMode && (int)ecc == properties.ECCEnabled);

    void *array;
    nvmlMemory_t before;
    nvmlMemory_v2_t after = {};
    OK(nvmlDeviceGetMemoryInfo(by_index, &before));
    OK(cudaMalloc(&array, 1 << 24));
    CHECK_EQ(nvmlDeviceGetMemoryInfo_v2(by_index, &after), NVML_ERROR_ARGUMENT_VERSION_MISMATCH);
    after.version = nvmlMemory_v2;
    OK(nvmlDeviceGetMemoryInfo_v2(by_index, &after));
    CHECK(after.total == properties.totalGlobalMem && after.used >= before.used + (1 << 24));
    CHECK_EQ(after.free + after.used, after.total);

    OK(nvmlShutdown());
    CHECK_EQ(nvmlDeviceGetPowerUsage(by_bus, &count), NVML_ERROR_UNINITIALIZED);
    nvtxRangePop();
    return pass();
}
