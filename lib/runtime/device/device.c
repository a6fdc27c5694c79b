// Opens and closes devices. Each has an OpenCL context of its own, so devices of different
// platforms work side by side and a reset of one leaves the others alone.
#include "runtime/device/device.h"

#include <unistd.h>

#include "runtime/base/settings.h"
#include "runtime/base/shield.h"
#include "runtime/device/driver_loader.h"
#include "runtime/work/capture.h"
#include "runtime/build/queue.h"
#include "runtime/build/builder.h"
#include "runtime/module/module.h"
#include "runtime/build/program.h"
#include "runtime/launch/preload.h"
#include "runtime/tune/specialise.h"
#include "runtime/memory/bounce.h"
#include "runtime/sharing/range.h"
#include "runtime/transfer/pool.h"
#include "runtime/transfer/transfer.h"
#include "runtime/queue/event.h"
#include "runtime/texture/texture.h"

enum { POLL_MICROSECONDS = 50 };

Device devices[MAX_DEVICES];
int device_count;

typedef struct {
    Link link;
    uint64_t number; // they are listed in this order
    coclResetCallback function;
    void *data;
} ResetCallback;

static List reset_callbacks;
static uint64_t reset_callbacks_added;

static const size_t default_limits[LIMIT_COUNT] = {
    [cudaLimitStackSize] = KIB,
    [cudaLimitPrintfFifoSize] = 8 * MIB,
    [cudaLimitMallocHeapSize] = 8 * MIB,
    [cudaLimitDevRuntimeSyncDepth] = 2,
    [cudaLimitDevRuntimePendingLaunchCount] = 2048,
    [cudaLimitMaxL2FetchGranularity] = 64,
};

static const size_t greatest_limits[LIMIT_COUNT] = {
    [cudaLimitStackSize] = 512 * KIB,
    [cudaLimitPrintfFifoSize] = 1024 * MIB,
    [cudaLimitMallocHeapSize] = SIZE_MAX,
    [cudaLimitDevRuntimeSyncDepth] = 24,
    [cudaLimitDevRuntimePendingLaunchCount] = INT_MAX,
    [cudaLimitMaxL2FetchGranularity] = 128,
    [cudaLimitPersistingL2CacheSize] = SIZE_MAX,
};

static void set_defaults(Device *device) {
    device->flags = cudaDeviceMapHost;
    memcpy(device->limits, default_limits, sizeof default_limits);
    device->cache_config = cudaFuncCachePreferNone;
    device->fault = cudaSuccess;
}

static void add_device(const DeviceInfo *info) {
    Device *device = &devices[device_count];
    device->info = *info;
    device->ordinal = device_count++;
    // Oclgrind runs commands on whichever thread waits, and one at a time.
    device->single_queue = settings()->single_queue || info->is_oclgrind;
    if (info->runs_in_caller) runtime_shield_every_call();
    device->inline_steps =
        device->single_queue || info->runs_in_caller || settings()->inline_callbacks;
    device->times_on_demand =
        info->is_nvidia && !device->single_queue && !settings()->trace_file && !settings()->profile;
    device->needs_flush = !info->is_nvidia || settings()->strict_driver;
    // Only NVIDIA's driver is known to build in parallel. A CPU's cores are busy with the kernels.
    device->builds_ahead = setting_or(settings()->build_ahead, info->is_nvidia);
    device->packs_arguments = setting_or(settings()->pack_arguments, info->is_nvidia);
    device->has_quick_transfers = setting_or(settings()->quick_transfers, info->is_nvidia);
    set_defaults(device);
}

// Loading drivers takes the loader's lock, which a thread that is registering a module holds while
// it waits for ours. Unlocks.
static Status find_devices(void) {
    DeviceInfo *found = calloc(MAX_FOUND, sizeof *found);
    if (!found) return cudaErrorMemoryAllocation;
    builders_note_environment();
    runtime_unlock();
    Shield shield;
    shield_raise(&shield);
    size_t found_count = devices_find(found);
    shield_lower(&shield);
    size_t chosen[MAX_DEVICES], count = devices_choose(found, found_count, chosen);
    for (size_t i = 0; i < count; i++) driver_loader_start(&found[chosen[i]]);
    runtime_lock();
    for (size_t i = 0; i < count; i++) add_device(&found[chosen[i]]);
    free(found);
    if (!found_count) complain("no OpenCL device was found; cocl-info says how to get one");
    runtime_watch_process();
    return cudaSuccess;
}

