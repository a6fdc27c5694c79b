// CLBlast and VkFFT write OpenCL C and build it themselves, which would run the driver's compiler
// in the user's process. These stand in for their OpenCL calls, and route the builds through
// libcocl, which has a process and a disk cache for them.
#pragma once

#include <cocl_opencl.h>
#include <stdbool.h>

#include "util/os/objects.h"

// Set this around a call of such a library. While `queue` is NULL, builds go straight to OpenCL.
typedef struct {
    const coclQueue *queue;
    const char *name; // for messages and files
    // If set, it sees each source first, and can make its build fail by returning true.
    bool (*refuses)(cl_device_id device, const char *source);
    bool has_refused;
} Routing;
extern _Thread_local Routing routing;

// For a library that is compiled into ours. Each has the signature of the OpenCL function.
__typeof__(clBuildProgram) routed_build_program;
__typeof__(clCreateKernel) routed_create_kernel;
__typeof__(clReleaseProgram) routed_release_program;
__typeof__(clEnqueueNDRangeKernel) routed_enqueue_kernel;

// For a shared library, given any of its functions.
void route_shared_library(AnyFunction function);
