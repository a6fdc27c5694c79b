// What warp operations compute, for the forms that have no PTX.

// The kinds of synchronisation point. Those from WARP on wait for the lanes of a mask.
#define COCL_SYNC_NONE 0
#define COCL_SYNC_BARRIER 1
#define COCL_SYNC_COUNT 2
#define COCL_SYNC_YIELD 3
#define COCL_SYNC_CONVERGE 4
#define COCL_SYNC_WARP 5
#define COCL_SYNC_SHUFFLE 6
#define COCL_SYNC_BALLOT 7
#define COCL_SYNC_MATCH 8
#define COCL_SYNC_ADD 9
#define COCL_SYNC_MIN 10
#define COCL_SYNC_MAX 11
#define COCL_SYNC_AND 12
#define COCL_SYNC_OR 13
#define COCL_SYNC_XOR 14
#define COCL_EXITED 0xffff
// `kinds` has a bit for each kind in the kernel, so that code for the others drops out.
#define COCL_IS(kinds, kind, wanted) ((kinds) >> (wanted)&1 && (kind) == (wanted))
// How many rounds converging lanes wait for a lane that is itself waiting.
#define COCL_PATIENCE 256

// How many such waits a warp gives a lane that polls for it. Another block may hold what that lane
// wants, and a CPU may put that block's thread aside for many milliseconds.
#if defined(COCL_LOOP_LIMIT)
#define cocl_rejoining_tries() 1u
#elif defined(COCL_CPU)
#define cocl_rejoining_tries() 32768u
#else
#define cocl_rejoining_tries() 256u
#endif

// The lane that a shuffle reads, by the rules of PTX's shfl.sync.
#define COCL_SEGMENT(clamp) ((clamp) >> 8 & 31)
#define COCL_BOUND(lane, clamp) (((lane)&COCL_SEGMENT(clamp)) | ((clamp)&31 & ~COCL_SEGMENT(clamp)))
COCL_INLINE uint cocl_within(uint source, uint lane, uint clamp) {
    return source <= COCL_BOUND(lane, clamp) ? source : lane;
}
#define cocl_source_index(lane, index, clamp)                                                      \
    cocl_within(((lane)&COCL_SEGMENT(clamp)) | ((index)&31 & ~COCL_SEGMENT(clamp)), lane, clamp)
#define cocl_source_down(lane, delta, clamp) cocl_within((lane) + ((delta)&31), lane, clamp)
#define cocl_source_xor(lane, bits, clamp) cocl_within((lane) ^ ((bits)&31), lane, clamp)
#define cocl_source_up(lane, delta, clamp)                                                         \
    ((lane) >= COCL_BOUND(lane, clamp) + ((delta)&31) ? (lane) - ((delta)&31) : (lane))

// The lanes that a warp has, in a block of this many threads.
COCL_INLINE uint cocl_lanes_present(uint warp, uint threads) {
    uint count = threads - 32 * warp;
    return threads % 32 == 0 || count >= 32 ? ~0u : (1u << count) - 1;
}

// Adds one lane's value to a vote, a match or a reduction.
COCL_INLINE uint cocl_fold(uint kinds, uint kind, uint sum, uint lane, uint value, uint own) {
    if (COCL_IS(kinds, kind, COCL_SYNC_BALLOT)) return sum | (uint)(value != 0) << lane;
    if (COCL_IS(kinds, kind, COCL_SYNC_MATCH)) return sum | (uint)(value == own) << lane;
    if (COCL_IS(kinds, kind, COCL_SYNC_ADD)) return sum + value;
    if (COCL_IS(kinds, kind, COCL_SYNC_MIN)) return min(sum, value);
    if (COCL_IS(kinds, kind, COCL_SYNC_MAX)) return max(sum, value);
    if (COCL_IS(kinds, kind, COCL_SYNC_AND)) return sum & value;
    if (COCL_IS(kinds, kind, COCL_SYNC_OR)) return sum | value;
    return sum ^ value;
}
#define COCL_FOLD_START(kind) ((kind) == COCL_SYNC_MIN || (kind) == COCL_SYNC_AND ? ~0u : 0)

#define cocl_first_lane(lanes) (31 - clz((lanes) & -(lanes)))

// Visits the lanes of a set. A CPU's compiler takes long over every access to local memory, so
// there the loop is kept from unrolling.
#define COCL_EACH_LANE(lane, lanes)                                                                \
    for (uint cocl_left = (lanes), lane; lane = cocl_first_lane(cocl_left), cocl_left;             \
         cocl_left &= cocl_left - 1)

COCL_INLINE uint cocl_fold_lanes(uint kinds, uint kind, uint lanes, uint own, local uint *words) {
    uint sum = COCL_FOLD_START(kind);
#ifdef COCL_CPU
    COCL_EACH_LANE(lane, lanes) sum = cocl_fold(kinds, kind, sum, lane, words[lane], own);
#else
#pragma unroll
    for (uint lane = 0; lane < 32; lane++) {
        uint more = cocl_fold(kinds, kind, sum, lane, words[lane], own);
        sum = lanes >> lane & 1 ? more : sum;
    }
#endif
    return sum;
}
