// PTX's named barriers, at which part of a block meets. They count warps: a warp arrives once all
// its lanes that have not exited are there. NVIDIA's GPUs use their own; on other devices one lane
// of each warp keeps these books in shared memory, and polls them.
#include "device/support/support.h"

enum { BARRIERS = 16, MOST_WARPS = 32 };

__attribute__((const)) _Bool __cocl_native_warps(void);
__attribute__((convergent)) unsigned __cocl_ballot(unsigned mask, unsigned vote);
__attribute__((convergent)) unsigned __cocl_shuffle_index(unsigned mask, unsigned value,
                                                          unsigned lane, unsigned clamp);
__attribute__((convergent)) void __cocl_syncwarp(unsigned mask);
__attribute__((convergent)) unsigned __cocl_ptx_named_barrier(unsigned id, unsigned threads,
                                                              unsigned waits, unsigned counts,
                                                              unsigned vote);
void __cocl_fence_block(void);
void __cocl_yield(void);

// Sets of warps are bit masks.
static SHARED volatile struct {
    unsigned lock, live_warps;
    unsigned exited_lanes[MOST_WARPS];
    unsigned answers[MOST_WARPS]; // for a waiting warp: 0 until it may go, then the votes plus 1
    struct {
        unsigned arrivals, votes, arrived_warps, waiting_warps;
    } of[BARRIERS];
} books;

void __cocl_begin_barriers(void) {
    if (__cocl_native_warps()) return;
    IN_SHARED volatile unsigned *words = (IN_SHARED volatile unsigned *)&books;
    if (thread_rank() == 0) {
#pragma nounroll
        for (unsigned i = 0; i < sizeof books / sizeof *words; i++) words[i] = 0;
        books.live_warps = ~0U >> (MOST_WARPS - warp_count());
    }
    __cocl_barrier();
}

void __cocl_leave_barriers(void) {
    if (__cocl_native_warps()) return;
    unsigned warp = thread_rank() / 32, rest = thread_count() - 32 * warp;
    __cocl_fence_block();
    if (__atomic_add_fetch(&books.exited_lanes[warp], 1, __ATOMIC_RELAXED) ==
        (rest < 32 ? rest : 32))
        __atomic_fetch_and(&books.live_warps, ~(1U << warp), __ATOMIC_RELAXED);
}

// A barrier never waits for warps that have exited, if no others could take their place.
static _Bool is_complete(unsigned id, unsigned warps) {
    unsigned here = warps < warp_count() ? books.of[id].waiting_warps : books.of[id].arrived_warps;
    return books.of[id].arrivals >= warps || !(books.live_warps & ~here);
}

static void open_barrier(unsigned id) {
    for (unsigned left = books.of[id].waiting_warps; left; left &= left - 1)
        books.answers[__builtin_ctz(left)] = books.of[id].votes + 1;
    books.of[id].arrivals = books.of[id].votes = 0;
    books.of[id].arrived_warps = books.of[id].waiting_warps = 0;
}

// A warp that waits takes the lock only to open the barrier, so it can't starve one that arrives.
static unsigned arrive(unsigned id, unsigned warps, unsigned waits, unsigned votes) {
    unsigned warp = thread_rank() / 32;
    books.answers[warp] = 0;
    for (_Bool has_arrived = 0;; __cocl_yield()) {
        if ((!has_arrived || is_complete(id, warps)) &&
            !__atomic_exchange_n(&books.lock, 1, __ATOMIC_RELAXED)) {
            __cocl_fence_block();
            if (!has_arrived) {
                books.of[id].arrivals++;
                books.of[id].votes += votes;
                books.of[id].arrived_warps |= 1U << warp;
                books.of[id].waiting_warps |= waits << warp;
            }
            has_arrived = 1;
            if (!books.answers[warp] && is_complete(id, warps)) open_barrier(id);
            __cocl_fence_block();
            __atomic_exchange_n(&books.lock, 0, __ATOMIC_RELAXED);
        }
        if (has_arrived && (!waits || books.answers[warp])) return books.answers[warp] - 1;
    }
}

// `threads` is 0 for the whole block. Returns the number of votes, if it `counts`.
unsigned __cocl_meet_at_barrier(unsigned id, unsigned threads, unsigned waits, unsigned counts,
                                unsigned vote, unsigned lanes) {
    if (__cocl_native_warps()) return __cocl_ptx_named_barrier(id, threads, waits, counts, vote);
    unsigned warps = threads ? (threads + 31) / 32 : warp_count();
    unsigned votes = counts ? (unsigned)__builtin_popcount(__cocl_ballot(lanes, vote)) : 0;
    unsigned leader = (unsigned)__builtin_ctz(__cocl_ballot(lanes, 1));
    if (thread_rank() % 32 == leader) votes = arrive(id % BARRIERS, warps, waits, votes);
    __cocl_syncwarp(lanes);
    return counts ? __cocl_shuffle_index(lanes, votes, leader, 31) : 0;
}
