// A step of legalise_types.c for integers of more than 64 bits. It rewrites their hard operations,
// signed division and conversions to and from floats, in terms of the easy ones that integers.c can
// split.
#include "ir2cl/legalise/types/types.h"

static bool is_wide(Type type) { return is_kind(type, LLVMIntegerTypeKind) && bits_in(type) > 64; }
static Value negated_if(Value condition, Value a) { return choose(condition, negated(a), a); }

// The top 64 bits convert with one rounding, provided that the last says whether any below is set.
static Value unsigned_to_float(Value number, Type type) {
    Value zeros = pure_call("__cocl_clz64", I64, ARGUMENTS(resize(shift_right(number, 64), I64)));
    Value dropped = minus(int64(64), zeros), amount = resize(dropped, LLVMTypeOf(number));
    Value top = binary(LLVMLShr, number, amount);
    Value is_inexact = compare(LLVMIntNE, binary(LLVMShl, top, amount), number);
    Value rounded = convert(LLVMUIToFP, bit_or(resize(top, I64), resize(is_inexact, I64)), type);
    Value scale = reinterpret(shift_left(plus(resize(dropped, I32), int32(127)), 23), F32);
    return binary(LLVMFMul, rounded, resize_float(scale, type));
}

static Value float_to_unsigned(Value a, Type type) {
    Type real = LLVMTypeOf(a);
    Value high = convert(LLVMFPToUI, binary(LLVMFMul, a, LLVMConstReal(real, 0x1p-64)), I64);
    Value taken = binary(LLVMFMul, convert(LLVMUIToFP, high, real), LLVMConstReal(real, 0x1p64));
    Value low = convert(LLVMFPToUI, binary(LLVMFSub, a, taken), I64);
    return bit_or(shift_left(resize(high, type), 64), resize(low, type));
}

static Value float_negated_if(Value condition, Value a) {
    return choose(condition, LLVMBuildFNeg(the_builder(), a, ""), a);
}

static Value simplified(Value instruction) {
    Type type = LLVMTypeOf(instruction);
    Value a = operand(instruction, 0);
    switch (opcode_of(instruction)) {
    case LLVMUIToFP: return unsigned_to_float(a, type);
    case LLVMSIToFP: return float_negated_if(is_negative(a), unsigned_to_float(magnitude(a), type));
    case LLVMFPToUI: return float_to_unsigned(a, type);
    case LLVMFPToSI: {
        Value is_below = compare_floats(LLVMRealOLT, a, like(a, 0));
        return negated_if(is_below, float_to_unsigned(float_negated_if(is_below, a), type));
    }
    case LLVMSDiv: {
        Value b = operand(instruction, 1);
        return negated_if(is_negative(bit_xor(a, b)), binary(LLVMUDiv, magnitude(a), magnitude(b)));
    }
    default:
        return negated_if(is_negative(a),
                          binary(LLVMURem, magnitude(a), magnitude(operand(instruction, 1))));
    }
}

void simplify_wide_operations(Value kernel) {
    Values instructions = instructions_of(kernel);
    EACH(instruction, instructions) {
        LLVMOpcode opcode = opcode_of(instruction);
        bool from_integer = opcode == LLVMUIToFP || opcode == LLVMSIToFP;
        bool to_integer = opcode == LLVMFPToUI || opcode == LLVMFPToSI || opcode == LLVMSDiv ||
                          opcode == LLVMSRem;
        if (!from_integer && !to_integer) continue;
        Type type = LLVMTypeOf(from_integer ? operand(instruction, 0) : instruction);
        if (!is_wide(type)) continue;
        if (bits_in(type) > 128) report_types(instruction);
        before(instruction);
        replace(instruction, bits_in(type) > 128 ? zero_for(instruction) : simplified(instruction));
    }
}
