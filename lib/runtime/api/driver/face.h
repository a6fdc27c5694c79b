// The driver API is the cu* functions of cuda.h, and this is what its files share. Each function
// converts its arguments to the core's types, makes one call under the runtime's lock, and converts
// the Status to a CUresult, which nearly always has the same number. The runtime API sits beside
// this one and neither calls the other, so a driver call never touches the runtime's last error.
#pragma once

#include "cuda.h"
#include "runtime/lifecycle/lifecycle.h"
#include "runtime/module/module.h"
#include "runtime/texture/texture.h"

// Contexts on one device share its memory and its default stream. Each owns only the modules and
// the memory that were made in it.
typedef struct {
    CUcontext handle;
    Device *device;
    unsigned flags, references;
    bool is_primary;
    List modules;
} DriverContext;

CUresult result_of(Status status);

// Evaluates a call that gives a Status, under the lock, and gives its CUresult. STARTED needs only
// cuInit to have been called, and IN_CONTEXT a current context too.
#define STARTED(call) DRIVER(false, call)
#define IN_CONTEXT(call) DRIVER(true, call)
// A stream of the program's own implies its context.
#define ON_STREAM(stream, call) DRIVER((uintptr_t)(stream) <= (uintptr_t)CU_STREAM_PER_THREAD, call)

#define DRIVER(needs_context, call)                                                                \
    (driver_enter(),                                                                               \
     driver_leave(LOCKED(driver_check(needs_context) ? driver_check(needs_context) : (call))))
void driver_enter(void);
Status driver_check(bool needs_context);
CUresult driver_leave(Status status);

// Everything below needs the lock.

Status context_current(DriverContext **context);
Status context_resolve(CUcontext handle, DriverContext **context);
Status context_of_device(Device *device, DriverContext **primary);

typedef struct {
    CUmodule handle;
    Module *module;
    Link link;
} LoadedModule;

// Those that unload, free or forget may unlock.
Status loaded_resolve(CUmodule handle, LoadedModule **loaded);
Status loaded_variable(CUmodule handle, const char *name, CUdeviceptr *address, size_t *bytes);
void loaded_unload(LoadedModule *loaded);
void allocations_free(const DriverContext *context);
void old_launches_forget(const Module *module);
void references_forget(CUmodule module);

// Describes a texture, or without `sampling` a surface, in the core's terms. After a failure `spec`
// is one that the core refuses.
Status texture_spec_of(const CUDA_RESOURCE_DESC *given, const CUDA_TEXTURE_DESC *sampling,
                       TextureSpec *spec);
Status array_shape(CUDA_ARRAY3D_DESCRIPTOR *shape, CUarray handle);

// Linking (jit.c).

typedef struct {
    char *text;
    size_t capacity;
    void **length;
} JitLog;

typedef struct {
    JitLog info, error;
} JitOptions;

Status jit_read_options(unsigned count, const CUjit_option *options, void **values,
                        JitOptions *jit);

// Checks that an image is ours, and links it if it is relocatable. `linked` is then to be freed,
// and is otherwise NULL. Unlocks.
Status jit_finish_image(const char *image, size_t limit, const JitOptions *jit, char **linked);
// A file's contents with a NUL after them, to be freed; NULL if it can't be read. Unlocks.
char *jit_read_file(const char *path, size_t *size);

static inline void *pointer_of(CUdeviceptr address) { return (void *)(uintptr_t)address; }

static inline Status give_address(CUdeviceptr *to, const void *pointer) {
    REQUIRE(to);
    *to = (uintptr_t)pointer;
    return cudaSuccess;
}
