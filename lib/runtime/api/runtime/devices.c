// The runtime API's functions for errors, versions and devices. Each host thread has a current
// device, which most other calls act on, and a last error, which is the latest failure of any of
// its runtime API calls until cudaGetLastError clears it.
#include "runtime/build/program.h"
#include "runtime/api/runtime/api.h"
#include "runtime/device/queries.h"
#include "runtime/module/capability.h"

// Needs no lock, because programs call it after every launch.
cudaError_t cudaPeekAtLastError(void) {
    Status fault = devices[this_thread.device].fault;
    return fault ? fault : this_thread.last_error;
}

cudaError_t cudaGetLastError(void) {
    Status status = cudaPeekAtLastError();
    this_thread.last_error = cudaSuccess;
    return status;
}

const char *cudaGetErrorName(cudaError_t error) { return status_name(error); }
const char *cudaGetErrorString(cudaError_t error) { return status_text(error); }

static Status give(int *to, int value) {
    REQUIRE(to);
    *to = value;
    return cudaSuccess;
}

cudaError_t cudaRuntimeGetVersion(int *version) {
    return record_error(give(version, CUDART_VERSION));
}
cudaError_t cudaDriverGetVersion(int *version) {
    return record_error(give(version, DRIVER_VERSION));
}

cudaError_t cudaGetDeviceCount(int *count) { return API(devices_count(count)); }

cudaError_t cudaGetDevice(int *device) { return API(device_current_ordinal(device)); }

static Status set_device(int ordinal) {
    Device *device;
    TRY(device_get(ordinal, &device));
    this_thread.device = ordinal;
    // A failed device can still be chosen, so that it can be reset.
    Status status = device_current(&device);
    return device->context ? cudaSuccess : status;
}

cudaError_t cudaSetDevice(int device) { return API(set_device(device)); }

cudaError_t cudaSetDeviceFlags(unsigned flags) {
    return API(device_set_flags(this_thread.device, flags));
}

static Status get_flags(unsigned *flags) {
    Device *device;
    REQUIRE(flags);
    TRY(device_get(this_thread.device, &device));
    *flags = device->flags;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceFlags(unsigned *flags) { return API(get_flags(flags)); }

static Status init_device(int ordinal, unsigned device_flags, unsigned flags) {
    Device *device;
    TRY(device_get(ordinal, &device));
    REQUIRE(flags <= cudaInitDeviceFlagsAreValid);
    if (flags) TRY(device_set_flags(ordinal, device_flags));
    return device_use(device);
}

cudaError_t cudaInitDevice(int device, unsigned deviceFlags, unsigned flags) {
    return API(init_device(device, deviceFlags, flags));
}

static Status choose_device(int *chosen, const struct cudaDeviceProp *wanted) {
    REQUIRE(chosen && wanted);
    TRY(devices_start());
    int best = -1;
    for (int i = 0; i < device_count; i++) {
        const DeviceInfo *info = &devices[i].info;
        int score = ((int)capability_of(&devices[i]) >= 10 * wanted->major + wanted->minor) +
                    (info->memory_bytes >= wanted->totalGlobalMem) +
                    ((int)info->units >= wanted->multiProcessorCount) +
                    (strncmp(device_title(info), wanted->name, sizeof wanted->name) == 0);
        if (score <= best) continue;
        best = score;
        *chosen = i;
    }
    return cudaSuccess;
}

cudaError_t cudaChooseDevice(int *device, const struct cudaDeviceProp *wanted) {
    return API(choose_device(device, wanted));
}

static Status set_valid_devices(const int *ordinals, int count) {
    Device *device;
    REQUIRE(count >= 0 && (ordinals || !count));
    for (int i = 0; i < count; i++) TRY(device_get(ordinals[i], &device));
    if (count && !this_thread.used_device) this_thread.device = ordinals[0];
    return cudaSuccess;
}

cudaError_t cudaSetValidDevices(int *ordinals, int count) {
    return API(set_valid_devices(ordinals, count));
}

static Status get_properties(struct cudaDeviceProp *properties, int ordinal) {
    Device *device;
    REQUIRE(properties);
    TRY(device_get(ordinal, &device));
    probe_units(device);
    device_properties(device, properties);
    capability_report(device, properties);
    return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties_v2(struct cudaDeviceProp *properties, int device) {
    return API(get_properties(properties, device));
}

static Status get_attribute(int *value, enum cudaDeviceAttr attribute, int ordinal) {
    Device *device;
    TRY(device_get(ordinal, &device));
    return device_attribute(device, attribute, value);
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device) {
    return API(get_attribute(value, attribute, device));
}

cudaError_t cudaDeviceGetPCIBusId(char *text, int length, int device) {
    return API(device_bus_id(text, length, device));
}

cudaError_t cudaDeviceGetByPCIBusId(int *device, const char *text) {
    return API(device_with_bus_id(device, text));
}

static Status synchronize(void) {
    Device *device;
    TRY(device_current(&device));
    return device_synchronize(device);
}

cudaError_t cudaDeviceSynchronize(void) { return API(synchronize()); }

static Status reset(void) {
    Device *device;
    TRY(device_get(this_thread.device, &device));
    if (device->fault) this_thread.last_error = cudaSuccess;
    return device_reset(device);
}

cudaError_t cudaDeviceReset(void) { return API(reset()); }

cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value) {
    return API(current_set_limit(limit, value));
}

cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit) {
    return API(current_get_limit(value, limit));
}

cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache config) {
    return API(current_set_cache_config(config));
}
cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *config) {
    return API(current_get_cache_config(config));
}

cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig config) {
    return record_error(current_set_bank_size(config));
}

cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *config) {
    return record_error(current_get_bank_size(config));
}

// No line of the cache is ever set aside, so there is nothing to undo.
cudaError_t cudaCtxResetPersistingL2Cache(void) { return API(devices_start()); }

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest) {
    return API(current_priority_range(least, greatest));
}

cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer) {
    return API(peer_can_access(can, device, peer));
}

cudaError_t cudaDeviceGetP2PAttribute(int *value, enum cudaDeviceP2PAttr attribute, int device,
                                      int peer) {
    return API(peer_attribute(value, attribute, device, peer));
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags) {
    return API(peer_enable(peer, flags));
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) { return API(peer_disable(peer)); }
