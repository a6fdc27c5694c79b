// Notes how a kernel's threads pass data to each other, so that the printer can ask for more than
// an ordinary access where a device needs that (print/coherent.c). A plain load must see what other
// blocks wrote if a fence of the whole device may have come before it: the thread's own, or another
// thread's that a barrier or a narrower fence passed on.
//
// Needs lowered pointers. Leaves facts in the kernel, and a mark on each load
// that no such fence precedes. So a later pass that drops a mark does no harm.
#include "ir2cl/analysis/sync.h"
#include "ir2cl/ir/kernel.h"
#include "ir2cl/pointers/passes.h"

static bool is_device_fence(Value instruction) {
    return is_fence(instruction) && !is_call_to(instruction, "__cocl_fence_block");
}

static bool orders(Value instruction) { return orders_memory(callee_name(instruction)); }

// The set of blocks that may start after something that orders memory.
static Map ordered_blocks(Value function) {
    Map ordered = {0};
    Blocks work = {0};
    Values instructions = instructions_of(function);
    EACH(instruction, instructions)
        if (orders(instruction)) PUSH(work, LLVMGetInstructionParent(instruction));
    EACH(block, work) {
        Blocks successors = successors_of(block);
        EACH(next, successors) {
            if (map_get(&ordered, next)) continue;
            map_put(&ordered, next, next);
            PUSH(work, next);
        }
    }
    return ordered;
}

static void mark_early_loads(Value function) {
    Value mark = LLVMMDNode(NULL, 0);
    Map ordered = ordered_blocks(function);
    Blocks blocks = blocks_of(function);
    EACH(block, blocks) {
        if (map_get(&ordered, block)) continue;
        FOR_INSTRUCTIONS(instruction, block) {
            if (orders(instruction)) break;
            if (LLVMIsALoadInst(instruction)) LLVMSetMetadata(instruction, unfenced_mark(), mark);
        }
    }
}

static bool is_unused_sum(Value access) {
    return LLVMIsAAtomicRMWInst(access) && LLVMGetAtomicRMWBinOp(access) == LLVMAtomicRMWBinOpAdd &&
           !LLVMGetFirstUse(access);
}

static void note(Kernel *kernel) {
    Values instructions = instructions_of(kernel->function);
    bool reads_wide_shared = false;
    EACH(instruction, instructions) {
        kernel->fences_device |= is_device_fence(instruction);
        Value pointer = address_of(instruction);
        if (!pointer || is_plain_access(instruction) || size_of(accessed_type(instruction)) != 8)
            continue;
        bool is_update = !LLVMIsALoadInst(instruction) && !LLVMIsAStoreInst(instruction);
        bool is_shared = space_of(pointer) == SPACE_SHARED;
        kernel->updates_wide_global |= is_update && space_of(pointer) == SPACE_GLOBAL;
        kernel->updates_wide_shared |= is_update && is_shared;
        reads_wide_shared |= is_shared && !is_unused_sum(instruction);
    }
    kernel->only_sums_wide_shared = !reads_wide_shared;
    if (kernel->fences_device) mark_early_loads(kernel->function);
}

void note_sharing(Translation *translation) {
    for (size_t i = 0; i < translation->kernels.count; i++) note(&translation->details[i]);
}
