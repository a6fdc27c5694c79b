// The direct form's warp operations, which every work-item of the block comes to together. What
// must pass between the clusters of a warp (see subgroup.cl) goes through local memory, the
// scratch.

// The scratch has two halves, used in turn, so that one barrier is enough: no thread can write a
// word again before all have passed the barrier after this one. Each has a word for every thread,
// or for every warp if those are real.
#define COCL_WORDS_PER_WARP (COCL_REAL_WARPS ? 1 : 32)
#define COCL_HALF_SCRATCH ((cocl_thread_count() + 31) / 32 * COCL_WORDS_PER_WARP)
COCL_INLINE local uint *cocl_next_half(local uint *scratch, uint *turn) {
    local uint *words = scratch + *turn;
    *turn ^= COCL_HALF_SCRATCH;
    return words;
}

COCL_INLINE local uint *cocl_publish(local uint *scratch, uint *turn, uint value) {
    local uint *words = cocl_next_half(scratch, turn);
    if (!COCL_REAL_WARPS || cocl_lane() == 0)
        words[cocl_rank() / (32 / COCL_WORDS_PER_WARP)] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    return words;
}
#define cocl_tell_warp(scratch, turn, value)                                                       \
    (cocl_publish(scratch, turn, value) + (cocl_rank() & ~31u))

// Leaves a call for Mesa to inline, once it has optimised the function. Clang's copies would each
// bring their variables, which Mesa tracks through every branch of the kernel.
#if defined(COCL_INLINES_LATE) && __clang_major__ >= 17
#define COCL_LATE_INLINED(call)                                                                    \
    ({                                                                                             \
        __typeof__(call) result_;                                                                  \
        [[clang::noinline]] result_ = call;                                                        \
        result_;                                                                                   \
    })
#else
#define COCL_LATE_INLINED(call) (call)
#endif

// The votes of the cluster that starts at this lane, if one does.
#define COCL_VOTES_FROM(words, lane)                                                               \
    (lane % COCL_CLUSTER || COCL_CLUSTER == 1 ? 0 : words[lane] << lane)

// Without sub-groups each lane sets or clears its bit of one word, which takes a GPU a third of the
// time that reading 32 words would.
COCL_INLINE uint cocl_ballot_in(local uint *scratch, uint *turn, bool yes) {
    uint own = cocl_cluster_votes(yes);
    if (COCL_REAL_WARPS) return own;
#if defined(COCL_CPU) && COCL_CLUSTER == 8
    // llvmpipe branches for each lane of an access whose address may differ between lanes, and its
    // time to build grows with the square of the branches. So one load, the same for all, has them.
    local uint *words = cocl_next_half(scratch, turn);
    words[cocl_rank() / 8] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint4 parts = ((local uint4 *)words)[get_sub_group_id() * cocl_subgroup_size() / 32];
    uint votes = parts.x | parts.y << 8 | parts.z << 16 | parts.w << 24;
#else
    local uint *words = cocl_next_half(scratch, turn) + (cocl_rank() & ~31u);
    if (COCL_CLUSTER > 1)
        words[cocl_rank() % 32] = own;
    else if (yes)
        atomic_or(words, 1u << cocl_lane());
    else
        atomic_and(words, ~(1u << cocl_lane()));
    barrier(CLK_LOCAL_MEM_FENCE);
    uint votes = words[0] | COCL_VOTES_FROM(words, 4) | COCL_VOTES_FROM(words, 8) |
                 COCL_VOTES_FROM(words, 12) | COCL_VOTES_FROM(words, 16) |
                 COCL_VOTES_FROM(words, 20) | COCL_VOTES_FROM(words, 24) |
                 COCL_VOTES_FROM(words, 28);
#endif
    return votes & cocl_own_lanes();
}
#define cocl_warp_votes(yes)                                                                       \
    COCL_LATE_INLINED(cocl_ballot_in((local uint *)cocl_scratch, &cocl_turn, yes))

COCL_INLINE uint cocl_shuffle_in(local uint *scratch, uint *turn, uint value, uint source) {
    local uint *words = cocl_tell_warp(scratch, turn, value);
    return cocl_has_lane(cocl_own_lanes(), source) ? words[source] : 0;
}

