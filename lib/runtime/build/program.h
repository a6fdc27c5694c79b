// OpenCL programs: built from source, or found in memory or in the disk cache.
#pragma once

#include "runtime/device/device.h"

// The caller releases the program. `name` labels its files and messages. Unlocks.
// `compile_time` gets the nanoseconds spent compiling: 0 if the cache had the program. A failure to
// compile is only noted (failure.h).
Status program_build(Device *device, const char *name, const char *source, const char *options,
                     cl_program *program, uint64_t *compile_time);
// The same for a program that the device keeps until it is closed, and gives again when asked.
// A failure is reported.
Status program_shared(Device *device, const char *name, const char *source, const char *options,
                      cl_program *program);
// The kernel called `name` in such a program, for the caller to release.
Status program_kernel(Device *device, const char *name, const char *source, cl_kernel *kernel);
// Releases the only kernel of a program from program_build, as soon as no build is under way.
void program_release_kernel(cl_kernel kernel);
// What the compiler said, for the caller to free. NULL when memory runs out.
char *program_log(const DeviceInfo *info, cl_program program);
void programs_close(Device *device);

// Fills in the profile's loop_limit, if that is still unknown (loop_limit.c). Unlocks.
Status probe_loop_limit(Device *device);
