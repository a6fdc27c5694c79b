// The addresses of a reservation (virtual.h), and the OpenCL buffer behind them, its backing.
// OpenCL can't put memory at a chosen address, so a backing is one buffer that reaches from the
// start of the reservation to the end of what is in use. A small reservation is an ordinary
// allocation, and is backed whole. A large one has slots (memory.h) to itself, and its slab is
// replaced by a copy of another size as the use changes.
#pragma once

#include "runtime/memory/memory.h"

typedef struct {
    Device *device;
    Address address;
    size_t size;
    Slab *slab;
    Allocation *block; // NULL if it has slots of its own
} Backing;

Status backing_open(Device *device, size_t size, size_t alignment, Backing *backing);
// Whether the first `used` bytes are backed.
bool backing_covers(const Backing *backing, size_t used);

// No work may be queued during the rest.

// Backs the first `used` bytes, whose contents stay, and may give back much of the rest.
Status backing_fit(Backing *backing, size_t used);
void backing_close(Backing *backing);
