// Some drivers load a program only once every running kernel has ended, and hold up other
// calls meanwhile. A kernel that polls may not end until one of those calls is made. So a load that
// the program has not asked for, an optional one, never overlaps such a kernel.
#pragma once

#include "runtime/device/device.h"

// Whether an optional load has to wait for some kernel, or be given up.
bool loading_must_wait(const Device *device);
// Waits briefly for the kernels that poll, and says whether they have ended. If so, no other starts
// until loading_end. Unlocks.
bool loading_begin(const Device *device);
void loading_end(const Device *device);
// While this holds, no kernel that polls may be queued. runtime_await waits for a change.
bool loading_is_under_way(const Device *device);
