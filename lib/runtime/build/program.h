// OpenCL programs: built from source, or found in memory or in the disk cache.
#pragma once

#include "runtime/device/device.h"
#include "util/hash.h"

// Both are 0 if a cache had the program.
typedef struct {
    uint64_t compile_time; // in nanoseconds
    uint32_t registers;    // that its kernel takes, if the driver says
} BuildCost;

// Covers all that can change a binary.
Hash program_key(const Device *device, const char *source, const char *options);

// The caller releases the program. `name` labels its files and messages. A failure to compile is
// only noted (failure.h). Unlocks.
Status program_build(Device *device, const char *name, const char *source, const char *options,
                     cl_program *program, BuildCost *cost);
// The same for a program that the device keeps until it is closed, and gives again when asked.
// A failure is reported.
Status program_shared(Device *device, const char *name, const char *source, const char *options,
                      cl_program *program);
// The kernel called `name` in such a program, for the caller to release.
Status program_kernel(Device *device, const char *name, const char *source, cl_kernel *kernel);
// Releases a kernel of a program from program_build, as soon as no build is under way. With the
// last one, give the program too.
void program_release(cl_program program, cl_kernel kernel);
void programs_close(Device *device);

// The most work-items along x, up to `wanted`, that a group of one of the runtime's kernels may
// have.
size_t program_group_size(const Device *device, cl_kernel kernel, size_t wanted);

// Counts the device's units, if it hides_units (units.c). A failure leaves the driver's number.
// Unlocks.
void probe_units(Device *device);
// Fills in the profile's loop_limit, if that is still unknown (loop_limit.c). Unlocks.
Status probe_loop_limit(Device *device);
