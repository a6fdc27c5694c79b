// Sets up two features that other devices must emulate with state for each block: PTX's named
// barriers, which only some of a block's threads wait at, and %smid, the number of the block's
// multiprocessor. lib/device/support keeps that state.
//
// Needs inlined kernels. Leaves one that uses either with a call that sets the state up, and one
// wherever a thread exits.
#include "ir2cl/analysis/sync.h"
#include "ir2cl/dialects/passes.h"
#include "ir2cl/ir/threads.h"
#include "ir2cl/kernels/passes.h"

enum { FIRST_ARCH_WITH_FREE_LANES = 70 };
enum { ID, THREADS, WAITS, COUNTS, VOTE }; // the arguments of NAMED_BARRIER_CALL

static Values calls_in(Value kernel, const char *name) {
    Values calls = {0};
    if (!LLVMGetNamedFunction(LLVMGetGlobalParent(kernel), name)) return calls;
    Values instructions = instructions_of(kernel);
    EACH(call, instructions)
        if (is_call_to(call, name)) PUSH(calls, call);
    return calls;
}

static void surround(Value kernel, const char *begin, const char *leave) {
    Value start = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(kernel));
    while (LLVMIsAAllocaInst(start)) start = LLVMGetNextInstruction(start);
    before(start);
    synchronised_call(begin, VOID, NO_ARGUMENTS);
    Values instructions = instructions_of(kernel);
    EACH(exit, instructions) {
        if (LLVMIsAReturnInst(exit) || is_call_to(exit, "__cocl_exit"))
            build_call(before(exit), leave, VOID, NO_ARGUMENTS);
    }
}

// Programs number their barriers from 1 to keep clear of __syncthreads.
static bool is_clear_of_zero(Value id) {
    for (unsigned i = 0; (opcode_of(id) == LLVMAdd || opcode_of(id) == LLVMOr) && i < 2; i++)
        if (LLVMIsAConstantInt(operand(id, i)) && LLVMConstIntGetSExtValue(operand(id, i)) > 0)
            return true;
    return false;
}

// Whether a barrier may also be used with a count of threads.
static bool may_be_counted(Value id, Values counted_ids) {
    EACH(other, counted_ids) {
        if (LLVMIsAConstantInt(id) && LLVMIsAConstantInt(other)
                ? id == other
                : !is_exactly(id, 0) || !is_clear_of_zero(other))
            return true;
    }
    return false;
}

// Before sm_70, any lanes that came to a barrier stood for their warp.
static Value meet(Value id, Value threads, Value waits, Value counts, Value vote, bool is_old) {
    Value lanes =
        is_old ? synchronised_call("__cocl_activemask", I32, NO_ARGUMENTS) : int32(UINT32_MAX);
    return synchronised_call("__cocl_meet_at_barrier", I32,
                             ARGUMENTS(id, threads, waits, counts, vote, lanes));
}

static void join_barrier_zero(Value kernel, bool is_old) {
    Values instructions = instructions_of(kernel);
    EACH(call, instructions) {
        bool counts = is_call_to(call, "__cocl_barrier_count");
        if (!counts && !is_call_to(call, "__cocl_barrier")) continue;
        before(call);
        Value votes = meet(int32(0), int32(0), int32(1), int32(counts),
                           counts ? operand(call, 0) : int32(0), is_old);
        replace(call, counts ? votes : NULL);
    }
}

// A barrier that is only ever used by the whole block is as good as __syncthreads.
static bool lower_named_barriers(Value kernel, bool is_old) {
    Values barriers = calls_in(kernel, NAMED_BARRIER_CALL), counted_ids = {0};
    EACH(call, barriers)
        if (!is_exactly(operand(call, THREADS), 0)) PUSH(counted_ids, operand(call, ID));
    if (may_be_counted(int32(0), counted_ids)) join_barrier_zero(kernel, is_old);
    EACH(call, barriers) {
        before(call);
        Value votes = int32(0);
        if (!is_exactly(operand(call, THREADS), 0) ||
            may_be_counted(operand(call, ID), counted_ids))
            votes = meet(operand(call, ID), operand(call, THREADS), operand(call, WAITS),
                         operand(call, COUNTS), operand(call, VOTE), is_old);
        else if (is_exactly(operand(call, COUNTS), 0))
            synchronised_call("__cocl_barrier", VOID, NO_ARGUMENTS);
        else
            votes = synchronised_call("__cocl_barrier_count", I32, ARGUMENTS(operand(call, VOTE)));
        LLVMReplaceAllUsesWith(call, votes);
    }
    EACH(call, barriers) replace(call, NULL);
    if (counted_ids.count) surround(kernel, "__cocl_begin_barriers", "__cocl_leave_barriers");
    return counted_ids.count;
}

static bool lower_multiprocessor(Value kernel) {
    Values reads = calls_in(kernel, "__cocl_smid");
    EACH(read, reads)
        replace(read, build_call(before(read), "__cocl_own_multiprocessor", I32, NO_ARGUMENTS));
    if (reads.count) surround(kernel, "__cocl_take_multiprocessor", "__cocl_leave_multiprocessor");
    return reads.count;
}

void place_block_state(Translation *translation) {
    bool has_state = false;
    EACH(kernel, translation->kernels) {
        has_state |=
            lower_named_barriers(kernel, translation->options.arch < FIRST_ARCH_WITH_FREE_LANES);
        has_state |= lower_multiprocessor(kernel);
    }
    if (!has_state) return;
    link_support(translation);
    Values functions = functions_of(translation->module);
    EACH(function, functions) add_attribute(function, "alwaysinline");
}
