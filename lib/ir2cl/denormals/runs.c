// Finds the runs of arithmetic in a block, and guards each with one branch. A run gathers float
// operations until something else needs one of their results. They have no side effects, so they
// can all be done at that place, and so can later ones whose operands are ready by then.
#include "ir2cl/denormals/guard.h"

enum {
    MOST_OPERATIONS = 128, // as cocl_interpret in lib/device assumes
    MOST_LOADED = 16,      // words, which stay in registers until the branch
    LOOK_AHEAD = 256,      // instructions
    // In instructions. A branch costs four, and outside loops must repay its text too.
    LEAST_SAVING_IN_LOOP = 6,
    LEAST_SAVING = 10,
};

typedef struct {
    Values operations;
    Map members;
} Run;

static bool try_adding(Run *run, Value instruction) {
    const Operation *operation = operation_of(instruction);
    if (!operation || run->operations.count == MOST_OPERATIONS) return false;
    if (!operation->overhead && operation->kind != SIGN && !uses_any(instruction, &run->members))
        return false;
    PUSH(run->operations, instruction);
    add_to(&run->members, instruction);
    return true;
}

// Nothing is moved past a barrier, a warp function or the like.
static bool is_boundary(Value instruction) {
    return LLVMIsATerminatorInst(instruction) ||
           (LLVMIsACallInst(instruction) && !is_pure_call(instruction));
}

static void add_later_operations(Run *run, Value place) {
    Map waiting = {0};
    for (Value next = place; !is_boundary(next) && waiting.count < LOOK_AHEAD;
         next = LLVMGetNextInstruction(next))
        if (next == place || uses_any(next, &waiting) || !try_adding(run, next))
            add_to(&waiting, next);
}

// What does not change in the loop around the run is tested before that loop.
static Value build_tests(Guard *guard, const Plan *plan, Value place) {
    const FlowNode *loop = node_holding(&guard->flow, place)->loop;
    Block preheader = loop ? preheader_of(loop) : NULL;
    Values varying = {0}, fixed = {0};
    EACH(value, plan->tested) {
        if (preheader && !is_in_loop(node_holding(&guard->flow, value), loop))
            PUSH(fixed, value);
        else
            PUSH(varying, value);
    }
    if (preheader) before(LLVMGetBasicBlockTerminator(preheader));
    Value passes = build_test(ALWAYS, fixed, plan->threshold);
    Map seen = {0};
    EACH(phi, plan->trusted) {
        Value flag = flag_of(guard, phi);
        before(place);
        if (!map_get(&seen, flag)) passes = build_both(passes, flag);
        add_to(&seen, flag);
    }
    before(place);
    return build_test(passes, varying, plan->threshold);
}

// The operations that the tests need stay before the branch. The rest go after it, so that their
// operands need not outlive them.
static void move_untested(const Run *run, const Plan *plan, Block bare) {
    Map needed = {0};
    Values found = {0};
    EACH(value, plan->tested) PUSH(found, value);
    EACH(value, found) {
        if (!map_get(&run->members, value) || map_get(&needed, value)) continue;
        add_to(&needed, value);
        for (unsigned i = 0; i < operand_count(value); i++) PUSH(found, operand(value, i));
    }
    EACH(operation, run->operations)
        if (!map_get(&needed, operation)) move(operation, at_end(bare));
}

static void add_branch(Guard *guard, const Run *run, const Plan *plan, Value place) {
    EACH(operation, run->operations) move(operation, before(place));
    Results results = results_of(run->operations, &run->members);
    Block join = LLVMGetInstructionParent(place), careful = LLVMInsertBasicBlock(join, "careful"),
          bare = LLVMInsertBasicBlock(join, "bare");
    Map copies = copy_carefully(guard, run->operations, careful);
    Value passes = build_tests(guard, plan, place);
    move_untested(run, plan, bare);

    Block head = split_before(place);
    LLVMMoveBasicBlockBefore(head, careful);
    map_put(&guard->flow.by_block, head, node_of(&guard->flow, join));
    LLVMBuildCondBr(at_end(head), passes, bare, careful);
    LLVMBuildBr(at_end(bare), join);
    LLVMBuildBr(at_end(careful), join);
    join_results(guard, plan, results, &copies, bare, careful, join);
}

static void end_run(Guard *guard, Run *run, Value place) {
    if (!run->operations.count) return;
    add_later_operations(run, place);
    Plan plan = plan_tests(run->operations, NULL);
    bool needs_branch = plan.tested.count || plan.trusted.count;
    bool is_in_a_loop = node_holding(&guard->flow, place)->loop;
    if (needs_branch && plan.saving < (is_in_a_loop ? LEAST_SAVING_IN_LOOP : LEAST_SAVING)) return;
    if (needs_branch) add_branch(guard, run, &plan, place);
    EACH(operation, plan.safe) make_bare(operation);
}

// A long run may have many results, which make its branch long to print, so it goes on longer.
static bool has_enough(const Run *run, size_t loaded) {
    return loaded >= (run->operations.count < MOST_OPERATIONS / 2 ? MOST_LOADED : 2 * MOST_LOADED);
}

void guard_runs(Guard *guard, Block block) {
    Run run = {0};
    size_t loaded = 0;
    FOR_INSTRUCTIONS(instruction, block) {
        bool is_load = LLVMIsALoadInst(instruction);
        if (LLVMIsAPHINode(instruction) || try_adding(&run, instruction)) continue;
        if (is_boundary(instruction) || uses_any(instruction, &run.members) ||
            run.operations.count == MOST_OPERATIONS || (is_load && has_enough(&run, loaded))) {
            end_run(guard, &run, instruction);
            run = (Run){0};
            loaded = 0;
            try_adding(&run, instruction);
        }
        if (is_load) loaded += size_of(LLVMTypeOf(instruction)) / sizeof(float);
    }
}
