// Hides the differences between the versions of LLVM that cocl builds with. LLVM 19 marks kernels
// in nvvm.annotations and has barrier0. LLVM 22 has a calling convention, attributes and
// barrier.cta, and rewrites the old spellings as it reads them.
#include "ir2cl/ir/llvm_versions.h"

#include <llvm/Config/llvm-config.h>
#include <stdlib.h>
#include <string.h>

static uint64_t annotation(Value function, const char *key) {
    LLVMModuleRef module = LLVMGetGlobalParent(function);
    unsigned count = LLVMGetNamedMetadataNumOperands(module, "nvvm.annotations");
    Value *nodes = NEW(Value, count);
    LLVMGetNamedMetadataOperands(module, "nvvm.annotations", nodes);
    uint64_t found = 0;
    for (unsigned n = 0; n < count; n++) {
        if (operand_count(nodes[n]) == 0 || operand(nodes[n], 0) != function) continue;
        for (unsigned i = 1; i + 1 < operand_count(nodes[n]); i += 2) {
            Value name = operand(nodes[n], i), value = operand(nodes[n], i + 1);
            unsigned length = 0;
            const char *text = name ? LLVMGetMDString(name, &length) : NULL;
            if (text && equal(copy_text(text, length), key) && LLVMIsAConstantInt(value))
                found = LLVMConstIntGetZExtValue(value);
        }
    }
    free((void *)nodes);
    return found;
}

const char *string_attribute(Value function, const char *name) {
    LLVMAttributeRef attribute =
        LLVMGetStringAttributeAtIndex(function, WHOLE_FUNCTION, name, (unsigned)strlen(name));
    unsigned length = 0;
    const char *text = attribute ? LLVMGetStringAttributeValue(attribute, &length) : "";
    return copy_text(text, length);
}

bool is_kernel(Value function) {
    return LLVMGetFunctionCallConv(function) == LLVMPTXKernelCallConv ||
           annotation(function, "kernel");
}

bool is_texture_reference(Value variable) {
    return annotation(variable, "texture") || annotation(variable, "surface");
}

// The product of a size's axes, or 0 if it has none. As an attribute it is "x,y,z".
static uint64_t threads_in(Value kernel, const char *size) {
    char *axes = format("%s", string_attribute(kernel, format("nvvm.%s", size)));
    uint64_t threads = 0;
    for (int axis = 'x'; axis <= 'z'; axis++) {
        uint64_t extent = *axes ? strtoul(axes + (*axes == ','), &axes, 10)
                                : annotation(kernel, format("%s%c", size, axis));
        if (extent) threads = (threads ? threads : 1) * extent;
    }
    return threads;
}

uint32_t most_threads(Value kernel) {
    uint64_t required = threads_in(kernel, "reqntid");
    return (uint32_t)(required ? required : threads_in(kernel, "maxntid"));
}

static const struct {
    const char *name;
    BarrierKind kind;
    bool is_numbered;
} barriers[] = {
    {"llvm.nvvm.barrier0", BARRIER_PLAIN, false},
    {"llvm.nvvm.barrier0.popc", BARRIER_COUNT, false},
    {"llvm.nvvm.barrier0.and", BARRIER_AND, false},
    {"llvm.nvvm.barrier0.or", BARRIER_OR, false},
    {"llvm.nvvm.bar.sync", BARRIER_PLAIN, true},
    {"llvm.nvvm.barrier.sync", BARRIER_PLAIN, true},
    {"llvm.nvvm.barrier.cta.sync.all", BARRIER_PLAIN, true},
    {"llvm.nvvm.barrier.cta.sync.aligned.all", BARRIER_PLAIN, true},
    {"llvm.nvvm.barrier.cta.red.popc.aligned.all", BARRIER_COUNT, true},
    {"llvm.nvvm.barrier.cta.red.and.aligned.all", BARRIER_AND, true},
    {"llvm.nvvm.barrier.cta.red.or.aligned.all", BARRIER_OR, true},
};

BarrierKind barrier_kind(Value call) {
    for (size_t i = 0; i < COUNT_OF(barriers); i++)
        if (is_call_to(call, barriers[i].name) &&
            (!barriers[i].is_numbered || LLVMIsAConstantInt(operand(call, 0))))
            return barriers[i].kind;
    return NO_BARRIER;
}

Value case_value(Value branch, unsigned successor) {
#if LLVM_VERSION_MAJOR >= 22
    return LLVMGetSwitchCaseValue(branch, successor);
#else
    return operand(branch, 2 * successor);
#endif
}

void expand_masked_access(Value call) {
    bool loads = starts_with(callee_name(call), "llvm.masked.load.");
    if (!loads && !starts_with(callee_name(call), "llvm.masked.store.")) return;
    Value mask = operand(call, loads ? 1 : 2), vector = operand(call, loads ? 2 : 0);
    if (LLVMGetNumArgOperands(call) != 3 || !LLVMIsAConstant(mask)) return;
    Builder builder = before(call);
    Type element = LLVMGetElementType(LLVMTypeOf(vector));
    for (unsigned i = 0; i < LLVMGetVectorSize(LLVMTypeOf(vector)); i++) {
        if (LLVMIsNull(LLVMGetAggregateElement(mask, i))) continue;
        Value address =
            build_offset(builder, operand(call, loads ? 0 : 1), int64(i * size_of(element)));
        if (loads)
            vector = LLVMBuildInsertElement(
                builder, vector, LLVMBuildLoad2(builder, element, address, ""), int32(i), "");
        else
            LLVMBuildStore(builder, LLVMBuildExtractElement(builder, vector, int32(i), ""),
                           address);
    }
    replace(call, loads ? vector : NULL);
}
