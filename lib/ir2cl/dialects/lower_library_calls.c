// Rewrites the calls to C's maths library, and to NVIDIA's (libdevice), that lib/device does not
// define as they stand: libm's names, the functions that return a result through a pointer, and the
// integer functions. Clang makes the first from its built-ins, and IR from other front ends has all
// three.
//
// Needs to run before optimisation, so that the integer functions fold and no variable's address
// escapes. Leaves plain IR and calls that lib/device defines.
#include "ir2cl/dialects/passes.h"
#include "ir2cl/ir/expression.h"

#include <string.h>

// Each also has a float version, whose name ends in f.
static const char *const libm[] = {
    "acos",   "acosh",     "asin",      "asinh", "atan",      "atan2",  "atanh", "cbrt",
    "ceil",   "copysign",  "cos",       "cosh",  "erf",       "erfc",   "exp",   "exp10",
    "exp2",   "expm1",     "fabs",      "fdim",  "floor",     "fma",    "fmax",  "fmin",
    "fmod",   "hypot",     "ilogb",     "j0",    "j1",        "jn",     "ldexp", "lgamma",
    "llrint", "llround",   "log",       "log10", "log1p",     "log2",   "logb",  "lrint",
    "lround", "nearbyint", "nextafter", "pow",   "remainder", "rint",   "round", "scalbn",
    "sin",    "sinh",      "sqrt",      "tan",   "tanh",      "tgamma", "trunc", "y0",
    "y1",     "yn",
};

static const char *const through_pointers[] = {"sincos", "sincospi", "fast_sincos",
                                               "modf",   "frexp",    "remquo"};

typedef enum {
    AS_IS,
    WITH_ZERO,
    FIRST_SET,
    PRODUCT_24,
    SUM_OF_DIFFERENCE,
    MEAN_DOWN,
    MEAN_UP,
    PERMUTE
} CallRecipe;

static const struct {
    const char *name;
    CallRecipe recipe;
    const char *intrinsic;
    bool is_signed;
} integer_functions[] = {
    {"abs", WITH_ZERO, "llvm.abs", true},
    {"llabs", WITH_ZERO, "llvm.abs", true},
    {"clz", WITH_ZERO, "llvm.ctlz", false},
    {"clzll", WITH_ZERO, "llvm.ctlz", false},
    {"popc", AS_IS, "llvm.ctpop", false},
    {"popcll", AS_IS, "llvm.ctpop", false},
    {"brev", AS_IS, "llvm.bitreverse", false},
    {"brevll", AS_IS, "llvm.bitreverse", false},
    {"min", AS_IS, "llvm.smin", true},
    {"max", AS_IS, "llvm.smax", true},
    {"llmin", AS_IS, "llvm.smin", true},
    {"llmax", AS_IS, "llvm.smax", true},
    {"umin", AS_IS, "llvm.umin", false},
    {"umax", AS_IS, "llvm.umax", false},
    {"ullmin", AS_IS, "llvm.umin", false},
    {"ullmax", AS_IS, "llvm.umax", false},
    {"ffs", FIRST_SET, "llvm.cttz", false},
    {"ffsll", FIRST_SET, "llvm.cttz", false},
    {"mul24", PRODUCT_24, NULL, true},
    {"umul24", PRODUCT_24, NULL, false},
    {"sad", SUM_OF_DIFFERENCE, NULL, true},
    {"usad", SUM_OF_DIFFERENCE, NULL, false},
    {"hadd", MEAN_DOWN, NULL, true},
    {"uhadd", MEAN_DOWN, NULL, false},
    {"rhadd", MEAN_UP, NULL, true},
    {"urhadd", MEAN_UP, NULL, false},
    {"byte_perm", PERMUTE, NULL, false},
};

// The name in a list that `name` is, with or without a last f.
static const char *find_stem(const char *const *names, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++) {
        if (!starts_with(name, names[i])) continue;
        const char *rest = name + strlen(names[i]);
        if (equal(rest, "") || equal(rest, "f")) return names[i];
    }
    return NULL;
}

static Value integer_function(size_t row, Values x) {
    const char *name = integer_functions[row].intrinsic;
    bool is_signed = integer_functions[row].is_signed;
    Value a = x.items[0], b = x.count > 1 ? x.items[1] : a, no = LLVMConstNull(I1);
    switch (integer_functions[row].recipe) {
    case AS_IS: return intrinsic(name, x.items, (unsigned)x.count);
    case WITH_ZERO: return intrinsic(name, ARGUMENTS(a, no));
    case FIRST_SET:
        return choose(is_zero(a), a, plus(intrinsic(name, ARGUMENTS(a, no)), like(a, 1)));
    case PRODUCT_24: return times(low_bits(a, 24, is_signed), low_bits(b, 24, is_signed));
    case SUM_OF_DIFFERENCE: return plus(x.items[x.count - 1], distance(a, b, is_signed));
    case MEAN_DOWN:
        return plus(bit_and(a, b),
                    binary(is_signed ? LLVMAShr : LLVMLShr, bit_xor(a, b), like(a, 1)));
    case MEAN_UP:
        return minus(bit_or(a, b),
                     binary(is_signed ? LLVMAShr : LLVMLShr, bit_xor(a, b), like(a, 1)));
    default:
        return pure_call("__cocl_byte_perm", I32,
                         ARGUMENTS(a, b, bit_and(x.items[x.count - 1], int32(0x7777))));
    }
}

// lib/device returns both results. A call with no result of its own stores the first too.
static Value through_pointer(Value call, const char *stem, Values x) {
    bool returns = LLVMTypeOf(call) != VOID;
    unsigned inputs = (unsigned)x.count - (returns ? 1 : 2);
    Value both = maths_pair(stem, x.items, inputs), second = element_of(both, 1);
    if (equal(stem, "frexp") || equal(stem, "remquo")) second = convert(LLVMFPToSI, second, I32);
    if (!returns) LLVMBuildStore(the_builder(), element_of(both, 0), x.items[inputs]);
    LLVMBuildStore(the_builder(), second, x.items[x.count - 1]);
    return returns ? element_of(both, 0) : NULL;
}

static void lower_call(Value call) {
    const char *name = callee_name(call);
    bool is_libdevice = starts_with(name, "__nv_");
    if (is_libdevice) name += strlen("__nv_");
    Values x = arguments_of(call);
    if (!x.count) return;
    before(call);
    const char *stem = find_stem(through_pointers, COUNT_OF(through_pointers), name);
    if (stem && x.count > 1 && is_pointer(x.items[x.count - 1])) {
        replace(call, through_pointer(call, stem, x));
    } else if (is_libdevice) {
        size_t row = 0;
        while (row < COUNT_OF(integer_functions) && !equal(name, integer_functions[row].name))
            row++;
        if (row < COUNT_OF(integer_functions))
            replace(call, resize(integer_function(row, x), LLVMTypeOf(call)));
    } else if (find_stem(libm, COUNT_OF(libm), name) && LLVMTypeOf(call) != VOID) {
        const char *widened = starts_with(name, "lr") ? "l" : ""; // A long is a long long.
        replace(call, pure_call(format("__nv_%s%s", widened, name), LLVMTypeOf(call), x.items,
                                (unsigned)x.count));
    }
}

void lower_library_calls(Translation *translation) {
    Values functions = functions_of(translation->module);
    EACH(function, functions) {
        Values instructions = instructions_of(function);
        EACH(call, instructions) {
            if (*callee_name(call) && LLVMIsDeclaration(LLVMGetCalledValue(call))) lower_call(call);
        }
    }
}
