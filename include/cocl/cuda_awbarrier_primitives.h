// The C interface to PTX's mbarrier: a barrier in shared memory, at which a thread arrives in one
// step and waits in another.
#pragma once

#include "device_functions.h"

#include <stdint.h>

typedef uint64_t __mbarrier_t;
typedef uint64_t __mbarrier_token_t;

#define __COCL_MOST_ARRIVALS ((1 << 20) - 1)

#ifdef __CUDACC__
__COCL_HD_BUILTIN uint32_t __mbarrier_maximum_count() { return __COCL_MOST_ARRIVALS; }

__COCL_BUILTIN void __mbarrier_init(__mbarrier_t *barrier, uint32_t arrivals) {
    asm volatile("mbarrier.init.b64 [%0], %1;" ::"l"(barrier), "r"(arrivals) : "memory");
}
__COCL_BUILTIN void __mbarrier_inval(__mbarrier_t *) {}

#define __COCL_ARRIVAL(name, instruction)                                                          \
    __COCL_BUILTIN __mbarrier_token_t name(__mbarrier_t *barrier) {                                \
        __mbarrier_token_t token;                                                                  \
        asm volatile(instruction ".b64 %0, [%1];" : "=l"(token) : "l"(barrier) : "memory");        \
        return token;                                                                              \
    }
__COCL_ARRIVAL(__mbarrier_arrive, "mbarrier.arrive")
__COCL_ARRIVAL(__mbarrier_arrive_and_drop, "mbarrier.arrive_drop")

__COCL_BUILTIN uint32_t __mbarrier_token_pending_count(__mbarrier_token_t token) {
    uint32_t count;
    asm("mbarrier.pending_count.b64 %0, %1;" : "=r"(count) : "l"(token));
    return count;
}

// A wait may always give up before its time limit.
#define __COCL_WAITS(suffix, modifier, Phase)                                                      \
    __COCL_BUILTIN bool __mbarrier_test_wait##suffix(__mbarrier_t *barrier, Phase phase) {         \
        uint32_t has_ended;                                                                        \
        asm volatile("{ .reg .pred p; mbarrier.test_wait" modifier ".b64 p, [%1], %2;"             \
                     "selp.u32 %0, 1, 0, p; }"                                                     \
                     : "=r"(has_ended)                                                             \
                     : "l"(barrier), "l"((uint64_t)phase)                                          \
                     : "memory");                                                                  \
        return has_ended;                                                                          \
    }                                                                                              \
    __COCL_BUILTIN bool __mbarrier_try_wait##suffix(__mbarrier_t *barrier, Phase phase,            \
                                                    uint32_t) {                                    \
        return __mbarrier_test_wait##suffix(barrier, phase);                                       \
    }
__COCL_WAITS(, "", __mbarrier_token_t)
__COCL_WAITS(_parity, ".parity", bool)
#endif
