// Replaces NVVM's intrinsics, which are LLVM's names for NVIDIA's instructions, with plain IR and
// the device functions of include/cocl/detail/primitives.h. Later passes then know only one way to
// say a barrier or a shuffle, whichever headers the IR was made with.
//
// Needs nothing. Leaves the intrinsics for thread and block indices, because LLVM knows their
// ranges.
#include "ir2cl/dialects/passes.h"
#include "ir2cl/ir/llvm_versions.h"
#include "ir2cl/ir/threads.h"

#include <string.h>

#define NVVM "llvm.nvvm."

// Calls that only change their name. Floats go in and out as their bits.
static const struct {
    const char *intrinsic, *primitive;
} renames[] = {
    {NVVM "shfl.sync.idx.i32", "__cocl_shuffle_index"},
    {NVVM "shfl.sync.idx.f32", "__cocl_shuffle_index"},
    {NVVM "shfl.sync.up.i32", "__cocl_shuffle_up"},
    {NVVM "shfl.sync.up.f32", "__cocl_shuffle_up"},
    {NVVM "shfl.sync.down.i32", "__cocl_shuffle_down"},
    {NVVM "shfl.sync.down.f32", "__cocl_shuffle_down"},
    {NVVM "shfl.sync.bfly.i32", "__cocl_shuffle_xor"},
    {NVVM "shfl.sync.bfly.f32", "__cocl_shuffle_xor"},
    {NVVM "vote.ballot.sync", "__cocl_ballot"},
    {NVVM "match.any.sync.i32", "__cocl_match"},
    {NVVM "redux.sync.add", "__cocl_reduce_add"},
    {NVVM "redux.sync.umin", "__cocl_reduce_min"},
    {NVVM "redux.sync.umax", "__cocl_reduce_max"},
    {NVVM "redux.sync.and", "__cocl_reduce_and"},
    {NVVM "redux.sync.or", "__cocl_reduce_or"},
    {NVVM "redux.sync.xor", "__cocl_reduce_xor"},
    {NVVM "bar.warp.sync", "__cocl_syncwarp"},
    {NVVM "activemask", "__cocl_activemask"},
    {NVVM "read.ptx.sreg.smid", "__cocl_smid"},
    {NVVM "read.ptx.sreg.nsmid", "__cocl_nsmid"},
    {NVVM "read.ptx.sreg.warpid", "__cocl_warpid"},
    {NVVM "read.ptx.sreg.nwarpid", "__cocl_nwarpid"},
    {NVVM "membar.cta", "__cocl_fence_block"},
    {NVVM "membar.gl", "__cocl_fence_device"},
    {NVVM "membar.sys", "__cocl_fence_system"},
};

static Value to_word(Builder builder, Value value) {
    return LLVMTypeOf(value) == F32 ? LLVMBuildBitCast(builder, value, I32, "")
                                    : LLVMBuildZExt(builder, value, I32, "");
}

static Value rename_call(Builder builder, Value call, const char *primitive) {
    unsigned count = LLVMGetNumArgOperands(call);
    Value *arguments = NEW(Value, count);
    for (unsigned i = 0; i < count; i++) arguments[i] = to_word(builder, operand(call, i));
    Type type = LLVMTypeOf(call);
    Value result = synchronised_call(primitive, type == VOID ? VOID : I32, arguments, count);
    return type == F32 ? LLVMBuildBitCast(builder, result, F32, "") : result;
}

// "All" is "none against", so that threads which have exited count for nothing.
static Value build_vote(Builder builder, Value call, bool is_all, Value mask) {
    Value vote = operand(call, LLVMGetNumArgOperands(call) - 1);
    vote = is_all ? LLVMBuildIsNull(builder, vote, "") : LLVMBuildIsNotNull(builder, vote, "");
    vote = to_word(builder, vote);
    Value votes = mask ? synchronised_call("__cocl_ballot", I32, ARGUMENTS(mask, vote))
                       : synchronised_call("__cocl_barrier_count", I32, ARGUMENTS(vote));
    Value answer = LLVMBuildICmp(builder, is_all ? LLVMIntEQ : LLVMIntNE, votes, int32(0), "");
    return LLVMBuildZExt(builder, answer, LLVMTypeOf(call), "");
}

static Value build_wrapping_atomic(Builder builder, Value call, LLVMAtomicRMWBinOp operation) {
    Value atomic = LLVMBuildAtomicRMW(builder, operation, operand(call, 0), operand(call, 1),
                                      LLVMAtomicOrderingMonotonic, false);
    LLVMSetVolatile(atomic, ends_with(callee_name(call), "_system"));
    return atomic;
}

// Returns the call's replacement, or NULL to leave it.
static Value lower(Value call) {
    const char *name = callee_name(call);
    Builder builder = before(call);
    if (starts_with(name, "__cocl_atomic_inc") || starts_with(name, NVVM "atomic.load.inc.32"))
        return build_wrapping_atomic(builder, call, LLVMAtomicRMWBinOpUIncWrap);
    if (starts_with(name, "__cocl_atomic_dec") || starts_with(name, NVVM "atomic.load.dec.32"))
        return build_wrapping_atomic(builder, call, LLVMAtomicRMWBinOpUDecWrap);
    if (equal(name, "llvm.trap") || equal(name, "llvm.debugtrap") || equal(name, "llvm.ubsantrap"))
        return build_call(builder, "__cocl_fault", VOID, ARGUMENTS(int32(FAULT_TRAP)));
    if (!starts_with(name, NVVM)) return NULL;

    for (size_t i = 0; i < COUNT_OF(renames); i++)
        if (equal(name, renames[i].intrinsic))
            return rename_call(builder, call, renames[i].primitive);
    switch (barrier_kind(call)) {
    case BARRIER_PLAIN: return synchronised_call("__cocl_barrier", VOID, NO_ARGUMENTS);
    case BARRIER_COUNT: {
        Value vote = to_word(builder, operand(call, LLVMGetNumArgOperands(call) - 1));
        return synchronised_call("__cocl_barrier_count", I32, ARGUMENTS(vote));
    }
    case BARRIER_AND: return build_vote(builder, call, true, NULL);
    case BARRIER_OR: return build_vote(builder, call, false, NULL);
    case NO_BARRIER: break;
    }
    name += strlen(NVVM);
    if (equal(name, "vote.all.sync")) return build_vote(builder, call, true, operand(call, 0));
    if (equal(name, "vote.any.sync")) return build_vote(builder, call, false, operand(call, 0));
    if (equal(name, "read.ptx.sreg.warpsize")) return int32(32);
    if (equal(name, "read.ptx.sreg.laneid"))
        return build_pure_call(builder, "__cocl_lane", I32, NO_ARGUMENTS);
    if (equal(name, "exit")) return build_call(builder, "__cocl_exit", VOID, NO_ARGUMENTS);
    if (starts_with(name, "ldg.global.") || starts_with(name, "texsurf.handle.internal"))
        return LLVMBuildLoad2(builder, LLVMTypeOf(call), operand(call, 0), "");
    return NULL;
}

void lower_nvvm(Translation *translation) {
    Values functions = functions_of(translation->module);
    EACH(function, functions) {
        Values instructions = instructions_of(function);
        EACH(instruction, instructions) {
            Value lowered = *callee_name(instruction) ? lower(instruction) : NULL;
            if (lowered) replace(instruction, LLVMTypeOf(instruction) == VOID ? NULL : lowered);
        }
    }
}
