// Prepares a kernel's loops for the lanes form, in which one work-item runs many threads. By adding
// synchronisation points, it makes the threads go through a loop a turn at a time, so that the loop
// over threads is the inner one and can be vectorised.
//
// The point at the top of a loop is called a turn, and one at an exit a step. The lanes form runs
// the earliest point first, and a turn counts as its loop's last. So the threads that stand at a
// point are on the same turn of every loop around it, which ACROSS_IN_STEP relies on.
//
// Needs simple loops, with phis for the values that leave them.
#include "ir2cl/forms/forms.h"
#include "ir2cl/forms/widen.h"

enum { MOST_STEPPED_INSTRUCTIONS = 2000 }; // each point adds to the time that a build takes

typedef struct {
    bool vectorises;
    Flow flow;
    Uniformity block, warp;
    Strides strides;
    Map unstoppable; // nodes
    Map turning;     // headers
} Stepper;

static bool loop_gains(Stepper *stepper, const FlowNode *loop) {
    Values body = {0};
    for (size_t n = loop->order; n < stepper->flow.nodes.count; n++) {
        const FlowNode *node = stepper->flow.nodes.items[n];
        if (!is_in_loop(node, loop)) break;
        if (node->loop != loop) return false;
        FOR_INSTRUCTIONS(instruction, node->block) PUSH(body, instruction);
    }
    return gains_from_vectors(&stepper->strides, body);
}

static bool is_barrier(Value instruction) {
    return sync_of(instruction) && sync_of(instruction)->scope == SYNC_BLOCK;
}

// Threads that leave the others must have exited before those pass their next barrier.
static void find_unstoppable(Stepper *stepper) {
    Map leaving = nodes_past_all(&stepper->flow, is_barrier);
    Nodes work = {0};
    EACH(node, stepper->flow.nodes) {
        if (is_uniform(&stepper->block, LLVMGetBasicBlockTerminator(node->block))) continue;
        bool some_stay = false;
        EACH(next, node->successors) some_stay |= !map_get(&leaving, next);
        EACH(next, node->successors)
            if (some_stay && map_get(&leaving, next)) PUSH(work, next);
    }
    EACH(node, work) {
        if (map_get(&stepper->unstoppable, node)) continue;
        map_put(&stepper->unstoppable, node, node);
        EACH(next, node->successors) PUSH(work, next);
    }
}

static void turn_loops_around(Stepper *stepper, const FlowNode *node, FlowNode *loop) {
    if (is_reached_together(&stepper->block, LLVMGetBasicBlockTerminator(node->block))) return;
    for (; loop; loop = loop->outer) map_put(&stepper->turning, loop, loop);
}

static void choose_loops(Stepper *stepper) {
    EACH(node, stepper->flow.nodes) {
        FOR_INSTRUCTIONS(instruction, node->block)
            if (sync_of(instruction)) turn_loops_around(stepper, node, node->loop);
        if (!stepper->vectorises || node->loop != node || map_get(&stepper->unstoppable, node) ||
            is_for_one_lane(&stepper->strides, node) || !loop_gains(stepper, node))
            continue;
        map_put(&stepper->turning, node, node);
        turn_loops_around(stepper, node, node->outer);
    }
}

// A counter that differs between threads becomes its start plus a distance that doesn't. The start
// can then be computed again on each turn, where a vectoriser sees how it varies.
static void split_counter(Stepper *stepper, const FlowNode *header, Value phi, Value turn) {
    if (is_uniform(&stepper->block, phi) || operand_count(phi) != 2) return;
    unsigned back = is_in_loop(node_of(&stepper->flow, LLVMGetIncomingBlock(phi, 1)), header);
    Value start = operand(phi, 1 - back), step = step_of(phi, operand(phi, back));
    if (!step || !is_uniform(&stepper->warp, step)) return;
    Value distance = LLVMBuildPhi(before(phi), LLVMTypeOf(step), "distance");
    add_incoming(distance, LLVMConstNull(LLVMTypeOf(step)), LLVMGetIncomingBlock(phi, 1 - back));
    add_incoming(distance, LLVMBuildAdd(before(operand(phi, back)), distance, step, ""),
                 LLVMGetIncomingBlock(phi, back));
    Value counter = is_pointer(phi) ? build_offset(after(turn), start, distance)
                                    : LLVMBuildAdd(after(turn), start, distance, "");
    map_put(stepper->warp.varying, counter, counter);
    map_put(stepper->block.varying, counter, counter);
    replace(phi, counter);
}

