// Avoids a fault of NVIDIA's assembler for sm_90. That turns `max(min(a, b), 0) == a` into one
// instruction, and gives it the same operands as for `== b`, so one of the two is wrong. It does
// the same with an inner `max`.
//
// Needs optimised kernels. Leaves such a test as comparisons of `a` with `b` and with zero, which
// is right on every device.
#include "ir2cl/ir/expression.h"
#include "ir2cl/legalise/passes.h"

static bool is_maximum(Value value) { return is_call_to(value, "llvm.smax.i32"); }

// Whether `clamp` equals `a`, or NULL if it is no clamp of `a`. LLVM puts constants last.
static Value is_unchanged(Value clamp, Value a) {
    if (!is_maximum(clamp) || !is_exactly(operand(clamp, 1), 0)) return NULL;
    Value inner = operand(clamp, 0);
    if (!is_maximum(inner) && !is_call_to(inner, "llvm.smin.i32")) return NULL;
    if (operand(inner, 0) != a && operand(inner, 1) != a) return NULL;
    Value b = operand(inner, operand(inner, 0) == a ? 1 : 0), zero = like(a, 0);
    if (is_maximum(inner)) return bit_and(compare(LLVMIntSGE, a, zero), compare(LLVMIntSGE, a, b));
    return bit_or(is_zero(a), bit_and(compare(LLVMIntSGT, a, zero), compare(LLVMIntSLE, a, b)));
}

void unfold_clamp_tests(Translation *translation) {
    EACH(kernel, translation->kernels) {
        Values instructions = instructions_of(kernel);
        EACH(test, instructions) {
            if (!LLVMIsAICmpInst(test)) continue;
            LLVMIntPredicate predicate = LLVMGetICmpPredicate(test);
            if (predicate != LLVMIntEQ && predicate != LLVMIntNE) continue;
            before(test);
            Value same = is_unchanged(operand(test, 0), operand(test, 1));
            if (!same) same = is_unchanged(operand(test, 1), operand(test, 0));
            if (same) replace(test, predicate == LLVMIntEQ ? same : bit_not(same));
        }
    }
}
