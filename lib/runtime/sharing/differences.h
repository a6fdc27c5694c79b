// Two kernels of the runtime's own, with which only the bytes that changed need to pass between a
// region and its mirror. One caller at a time may use a device's, and each call waits for its work.
#pragma once

#include "runtime/memory/memory.h"

enum { CHUNK_BYTES = 1 << 16, LARGEST_PATCH = 16 * CHUNK_BYTES, MOST_COMPARED = 1 << 30 };

// Must precede the others. Unlocks.
Status differences_prepare(Device *device);
// Fills in the device's shares_mapped_buffers, by an experiment if need be. Unlocks.
Status differences_probe_mapping(Device *device);
void differences_close(Device *device);

// Stores each byte of `after` that differs from `before`, and touches no other, so kernels may be
// writing those. A `snapshot` with a buffer gets the same stores.
Status differences_apply(Device *device, Place to, Place snapshot, const unsigned char *before,
                         const unsigned char *after, size_t size);

typedef struct {
    unsigned char has_change, has_gap; // a gap is a whole kilobyte with no change
} ChunkReport;

// Brings at most MOST_COMPARED bytes of a snapshot up to date, and reports on each chunk.
Status differences_find(Device *device, Place memory, Place snapshot, size_t size,
                        ChunkReport *reports);
