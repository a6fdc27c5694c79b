// What the files of the driver API's face share. Most of its functions check that a context is
// current, and then call the runtime API's function or the core. Both give the runtime's statuses,
// which nearly all have the driver's numbers.
#pragma once

#include "cuda.h"
#include "runtime/api/runtime/api.h"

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

// Evaluates a call that gives a Status, once cuInit has been called. It leaves the runtime API's
// last error alone.
#define DRIVER(needs_context, call)                                                                \
    (driver_enter(needs_context) ? driver_leave(call) : driver_refusal())
#define STARTED(call) DRIVER(false, call)
#define IN_CONTEXT(call) DRIVER(true, call)
// A stream of the program's own implies its context.
#define ON_STREAM(stream, call) DRIVER((uintptr_t)(stream) <= (uintptr_t)CU_STREAM_PER_THREAD, call)
bool driver_enter(bool needs_context);
CUresult driver_leave(Status status);
CUresult driver_refusal(void);

// These need the lock.
Status context_current(DriverContext **context);
Status context_resolve(CUcontext handle, DriverContext **context);
Status context_of_device(Device *device, DriverContext **primary);

typedef struct {
    CUmodule handle;
    Module *module;
    Link link;
} LoadedModule;

// These need the lock too. Those that unload, free or forget may unlock.
Status loaded_resolve(CUmodule handle, LoadedModule **loaded);
Status loaded_variable(CUmodule handle, const char *name, CUdeviceptr *address, size_t *bytes);
void loaded_unload(LoadedModule *loaded);
void allocations_free(const DriverContext *context);
void old_launches_forget(const Module *module);
void references_forget(CUmodule module);

// Makes the objects of the texture and surface references whose settings have changed.
Status references_bind(void);
// A texture object, or without `sampling` a surface object.
Status object_create(const CUDA_RESOURCE_DESC *given, const CUDA_TEXTURE_DESC *sampling,
                     unsigned long long *object);
Status array_element_bytes(CUarray array, size_t *bytes);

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
// and is otherwise NULL.
Status jit_finish_image(const char *image, size_t limit, const JitOptions *jit, char **linked);

static inline void *pointer_of(CUdeviceptr address) { return (void *)(uintptr_t)address; }

static inline Status give_address(CUdeviceptr *to, const void *pointer) {
    REQUIRE(to);
    *to = (uintptr_t)pointer;
    return cudaSuccess;
}
