// Keeps the compute capability that a device reports in step with the code that runs on it.
// Programs assume that a module runs the code of its newest target (an entry of __CUDA_ARCH_LIST__)
// that is no newer than the capability. So a device that has_capability reports its own capability
// only if every module has code for that, and otherwise the nearest for which all have. Other
// devices start from what the modules were built for. Once the program has been told a capability,
// it no longer changes.
#pragma once

#include "runtime/module/module.h"

// What the device would report now.
unsigned capability_of(const Device *device);
// Fills in `major` and `minor`, which then hold for the life of the process.
void capability_report(const Device *device, struct cudaDeviceProp *properties);
// One of the device's properties. Asking for its capability reports that.
Status device_attribute(Device *device, enum cudaDeviceAttr attribute, int *value);
// A kernel's __CUDA_ARCH__ on this device, divided by 10.
unsigned function_arch(const Function *function, const Device *device);

// Notes that there is a new module.
void capability_reconsider(void);
// Sets module->target, or explains why none will do.
Status capability_choose_target(Module *module);
