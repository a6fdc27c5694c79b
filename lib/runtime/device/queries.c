// Answers a program's questions about its devices, and keeps its settings for them, on behalf of
// both the runtime API and the driver API. A device is named by its ordinal, which counts from 0.
#include "runtime/device/queries.h"

#include <stdio.h>

Status devices_count(int *count) {
    Status status = devices_start();
    REQUIRE(count);
    *count = device_count;
    return status;
}

Status device_current_ordinal(int *ordinal) {
    TRY(devices_start());
    REQUIRE(ordinal);
    *ordinal = this_thread.device;
    return cudaSuccess;
}

Status device_read_properties(struct cudaDeviceProp *properties, int ordinal) {
    Device *device;
    TRY(device_get(ordinal, &device));
    device_properties(device, properties);
    return cudaSuccess;
}

Status device_bus_id(char *text, int length, int ordinal) {
    struct cudaDeviceProp p;
    REQUIRE(text && length > 0);
    TRY(device_read_properties(&p, ordinal));
    snprintf(text, (size_t)length, "%04X:%02X:%02X.0", (unsigned)p.pciDomainID,
             (unsigned)p.pciBusID, (unsigned)p.pciDeviceID);
    return cudaSuccess;
}

// The forms are domain:bus:device.function, with either the domain or the function left out.
Status device_with_bus_id(int *found, const char *text) {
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
        TRY(device_read_properties(&p, i));
        if (p.pciDomainID != parts[0] || p.pciBusID != parts[1] || p.pciDeviceID != parts[2])
            continue;
        *found = i;
        return cudaSuccess;
    }
}

Status device_check_flags(unsigned flags) {
    unsigned schedule = flags & cudaDeviceScheduleMask;
    REQUIRE(flags <= cudaDeviceMask && !(schedule & (schedule - 1)));
    return cudaSuccess;
}

Status device_set_flags(int ordinal, unsigned flags) {
    Device *device;
    TRY(device_get(ordinal, &device));
    TRY(device_check_flags(flags));
    device->flags = flags | cudaDeviceMapHost;
    return cudaSuccess;
}

Status current_set_limit(enum cudaLimit limit, size_t value) {
    Device *device;
    TRY(device_current(&device));
    return device_set_limit(device, limit, value);
}

Status current_get_limit(size_t *value, enum cudaLimit limit) {
    Device *device;
    REQUIRE(value);
    TRY(device_current(&device));
    if ((unsigned)limit >= LIMIT_COUNT) return cudaErrorUnsupportedLimit;
    *value = device->limits[limit];
    return cudaSuccess;
}

Status current_set_cache_config(enum cudaFuncCache config) {
    Device *device;
    REQUIRE((unsigned)config <= cudaFuncCachePreferEqual);
    TRY(device_current(&device));
    device->cache_config = config;
    return cudaSuccess;
}

Status current_get_cache_config(enum cudaFuncCache *config) {
    Device *device;
    REQUIRE(config);
    TRY(device_current(&device));
    *config = device->cache_config;
    return cudaSuccess;
}

Status current_set_bank_size(enum cudaSharedMemConfig config) {
    REQUIRE((unsigned)config <= cudaSharedMemBankSizeEightByte);
    return cudaSuccess;
}

Status current_get_bank_size(enum cudaSharedMemConfig *config) {
    REQUIRE(config);
    *config = cudaSharedMemBankSizeFourByte;
    return cudaSuccess;
}

Status current_priority_range(int *least, int *greatest) {
    if (least) *least = 0;
    if (greatest) *greatest = 0;
    return devices_start();
}

static Status check_pair(int ordinal, int peer) {
    Device *device;
    TRY(device_get(ordinal, &device));
    return device_get(peer, &device);
}

Status peer_can_access(int *can, int ordinal, int peer) {
    if (can) *can = 0;
    TRY(check_pair(ordinal, peer));
    return can ? cudaSuccess : cudaErrorInvalidValue;
}

Status peer_attribute(int *value, enum cudaDeviceP2PAttr attribute, int ordinal, int peer) {
    REQUIRE(attribute >= cudaDevP2PAttrPerformanceRank &&
            attribute <= cudaDevP2PAttrCudaArrayAccessSupported);
    TRY(check_pair(ordinal, peer));
    return ordinal == peer ? cudaErrorInvalidDevice : peer_can_access(value, ordinal, peer);
}

Status peer_enable(int peer, unsigned flags) {
    TRY(check_pair(this_thread.device, peer));
    REQUIRE(!flags);
    return peer == this_thread.device ? cudaErrorInvalidDevice : cudaErrorPeerAccessUnsupported;
}

Status peer_disable(int peer) {
    TRY(check_pair(this_thread.device, peer));
    return cudaErrorPeerAccessNotEnabled;
}
