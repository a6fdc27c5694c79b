// On some drivers (reads_by_copy) a short read from the device takes longer than a copy to a buffer
// that is made over host memory. There each device has such a buffer, its landing area, and the
// blocking reads that fit go through it.
#pragma once

#include "runtime/transfer/transfer.h"

// The device does without if this fails.
void landing_open(Device *device);
void landing_close(Device *device);

// The area's memory, or NULL if it is too small or another thread has it.
void *landing_take(Device *device, size_t size);
// Queues a copy to its start. Needs no lock.
cl_int landing_fetch(const Device *device, cl_command_queue queue, Place from, size_t size,
                     cl_event *event);
void landing_give_back(Device *device);
