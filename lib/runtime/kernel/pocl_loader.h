// Opens kernels' shared objects for PoCL. Its threads would call dlopen as they start a kernel, and
// so wait for the dynamic loader's lock. A constructor or destructor that waits for the kernel
// holds that lock, and would wait for ever. So the thread that launches opens the object, which it
// may do even while it holds the lock, and PoCL's calls are answered from a list.
#pragma once

#include "runtime/device/info.h"

// Redirects PoCL's calls, the first time. Needs the runtime's lock.
void pocl_loader_start(const DeviceInfo *info);
// False if there is no such object or function. Call it without the runtime's lock.
bool pocl_loader_open(const char *path, const char *function_name);
