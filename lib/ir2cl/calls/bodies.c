// Copies, inlines and empties the bodies of functions, as bodies.h describes.
#include "ir2cl/calls/bodies.h"

#include "ir2cl/ir/kernel.h"

#include <string.h>

void copy_struct_arguments(Value function) {
    copy_struct_parameters(function);
    Values calls = users_of(function);
    for (unsigned i = 1; i <= LLVMCountParams(function); i++) {
        EACH(call, calls) LLVMRemoveCallSiteEnumAttribute(call, i, attribute_kind("byval"));
        LLVMRemoveEnumAttributeAtIndex(function, i, attribute_kind("byval"));
    }
}

// What LLVM knew of one activation's memory is untrue of a stack that all of them share.
static void forget_aliasing(Value instruction) {
    static const char *const kinds[] = {"tbaa", "tbaa.struct", "alias.scope", "noalias"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        LLVMSetMetadata(instruction, LLVMGetMDKindID(kinds[i], (unsigned)strlen(kinds[i])), NULL);
    // A tail call is taken not to use the caller's variables.
    if (LLVMIsACallInst(instruction)) LLVMSetTailCall(instruction, false);
}

Body copy_body(Value function, Values arguments, Value into) {
    Map copies = {0};
    EACH(argument, arguments)
        map_put(&copies, LLVMGetParam(function, (unsigned)argument_index), argument);
    clone_blocks(blocks_of(function), into, &copies);
    Body body = {.entry = LLVMValueAsBasicBlock(
                     map_get(&copies, LLVMBasicBlockAsValue(LLVMGetEntryBasicBlock(function))))};
    Values originals = instructions_of(function);
    EACH(original, originals) {
        Value copy = map_get(&copies, original);
        forget_aliasing(copy);
        if (LLVMIsAReturnInst(copy)) PUSH(body.returns, copy);
        if (LLVMIsAAllocaInst(copy) && LLVMIsAConstantInt(operand(copy, 0)))
            PUSH(body.allocas, copy);
        if (starts_with(callee_name(copy), "llvm.lifetime.")) replace(copy, NULL);
    }
    return body;
}

void inline_marked(LLVMModuleRef module) {
    run_llvm_passes(module, "globaldce,cgscc(inline<only-mandatory>,function(sroa,instsimplify,"
                            "simplifycfg)),globaldce");
}

Value empty_kernel(Value kernel) {
    Value end = LLVMBuildRetVoid(at_end(LLVMInsertBasicBlock(LLVMGetEntryBasicBlock(kernel), "")));
    run_function_passes(one_value(kernel), "simplifycfg");
    return end;
}
