// The resumable form's meeting. In each round every thread says which point it stands at; after a
// barrier, each works out for itself whether its partners have all arrived or exited.

#define COCL_RUN 0
#define COCL_WAIT 1
#define COCL_DONE 2
#define COCL_DEADLOCK 3
// Added to a lane's kind when its mask is the whole warp.
#define COCL_WHOLE_WARP 0x80
// What the threads of a round know together. Two are used in turn.
typedef struct {
    uint alive;  // some thread has not exited
    uint busy;   // some thread is at a point that is not a block's barrier
    uint moved;  // some thread ran, or will run without anyone's help
    uint votes;  // at a counting barrier
    uint failed; // the launch has a fault, so spinning threads should give up
    uint padding;
} cocl_tally;
typedef struct {
    union {
        uchar of[32]; // COCL_SYNC_NONE for a lane that has exited or doesn't exist
        uint4 all[2];
    } kind;
    uint mask[32], value[32];
    ushort point[32];
} cocl_warp_board;
typedef struct {
    uint verdict, turn, patience;
    bool moved;
} cocl_meeting;

// The scratch holds the two tallies, then a board for each warp.
COCL_INLINE local cocl_warp_board *cocl_own_warp(local cocl_tally *board) {
    return (local cocl_warp_board *)(board + 2) + cocl_rank() / 32;
}

COCL_INLINE void cocl_clear_round(local cocl_tally *round) {
    round->alive = round->busy = round->moved = round->votes = round->failed = 0;
}

COCL_INLINE void cocl_begin_on(local cocl_tally *board, cocl_meeting *self) {
    self->turn = 0;
    self->patience = COCL_PATIENCE;
    self->moved = true;
    if (cocl_rank() == 0) cocl_clear_round(&board[0]);
    if (cocl_rank() % 32 == 0) {
        cocl_own_warp(board)->kind.all[0] = 0;
        cocl_own_warp(board)->kind.all[1] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}
#define cocl_begin_meetings() cocl_begin_on((local cocl_tally *)cocl_scratch, &cocl_self)

// The lanes at the same operation as this one, or 0 while one that it waits for is elsewhere.
COCL_INLINE uint cocl_partners(local cocl_warp_board *warp, uint tag, uint mask) {
    uint4 differences =
        (warp->kind.all[0] ^ tag * 0x01010101u) | (warp->kind.all[1] ^ tag * 0x01010101u);
    if (mask == ~0u && !(differences.x | differences.y | differences.z | differences.w)) return ~0u;
    uint partners = 1u << cocl_rank() % 32;
    bool is_missing = false;
    COCL_EACH_LANE(other, mask) {
        uint kind = warp->kind.of[other];
        bool is_here = kind == tag && warp->mask[other] == mask;
        partners |= (uint)is_here << other;
        is_missing |= !is_here && kind != COCL_SYNC_NONE;
    }
    return is_missing ? 0 : partners;
}

// The lanes at this point, or 0 while others are earlier in the code and may yet come.
COCL_INLINE uint cocl_converged(local cocl_warp_board *warp, cocl_meeting *self, uint point) {
    uint here = 0;
    bool is_coming = false, may_come = false;
    COCL_EACH_LANE(other, cocl_lanes_present(cocl_rank() / 32, cocl_thread_count())) {
        uint kind = warp->kind.of[other], at = warp->point[other];
        here |= (uint)(kind == COCL_SYNC_CONVERGE && at == point) << other;
        is_coming |= at < point && kind == COCL_SYNC_CONVERGE;
        may_come |= at < point && kind >= COCL_SYNC_YIELD && kind != COCL_SYNC_CONVERGE;
    }
    bool waits = may_come ? self->patience != 0 : is_coming;
    self->patience = waits ? self->patience - may_come : COCL_PATIENCE;
    return waits ? 0 : here;
}

// Returns the operation's result, or `value` again if the thread must wait.
COCL_INLINE uint cocl_meet_on(local cocl_tally *board, cocl_meeting *self, global char *context,
                              uint kinds, uint kind, uint point, uint mask, uint value,
                              uint source) {
    local cocl_tally *round = &board[self->turn];
    local cocl_warp_board *warp = cocl_own_warp(board);
    uint lane = cocl_rank() % 32;
    bool has_warps = kinds >> COCL_SYNC_CONVERGE != 0;
    bool converges = kinds >> COCL_SYNC_CONVERGE & 1, yields = kinds >> COCL_SYNC_YIELD & 1;
    uint tag = kind >= COCL_SYNC_WARP && mask == ~0u ? kind | COCL_WHOLE_WARP : kind;
    if (has_warps) {
        warp->kind.of[lane] = (uchar)tag;
        warp->mask[lane] = mask;
        warp->value[lane] = value;
    }
    if (converges) warp->point[lane] = (ushort)point;
    if (kind != COCL_SYNC_NONE) round->alive = 1;
    if (kind >= COCL_SYNC_YIELD) round->busy = 1;
    if (has_warps && self->moved) round->moved = 1;
    if (COCL_IS(kinds, kind, COCL_SYNC_COUNT) && value) atomic_inc(&round->votes);
    if (yields && cocl_rank() == 0) round->failed = cocl_has_failed(context);
    cocl_barrier();

    bool runs = kind != COCL_SYNC_NONE && (!round->busy || kind == COCL_SYNC_YIELD);
    if (COCL_IS(kinds, kind, COCL_SYNC_COUNT) && runs) value = round->votes;
    if (COCL_IS(kinds, kind, COCL_SYNC_CONVERGE)) {
        value = cocl_converged(warp, self, point);
        runs = value != 0;
    }
    if (kinds >> COCL_SYNC_WARP && kind >= COCL_SYNC_WARP) {
        uint partners = cocl_partners(warp, tag, mask), own = value;
        runs = partners != 0;
        if (runs && COCL_IS(kinds, kind, COCL_SYNC_SHUFFLE))
            value = (warp->kind.of[source] & ~COCL_WHOLE_WARP) == kind ? warp->value[source] : 0;
        if (runs && kinds >> COCL_SYNC_BALLOT && kind >= COCL_SYNC_BALLOT)
            value = cocl_fold_lanes(kinds, kind, partners, own, warp->value);
    }
    self->moved = runs || kind == COCL_SYNC_CONVERGE;
    self->verdict = !round->alive || (yields && round->failed) ? COCL_DONE
                    : has_warps && !round->moved               ? COCL_DEADLOCK
                    : runs                                     ? COCL_RUN
                                                               : COCL_WAIT;
    if (self->verdict == COCL_DEADLOCK && kind < COCL_SYNC_WARP) self->verdict = COCL_DONE;
    self->turn ^= 1;
    if (cocl_rank() == 0) cocl_clear_round(&board[self->turn]);
    barrier(CLK_LOCAL_MEM_FENCE);
    return value;
}
#define cocl_meet(table, kinds, point, mask, value, source)                                        \
    cocl_meet_on((local cocl_tally *)cocl_scratch, &cocl_self, cocl_context, kinds,                \
                 (point) == COCL_EXITED ? COCL_SYNC_NONE : table[point], point, mask, value,       \
                 source)
