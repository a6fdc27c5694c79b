// Lowers the floating-point arithmetic of inline PTX. An instruction on a packed pair works on each
// element, and one on halves works on floats. Those that name a rounding call the maths function
// for it, and the approximate ones call the nearest thing that lib/device has, which is at least as
// exact.
#include "ir2cl/dialects/ptx/ptx.h"

typedef enum {
    ADD,
    SUB,
    MUL,
    FMA,
    DIV,
    RCP,
    SQRT,
    RSQRT,
    SIN,
    COS,
    LG2,
    EX2,
    TANH,
    ABS,
    NEG,
    MIN,
    MAX,
    COPYSIGN
} FloatOperation;

static const struct {
    unsigned operands;
    LLVMOpcode opcode;           // with no rounding named, so that it may fuse
    const char *on_f32, *on_f64; // libdevice's, without the rounding
    const char *on_halves;       // lib/device's, after the type
    const char *approximation;   // libdevice's, without the f
} operations[] = {
    [ADD] = {2, LLVMFAdd, "fadd", "dadd", "add", NULL},
    [SUB] = {2, LLVMFSub, "fsub", "dsub", "sub", NULL},
    [MUL] = {2, LLVMFMul, "fmul", "dmul", "mul", NULL},
    [FMA] = {3, 0, "fmaf", "fma", "fma", NULL},
    [DIV] = {2, 0, "fdiv", "ddiv", NULL, "fast_fdivide"},
    [RCP] = {1, 0, "frcp", "drcp", NULL, "fast_rcp"},
    [SQRT] = {1, 0, "fsqrt", "dsqrt", NULL, "fast_sqrt"},
    [RSQRT] = {1, .approximation = "rsqrt"},
    [SIN] = {1, .approximation = "fast_sin"},
    [COS] = {1, .approximation = "fast_cos"},
    [LG2] = {1, .approximation = "fast_log2"},
    [EX2] = {1, .approximation = "fast_exp2"},
    [TANH] = {1, .approximation = "fast_tanh"},
    [ABS] = {.operands = 1},
    [NEG] = {.operands = 1},
    [MIN] = {.operands = 2},
    [MAX] = {.operands = 2},
    [COPYSIGN] = {.operands = 2},
};

Value rounded_call(const char *name, Rounding rounding, Type result, Value *arguments,
                   unsigned count) {
    static const char *const suffixes[] = {"rn", "rz", "rd", "ru"};
    const char *suffix = suffixes[rounding == ROUND_NONE ? ROUND_NEAREST : rounding];
    return pure_call(format("__nv_%s_%s", name, suffix), result, arguments, count);
}

Value flushed(Value a) {
    Type type = LLVMTypeOf(a);
    if (type == F64) return a;
    Value bits = bits_of(a), exponent = like(bits, type == F32   ? 0x7f800000
                                                   : type == F16 ? 0x7c00
                                                                 : 0x7f80);
    Value zero = bit_and(bits, sign_bit(LLVMTypeOf(bits)));
    return reinterpret(choose(is_zero(bit_and(bits, exponent)), zero, bits), type);
}

Value take_limits(Ptx *ptx, Value a) {
    Value zero = like(a, 0), one = like(a, 1);
    if (take(ptx, "relu")) return choose(compare_floats(LLVMRealOLE, a, zero), zero, a);
    if (!take(ptx, "sat")) return a;
    return choose(compare_floats(LLVMRealOGT, a, zero),
                  choose(compare_floats(LLVMRealOLT, a, one), a, one), zero);
}

static Value half_call(FloatOperation operation, const PtxType *type, Value *x) {
    unsigned count = operations[operation].operands;
    Type result = LLVMTypeOf(x[0]);
    for (unsigned i = 0; i < count; i++) x[i] = bits_of(x[i]);
    const char *name = format("__cocl_%s%s_%s", type->kind == KIND_BFLOAT ? "bfloat" : "half",
                              bits_in(result) == 32 ? "2" : "", operations[operation].on_halves);
    return reinterpret(pure_call(name, LLVMTypeOf(x[0]), x, count), result);
}

// With .xorsign.abs, it compares sizes, and the result has the sign of a product.
static Value extreme(Ptx *ptx, const char *name, Value *x) {
    Value sign = NULL;
    if (take(ptx, "xorsign") && take(ptx, "abs")) {
        sign = reinterpret(bit_xor(bits_of(x[0]), bits_of(x[1])), LLVMTypeOf(x[0]));
        for (unsigned i = 0; i < 2; i++) x[i] = intrinsic("llvm.fabs", &x[i], 1);
    }
    Value result = take(ptx, "NaN") ? intrinsic(format("llvm.%simum", name), x, 2)
                                    : maths_call(format("f%s", name), x, 2);
    return sign ? intrinsic("llvm.copysign", ARGUMENTS(result, sign)) : result;
}

