// A step of legalise_types.c that holds 16-bit floats, half and bfloat, as i16, since few devices
// can compute with them. Arithmetic is done on floats, which have more than twice the digits, so
// that rounding the result again gives the correctly rounded answer.
#include "ir2cl/legalise/types/types.h"

enum { SIGN = 0x8000, BFLOAT_NAN = 0x7fff };

static Value to_float(Splitter *splitter, Value value) {
    Value bits = parts_of(splitter, value).items[0];
    if (LLVMTypeOf(value) == F16) return pure_call("__cocl_f16_to_f32", F32, ARGUMENTS(bits));
    return reinterpret(shift_left(resize(bits, I32), 16), F32);
}

// Rounds an inexact double to the neighbouring float whose last bit is set. No later rounding then
// mistakes it for a tie.
static Value round_to_odd(Value exact) {
    Value nearest = resize_float(exact, F32), back = resize_float(nearest, F64);
    Value is_larger = compare(LLVMIntUGT, bits_of(back), bits_of(exact));
    Value odd = bit_or(minus(bits_of(nearest), resize(is_larger, I32)), int32(1));
    return choose(compare_floats(LLVMRealONE, back, exact), reinterpret(odd, F32), nearest);
}

static Value narrow(Value value, Type type) {
    bool is_double = LLVMTypeOf(value) == F64;
    if (type == F16)
        return pure_call(is_double ? "__cocl_f64_to_f16" : "__cocl_f32_to_f16", I16,
                         ARGUMENTS(value));
    if (is_double) value = round_to_odd(value);
    Value bits = bits_of(value), tie = bit_and(shift_right(bits, 16), int32(1));
    Value rounded = shift_right(plus(bits, plus(tie, int32(0x7fff))), 16);
    return resize(choose(is_nan(value), int32(BFLOAT_NAN), rounded), I16);
}

// A float or double that rounds to the half type as the integer itself would.
static Value from_integer(Value number, bool is_signed, Type type) {
    LLVMOpcode opcode = is_signed ? LLVMSIToFP : LLVMUIToFP;
    if (type == F16 || width_of(number) <= 24) return convert(opcode, number, F32);
    if (width_of(number) > 53) {
        Value is_large = is_nonzero(shift_right(is_signed ? magnitude(number) : number, 53));
        Value low = like(number, 0x7ff);
        Value odd = bit_and(bit_or(number, plus(bit_and(number, low), low)), bit_not(low));
        number = choose(is_large, odd, number);
    }
    return convert(opcode, number, F64);
}

static Value rebuild_call(Splitter *splitter, Value call) {
    Values arguments = {0};
    VECTOR(Type) types = {0};
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++) {
        PUSH(arguments, operand_parts(splitter, call, i).items[0]);
        PUSH(types, LLVMTypeOf(arguments.items[i]));
    }
    Type result = is_half(LLVMTypeOf(call)) ? I16 : LLVMTypeOf(call);
    Type type = LLVMFunctionType(result, types.items, (unsigned)types.count, false);
    return LLVMBuildCall2(the_builder(), type, LLVMGetCalledValue(call), arguments.items,
                          (unsigned)arguments.count, "");
}

static Value rebuild_one(Splitter *splitter, Value instruction) {
    LLVMOpcode opcode = opcode_of(instruction);
    Type type = LLVMTypeOf(instruction);
    Value a = operand(instruction, 0), bits = parts_of(splitter, a).items[0];
    switch (opcode) {
    case LLVMLoad: return load_run(instruction, 0, I16, 1).items[0];
    case LLVMStore: store_run(instruction, 0, one_value(bits)); return NULL;
    case LLVMCall: return rebuild_call(splitter, instruction);
    case LLVMBitCast: return bits;
    case LLVMFNeg: return bit_xor(bits, like(bits, SIGN));
    case LLVMFPExt: return resize_float(to_float(splitter, a), type);
    case LLVMFPTrunc: return narrow(a, type);
    case LLVMFPToSI:
    case LLVMFPToUI: return convert(opcode, to_float(splitter, a), type);
    case LLVMSIToFP:
    case LLVMUIToFP: return narrow(from_integer(a, opcode == LLVMSIToFP, type), type);
    default: break;
    }
    if (opcode != LLVMFCmp && !LLVMIsABinaryOperator(instruction))
        return refuse_types(splitter, instruction).items[0];
    Value x = to_float(splitter, a), y = to_float(splitter, operand(instruction, 1));
    if (opcode == LLVMFCmp) return compare_floats(LLVMGetFCmpPredicate(instruction), x, y);
    return narrow(binary(opcode, x, y), type);
}

static Values rebuild(Splitter *splitter, Value instruction) {
    return one_value(rebuild_one(splitter, instruction));
}

static Values split_constant(Value constant) { return one_value(bits_of(constant)); }

void store_halves_as_bits(Value kernel) {
    split_values(&(Splitter){is_half, split_constant, rebuild, {0}}, kernel);
}
