// The memory checker reports a kernel's accesses outside its allocations. This file keeps the
// shadow of the device's heap (see Context in image/abi.h), by which it knows the blocks from
// malloc.
#include "device/support/support.h"

int *__cocl_shadow(void) {
    return (int *)__cocl_context()->heap_shadow; // NOLINT(performance-no-int-to-ptr)
}

static unsigned long long granule_of(unsigned long long address) {
    return (address - __cocl_context()->heap) / HEAP_GRANULE;
}

// The granule before a block is its header, which may once have been part of another.
void __cocl_shadow_block(const char *block, unsigned long long bytes) {
    if (!__cocl_shadow()) return;
    int *shadow = __cocl_shadow() + granule_of((unsigned long long)block);
    shadow[-1] = 0;
    for (unsigned long long at = 0; at < bytes; at += HEAP_GRANULE)
        shadow[at / HEAP_GRANULE] = bytes - at < SHADOW_MOST ? (int)(bytes - at) : SHADOW_MOST;
}

void __cocl_shadow_free(const char *block, unsigned granules) {
    if (!__cocl_shadow()) return;
    int *shadow = __cocl_shadow() + granule_of((unsigned long long)block);
    for (unsigned i = 0; i < granules; i++) shadow[i] = SHADOW_FREED;
}

// An address outside the heap passes. A kernel finds the shadow once, for all its accesses.
int __cocl_fits_heap(const int *shadow, unsigned long long address, unsigned long long bytes) {
    const Context *context = __cocl_context();
    if (!shadow || address - context->heap >= context->heap_bytes) return 1;
    int left = __atomic_load_n(shadow + granule_of(address), __ATOMIC_RELAXED);
    return left == SHADOW_MOST || (long long)(address % HEAP_GRANULE + bytes) <= left;
}
