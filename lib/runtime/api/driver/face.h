// The driver API is the cu* functions of cuda.h, and this is what its files share. Each function
// converts its arguments to the core's types, makes one call under the runtime's lock, and converts
// the Status to a CUresult, which nearly always has the same number. The runtime API sits beside
// this one and neither calls the other, so a driver call never touches the runtime's last error.
#pragma once

#include "cuda.h"
#include "runtime/lifecycle/lifecycle.h"
#include "runtime/module/module.h"
#include "runtime/texture/texture.h"
#include "runtime/work/jit.h"

// Contexts on one device share its memory and its default stream. Each owns only the modules and
// the memory that were made in it.
typedef struct {
    CUcontext handle;
    Device *device;
    unsigned flags, references;
    bool is_primary;
    unsigned serial;
} DriverContext;

CUresult result_of(Status status);

// Evaluates a call that gives a Status, under the lock, and gives its CUresult. STARTED needs only
// cuInit to have been called, and IN_CONTEXT a current context too.
#define STARTED(call) DRIVER(driver_check(false), call)
#define IN_CONTEXT(call) DRIVER(driver_check(true), call)
// A stream of the program's own implies its context.
#define ON_STREAM(stream, call)                                                                    \
    DRIVER(driver_check((uintptr_t)(stream) <= (uintptr_t)CU_STREAM_PER_THREAD), call)
// In these the call acts on another device than the current one, unless the context is NULL.
#define FOR_CONTEXT(context, call) DRIVER(driver_borrow_context(context), call)
#define FOR_DEVICE(device, call) DRIVER(driver_borrow_device(device), call)

#define DRIVER(check, call) (driver_enter(), driver_leave(LOCKED((check) ? (check) : (call))))
void driver_enter(void);
Status driver_check(bool needs_context);
Status driver_borrow_context(CUcontext handle);
Status driver_borrow_device(CUdevice ordinal);
CUresult driver_leave(Status status);

// A pointer to one of the driver API's types as a pointer to the core's, which has the same layout.
#define TWIN(Type, pointer)                                                                        \
    __extension__({                                                                                \
        _Static_assert(sizeof(Type) == sizeof *(pointer), "not a twin of " #Type);                 \
        (Type *)(pointer);                                                                         \
    })

// Everything below needs the lock.

Status context_current(DriverContext **context);
Status context_resolve(CUcontext handle, DriverContext **context);
// The context of something on a device: the one that `made` it, or else the primary one.
Status context_owning(Device *device, CUcontext made, CUcontext *owner);

// Unlocks.
void allocations_free(const DriverContext *context);

// Describes a texture, or without `sampling` a surface, in the core's terms. After a failure `spec`
// is one that the core refuses.
Status texture_spec_of(const CUDA_RESOURCE_DESC *given, const CUDA_TEXTURE_DESC *sampling,
                       TextureSpec *spec);
Status channel_format(CUarray_format format, unsigned channels,
                      struct cudaChannelFormatDesc *result);
Status array_shape(CUDA_ARRAY3D_DESCRIPTOR *shape, CUarray handle);

// Converts a copy of a box to the core's terms, and back.
Status box_from_driver(const CUDA_MEMCPY3D *copy, struct cudaMemcpy3DParms *result);
Status box_for_driver(const struct cudaMemcpy3DParms *copy, CUDA_MEMCPY3D *result);

static inline JitArguments jit_arguments(unsigned count, const CUjit_option *options,
                                         void **values) {
    return (JitArguments) {
        count, TWIN(enum cudaJitOption, options)
        , values
    };
}

static inline void *pointer_of(CUdeviceptr address) { return (void *)(uintptr_t)address; }

static inline Status give_address(CUdeviceptr *to, const void *pointer) {
    REQUIRE(to);
    *to = (uintptr_t)pointer;
    return cudaSuccess;
}
