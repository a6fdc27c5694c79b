// Lowers the integer arithmetic of inline PTX, including the instructions that pass a carry flag
// from one to the next. The table at the end gives each one's handler; ptx.h says how handlers
// work.
#include "ir2cl/dialects/ptx/ptx.h"

enum { SUBTRACTS = 1, CARRIES_IN = 2, ADDS = 4, ON_24_BITS = 8 };
enum { LOW, HIGH, WIDE };

Value saturated(Value a, unsigned bits, bool is_signed) {
    Value most = low_mask(LLVMTypeOf(a), bits - is_signed);
    return greater(lesser(a, most, true), is_signed ? bit_not(most) : like(a, 0), true);
}

Values extended_lanes(Value word, unsigned bits, bool is_signed, Type type) {
    Values lanes = regroup(one_value(word), LLVMIntType(bits), width_of(word) / bits);
    EACH(lane, lanes) lanes.items[lane_index] = resize_as(lane, type, is_signed);
    return lanes;
}

// A subtraction adds the complement and 1, so after one the flag is set unless it borrowed.
static Value sum_of(Ptx *ptx, Value a, Value b, int variant) {
    Type type = LLVMTypeOf(a);
    if (take(ptx, "sat")) {
        Value x = resize_as(a, I64, true), y = resize_as(b, I64, true);
        return resize(saturated(variant & SUBTRACTS ? minus(x, y) : plus(x, y), 32, true), type);
    }
    Value carry = LLVMConstInt(I1, variant & SUBTRACTS, false);
    if (variant & CARRIES_IN)
        carry = LLVMBuildLoad2(the_builder(), I1, thread_variable("carry"), "");
    if (variant & SUBTRACTS) b = bit_not(b);
    Value partial = plus(a, b), sum = plus(partial, resize(carry, type));
    if (take(ptx, "cc")) {
        carry = bit_or(compare(LLVMIntULT, partial, a), compare(LLVMIntULT, sum, partial));
        LLVMBuildStore(the_builder(), carry, thread_variable("carry"));
    }
    return sum;
}

static void lower_sum(Ptx *ptx, int variant) {
    const PtxType *type = take_type(ptx);
    Values a = input_lanes(ptx, 1, type), b = input_lanes(ptx, 2, type), sums = {0};
    if (type->lanes > 1 && ptx->statement->modifiers.count > 1) reject_instruction(ptx);
    EACH(x, a) PUSH(sums, sum_of(ptx, x, b.items[x_index], variant));
    output_lanes(ptx, sums, type);
}

static void lower_product(Ptx *ptx, int variant) {
    int part = require_choice(ptx, "lo hi wide");
    const PtxType *type = take_type(ptx);
    Value a = input(ptx, 1, whole_type(type)), b = input(ptx, 2, whole_type(type));
    if (variant & ON_24_BITS)
        a = low_bits(a, 24, is_signed(type)), b = low_bits(b, 24, is_signed(type));
    Type wide = LLVMIntType(2 * type->bits);
    Value product = times(resize_as(a, wide, is_signed(type)), resize_as(b, wide, is_signed(type)));
    if (part == LOW) product = times(a, b);
    if (part == HIGH)
        product = variant & ON_24_BITS ? resize(shift_right(product, 16), I32)
                                       : multiply_high(a, b, is_signed(type));
    output(ptx, variant & ADDS ? sum_of(ptx, product, input(ptx, 3, LLVMTypeOf(product)), variant)
                               : product);
}

// A zero divisor gives all ones. LLVM must not see one, or it would drop the program's tests for
// it.
static Value divided(LLVMOpcode opcode, Value a, Value b, bool sign) {
    Value is_unsafe = is_zero(b);
    if (sign)
        is_unsafe = bit_or(is_unsafe, bit_and(compare(LLVMIntEQ, a, sign_bit(LLVMTypeOf(a))),
                                              compare(LLVMIntEQ, b, like(b, -1))));
    return choose(is_zero(b), like(a, -1), binary(opcode, a, choose(is_unsafe, like(b, 1), b)));
}

enum { DIVIDE, REMAINDER, MINIMUM, MAXIMUM, SUM_OF_DIFFERENCE };

static Value combine(Ptx *ptx, int variant, Value a, Value b, bool sign) {
    switch (variant) {
    case DIVIDE: return divided(sign ? LLVMSDiv : LLVMUDiv, a, b, sign);
    case REMAINDER: return divided(sign ? LLVMSRem : LLVMURem, a, b, sign);
    case MINIMUM: return lesser(a, b, sign);
    case MAXIMUM: return greater(a, b, sign);
    default: return plus(distance(a, b, sign), input(ptx, 3, LLVMTypeOf(a)));
    }
}

static void lower_binary(Ptx *ptx, int variant) {
    const PtxType *type = take_type(ptx);
    bool is_clamped = take(ptx, "relu");
    Values a = input_lanes(ptx, 1, type), b = input_lanes(ptx, 2, type), results = {0};
    EACH(x, a) {
        Value result = combine(ptx, variant, x, b.items[x_index], is_signed(type));
        PUSH(results, is_clamped ? greater(result, like(x, 0), true) : result);
    }
    output_lanes(ptx, results, type);
}

static void lower_sign(Ptx *ptx, int negates) {
    Value a = input(ptx, 1, whole_type(take_type(ptx)));
    output(ptx, negates ? negated(a) : magnitude(a));
}

// lib/device has the hardware's instruction for operands of like sign.
static void lower_dot_product(Ptx *ptx, int terms) {
    int half = terms == 2 ? require_choice(ptx, "lo hi") : LOW;
    bool a_signed = is_signed(take_type(ptx)), b_signed = is_signed(take_type(ptx));
    Value a = input(ptx, 1, I32), b = input(ptx, 2, I32), sum = input(ptx, 3, I32);
    if (a_signed == b_signed) {
        const char *name = terms == 4 ? "dp4a" : half == LOW ? "dp2a_lo" : "dp2a_hi";
        output(ptx, pure_call(format("__cocl_%s_%s", name, a_signed ? "ss" : "uu"), I32,
                              ARGUMENTS(a, b, sum)));
        return;
    }
    Values x = extended_lanes(a, 32 / (unsigned)terms, a_signed, I32),
           y = extended_lanes(b, 8, b_signed, I32);
    EACH(lane, x) sum = plus(sum, times(lane, y.items[lane_index + (half == HIGH ? 2 : 0)]));
    output(ptx, sum);
}

const Instruction integer_instructions[] = {
    {"add", lower_sum, 0},
    {"addc", lower_sum, CARRIES_IN},
    {"sub", lower_sum, SUBTRACTS},
    {"subc", lower_sum, SUBTRACTS | CARRIES_IN},
    {"mul", lower_product, 0},
    {"mad", lower_product, ADDS},
    {"madc", lower_product, ADDS | CARRIES_IN},
    {"mul24", lower_product, ON_24_BITS},
    {"mad24", lower_product, ON_24_BITS | ADDS},
    {"div", lower_binary, DIVIDE},
    {"rem", lower_binary, REMAINDER},
    {"min", lower_binary, MINIMUM},
    {"max", lower_binary, MAXIMUM},
    {"sad", lower_binary, SUM_OF_DIFFERENCE},
    {"abs", lower_sign, false},
    {"neg", lower_sign, true},
    {"dp2a", lower_dot_product, 2},
    {"dp4a", lower_dot_product, 4},
    {0},
};
