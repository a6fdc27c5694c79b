// Finds the warp operations at which a lane may name another that has a different mask (masks.h).
// A lane whose mask is the same on every turn can never match one that it doesn't match now. So
// only masks that change count, round a loop or between the copies that unrolling has made of it.
#include "ir2cl/analysis/masks.h"

#include "ir2cl/analysis/sync.h"
#include "ir2cl/analysis/uniformity.h"

#include <llvm-c/DebugInfo.h>

enum { MOST_DEPTH = 8 };

// Whether all the lanes that a mask names have that mask. An intersection of two such is one too.
static bool is_agreed(const Uniformity *warp, Value mask, unsigned depth) {
    if (is_uniform(warp, mask)) return true;
    const Sync *sync = sync_of(mask);
    if (sync)
        return sync->kind == SYNC_KIND_BALLOT || sync->kind == SYNC_KIND_MATCH ||
               sync->kind == SYNC_KIND_CONVERGE;
    return depth && opcode_of(mask) == LLVMAnd && is_agreed(warp, operand(mask, 0), depth - 1) &&
           is_agreed(warp, operand(mask, 1), depth - 1);
}

static bool changes_by_turn(const Flow *flow, const FlowNode *node, Value mask) {
    const FlowNode *loop = node->loop;
    while (loop && loop->outer) loop = loop->outer;
    return loop && changes_in(flow, mask, loop, MOST_DEPTH);
}

// An unrolled loop's copies of a call share its place in the source, and each leads to the next.
static bool is_next_turn(const Flow *flow, Value earlier, Value point) {
    return operand(earlier, 0) != operand(point, 0) &&
           dominates(node_holding(flow, earlier), node_holding(flow, point));
}

static Values points_with_changing_masks(const Flow *flow) {
    Values points = {0};
    Map latest = {0}; // place in the source -> point
    EACH(node, flow->nodes)
        FOR_INSTRUCTIONS(point, node->block) {
            if (!sync_of(point) || sync_of(point)->scope != SYNC_WARP) continue;
            if (changes_by_turn(flow, node, operand(point, 0))) PUSH(points, point);
            LLVMMetadataRef place = LLVMInstructionGetDebugLoc(point);
            if (!place) continue;
            Value earlier = map_get(&latest, place);
            map_put(&latest, place, point);
            if (!earlier || !is_next_turn(flow, earlier, point)) continue;
            PUSH(points, earlier);
            PUSH(points, point);
        }
    return points;
}

Map points_with_unequal_masks(const Flow *flow) {
    Map unequal = {0};
    Values points = points_with_changing_masks(flow);
    if (!points.count) return unequal;
    Uniformity warp = analyse_uniformity(flow, ACROSS_WARP | ACROSS_ANY_SHAPE | ACROSS_STAYING);
    EACH(point, points)
        if (!is_agreed(&warp, operand(point, 0), MOST_DEPTH)) map_put(&unequal, point, point);
    return unequal;
}
