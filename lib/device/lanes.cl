// The lanes form's loops over threads, and its scheduler for any kernel. A work-item has COCL_WARPS
// warps: the whole block on a CPU, and one elsewhere. A set of lanes is a bit mask.
//
// In step (FORM_SHARES_WARPS), there may be more work-items than warps. Then each has every
// COCL_WARP_PARTS-th lane of a warp, and takes those for a narrower warp of its own.

#ifdef COCL_WORK_ITEMS
#define COCL_THREADS (COCL_BLOCK_X * COCL_BLOCK_Y * COCL_BLOCK_Z)
#define COCL_BLOCK_WARPS ((COCL_THREADS + 31) / 32)
#define COCL_WARP_PARTS ((COCL_WORK_ITEMS + COCL_BLOCK_WARPS - 1) / COCL_BLOCK_WARPS)
#define COCL_WARPS (COCL_BLOCK_WARPS * COCL_WARP_PARTS / COCL_WORK_ITEMS)
#define COCL_LANES (32 * COCL_WARPS / COCL_WARP_PARTS)
#define COCL_FIRST_WARP (COCL_WORK_ITEMS == 1 ? 0 : (uint)get_local_id(0) / COCL_WARP_PARTS)
#define COCL_GROUP_IS_ITEMS COCL_GROUP_IS(COCL_WORK_ITEMS, 1, 1)
#if COCL_WARP_PARTS == 1
#define cocl_own_lane(index) ((index) % 32)
#define cocl_warp_lanes(warp) cocl_lanes_present(COCL_FIRST_WARP + (warp), COCL_THREADS)
#else
#define cocl_own_lane(index) ((int)get_local_id(0) % COCL_WARP_PARTS + COCL_WARP_PARTS * (index))
#define cocl_own_rank(index) (32 * (int)COCL_FIRST_WARP + cocl_own_lane(index))
#define COCL_OWN_THREADS ((COCL_THREADS - cocl_own_rank(0) - 1) / COCL_WARP_PARTS + 1)
#define cocl_warp_lanes(warp)                                                                      \
    ((1u << (COCL_THREADS % 32 == 0 ? COCL_LANES : min(COCL_OWN_THREADS, COCL_LANES))) - 1)
#endif
#if COCL_WORK_ITEMS == 1
#define cocl_lanes_barrier()
// Kept out of the kernel, it escapes PoCL's work-group passes, which are slow over it and can
// crash.
#define COCL_APART static __attribute__((noinline))
#else
#define COCL_APART COCL_INLINE
#define cocl_lanes_barrier() cocl_barrier()
#endif
#if defined(COCL_LOOP_LIMIT) || defined(COCL_GUARD_NULL)
#define COCL_GUARD_CONTEXT cocl_context
#else
#define COCL_GUARD_CONTEXT 0
#endif
#endif

// Between two points, threads are independent. That promise is carried by the call to a region, and
// LLVM 15 loses it if the region is static.
#if COCL_NATIVE_CPU
#define COCL_REGION inline __attribute__((always_inline))
#define COCL_VECTOR_ALIGNED __attribute__((aligned(64)))
#else
#define COCL_REGION COCL_INLINE
#define COCL_VECTOR_ALIGNED
#endif

