// Needs optimised kernels. Leaves their parameters unused: each is read from its place in the
// parameter block, __cocl_parameters(), which is never written and whose address never escapes.
#include "ir2cl/kernel.h"

enum { MOST_PARAMETER_BYTES = 32764 }; // CUDA's own limit

static LLVMAttributeRef parameter_attribute(Value function, unsigned index, const char *name) {
    return LLVMGetEnumAttributeAtIndex(function, index + 1, attribute_kind(name));
}

Type by_value_type(Value function, unsigned index) {
    LLVMAttributeRef attribute = parameter_attribute(function, index, "byval");
    return attribute ? LLVMGetTypeAttributeValue(attribute) : NULL;
}

static Type parameter_type(Value function, unsigned index) {
    Type type = by_value_type(function, index);
    return type ? type : LLVMTypeOf(LLVMGetParam(function, index));
}

unsigned parameter_alignment(Value function, unsigned index) {
    LLVMAttributeRef stated = parameter_attribute(function, index, "align");
    if (stated && by_value_type(function, index))
        return (unsigned)LLVMGetEnumAttributeValue(stated);
    return LLVMABIAlignmentOfType(data_layout(), parameter_type(function, index));
}

void lay_out_parameters(Kernel *kernel) {
    Value function = kernel->function;
    ImageKernel *info = kernel->info;
    info->parameter_count = LLVMCountParams(function);
    info->parameters = NEW(ImageParameter, info->parameter_count);
    kernel->parameters = NEW(Parameter, info->parameter_count);
    uint64_t end = 0;
    for (unsigned i = 0; i < info->parameter_count; i++) {
        uint64_t offset = round_up(end, parameter_alignment(function, i));
        end = offset + size_of(parameter_type(function, i));
        if (end > MOST_PARAMETER_BYTES)
            fail_at(LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function)),
                    "a kernel's parameters can take at most %d bytes", MOST_PARAMETER_BYTES);
        info->parameters[i] = (ImageParameter){(uint32_t)offset, (uint32_t)(end - offset)};
        const char *name = name_of(LLVMGetParam(function, i));
        kernel->parameters[i] =
            (Parameter){*name ? format("%s", name) : format("parameter%u", i),
                        !by_value_type(function, i) && has_attribute(function, i + 1, "noalias")};
    }
    info->parameter_bytes = (uint32_t)end;
}

// In order of generality.
typedef enum { READ_BY_FIELD, READ_BY_INDEX, NEEDS_COPY } Usage;

static Usage usage_of(Value pointer) {
    Usage worst = READ_BY_FIELD;
    Values users = users_of(pointer);
    EACH(user, users) {
        Usage usage = NEEDS_COPY;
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
            Usage usage = usage_of(parameter);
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
