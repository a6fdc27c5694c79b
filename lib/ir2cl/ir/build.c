// Builds calls and attributes, and places the one IR builder that all passes share. An instruction
// that is built beside another takes its source line, so that errors and the generated code can
// still name the CUDA line.
#include "ir2cl/ir/ir.h"

#include <stdlib.h>

#include <llvm-c/DebugInfo.h>

Builder the_builder(void) {
    static Builder builder;
    if (!builder) builder = LLVMCreateBuilder();
    return builder;
}

static Builder place(Block block, Value next, Value line_from) {
    Builder builder = the_builder();
    LLVMPositionBuilder(builder, block, next);
    LLVMSetCurrentDebugLocation2(builder, line_from ? LLVMInstructionGetDebugLoc(line_from) : NULL);
    return builder;
}

Builder before(Value instruction) {
    return place(LLVMGetInstructionParent(instruction), instruction, instruction);
}

Builder after(Value instruction) {
    Value next = LLVMGetNextInstruction(instruction);
    while (next && LLVMIsAPHINode(next)) next = LLVMGetNextInstruction(next);
    return place(LLVMGetInstructionParent(instruction), next, instruction);
}

Builder at_end(Block block) { return place(block, NULL, LLVMGetLastInstruction(block)); }

Builder at_entry(Value function) {
    Block entry = LLVMGetEntryBasicBlock(function);
    return place(entry, LLVMGetFirstInstruction(entry), NULL);
}

void add_attribute_at(Value function, LLVMAttributeIndex index, const char *name) {
    LLVMAddAttributeAtIndex(
        function, index, LLVMCreateEnumAttribute(LLVMGetGlobalContext(), attribute_kind(name), 0));
}

void add_attribute(Value function, const char *name) {
    add_attribute_at(function, WHOLE_FUNCTION, name);
}

void remove_attribute(Value function, const char *name) {
    LLVMRemoveEnumAttributeAtIndex(function, WHOLE_FUNCTION, attribute_kind(name));
}

Value build_call(Builder builder, const char *name, Type result, Value *arguments, unsigned count) {
    LLVMModuleRef module =
        LLVMGetGlobalParent(LLVMGetBasicBlockParent(LLVMGetInsertBlock(builder)));
    Type *types = NEW(Type, count);
    for (unsigned i = 0; i < count; i++) types[i] = LLVMTypeOf(arguments[i]);
    Type type = LLVMFunctionType(result, types, count, false);
    free((void *)types);
    Value function = LLVMGetNamedFunction(module, name);
    if (!function) {
        function = LLVMAddFunction(module, name, type);
        add_attribute(function, "nounwind");
    }
    return LLVMBuildCall2(builder, type, function, arguments, count, "");
}

Value build_pure_call(Builder builder, const char *name, Type result, Value *arguments,
                      unsigned count) {
    Value call = build_call(builder, name, result, arguments, count);
    Value function = LLVMGetCalledValue(call);
    if (LLVMIsDeclaration(function)) {
        add_attribute(function, "memory"); // Its value, 0, means none.
        add_attribute(function, "willreturn");
        remove_attribute(function, "convergent");
    }
    return call;
}

Value build_offset(Builder builder, Value pointer, Value bytes) {
    return LLVMBuildGEP2(builder, I8, pointer, &bytes, 1, "");
}

void add_incoming(Value phi, Value value, Block from) { LLVMAddIncoming(phi, &value, &from, 1); }