// Hints for a loop over lanes. COCL_BRIEF is for a short one, which then takes a warp in one turn,
// and COCL_SCALAR for those of a large kernel.
#define COCL_USUAL_WIDENS true
#define COCL_BRIEF_WIDENS true
#define COCL_SCALAR_WIDENS false
#define COCL_PRAGMA(text) _Pragma(#text)
#define COCL_VECTORISE(how) COCL_PRAGMA(clang loop vectorize(assume_safety) unroll(disable) how)
#if defined(__AVX512F__) && COCL_BLOCK_X >= 16
#define COCL_WIDEST_VECTORS __attribute__((min_vector_width(512)))
#define COCL_USUAL() COCL_VECTORISE(vectorize_width(16))
#elif COCL_NATIVE_CPU
#define COCL_WIDEST_VECTORS
#define COCL_USUAL() COCL_VECTORISE()
#else
#define COCL_WIDEST_VECTORS
#define COCL_USUAL()
#endif
#if COCL_NATIVE_CPU
#define COCL_SCALAR() COCL_PRAGMA(clang loop vectorize(disable) unroll(disable))
#else
#define COCL_SCALAR()
#endif
#if defined(__AVX512F__) && COCL_BLOCK_X % 32 == 0
#define COCL_BRIEF() COCL_VECTORISE(vectorize_width(16) interleave_count(2))
#elif defined(__AVX2__) && COCL_BLOCK_X % 32 == 0
#define COCL_BRIEF() COCL_VECTORISE(vectorize_width(8) interleave_count(4))
#else
#define COCL_BRIEF() COCL_USUAL()
#endif

// The length of a loop over lanes. Mesa 22.3 ignores hints and unrolls any short loop that indexes
// a private array, and then takes minutes over the result, or crashes.
#ifdef COCL_UNROLLS_LANES
#define COCL_ROLLED(length) ((length) + (int)cocl_hidden_zero())
#else
#define COCL_ROLLED(length) (length)
#endif

typedef struct {
    uint live;    // have not exited
    uint ready;   // their operation is done
    uint parked;  // at a block's barrier
    uint resting; // have yielded
    uint patience;
} cocl_lane_sets;
typedef struct {
    uint point[COCL_LANES], mask[COCL_LANES], value[COCL_LANES], source[COCL_LANES];
    cocl_lane_sets warps[COCL_WARPS];
    bool moved, is_stuck;
} cocl_lane_state;

// What a region is told about its thread, and how the scheduler calls it.
#define COCL_THREAD_PARAMETERS(saved, same)                                                        \
    cocl_lane_state *cocl_lanes, saved *cocl_saved, same cocl_same, int cocl_index, int cocl_x,    \
        int cocl_y, int cocl_z, bool cocl_is_alone
#define COCL_THREAD_ARGUMENTS                                                                      \
    cocl_lanes, cocl_saved, cocl_same, cocl_index, cocl_x, cocl_y, cocl_z, cocl_is_alone

// The same for a step that is a function: of the block in step, and otherwise of some lanes.
#define COCL_STEP_PARAMETERS(saved) cocl_lane_state *cocl_lanes, saved *cocl_saved, uint cocl_point
#define COCL_STEP_ARGUMENTS cocl_lanes, cocl_saved, cocl_point
#define COCL_WARP_PARAMETERS(saved) COCL_STEP_PARAMETERS(saved), uint cocl_warp, uint cocl_chosen
#define COCL_WARP_ARGUMENTS COCL_STEP_ARGUMENTS, cocl_warp, cocl_chosen

// A run is a part of a warp whose x indices are consecutive, where the vectoriser can see it.
#define COCL_IN_ROWS (COCL_BLOCK_X % 32 == 0)
#define COCL_HAS_RUNS                                                                              \
    (COCL_BLOCK_X % 32 == 0 || COCL_BLOCK_X == COCL_THREADS || COCL_BLOCK_X == 16 ||               \
     COCL_BLOCK_X == 8)
#define COCL_RUN_LENGTH (COCL_BLOCK_X == 16 || COCL_BLOCK_X == 8 ? COCL_BLOCK_X : 32)
// Calls a region for the lane that is `cocl_i` after `from`, which starts a run if there are any.
#define COCL_AS_LANE(from, alone, call)                                                            \
    {                                                                                              \
        int cocl_index = 32 * cocl_warp + (from) + cocl_i;                                         \
        int cocl_first = 32 * (COCL_FIRST_WARP + cocl_warp) + (from);                              \
        int cocl_row =                                                                             \
            (COCL_HAS_RUNS && !(alone) ? cocl_first : cocl_first + cocl_i) / COCL_BLOCK_X;         \
        int cocl_x = cocl_first - cocl_row * COCL_BLOCK_X + cocl_i;                                \
        int cocl_y = cocl_row % COCL_BLOCK_Y, cocl_z = cocl_row / COCL_BLOCK_Y;                    \
        bool cocl_is_alone = alone;                                                                \
        call;                                                                                      \
    }
