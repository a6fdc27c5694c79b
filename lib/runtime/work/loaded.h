// Device code that a program loads while it runs, from an image that cocl or its NVRTC made, and
// whose kernels and variables it then looks up by name. CUDA calls it a module if it belongs to one
// of the driver API's contexts, and otherwise a library. A library's handle is its module's too.
#pragma once

#include "runtime/module/module.h"
#include "runtime/work/jit.h"

typedef struct {
    void *handle;
    const void *context; // NULL for a library
    Module *module;
    void (*before_unloading)(const void *handle); // may be NULL, and may unlock
    Link link;
} LoadedModule;

// Where an image is, in memory or else in a file, and the options to load it with.
typedef struct {
    const void *image;
    const char *path;
    JitArguments jit;
    const enum cudaLibraryOption *options;
    unsigned option_count;
} ImageSource;

// These three unlock. `handle` points to one.
Status loaded_create(void *handle, const ImageSource *source, const void *context);
Status loaded_destroy(const void *handle, bool is_library);
void loaded_destroy_all(const void *context);

Status loaded_resolve(const void *handle, LoadedModule **loaded);
// The one that a kernel is in. `host` names the kernel, and `handle` points to a handle.
Status loaded_owner(void *handle, const void *host);

Status loaded_kernel(cudaFunction_t *kernel, const void *handle, const char *name);
Status loaded_kernel_count(unsigned *count, const void *handle);
Status loaded_kernels(cudaFunction_t *kernels, unsigned capacity, const void *handle);
// On the calling thread's device. Either result may be NULL.
Status loaded_variable(void **pointer, size_t *size, const void *handle, const char *name,
                       bool only_managed);
