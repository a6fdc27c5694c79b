// Removes LLVM's intrinsics, the built-in functions that the optimiser introduces and OpenCL C does
// not have. Those that work element by element are described for scalars, in intrinsics/, and are
// applied here to each element of a vector.
//
// Needs optimised kernels. Leaves plain instructions, of any type, and pure calls to lib/device.
// Only the reads of special registers remain.
#include "image/abi.h"
#include "ir2cl/legalise/intrinsics/intrinsics.h"
#include "ir2cl/legalise/passes.h"

#include <string.h>

// Hints, and what stands for their result.
typedef enum { GIVES_NOTHING, GIVES_ARGUMENT, GIVES_ZERO, GIVES_UNKNOWN_SIZE } Hint;

static const struct {
    const char *prefix;
    Hint hint;
} hints[] = {
    {"lifetime.", GIVES_NOTHING},
    {"dbg.", GIVES_NOTHING},
    {"assume", GIVES_NOTHING},
    {"donothing", GIVES_NOTHING},
    {"sideeffect", GIVES_NOTHING},
    {"prefetch", GIVES_NOTHING},
    {"fake.use", GIVES_NOTHING},
    {"pseudoprobe", GIVES_NOTHING},
    {"var.annotation", GIVES_NOTHING},
    {"experimental.noalias.scope.decl", GIVES_NOTHING},
    {"invariant.end", GIVES_NOTHING},
    {"stackrestore", GIVES_NOTHING},
    {"stacksave", GIVES_ZERO},
    {"invariant.start", GIVES_ZERO},
    {"is.constant", GIVES_ZERO},
    {"objectsize", GIVES_UNKNOWN_SIZE},
    {"expect", GIVES_ARGUMENT},
    {"annotation", GIVES_ARGUMENT},
    {"ptr.annotation", GIVES_ARGUMENT},
    {"launder.invariant.group", GIVES_ARGUMENT},
    {"strip.invariant.group", GIVES_ARGUMENT},
    {"ssa.copy", GIVES_ARGUMENT},
    {"canonicalize", GIVES_ARGUMENT},
    {"arithmetic.fence", GIVES_ARGUMENT},
};

// A reduction folds with an instruction, or else with another intrinsic.
static const struct {
    const char *name;
    LLVMOpcode opcode;
    const char *intrinsic;
} reductions[] = {
    {"add", LLVMAdd, NULL},   {"mul", LLVMMul, NULL},     {"and", LLVMAnd, NULL},
    {"or", LLVMOr, NULL},     {"xor", LLVMXor, NULL},     {"fadd", LLVMFAdd, NULL},
    {"fmul", LLVMFMul, NULL}, {"smin", 0, "smin"},        {"smax", 0, "smax"},
    {"umin", 0, "umin"},      {"umax", 0, "umax"},        {"fmin", 0, "minnum"},
    {"fmax", 0, "maxnum"},    {"fminimum", 0, "minimum"}, {"fmaximum", 0, "maximum"},
};

enum { MOST_ARGUMENTS = 4 };

// Gives what stands for the call's result, or for a part of it.
static Value refuse(Value call, const char *name, Type result) {
    report_at(call, "cocl can't translate 'llvm.%s'", name);
    return result == VOID ? NULL : LLVMConstNull(result);
}

static const Intrinsic *find_in(const Intrinsic *table, const char *name) {
    for (; table->name; table++)
        if (equal(table->name, name)) return table;
    return NULL;
}

// Half types compute in a type wide enough that rounding twice gives the same answer.
static Value call_maths(const char *function, const Value *arguments, unsigned count, Type result) {
    Value wide[MOST_ARGUMENTS];
    for (unsigned i = 0; i < count; i++) {
        Type type = LLVMTypeOf(arguments[i]);
        if (is_half(type))
            wide[i] = resize_float(arguments[i], equal(function, "fma") ? F64 : F32);
        else
            wide[i] = is_float(type) ? arguments[i] : resize_as(arguments[i], I32, true);
    }
    return resize_float(maths_call(function, wide, count), result);
}

static Value expand_scalar(Value call, const char *name, const Value *arguments, unsigned count,
                           Type result) {
    const Intrinsic *row = find_in(integer_intrinsics, name);
    if (!row) row = find_in(float_intrinsics, name);
    if (row) return row->expand(arguments, result, row->variant);
    const char *function = maths_function_for(name);
    if (!function || !is_float(result)) return refuse(call, name, result);
    return call_maths(function, arguments, count, result);
}

static Value insert_lane(Value vector, Value element, unsigned lane) {
    return LLVMBuildInsertElement(the_builder(), vector, element, int32(lane), "");
}

