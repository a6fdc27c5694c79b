// Turns the reads of threadIdx, blockIdx, blockDim, gridDim and the lane's number into primitives
// (ir/primitives.h). Those are still abstract, because each form has its own way to map threads to
// work-items.
//
// Needs lowered pointers. Leaves no intrinsic of NVVM's, and reports any other special register.
#include "ir2cl/forms/forms.h"
#include "ir2cl/forms/passes.h"

#include <string.h>

static const struct {
    const char *ptx;
    Primitive index;
} registers[] = {
    {"tid.", PRIMITIVE_THREAD},
    {"ntid.", PRIMITIVE_BLOCK_SIZE},
    {"ctaid.", PRIMITIVE_BLOCK},
    {"nctaid.", PRIMITIVE_GRID_SIZE},
};

static void lower_register(Value call) {
    const char *ptx = callee_name(call) + strlen(REGISTER_PREFIX);
    for (size_t i = 0; i < COUNT_OF(registers); i++) {
        if (!starts_with(ptx, registers[i].ptx)) continue;
        unsigned axis = (unsigned)(ptx[strlen(registers[i].ptx)] - 'x');
        if (axis >= AXIS_COUNT) break;
        replace(call, build_index(before(call), registers[i].index, axis));
        return;
    }
    report_at(call, "cocl can't translate the special register '%%%s'", ptx);
    replace(call, zero_for(call));
}

// Whether an operation combines two values, either way round.
static bool combines(Value operation, LLVMOpcode opcode, Value *a, Value *b, bool swapped) {
    if (opcode_of(operation) != opcode) return false;
    *a = operand(operation, swapped);
    *b = operand(operation, !swapped);
    return true;
}

static bool is_global_index(Value sum, unsigned axis) {
    Value product = NULL, thread = NULL, block = NULL, size = NULL;
    for (int order = 0; order < 4; order++)
        if (combines(sum, LLVMAdd, &product, &thread, order & 1) &&
            combines(product, LLVMMul, &block, &size, order & 2) &&
            is_index(thread, PRIMITIVE_THREAD, axis) && is_index(block, PRIMITIVE_BLOCK, axis) &&
            is_index(size, PRIMITIVE_BLOCK_SIZE, axis))
            return true;
    return false;
}

// CUDA's usual index is unsigned and may wrap, which hides from a vectoriser that neighbouring
// threads touch neighbouring elements. lib/device knows when it can't.
static void name_global_indices(Value kernel) {
    TEMPORARY Values instructions = instructions_of(kernel);
    EACH(sum, instructions) {
        for (unsigned axis = 0; axis < AXIS_COUNT && opcode_of(sum) == LLVMAdd; axis++) {
            if (!is_global_index(sum, axis)) continue;
            Builder builder = before(sum);
            replace(sum, build_primitive(builder, PRIMITIVE_GLOBAL_INDEX, I32,
                                         ARGUMENTS(build_index(builder, PRIMITIVE_BLOCK, axis),
                                                   build_index(builder, PRIMITIVE_BLOCK_SIZE, axis),
                                                   build_index(builder, PRIMITIVE_THREAD, axis))));
            break;
        }
    }
}

void lower_indices(Translation *translation) {
    EACH(kernel, translation->kernels) {
        TEMPORARY Values instructions = instructions_of(kernel);
        EACH(call, instructions) {
            if (starts_with(callee_name(call), REGISTER_PREFIX))
                lower_register(call);
            else if (is_call_to(call, "__cocl_lane"))
                replace(call, build_primitive(before(call), PRIMITIVE_LANE, I32, NO_ARGUMENTS));
        }
        name_global_indices(kernel);
    }
}
