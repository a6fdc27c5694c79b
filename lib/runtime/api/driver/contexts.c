// The driver API's contexts. A context stands for a program's use of one device, and owns the
// modules and memory made in it. Each device also has a primary context, which is the one that the
// runtime API uses. Each thread has a stack of contexts, whose top is current and decides the
// runtime API's device. It works the other way too: a thread that uses the runtime API with an
// empty stack, or moves it to another device, has that device's primary context current.
#include "runtime/api/driver/face.h"
#include "runtime/device/queries.h"
#include "runtime/work/loaded.h"

enum { STACK_DEPTH = 64, API_VERSION = 3020 };

static DriverContext primaries[MAX_DEVICES];
static uint64_t opened_by_driver[MAX_DEVICES]; // a context_id

static unsigned contexts_made;

typedef struct {
    CUcontext handle;
    int device;
    size_t repeats; // Kokkos pushes a context for each of its streams, and never pops one
} Pushed;

static _Thread_local struct {
    Pushed stack[STACK_DEPTH + 1]; // a change of device may need the last
    int depth;
    bool saved_use; // this_thread.used_device, as the runtime API left it
    bool has_borrowed;
    int own_device; // if it has
} thread;

Status context_resolve(CUcontext handle, DriverContext **context) {
    *context = handle_object(HANDLE_CONTEXT, handle);
    return *context ? cudaSuccess : cudaErrorDeviceUninitialized;
}

static Status context_of_device(Device *device, DriverContext **primary) {
    DriverContext *context = *primary = &primaries[device->ordinal];
    if (!context->handle)
        *context = (DriverContext){handle_create(HANDLE_CONTEXT, context), device,
                                   .is_primary = true, .serial = ++contexts_made};
    return context->handle ? cudaSuccess : cudaErrorMemoryAllocation;
}

Status context_owning(Device *device, CUcontext made, CUcontext *owner) {
    DriverContext *context;
    if (context_resolve(made, &context) || context->device != device)
        TRY(context_of_device(device, &context));
    *owner = context->handle;
    return cudaSuccess;
}

static Pushed *last_pushed(void) { return thread.depth ? &thread.stack[thread.depth - 1] : NULL; }

static void follow_stack(void) {
    const Pushed *last = last_pushed();
    this_thread.device = last ? last->device : 0;
    this_thread.driver_context = last ? last->handle : NULL;
}

static void stack_add(const DriverContext *context) {
    Pushed *last = last_pushed();
    if (last && last->handle == context->handle)
        last->repeats++;
    else
        thread.stack[thread.depth++] = (Pushed){context->handle, context->device->ordinal, 0};
    follow_stack();
}

static void stack_drop(void) {
    Pushed *last = last_pushed();
    if (last && !last->repeats--) thread.depth--;
    follow_stack();
}

// Brings the stack up to date with what the runtime API has done, and gives its top or NULL.
static CUcontext top(void) {
    DriverContext *primary;
    const Pushed *last = last_pushed();
    bool stale = last ? last->device != this_thread.device : this_thread.used_device;
    if (stale && !context_of_device(&devices[this_thread.device], &primary)) {
        stack_drop();
        stack_add(primary);
    }
    return this_thread.driver_context;
}

Status context_current(DriverContext **context) {
    CUcontext handle = top();
    Status status = context_resolve(handle, context);
    return status && handle ? cudaErrorContextIsDestroyed : status;
}

// The runtime API starts the driver API too, when it first looks for devices.
Status driver_check(bool needs_context) {
    DriverContext *context;
    if (!device_count) return cudaErrorInitializationError;
    return needs_context ? context_current(&context) : cudaSuccess;
}

// Using a device makes its primary context current only if the runtime API does it.
void driver_enter(void) { thread.saved_use = this_thread.used_device; }

Status driver_borrow_device(CUdevice ordinal) {
    Device *device;
    TRY(driver_check(false));
    TRY(device_get(ordinal, &device));
    if (!thread.has_borrowed) thread.own_device = this_thread.device;
    thread.has_borrowed = true;
    this_thread.device = ordinal;
    return cudaSuccess;
}

Status driver_borrow_context(CUcontext handle) {
    DriverContext *context;
    TRY(driver_check(false));
    if (!handle) return cudaSuccess;
    TRY(context_resolve(handle, &context));
    return driver_borrow_device(context->device->ordinal);
}

