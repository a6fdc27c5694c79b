// A GPU's driver may release a buffer only when every running kernel has ended, and make the caller
// wait for that. A kernel that polls may be waiting for that very caller. So while a device may be
// running such a kernel, buffers are kept.
#pragma once

#include "runtime/device/device.h"

// clReleaseMemObject, now or later.
void buffer_release(const Device *device, cl_mem buffer);
// Releases the buffers that were kept, whether or not that waits. Gives false if there were none.
bool buffers_release_kept(const Device *device);
