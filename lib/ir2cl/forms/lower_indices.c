// Needs lowered pointers. Leaves thread and block indices under lib/device's names, still abstract:
// each form says what they are.
#include "ir2cl/forms/forms.h"

#include <string.h>

static const struct {
    const char *ptx, *name;
} registers[] = {
    {"tid.", "thread"}, {"ntid.", "block_size"}, {"ctaid.", "block"}, {"nctaid.", "grid_size"}};

Value build_index(Builder builder, const char *name, char axis) {
    return build_pure_call(builder, format("__cocl_%s_%c", name, axis), I32, NO_ARGUMENTS);
}

static void lower_register(Value call) {
    const char *ptx = callee_name(call) + strlen(REGISTER_PREFIX);
    for (size_t i = 0; i < COUNT_OF(registers); i++) {
        if (!starts_with(ptx, registers[i].ptx)) continue;
        replace(call, build_index(before(call), registers[i].name, ptx[strlen(registers[i].ptx)]));
        return;
    }
    fail_at(call, "cocl can't translate the special register '%%%s'", ptx);
}

static bool is_index(Value value, const char *name, char axis) {
    return is_call_to(value, format("__cocl_%s_%c", name, axis));
}

// Whether an operation combines two values, either way round.
static bool combines(Value operation, LLVMOpcode opcode, Value *a, Value *b, bool swapped) {
    if (opcode_of(operation) != opcode) return false;
    *a = operand(operation, swapped);
    *b = operand(operation, !swapped);
    return true;
}

static bool is_global_index(Value sum, char axis) {
    Value product = NULL, thread = NULL, block = NULL, size = NULL;
    for (int order = 0; order < 4; order++)
        if (combines(sum, LLVMAdd, &product, &thread, order & 1) &&
            combines(product, LLVMMul, &block, &size, order & 2) &&
            is_index(thread, "thread", axis) && is_index(block, "block", axis) &&
            is_index(size, "block_size", axis))
            return true;
    return false;
}

// CUDA's usual index is unsigned and may wrap, which hides from a vectoriser that neighbouring
// threads touch neighbouring elements. lib/device knows when it can't.
static void name_global_indices(Value kernel) {
    Values instructions = instructions_of(kernel);
    EACH(sum, instructions) {
        for (char axis = 'x'; axis <= 'z' && opcode_of(sum) == LLVMAdd; axis++) {
            if (!is_global_index(sum, axis)) continue;
            Builder builder = before(sum);
            replace(sum, build_pure_call(builder, GLOBAL_INDEX_CALL, I32,
                                         ARGUMENTS(build_index(builder, "block", axis),
                                                   build_index(builder, "block_size", axis),
                                                   build_index(builder, "thread", axis))));
            break;
        }
    }
}

void lower_indices(Translation *translation) {
    EACH(kernel, translation->kernels) {
        Values instructions = instructions_of(kernel);
        EACH(call, instructions) {
            if (starts_with(callee_name(call), REGISTER_PREFIX)) lower_register(call);
        }
        name_global_indices(kernel);
    }
}
