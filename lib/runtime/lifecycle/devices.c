// Finds, opens and resets devices. Each has an OpenCL context of its own, so devices of different
// platforms work side by side and a reset of one leaves the others alone.
#include "runtime/lifecycle/lifecycle.h"

#include "runtime/base/shield.h"
#include "runtime/build/builder.h"
#include "runtime/build/program.h"
#include "runtime/build/queue.h"
#include "runtime/device/driver_loader.h"
#include "runtime/launch/preload.h"
#include "runtime/memory/bounce.h"
#include "runtime/memory/virtual.h"
#include "runtime/module/module.h"
#include "runtime/queue/event.h"
#include "runtime/sharing/range.h"
#include "runtime/texture/texture.h"
#include "runtime/transfer/landing.h"
#include "runtime/transfer/pool.h"
#include "runtime/transfer/transfer.h"
#include "runtime/tune/specialise.h"
#include "runtime/work/capture.h"

typedef struct {
    Link link;
    uint64_t number; // they are listed in this order
    coclResetCallback function;
    void *data;
} ResetCallback;

static List reset_callbacks;
static uint64_t reset_callbacks_added;

static void add_device(const DeviceInfo *info) {
    Device *device = &devices[device_count];
    device->info = *info;
    device->ordinal = device_count++;
    if (info->runs_in_caller) runtime_shield_every_call();
    device_set_defaults(device);
}

// Loading drivers takes the loader's lock, which a thread that is registering a module holds while
// it waits for ours. Unlocks.
Status devices_list(void) {
    DeviceInfo *found = calloc(MAX_FOUND, sizeof *found);
    if (!found) return cudaErrorMemoryAllocation;
    builders_note_environment();
    runtime_unlock();
    Shield shield;
    shield_knows_driver = driver_is_preloaded;
    shield_raise(&shield);
    size_t found_count = devices_find(found);
    shield_lower(&shield);
    size_t chosen[MAX_DEVICES], count = devices_choose(found, found_count, chosen);
    for (size_t i = 0; i < count; i++) driver_loader_start(&found[chosen[i]]);
    runtime_lock();
    builders_note_driver_settings();
    for (size_t i = 0; i < count; i++) add_device(&found[chosen[i]]);
    free(found);
    if (!found_count) complain("no OpenCL device was found; cocl-info says how to get one");
    process_watch();
    return cudaSuccess;
}

// Each step copes with a device that was only partly opened.
static void close_device(Device *device) {
    events_close(device);
    streams_close(device);
    bounce_close(device);
    landing_close(device);
    host_ranges_close(device);
    textures_close(device);
    modules_close(device);
    helpers_close(device);
    programs_close(device);
    builder_close(device);
    pools_close(device);
    virtual_close(device);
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

static Status make_context(Device *device) {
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
    TRY(device_create_queue(device, !device->info.times_on_demand, &device->utility));
    TRY(slabs_open(device));
    bounce_open(device);
    landing_open(device);
    return stream_create(device, cudaStreamDefault, &device->legacy);
}

Status device_open(Device *device) {
    bool starts_builder = device->info.builds_ahead && preload_is_first_run(device);
    if (starts_builder) builder_start(device);
    Shield shield;
    shield_raise(&shield);
    Status status = make_context(device);
    shield_lower(&shield);
    if (status) close_device(device);
    if (!status && starts_builder) builder_open_device(device);
    if (!status && device->info.builds_ahead) preloads_due |= 1U << device->ordinal;
    return status ? status : slabs_start_joining(device);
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
        if (device->is_abandoned) return device->fault;
        specialise_the_rest(BUILD_HERE);
        announce_reset(device->context_id);
        // Other devices may be working on this one's host memory.
        streams_drain_all();
        build_queue_finish();
        close_device(device);
    }
    device_set_defaults(device);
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