static Value compute(Ptx *ptx, FloatOperation operation, Value *x) {
    Type type = LLVMTypeOf(x[0]);
    unsigned count = operations[operation].operands;
    switch (operation) {
    case ABS: return intrinsic("llvm.fabs", x, 1);
    case NEG: return LLVMBuildFNeg(the_builder(), x[0], "");
    case COPYSIGN: return intrinsic("llvm.copysign", ARGUMENTS(x[1], x[0]));
    case MIN: return extreme(ptx, "min", x);
    case MAX: return extreme(ptx, "max", x);
    default: break;
    }
    if (take(ptx, "approx") && (type == F32 || operation == RSQRT) &&
        operations[operation].approximation)
        return maths_call(operations[operation].approximation, x, count);
    take(ptx, "full");
    Rounding rounding = take_choice(ptx, ROUNDINGS);
    if (rounding == ROUND_NONE && operations[operation].opcode) {
        Value result = binary(operations[operation].opcode, x[0], x[1]);
        if (LLVMIsAInstruction(result)) LLVMSetFastMathFlags(result, LLVMFastMathAllowContract);
        return result;
    }
    if (!operations[operation].on_f32) reject_instruction(ptx);
    return rounded_call(type == F32 ? operations[operation].on_f32 : operations[operation].on_f64,
                        rounding, type, x, count);
}

static Value compute_lane(Ptx *ptx, FloatOperation operation, const PtxType *type, Value *x) {
    unsigned count = operations[operation].operands;
    bool flushes = take(ptx, "ftz");
    for (unsigned i = 0; flushes && i < count; i++) x[i] = flushed(x[i]);
    Value result = NULL;
    if (type->bits == 16 && operations[operation].on_halves) {
        take(ptx, "rn");
        result = half_call(operation, type, x);
    } else {
        for (unsigned i = 0; type->bits == 16 && i < count; i++) x[i] = resize_float(x[i], F32);
        result = resize_float(compute(ptx, operation, x), lane_type(type));
    }
    return take_limits(ptx, flushes ? flushed(result) : result);
}

static void lower_float(Ptx *ptx, int variant) {
    FloatOperation operation = (FloatOperation)variant;
    const PtxType *type = take_type(ptx);
    unsigned count = operations[operation].operands;
    Value whole[3], x[3];
    for (unsigned i = 0; i < count; i++) whole[i] = input(ptx, i + 1, whole_type(type));
    // With nothing to do to either lane, lib/device does both at once.
    if (type->lanes == 2 && operations[operation].on_halves &&
        ptx->statement->modifiers.count == 1U + take(ptx, "rn")) {
        output(ptx, half_call(operation, type, whole));
        return;
    }
    uint64_t taken = ptx->taken_modifiers;
    Values results = {0};
    for (unsigned lane = 0; lane < type->lanes; lane++) {
        ptx->taken_modifiers = taken;
        for (unsigned i = 0; i < count; i++) x[i] = input_lanes(ptx, i + 1, type).items[lane];
        PUSH(results, compute_lane(ptx, operation, type, x));
    }
    output_lanes(ptx, results, type);
}

// The masks are those of llvm.is.fpclass. PTX counts a zero as normal.
static void lower_test(Ptx *ptx, int variant) {
    static const uint32_t masks[] = {0x1f8, 0x204, 0x3fc, 0x003, 0x168, 0x090};
    (void)variant;
    uint32_t mask =
        masks[require_choice(ptx, "finite infinite number notanumber normal subnormal")];
    output(ptx, intrinsic("llvm.is.fpclass",
                          ARGUMENTS(input(ptx, 1, lane_type(take_type(ptx))), int32(mask))));
}

const Instruction float_instructions[] = {
    {"add", lower_float, ADD},           {"sub", lower_float, SUB},   {"mul", lower_float, MUL},
    {"fma", lower_float, FMA},           {"mad", lower_float, FMA},   {"div", lower_float, DIV},
    {"rcp", lower_float, RCP},           {"sqrt", lower_float, SQRT}, {"rsqrt", lower_float, RSQRT},
    {"sin", lower_float, SIN},           {"cos", lower_float, COS},   {"lg2", lower_float, LG2},
    {"ex2", lower_float, EX2},           {"tanh", lower_float, TANH}, {"abs", lower_float, ABS},
    {"neg", lower_float, NEG},           {"min", lower_float, MIN},   {"max", lower_float, MAX},
    {"copysign", lower_float, COPYSIGN}, {"testp", lower_test, 0},    {0},
};
