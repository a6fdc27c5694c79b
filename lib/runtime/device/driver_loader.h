// Keeps a driver's own threads from waiting for the dynamic loader's lock. dlopen and dlclose hold
// that lock while constructors and destructors run, and one of those that waited for a kernel would
// wait for ever. So what the driver will ask of the loader is asked first by a thread of the
// program, which may do so even while it holds the lock, and the driver's calls are answered from a
// list. Call these without the runtime's lock.
#pragma once

#include "runtime/device/profile.h"

// Redirects the calls of the device's driver, if it is one that needs it.
void driver_loader_start(const DeviceInfo *info);
// Opens a kernel that the driver has linked. False if there is no such object or function. A thread
// of the runtime's, for which the holder of the lock may be waiting, must say so by `is_awaited`.
bool driver_loader_open(const char *path, const char *function_name, bool is_awaited);