Status devices_start(void) {
    static bool is_starting, is_started;
    // NOLINTNEXTLINE(bugprone-infinite-loop): another thread changes it
    while (is_starting) runtime_await();
    if (!is_started) {
        is_starting = true;
        Status status = find_devices();
        is_starting = false;
        runtime_announce();
        TRY(status);
        is_started = true;
    }
    return device_count ? cudaSuccess : cudaErrorNoDevice;
}

Status device_get(int ordinal, Device **device) {
    TRY(devices_start());
    if (ordinal < 0 || ordinal >= device_count) return cudaErrorInvalidDevice;
    *device = &devices[ordinal];
    return cudaSuccess;
}

Status device_fail(Device *device, Status status) {
    Status earlier = cudaSuccess;
    return atomic_compare_exchange_strong(&device->fault, &earlier, status) ? status : earlier;
}

Status device_waited(Device *device, cl_int error) {
    if (error == CL_SUCCESS) return cudaSuccess;
    if (!device->fault)
        complain("work on %s failed with OpenCL error %d", device->info.name, error);
    // A bad address is what ends a kernel early on NVIDIA's devices, whatever the code says.
    return device_fail(device,
                       device->info.is_nvidia ? cudaErrorIllegalAddress : cudaErrorLaunchFailure);
}

Status device_create_buffer(Device *device, cl_mem_flags flags, size_t size, void *host,
                            cl_mem *buffer) {
    *buffer = NULL;
    if (size > device->info.buffer_bytes) return cudaErrorMemoryAllocation;
    device->buffers_version++;
    *buffer = clCreateBuffer(device->context, CL_MEM_READ_WRITE | flags, size, host, NULL);
    return *buffer ? cudaSuccess : cudaErrorMemoryAllocation;
}

Status device_atomics_lock(Device *device, cl_mem *buffer) {
    cl_uint open = 0;
    if (!device->atomics_lock)
        TRY(device_create_buffer(device, CL_MEM_COPY_HOST_PTR, sizeof open, &open,
                                 &device->atomics_lock));
    *buffer = device->atomics_lock;
    return cudaSuccess;
}

Status device_create_queue(Device *device, bool is_timed, cl_command_queue *queue) {
    cl_int error;
    if (device->single_queue && device->utility) {
        TRY(status_of(clRetainCommandQueue(device->utility)));
        *queue = device->utility;
        return cudaSuccess;
    }
    cl_command_queue_properties timing =
        is_timed && device->info.has_timer ? CL_QUEUE_PROFILING_ENABLE : 0;
    ThreadShield shield;
    thread_shield_raise(&shield);
    *queue = clCreateCommandQueue(device->context, device->info.id, timing, &error);
    thread_shield_lower(&shield);
    return status_of(error);
}

cl_int device_finish(const Device *device, cl_command_queue queue) {
    // Mesa 22's clFinish waits only if some command is still to be flushed.
    cl_int error =
        device->info.is_rusticl ? clEnqueueMarkerWithWaitList(queue, 0, NULL, NULL) : CL_SUCCESS;
    return error ? error : clFinish(queue);
}

Status device_await_in_step(Device *device, cl_event event) {
    if (!device->info.is_rusticl) return device_waited(device, clWaitForEvents(1, &event));
    // Mesa 22's clWaitForEvents needs a lock that a thread waiting for this step would be holding.
    Status status;
    while ((status = command_status(device, event)) == cudaErrorNotReady) usleep(POLL_MICROSECONDS);
    return status;
}

// Each step copes with a device that was only partly opened.
static void close_device(Device *device) {
    events_close(device);
    streams_close(device);
    bounce_close(device);
    host_ranges_close(device);
    textures_close(device);
    modules_close(device);
    helpers_close(device);
    programs_close(device);
    builder_close(device);
    pools_close(device);
    memory_close(device);
    device->heap = device->heap_shadow = device->multiprocessors = NULL;
    if (device->atomics_lock) clReleaseMemObject(device->atomics_lock);
    device->atomics_lock = NULL;
    if (device->utility) clReleaseCommandQueue(device->utility);
    if (device->context) clReleaseContext(device->context);
    device->utility = NULL;
    device->context = NULL;
    device->context_id = 0;
}

