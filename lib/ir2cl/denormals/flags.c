// Carries from one run to the next the knowledge that its results are summable, so that running
// sums are not tested again and again. The phis of a block that any run trusts share a flag, itself
// a phi, which is true if they are all summable. A bare run's results are known to be. Anything
// else is tested on its way in, so a thread goes back to bare code as soon as its values allow.
#include "ir2cl/denormals/guard.h"

// Blocks are split as we go, so a flag is found as the first instruction of its block.
Value flag_of(Guard *guard, Value phi) {
    Value flag = LLVMGetFirstInstruction(LLVMGetInstructionParent(phi));
    if (LLVMTypeOf(flag) != I1 || !map_get(&guard->flags, flag)) {
        flag = LLVMBuildPhi(before(flag), I1, "are_summable");
        add_to(&guard->flags, flag);
    }
    if (!map_get(&guard->flags, phi)) PUSH(guard->flagged, phi);
    map_put(&guard->flags, phi, flag);
    return flag;
}

// NULL if it must be tested.
static Value condition_of(const Guard *guard, Value value) {
    if (is_summable(NULL, value)) return ALWAYS;
    Value condition = map_get(&guard->sure, value);
    return condition ? condition : map_get(&guard->flags, value);
}

static Value build_incoming(const Guard *guard, Values phis, Block from) {
    Value passes = ALWAYS;
    Values tested = {0};
    Map seen = {0};
    before(LLVMGetBasicBlockTerminator(from));
    EACH(phi, phis) {
        if (LLVMTypeOf(phi) != F32 || !map_get(&guard->flags, phi)) continue;
        Value value = incoming_from(phi, from), flag = condition_of(guard, value);
        if (map_get(&seen, flag ? flag : value)) continue;
        add_to(&seen, flag ? flag : value);
        if (flag)
            passes = build_both(passes, flag);
        else
            PUSH(tested, value);
    }
    return build_test(passes, tested, SUMMABLE_THRESHOLD);
}

void finish_flags(Guard *guard) {
    EACH(phi, guard->flagged) {
        for (unsigned i = 0; i < operand_count(phi); i++)
            if (LLVMIsAPHINode(operand(phi, i)) && !condition_of(guard, operand(phi, i)))
                flag_of(guard, operand(phi, i));
    }
    EACH(phi, guard->flagged) {
        Value flag = map_get(&guard->flags, phi);
        if (LLVMCountIncoming(flag)) continue;
        Values phis = phis_of(LLVMGetInstructionParent(phi));
        for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
            Block from = LLVMGetIncomingBlock(phi, i);
            Value known = incoming_from(flag, from); // A switch may have several such edges.
            add_incoming(flag, known ? known : build_incoming(guard, phis, from), from);
        }
    }
}
