// Runs LLVM's own optimisation passes, on a module or on some of its functions. They use the cost
// model of LLVM's NVIDIA target, because it knows that the threads of a warp may take different
// branches.
#include "ir2cl/ir/ir.h"

#include <llvm-c/Support.h>
#include <llvm-c/TargetMachine.h>
#include <llvm-c/Transforms/PassBuilder.h>

// Loops of unknown length are left for the OpenCL compiler, which knows the device, and may know
// the arguments. So is the search far back for an earlier load of the same place, which would
// otherwise grow with the kernel for each load in it.
static const char *const llvm_flags[] = {"cocl", "-unroll-runtime=false",
                                         "-unroll-allow-partial=false",
                                         "-memdep-block-number-limit=64"};

static LLVMTargetMachineRef target_machine(void) {
    static LLVMTargetMachineRef machine;
    if (machine) return machine;
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    LLVMParseCommandLineOptions(COUNT_OF(llvm_flags), llvm_flags, NULL);
    LLVMTargetRef target = NULL;
    char *problem = NULL;
    if (LLVMGetTargetFromTriple(TRIPLE, &target, &problem)) die("%s", problem);
    machine = LLVMCreateTargetMachine(target, TRIPLE, "sm_70", "+ptx75", LLVMCodeGenLevelAggressive,
                                      LLVMRelocDefault, LLVMCodeModelDefault);
    return machine;
}

void run_llvm_passes(LLVMModuleRef module, const char *passes) {
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMPassBuilderOptionsSetLoopVectorization(options, false);
    LLVMPassBuilderOptionsSetSLPVectorization(options, false);
    LLVMPassBuilderOptionsSetLoopInterleaving(options, false);
    LLVMErrorRef error = LLVMRunPasses(module, passes, target_machine(), options);
    if (error) die("LLVM can't run '%s': %s", passes, LLVMGetErrorMessage(error));
    LLVMDisposePassBuilderOptions(options);
}

// LLVM 19 runs passes on whole modules only, but skips functions marked optnone.
void run_function_passes(Values functions, const char *passes) {
    if (!functions.count) return;
    LLVMModuleRef module = LLVMGetGlobalParent(functions.items[0]);
    Values all = functions_of(module);
    EACH(function, all) add_attribute(function, "optnone");
    EACH(function, functions) remove_attribute(function, "optnone");
    run_llvm_passes(module, format("function(%s)", passes));
    EACH(function, all) remove_attribute(function, "optnone");
}
