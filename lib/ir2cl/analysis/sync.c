#include "ir2cl/analysis/sync.h"

static const Sync syncs[] = {
    {"__cocl_barrier", SYNC_BLOCK, "BARRIER", NULL, true},
    {"__cocl_barrier_count", SYNC_BLOCK, "COUNT", NULL, true},
    {NAMED_BARRIER_CALL, SYNC_BLOCK, "BARRIER", NULL, true},
    {"__cocl_syncwarp", SYNC_WARP, "WARP", NULL, true},
    {"__cocl_shuffle_index", SYNC_WARP, "SHUFFLE", "__cocl_source_index", false},
    {"__cocl_shuffle_up", SYNC_WARP, "SHUFFLE", "__cocl_source_up", false},
    {"__cocl_shuffle_down", SYNC_WARP, "SHUFFLE", "__cocl_source_down", false},
    {"__cocl_shuffle_xor", SYNC_WARP, "SHUFFLE", "__cocl_source_xor", false},
    {"__cocl_ballot", SYNC_WARP, "BALLOT", NULL, false},
    {"__cocl_match", SYNC_WARP, "MATCH", NULL, false},
    {"__cocl_reduce_add", SYNC_WARP, "ADD", NULL, false},
    {"__cocl_reduce_min", SYNC_WARP, "MIN", NULL, false},
    {"__cocl_reduce_max", SYNC_WARP, "MAX", NULL, false},
    {"__cocl_reduce_and", SYNC_WARP, "AND", NULL, false},
    {"__cocl_reduce_or", SYNC_WARP, "OR", NULL, false},
    {"__cocl_reduce_xor", SYNC_WARP, "XOR", NULL, false},
    {"__cocl_activemask", SYNC_CONVERGE, "CONVERGE", NULL, false},
    {"__cocl_converge", SYNC_CONVERGE, "CONVERGE", NULL, true},
    {"__cocl_yield", SYNC_YIELD, "YIELD", NULL, true},
    {TURN_CALL, SYNC_STEP, "NONE", NULL, false},
    {STEP_CALL, SYNC_STEP, "NONE", NULL, false},
};

static const Sync *sync_named(const char *name) {
    if (!starts_with(name, "__cocl_")) return NULL;
    for (size_t i = 0; i < COUNT_OF(syncs); i++)
        if (equal(name, syncs[i].primitive)) return &syncs[i];
    return NULL;
}

const Sync *sync_of(Value instruction) { return sync_named(callee_name(instruction)); }

Values syncs_in(Value function) {
    Values found = {0}, instructions = instructions_of(function);
    EACH(instruction, instructions)
        if (sync_of(instruction)) PUSH(found, instruction);
    return found;
}

bool orders_memory(const char *name) {
    const Sync *sync = sync_named(name);
    return sync ? sync->orders_memory
                : starts_with(name, "__cocl_fence_") || equal(name, "__cocl_grid_barrier") ||
                      equal(name, "__cocl_ptx_named_barrier");
}

bool is_fence(Value instruction) {
    return LLVMIsAFenceInst(instruction) || starts_with(callee_name(instruction), "__cocl_fence_");
}

bool is_own_fence(Value instruction) {
    return is_fence(instruction) && !LLVMGetMetadata(instruction, never_waits_mark());
}

bool is_ordering_point(Value instruction) {
    return orders_memory(callee_name(instruction)) && !is_fence(instruction) &&
           !is_call_to(instruction, "__cocl_yield");
}

bool only_reads(Value access) {
    if (!LLVMIsAAtomicRMWInst(access)) return LLVMIsALoadInst(access) != NULL;
    LLVMAtomicRMWBinOp operation = LLVMGetAtomicRMWBinOp(access);
    return LLVMIsNull(operand(access, 1)) &&
           (operation == LLVMAtomicRMWBinOpAdd || operation == LLVMAtomicRMWBinOpOr ||
            operation == LLVMAtomicRMWBinOpFAdd);
}

Value build_converge(Builder builder) {
    Value call = build_call(builder, "__cocl_converge", VOID, NO_ARGUMENTS);
    add_attribute(LLVMGetCalledValue(call), "convergent");
    return call;
}

unsigned never_waits_mark(void) {
    static const char name[] = "cocl.never_waits";
    return LLVMGetMDKindID(name, sizeof name - 1);
}
