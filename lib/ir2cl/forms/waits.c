// Adds synchronisation points where a kernel relies on a GPU's scheduling. A GPU lets every thread
// of a block make progress, and brings the lanes of a warp back together after a branch. The
// portable forms, those without PTX, switch threads only at such points. So they need a yield in
// each loop that polls memory, and a meeting at the end of each turn of a loop in which lanes
// converge, so that no lane runs a turn ahead. Where one lane polls on behalf of its warp, the
// others must wait for it.
#include "ir2cl/analysis/polling.h"
#include "ir2cl/analysis/strides.h"
#include "ir2cl/forms/forms.h"
#include "ir2cl/ir/threads.h"

typedef struct {
    Block from, to;
    bool yields, converges;
} Turn;

// A branch that one lane takes, and the first instruction after it has come back.
typedef struct {
    Value branch, rejoined;
} Errand;
typedef VECTOR(Errand) Errands;

// Whether lanes that come here may touch memory before they next meet.
static bool runs_on(const FlowNode *node) {
    FOR_INSTRUCTIONS(instruction, node->block) {
        if (address_of(instruction)) return true;
        const Sync *sync = sync_of(instruction);
        if (LLVMIsAReturnInst(instruction) || (sync && sync->scope <= SYNC_WARP)) return false;
    }
    return true;
}

static Errands find_errands(const Flow *flow, const unsigned *polled) {
    Errands errands = {0};
    Uniformity warp;
    Strides strides = {0};
    Map seen = {0};
    EACH(loop, flow->nodes) {
        if (!polled[loop->order]) continue;
        if (!strides.warp) warp = analyse_uniformity(flow, ACROSS_WARP), strides.warp = &warp;
        const FlowNode *alone = loop;
        while (alone && !is_branch_for_one_lane(&strides, alone)) alone = alone->dominator;
        const FlowNode *branch = alone ? alone->dominator : NULL,
                       *join = branch ? branch->join : NULL;
        if (!join || map_get(&seen, branch) || join->order <= loop->order ||
            join->loop != branch->loop || !dominates(branch, join) || !runs_on(join))
            continue;
        map_put(&seen, branch, branch);
        PUSH(errands,
             (Errand){LLVMGetBasicBlockTerminator(branch->block), first_after_phis(join->block)});
    }
    return errands;
}

// The wait is long but not endless: as on a GPU, the lane may be polling for one of these.
static void await_errand(Value lanes, Value rejoined) {
    Block head = split_before(rejoined), rest = LLVMGetInstructionParent(rejoined);
    Block wait = LLVMInsertBasicBlock(rest, "rejoin");
    LLVMBuildBr(at_end(head), wait);
    Value tries = LLVMBuildPhi(at_end(wait), I32, "tries"), next = plus(tries, int32(1));
    Value is_missing = is_nonzero(
        bit_and(lanes, bit_not(synchronised_call("__cocl_activemask", I32, NO_ARGUMENTS))));
    Value is_patient =
        compare(LLVMIntULT, next, pure_call("__cocl_rejoining_tries", I32, NO_ARGUMENTS));
    LLVMBuildCondBr(the_builder(), bit_and(is_missing, is_patient), wait, rest);
    add_incoming(tries, int32(0), head);
    add_incoming(tries, next, wait);
}

// This comes after the other points, since the loops that it makes need none.
static void await_errands(Value function) {
    Flow flow = analyse_flow(function);
    Errands errands = find_errands(&flow, find_polled_spaces(&flow));
    Values lanes = {0};
    EACH(errand, errands) {
        before(errand.branch);
        PUSH(lanes, synchronised_call("__cocl_activemask", I32, NO_ARGUMENTS));
    }
    Map firsts = {0};
    EACH(errand, errands) {
        if (!map_get(&firsts, errand.rejoined))
            await_errand(lanes.items[errand_index], errand.rejoined);
        map_put(&firsts, errand.rejoined, errand.rejoined);
    }
}

static bool add_points(Value function, bool gathers_lanes) {
    Flow flow = analyse_flow(function);
    const unsigned *polled = find_polled_spaces(&flow);
    bool polls_global = false;
    Map converging = {0}, waiting = {0};
    Values converges = {0};
    EACH(node, flow.nodes)
        FOR_INSTRUCTIONS(instruction, node->block) {
            const Sync *sync = sync_of(instruction);
            if (sync && sync->scope == SYNC_CONVERGE && node->loop) PUSH(converges, instruction);
            // A barrier on every turn already lets all the other threads run.
            if (sync && sync->scope == SYNC_BLOCK && node->loop) map_put(&waiting, node, node);
        }
    if (gathers_lanes && converges.count) {
        Uniformity uniformity = analyse_uniformity(&flow, ACROSS_BLOCK);
        EACH(point, converges) {
            if (is_reached_together(&uniformity, point)) continue;
            for (FlowNode *loop = node_holding(&flow, point)->loop; loop; loop = loop->outer)
                map_put(&converging, loop, loop);
        }
    }
    forget_uniformity(&flow);
    VECTOR(Turn) turns = {0};
    EACH(node, flow.nodes)
        EACH(header, node->successors) {
            if (!is_back_edge(node, header)) continue;
            polls_global |= polled[header->order] >> SPACE_GLOBAL & 1;
            Turn turn = {node->block, header->block, polled[header->order] != 0,
                         map_get(&converging, header) != NULL};
            for (FlowNode *passed = node; passed != header->dominator; passed = passed->dominator)
                if (map_get(&waiting, passed)) turn.yields = false;
            if (turn.yields || turn.converges) PUSH(turns, turn);
        }
    bool yields = false;
    EACH(turn, turns) {
        yields |= turn.yields;
        Value jump = LLVMGetBasicBlockTerminator(split_edge(turn.from, turn.to));
        if (turn.yields) build_call(before(jump), "__cocl_yield", VOID, NO_ARGUMENTS);
        if (turn.converges) build_converge(before(jump));
    }
    if (gathers_lanes && yields) await_errands(function);
    return polls_global;
}

bool add_waits(Value function) { return add_points(function, true); }
void add_yields(Value function) { add_points(function, false); }
