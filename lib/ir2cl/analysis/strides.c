// Estimates a value's stride, which is how much it changes from one lane of a warp to the next. The
// thread's index has a stride of 1, a value that all lanes share has 0, and the rest follow through
// sums and products with constants.
#include "ir2cl/analysis/strides.h"

#include "ir2cl/ir/primitives.h"

enum { MOST_DEPTH = 32, MOST_LINEAR_DEPTH = 12, MOST_TEST_DEPTH = 8 };

static int64_t stride_at(Strides *strides, Value value, unsigned depth);

static int64_t constant_of(Value value) {
    return LLVMIsAConstantInt(value) ? LLVMConstIntGetSExtValue(value) : IRREGULAR;
}

static bool is_regular(int64_t stride) { return stride >= -MOST_STRIDE && stride <= MOST_STRIDE; }

static int64_t combine(LLVMOpcode opcode, int64_t a, int64_t b, int64_t constant) {
    if (!is_regular(a) || !is_regular(b)) return IRREGULAR;
    if (!a && !b) return 0;
    switch (opcode) {
    case LLVMGetElementPtr:
    case LLVMOr:
    case LLVMAdd: return a + b;
    case LLVMSub: return a - b;
    case LLVMMul: return is_regular(constant) ? a * constant : IRREGULAR;
    case LLVMShl: return constant >= 0 && constant < 16 ? a * (1 << constant) : IRREGULAR;
    case LLVMAnd: return constant > 0 && constant % WARP_LANES == WARP_LANES - 1 ? a : IRREGULAR;
    default: return IRREGULAR;
    }
}

// A loop's counter keeps the stride that it starts with, if all lanes add the same.
static int64_t counter_stride(Strides *strides, Value phi, unsigned depth) {
    for (unsigned i = 0; operand_count(phi) == 2 && i < 2; i++) {
        Value step = step_of(phi, operand(phi, i));
        if (step && is_uniform(strides->warp, step))
            return stride_at(strides, operand(phi, 1 - i), depth);
    }
    return IRREGULAR;
}

static int64_t find_stride(Strides *strides, Value value, unsigned depth) {
    LLVMOpcode opcode = opcode_of(value);
    if (is_index(value, PRIMITIVE_THREAD, AXIS_X) || primitive_of(value) == PRIMITIVE_LANE ||
        primitive_of(value) == PRIMITIVE_GLOBAL_INDEX)
        return 1;
    if (opcode == LLVMPHI) return counter_stride(strides, value, depth);
    if (opcode == LLVMZExt || opcode == LLVMSExt || opcode == LLVMTrunc || opcode == LLVMFreeze)
        return stride_at(strides, operand(value, 0), depth);
    // An index that is clamped, or wraps round, has its stride nearly everywhere.
    for (unsigned i = 1; opcode == LLVMSelect && i < 3; i++)
        if (is_uniform(strides->warp, operand(value, i)) &&
            !is_uniform(strides->warp, operand(value, 3 - i)))
            return stride_at(strides, operand(value, 3 - i), depth);
    if ((is_call_to(value, "__cocl_srem32") || is_call_to(value, "__cocl_urem32")) &&
        is_uniform(strides->warp, operand(value, 1)))
        return stride_at(strides, operand(value, 0), depth);
    if (opcode != LLVMGetElementPtr && !LLVMIsABinaryOperator(value)) return IRREGULAR;
    return combine(opcode, stride_at(strides, operand(value, 0), depth),
                   stride_at(strides, operand(value, 1), depth), constant_of(operand(value, 1)));
}

static int64_t stride_at(Strides *strides, Value value, unsigned depth) {
    if (is_uniform(strides->warp, value)) return 0;
    if (depth == MOST_DEPTH) return IRREGULAR;
    int64_t *stride = map_get(&strides->known, value);
    if (stride) return *stride;
    stride = NEW(int64_t, 1);
    *stride = find_stride(strides, value, depth + 1);
    map_put(&strides->known, value, stride);
    return *stride;
}

int64_t stride_of(Strides *strides, Value value) { return stride_at(strides, value, 0); }

static bool is_linear(Strides *strides, Value value, unsigned depth) {
    if (depth == MOST_LINEAR_DEPTH || is_regular(stride_of(strides, value))) return true;
    switch (opcode_of(value)) {
    case LLVMPHI:
        for (unsigned i = 0; operand_count(value) == 2 && i < 2; i++)
            if (step_of(value, operand(value, i)))
                return is_linear(strides, operand(value, 1 - i), depth + 1);
        return false;
    case LLVMZExt:
    case LLVMSExt:
    case LLVMTrunc:
    case LLVMFreeze: return is_linear(strides, operand(value, 0), depth + 1);
    case LLVMGetElementPtr:
    case LLVMOr:
    case LLVMAdd:
    case LLVMSub:
    case LLVMMul:
    case LLVMShl:
        return is_linear(strides, operand(value, 0), depth + 1) &&
               is_linear(strides, operand(value, 1), depth + 1);
    default: return false;
    }
}

bool may_have_stride(Strides *strides, Value value) { return is_linear(strides, value, 0); }

static bool picks_one_lane(Strides *strides, Value test, bool outcome, unsigned depth) {
    LLVMOpcode opcode = opcode_of(test);
    if (depth < MOST_TEST_DEPTH && opcode == (outcome ? LLVMAnd : LLVMOr))
        return picks_one_lane(strides, operand(test, 0), outcome, depth + 1) ||
               picks_one_lane(strides, operand(test, 1), outcome, depth + 1);
    if (opcode != LLVMICmp || LLVMGetICmpPredicate(test) != (outcome ? LLVMIntEQ : LLVMIntNE))
        return false;
    int64_t stride = combine(LLVMSub, stride_of(strides, operand(test, 0)),
                             stride_of(strides, operand(test, 1)), 0);
    return stride && is_regular(stride);
}

bool is_branch_for_one_lane(Strides *strides, const FlowNode *node) {
    size_t entries = 0;
    EACH(from, node->predecessors) entries += !is_back_edge(from, node);
    if (entries != 1) return false;
    Value jump = LLVMGetBasicBlockTerminator(node->dominator->block);
    return LLVMIsABranchInst(jump) && LLVMIsConditional(jump) &&
           picks_one_lane(strides, LLVMGetCondition(jump), LLVMGetSuccessor(jump, 0) == node->block,
                          0);
}

bool is_for_one_lane(Strides *strides, const FlowNode *node) {
    while (node && !is_branch_for_one_lane(strides, node)) node = node->dominator;
    return node != NULL;
}

Value step_of(Value phi, Value next) {
    LLVMOpcode opcode = opcode_of(next);
    if (opcode == LLVMAdd && operand(next, 1) == phi) return operand(next, 0);
    bool adds = opcode == LLVMAdd || opcode == LLVMGetElementPtr;
    return adds && operand(next, 0) == phi ? operand(next, 1) : NULL;
}
