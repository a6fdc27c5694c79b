// The program's memory, beyond the plain device memory of pool.h. Pitched memory is device memory
// with padded rows. Pinned memory is host memory that cocl allocates and kernels may use, and
// registered memory is the program's own, made usable likewise. Managed memory has one address for
// the host and every device, and moves to where it is used.
#pragma once

#include "runtime/transfer/transfer.h"
#include "runtime/work/advice.h"

// These three unlock.
Status user_allocate_pitched(void **pointer, size_t *pitch, Extent extent);
Status user_allocate_host(RangeKind kind, void **pointer, size_t size, unsigned flags);
Status user_free_host(RangeKind kind, void *pointer);

Status user_register_host(void *pointer, size_t size, unsigned flags);
Status user_map_host(void **device_pointer, void *host_pointer, unsigned flags);
Status user_host_flags(unsigned *flags, const void *pointer);
Status user_memory_info(size_t *available, size_t *total);
