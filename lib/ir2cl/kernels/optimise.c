// Runs LLVM's optimiser on the kernels, and joins neighbouring accesses into vectors.
//
// Needs inlined kernels. Leaves no masked access.
#include "ir2cl/ir/llvm_versions.h"
#include "ir2cl/kernels/passes.h"

void optimise(Translation *translation) {
    run_llvm_passes(translation->module,
                    "default<O3>,function(load-store-vectorizer,early-cse,adce),globaldce");
    EACH(kernel, translation->kernels) {
        Values instructions = instructions_of(kernel);
        EACH(instruction, instructions) expand_masked_access(instruction);
    }
}
