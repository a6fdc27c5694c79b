// What can be learnt of the machine's GPUs without OpenCL.
#pragma once

#include <stdbool.h>

// Whether a device file matches the shell pattern. Unless `module` is NULL, it must also be a
// render node (a file of /dev/dri) of that kernel driver.
bool machine_has_device(const char *pattern, const char *module);
// Whether a Vulkan driver loads and has a GPU. This takes as long as opening a device.
bool machine_has_vulkan_gpu(void);
