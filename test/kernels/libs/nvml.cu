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
    OK(nvmlShutdown());
    nvtxRangePop();
    return pass();
}
