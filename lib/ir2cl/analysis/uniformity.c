// Proves values uniform, meaning the same for all threads of a block or warp, by finding all that
// may vary. Variation starts at thread indices and at memory that threads may race on, and spreads
// to what uses it. A branch on a varying value parts the threads until its post-dominator, and what
// they carry through or load in between varies too.
#include "ir2cl/analysis/uniformity.h"

#include "ir2cl/analysis/sync.h"
#include "ir2cl/ir/primitives.h"

#include <stdlib.h>

typedef struct {
    const Flow *flow;
    bool is_warp, is_row, is_in_step; // is_row: each warp lies within a row of its block
    Map leaving; // nodes from which no synchronisation point is reached, if that counts
    Uniformity result;
    Values work;
    Values spared; // by drops_lane
    Nodes late_joins;
} Analysis;

bool is_uniform(const Uniformity *uniformity, Value value) {
    return !map_get(uniformity->varying, value);
}

bool is_reached_together(const Uniformity *uniformity, Value instruction) {
    return !map_get(uniformity->parted, LLVMGetInstructionParent(instruction));
}

static void vary(Analysis *analysis, Value value) {
    if (!is_uniform(&analysis->result, value)) return;
    map_put(analysis->result.varying, value, value);
    PUSH(analysis->work, value);
}

static bool is_constant(Value value, uint64_t *number) {
    if (LLVMIsAConstantInt(value)) *number = LLVMConstIntGetZExtValue(value);
    return LLVMIsAConstantInt(value) != NULL;
}

static bool shifts_by_a_warp(uint64_t bits) { return bits >= (uint64_t)__builtin_ctz(WARP_LANES); }

// Each question looks at this many values at most, since one that is used twice is seen twice.
enum { MOST_VISITS = 100 };

static bool is_whole_warps(const Analysis *analysis, Value value, int *visits) {
    uint64_t number = 0;
    LLVMOpcode opcode = opcode_of(value);
    if (is_constant(value, &number)) return number % WARP_LANES == 0;
    if (++*visits > MOST_VISITS || !is_uniform(&analysis->result, value)) return false;
    if (opcode == LLVMShl && is_constant(operand(value, 1), &number) && shifts_by_a_warp(number))
        return true;
    if (opcode == LLVMAdd || opcode == LLVMSub)
        return is_whole_warps(analysis, operand(value, 0), visits) &&
               is_whole_warps(analysis, operand(value, 1), visits);
    if (opcode == LLVMMul)
        return is_whole_warps(analysis, operand(value, 1), visits) ||
               is_whole_warps(analysis, operand(value, 0), visits);
    if (opcode == LLVMZExt || opcode == LLVMSExt)
        return is_whole_warps(analysis, operand(value, 0), visits);
    return is_index(value, PRIMITIVE_BLOCK_SIZE, AXIS_X);
}

// Whether a value is a warp's multiple of 32 plus the lane.
static bool counts_lanes(const Analysis *analysis, Value value, int *visits) {
    LLVMOpcode opcode = opcode_of(value);
    if (++*visits > MOST_VISITS) return false;
    if (opcode == LLVMZExt || opcode == LLVMSExt)
        return counts_lanes(analysis, operand(value, 0), visits);
    if (primitive_of(value) == PRIMITIVE_GLOBAL_INDEX)
        return counts_lanes(analysis, operand(value, 2), visits);
    for (unsigned i = 0; (opcode == LLVMAdd || opcode == LLVMOr) && i < 2; i++)
        if (is_whole_warps(analysis, operand(value, i), visits))
            return counts_lanes(analysis, operand(value, 1 - i), visits);
    return is_index(value, PRIMITIVE_THREAD, AXIS_X);
}

// tid < n or tid >= n, either way round, where n is a multiple of 32.
static bool compares_warps(const Analysis *analysis, Value test) {
    LLVMIntPredicate p = LLVMGetICmpPredicate(test);
    if (p == LLVMIntEQ || p == LLVMIntNE) return false;
    unsigned index =
        p == LLVMIntULT || p == LLVMIntSLT || p == LLVMIntUGE || p == LLVMIntSGE ? 0 : 1;
    return counts_lanes(analysis, operand(test, index), &(int){0}) &&
           is_whole_warps(analysis, operand(test, 1 - index), &(int){0});
}

// Whether an instruction drops the lane from a thread's index: tid / 32, or tid < 64.
static bool drops_lane(const Analysis *analysis, Value user) {
    uint64_t number = 0;
    if (LLVMIsAICmpInst(user) && compares_warps(analysis, user)) return true;
    if (operand_count(user) != 2 || !is_constant(operand(user, 1), &number) ||
        !counts_lanes(analysis, operand(user, 0), &(int){0}))
        return false;
    switch (opcode_of(user)) {
    case LLVMLShr:
    case LLVMAShr: return shifts_by_a_warp(number);
    case LLVMAnd:
    case LLVMUDiv: return number % WARP_LANES == 0;
    // It rounds towards zero, so a sum that may be negative could split a warp.
    case LLVMSDiv: return number % WARP_LANES == 0 && LLVMIsACallInst(operand(user, 0));
    case LLVMICmp: {
        LLVMIntPredicate test = LLVMGetICmpPredicate(user);
        return (test == LLVMIntUGT || test == LLVMIntSGT) && number % WARP_LANES == WARP_LANES - 1;
    }
    default: return false;
    }
}

// Whether every lane of a warp that comes here together gets the same result.
static bool is_shared_by_warp(const Analysis *analysis, Value call, const Sync *sync) {
    if (sync->scope != SYNC_WARP) return true;
    if (!is_uniform(&analysis->result, operand(call, 0)) || sync->kind == SYNC_KIND_MATCH ||
        is_matrix(sync))
        return false;
    uint64_t clamp = 0;
    return !sync->source || (is_call_to(call, "__cocl_shuffle_index") &&
                             is_uniform(&analysis->result, operand(call, 2)) &&
                             is_constant(operand(call, 3), &clamp) && clamp == WARP_LANES - 1);
}

