// Lowers the cvt instruction of inline PTX, which converts between any two integer and
// floating-point types, under every rounding. ptx.h says how such handlers work.
#include "ir2cl/dialects/ptx/ptx.h"

static Value take_whole_number(Ptx *ptx, Value a) {
    static const char *const functions[] = {"llvm.rint", "llvm.trunc", "llvm.floor", "llvm.ceil"};
    int rounding = take_choice(ptx, "rni rzi rmi rpi");
    return rounding < 0 ? a : intrinsic(functions[rounding], ARGUMENTS(widened(a)));
}

static Value integer_to_integer(Ptx *ptx, Value a, const PtxType *from, const PtxType *to) {
    if (!take(ptx, "sat")) return resize_as(a, lane_type(to), is_signed(from));
    Type wide = LLVMIntType(2 * (from->bits > to->bits ? from->bits : to->bits));
    return resize(saturated(resize_as(a, wide, is_signed(from)), to->bits, is_signed(to)),
                  lane_type(to));
}

static Value float_to_integer(Ptx *ptx, Value a, const PtxType *to) {
    take(ptx, "sat");
    a = widened(take_whole_number(ptx, a));
    Type word = to->bits == 64 ? I64 : I32;
    const char *name =
        format("__cocl_f%u_to_%c%u", width_of(a), is_signed(to) ? 'i' : 'u', bits_in(word));
    Value number = pure_call(name, word, ARGUMENTS(a));
    if (to->bits >= 32) return number;
    // A double's NaN gives the top bit alone, at any width.
    Value clamped = saturated(resize_as(number, I64, is_signed(to)), to->bits, is_signed(to));
    clamped = resize(clamped, lane_type(to));
    return LLVMTypeOf(a) == F64 ? choose(is_nan(a), sign_bit(lane_type(to)), clamped) : clamped;
}

// Rounds to the nearest half, and steps to its neighbour if that went the wrong way.
static Value narrow_to_half(Value a, Type type, Rounding rounding) {
    Value nearest = resize_float(a, type);
    if (rounding <= ROUND_NEAREST) return nearest;
    Value bits = bits_of(nearest), back = resize_float(nearest, LLVMTypeOf(a));
    Value is_outside = compare(LLVMIntUGT, bits_of(back), bits_of(a));
    Value wants_outside = rounding == ROUND_TO_ZERO ? LLVMConstNull(I1) : is_negative(bits);
    if (rounding == ROUND_UP) wants_outside = bit_not(wants_outside);
    Value step = minus(resize(wants_outside, I16), resize(is_outside, I16));
    return reinterpret(choose(compare_floats(LLVMRealONE, back, a), plus(bits, step), bits), type);
}

static Value integer_to_float(Ptx *ptx, Value a, const PtxType *from, const PtxType *to) {
    Rounding rounding = take_choice(ptx, ROUNDINGS);
    bool is_exact = to->bits == 64 && from->bits < 64;
    if (rounding <= ROUND_NEAREST || is_exact)
        return convert(is_signed(from) ? LLVMSIToFP : LLVMUIToFP, a, lane_type(to));
    const char *source = from->bits == 64 ? "ll" : "int";
    const char *name =
        format("%s%s2%s", is_signed(from) ? "" : "u", source, to->bits == 64 ? "double" : "float");
    a = resize_as(a, from->bits == 64 ? I64 : I32, is_signed(from));
    Value result = rounded_call(name, rounding, to->bits == 64 ? F64 : F32, ARGUMENTS(a));
    return to->bits == 16 ? narrow_to_half(result, lane_type(to), rounding) : result;
}

// A tf32 is a float of which the last 13 bits are zero.
static Value round_to_tf32(Ptx *ptx, Value a) {
    enum { TIES_AWAY, TIES_TO_EVEN, TO_ZERO, DROPPED = 13, HALF = 1 << (DROPPED - 1) };
    int rounding = require_choice(ptx, "rna rn rz");
    Value bits = bits_of(a), added = int32(rounding == TO_ZERO ? 0 : HALF);
    if (rounding == TIES_TO_EVEN)
        added = plus(int32(HALF - 1), bit_and(shift_right(bits, DROPPED), int32(1)));
    Value rounded = choose(is_nan(a), int32(INT32_MAX), plus(bits, added));
    return reinterpret(shift_left(shift_right(rounded, DROPPED), DROPPED), F32);
}

static Value float_to_float(Ptx *ptx, Value a, const PtxType *to) {
    if (equal(to->name, "tf32")) return round_to_tf32(ptx, a);
    a = take_whole_number(ptx, a);
    Rounding rounding = take_choice(ptx, ROUNDINGS);
    if (to->bits == 16) return narrow_to_half(widened(a), lane_type(to), rounding);
    if (to->bits < width_of(a)) return rounded_call("double2float", rounding, F32, ARGUMENTS(a));
    return resize_float(a, lane_type(to));
}

static Value finite(Value a) {
    Value is_infinite = intrinsic("llvm.is.fpclass", ARGUMENTS(a, int32(0x204)));
    return reinterpret(minus(bits_of(a), resize(is_infinite, I16)), LLVMTypeOf(a));
}

static Value convert_lane(Ptx *ptx, Value a, const PtxType *from, const PtxType *to) {
    bool flushes = take(ptx, "ftz");
    if (flushes && LLVMTypeOf(a) == F32) a = flushed(a);
    if (!is_real(to))
        return is_real(from) ? float_to_integer(ptx, a, to) : integer_to_integer(ptx, a, from, to);
    Value result = is_real(from) ? float_to_float(ptx, a, to) : integer_to_float(ptx, a, from, to);
    if (to->bits == 16 && take(ptx, "satfinite")) result = finite(result);
    return take_limits(ptx, flushes && to->bits == 32 ? flushed(result) : result);
}

// Of two sources, the first goes to the upper lane.
static void lower_convert(Ptx *ptx, int variant) {
    (void)variant;
    const PtxType *to = take_type(ptx), *from = take_type(ptx);
    if (from->lanes != 1) reject_instruction(ptx);
    uint64_t taken = ptx->taken_modifiers;
    Values lanes = {0};
    for (unsigned i = to->lanes; i > 0; i--) {
        ptx->taken_modifiers = taken;
        PUSH(lanes, convert_lane(ptx, input(ptx, i, lane_type(from)), from, to));
    }
    outputs(ptx, regroup(lanes, whole_type(to), 1), is_signed(to));
}

const Instruction convert_instructions[] = {{"cvt", lower_convert, 0}, {0}};
