// How the direct form's threads wait for each other, in a section where a thread's partners may be
// elsewhere (lib/ir2cl/forms/staged.c). Every work-item calls these together.
//
// One word says how a thread stands. Its low 16 bits are its point, or COCL_EXITED once it has left
// the section. The next 4 are 0 if it has just come, the point's kind if it waits there, or
// COCL_SERVED if it has its result and may go on. The rest count how often it has been kept
// waiting.

#define COCL_SERVED 15
#define COCL_POINT_OF(standing) ((standing)&0xffff)
#define COCL_STATE_OF(standing) ((standing) >> 16 & 15)
#define COCL_WAITS_OF(standing) ((standing) >> 20)
#define COCL_STANDING(point, state, waits) ((point) | (state) << 16 | (waits) << 20)

// Whether it has more to do before the block's next barrier.
COCL_INLINE bool cocl_is_busy(uint standing) {
    uint state = COCL_STATE_OF(standing);
    return standing != COCL_EXITED && state != COCL_SYNC_BARRIER && state != COCL_SYNC_COUNT;
}

// Lanes at one point with different masks, as in different turns of a loop, have not met. Each
// compares its mask with that of the next lane in it, round a ring, so one of them will notice.
COCL_INLINE bool cocl_next_mask_differs(local uint *scratch, uint *turn, bool is_here, uint mask) {
    uint ring = (mask & cocl_ballot_in(scratch, turn, is_here)) | 1u << cocl_lane();
    uint later = ring & ~1u << cocl_lane(), next = cocl_first_lane(later ? later : ring);
    return mask != (COCL_REAL_WARPS ? cocl_cluster_read(mask, next)
                                    : cocl_shuffle_in(scratch, turn, mask, next));
}

// Gives the point alone to a thread that stands there and may go on: at a warp function, if the
// lanes of its mask are there or have exited; to converge, if no lane is still earlier in the code.
// With `all_stay`, a lane that has left the section has not exited.
COCL_INLINE uint cocl_arrive_in(local uint *scratch, uint *turn, uint kind, uint point,
                                bool all_stay, bool masks_vary, uint standing, uint mask) {
    bool is_here = COCL_POINT_OF(standing) == point && COCL_STATE_OF(standing) != COCL_SERVED;
    bool converges = kind == COCL_SYNC_CONVERGE;
    bool is_awaited = converges ? COCL_POINT_OF(standing) < point && cocl_is_busy(standing)
                                : !is_here && (all_stay || standing != COCL_EXITED);
    if (masks_vary) is_awaited |= cocl_next_mask_differs(scratch, turn, is_here, mask) && is_here;
    uint awaited = mask & cocl_ballot_in(scratch, turn, is_awaited);
    bool waits = awaited && (!converges || COCL_WAITS_OF(standing) < COCL_PATIENCE);
    return !is_here ? standing : waits ? (standing | kind << 16) + COCL_STANDING(0, 0, 1) : point;
}
#define cocl_arrive(kind, point, all_stay, masks_vary, standing, mask)                             \
    cocl_arrive_in((local uint *)cocl_scratch, &cocl_turn, kind, point, all_stay, masks_vary,      \
                   standing, mask)

// Unlike cocl_exchange, it lets each lane have its own kind, and is small rather than quick.
COCL_INLINE uint cocl_fold_warp(local uint *scratch, uint *turn, uint kinds, uint kind, uint lanes,
                                uint value) {
    if (COCL_REAL_WARPS) return cocl_subgroup_fold(kinds, kind, lanes, value);
    local uint *words = cocl_tell_warp(scratch, turn, value);
    uint sum = COCL_FOLD_START(kind);
    COCL_EACH_LANE(lane, lanes) sum = cocl_fold(kinds, kind, sum, lane, words[lane], value);
    return sum;
}

// Serves the lanes whose partners wait at other points of the same kind. That is rare and slow, so
// while another lane of the warp can move, it is tried only after this many waits. Gives how the
// thread then stands, its value, and whether it was let go because its partners can never come.
#define COCL_WAITS_BEFORE_PAIRING 16
COCL_INLINE uint4 cocl_pair_up_in(local uint *scratch, uint *turn, uint *poll, uint kinds,
                                  bool all_stay, uint standing, uint mask, uint value,
                                  uint source) {
    uint kind = COCL_STATE_OF(standing), present = cocl_own_lanes();
    bool waits = kind >= COCL_SYNC_WARP;
    bool is_stalled = !cocl_ballot_in(scratch, turn, cocl_is_busy(standing) && !waits);
    bool is_due = waits && (is_stalled || COCL_WAITS_OF(standing) >= COCL_WAITS_BEFORE_PAIRING);
    if (!cocl_any_lane_in(scratch, poll, is_due)) return (uint4)(standing, value, 0, 0);

    uint match = COCL_SYNC_MATCH;
    uint partners = cocl_fold_warp(scratch, turn, 1u << match, match, present, kind);
    partners = mask & cocl_fold_warp(scratch, turn, 1u << match, match, partners, mask);
    uint alive = cocl_ballot_in(scratch, turn, all_stay || standing != COCL_EXITED);
    bool is_ready = waits && !(mask & alive & ~partners);
    bool is_stranded = !cocl_ballot_in(scratch, turn, is_ready) && waits && is_stalled;
    // A shuffle is the fold of one lane.
    if (kind == COCL_SYNC_SHUFFLE) partners &= 1u << source;
    uint result = cocl_fold_warp(scratch, turn, kinds, kind, partners, value);
    bool goes = is_ready || is_stranded;
    if (waits) standing = COCL_STANDING(COCL_POINT_OF(standing), goes ? COCL_SERVED : kind, 0);
    return (uint4)(standing, goes ? result : value, is_stranded, 0);
}
#define cocl_pair_up(kinds, all_stay, standing, mask, value, source)                               \
    cocl_pair_up_in((local uint *)cocl_scratch, &cocl_turn, &cocl_poll, kinds, all_stay, standing, \
                    mask, value, source)
