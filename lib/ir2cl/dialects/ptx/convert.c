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

static Value round_to_tf32(Ptx *ptx, Value a) {
    enum {
        TIES_AWAY,
        TIES_TO_EVEN,
        TO_ZERO,
        DROPPED = TF32_DROPPED_BITS,
        HALF = 1 << (DROPPED - 1)
    };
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

// The largest number is one last place below infinity.
static Value finite(Value a, const PtxType *type) {
    Value is_infinite = intrinsic("llvm.is.fpclass", ARGUMENTS(a, int32(0x204))), bits = bits_of(a);
    Value step = like(bits, equal(type->name, "tf32") ? 1 << TF32_DROPPED_BITS : 1);
    return reinterpret(choose(is_infinite, minus(bits, step), bits), LLVMTypeOf(a));
}

// E5M2 is the top byte of a half. E4M3 has no infinity, and its NaN has all bits set.
typedef struct {
    unsigned fraction_bits, bias;
    double most;
} Minifloat;

static Minifloat minifloat_of(const PtxType *type) {
    return starts_with(type->name, "e4m3") ? (Minifloat){3, 7, 448} : (Minifloat){2, 15, 57344};
}

// The bits go to a half's fields, which leaves the bias to put right.
Value minifloat_to_float(Value byte, const PtxType *type) {
    Minifloat from = minifloat_of(type);
    Value bits = resize(byte, I16), size = low_bits(bits, 7, false);
    bits = bit_or(shift_left(minus(bits, size), 8), shift_left(size, 10 - from.fraction_bits));
    bits = choose(compare(LLVMIntEQ, size, like(size, INT8_MAX)), like(bits, INT16_MAX), bits);
    Value value = widened(reinterpret(bits, F16));
    return binary(LLVMFMul, value, like(value, 1 << (15 - from.bias)));
}

// Adding a power of two whose last place is the result's rounds to the nearest, and leaves the
// result's digits as the last bits of the sum.
static Value float_to_minifloat(Ptx *ptx, Value a, const PtxType *type) {
    require_choice(ptx, "rn");
    require_choice(ptx, "satfinite");
    Minifloat to = minifloat_of(type);
    a = take_limits(ptx, widened(a));
    Value size =
        lesser(low_bits(bits_of(a), 31, false), bits_of(LLVMConstReal(F32, to.most)), false);
    Value least_exponent = int32(128 - to.bias);
    Value exponent = greater(shift_right(size, 23), least_exponent, false);
    Value power = shift_left(plus(exponent, int32(23 - to.fraction_bits)), 23);
    Value sum = binary(LLVMFAdd, reinterpret(size, F32), reinterpret(power, F32));
    Value code = plus(shift_left(minus(exponent, least_exponent), to.fraction_bits),
                      minus(bits_of(sum), power));
    code = bit_or(code, shift_left(shift_right(bits_of(a), 31), 7));
    return resize(choose(is_nan(a), int32(INT8_MAX), code), I8);
}

static Value convert_lane(Ptx *ptx, Value a, const PtxType *from, const PtxType *to) {
    if (to->kind == KIND_MINIFLOAT || from->kind == KIND_MINIFLOAT) {
        if (!is_real(to) && !is_real(from)) reject_instruction(ptx);
        if (is_real(from)) return float_to_minifloat(ptx, a, to);
        a = minifloat_to_float(a, from);
        from = find_type("f32");
    }
    bool flushes = take(ptx, "ftz");
    if (flushes && LLVMTypeOf(a) == F32) a = flushed(a);
    if (!is_real(to))
        return is_real(from) ? float_to_integer(ptx, a, to) : integer_to_integer(ptx, a, from, to);
    Value result = is_real(from) ? float_to_float(ptx, a, to) : integer_to_float(ptx, a, from, to);
    if (to->bits < 64 && take(ptx, "satfinite")) result = finite(result, to);
    return take_limits(ptx, flushes && to->bits == 32 ? flushed(result) : result);
}

// The sources are one register of several lanes, or several of which the first is the upper lane.
static Values convert_lanes(Ptx *ptx, const PtxType *from, const PtxType *to, unsigned count) {
    Values lanes = {0};
    if (from->lanes > 1) {
        if (from->lanes != count) reject_instruction(ptx);
        lanes = input_lanes(ptx, 1, from);
    }
    while (lanes.count < count) {
        Value lane = input(ptx, count - (unsigned)lanes.count, lane_type(from));
        PUSH(lanes, lane);
    }
    uint64_t taken = ptx->taken_modifiers;
    EACH(lane, lanes) {
        ptx->taken_modifiers = taken;
        lanes.items[lane_index] = convert_lane(ptx, lane, from, to);
    }
    return lanes;
}

// With .pack, a third source fills what two narrow integers leave of a register.
static void lower_convert(Ptx *ptx, int variant) {
    (void)variant;
    const PtxType *to = take_element_type(ptx), *from = take_element_type(ptx);
    bool packs = take(ptx, "pack");
    if (from->bits < 8 || (packs ? to->bits > 16 : to->bits < 8)) reject_instruction(ptx);
    Values lanes = convert_lanes(ptx, from, to, packs ? 2 : to->lanes);
    if (packs && to->bits < 16) PUSH(lanes, input(ptx, 3, whole_type(take_type(ptx))));
    outputs(ptx, regroup(lanes, packs ? I32 : whole_type(to), 1), is_signed(to) && !packs);
}

const Instruction convert_instructions[] = {{"cvt", lower_convert, 0}, {0}};
