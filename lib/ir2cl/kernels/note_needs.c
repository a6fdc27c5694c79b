// Needs optimised kernels. The runtime sets up some parts of the context only for kernels that ask.
// lib/support reaches those through a name of its own for the context, which here sets the kernel's
// flag.
#include "ir2cl/passes.h"

void note_needs(Translation *translation) {
    EACH(kernel, translation->kernels) {
        Values instructions = instructions_of(kernel);
        EACH(call, instructions) {
            if (!starts_with(callee_name(call), "__cocl_context_for_")) continue;
            translation->image->kernels[kernel_index].flags |=
                ends_with(callee_name(call), "heap") ? KERNEL_USES_HEAP : KERNEL_LAUNCHES;
            replace(call, build_pure_call(before(call), "__cocl_context", LLVMTypeOf(call),
                                          NO_ARGUMENTS));
        }
    }
}