COCL_INLINE uint cocl_fold_in(local uint *scratch, uint *turn, uint kind, uint mask, uint value) {
    local uint *words = cocl_tell_warp(scratch, turn, value);
    return cocl_fold_lanes(1u << kind, kind, mask & cocl_own_lanes(), value, words);
}

// A shuffle's source differs from its own lane at most in the bits of `reach`. This is a macro for
// the reason that cocl_subgroup_operate is.
#define cocl_exchange(kind, mask, value, source, reach)                                            \
    (COCL_REAL_WARPS || kind == COCL_SYNC_CONVERGE ||                                              \
             (kind == COCL_SYNC_SHUFFLE && (reach) < COCL_CLUSTER)                                 \
         ? cocl_subgroup_operate(kind, cocl_own_lanes(), mask, value, source)                      \
     : kind == COCL_SYNC_BALLOT  ? (mask)&cocl_warp_votes((value) != 0)                            \
     : kind == COCL_SYNC_SHUFFLE ? COCL_LATE_INLINED(cocl_shuffle_in((local uint *)cocl_scratch,   \
                                                                     &cocl_turn, value, source))   \
                                 : COCL_LATE_INLINED(cocl_fold_in((local uint *)cocl_scratch,      \
                                                                  &cocl_turn, kind, mask, value)))

COCL_INLINE uint cocl_count_in(local uint *scratch, uint *turn, uint vote) {
    uint votes = popcount(cocl_ballot_in(scratch, turn, vote != 0)), sum = 0;
    local uint *words = cocl_publish(scratch, turn, votes);
    for (uint first = 0; first < COCL_HALF_SCRATCH; first += COCL_WORDS_PER_WARP)
        sum += words[first];
    return sum;
}
#define cocl_count_votes(vote)                                                                     \
    (cocl_barrier(), cocl_count_in((local uint *)cocl_scratch, &cocl_turn, vote))

// An exchange that every work-item joins, though only the threads that are `here` count.
#define cocl_stage(kind, here, mask, value, source, reach)                                         \
    (kind == COCL_SYNC_COUNT                                                                       \
         ? cocl_count_in((local uint *)cocl_scratch, &cocl_turn, (here) && (value))                \
     : kind == COCL_SYNC_CONVERGE                                                                  \
         ? cocl_warp_votes(here)                                                                   \
         : ({                                                                                      \
               uint mask_ = (mask), value_ = (here) ? (value) : COCL_FOLD_START(kind);             \
               if (kind == COCL_SYNC_MATCH || (COCL_REAL_WARPS && kind >= COCL_SYNC_ADD))          \
                   mask_ &= cocl_warp_votes(here);                                                 \
               cocl_exchange(kind, mask_, value_, source, reach);                                  \
           }))

// Whether any thread of the block says yes. Three words after the exchange's are used in turn:
// while one is being set, the one before may still be read, and the one after is cleared.
#define COCL_POLL_WORDS(scratch) ((local uint *)(scratch) + 2 * COCL_HALF_SCRATCH)
COCL_INLINE bool cocl_any_in(local uint *words, uint *poll, bool yes, bool orders_memory) {
    uint now = *poll;
    *poll = now == 2 ? 0 : now + 1;
    if (yes) words[now] = 1;
    if (cocl_rank() == 0) words[*poll] = 0;
    if (orders_memory)
        cocl_barrier();
    else
        barrier(CLK_LOCAL_MEM_FENCE);
    return words[now];
}
#define cocl_any_thread(yes) cocl_any_in(COCL_POLL_WORDS(cocl_scratch), &cocl_poll, yes, false)
#define cocl_any_at_barrier(yes) cocl_any_in(COCL_POLL_WORDS(cocl_scratch), &cocl_poll, yes, true)
#define cocl_begin_polls(asks_threads)                                                             \
    (asks_threads || !COCL_REAL_WARPS                                                              \
         ? (*COCL_POLL_WORDS(cocl_scratch) = 0, barrier(CLK_LOCAL_MEM_FENCE), 0)                   \
         : 0)

// The same, of the work-items that must come to a warp operation together.
#if COCL_REAL_WARPS
#define cocl_any_lane_in(scratch, poll, yes) cocl_subgroup_any(yes)
#else
#define cocl_any_lane_in(scratch, poll, yes) cocl_any_in(COCL_POLL_WORDS(scratch), poll, yes, false)
#endif
#define cocl_any_lane(yes) cocl_any_lane_in(cocl_scratch, &cocl_poll, yes)
