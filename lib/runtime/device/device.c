// A device's state, and the calls into its driver that every layer needs. Finding, opening and
// closing a device involve all the layers, and so are in lifecycle/devices.c.
#include "runtime/device/device.h"

#include <unistd.h>

#include "image/abi.h"
#include "runtime/base/shield.h"

enum { POLL_MICROSECONDS = 50 };

Device devices[MAX_DEVICES];
int device_count;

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

void device_set_defaults(Device *device) {
    device->flags = cudaDeviceMapHost;
    memcpy(device->limits, default_limits, sizeof default_limits);
    device->cache_config = cudaFuncCachePreferNone;
    device->fault = cudaSuccess;
}

Status devices_start(void) {
    static bool is_starting, is_started;
    // NOLINTNEXTLINE(bugprone-infinite-loop): another thread changes it
    while (is_starting) runtime_await();
    if (!is_started) {
        is_starting = true;
        Status status = lifecycle->find_devices();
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
        complain("work on %s failed with OpenCL error %d%s", device->info.name, error,
                 device->info.has_watchdog
                     ? "; a kernel that runs for seconds may be ended by the system's watchdog"
                     : "");
    return device_fail(device, device->info.fails_by_address ? cudaErrorIllegalAddress
                                                             : cudaErrorLaunchFailure);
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
    static cl_uint open[1 + (1 << LOCK_BITS)];
    if (!device->atomics_lock)
        TRY(device_create_buffer(device, CL_MEM_COPY_HOST_PTR, sizeof open, open,
                                 &device->atomics_lock));
    *buffer = device->atomics_lock;
    return cudaSuccess;
}

Status device_create_queue(Device *device, bool is_timed, cl_command_queue *queue) {
    cl_int error;
    if (device->info.single_queue && device->utility) {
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

Status command_status(Device *device, cl_event event) {
    cl_int state = CL_QUEUED;
    TRY(status_of(
        clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL)));
    return state > CL_COMPLETE ? cudaErrorNotReady : device_waited(device, state);
}

// OpenCL promises to tell of a command's failure only by events.
cl_int device_finish(const Device *device, cl_command_queue queue) {
    if (!device->info.finish_needs_marker) return clFinish(queue);
    cl_event marker;
    cl_int state = CL_COMPLETE, error = clEnqueueMarkerWithWaitList(queue, 0, NULL, &marker);
    if (error) return error;
    error = clFinish(queue);
    // It may have returned early, if another thread flushed the marker first.
    for (; !error; usleep(POLL_MICROSECONDS)) {
        error =
            clGetEventInfo(marker, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
        if (state <= CL_COMPLETE) break;
    }
    clReleaseEvent(marker);
    return error ? error : state;
}

Status device_await_in_step(Device *device, cl_event event) {
    if (!device->info.polls_events) return device_waited(device, clWaitForEvents(1, &event));
    Status status;
    while ((status = command_status(device, event)) == cudaErrorNotReady) usleep(POLL_MICROSECONDS);
    return status;
}

Status device_use(Device *device) {
    return device->context ? device->fault : lifecycle->open_device(device);
}

Status device_current(Device **device) {
    TRY(device_get(this_thread.device, device));
    this_thread.used_device = true;
    return device_use(*device);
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
