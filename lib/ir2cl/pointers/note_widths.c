// Flags the kernels that use shared memory only as words of 32 bits, alone or in vectors. Those may
// keep it in local memory even on a driver that has a separate local memory for each width.
//
// Needs lowered pointers. Changes only the kernel's flags.
#include "ir2cl/ir/kernel.h"
#include "ir2cl/pointers/passes.h"

static uint64_t element_bytes(Value access) {
    Value moved = LLVMIsALoadInst(access) ? access : operand(access, !LLVMIsAStoreInst(access));
    Type type = LLVMTypeOf(moved);
    return size_of(LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetElementType(type) : type);
}

static bool shares_only_words(const Kernel *kernel) {
    Values instructions = instructions_of(kernel->function);
    EACH(instruction, instructions) {
        Value address = address_of(instruction);
        if (address && space_of(address) == SPACE_SHARED && element_bytes(instruction) != 4)
            return false;
    }
    return true;
}

void note_widths(Translation *translation) {
    for (size_t i = 0; i < translation->kernels.count; i++) {
        Kernel *kernel = &translation->details[i];
        if (shares_only_words(kernel)) kernel->info->flags |= KERNEL_SHARES_WORDS;
    }
}
