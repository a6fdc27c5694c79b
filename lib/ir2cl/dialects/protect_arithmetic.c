// Protects the operations that LLVM calls undefined and CUDA gives an answer for. Were their
// operands to become constant, LLVM would fold them to poison and drop their users.
//
// Needs to run before optimisation. Leaves conversions to integers saturating. A shift by a
// constant that is too large shifts everything out, as does one that makes a mask. Other shifts
// stay plain, to be optimised freely until lower_arithmetic.
#include "ir2cl/dialects/passes.h"
#include "ir2cl/ir/expression.h"

#include <string.h>

// nvcc converts to a narrow integer by way of 32 bits.
static Value saturating(Value instruction) {
    const char *name = opcode_of(instruction) == LLVMFPToSI ? "llvm.fptosi.sat" : "llvm.fptoui.sat";
    Value a = operand(instruction, 0);
    Type types[] = {width_of(instruction) < 32 ? I32 : LLVMTypeOf(instruction), LLVMTypeOf(a)};
    Value callee = LLVMGetIntrinsicDeclaration(LLVMGetGlobalParent(function_of(instruction)),
                                               LLVMLookupIntrinsicID(name, strlen(name)), types, 2);
    Value call = LLVMBuildCall2(the_builder(), LLVMGlobalGetValueType(callee), callee, &a, 1, "");
    return resize(call, LLVMTypeOf(instruction));
}

// `~0 << n` and `(1 << n) - 1`, which programs use with n up to the width.
static bool makes_mask(Value shift) {
    Value a = operand(shift, 0),
          user = LLVMGetFirstUse(shift) ? LLVMGetUser(LLVMGetFirstUse(shift)) : shift;
    return a == like(a, -1) ||
           (is_exactly(a, 1) && opcode_of(user) == LLVMSub && is_exactly(operand(user, 1), 1));
}

static void protect_shift(Value shift) {
    Value a = operand(shift, 0), amount = operand(shift, 1);
    unsigned last = width_of(a) - 1;
    uint64_t bits;
    if (is_number(amount, &bits) && bits <= last) return;
    if (makes_mask(shift)) {
        replace(shift, clamped_shift(opcode_of(shift), a, amount));
        return;
    }
    Value is_excessive = intrinsic("llvm.is.constant", ARGUMENTS(amount));
    is_excessive =
        choose(is_excessive, compare(LLVMIntUGT, amount, like(a, last)), like(is_excessive, 0));
    Value emptied = opcode_of(shift) == LLVMAShr ? shift_right_signed(a, last) : like(a, 0);
    replace(shift, choose(is_excessive, emptied, binary(opcode_of(shift), a, amount)));
}

void protect_arithmetic(Translation *translation) {
    Values functions = functions_of(translation->module);
    EACH(function, functions) {
        Values instructions = instructions_of(function);
        EACH(instruction, instructions) {
            if (!is_kind(LLVMTypeOf(instruction), LLVMIntegerTypeKind)) continue;
            LLVMOpcode opcode = opcode_of(instruction);
            before(instruction);
            if (opcode == LLVMFPToSI || opcode == LLVMFPToUI)
                replace(instruction, saturating(instruction));
            else if (opcode == LLVMShl || opcode == LLVMLShr || opcode == LLVMAShr)
                protect_shift(instruction);
        }
    }
}