CUresult driver_leave(Status status) {
    if (thread.has_borrowed) this_thread.device = thread.own_device;
    thread.has_borrowed = false;
    this_thread.used_device = thread.saved_use;
    return result_of(status);
}

CUresult cuInit(unsigned flags) {
    return result_of(flags ? cudaErrorInvalidValue : LOCKED(devices_start()));
}

// The stack

static Status push(CUcontext handle) {
    DriverContext *context;
    TRY(context_resolve(handle, &context));
    top();
    if (thread.depth >= STACK_DEPTH) return cudaErrorMemoryAllocation;
    stack_add(context);
    return cudaSuccess;
}

static Status pop(CUcontext *popped) {
    CUcontext handle = top();
    if (!handle) return cudaErrorDeviceUninitialized;
    if (popped) *popped = handle;
    stack_drop();
    if (!thread.depth) thread.saved_use = this_thread.used_device = false;
    return cudaSuccess;
}

static Status replace_top(CUcontext handle) {
    DriverContext *context;
    if (handle) TRY(context_resolve(handle, &context));
    pop(NULL);
    return handle ? push(handle) : cudaSuccess;
}

static Status get_top(CUcontext *handle) {
    REQUIRE(handle);
    *handle = top();
    return cudaSuccess;
}

CUresult cuCtxPushCurrent(CUcontext context) {
    return STARTED(context ? push(context) : cudaErrorInvalidValue);
}
CUresult cuCtxPopCurrent(CUcontext *context) { return STARTED(pop(context)); }
CUresult cuCtxSetCurrent(CUcontext context) { return STARTED(replace_top(context)); }
CUresult cuCtxGetCurrent(CUcontext *context) { return STARTED(get_top(context)); }

// Contexts of the program's own

static Status open_for_driver(Device *device) {
    bool was_open = device->context;
    TRY(device_use(device));
    if (!was_open) opened_by_driver[device->ordinal] = device->context_id;
    return cudaSuccess;
}

static Status create(CUcontext *handle, unsigned flags, CUdevice ordinal) {
    Device *device;
    REQUIRE(handle);
    TRY(device_check_flags(flags));
    TRY(device_get(ordinal, &device));
    TRY(open_for_driver(device));
    DriverContext *context = malloc(sizeof *context);
    if (!context) return cudaErrorMemoryAllocation;
    *context = (DriverContext){handle_create(HANDLE_CONTEXT, context), device, flags,
                               .references = 1, .serial = ++contexts_made};
    Status status = context->handle ? push(context->handle) : cudaErrorMemoryAllocation;
    if (status) {
        handle_destroy(context->handle);
        free(context);
        return status;
    }
    *handle = context->handle;
    return cudaSuccess;
}

// Ending a context is how a program recovers from a kernel's failure, which is the whole device's.
static Status recover(Device *device) { return device->fault ? device_reset(device) : cudaSuccess; }

static Status destroy(CUcontext handle) {
    DriverContext *context;
    TRY(context_resolve(handle, &context));
    if (context->is_primary) return cudaErrorDeviceUninitialized;
    if (top() == handle) pop(NULL);
    Device *device = context->device;
    handle_destroy(handle);
    streams_drain(device);
    loaded_destroy_all(handle);
    allocations_free(context);
    free(context);
    return recover(device);
}

static Status attach(CUcontext *handle, unsigned flags) {
    DriverContext *context;
    REQUIRE(handle && !flags);
    TRY(context_current(&context));
    context->references++;
    *handle = context->handle;
    return cudaSuccess;
}

static Status detach(CUcontext handle) {
    DriverContext *context;
    TRY(context_resolve(handle, &context));
    if (context->references) context->references--;
    return context->references || context->is_primary ? cudaSuccess : destroy(handle);
}

CUresult cuCtxCreate(CUcontext *context, unsigned flags, CUdevice device) {
    return STARTED(create(context, flags, device));
}
CUresult cuCtxCreate_v3(CUcontext *context, CUexecAffinityParam *shares, int count, unsigned flags,
                        CUdevice device) {
    return cuCtxCreate_v4(context, &(CUctxCreateParams){shares, count, NULL}, flags, device);
}
CUresult cuCtxCreate_v4(CUcontext *context, CUctxCreateParams *parameters, unsigned flags,
                        CUdevice device) {
    if (parameters && parameters->execAffinityParams && parameters->numExecAffinityParams)
        return CUDA_ERROR_UNSUPPORTED_EXEC_AFFINITY;
    if (parameters && parameters->cigParams) return CUDA_ERROR_NOT_SUPPORTED;
    return cuCtxCreate(context, flags, device);
}
CUresult cuCtxDestroy(CUcontext context) {
    return STARTED(context ? destroy(context) : cudaErrorInvalidValue);
}
CUresult cuCtxAttach(CUcontext *context, unsigned flags) { return STARTED(attach(context, flags)); }
CUresult cuCtxDetach(CUcontext context) { return STARTED(detach(context)); }

