// Makes float arithmetic cheap on a device that flushes denormals, and keeps it right. There each
// careful operation (operations.h) has a test and a branch of its own. This pass guards a whole run
// of them with one branch instead: if a few values are zero or not too small (plan.h), the run is
// bare, and otherwise a careful copy of it runs. On other devices the tests are macros for `true`,
// so their compilers drop the copies at once.
//
// Needs the kernels' forms. It leaves alone the lanes form, whose loops a branch would keep from
// being vectorised, and forms that only devices with denormals get.
#include "ir2cl/denormals/guard.h"
#include "ir2cl/denormals/passes.h"
#include "ir2cl/forms/forms.h"

// Drivers inline every careful operation, at some 50 instructions each.
enum { MOST_INLINE_OPERATIONS = 192 };

bool uses_any(Value user, const Map *set) {
    for (unsigned i = 0; i < operand_count(user); i++)
        if (map_get(set, operand(user, i))) return true;
    return false;
}

Results results_of(Values run, const Map *inside) {
    Results results = {0};
    EACH(value, run) {
        Values users = users_of(value), outside = {0};
        EACH(user, users)
            if (!map_get(inside, user)) PUSH(outside, user);
        if (outside.count) PUSH(results, (Result){value, outside});
    }
    return results;
}

void join_results(Guard *guard, const Plan *plan, Results results, const Map *copies, Block bare,
                  Block careful, Block join) {
    EACH(result, results) {
        Value value = result.value;
        Value phi = LLVMBuildPhi(before(first_after_phis(join)), LLVMTypeOf(value), name_of(value));
        EACH(user, result.users)
            for (unsigned i = 0; i < operand_count(user); i++)
                if (operand(user, i) == value) LLVMSetOperand(user, i, phi);
        add_incoming(phi, value, bare);
        add_incoming(phi, map_get(copies, value), careful);
        if (LLVMTypeOf(value) == F32 && is_summable(plan, value))
            map_put(&guard->sure, value, ALWAYS);
    }
}

Block preheader_of(const FlowNode *header) {
    Block found = NULL;
    EACH(from, header->predecessors) {
        if (is_in_loop(from, header)) continue;
        if (found) return NULL;
        found = from->block;
    }
    return found;
}

static size_t count_careful(Block block) {
    size_t count = 0;
    FOR_INSTRUCTIONS(instruction, block)
        count += operation_of(instruction) && operation_of(instruction)->overhead;
    return count;
}

static void guard_function(Value function) {
    Guard guard = {.function = function};
    Blocks blocks = blocks_of(function);
    size_t count = 0;
    EACH(block, blocks) count += count_careful(block);
    if (!count) return;
    guard.is_large = count > MOST_INLINE_OPERATIONS;

    guard.flow = analyse_flow(function);
    EACH(node, guard.flow.nodes)
        if (node->loop == node && count_careful(node->block)) guard_loop(&guard, node);
    if (guard.bare_loops.count) guard.flow = analyse_flow(function);
    EACH(node, guard.flow.nodes)
        if (!map_get(&guard.bare_loops, node->block)) guard_runs(&guard, node->block);
    finish_flags(&guard);
    declare_slots(&guard);
}

void guard_arithmetic(Translation *translation) {
    if (translation->options.flush_denormals) return;
    for (size_t i = 0; i < translation->kernels.count; i++)
        EACH(form, translation->details[i].forms)
            if (form->function && !(form->info.flags & FORM_NEEDS_PTX))
                guard_function(form->function);
}
