// Takes each polled address apart as a sum, and looks at its terms (see look_back.h).
#include "ir2cl/analysis/look_back.h"

#include "ir2cl/analysis/polling.h"
#include "ir2cl/analysis/strides.h"
#include "ir2cl/ir/expression.h"
#include "ir2cl/ir/primitives.h"

typedef struct {
    bool has_place; // the block's own
    bool subtracts;
    Value descent; // a phi that falls from one turn of a loop to the next
    bool wanders;  // a loop changes it in any other way, as when a block takes several tiles
} Terms;

static bool is_below_zero(Value value) {
    return value && LLVMIsAConstantInt(value) && LLVMConstIntGetSExtValue(value) < 0;
}

// The block's index, or a ticket, which one thread may have passed on through shared memory.
static bool is_place(const Flow *flow, Value value) {
    if (primitive_of(value) == PRIMITIVE_BLOCK) return true;
    bool is_shared = LLVMIsALoadInst(value) && space_of(address_of(value)) == SPACE_SHARED;
    return (is_shared || LLVMIsAAtomicRMWInst(value)) && !node_holding(flow, value)->loop;
}

static void note_steps(const Flow *flow, Value phi, Terms *terms) {
    const FlowNode *node = node_holding(flow, phi);
    for (unsigned i = 0; i < operand_count(phi); i++) {
        const FlowNode *from = node_of(flow, LLVMGetIncomingBlock(phi, i));
        if (!from || !is_back_edge(from, node)) continue;
        if (is_below_zero(step_of(phi, operand(phi, i))))
            terms->descent = phi;
        else
            terms->wanders = true;
    }
}

// How many of its operands, from the first, a value grows with.
static unsigned parts_of(Value value) {
    switch (opcode_of(value)) {
    case LLVMOr: return LLVMGetIsDisjoint(value) ? 2 : 0;
    case LLVMMul: return is_below_zero(operand(value, 1)) ? 0 : 2;
    case LLVMAdd:
    case LLVMGetElementPtr:
    case LLVMPHI: return operand_count(value);
    case LLVMSub:
    case LLVMShl:
    case LLVMZExt:
    case LLVMSExt:
    case LLVMFreeze: return 1;
    default: return 0;
    }
}

static Terms terms_of(const Flow *flow, Value address) {
    Terms terms = {0};
    Map seen = {0};
    Values work = one_value(address);
    EACH(value, work) {
        if (map_get(&seen, value)) continue;
        map_put(&seen, value, value);
        terms.has_place |= is_place(flow, value);
        terms.subtracts |= is_below_zero(value) || opcode_of(value) == LLVMSub ||
                           (opcode_of(value) == LLVMXor && is_below_zero(operand(value, 1)));
        if (LLVMIsAPHINode(value)) note_steps(flow, value, &terms);
        for (unsigned i = 0; i < parts_of(value); i++) PUSH(work, operand(value, i));
    }
    return terms;
}

bool only_looks_back(const Flow *flow) {
    Map polls = find_polls(flow);
    bool descends = false;
    EACH(node, flow->nodes)
        FOR_INSTRUCTIONS(access, node->block) {
            if (!map_get(&polls, access) || space_of(address_of(access)) != SPACE_GLOBAL) continue;
            Terms terms = terms_of(flow, address_of(access));
            if (!terms.has_place || !terms.subtracts || terms.wanders) return false;
            if (terms.descent && !terms_of(flow, terms.descent).has_place) return false;
            descends |= terms.descent != NULL;
        }
    return descends;
}
