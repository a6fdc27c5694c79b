// The IR of Clang's host pass, before it is optimised. It has a stand-in for each kernel and device
// variable, and code that registers them with the runtime under their names on the device.
#pragma once

#include "util/tool/tool.h"

#include <llvm-c/Types.h>

typedef struct {
    LLVMValueRef stand_in;
    const char *name; // as registered
} Registration;

typedef struct {
    LLVMModuleRef module;
    VECTOR(Registration) registrations;
} HostModule;

// `device` is the same file's device code. With -rdc, `suffix` keeps static names distinct from
// those of other files; otherwise it is NULL.
HostModule read_host_module(const char *path, LLVMModuleRef device, const char *suffix);
// Makes the file launch its own instance of each kernel template, as CUDA 13 does. Another file's
// may be for other architectures, and has that file's static variables.
void prefer_own_instances(const HostModule *host);
// Gives a constant's stand-in the value that it has on the device, where Clang leaves it undefined.
void copy_constant(LLVMValueRef stand_in, LLVMValueRef variable);
void write_host_module(const HostModule *host, const char *image, bool keeps_debug_info,
                       const char *path);