static bool only_exits(const FlowNode *node) {
    while (LLVMIsATerminatorInst(first_after_phis(node->block)) && node->successors.count == 1 &&
           !is_back_edge(node, node->successors.items[0]))
        node = node->successors.items[0];
    return LLVMIsAReturnInst(first_after_phis(node->block)) != NULL;
}

static bool needs_step(Stepper *stepper, const FlowNode *node) {
    if (map_get(&stepper->unstoppable, node) || only_exits(node)) return false;
    // Vectorised, one lane's work would cost as much as a whole warp's.
    if (stepper->vectorises && !node->loop && is_branch_for_one_lane(&stepper->strides, node))
        return true;
    EACH(from, node->predecessors)
        if (from->loop && map_get(&stepper->turning, from->loop) && !is_in_loop(node, from->loop))
            return true;
    return false;
}

typedef struct {
    Values code;
    bool has_loop;
} Stretch;
typedef VECTOR(Stretch) Stretches;

// The code from one point to the next in its order stands for the region, which may hold more.
static Stretches find_stretches(const Flow *flow) {
    Map stopping = {0}; // loops
    EACH(node, flow->nodes)
        FOR_INSTRUCTIONS(point, node->block)
            for (FlowNode *loop = node->loop; loop && sync_of(point); loop = loop->outer)
                map_put(&stopping, loop, loop);
    Stretches stretches = {0};
    Stretch stretch = {0};
    EACH(node, flow->nodes) {
        stretch.has_loop |= node->loop && !map_get(&stopping, node->loop);
        FOR_INSTRUCTIONS(instruction, node->block) {
            if (sync_of(instruction)) {
                PUSH(stretches, stretch);
                stretch = (Stretch){0};
            } else if (!LLVMIsAPHINode(instruction)) {
                PUSH(stretch.code, instruction);
            }
        }
    }
    PUSH(stretches, stretch);
    return stretches;
}

// Gathers the code that is to be vectorised. Returns whether there is no loop that isn't.
static bool weigh_stretches(Stepper *stepper, Values *widened) {
    Stretches stretches = find_stretches(&stepper->flow);
    bool has_loop = false;
    EACH(stretch, stretches) {
        has_loop |= stretch.has_loop;
        if (stretch.has_loop) continue;
        Value store = scattered_store_in(&stepper->strides, stretch.code);
        if (gains_from_vectors(&stepper->strides, stretch.code))
            EACH(instruction, stretch.code) PUSH(*widened, instruction);
        else if (store)
            keep_scalar(store);
    }
    return !has_loop;
}

bool add_steps(Value function) {
    bool is_small = instructions_of(function).count <= MOST_STEPPED_INSTRUCTIONS;
    if (!is_small && !syncs_in(function).count) return false;
    Stepper stepper = {.vectorises = is_small, .flow = analyse_flow(function)};
    stepper.block = analyse_uniformity(&stepper.flow, ACROSS_BLOCK | ACROSS_IN_STEP);
    stepper.warp = analyse_uniformity(&stepper.flow, ACROSS_WARP | ACROSS_IN_STEP);
    stepper.strides.warp = &stepper.warp;
    stepper.vectorises &= !stepper.block.joins_late;
    find_unstoppable(&stepper);
    choose_loops(&stepper);
    Nodes steps = {0};
    EACH(node, stepper.flow.nodes)
        if (needs_step(&stepper, node)) PUSH(steps, node);
    EACH(node, steps)
        build_call(before(first_after_phis(node->block)), STEP_CALL, VOID, NO_ARGUMENTS);
    Values turns = {0}, widened = {0};
    EACH(node, stepper.flow.nodes)
        if (map_get(&stepper.turning, node))
            PUSH(turns,
                 build_call(before(first_after_phis(node->block)), TURN_CALL, VOID, NO_ARGUMENTS));
    bool gains = (weigh_stretches(&stepper, &widened) && widened.count) || turns.count;
    EACH(turn, turns) {
        const FlowNode *header = node_holding(&stepper.flow, turn);
        Values phis = phis_of(header->block);
        EACH(phi, phis) split_counter(&stepper, header, phi, turn);
    }
    EACH(instruction, widened) widen(instruction);
    forget_uniformity(&stepper.flow);
    return gains && stepper.vectorises;
}
