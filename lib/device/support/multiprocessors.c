// PTX's %smid and %warpid, which say where a warp runs. Programs index scratch memory with them, so
// no two running warps may share a pair. NVIDIA's GPUs have the registers. On other devices a block
// takes a multiprocessor's number for itself when it starts, and gives it back when it ends. The
// blocks of a cooperative launch all run at once, so they are dealt round the multiprocessors.
#include "device/support/support.h"

enum { LEAST_WARPS = 32, MOST_TRIES = 1 << 26 };

__attribute__((const)) Context *__cocl_context_for_multiprocessors(void);
__attribute__((const)) _Bool __cocl_has_place_registers(void);
unsigned __cocl_ptx_smid(void), __cocl_ptx_nsmid(void), __cocl_ptx_warpid(void),
    __cocl_ptx_nwarpid(void);

static SHARED unsigned own_multiprocessor, running_threads;

static unsigned multiprocessor_count(void) {
    return (unsigned)__cocl_context_for_multiprocessors()->multiprocessor_count;
}

static unsigned *taken_words(void) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return (unsigned *)__cocl_context_for_multiprocessors()->multiprocessors;
}

static _Bool is_dealt(void) { return __cocl_context()->is_cooperative; }
static _Bool uses_registers(void) { return __cocl_has_place_registers() && !is_dealt(); }
static _Bool takes_one(void) { return !__cocl_has_place_registers() && !is_dealt(); }

static unsigned block_rank(void) {
    unsigned row = REGISTER(ctaid_z) * REGISTER(nctaid_y) + REGISTER(ctaid_y);
    return row * REGISTER(nctaid_x) + REGISTER(ctaid_x);
}

// It never ends if the blocks that have the numbers wait for this one.
static unsigned take_multiprocessor(void) {
    unsigned number = block_rank() % multiprocessor_count();
    for (unsigned tries = 0; __atomic_exchange_n(taken_words() + number, 1, __ATOMIC_ACQUIRE);
         tries++) {
        if (tries == MOST_TRIES) __cocl_fault(FAULT_DEADLOCK);
        if (++number == multiprocessor_count()) number = 0;
    }
    return number;
}

void __cocl_take_multiprocessor(void) {
    if (thread_rank() == 0) {
        running_threads = thread_count();
        own_multiprocessor =
            takes_one() ? take_multiprocessor() : block_rank() % multiprocessor_count();
    }
    __cocl_barrier();
}

void __cocl_leave_multiprocessor(void) {
    if (takes_one() && !__atomic_sub_fetch(&running_threads, 1, __ATOMIC_ACQ_REL))
        __atomic_exchange_n(taken_words() + own_multiprocessor, 0, __ATOMIC_RELAXED);
}

unsigned __cocl_own_multiprocessor(void) {
    return uses_registers() ? __cocl_ptx_smid() : own_multiprocessor;
}

unsigned __cocl_nsmid(void) {
    return uses_registers() ? __cocl_ptx_nsmid() : multiprocessor_count();
}

unsigned __cocl_warpid(void) {
    if (uses_registers()) return __cocl_ptx_warpid();
    unsigned blocks_before = is_dealt() ? block_rank() / multiprocessor_count() : 0;
    return blocks_before * warp_count() + thread_rank() / 32;
}

unsigned __cocl_nwarpid(void) {
    if (uses_registers()) return __cocl_ptx_nwarpid();
    unsigned blocks = REGISTER(nctaid_x) * REGISTER(nctaid_y) * REGISTER(nctaid_z);
    unsigned dealt = is_dealt() ? ((blocks - 1) / multiprocessor_count() + 1) * warp_count() : 0;
    return dealt > LEAST_WARPS ? dealt : LEAST_WARPS;
}
