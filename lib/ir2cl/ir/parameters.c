// Lays out a kernel's CUDA parameters in the parameter block: the bytes that a launch passes, with
// each parameter at the offset that CUDA would give it. Later passes ask here which parameter an
// offset belongs to, and what to call it.
#include "ir2cl/ir/kernel.h"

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
            report_at(LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function)),
                      "a kernel's parameters can take at most %d bytes", MOST_PARAMETER_BYTES);
        info->parameters[i] = (ImageParameter){(uint32_t)offset, (uint32_t)(end - offset)};
        const char *name = name_of(LLVMGetParam(function, i));
        kernel->parameters[i] =
            (Parameter){*name ? format("%s", name) : format("parameter%u", i),
                        !by_value_type(function, i) && has_attribute(function, i + 1, "noalias")};
    }
    info->parameter_bytes = (uint32_t)end;
}

// A copy in an alloca can be split into registers, even if the kernel changes it. LLVM takes the
// copy away again if it is only read.
void copy_struct_parameters(Value kernel) {
    for (unsigned i = 0; i < LLVMCountParams(kernel); i++) {
        Type type = by_value_type(kernel, i);
        if (!type) continue;
        Value parameter = LLVMGetParam(kernel, i);
        unsigned alignment = parameter_alignment(kernel, i);
        Builder builder = at_entry(kernel);
        Value copy = LLVMBuildAlloca(builder, type, name_of(parameter));
        LLVMSetAlignment(copy, alignment);
        LLVMReplaceAllUsesWith(parameter,
                               LLVMBuildPointerCast(builder, copy, LLVMTypeOf(parameter), ""));
        LLVMBuildMemCpy(builder, copy, alignment, parameter, alignment, int64(size_of(type)));
        LLVMRemoveEnumAttributeAtIndex(kernel, i + 1, attribute_kind("readnone"));
        LLVMRemoveEnumAttributeAtIndex(kernel, i + 1, attribute_kind("writeonly"));
        add_attribute_at(kernel, i + 1, "noalias");
        add_attribute_at(kernel, i + 1, "readonly");
    }
}

size_t parameter_at(const Kernel *kernel, uint32_t offset) {
    size_t i = kernel->info->parameter_count - 1;
    while (i > 0 && kernel->info->parameters[i].offset > offset) i--;
    return i;
}

const char *parameter_name(const Kernel *kernel, uint32_t offset) {
    size_t i = parameter_at(kernel, offset);
    uint32_t field = offset - kernel->info->parameters[i].offset;
    return field ? format("%s_%u", kernel->parameters[i].name, field) : kernel->parameters[i].name;
}
