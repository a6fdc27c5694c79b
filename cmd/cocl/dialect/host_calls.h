// Device code that names a host function. nvcc refuses that only in a __device__ function which a
// kernel reaches. A __host__ __device__ function may even call one, on a path that is never taken.
#pragma once

#include "diagnostics.h"
#include "sources.h"

#include <llvm-c/Types.h>

typedef struct {
    Diagnostic error;
    const Remark *declaration;
    const char *name;
    bool is_allowed; // even if a kernel reaches it
} HostCall;
typedef VECTOR(HostCall) HostCalls;

// Under this flag Clang compiles such code, and all the host's functions, for the device.
#define HOST_CALLS_FLAG "-Xclang=--hipstdpar"

// Those among the errors of a pass without the flag.
HostCalls find_host_calls(Sources *sources, Diagnostics diagnostics);
// For the bitcode of a device pass with the flag. Removes the host's functions from the file, and
// returns an error or a warning for each call that a kernel reaches.
Diagnostics settle_host_calls(HostCalls calls, const char *path, bool is_relocatable);
// Makes a throw in device code a trap. Clang leaves one in a constexpr template.
void trap_throws(LLVMModuleRef module);