static bool starts_varying(const Analysis *analysis, Value instruction) {
    const Sync *sync = sync_of(instruction);
    if (sync)
        return sync->scope != SYNC_BLOCK &&
               (!analysis->is_warp || !is_shared_by_warp(analysis, instruction, sync));
    if (LLVMIsALoadInst(instruction)) {
        unsigned space = space_of(operand(instruction, 0));
        if (LLVMGetVolatile(instruction) || LLVMGetOrdering(instruction)) return true;
        return space != SPACE_SHARED && (space != SPACE_GLOBAL || !is_steady(instruction));
    }
    if (address_of(instruction) || LLVMIsAAllocaInst(instruction)) return true;
    if (!LLVMIsACallInst(instruction)) return false;
    switch (primitive_of(instruction)) {
    case PRIMITIVE_THREAD: return immediate_of(instruction) == AXIS_X || !analysis->is_row;
    case PRIMITIVE_LANE:
    case PRIMITIVE_FRAME: return true;
    default: return !is_pure_call(instruction);
    }
}

static void vary_phis(Analysis *analysis, Block block) {
    Values phis = phis_of(block);
    EACH(phi, phis) vary(analysis, phi);
}

static bool varies_when_parted(const Analysis *analysis, const FlowNode *node, Value instruction) {
    if (LLVMIsAPHINode(instruction))
        return !analysis->is_in_step || node->loop != node || node->predecessors.count != 2;
    if (LLVMIsALoadInst(instruction))
        return !analysis->is_in_step || space_of(operand(instruction, 0)) == SPACE_SHARED;
    return sync_of(instruction) != NULL;
}

static void part(Analysis *analysis, FlowNode *branch) {
    TEMPORARY Map seen = {0};
    TEMPORARY Nodes work = {0};
    size_t staying = 0;
    EACH(next, branch->successors) {
        PUSH(work, next);
        staying += !map_get(&analysis->leaving, next);
    }
    if (staying < 2) return;
    if (branch->join) vary_phis(analysis, branch->join->block);
    EACH(node, work) {
        if (node == branch->join || map_get(&seen, node)) continue;
        map_put(&seen, node, node);
        EACH(next, node->successors) PUSH(work, next);
        if (branch->join && node->order > branch->join->order)
            PUSH(analysis->late_joins, branch->join);
        if (map_get(analysis->result.parted, node->block)) continue;
        map_put(analysis->result.parted, node->block, node);
        FOR_INSTRUCTIONS(instruction, node->block) {
            if (varies_when_parted(analysis, node, instruction)) vary(analysis, instruction);
        }
    }
}

static void spread(Analysis *analysis, Value value) {
    FlowNode *node = node_holding(analysis->flow, value);
    if (LLVMIsATerminatorInst(value) && node->successors.count > 1) part(analysis, node);
    for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use)) {
        Value user = LLVMGetUser(use);
        if (!is_uniform(&analysis->result, user)) continue;
        if (sync_of(user)) {
            if (starts_varying(analysis, user)) vary(analysis, user);
        } else if (analysis->is_row && drops_lane(analysis, user)) {
            PUSH(analysis->spared, user);
        } else {
            vary(analysis, user);
        }
    }
}

static bool synchronises(Value instruction) { return sync_of(instruction) != NULL; }

Uniformity all_uniform(void) { return (Uniformity){.varying = NEW(Map, 1), .parted = NEW(Map, 1)}; }

static Uniformity analyse(const Flow *flow, unsigned across) {
    Analysis analysis = {
        .flow = flow, .is_warp = across & ACROSS_WARP, .is_in_step = across & ACROSS_IN_STEP};
    analysis.result = all_uniform();
    analysis.is_row = analysis.is_warp && !(across & ACROSS_ANY_SHAPE);
    if (across & ACROSS_STAYING) analysis.leaving = nodes_past_all(flow, synchronises);
    EACH(node, flow->nodes)
        FOR_INSTRUCTIONS(instruction, node->block) {
            if (starts_varying(&analysis, instruction)) vary(&analysis, instruction);
        }
    // drops_lane relies on values that may turn out to vary, so its answers are checked again.
    while (analysis.work.count) {
        EACH(value, analysis.work) spread(&analysis, value);
        analysis.work.count = 0;
        EACH(user, analysis.spared)
            if (!drops_lane(&analysis, user)) vary(&analysis, user);
    }
    free(analysis.work.items);
    bool joins_late = false;
    EACH(join, analysis.late_joins) joins_late |= !map_get(analysis.result.parted, join->block);
    if (joins_late && analysis.is_in_step)
        analysis.result = analyse(flow, across & ~(unsigned)ACROSS_IN_STEP);
    analysis.result.joins_late |= joins_late;
    return analysis.result;
}

static const char questions[2 * ACROSS_ANY_SHAPE]; // an address for each, as a key

Uniformity analyse_uniformity(const Flow *flow, unsigned across) {
    Uniformity *known = map_get(flow->uniformities, &questions[across]);
    if (known) return *known;
    map_put(flow->uniformities, &questions[across], known = NEW(Uniformity, 1));
    *known = analyse(flow, across);
    return *known;
}

void forget_uniformity(const Flow *flow) {
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        Uniformity *known = map_get(flow->uniformities, &questions[i]);
        if (!known) continue;
        release_items(known->varying);
        release_items(known->parted);
        map_put(flow->uniformities, &questions[i], NULL);
    }
}
