// A GPU lets every thread of a block make progress, and brings the lanes of a warp back together
// after a branch. The portable forms switch threads only at synchronisation points, so they need
// more of those: a yield in each loop that polls memory, and a meeting at the end of each turn of a
// loop in which lanes converge, so that no lane runs a turn ahead.
#include "ir2cl/analysis/polling.h"
#include "ir2cl/forms/forms.h"

typedef struct {
    Block from, to;
    bool yields, converges;
} Turn;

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
            for (Node *loop = node_holding(&flow, point)->loop; loop; loop = loop->outer)
                map_put(&converging, loop, loop);
        }
    }
    VECTOR(Turn) turns = {0};
    EACH(node, flow.nodes)
        EACH(header, node->successors) {
            if (!is_back_edge(node, header)) continue;
            polls_global |= polled[header->order] >> SPACE_GLOBAL & 1;
            Turn turn = {node->block, header->block, polled[header->order] != 0,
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
    return polls_global;
}

bool add_waits(Value function) { return add_points(function, true); }
void add_yields(Value function) { add_points(function, false); }
