// Statuses and messages: OpenCL's errors as CUDA's, and the words for both.
#include <dlfcn.h>
#include <stdarg.h>
#include <stdio.h>

#include "runtime/base/core.h"

static const struct {
    Status status;
    const char *name, *text;
} errors[] = {
#define COCL_ERROR(name, number, text) {name, #name, text},
#include "detail/errors.h"
#undef COCL_ERROR
};

static const char *describe(Status status, bool as_name) {
    for (size_t i = 0; i < COUNT_OF(errors); i++)
        if (errors[i].status == status) return as_name ? errors[i].name : errors[i].text;
    return "unrecognized error code";
}

const char *status_name(Status status) { return describe(status, true); }
const char *status_text(Status status) { return describe(status, false); }

Status status_of(cl_int error) {
    switch (error) {
    case CL_SUCCESS: return cudaSuccess;
    case CL_OUT_OF_HOST_MEMORY:
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_INVALID_BUFFER_SIZE: return cudaErrorMemoryAllocation;
    case CL_OUT_OF_RESOURCES:
    case CL_INVALID_WORK_GROUP_SIZE:
    case CL_INVALID_WORK_ITEM_SIZE: return cudaErrorLaunchOutOfResources;
    case CL_INVALID_GLOBAL_WORK_SIZE: return cudaErrorInvalidConfiguration;
    case CL_DEVICE_NOT_AVAILABLE: return cudaErrorDevicesUnavailable;
    case CL_COMPILER_NOT_AVAILABLE: return cudaErrorJitCompilerNotFound;
    case CL_BUILD_PROGRAM_FAILURE:
    case CL_INVALID_KERNEL_NAME: return cudaErrorInvalidKernelImage;
    default: complain("an OpenCL call failed with error %d", error); return cudaErrorUnknown;
    }
}

void complain(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    flockfile(stderr);
    fputs("cocl: ", stderr);
    vfprintf(stderr, pattern, arguments);
    fputc('\n', stderr);
    funlockfile(stderr);
    va_end(arguments);
}

void readable_name(const char *mangled, char *name, size_t size) {
    typedef char *(*Demangler)(const char *, char *, size_t *, int *);
    // A program that uses nothing of the C++ library is not linked with it.
    void *library = dlopen("libstdc++.so.6", RTLD_LAZY);
    Demangler demangle = (Demangler)dlsym(library, "__cxa_demangle");
    char *plain =
        demangle && strncmp(mangled, "_Z", 2) == 0 ? demangle(mangled, NULL, NULL, NULL) : NULL;
    snprintf(name, size, "%s", plain ? plain : mangled);
    free(plain);
}