#define COCL_FOR_LANES(hint, lanes, call)                                                          \
    for (int cocl_from = 0; cocl_from < 32; cocl_from += COCL_RUN_LENGTH) {                        \
        hint() for (int cocl_i = 0; cocl_i < COCL_ROLLED(COCL_RUN_LENGTH); cocl_i++) {             \
            if ((lanes) == ~0u || (lanes) >> (cocl_from + cocl_i) & 1)                             \
                COCL_AS_LANE(cocl_from, false, call)                                               \
        }                                                                                          \
    }
#if COCL_WARP_PARTS > 1
#undef COCL_AS_LANE
#define COCL_AS_LANE(from, alone, call)                                                            \
    {                                                                                              \
        int cocl_index = cocl_i, cocl_x = cocl_own_rank(cocl_i) % COCL_BLOCK_X;                    \
        int cocl_row = cocl_own_rank(cocl_i) / COCL_BLOCK_X;                                       \
        int cocl_y = cocl_row % COCL_BLOCK_Y, cocl_z = cocl_row / COCL_BLOCK_Y;                    \
        bool cocl_is_alone = alone;                                                                \
        call;                                                                                      \
    }
#undef COCL_FOR_LANES
#define COCL_FOR_LANES(hint, lanes, call)                                                          \
    for (int cocl_i = 0; cocl_i < COCL_LANES; cocl_i++)                                            \
        if ((lanes) >> cocl_i & 1) COCL_AS_LANE(0, false, call)
#endif

typedef int16 __attribute__((may_alias, aligned(4))) cocl_words16;

