// A GPU lets every thread of a block make progress, and brings the lanes of a warp back together
// after a branch. The portable forms switch threads only at synchronisation points, so they need
// more of those: a yield in each loop that polls memory, and a meeting at the end of each turn of a
// loop in which lanes converge, so that no lane runs a turn ahead.
#include "ir2cl/forms/forms.h"

// A semaphore adds, and takes its addition back when there was no room.
static bool is_undone(const Flow *flow, Value addition, const Node *loop) {
    Values users = users_of(operand(addition, 0));
    EACH(other, users) {
        if (other != addition && LLVMIsAAtomicRMWInst(other) &&
            is_in_loop(node_holding(flow, other), loop))
            return true;
    }
    return false;
}

// Whether an access may find the same thing until another thread acts. A compare-and-swap that
// retries with what it last saw, or an addition that takes a ticket, gets on by itself.
static bool may_wait(const Flow *flow, Value access, const Node *loop) {
    if (space_of(address_of(access)) == SPACE_GENERIC) return false;
    switch (opcode_of(access)) {
    case LLVMLoad: return LLVMGetVolatile(access) || LLVMGetOrdering(access);
    case LLVMAtomicCmpXchg: return !changes_in(flow, operand(access, 1), loop, 4);
    case LLVMAtomicRMW: {
        LLVMAtomicRMWBinOp operation = LLVMGetAtomicRMWBinOp(access);
        return (operation != LLVMAtomicRMWBinOpAdd && operation != LLVMAtomicRMWBinOpFAdd) ||
               LLVMIsNull(operand(access, 1)) || is_undone(flow, access, loop);
    }
    default: return false;
    }
}

// Whether a value helps to decide a branch of the loop.
static bool steers(const Flow *flow, Value value, const Node *loop) {
    Map seen = {0};
    Values work = users_of(value);
    EACH(user, work) {
        if (map_get(&seen, user) || !is_in_loop(node_holding(flow, user), loop)) continue;
        map_put(&seen, user, user);
        if (LLVMIsATerminatorInst(user)) return true;
        Values users = users_of(user);
        EACH(next, users) PUSH(work, next);
    }
    return false;
}

// A loop with a fence may poll with plain loads.
static bool has_fence(const Flow *flow, const Node *loop) {
    for (size_t n = loop->order; n < flow->nodes.count; n++) {
        Node *node = flow->nodes.items[n];
        if (!is_in_loop(node, loop)) break;
        FOR_INSTRUCTIONS(instruction, node->block) {
            if (starts_with(callee_name(instruction), "__cocl_fence_")) return true;
        }
    }
    return false;
}

static bool polls(const Flow *flow, Value access, const Node *loop) {
    if (LLVMGetMetadata(access, never_waits_mark())) return false;
    bool is_fixed_load = LLVMIsALoadInst(access) && !changes_in(flow, operand(access, 0), loop, 4);
    return (may_wait(flow, access, loop) || (is_fixed_load && has_fence(flow, loop))) &&
           steers(flow, access, loop);
}

typedef struct {
    Block from, to;
    bool yields, converges;
} Turn;

void add_waits(Value function) {
    Flow flow = analyse_flow(function);
    Map yielding = {0}, converging = {0}, waiting = {0};
    Values converges = {0};
    EACH(node, flow.nodes)
        FOR_INSTRUCTIONS(instruction, node->block) {
            const Sync *sync = sync_of(instruction);
            if (sync && sync->scope == SYNC_CONVERGE && node->loop) PUSH(converges, instruction);
            for (Node *loop = node->loop; address_of(instruction) && loop; loop = loop->outer)
                if (polls(&flow, instruction, loop)) map_put(&yielding, loop, loop);
            // A barrier on every turn already lets all the other threads run.
            if (sync && sync->scope == SYNC_BLOCK && node->loop) map_put(&waiting, node, node);
        }
    if (converges.count) {
        Uniformity uniformity = analyse_uniformity(&flow, ACROSS_BLOCK);
        EACH(point, converges) {
            if (is_reached_together(&uniformity, point)) continue;
            for (Node *loop = node_holding(&flow, point)->loop; loop; loop = loop->outer)
                map_put(&converging, loop, loop);
        }
    }
    VECTOR(Turn) turns = {0};
    EACH(node, flow.nodes)
        EACH(header, node->successors) {
            if (!is_back_edge(node, header)) continue;
            Turn turn = {node->block, header->block, map_get(&yielding, header) != NULL,
                         map_get(&converging, header) != NULL};
            for (Node *passed = node; passed != header->dominator; passed = passed->dominator)
                if (map_get(&waiting, passed)) turn.yields = false;
            if (turn.yields || turn.converges) PUSH(turns, turn);
        }
    EACH(turn, turns) {
        Value jump = LLVMGetBasicBlockTerminator(split_edge(turn.from, turn.to));
        if (turn.yields) build_call(before(jump), "__cocl_yield", VOID, NO_ARGUMENTS);
        if (turn.converges) build_converge(before(jump));
    }
}
