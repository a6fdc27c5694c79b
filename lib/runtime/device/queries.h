// What a program can ask about a device or set on it, through either the runtime API or the driver
// API. A device is named by its ordinal; `current_` functions act on the calling thread's device.
// Each checks the program's arguments.
#pragma once

#include "runtime/device/device.h"

// The newest release of CUDA whose programs are served.
enum { DRIVER_VERSION = 13000 };

Status devices_count(int *count);
Status device_current_ordinal(int *ordinal);
// Unlike cudaGetDeviceProperties, this leaves the compute capability open (module/capability.h).
Status device_read_properties(struct cudaDeviceProp *properties, int ordinal);
Status device_bus_id(char *text, int length, int ordinal);
Status device_with_bus_id(int *found, const char *text);
Status device_check_flags(unsigned flags);
Status device_set_flags(int ordinal, unsigned flags);

Status current_set_limit(enum cudaLimit limit, size_t value);
Status current_get_limit(size_t *value, enum cudaLimit limit);
// These are preferences, which OpenCL gives no way to act on.
Status current_set_cache_config(enum cudaFuncCache config);
Status current_get_cache_config(enum cudaFuncCache *config);
Status current_priority_range(int *least, int *greatest);
// These two need no lock.
Status current_set_bank_size(enum cudaSharedMemConfig config);
Status current_get_bank_size(enum cudaSharedMemConfig *config);

// Each device has its own OpenCL context, so kernels can't reach a peer's memory. Copies can.
Status peer_can_access(int *can, int ordinal, int peer);
Status peer_attribute(int *value, enum cudaDeviceP2PAttr attribute, int ordinal, int peer);
Status peer_enable(int peer, unsigned flags);
Status peer_disable(int peer);
