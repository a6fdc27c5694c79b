// What involves every layer of the runtime at once: entering it from an API, finding, opening and
// resetting devices, and the end of a thread or of the process.
#pragma once

#include "runtime/device/device.h"

// Evaluates a call into the core under the lock, unless the runtime can't be used from here.
#define LOCKED(call) (api_enter() ? api_leave(call) : runtime_refusal())
bool api_enter(void);
// After a call that opened a device, this first loads kernels (launch/preload.h).
Status api_leave(Status status);

// Prepares for fork and exit. Called once, after OpenCL is loaded.
void process_watch(void);

// What devices_start and device_use come to, the first time. The first unlocks.
Status devices_list(void);
Status device_open(Device *device);
// Unlocks.
Status device_synchronize(Device *device);
// Unlocks.
Status device_reset(Device *device);
Status device_add_reset_callback(coclResetCallback callback, void *data);
Status device_remove_reset_callback(coclResetCallback callback, void *data);