COCL_INLINE uint cocl_lanes_where(const uint *words, uint wanted) {
#if COCL_WARP_PARTS > 1
    uint found = 0;
    for (int i = 0; i < COCL_LANES; i++) found |= (uint)(words[i] == wanted) << i;
    return found;
#elif defined(__AVX512F__)
    const cocl_words16 *halves = (const cocl_words16 *)words;
    uint low = __builtin_ia32_cmpd512_mask(halves[0], (int16)(wanted), 0, 0xffff);
    uint high = __builtin_ia32_cmpd512_mask(halves[1], (int16)(wanted), 0, 0xffff);
    return low | high << 16;
#elif defined(__AVX2__)
    uint found = 0;
    _Pragma("unroll") for (uint i = 0; i < 4; i++) {
        int8 equal = vload8(i, words) == wanted;
        found |= (uint)__builtin_ia32_movmskps256(as_float8(equal)) << 8 * i;
    }
    return found;
#else
    const int16 bits = (int16)(1) << (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    int16 all =
        ((vload16(0, words) == wanted) & bits) | ((vload16(1, words) == wanted) & bits << 16);
    int8 eight = all.lo | all.hi;
    int4 four = eight.lo | eight.hi;
    return (uint)(four.x | four.y | four.z | four.w);
#endif
}

#ifdef __AVX512F__
COCL_INLINE void cocl_lanes_permute(uint *words, int16 low_sources, int16 high_sources) {
    cocl_words16 *halves = (cocl_words16 *)words;
    int16 low = halves[0], high = halves[1];
    halves[0] = __builtin_ia32_vpermi2vard512(low, low_sources, high);
    halves[1] = __builtin_ia32_vpermi2vard512(low, high_sources, high);
}
#endif

// Gives `lanes`, which start at `first`, the result of an operation over `partners`.
COCL_INLINE void cocl_lanes_resolve(cocl_lane_state *state, uint first, uint kinds, uint kind,
                                    uint lanes, uint partners) {
    uint *value = state->value + first, old[32], sum = 0;
    if (kind == COCL_SYNC_WARP) return;
    for (int lane = 0; lane < COCL_ROLLED(32); lane++) old[lane] = value[lane];
    if (COCL_IS(kinds, kind, COCL_SYNC_SHUFFLE)) {
        const uint *source = state->source + first;
#ifdef __AVX512F__
        if ((lanes & partners) == ~0u) {
            const cocl_words16 *from = (const cocl_words16 *)source;
            cocl_lanes_permute(value, from[0], from[1]);
            return;
        }
#endif
        for (int lane = 0; lane < COCL_ROLLED(32); lane++) {
            uint from = source[lane] % 32, read = partners >> from & 1 ? old[from] : 0;
            value[lane] = lanes >> lane & 1 ? read : old[lane];
        }
        return;
    }
    if (COCL_IS(kinds, kind, COCL_SYNC_MATCH)) {
        for (int lane = 0; lane < COCL_ROLLED(32); lane++)
            if (lanes >> lane & 1) value[lane] = cocl_lanes_where(old, old[lane]) & partners;
        return;
    }
    if (kind == COCL_SYNC_CONVERGE) {
        sum = lanes;
    } else if (COCL_IS(kinds, kind, COCL_SYNC_BALLOT)) {
        sum = ~cocl_lanes_where(old, 0) & partners;
    } else if (kinds >> COCL_SYNC_ADD) {
        sum = COCL_FOLD_START(kind);
        COCL_EACH_LANE(lane, partners) sum = cocl_fold(kinds, kind, sum, lane, old[lane], 0);
    }
    for (int lane = 0; lane < COCL_ROLLED(32); lane++)
        value[lane] = lanes >> lane & 1 ? sum : old[lane];
}

// The sum of a number over the block's work-items.
COCL_INLINE uint cocl_lanes_total(local uint *sum, uint own) {
#if COCL_WORK_ITEMS > 1
    cocl_barrier();
    if (get_local_id(0) == 0) *sum = 0;
    cocl_barrier();
    atomic_add(sum, own);
    cocl_barrier();
    own = *sum;
#endif
    return own;
}

COCL_INLINE void cocl_lanes_begin(cocl_lane_state *state) {
    for (int i = 0; i < COCL_ROLLED(COCL_LANES); i++)
        state->point[i] = state->mask[i] = state->value[i] = 0;
    for (uint warp = 0; warp < COCL_WARPS; warp++) {
        state->warps[warp].live = state->warps[warp].ready = cocl_warp_lanes(warp);
        state->warps[warp].patience = COCL_PATIENCE;
    }
    state->moved = state->is_stuck = false;
}

// Does the warp operation for each group among `here` whose partners have all come, whether to this
// point or to another of its kind.
COCL_INLINE void cocl_lanes_match(cocl_lane_state *state, uint warp, constant uint *table,
                                  uint kinds, uint kind, uint here) {
    cocl_lane_sets *own = &state->warps[warp];
    const uint *at = state->point + 32 * warp, *masks = state->mask + 32 * warp;
    for (uint left = here, group; left; left &= ~group) {
        uint mask = masks[cocl_first_lane(left)];
        uint alike = cocl_lanes_where(masks, mask) & own->live & ~own->ready;
        group = alike & here;
        for (uint away = alike & ~here; away; away &= away - 1)
            if (table[at[cocl_first_lane(away)]] == kind) group |= away & -away;
        if (mask & own->live & ~group) continue;
        cocl_lanes_resolve(state, 32 * warp, kinds, kind, group, group);
        own->ready |= group;
    }
}

// Picks lanes of a warp that can run, and their point; 0 when none can. The earliest in the code go
// first, which brings lanes back together after a branch.
COCL_INLINE uint cocl_lanes_choose(cocl_lane_state *state, uint warp, constant uint *table,
                                   uint kinds, uint *chosen) {
    cocl_lane_sets *own = &state->warps[warp];
    const uint *at = state->point + 32 * warp;
    own->live &= ~cocl_lanes_where(at, COCL_EXITED);
    own->parked = own->resting = 0;
    bool may_come = false;
    for (uint left = own->live, here; left; left &= ~here) {
        uint point = at[cocl_first_lane(left)];
        here = cocl_lanes_where(at, point) & left;
        for (uint others = left & ~here; others;) {
            uint other = at[cocl_first_lane(others)], there = cocl_lanes_where(at, other) & left;
            if (other < point) point = other, here = there;
            others &= ~there;
        }
        uint kind = table[point];
        if (here & own->ready) {
        } else if (kinds >> COCL_SYNC_WARP && kind >= COCL_SYNC_WARP) {
            cocl_lanes_match(state, warp, table, kinds, kind, here);
            may_come = true;
        } else if (COCL_IS(kinds, kind, COCL_SYNC_CONVERGE)) {
            state->moved = true;
            if (may_come && own->patience && --own->patience) continue;
            if (may_come || !(left & ~here)) own->patience = COCL_PATIENCE;
            cocl_lanes_resolve(state, 32 * warp, kinds, kind, here, here);
            own->ready |= here;
        } else if (COCL_IS(kinds, kind, COCL_SYNC_YIELD)) {
            own->resting |= here;
            may_come = true;
        } else {
            own->parked |= here;
        }
        uint running = here & own->ready;
        if (!running) continue;
        own->ready &= ~running;
        state->moved = true;
        *chosen = point;
        return running;
    }
    return 0;
}

// Once no warp can go on: wakes the lanes that yielded, and opens the barrier if all are there.
// Returns whether there is more to do.
COCL_INLINE bool cocl_lanes_meet_in(cocl_lane_state *state, local uint *scratch,
                                    global char *context, constant uint *table, uint kinds) {
    uint alive = 0, busy = 0, moved = state->moved, votes = 0;
    for (uint warp = 0; warp < COCL_WARPS; warp++) {
        cocl_lane_sets *own = &state->warps[warp];
        alive |= own->live != 0;
        busy |= own->live != own->parked;
        moved |= own->resting != 0;
        own->ready |= own->resting;
        if (kinds >> COCL_SYNC_COUNT & 1)
            votes += popcount(~cocl_lanes_where(state->value + 32 * warp, 0) & own->parked);
    }
    if (kinds >> COCL_SYNC_YIELD & 1 && cocl_has_failed(context)) alive = 0;
    uint all = cocl_lanes_total(scratch, votes | alive << 11 | busy << 17 | moved << 23);
    state->moved = false;
    state->is_stuck = all >> 17 & 63 && !(all >> 23);
    if (!(all >> 17 & 63)) {
        for (uint warp = 0; warp < COCL_WARPS; warp++)
            state->warps[warp].ready = state->warps[warp].live;
        for (int i = 0; kinds >> COCL_SYNC_COUNT & 1 && i < COCL_ROLLED(COCL_LANES); i++)
            state->value[i] = all & 2047;
    }
    return all >> 11 & 63 && !state->is_stuck;
}
#define cocl_lanes_meet(state, table, kinds)                                                       \
    cocl_lanes_meet_in(state, (local uint *)cocl_scratch, cocl_context, table, kinds)

COCL_INLINE void cocl_lanes_end_in(cocl_lane_state *state, global char *context,
                                   constant uint *lines, ulong id, uint3 block) {
    for (uint warp = 0; state->is_stuck && warp < COCL_WARPS; warp++) {
        uint stuck = state->warps[warp].live & ~state->warps[warp].parked;
        if (!stuck) continue;
        uint index = 32 * warp + cocl_first_lane(stuck), rank = 32 * COCL_FIRST_WARP + index;
        cocl_report(context, COCL_FAULT_DEADLOCK, lines[state->point[index]], id, block,
                    (uint3)(rank % COCL_BLOCK_X, rank / COCL_BLOCK_X % COCL_BLOCK_Y,
                            rank / (COCL_BLOCK_X * COCL_BLOCK_Y)));
    }
}
#define cocl_lanes_end(state, lines, id)                                                           \
    cocl_lanes_end_in(state, cocl_context, lines, id, cocl_block.xyz)
