// Expands LLVM's integer intrinsics, at any width, for lower_intrinsics.c. Counting and reversing
// bits call lib/device's integer.cl on 32 or 64 bits: narrower values are extended and wider ones
// are cut in two.
#include "ir2cl/legalise/intrinsics/intrinsics.h"

enum {
    UNSIGNED,
    SIGNED = 1,
    SECOND = 2
}; // SECOND is the maximum, the difference or the right shift

static Type word_for(Value a) { return width_of(a) <= 32 ? I32 : I64; }
static Value upper_part(Value a) {
    return resize(shift_right(a, 64), LLVMIntType(width_of(a) - 64));
}

static Value word_call(const char *name, Value word) {
    return pure_call(format("__cocl_%s%u", name, width_of(word)), LLVMTypeOf(word),
                     ARGUMENTS(word));
}

static Value count_ones(Value a) {
    Type type = LLVMTypeOf(a);
    if (width_of(a) <= 64) return resize(word_call("popcount", resize(a, word_for(a))), type);
    return plus(resize(count_ones(resize(a, I64)), type), resize(count_ones(upper_part(a)), type));
}

static Value leading_zeros(Value a) {
    Type type = LLVMTypeOf(a);
    if (width_of(a) <= 64) {
        Value count = word_call("clz", resize(a, word_for(a)));
        return resize(minus(count, like(count, width_of(count) - width_of(a))), type);
    }
    Value high = upper_part(a), low = resize(leading_zeros(resize(a, I64)), type);
    return plus(resize(leading_zeros(high), type), choose(is_zero(high), low, like(a, 0)));
}

static Value trailing_zeros(Value a) {
    if (width_of(a) == 32 || width_of(a) == 64) return word_call("ctz", a);
    return count_ones(bit_and(bit_not(a), minus(a, like(a, 1))));
}

// Reverses bits or bytes, by the function's name.
static Value reverse(const char *name, Value a) {
    Type type = LLVMTypeOf(a);
    if (width_of(a) <= 64) {
        Value word = word_call(name, resize(a, word_for(a)));
        return resize(shift_right(word, width_of(word) - width_of(a)), type);
    }
    Value high = shift_left(resize(reverse(name, resize(a, I64)), type), width_of(a) - 64);
    return bit_or(high, resize(reverse(name, upper_part(a)), type));
}

enum { ONES, LEADING, TRAILING, BITS, BYTES };

static Value expand_bits(const Value *x, Type result, int variant) {
    (void)result;
    switch (variant) {
    case ONES: return count_ones(x[0]);
    case LEADING: return leading_zeros(x[0]);
    case TRAILING: return trailing_zeros(x[0]);
    default: return reverse(variant == BITS ? "reverse_bits" : "reverse_bytes", x[0]);
    }
}

static Value expand_extreme(const Value *x, Type result, int variant) {
    (void)result;
    return (variant & SECOND ? greater : lesser)(x[0], x[1], variant & SIGNED);
}

static Value expand_abs(const Value *x, Type result, int variant) {
    (void)result, (void)variant;
    return magnitude(x[0]);
}

static Value expand_three_way(const Value *x, Type result, int variant) {
    Value above = compare(variant & SIGNED ? LLVMIntSGT : LLVMIntUGT, x[0], x[1]);
    Value below = compare(variant & SIGNED ? LLVMIntSLT : LLVMIntULT, x[0], x[1]);
    return minus(resize(above, result), resize(below, result));
}

static Value expand_funnel(const Value *x, Type result, int variant) {
    unsigned width = bits_in(result);
    bool right = variant & SECOND;
    if (width == 1) return x[right];
    if (!LLVMIsAConstantInt(x[2]) && (width == 32 || (width == 64 && x[0] == x[1]))) {
        if (width == 64)
            return pure_call("__cocl_rotate64", I64, ARGUMENTS(x[0], right ? negated(x[2]) : x[2]));
        return pure_call(right ? "__cocl_funnel_right32" : "__cocl_funnel_left32", I32,
                         ARGUMENTS(x[0], x[1], x[2]));
    }
    Value last = like(x[2], width - 1);
    Value amount =
        width & (width - 1) ? binary(LLVMURem, x[2], like(x[2], width)) : bit_and(x[2], last);
    uint64_t bits;
    if (is_number(amount, &bits)) {
        if (bits == 0) return x[right];
        unsigned left = right ? width - (unsigned)bits : (unsigned)bits;
        return bit_or(shift_left(x[0], left), shift_right(x[1], width - left));
    }
    // Shifting the other operand in two steps keeps both amounts below the width.
    Value rest = minus(last, amount);
    if (right)
        return bit_or(binary(LLVMShl, shift_left(x[0], 1), rest), binary(LLVMLShr, x[1], amount));
    return bit_or(binary(LLVMShl, x[0], amount), binary(LLVMLShr, shift_right(x[1], 1), rest));
}

