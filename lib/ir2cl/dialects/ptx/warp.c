// Lowers the shuffles, votes, matches, reductions and barriers of inline PTX, to the device
// functions that CUDA's own warp functions use (include/cocl/detail/primitives.h). The variants
// without .sync act on the lanes that are active.
#include "ir2cl/analysis/sync.h"
#include "ir2cl/dialects/ptx/ptx.h"

static Value active_lanes(void) {
    return synchronised_call("__cocl_activemask", I32, NO_ARGUMENTS);
}

static Value take_members(Ptx *ptx, unsigned index) {
    return take(ptx, "sync") ? input(ptx, index, I32) : active_lanes();
}

static Value ballot(Value members, Value vote) {
    return synchronised_call("__cocl_ballot", I32, ARGUMENTS(members, resize(vote, I32)));
}

static void lower_active_mask(Ptx *ptx, int variant) {
    (void)variant;
    require_choice(ptx, "b32");
    output(ptx, active_lanes());
}

enum { UP, DOWN, BUTTERFLY, INDEXED };

// Whether the lane that a shuffle reads lies within its segment.
static Value is_in_range(int mode, Value offset, Value clamp) {
    Value lane = lane_index(), segment = bit_and(shift_right(clamp, 8), int32(31));
    Value first = bit_and(lane, segment), within = bit_xor(segment, int32(31));
    Value bound = bit_or(first, bit_and(clamp, within));
    offset = bit_and(offset, int32(31));
    switch (mode) {
    case UP: return compare(LLVMIntSGE, minus(lane, offset), bound);
    case DOWN: return compare(LLVMIntSLE, plus(lane, offset), bound);
    case BUTTERFLY: return compare(LLVMIntSLE, bit_xor(lane, offset), bound);
    default: return compare(LLVMIntSLE, bit_or(first, bit_and(offset, within)), bound);
    }
}

static void lower_shuffle(Ptx *ptx, int variant) {
    static const char *const names[] = {"up", "down", "xor", "index"};
    (void)variant;
    int mode = require_choice(ptx, "up down bfly idx");
    require_choice(ptx, "b32");
    Value offset = input(ptx, 2, I32), clamp = input(ptx, 3, I32);
    Value result =
        synchronised_call(format("__cocl_shuffle_%s", names[mode]), I32,
                          ARGUMENTS(take_members(ptx, 4), input(ptx, 1, I32), offset, clamp));
    output_pair(ptx, result, is_in_range(mode, offset, clamp));
}

static void lower_vote(Ptx *ptx, int variant) {
    enum { BALLOT, ANY, ALL, UNIFORM };
    (void)variant;
    int mode = require_choice(ptx, "ballot any all uni");
    take_type(ptx);
    Value members = take_members(ptx, 2), vote = input(ptx, 1, I1);
    Value votes = ballot(members, mode == ALL ? bit_not(vote) : vote);
    if (mode == UNIFORM) votes = choose(vote, ballot(members, bit_not(vote)), votes);
    output(ptx, mode == BALLOT ? votes : mode == ANY ? is_nonzero(votes) : is_zero(votes));
}

static void lower_match(Ptx *ptx, int variant) {
    (void)variant;
    bool needs_all = require_choice(ptx, "any all");
    const PtxType *type = take_type(ptx);
    Value members = take_members(ptx, 2), peers = int32(UINT32_MAX);
    Values words = regroup(one_value(input(ptx, 1, whole_type(type))), I32, type->bits / 32);
    EACH(word, words)
        peers = bit_and(peers, synchronised_call("__cocl_match", I32, ARGUMENTS(members, word)));
    Value is_kept = LLVMConstAllOnes(I1);
    if (needs_all) is_kept = compare(LLVMIntEQ, peers, ballot(members, is_kept));
    output_pair(ptx, choose(is_kept, peers, int32(0)), is_kept);
}

// Flipping the sign bit turns signed order into the primitives' unsigned order.
static void lower_reduction(Ptx *ptx, int variant) {
    static const char *const names[] = {"min", "max", "add", "and", "or", "xor"};
    (void)variant;
    int operation = require_choice(ptx, "min max add and or xor");
    Value flip =
        require_choice(ptx, "s32 u32 b32") == 0 && operation < 2 ? sign_bit(I32) : int32(0);
    Value result =
        synchronised_call(format("__cocl_reduce_%s", names[operation]), I32,
                          ARGUMENTS(take_members(ptx, 2), bit_xor(input(ptx, 1, I32), flip)));
    output(ptx, bit_xor(result, flip));
}

static void lower_elect(Ptx *ptx, int variant) {
    (void)variant;
    Value members = ballot(take_members(ptx, 1), int32(1));
    Value leader = intrinsic("llvm.cttz", ARGUMENTS(members, LLVMConstNull(I1)));
    output_pair(ptx, leader, compare(LLVMIntEQ, leader, lane_index()));
}

static Value named_barrier(Value id, Value threads, bool waits, Value vote) {
    return synchronised_call(NAMED_BARRIER_CALL, I32,
                             ARGUMENTS(id, threads, int32(waits), int32(vote != NULL),
                                       vote ? resize(vote, I32) : int32(0)));
}

static void lower_barrier_vote(Ptx *ptx) {
    enum { COUNT, ALL, ANY };
    int mode = require_choice(ptx, "popc and or");
    take_type(ptx);
    bool is_counted = has_operand(ptx, 3);
    Value vote = input(ptx, 2 + is_counted, I1);
    Value count = named_barrier(input(ptx, 1, I32), is_counted ? input(ptx, 2, I32) : int32(0),
                                true, mode == ALL ? bit_not(vote) : vote);
    output(ptx, mode == COUNT ? count : mode == ALL ? is_zero(count) : is_nonzero(count));
}

static void lower_barrier(Ptx *ptx, int variant) {
    enum { WAIT, ARRIVE, VOTE };
    (void)variant;
    take(ptx, "cta");
    take(ptx, "aligned");
    // A cluster is one block. Waiting for every thread to wait implies that they have all arrived.
    if (take(ptx, "cluster")) {
        take_choice(ptx, "relaxed acquire release");
        if (require_choice(ptx, "arrive wait"))
            synchronised_call("__cocl_barrier", VOID, NO_ARGUMENTS);
        return;
    }
    int mode = require_choice(ptx, "sync arrive red");
    if (take(ptx, "warp")) {
        synchronised_call("__cocl_syncwarp", VOID, ARGUMENTS(input(ptx, 0, I32)));
    } else if (mode == VOTE) {
        lower_barrier_vote(ptx);
    } else {
        bool is_counted = mode == ARRIVE || has_operand(ptx, 1);
        named_barrier(input(ptx, 0, I32), is_counted ? input(ptx, 1, I32) : int32(0), mode == WAIT,
                      NULL);
    }
}

const Instruction warp_instructions[] = {
    {"activemask", lower_active_mask, 0},
    {"shfl", lower_shuffle, 0},
    {"vote", lower_vote, 0},
    {"match", lower_match, 0},
    {"redux", lower_reduction, 0},
    {"elect", lower_elect, 0},
    {"bar", lower_barrier, 0},
    {"barrier", lower_barrier, 0},
    {0},
};
