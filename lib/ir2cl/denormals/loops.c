// Guards a loop of one block that has no side effects, such as a dot product, as a whole. It runs
// bare to its end, keeping the least value that it has met, so it has no branch inside and drivers
// can unroll it. If that value was too small, a copy of the loop runs again from the start.
//
// The bare loop may compute nonsense meanwhile, so neither its addresses nor its exit may depend on
// its float arithmetic.
#include "ir2cl/denormals/guard.h"

// The phis' first values stay in registers for the copy.
enum { MOST_PHIS = 24 };

static bool has_effect(Value instruction) {
    if (LLVMIsACallInst(instruction)) return !is_pure_call(instruction);
    if (LLVMIsALoadInst(instruction)) return !is_plain_access(instruction);
    return address_of(instruction) || LLVMIsAFenceInst(instruction);
}

// The arithmetic, and whatever depends on it through any number of turns.
static Map dependents_in(Block loop) {
    Map dependents = {0};
    Values found = {0};
    FOR_INSTRUCTIONS(instruction, loop)
        if (operation_of(instruction) && operation_of(instruction)->overhead)
            PUSH(found, instruction);
    EACH(value, found) {
        if (map_get(&dependents, value) || LLVMGetInstructionParent(value) != loop) continue;
        add_to(&dependents, value);
        Values users = users_of(value);
        EACH(user, users) PUSH(found, user);
    }
    return dependents;
}

// Empty if the loop can't be guarded as a whole.
static Values run_of(Block loop) {
    Map dependents = dependents_in(loop);
    Values run = {0};
    FOR_INSTRUCTIONS(instruction, loop) {
        if (has_effect(instruction)) return (Values){0};
        if (LLVMIsAPHINode(instruction) || !map_get(&dependents, instruction)) continue;
        if (!operation_of(instruction)) return (Values){0};
        PUSH(run, instruction);
    }
    return run;
}

static bool is_in(Value value, Block block) { return LLVMGetInstructionParent(value) == block; }

// Returns whether every test passed, built at the end of `check`.
static Value build_tests(const Plan *plan, Block entry, Block loop, Block check) {
    Values varying = {0}, fixed = {0}, trusted = {0};
    EACH(value, plan->tested) {
        if (is_in(value, loop))
            PUSH(varying, value);
        else
            PUSH(fixed, value);
    }
    EACH(phi, plan->trusted) {
        Value first = is_in(phi, loop) ? incoming_from(phi, entry) : phi;
        if (!is_summable(NULL, first)) PUSH(trusted, first);
    }
    Value least = NO_LEAST;
    if (varying.count) {
        Value phi = LLVMBuildPhi(before(first_after_phis(loop)), I32, "least");
        before(LLVMGetBasicBlockTerminator(loop));
        least = build_least(phi, varying);
        add_incoming(phi, NO_LEAST, entry);
        add_incoming(phi, least, loop);
    }
    at_end(check);
    Value passes = build_test(ALWAYS, trusted, SUMMABLE_THRESHOLD);
    if (!plan->tested.count) return passes;
    return build_both(passes, build_reaches(build_least(least, fixed), plan->threshold));
}

static void add_copy(Guard *guard, const Plan *plan, Block entry, Block loop) {
    Value jump = LLVMGetBasicBlockTerminator(loop);
    unsigned way_out = LLVMGetSuccessor(jump, 0) == loop;
    Block join = split_edge(loop, LLVMGetSuccessor(jump, way_out));
    Values body = {0}, phis = phis_of(loop);
    Map inside = {0}, copies = {0};
    FOR_INSTRUCTIONS(instruction, loop) {
        PUSH(body, instruction);
        add_to(&inside, instruction);
    }
    Results results = results_of(body, &inside);

    clone_blocks((Blocks){&loop, 1, 1}, guard->function, &copies);
    Block copy = LLVMValueAsBasicBlock(map_get(&copies, LLVMBasicBlockAsValue(loop)));
    Block check = LLVMAppendBasicBlock(guard->function, "check"),
          redone = LLVMAppendBasicBlock(guard->function, "redone");
    EACH(phi, phis) add_incoming(map_get(&copies, phi), incoming_from(phi, entry), check);
    LLVMSetSuccessor(jump, way_out, check);
    LLVMSetSuccessor(map_get(&copies, jump), way_out, redone);
    LLVMBuildBr(at_end(redone), join);
    Value passes = build_tests(plan, entry, loop, check);
    LLVMBuildCondBr(at_end(check), passes, join, copy);
    join_results(guard, plan, results, &copies, check, redone, join);
}

void guard_loop(Guard *guard, const FlowNode *loop) {
    Block block = loop->block;
    Value jump = LLVMGetBasicBlockTerminator(block);
    Blocks from = predecessors_of(block);
    if (from.count != 2 || LLVMIsASwitchInst(jump) || LLVMGetNumSuccessors(jump) != 2 ||
        (LLVMGetSuccessor(jump, 0) == block) == (LLVMGetSuccessor(jump, 1) == block))
        return;
    Block entry = from.items[from.items[0] == block];
    Values run = run_of(block);
    if (!run.count || phis_of(block).count > MOST_PHIS ||
        LLVMIsASwitchInst(LLVMGetBasicBlockTerminator(entry)))
        return;
    Plan plan = plan_tests(run, block);
    if (plan.saving <= 0) return;
    if (plan.tested.count || plan.trusted.count) add_copy(guard, &plan, entry, block);
    EACH(operation, plan.safe) make_bare(operation);
    add_to(&guard->bare_loops, block);
}
