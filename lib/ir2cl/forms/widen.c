// Guesses whether a CPU's compiler can vectorise a stretch of straight code across threads, in the
// lanes form, and whether that pays. Where it does, the code is put into terms that the vectoriser
// can widen.
#include "ir2cl/forms/widen.h"

#include "ir2cl/analysis/sync.h"
#include "ir2cl/ir/primitives.h"

// What vectorising saves or costs, in plain instructions. A scattered load also wastes the cache,
// if a thread would have gone on to use the rest of the line.
enum { FUNCTION_GAIN = 20, NEAR_LOAD_COST = 5, SCATTER_COST = 30, NEAR_BYTES = 32 };

static bool is_vector(Value value) {
    return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMVectorTypeKind;
}

static Value data_of(Value access) {
    return LLVMIsAStoreInst(access) ? operand(access, 0) : access;
}

static const struct {
    const char *scalar, *widened;
} divisions[] = {
    {"__cocl_sdiv32", "__cocl_lanes_sdiv32"},
    {"__cocl_udiv32", "__cocl_lanes_udiv32"},
    {"__cocl_srem32", "__cocl_lanes_srem32"},
    {"__cocl_urem32", "__cocl_lanes_urem32"},
};

// The device function that does this division in a way that vectorises, else NULL.
static const char *widened_division(Value call) {
    const char *name = callee_name(call);
    for (size_t i = 0; *name && i < COUNT_OF(divisions); i++)
        if (equal(name, divisions[i].scalar)) return divisions[i].widened;
    return NULL;
}

static bool can_widen(Value instruction) {
    Value pointer = address_of(instruction);
    if (pointer) return is_plain_access(instruction) && space_of(pointer) != SPACE_GENERIC;
    if (LLVMIsACallInst(instruction) &&
        (!is_pure_call(instruction) || primitive_of(instruction) == PRIMITIVE_LOOK_UP))
        return false;
    return !is_vector(instruction) || LLVMIsAInsertElementInst(instruction);
}

static int64_t access_cost(Strides *strides, Value access) {
    Value data = data_of(access);
    int64_t stride = stride_of(strides, address_of(access));
    bool is_load = LLVMIsALoadInst(access) != NULL;
    int64_t parts = is_vector(data) ? LLVMGetVectorSize(LLVMTypeOf(data)) : 1;
    if ((is_load && !stride) || (parts == 1 && stride == (int64_t)size_of(LLVMTypeOf(data))))
        return 0;
    bool is_near = stride >= -NEAR_BYTES && stride <= NEAR_BYTES;
    return parts * (is_load && is_near ? NEAR_LOAD_COST : SCATTER_COST);
}

static int64_t gain_of(Strides *strides, Value instruction) {
    if (address_of(instruction)) return 1 - access_cost(strides, instruction);
    if (LLVMIsACallInst(instruction) && is_uniform(strides->warp, instruction)) return 0;
    bool is_function =
        starts_with(callee_name(instruction), "__nv_") || widened_division(instruction);
    return is_function ? FUNCTION_GAIN : 1;
}

bool gains_from_vectors(Strides *strides, Values stretch) {
    int64_t gain = 0;
    EACH(instruction, stretch) {
        if (!can_widen(instruction)) return false;
        gain += gain_of(strides, instruction);
    }
    return gain > 0;
}

Value scattered_store_in(Strides *strides, Values stretch) {
    EACH(store, stretch)
        if (LLVMIsAStoreInst(store) && access_cost(strides, store)) return store;
    return NULL;
}

static Value element_address(Value access, unsigned index) {
    uint64_t bytes = size_of(LLVMGetElementType(LLVMTypeOf(data_of(access))));
    return build_offset(before(access), address_of(access), int64(index * bytes));
}

static void split_access(Value access) {
    Type type = LLVMTypeOf(data_of(access));
    Value whole = LLVMIsALoadInst(access) ? LLVMGetPoison(type) : NULL;
    for (unsigned i = 0; i < LLVMGetVectorSize(type); i++) {
        Value pointer = element_address(access, i);
        Builder builder = before(access);
        if (whole) {
            Value part = LLVMBuildLoad2(builder, LLVMGetElementType(type), pointer, "");
            if (is_steady(access)) mark_steady(part);
            whole = LLVMBuildInsertElement(builder, whole, part, int32(i), "");
        } else {
            LLVMBuildStore(builder, LLVMBuildExtractElement(builder, data_of(access), int32(i), ""),
                           pointer);
        }
    }
    replace(access, whole);
}

void widen(Value instruction) {
    if (address_of(instruction) && is_vector(data_of(instruction))) {
        split_access(instruction);
    } else if (widened_division(instruction)) {
        replace(instruction,
                build_pure_call(before(instruction), widened_division(instruction), I32,
                                ARGUMENTS(operand(instruction, 0), operand(instruction, 1))));
    }
}

void keep_scalar(Value place) {
    build_call(before(place), "__cocl_stay_scalar", VOID, NO_ARGUMENTS);
}
