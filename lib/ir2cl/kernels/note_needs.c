// Records which services a kernel uses, such as printf and the heap. The runtime provides those in
// the context, a buffer that it shares with kernels, and sets each up only for kernels that need
// it. lib/device/support asks for the context by a different name for each service, and that name
// here sets the kernel's flag.
//
// Needs optimised kernels, so that dead code asks for nothing. Leaves one name for the context.
#include "ir2cl/kernels/passes.h"

static const struct {
    const char *name;
    uint32_t flag;
} needs[] = {
    {"__cocl_context_for_dynamic_bytes", KERNEL_READS_DYNAMIC_BYTES},
    {"__cocl_context_for_heap", KERNEL_USES_HEAP},
    {"__cocl_context_for_launches", KERNEL_LAUNCHES},
    {"__cocl_context_for_multiprocessors", KERNEL_READS_SMID},
    {"__cocl_context_for_printf", KERNEL_PRINTS},
};

static uint32_t need_of(Value call) {
    for (size_t i = 0; i < COUNT_OF(needs); i++)
        if (is_call_to(call, needs[i].name)) return needs[i].flag;
    return 0;
}

void note_needs(Translation *translation) {
    EACH(kernel, translation->kernels) {
        Values instructions = instructions_of(kernel);
        EACH(call, instructions) {
            if (!need_of(call)) continue;
            translation->image->kernels[kernel_index].flags |= need_of(call);
            replace(call, build_pure_call(before(call), "__cocl_context", LLVMTypeOf(call),
                                          NO_ARGUMENTS));
        }
    }
}
