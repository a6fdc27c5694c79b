// A CUDA device. It is opened on first use, which makes its OpenCL context; a reset closes it
// again.
#pragma once

#include "runtime/device/profile.h"

enum { LIMIT_COUNT = cudaLimitPersistingL2CacheSize + 1 };
enum { MAX_BLOCK_THREADS = 1024, MAX_BLOCK_DEPTH = 64, MAX_GRID_HEIGHT = 65535 };

struct Device {
    DeviceInfo info;
    int ordinal;
    _Atomic Status fault; // sticky: every use of the device returns it until a reset
    unsigned flags;
    size_t limits[LIMIT_COUNT];
    enum cudaFuncCache cache_config;
    cudaMemPool_t default_pool, pool;

    cl_context context; // NULL while closed
    uint64_t context_id;
    cl_command_queue utility; // for blocking transfers that belong to no stream
    bool is_abandoned;        // it has a kernel that will never end; see streams_abandon
    bool has_counted_units;   // see probe_units
    // Changes when a buffer is made or a slab released. A new cl_mem may equal a released one.
    uint64_t buffers_version;

    Stream *legacy;
    List streams, events;
    List active;    // streams that may have unfinished work
    List unjoined;  // blocking streams with work that the legacy stream does not yet follow
    List deferring; // streams with Deferred work
    List dying;     // destroyed streams that have not finished
    struct Memory *memory;
    struct Differences *differences; // NULL until a mirror may need them
    Allocation *heap, *heap_shadow, *multiprocessors;
    struct Bounce *bounce; // NULL unless small transfers go through it
    cl_mem atomics_lock;
    void *programs;
    cl_kernel helpers[3]; // see transfer/kernels.c
    size_t helper_groups[3];
};

extern Device devices[MAX_DEVICES];
extern int device_count;

// Finds the devices, the first time, and then unlocks.
Status devices_start(void);
// The device may still be closed.
Status device_get(int ordinal, Device **device);
// Opens the device if need be, and gives its sticky error.
Status device_use(Device *device);
// The calling thread's device, ready for use.
Status device_current(Device **device);

// Makes `status` the sticky error unless there is one already, and returns that. Needs no lock.
Status device_fail(Device *device, Status status);
// The status of a wait that OpenCL ended with `error`; a failure is sticky. Needs no lock.
Status device_waited(Device *device, cl_int error);

Status device_create_buffer(Device *device, cl_mem_flags flags, size_t size, void *host,
                            cl_mem *buffer);
// For emulated 64-bit atomics. All streams share it, since they may share a counter.
Status device_atomics_lock(Device *device, cl_mem *buffer);
Status device_create_queue(Device *device, bool is_timed, cl_command_queue *queue);

// cudaErrorNotReady while the command is still to complete.
Status command_status(Device *device, cl_event event);
// clFinish, and a host step's wait for a flushed command. Neither needs the lock.
cl_int device_finish(const Device *device, cl_command_queue queue);
Status device_await_in_step(Device *device, cl_event event);

// Gives the device the flags and limits that it has after a reset, and clears its error.
void device_set_defaults(Device *device);
Status device_set_limit(Device *device, enum cudaLimit limit, size_t value);

// What CUDA's queries say (properties.c).
void device_properties(const Device *device, struct cudaDeviceProp *properties);
Status properties_attribute(const struct cudaDeviceProp *properties, enum cudaDeviceAttr attribute,
                            int *value);

// Makes a buffer over new host memory, for the caller to release and free. Both are NULL unless an
// experiment shows that the device works in that memory itself (probe.c).
Status probe_shared_buffer(Device *device, size_t size, cl_mem *buffer, void **memory);
// Fills in shares_host in that way, if it is still unknown.
Status probe_host_sharing(Device *device);