static Status open_device(Device *device) {
    static uint64_t contexts_made;
    cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                          (cl_context_properties)device->info.platform, 0};
    cl_int error;
    device->context = clCreateContext(properties, 1, &device->info.id, NULL, NULL, &error);
    if (!device->context) {
        complain("can't open %s: OpenCL error %d", device->info.name, error);
        return cudaErrorDevicesUnavailable;
    }
    device->context_id = ++contexts_made;
    TRY(device_create_queue(device, !device->times_on_demand, &device->utility));
    TRY(slabs_open(device));
    bounce_open(device);
    return stream_create(device, cudaStreamDefault, &device->legacy);
}

Status device_use(Device *device) {
    if (device->context) return device->fault;
    bool starts_builder = device->builds_ahead && recall_is_first_run(device);
    if (starts_builder) builder_start(device);
    Shield shield;
    shield_raise(&shield);
    Status status = open_device(device);
    shield_lower(&shield);
    if (status) close_device(device);
    if (!status && starts_builder) builder_open_device(device);
    if (!status && device->builds_ahead) recalls_due |= 1U << device->ordinal;
    return status;
}

Status device_current(Device **device) {
    TRY(device_get(this_thread.device, device));
    this_thread.used_device = true;
    return device_use(*device);
}

Status device_synchronize(Device *device) {
    TRY(capture_forbid_device_wait(device));
    streams_drain(device);
    return device->fault;
}

static const ResetCallback *reset_callback_after(uint64_t number) {
    FOR_EACH(ResetCallback, callback, reset_callbacks, link)
        if (callback->number > number) return callback;
    return NULL;
}

// The callbacks may call the runtime, and may add and remove callbacks. Those that they add wait
// for the next reset.
static void announce_reset(uint64_t context_id) {
    uint64_t last = reset_callbacks_added;
    ResetCallback call = {0};
    for (const ResetCallback *next;
         (next = reset_callback_after(call.number)) && next->number <= last;) {
        call = *next;
        runtime_unlock();
        call.function(context_id, call.data);
        runtime_lock();
    }
}

Status device_reset(Device *device) {
    if (device->context) {
        streams_drain(device);
        specialise_the_rest(BUILD_HERE);
        announce_reset(device->context_id);
        // Other devices may be working on this one's host memory.
        streams_drain_all();
        background_finish();
        close_device(device);
    }
    set_defaults(device);
    return cudaSuccess;
}

Status device_add_reset_callback(coclResetCallback callback, void *data) {
    REQUIRE(callback);
    ResetCallback *added = malloc(sizeof *added);
    if (!added) return cudaErrorMemoryAllocation;
    *added = (ResetCallback){.number = ++reset_callbacks_added, .function = callback, .data = data};
    list_append(&reset_callbacks, &added->link);
    return cudaSuccess;
}

Status device_remove_reset_callback(coclResetCallback callback, void *data) {
    FOR_EACH(ResetCallback, added, reset_callbacks, link) {
        if (added->function != callback || added->data != data) continue;
        list_remove(&added->link);
        free(added);
        return cudaSuccess;
    }
    return cudaErrorInvalidValue;
}

Status device_set_limit(Device *device, enum cudaLimit limit, size_t value) {
    if ((unsigned)limit >= LIMIT_COUNT) return cudaErrorUnsupportedLimit;
    REQUIRE(value <= greatest_limits[limit]);
    if (limit == cudaLimitMallocHeapSize) {
        REQUIRE(!device->heap || value == device->limits[limit]);
        if (value > device->info.memory_bytes) return cudaErrorMemoryAllocation;
    }
    if (limit == cudaLimitStackSize) value = round_up(larger(value, 1), 16);
    if (limit != cudaLimitPersistingL2CacheSize) device->limits[limit] = value;
    return cudaSuccess;
}