static Value sum_overflows(Value a, Value b, Value sum, int variant) {
    if (variant == UNSIGNED) return compare(LLVMIntULT, sum, a);
    if (variant == (UNSIGNED | SECOND)) return compare(LLVMIntULT, a, b);
    Value other = variant & SECOND ? bit_xor(a, b) : bit_xor(sum, b);
    return is_negative(bit_and(bit_xor(sum, a), other));
}

static Value expand_checked_sum(const Value *x, Type result, int variant) {
    Value sum = (variant & SECOND ? minus : plus)(x[0], x[1]);
    return pair_of(result, sum, sum_overflows(x[0], x[1], sum, variant));
}

static Value signed_limit(Value a) {
    Type type = LLVMTypeOf(a);
    return choose(is_negative(a), sign_bit(type), bit_not(sign_bit(type)));
}

static Value expand_saturating_sum(const Value *x, Type result, int variant) {
    (void)result;
    Value sum = (variant & SECOND ? minus : plus)(x[0], x[1]);
    Value limit = variant & SIGNED ? signed_limit(x[0]) : like(sum, variant & SECOND ? 0 : -1);
    return choose(sum_overflows(x[0], x[1], sum, variant), limit, sum);
}

static Value expand_saturating_shift(const Value *x, Type result, int variant) {
    (void)result;
    Value shifted = binary(LLVMShl, x[0], x[1]);
    Value back = binary(variant & SIGNED ? LLVMAShr : LLVMLShr, shifted, x[1]);
    Value limit = variant & SIGNED ? signed_limit(x[0]) : like(shifted, -1);
    return choose(compare(LLVMIntEQ, back, x[0]), shifted, limit);
}

static Value expand_checked_product(const Value *x, Type result, int variant) {
    Value low = times(x[0], x[1]), high = multiply_high(x[0], x[1], variant & SIGNED);
    Value expected = variant & SIGNED ? shift_right_signed(low, width_of(low) - 1) : like(low, 0);
    return pair_of(result, low, compare(LLVMIntNE, high, expected));
}

// An offset keeps the pointer's origin, which a cast through an integer would lose.
static Value expand_pointer_mask(const Value *x, Type result, int variant) {
    (void)result, (void)variant;
    Value dropped = bit_and(bits_of(x[0]), bit_not(x[1]));
    return build_offset(the_builder(), x[0], negated(dropped));
}

const Intrinsic integer_intrinsics[] = {
    {"ctpop", expand_bits, ONES},
    {"ctlz", expand_bits, LEADING},
    {"cttz", expand_bits, TRAILING},
    {"bitreverse", expand_bits, BITS},
    {"bswap", expand_bits, BYTES},
    {"umin", expand_extreme, UNSIGNED},
    {"smin", expand_extreme, SIGNED},
    {"umax", expand_extreme, UNSIGNED | SECOND},
    {"smax", expand_extreme, SIGNED | SECOND},
    {"abs", expand_abs, 0},
    {"ucmp", expand_three_way, UNSIGNED},
    {"scmp", expand_three_way, SIGNED},
    {"fshl", expand_funnel, 0},
    {"fshr", expand_funnel, SECOND},
    {"uadd.with.overflow", expand_checked_sum, UNSIGNED},
    {"sadd.with.overflow", expand_checked_sum, SIGNED},
    {"usub.with.overflow", expand_checked_sum, UNSIGNED | SECOND},
    {"ssub.with.overflow", expand_checked_sum, SIGNED | SECOND},
    {"umul.with.overflow", expand_checked_product, UNSIGNED},
    {"smul.with.overflow", expand_checked_product, SIGNED},
    {"uadd.sat", expand_saturating_sum, UNSIGNED},
    {"sadd.sat", expand_saturating_sum, SIGNED},
    {"usub.sat", expand_saturating_sum, UNSIGNED | SECOND},
    {"ssub.sat", expand_saturating_sum, SIGNED | SECOND},
    {"ushl.sat", expand_saturating_shift, UNSIGNED},
    {"sshl.sat", expand_saturating_shift, SIGNED},
    {"ptrmask", expand_pointer_mask, 0},
    {0},
};
