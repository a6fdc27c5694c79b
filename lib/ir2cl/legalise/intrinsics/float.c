// Expands LLVM's floating-point intrinsics, which OpenCL C does not have, for lower_intrinsics.c.
// Most are a maths function of lib/device under another name; the rest become plain instructions.
#include "ir2cl/legalise/intrinsics/intrinsics.h"

static const struct {
    const char *intrinsic, *function;
} renamed[] = {
    {"minnum", "fmin"},     {"maxnum", "fmax"},    {"minimumnum", "fmin"},
    {"maximumnum", "fmax"}, {"roundeven", "rint"}, {"nearbyint", "rint"},
};

static const char *const same_named[] = {
    "sqrt", "fabs",  "fma",  "copysign", "floor", "ceil",  "trunc", "rint",  "round", "sin",
    "cos",  "tan",   "asin", "acos",     "atan",  "atan2", "sinh",  "cosh",  "tanh",  "exp",
    "exp2", "exp10", "log",  "log2",     "log10", "pow",   "powi",  "ldexp",
};

const char *maths_function_for(const char *name) {
    for (size_t i = 0; i < COUNT_OF(renamed); i++)
        if (equal(name, renamed[i].intrinsic)) return renamed[i].function;
    for (size_t i = 0; i < COUNT_OF(same_named); i++)
        if (equal(name, same_named[i])) return name;
    return NULL;
}

static Value expand_multiply_add(const Value *x, Type result, int variant) {
    (void)result, (void)variant;
    Value product = binary(LLVMFMul, x[0], x[1]), sum = binary(LLVMFAdd, product, x[2]);
    if (LLVMIsAInstruction(product)) LLVMSetFastMathFlags(product, LLVMFastMathAllowContract);
    if (LLVMIsAInstruction(sum)) LLVMSetFastMathFlags(sum, LLVMFastMathAllowContract);
    return sum;
}

// Unlike fmin and fmax, these give a NaN if either operand is one, and order the two zeros.
static Value expand_extreme(const Value *x, Type result, int is_maximum) {
    Value signs = (is_maximum ? bit_and : bit_or)(bits_of(x[0]), bits_of(x[1]));
    Value first_wins = compare_floats(is_maximum ? LLVMRealOGT : LLVMRealOLT, x[0], x[1]);
    Value winner = choose(bit_or(first_wins, is_nan(x[0])), x[0], x[1]);
    return choose(compare_floats(LLVMRealOEQ, x[0], x[1]), reinterpret(signs, result), winner);
}

static unsigned fraction_bits(Type type) {
    return type == F64 ? 52 : type == F32 ? 23 : type == F16 ? 10 : 7;
}

static Value expand_class_test(const Value *x, Type result, int variant) {
    (void)variant;
    Value bits = bits_of(x[0]);
    Value size = bit_and(bits, bit_not(sign_bit(LLVMTypeOf(bits))));
    Value normal = shift_left(like(bits, 1), fraction_bits(LLVMTypeOf(x[0])));
    Value infinity = minus(sign_bit(LLVMTypeOf(bits)), normal);
    Value quiet = bit_or(infinity, shift_right(normal, 1));
    // The classes in order of magnitude: where each starts, and its bit in the mask by sign.
    const struct {
        Value start;
        unsigned positive, negative;
    } classes[] = {
        {like(bits, 0), 6, 5},
        {like(bits, 1), 7, 4},
        {normal, 8, 3},
        {infinity, 9, 2},
        {plus(infinity, like(bits, 1)), 0, 0},
        {quiet, 1, 1},
        {sign_bit(LLVMTypeOf(bits)), 0, 0},
    };
    uint64_t mask = LLVMConstIntGetZExtValue(x[1]);
    Value found = LLVMConstNull(result);
    for (size_t i = 0; i + 1 < COUNT_OF(classes); i++) {
        bool positive = mask >> classes[i].positive & 1, negative = mask >> classes[i].negative & 1;
        if (!positive && !negative) continue;
        Value from = positive && negative ? size
                     : negative           ? bit_xor(bits, sign_bit(LLVMTypeOf(bits)))
                                          : bits;
        Value length = minus(classes[i + 1].start, classes[i].start);
        found = bit_or(found, compare(LLVMIntULT, minus(from, classes[i].start), length));
    }
    return found;
}

// The conversions that lower_arithmetic makes of 32 and 64 bits saturate already.
static Value expand_saturating_conversion(const Value *x, Type result, int is_signed) {
    unsigned width = bits_in(result);
    Type word = width <= 32 ? I32 : width <= 64 ? I64 : result;
    Value number = convert(is_signed ? LLVMFPToSI : LLVMFPToUI, x[0], word);
    if (word == result) return number;
    Value most = low_mask(word, is_signed ? width - 1 : width);
    number = lesser(number, most, is_signed);
    return resize(is_signed ? greater(number, bit_not(most), true) : number, result);
}

static Value expand_to_integer(const Value *x, Type result, int ties_away) {
    Value whole = maths_call(ties_away ? "round" : "rint", ARGUMENTS(widened(x[0])));
    return convert(LLVMFPToSI, whole, result);
}

enum { SINCOS, MODF, FREXP };

static Value expand_two_results(const Value *x, Type result, int variant) {
    static const char *const names[] = {"sincos", "modf", "frexp"};
    Value both = maths_pair(names[variant], ARGUMENTS(widened(x[0]))), second = element_of(both, 1);
    Type type = LLVMStructGetTypeAtIndex(result, 1);
    second = variant == FREXP ? convert(LLVMFPToSI, second, type) : resize_float(second, type);
    return pair_of(result, resize_float(element_of(both, 0), LLVMTypeOf(x[0])), second);
}

static Value expand_half_storage(const Value *x, Type result, int to_half) {
    return to_half ? bits_of(resize_float(x[0], F16))
                   : resize_float(reinterpret(x[0], F16), result);
}

const Intrinsic float_intrinsics[] = {
    {"fmuladd", expand_multiply_add, 0},
    {"minimum", expand_extreme, false},
    {"maximum", expand_extreme, true},
    {"is.fpclass", expand_class_test, 0},
    {"fptoui.sat", expand_saturating_conversion, false},
    {"fptosi.sat", expand_saturating_conversion, true},
    {"lrint", expand_to_integer, false},
    {"llrint", expand_to_integer, false},
    {"lround", expand_to_integer, true},
    {"llround", expand_to_integer, true},
    {"sincos", expand_two_results, SINCOS},
    {"modf", expand_two_results, MODF},
    {"frexp", expand_two_results, FREXP},
    {"convert.from.fp16", expand_half_storage, false},
    {"convert.to.fp16", expand_half_storage, true},
    {0},
};
