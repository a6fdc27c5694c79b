// A wide allocation is larger than any one buffer may be. It lies in several joined slabs
// (memory.h) that the driver has put end to end, its parts, which hold nothing else. Kernels run
// from one part into the next, and transfers are cut where they meet.
#pragma once

#include "runtime/memory/memory.h"

// Gives the first part, whose wide_size covers `size` bytes and the margins.
Status wide_create(Device *device, size_t size, Slab **first);
void wide_destroy(Device *device, Slab *first);
// How many bytes lie between an address and the next part. SIZE_MAX if no part follows it.
size_t wide_bytes_to_seam(Address address);
