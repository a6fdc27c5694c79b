// The lanes form's scheduler for threads that can only meet in the same place. It runs the earliest
// point at which any of them stands. Whole warps are vectorised there, and other lanes run alone.

#define COCL_ANYWHERE 0
COCL_INLINE uint cocl_lanes_at(const cocl_lane_state *state, uint warp, uint point) {
    return point == COCL_ANYWHERE ? cocl_warp_lanes(warp)
                                  : cocl_lanes_where(state->point + 32 * warp, point);
}

#define COCL_EACH_WARP(point)                                                                      \
    for (uint cocl_warp = 0, cocl_chosen; cocl_warp < COCL_WARPS; cocl_warp++)                     \
        if ((cocl_chosen = cocl_lanes_at(cocl_lanes, cocl_warp, point)))

// These run a region in step: for the whole block, and for the threads that stand at `cocl_point`.
// The first kind stand in braces after COCL_BY_WARPS, which may take a warp through all of them.
#if COCL_WORK_ITEMS == 1 && COCL_BLOCK_X % 32 != 0
#define COCL_BY_WARPS
#define COCL_RUN_ALL(recall, hint, exchange, call)                                                 \
    COCL_EACH_WARP(COCL_ANYWHERE) exchange;                                                        \
    recall(&cocl_same, cocl_saved, 0);                                                             \
    for (int cocl_z = 0; cocl_z < COCL_BLOCK_Z; cocl_z++)                                          \
        for (int cocl_y = 0; cocl_y < COCL_BLOCK_Y; cocl_y++)                                      \
            hint() for (int cocl_x = 0; cocl_x < COCL_ROLLED(COCL_BLOCK_X); cocl_x++) {            \
                int cocl_index = cocl_x + COCL_BLOCK_X * (cocl_y + COCL_BLOCK_Y * cocl_z);         \
                bool cocl_is_alone = false;                                                        \
                call;                                                                              \
            }
#else
#define COCL_BY_WARPS COCL_EACH_WARP(COCL_ANYWHERE)
#define COCL_RUN_ALL(recall, hint, exchange, call)                                                 \
    exchange;                                                                                      \
    recall(&cocl_same, cocl_saved, 32 * cocl_warp);                                                \
    COCL_FOR_LANES(hint, cocl_chosen, call)
#endif
#if COCL_WARP_PARTS > 1
#define COCL_RUN_STANDING(recall, hint, exchange, call)                                            \
    {                                                                                              \
        uint cocl_warp = 0, cocl_chosen = cocl_lanes_at(cocl_lanes, 0, cocl_point);                \
        exchange;                                                                                  \
        if (cocl_chosen) recall(&cocl_same, cocl_saved, cocl_first_lane(cocl_chosen));             \
        COCL_FOR_LANES(hint, cocl_chosen, call)                                                    \
    }
#else
#define COCL_RUN_STANDING(recall, hint, exchange, call)                                            \
    COCL_EACH_WARP(cocl_point) {                                                                   \
        exchange;                                                                                  \
        if (COCL_WORK_ITEMS == 1 && COCL_HAS_RUNS && hint##_WIDENS && cocl_chosen == ~0u) {        \
            recall(&cocl_same, cocl_saved, 32 * cocl_warp);                                        \
            COCL_FOR_LANES(hint, ~0u, call)                                                        \
            continue;                                                                              \
        }                                                                                          \
        recall(&cocl_same, cocl_saved, 32 * cocl_warp + cocl_first_lane(cocl_chosen));             \
        COCL_EACH_LANE(cocl_i, cocl_chosen) COCL_AS_LANE(0, true, call)                            \
    }
#endif

// Stands between two regions of one step.
#if COCL_WARP_PARTS > 1
#define cocl_parts_meet() cocl_barrier()
#else
#define cocl_parts_meet()
#endif

// When all the partners of `lanes` are among them. Parts of a warp may still have different masks.
#if COCL_WARP_PARTS > 1
// A warp's work-items publish each lane's value, and its mask, or 0 if it is not taking part.
COCL_INLINE void cocl_parts_exchange(cocl_lane_state *state, uint lanes, uint kind,
                                     local uint *scratch) {
    local uint *values = scratch + 4 + 64 * COCL_FIRST_WARP, *masks = values + 32;
    bool takes_all = kind == COCL_SYNC_SHUFFLE || kind == COCL_SYNC_CONVERGE;
    for (int i = 0; i < COCL_LANES; i++) {
        values[cocl_own_lane(i)] = state->value[i];
        masks[cocl_own_lane(i)] = !(lanes >> i & 1) ? 0 : takes_all ? ~0u : state->mask[i];
    }
    cocl_barrier();
    for (int i = 0; i < COCL_LANES; i++) {
        if (!(lanes >> i & 1)) continue;
        if (kind == COCL_SYNC_SHUFFLE) {
            uint from = state->source[i] % 32;
            state->value[i] = masks[from] ? values[from] : 0;
            continue;
        }
        uint mask = masks[cocl_own_lane(i)], partners = 0, sum = COCL_FOLD_START(kind);
        COCL_EACH_LANE(lane, mask) {
            if (masks[lane] != mask) continue;
            partners |= 1u << lane;
            sum = cocl_fold(1u << kind, kind, sum, lane, values[lane], state->value[i]);
        }
        state->value[i] = kind == COCL_SYNC_CONVERGE ? partners : sum;
    }
}
#define cocl_lanes_exchange(state, warp, lanes, kind)                                              \
    cocl_parts_exchange(state, lanes, kind, (local uint *)cocl_scratch)
