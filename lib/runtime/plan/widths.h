// CUDA programs may write shared memory as one type and read it as another. Under zink, some Vulkan
// drivers keep a separate local memory for each width of access: bytes, shorts, words and longs
// (the profile's separates_widths). There a kernel may use local memory only as words.
#pragma once

#include "runtime/device/device.h"
#include "runtime/module/module.h"

// Fills in separates_widths by an experiment, if that is unknown and the kernel cares. Unlocks.
Status widths_probe(Device *device, const ImageKernel *kernel, size_t shared_bytes);
// Whether the form, with this much of its shared memory in local memory, is safe on the device.
bool widths_allow(const DeviceInfo *info, const ImageKernel *kernel, const ImageForm *form,
                  size_t shared_bytes);
