// PTX's mbarrier, which is 64 bits of shared memory. Its current *phase* ends when a number of
// arrivals have come and the bytes that were announced have been copied. Threads wait by polling
// the phase's parity, which is the top bit, as it is on NVIDIA's GPUs.
#include "device/support/support.h"

typedef union {
    unsigned long long bits;
    struct {
        long long bytes : 23; // below zero if a copy ends before it is announced
        unsigned long long expected : 20, pending : 20, parity : 1;
    };
} Barrier;

enum { COUNT_MASK = (1 << 20) - 1 };

void __cocl_mbarrier_init(unsigned long long *barrier, unsigned count) {
    Barrier state = {.bytes = 0, .expected = count & COUNT_MASK, .pending = count & COUNT_MASK};
    __atomic_store_n(barrier, state.bits, __ATOMIC_RELAXED);
}

// `leavers` no longer count in later phases. Returns the state that was there.
unsigned long long __cocl_mbarrier_update(unsigned long long *barrier, unsigned arrivals,
                                          unsigned leavers, int bytes) {
    Barrier old = {__atomic_load_n(barrier, __ATOMIC_RELAXED)}, next;
    do {
        next = old;
        next.bytes += bytes;
        next.expected -= leavers;
        next.pending -= arrivals;
        if (!next.pending && !next.bytes) {
            next.pending = next.expected;
            next.parity ^= 1;
        }
    } while (!__atomic_compare_exchange_n(barrier, &old.bits, next.bits, 0, __ATOMIC_RELAXED,
                                          __ATOMIC_RELAXED));
    return old.bits;
}

unsigned __cocl_mbarrier_pending(unsigned long long state) { return (Barrier){state}.pending; }
