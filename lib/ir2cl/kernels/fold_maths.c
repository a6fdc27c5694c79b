// Replaces a maths function of constants, such as `cos(pi / 6)`, with its value, as nvcc does. The
// OpenCL compiler would see only the function's long body. The host's library, which computes the
// value, is within CUDA's bounds for all of these.
//
// Needs optimised kernels, in which the constants have reached the calls.
#include "ir2cl/ir/expression.h"
#include "ir2cl/kernels/passes.h"

#include <math.h>

// Rounding a long double's root to a double could miss the nearest one.
static long double square_root(long double x) { return sqrt((double)x); }

// Each also has a float version, whose name ends in f.
static const struct {
    const char *name;
    long double (*of_one)(long double);
    long double (*of_two)(long double, long double);
} functions[] = {
    {"acos", acosl, NULL},   {"asin", asinl, NULL}, {"atan", atanl, NULL},
    {"atan2", NULL, atan2l}, {"cbrt", cbrtl, NULL}, {"cos", cosl, NULL},
    {"cosh", coshl, NULL},   {"exp", expl, NULL},   {"exp2", exp2l, NULL},
    {"log", logl, NULL},     {"log2", log2l, NULL}, {"log10", log10l, NULL},
    {"pow", NULL, powl},     {"sin", sinl, NULL},   {"sinh", sinhl, NULL},
    {"tan", tanl, NULL},     {"tanh", tanhl, NULL}, {"sqrt", square_root, NULL},
    {"hypot", NULL, hypotl},
};

// Infinities, NaNs and denormals are left to the device, which may flush the last.
static bool is_ordinary(double x, bool is_float) {
    return x == 0 || (is_float ? isnormal((float)x) : isnormal(x));
}

static bool read_constant(Value value, bool is_float, double *x) {
    LLVMBool loses_bits;
    if (!LLVMIsAConstantFP(value)) return false;
    *x = LLVMConstRealGetDouble(value, &loses_bits);
    return is_ordinary(*x, is_float);
}

// NULL if the call is not one to fold.
static Value value_of(Value call) {
    const char *name = callee_name(call);
    if (!starts_with(name, "__nv_") || !LLVMGetNumArgOperands(call)) return NULL;
    bool is_float = LLVMTypeOf(call) == F32;
    double x, y;
    if (!read_constant(operand(call, 0), is_float, &x) ||
        !read_constant(operand(call, LLVMGetNumArgOperands(call) - 1), is_float, &y))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (!equal(name, format("__nv_%s%s", functions[i].name, is_float ? "f" : ""))) continue;
        long double exact =
            functions[i].of_one ? functions[i].of_one(x) : functions[i].of_two(x, y);
        double result = is_float ? (float)exact : (double)exact;
        return is_ordinary(result, is_float) ? LLVMConstReal(LLVMTypeOf(call), result) : NULL;
    }
    return NULL;
}

static bool fold_in(Value kernel) {
    bool folded = false;
    Values instructions = instructions_of(kernel);
    EACH(call, instructions) {
        Value value = value_of(call);
        if (value) replace(call, value);
        folded |= value != NULL;
    }
    return folded;
}

void fold_maths(Translation *translation) {
    for (Values left = translation->kernels; left.count;) {
        Values changed = {0};
        EACH(kernel, left)
            if (fold_in(kernel)) PUSH(changed, kernel);
        run_function_passes(changed, "sccp,instsimplify,adce");
        left = changed;
    }
}
