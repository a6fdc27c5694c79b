// Readies a kernel for a launch of some size. Only a driver that links_at_launch needs this. It
// compiles and links a kernel anew for each work-group size, in one of its own threads, where a
// failure ends the process. So the builder makes that first launch instead, and leaves the result
// in the driver's cache.
#pragma once

#include "builder/protocol.h"
#include "cache/cache.h"
#include "runtime/device/device.h"

// Keeps a copy of the request that built the program, which the builder will need. `key` stands for
// the code, its options and its device.
void first_launch_add_program(cl_program program, const char *name, const Request *built, Hash key,
                              uint32_t lock_number);
// Does nothing for a program that was not added.
void first_launch_remove_program(cl_program program);
// `kernel_name` is OpenCL's. A failure is noted as one of a build is (failure.h). Unlocks,
// unless the kernel is ready.
Status first_launch_prepare(const Device *device, cl_kernel kernel, const char *kernel_name,
                            const LaunchSize *size);
// The same for work-groups that are rows of `group_size`, whatever their number. Reports a failure.
Status first_launch_prepare_any_grid(const Device *device, cl_kernel kernel,
                                     const char *kernel_name, size_t group_size);
