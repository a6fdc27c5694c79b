// Gives threadIdx, blockIdx, blockDim and gridDim their values. They arrive as external variables,
// so that programs can copy them and take their addresses.
//
// Needs each kernel as one function. Leaves each as a variable of the kernel, filled from the
// special registers, and in registers itself unless its address is kept.
#include "ir2cl/ir/threads.h"
#include "ir2cl/kernels/passes.h"

static const struct {
    const char *variable, *special_register;
} indices[] = {
    {"threadIdx", "tid"},
    {"blockIdx", "ctaid"},
    {"blockDim", "ntid"},
    {"gridDim", "nctaid"},
};

static Value build_copy(Value function, const char *name, const char *special_register) {
    Builder builder = at_entry(function);
    Value copy = LLVMBuildAlloca(builder, LLVMArrayType2(I32, 3), name);
    for (unsigned axis = 0; axis < 3; axis++) {
        Value index = index_register(special_register, "xyz"[axis]);
        LLVMBuildStore(builder, index, build_offset(builder, copy, int64(axis * size_of(I32))));
    }
    return copy;
}

static void lower_uses(Value function, Value variable, const char *special_register) {
    Value copy = NULL;
    Values instructions = instructions_of(function);
    EACH(user, instructions) {
        for (unsigned i = 0; i < operand_count(user); i++) {
            uint64_t offset = 0;
            Value used = operand(user, i);
            if (!LLVMIsAConstantExpr(used) || strip_offsets(used, &offset) != variable) continue;
            if (!copy) copy = build_copy(function, name_of(variable), special_register);
            set_use(user, i, build_offset(before(place_of_use(user, i)), copy, int64(offset)));
        }
    }
}

void lower_index_variables(Translation *translation) {
    Values functions = functions_of(translation->module);
    for (size_t i = 0; i < COUNT_OF(indices); i++) {
        Value variable = LLVMGetNamedGlobal(translation->module, indices[i].variable);
        if (!variable || !LLVMIsDeclaration(variable)) continue;
        EACH(function, functions) lower_uses(function, variable, indices[i].special_register);
    }
    run_llvm_passes(translation->module, "function(sroa,dce),globaldce");
}
