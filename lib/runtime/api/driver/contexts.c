// The driver API's contexts. A context stands for a program's use of one device, and owns the
// modules and memory made in it. Each device also has a primary context, which is the one that the
// runtime API uses. Each thread has a stack of contexts, whose top is current and decides the
// runtime API's device. It works the other way too: a thread that uses the runtime API with an
// empty stack, or moves it to another device, has that device's primary context current.
#include "runtime/api/driver/face.h"
#include "runtime/device/queries.h"

enum { STACK_DEPTH = 64, API_VERSION = 3020 };

static DriverContext primaries[MAX_DEVICES];
static uint64_t opened_by_driver[MAX_DEVICES]; // a context_id

static _Thread_local struct {
    struct {
        CUcontext handle;
        int device;
    } stack[STACK_DEPTH];
    int depth;
    bool saved_use; // this_thread.used_device, as the runtime API left it
} thread;

Status context_resolve(CUcontext handle, DriverContext **context) {
    *context = handle_object(HANDLE_CONTEXT, handle);
    return *context ? cudaSuccess : cudaErrorDeviceUninitialized;
}

Status context_of_device(Device *device, DriverContext **primary) {
    DriverContext *context = *primary = &primaries[device->ordinal];
    if (!context->handle)
        *context =
            (DriverContext){handle_create(HANDLE_CONTEXT, context), device, .is_primary = true};
    return context->handle ? cudaSuccess : cudaErrorMemoryAllocation;
}

static void set_top(const DriverContext *context) {
    thread.stack[thread.depth - 1].handle = context->handle;
    thread.stack[thread.depth - 1].device = this_thread.device = context->device->ordinal;
}

// Brings the stack up to date with what the runtime API has done, and gives its top or NULL.
static CUcontext top(void) {
    DriverContext *primary;
    bool stale = thread.depth ? thread.stack[thread.depth - 1].device != this_thread.device
                              : this_thread.used_device;
    if (stale && !context_of_device(&devices[this_thread.device], &primary)) {
        if (!thread.depth) thread.depth = 1;
        set_top(primary);
    }
    return thread.depth ? thread.stack[thread.depth - 1].handle : NULL;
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

CUresult driver_leave(Status status) {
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
    if (thread.depth == STACK_DEPTH) return cudaErrorMemoryAllocation;
    thread.depth++;
    set_top(context);
    return cudaSuccess;
}

static Status pop(CUcontext *popped) {
    CUcontext handle = top();
    if (!handle) return cudaErrorDeviceUninitialized;
    if (popped) *popped = handle;
    thread.depth--;
    this_thread.device = thread.depth ? thread.stack[thread.depth - 1].device : 0;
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
    *context =
        (DriverContext){handle_create(HANDLE_CONTEXT, context), device, flags, .references = 1};
    Status status = context->handle ? push(context->handle) : cudaErrorMemoryAllocation;
    if (status) {
        handle_destroy(context->handle);
        free(context);
        return status;
    }
    *handle = context->handle;
    return cudaSuccess;
}

static void unload_modules(DriverContext *context) {
    for (LoadedModule *loaded; (loaded = POP(context->modules, LoadedModule, link));)
        loaded_unload(loaded);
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
    unload_modules(context);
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
    unload_modules(primary);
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

// Questions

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

CUresult cuCtxGetFlags(unsigned *flags) { return STARTED(get_flags(flags)); }
CUresult cuCtxGetApiVersion(CUcontext context, unsigned *version) {
    return STARTED(get_version(context, version));
}
