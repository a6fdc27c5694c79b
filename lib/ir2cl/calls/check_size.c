// Refuses a kernel whose calls nest too deeply, or that would be too large once they were inlined.
// It counts first, so that the error comes before inlining has cost time or memory.
//
// Needs the kept functions marked. Leaves such a kernel empty, and changes no other.
#include "ir2cl/analysis/call_graph.h"
#include "ir2cl/calls/bodies.h"
#include "ir2cl/calls/passes.h"
#include "ir2cl/calls/routines.h"
#include "ir2cl/ir/kernel.h"

enum { MOST_CALL_DEPTH = 4096 };

static bool is_kept(const Routine *routine, size_t size, void *kernel) {
    (void)size;
    return ((Kernel *)kernel)->keeps_functions && is_head(routine->function);
}

void check_size(Translation *translation) {
    Map known = {0};
    EACH(kernel, translation->kernels) {
        Routine *root = routine_of(kernel, &known);
        Value start = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(kernel));
        if (root->depth > MOST_CALL_DEPTH)
            report_at(start, "a kernel's calls can nest at most %d deep", MOST_CALL_DEPTH);
        else if (inlined_size(root, is_kept, &translation->details[kernel_index]) >
                 MOST_INSTRUCTIONS)
            report_at(start, "a kernel can have at most %d instructions once its calls are inlined",
                      MOST_INSTRUCTIONS);
        else
            continue;
        empty_kernel(kernel);
    }
}
