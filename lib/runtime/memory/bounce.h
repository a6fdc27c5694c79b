// A little pinned memory, for small reads to land in. A driver that has_quick_transfers takes
// longer to read into pageable memory, and nearly three times as long if the read doesn't block.
#pragma once

#include "runtime/device/device.h"

// The device does without if this fails, or would gain nothing.
void bounce_open(Device *device);
void bounce_close(Device *device);

// NULL if there is no room for that many bytes.
void *bounce_take(Device *device, size_t size);
// Does nothing with other memory.
void bounce_give_back(Device *device, const void *memory);
