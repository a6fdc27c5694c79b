// Finds a home for thread variables: state that belongs to a thread whichever function it is in,
// such as PTX's carry flag (see ir/threads.h).
//
// Needs inlined kernels. Leaves each one that a kernel uses among its locals, starting at zero,
// where optimisation turns it into a register.
#include "ir2cl/ir/threads.h"
#include "ir2cl/kernels/passes.h"

void place_thread_state(Translation *translation) {
    EACH(kernel, translation->kernels) {
        Map slots = {0};
        Values instructions = instructions_of(kernel);
        EACH(call, instructions) {
            const char *name = callee_name(call);
            if (!starts_with(name, THREAD_VARIABLE_PREFIX)) continue;
            if (!map_get_text(&slots, name)) {
                Value slot = LLVMBuildAlloca(at_entry(kernel), LLVMArrayType2(I8, 16), "");
                LLVMSetAlignment(slot, 16);
                LLVMBuildMemSet(the_builder(), slot, LLVMConstNull(I8), int64(16), 16);
                map_put_text(&slots, name, slot);
            }
            replace(call, map_get_text(&slots, name));
        }
    }
}
