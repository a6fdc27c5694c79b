// How large a new slab should be, and how much more memory a device has to give.
#pragma once

#include "runtime/memory/memory.h"

#define FIRST_SLAB_BYTES (32 * MIB)
// Whole pages on every host, which drivers need in order to work in host memory.
#define SLAB_UNIT (64 * KIB)
// Programs read a little outside their arrays and get away with it under CUDA.
#define MARGIN_BYTES (64 * KIB)

// The size for a slab that must hold `needed` bytes, or 0 if there is no room for one. Says so,
// where a limit of the driver's and not a lack of memory is the cause.
size_t growth_next_size(const Device *device, ArenaKind arena, size_t needed);
// How much of the device's memory is in no slab, and free.
size_t growth_bytes_left(const Device *device);
void growth_complain_of_slots(const Device *device);
// What cudaMemGetInfo gives as free.
size_t growth_available(const Device *device);
