// Describes the operations on floats, in a table, and turns a careful one into a bare one. The
// terms are those of operations.h.
#include "ir2cl/denormals/operations.h"

#include "ir2cl/ir/expression.h"

static const Operation calls[] = {
    {"__cocl_fusable_f32", "__cocl_mad_f32", MULTIPLY_ADD, 9, 0},
    {"__nv_fmaf", "__cocl_flushing_fmaf", MULTIPLY_ADD, 9, 0},
    {"__nv_fminf", "__cocl_bare_fminf", EXTREME, 8, 0},
    {"__nv_fmaxf", "__cocl_bare_fmaxf", EXTREME, 8, 0},
    {"__nv_fabsf", "__cocl_bare_fabsf", SIGN, 0, 0},
    {"__nv_sqrtf", NULL, FUNCTION, 0, -75},
    {"__nv_rsqrtf", "__cocl_bare_rsqrtf", FUNCTION, 4, -65},
    {"__cocl_div_f32", NULL, FUNCTION, 0, LEAST_DENORMAL},
    {"__cocl_fast_fdividef", NULL, FUNCTION, 0, LEAST_DENORMAL},
    {"__nv_fast_fdividef", NULL, FUNCTION, 0, LEAST_DENORMAL},
    {"__nv_expf", NULL, FUNCTION, 0, LEAST_DENORMAL},
    {"__nv_exp2f", NULL, FUNCTION, 0, LEAST_DENORMAL},
    {"__nv_fast_expf", NULL, FUNCTION, 0, LEAST_DENORMAL},
    {"__nv_saturatef", NULL, FUNCTION, 0, LEAST_DENORMAL},
    {"__cocl_f16_to_f32", NULL, FUNCTION, 0, -24},
    {"__cocl_i32_to_f32", NULL, FUNCTION, 0, 0},
    {"__cocl_u32_to_f32", NULL, FUNCTION, 0, 0},
    {"__cocl_i64_to_f32", NULL, FUNCTION, 0, 0},
    {"__cocl_u64_to_f32", NULL, FUNCTION, 0, 0},
    {"__nv_floorf", NULL, FUNCTION, 0, 0},
    {"__nv_ceilf", NULL, FUNCTION, 0, 0},
    {"__nv_truncf", NULL, FUNCTION, 0, 0},
    {"__nv_rintf", NULL, FUNCTION, 0, 0},
    {"__nv_roundf", NULL, FUNCTION, 0, 0},
};

static const Operation *call_named(const char *name) {
    static Map by_name;
    for (size_t i = by_name.count ? COUNT_OF(calls) : 0; i < COUNT_OF(calls); i++) {
        map_put_text(&by_name, calls[i].name, &calls[i]);
        if (calls[i].bare_name) map_put_text(&by_name, calls[i].bare_name, &calls[i]);
    }
    return map_get_text(&by_name, name);
}

const Operation *operation_of(Value value) {
    static const Operation sum = {.kind = SUM, .overhead = 5},
                           product = {.kind = PRODUCT, .overhead = 5},
                           comparison = {.kind = COMPARISON, .overhead = 7}, sign = {.kind = SIGN},
                           choice = {.kind = CHOICE},
                           logic = {.kind = FUNCTION, .least = LEAST_DENORMAL};
    if (!LLVMIsAInstruction(value)) return NULL;
    switch (opcode_of(value)) {
    case LLVMFAdd:
    case LLVMFSub: return &sum;
    case LLVMFMul: return &product;
    case LLVMFNeg: return &sign;
    case LLVMFCmp: {
        LLVMRealPredicate predicate = LLVMGetFCmpPredicate(value);
        return predicate == LLVMRealORD || predicate == LLVMRealUNO ? &logic : &comparison;
    }
    case LLVMSelect: return &choice;
    case LLVMAnd:
    case LLVMOr:
    case LLVMXor: return LLVMTypeOf(value) == I1 ? &logic : NULL;
    case LLVMCall: return call_named(callee_name(value));
    default: return NULL;
    }
}

static unsigned bare_mark(void) {
    static const char name[] = "cocl.bare";
    return LLVMGetMDKindID(name, sizeof name - 1);
}

void make_bare(Value instruction) {
    const char *name = operation_of(instruction)->bare_name;
    if (!LLVMIsACallInst(instruction))
        LLVMSetMetadata(instruction, bare_mark(), LLVMMDNode(NULL, 0));
    if (!name) return;
    // The call is changed in place, since plans refer to it.
    Values arguments = arguments_of(instruction);
    before(instruction);
    Value model = pure_call(name, F32, arguments.items, (unsigned)arguments.count);
    LLVMSetOperand(instruction, (unsigned)arguments.count, LLVMGetCalledValue(model));
    replace(model, NULL);
}

bool is_bare(Value instruction) { return LLVMGetMetadata(instruction, bare_mark()) != NULL; }
