// Makes a kernel read its parameters from the parameter block, the bytes that a launch passes. A
// field of a struct and a plain parameter then look alike to the passes that choose OpenCL's
// arguments.
//
// Needs optimised kernels. Leaves their parameters unused: each is loaded from its place in
// __cocl_parameters(), which is never written and whose address never escapes.
#include "ir2cl/ir/kernel.h"
#include "ir2cl/legalise/passes.h"

// In order of generality.
typedef enum { READ_BY_FIELD, READ_BY_INDEX, NEEDS_COPY } ParameterUsage;

static ParameterUsage usage_of(Value pointer) {
    ParameterUsage worst = READ_BY_FIELD;
    Values users = users_of(pointer);
    EACH(user, users) {
        ParameterUsage usage = NEEDS_COPY;
        if (LLVMIsALoadInst(user)) {
            usage = READ_BY_FIELD;
        } else if (LLVMIsAMemCpyInst(user) && operand(user, 0) != pointer) {
            usage = READ_BY_INDEX; // A long copy becomes a loop.
        } else if (LLVMIsAGetElementPtrInst(user)) {
            usage = usage_of(user);
            if (usage == READ_BY_FIELD && steps_of(user).varying.count) usage = READ_BY_INDEX;
        }
        if (usage > worst) worst = usage;
    }
    return worst;
}

static void note_indexed(Kernel *kernel, ImageParameter place, unsigned alignment) {
    if (!kernel->indexed_end) kernel->indexed_begin = place.offset;
    kernel->indexed_end = place.offset + place.size;
    if (alignment > kernel->indexed_alignment) kernel->indexed_alignment = alignment;
}

static void flatten(Kernel *kernel) {
    Value function = kernel->function;
    Value block = build_pure_call(at_entry(function), "__cocl_parameters",
                                  pointer_type(SPACE_GENERIC), NO_ARGUMENTS);
    for (unsigned i = 0; i < LLVMCountParams(function); i++) {
        Value parameter = LLVMGetParam(function, i);
        ImageParameter place = kernel->info->parameters[i];
        unsigned alignment = parameter_alignment(function, i);
        Builder builder = after(block);
        Value value = build_offset(builder, block, int64(place.offset));
        if (!by_value_type(function, i)) {
            value = LLVMBuildLoad2(builder, LLVMTypeOf(parameter), value, "");
        } else {
            ParameterUsage usage = usage_of(parameter);
            if (usage != READ_BY_FIELD) note_indexed(kernel, place, alignment);
            if (usage == NEEDS_COPY) {
                Value copy = LLVMBuildAlloca(builder, by_value_type(function, i), "");
                LLVMSetAlignment(copy, alignment);
                LLVMBuildMemCpy(builder, copy, alignment, value, alignment, int64(place.size));
                value = copy;
            }
            value = LLVMBuildPointerCast(builder, value, LLVMTypeOf(parameter), "");
        }
        LLVMReplaceAllUsesWith(parameter, value);
    }
}

void flatten_parameters(Translation *translation) {
    for (size_t i = 0; i < translation->kernels.count; i++) flatten(&translation->details[i]);
}