// Primary contexts. The runtime API may be using one, so the last release keeps its contents.

static Status find_primary(CUdevice ordinal, DriverContext **primary) {
    Device *device;
    TRY(device_get(ordinal, &device));
    return context_of_device(device, primary);
}

static Status retain_primary(CUcontext *handle, CUdevice ordinal) {
    DriverContext *primary;
    REQUIRE(handle);
    TRY(find_primary(ordinal, &primary));
    TRY(open_for_driver(primary->device));
    primary->references++;
    *handle = primary->handle;
    return cudaSuccess;
}

static Status release_primary(CUdevice ordinal) {
    DriverContext *primary;
    TRY(find_primary(ordinal, &primary));
    if (!primary->references) return cudaErrorDeviceUninitialized;
    if (--primary->references) return cudaSuccess;
    streams_drain(primary->device);
    return recover(primary->device);
}

static Status reset_primary(CUdevice ordinal) {
    DriverContext *primary;
    TRY(find_primary(ordinal, &primary));
    loaded_destroy_all(primary->handle);
    return device_reset(primary->device);
}

static unsigned flags_of(const DriverContext *context) {
    return context->is_primary ? context->device->flags & ~(unsigned)cudaDeviceMapHost
                               : context->flags;
}

static Status get_primary_state(CUdevice ordinal, unsigned *flags, int *active) {
    DriverContext *primary;
    REQUIRE(flags && active);
    TRY(find_primary(ordinal, &primary));
    *flags = flags_of(primary);
    // The runtime API may have opened the device in another thread.
    *active =
        primary->references || top() == primary->handle ||
        (primary->device->context && primary->device->context_id != opened_by_driver[ordinal]);
    return cudaSuccess;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) {
    return STARTED(retain_primary(context, device));
}
CUresult cuDevicePrimaryCtxRelease(CUdevice device) { return STARTED(release_primary(device)); }
CUresult cuDevicePrimaryCtxReset(CUdevice device) { return STARTED(reset_primary(device)); }
CUresult cuDevicePrimaryCtxSetFlags(CUdevice device, unsigned flags) {
    return STARTED(device_set_flags(device, flags));
}
CUresult cuDevicePrimaryCtxGetState(CUdevice device, unsigned *flags, int *active) {
    return STARTED(get_primary_state(device, flags, active));
}

// Settings and questions

static Status get_flags(unsigned *flags) {
    DriverContext *context;
    REQUIRE(flags);
    TRY(context_current(&context));
    *flags = flags_of(context);
    return cudaSuccess;
}

static Status get_version(CUcontext handle, unsigned *version) {
    DriverContext *context;
    REQUIRE(version);
    *version = API_VERSION;
    return handle ? context_resolve(handle, &context) : context_current(&context);
}

static Status set_flags(unsigned flags) {
    DriverContext *context;
    TRY(context_current(&context));
    if (context->is_primary) return device_set_flags(context->device->ordinal, flags);
    TRY(device_check_flags(flags));
    context->flags = flags;
    return cudaSuccess;
}

// Libraries keep things by this number, so a reset of the device must change it.
static Status get_id(CUcontext handle, unsigned long long *id) {
    DriverContext *context;
    REQUIRE(id);
    TRY(handle ? context_resolve(handle, &context) : context_current(&context));
    TRY(open_for_driver(context->device));
    *id = context->device->context_id << 32 | context->serial;
    return cudaSuccess;
}

CUresult cuCtxGetId(CUcontext context, unsigned long long *id) {
    return STARTED(get_id(context, id));
}
CUresult cuCtxSetFlags(unsigned flags) { return STARTED(set_flags(flags)); }
CUresult cuCtxGetFlags(unsigned *flags) { return STARTED(get_flags(flags)); }
CUresult cuCtxGetApiVersion(CUcontext context, unsigned *version) {
    return STARTED(get_version(context, version));
}
