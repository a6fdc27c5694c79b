// The runtime API: errors, versions and devices.
#include <stdio.h>

#include "runtime/api/runtime/api.h"
#include "runtime/module/capability.h"

enum { DRIVER_VERSION = 13000 };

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

static Status count_devices(int *count) {
    Status status = devices_start();
    TRY(give(count, device_count));
    return status;
}

cudaError_t cudaGetDeviceCount(int *count) { return API(count_devices(count)); }

static Status get_device(int *device) {
    TRY(devices_start());
    return give(device, this_thread.device);
}

cudaError_t cudaGetDevice(int *device) { return API(get_device(device)); }

static Status set_device(int ordinal) {
    Device *device;
    TRY(device_get(ordinal, &device));
    this_thread.device = ordinal;
    // A failed device can still be chosen, so that it can be reset.
    Status status = device_current(&device);
    return device->context ? cudaSuccess : status;
}

cudaError_t cudaSetDevice(int device) { return API(set_device(device)); }

static Status set_flags(int ordinal, unsigned flags) {
    Device *device;
    unsigned schedule = flags & cudaDeviceScheduleMask;
    TRY(device_get(ordinal, &device));
    REQUIRE(flags <= cudaDeviceMask && !(schedule & (schedule - 1)));
    device->flags = flags | cudaDeviceMapHost;
    return cudaSuccess;
}

cudaError_t cudaSetDeviceFlags(unsigned flags) { return API(set_flags(this_thread.device, flags)); }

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
    if (flags) TRY(set_flags(ordinal, device_flags));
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
                    (strncmp(info->name, wanted->name, sizeof wanted->name) == 0);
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

static Status get_bus_id(char *text, int length, int ordinal) {
    struct cudaDeviceProp p;
    REQUIRE(text && length > 0);
    TRY(get_properties(&p, ordinal));
    snprintf(text, (size_t)length, "%04X:%02X:%02X.0", (unsigned)p.pciDomainID,
             (unsigned)p.pciBusID, (unsigned)p.pciDeviceID);
    return cudaSuccess;
}

cudaError_t cudaDeviceGetPCIBusId(char *text, int length, int device) {
    return API(get_bus_id(text, length, device));
}

// The forms are domain:bus:device.function, with either the domain or the function left out.
static Status find_bus_id(int *found, const char *text) {
    REQUIRE(found && text);
    long parts[3] = {0};
    char *end;
    do {
        parts[0] = parts[1];
        parts[1] = parts[2];
        parts[2] = strtol(text, &end, 16);
        REQUIRE(end != text);
        text = end + 1;
    } while (*end == ':');
    struct cudaDeviceProp p;
    for (int i = 0;; i++) {
        TRY(get_properties(&p, i));
        if (p.pciDomainID == parts[0] && p.pciBusID == parts[1] && p.pciDeviceID == parts[2])
            return give(found, i);
    }
}

cudaError_t cudaDeviceGetByPCIBusId(int *device, const char *text) {
    return API(find_bus_id(device, text));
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

static Status set_limit(enum cudaLimit limit, size_t value) {
    Device *device;
    TRY(device_current(&device));
    return device_set_limit(device, limit, value);
}

cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value) {
    return API(set_limit(limit, value));
}

static Status get_limit(size_t *value, enum cudaLimit limit) {
    Device *device;
    REQUIRE(value);
    TRY(device_current(&device));
    if ((unsigned)limit >= LIMIT_COUNT) return cudaErrorUnsupportedLimit;
    *value = device->limits[limit];
    return cudaSuccess;
}

cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit) {
    return API(get_limit(value, limit));
}

// This is a preference, which OpenCL gives no way to act on.
static Status exchange_cache_config(const enum cudaFuncCache *set, enum cudaFuncCache *get) {
    Device *device;
    REQUIRE(set ? (unsigned)*set <= cudaFuncCachePreferEqual : get != NULL);
    TRY(device_current(&device));
    *(set ? &device->cache_config : get) = set ? *set : device->cache_config;
    return cudaSuccess;
}

cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache config) {
    return API(exchange_cache_config(&config, NULL));
}
cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *config) {
    return API(exchange_cache_config(NULL, config));
}

cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig config) {
    return record_error((unsigned)config <= cudaSharedMemBankSizeEightByte ? cudaSuccess
                                                                           : cudaErrorInvalidValue);
}

cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *config) {
    if (!config) return record_error(cudaErrorInvalidValue);
    *config = cudaSharedMemBankSizeFourByte;
    return cudaSuccess;
}

// No line of the cache is ever set aside, so there is nothing to undo.
cudaError_t cudaCtxResetPersistingL2Cache(void) { return API(devices_start()); }

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest) {
    if (least) *least = 0;
    if (greatest) *greatest = 0;
    return API(devices_start());
}

// Each device has its own OpenCL context, so kernels can't reach a peer's memory. Copies can.
static Status between_peers(int ordinal, int peer, Status outcome) {
    Device *device;
    TRY(device_get(ordinal, &device));
    TRY(device_get(peer, &device));
    return outcome;
}

cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer) {
    return API(between_peers(device, peer, give(can, 0)));
}

cudaError_t cudaDeviceGetP2PAttribute(int *value, enum cudaDeviceP2PAttr attribute, int device,
                                      int peer) {
    if (attribute < cudaDevP2PAttrPerformanceRank ||
        attribute > cudaDevP2PAttrCudaArrayAccessSupported)
        return record_error(cudaErrorInvalidValue);
    return API(
        between_peers(device, peer, device == peer ? cudaErrorInvalidDevice : give(value, 0)));
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags) {
    Status refusal =
        peer == this_thread.device ? cudaErrorInvalidDevice : cudaErrorPeerAccessUnsupported;
    return API(between_peers(this_thread.device, peer, flags ? cudaErrorInvalidValue : refusal));
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) {
    return API(between_peers(this_thread.device, peer, cudaErrorPeerAccessNotEnabled));
}
