// The OpenCL calls that make a program. libcocl uses them, and so does the builder, the helper
// process in which it has the driver's compiler run.
#pragma once

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl.h>

#include "builder/protocol.h"
#include "util/os/objects.h"

// NULL on failure. `log`, unless it is NULL, gets what the compiler said, for the caller to free.
cl_program build_program(cl_context context, cl_device_id device, Bytes code, bool is_binary,
                         const char *options, char **log);
// For the caller to free, with a zero byte after it. Empty if the driver gives none.
Bytes program_binary(cl_program program);

// The shared object that implements the platform.
bool driver_object(cl_platform_id platform, Object *object);
// Whether POCL_KERNEL_CACHE has PoCL delete a program's files when it is released.
bool driver_cache_is_off(void);