#else
COCL_INLINE void cocl_lanes_exchange(cocl_lane_state *state, uint warp, uint lanes, uint kind) {
    uint first = 32 * warp;
    if (kind == COCL_SYNC_SHUFFLE || kind == COCL_SYNC_CONVERGE) {
        cocl_lanes_resolve(state, first, 1u << kind, kind, lanes, lanes);
        return;
    }
    for (uint left = lanes, group; left; left &= ~group) {
        uint mask = state->mask[first + cocl_first_lane(left)];
        group = cocl_lanes_where(state->mask + first, mask) & left;
        cocl_lanes_resolve(state, first, 1u << kind, kind, group, group & mask);
    }
}
#endif

// A shuffle whose `source`, an expression in `lane`, is constant. It becomes a vector permutation.
#if defined(__AVX512F__)
#define COCL_PERMUTE_ALL(value, source)                                                            \
    int16 from[2];                                                                                 \
    _Pragma("unroll") for (uint lane = 0; lane < 32; lane++) from[lane / 16][lane % 16] = source;  \
    cocl_lanes_permute(value, from[0], from[1])
#elif defined(__AVX2__)
// In parts as wide as the regions' own loads and stores, so that the values can stay in registers.
typedef uint8 __attribute__((may_alias)) cocl_words8;
#define COCL_PERMUTE_ALL(value, source)                                                            \
    cocl_words8 *parts = (cocl_words8 *)(value);                                                   \
    uint8 old[4] = {parts[0], parts[1], parts[2], parts[3]};                                       \
    _Pragma("unroll") for (uint part = 0; part < 4; part++) {                                      \
        uint8 permuted = 0;                                                                        \
        _Pragma("unroll") for (uint lane = 8 * part; lane < 8 * part + 8; lane++) {                \
            uint8 holder = old[(source) / 8];                                                      \
            permuted[lane % 8] = holder[(source) % 8];                                             \
        }                                                                                          \
        parts[part] = permuted;                                                                    \
    }
#elif COCL_NATIVE_CPU
typedef uint __attribute__((ext_vector_type(32), may_alias, aligned(64))) cocl_warp_words;
#define COCL_PERMUTE_ALL(value, source)                                                            \
    cocl_warp_words whole = *(cocl_warp_words *)(value), permuted = whole;                         \
    _Pragma("unroll") for (uint lane = 0; lane < 32; lane++) permuted[lane] = whole[source];       \
    *(cocl_warp_words *)(value) = permuted
#else
#define COCL_PERMUTE_ALL(value, source) COCL_PERMUTE_SOME(value, source)
#endif
#define COCL_PERMUTE_SOME(value, source)                                                           \
    uint old[32];                                                                                  \
    for (uint lane = 0; lane < COCL_ROLLED(32); lane++) old[lane] = (value)[lane];                 \
    COCL_EACH_LANE(lane, cocl_chosen) {                                                            \
        (value)[lane] = cocl_chosen >> (source)&1 ? old[source] : 0;                               \
    }
#if COCL_WARP_PARTS > 1
#define COCL_PERMUTE(from)                                                                         \
    for (int cocl_i = 0; cocl_i < COCL_LANES; cocl_i++) {                                          \
        uint lane = cocl_own_lane(cocl_i);                                                         \
        cocl_lanes->source[cocl_i] = from;                                                         \
    }                                                                                              \
    cocl_lanes_exchange(cocl_lanes, cocl_warp, cocl_chosen, COCL_SYNC_SHUFFLE)
#else
#define COCL_PERMUTE(source)                                                                       \
    do {                                                                                           \
        if (cocl_chosen == ~0u) {                                                                  \
            COCL_PERMUTE_ALL(cocl_lanes->value + 32 * cocl_warp, source);                          \
        } else {                                                                                   \
            COCL_PERMUTE_SOME(cocl_lanes->value + 32 * cocl_warp, source);                         \
        }                                                                                          \
    } while (0)
#endif

COCL_INLINE void cocl_lanes_retire_absent(cocl_lane_state *state) {
#if COCL_WARP_PARTS > 1
    for (int i = 0; i < COCL_LANES; i++) state->point[i] = COCL_EXITED;
#else
    for (uint i = COCL_THREADS - 32 * COCL_FIRST_WARP; i < COCL_ROLLED(COCL_LANES); i++)
        state->point[i] = COCL_EXITED;
#endif
}

COCL_INLINE uint cocl_lanes_earliest_in(const cocl_lane_state *state, local uint *scratch) {
    uint earliest = COCL_EXITED;
    COCL_BRIEF() for (int i = 0; i < COCL_ROLLED(COCL_LANES); i++) {
        earliest = state->point[i] < earliest ? state->point[i] : earliest;
    }
#if COCL_WORK_ITEMS > 1
    cocl_barrier();
    if (get_local_id(0) == 0) *scratch = COCL_EXITED;
    cocl_barrier();
    atomic_min(scratch, earliest);
    cocl_barrier();
    earliest = *scratch;
#endif
    return earliest;
}
#define cocl_lanes_earliest(state) cocl_lanes_earliest_in(state, (local uint *)cocl_scratch)

COCL_INLINE void cocl_lanes_count_in(cocl_lane_state *state, uint point, local uint *scratch) {
    uint votes = 0;
    for (uint warp = 0; warp < COCL_WARPS; warp++)
        votes += popcount(~cocl_lanes_where(state->value + 32 * warp, 0) &
                          cocl_lanes_at(state, warp, point));
    votes = cocl_lanes_total(scratch, votes);
    for (int i = 0; i < COCL_ROLLED(COCL_LANES); i++) state->value[i] = votes;
}
#define cocl_lanes_count(state, point) cocl_lanes_count_in(state, point, (local uint *)cocl_scratch)