// The result is a vector, or a pair of vectors.
static Value expand_by_element(Value call, const char *name, const Value *arguments,
                               unsigned count) {
    Type type = LLVMTypeOf(call), types[2];
    Value vectors[2];
    bool is_pair = !is_vector(type);
    for (unsigned i = 0; i < (is_pair ? 2 : 1); i++) {
        vectors[i] = LLVMGetPoison(is_pair ? LLVMStructGetTypeAtIndex(type, i) : type);
        types[i] = LLVMGetElementType(LLVMTypeOf(vectors[i]));
    }
    Type scalar = is_pair ? LLVMStructType(types, 2, false) : types[0];
    for (unsigned lane = 0; lane < LLVMGetVectorSize(LLVMTypeOf(arguments[0])); lane++) {
        Value elements[MOST_ARGUMENTS];
        for (unsigned i = 0; i < count; i++)
            elements[i] =
                is_vector(LLVMTypeOf(arguments[i])) ? element_of(arguments[i], lane) : arguments[i];
        Value result = expand_scalar(call, name, elements, count, scalar);
        for (unsigned i = 0; i < (is_pair ? 2 : 1); i++)
            vectors[i] = insert_lane(vectors[i], is_pair ? field_of(result, i) : result, lane);
    }
    return is_pair ? pair_of(type, vectors[0], vectors[1]) : vectors[0];
}

static Value expand_reduction(Value call, const char *name, const Value *arguments,
                              unsigned count) {
    size_t row = 0;
    while (row < COUNT_OF(reductions) && !equal(reductions[row].name, name)) row++;
    if (row == COUNT_OF(reductions))
        return refuse(call, format("vector.reduce.%s", name), LLVMTypeOf(call));
    Value vector = arguments[count - 1], total = count == 2 ? arguments[0] : NULL;
    for (unsigned lane = 0; lane < LLVMGetVectorSize(LLVMTypeOf(vector)); lane++) {
        Value element = element_of(vector, lane);
        if (!total)
            total = element;
        else if (reductions[row].opcode)
            total = binary(reductions[row].opcode, total, element);
        else
            total = expand_scalar(call, reductions[row].intrinsic, ARGUMENTS(total, element),
                                  LLVMTypeOf(call));
    }
    return total;
}

static Value stand_in(Value call, Hint hint) {
    Type type = LLVMTypeOf(call);
    switch (hint) {
    case GIVES_ARGUMENT: return operand(call, 0);
    case GIVES_ZERO: return LLVMConstNull(type);
    case GIVES_UNKNOWN_SIZE: return like(call, is_exactly(operand(call, 1), 1) ? 0 : -1);
    default: return NULL;
    }
}

// The intrinsic's name without "llvm." and the overloaded types.
static const char *base_name(Value call) {
    size_t length;
    const char *name = LLVMIntrinsicGetName(LLVMGetIntrinsicID(LLVMGetCalledValue(call)), &length);
    return copy_text(name, length) + strlen("llvm.");
}

static Value expand(Value call) {
    if (!LLVMGetIntrinsicID(LLVMGetCalledValue(call)))
        return refuse(call, callee_name(call) + strlen("llvm."), LLVMTypeOf(call));
    const char *name = base_name(call);
    for (size_t i = 0; i < COUNT_OF(hints); i++)
        if (starts_with(name, hints[i].prefix)) return stand_in(call, hints[i].hint);
    if (ends_with(name, "trap"))
        return build_call(the_builder(), "__cocl_fault", VOID, ARGUMENTS(int32(FAULT_TRAP)));
    if (LLVMIsAMemIntrinsic(call)) {
        expand_memory_intrinsic(call, name);
        return NULL;
    }

    Value arguments[MOST_ARGUMENTS];
    unsigned count = LLVMGetNumArgOperands(call);
    if (count == 0 || count > MOST_ARGUMENTS || LLVMTypeOf(call) == VOID)
        return refuse(call, name, LLVMTypeOf(call));
    for (unsigned i = 0; i < count; i++) arguments[i] = operand(call, i);
    if (starts_with(name, "vector.reduce."))
        return expand_reduction(call, name + strlen("vector.reduce."), arguments, count);
    if (is_vector(LLVMTypeOf(arguments[0]))) return expand_by_element(call, name, arguments, count);
    return expand_scalar(call, name, arguments, count, LLVMTypeOf(call));
}

void lower_intrinsics(Translation *translation) {
    EACH(kernel, translation->kernels) {
        Values instructions = instructions_of(kernel);
        EACH(call, instructions) {
            const char *name = callee_name(call);
            if (!starts_with(name, "llvm.") || starts_with(name, "llvm.nvvm.read.ptx.sreg."))
                continue;
            before(call);
            Value result = expand(call);
            replace(call, LLVMTypeOf(call) == VOID ? NULL : result);
        }
    }
}
