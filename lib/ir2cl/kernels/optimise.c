// Runs LLVM's optimiser on the kernels, and joins neighbouring accesses into vectors. Only then
// does it report what has no translation, since dead code may hold anything.
//
// Needs inlined kernels. Leaves them calling only declared functions, with local arrays of constant
// size.
#include "ir2cl/ir/llvm_versions.h"
#include "ir2cl/kernels/passes.h"

#include <string.h>

static void check(Value call) {
    const char *name = callee_name(call);
    Value callee = LLVMGetCalledValue(call);
    if (starts_with(name, UNSUPPORTED_PREFIX))
        fail_at(call, "%s", name + strlen(UNSUPPORTED_PREFIX));
    if (LLVMIsAInlineAsm(callee)) fail_at(call, "cocl can't translate this inline assembly");
    if (!*name) fail_at(call, "cocl can't translate this call through a pointer");
    if (!LLVMIsDeclaration(callee))
        fail_at(call, "cocl can't translate this call to '%s'", demangle(name));
}

void optimise(Translation *translation) {
    run_llvm_passes(translation->module,
                    "default<O3>,function(load-store-vectorizer,early-cse,adce),globaldce");
    EACH(kernel, translation->kernels) {
        Values instructions = instructions_of(kernel);
        EACH(instruction, instructions) expand_masked_access(instruction);
        instructions = instructions_of(kernel);
        EACH(instruction, instructions) {
            if (LLVMIsACallInst(instruction)) check(instruction);
            if (LLVMIsAAllocaInst(instruction) && !LLVMIsAConstantInt(operand(instruction, 0)))
                fail_at(instruction, "cocl can't translate an array whose size is not a constant");
        }
    }
}
