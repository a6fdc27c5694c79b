// The table of synchronisation points, which are the calls at which threads wait for each other. A
// row says who waits, what is computed, and whether threads see each other's writes afterwards.
#include "ir2cl/analysis/sync.h"

#include "ir2cl/ir/threads.h"

static const Sync syncs[] = {
    {"__cocl_barrier", SYNC_BLOCK, SYNC_KIND_BARRIER, NULL, NULL, true},
    {"__cocl_barrier_count", SYNC_BLOCK, SYNC_KIND_COUNT, "__cocl_ptx_barrier_count", NULL, true},
    {NAMED_BARRIER_CALL, SYNC_BLOCK, SYNC_KIND_BARRIER, "__cocl_ptx_named_barrier", NULL, true},
    {"__cocl_syncwarp", SYNC_WARP, SYNC_KIND_WARP, "__cocl_ptx_syncwarp", NULL, true},
    {"__cocl_shuffle_index", SYNC_WARP, SYNC_KIND_SHUFFLE, "__cocl_ptx_shuffle_index",
     "__cocl_source_index", false},
    {"__cocl_shuffle_up", SYNC_WARP, SYNC_KIND_SHUFFLE, "__cocl_ptx_shuffle_up", "__cocl_source_up",
     false},
    {"__cocl_shuffle_down", SYNC_WARP, SYNC_KIND_SHUFFLE, "__cocl_ptx_shuffle_down",
     "__cocl_source_down", false},
    {"__cocl_shuffle_xor", SYNC_WARP, SYNC_KIND_SHUFFLE, "__cocl_ptx_shuffle_xor",
     "__cocl_source_xor", false},
    {"__cocl_ballot", SYNC_WARP, SYNC_KIND_BALLOT, "__cocl_ptx_ballot", NULL, false},
    {"__cocl_match", SYNC_WARP, SYNC_KIND_MATCH, "__cocl_ptx_match", NULL, false},
    {"__cocl_reduce_add", SYNC_WARP, SYNC_KIND_ADD, "__cocl_ptx_reduce_add", NULL, false},
    {"__cocl_reduce_min", SYNC_WARP, SYNC_KIND_MIN, "__cocl_ptx_reduce_min", NULL, false},
    {"__cocl_reduce_max", SYNC_WARP, SYNC_KIND_MAX, "__cocl_ptx_reduce_max", NULL, false},
    {"__cocl_reduce_and", SYNC_WARP, SYNC_KIND_AND, "__cocl_ptx_reduce_and", NULL, false},
    {"__cocl_reduce_or", SYNC_WARP, SYNC_KIND_OR, "__cocl_ptx_reduce_or", NULL, false},
    {"__cocl_reduce_xor", SYNC_WARP, SYNC_KIND_XOR, "__cocl_ptx_reduce_xor", NULL, false},
    {"__cocl_activemask", SYNC_CONVERGE, SYNC_KIND_CONVERGE, "__cocl_ptx_activemask", NULL, false},
    {"__cocl_converge", SYNC_CONVERGE, SYNC_KIND_CONVERGE, "__cocl_ptx_converge", NULL, true},
    {"__cocl_yield", SYNC_YIELD, SYNC_KIND_YIELD, "__cocl_ptx_yield", NULL, true},
    {TURN_CALL, SYNC_STEP, SYNC_KIND_NONE, NULL, NULL, false},
    {STEP_CALL, SYNC_STEP, SYNC_KIND_NONE, NULL, NULL, false},
};

// The lanes meet at a matrix instruction as they do to vote, or for a load as in __syncwarp.
static const Sync matrix_sync = {MATRIX_PREFIX, SYNC_WARP, SYNC_KIND_BALLOT, NULL, NULL, false};
static const Sync matrix_load_sync = {
    MATRIX_LOAD_PREFIX, SYNC_WARP, SYNC_KIND_WARP, NULL, NULL, true};

bool is_matrix(const Sync *sync) { return sync == &matrix_sync || sync == &matrix_load_sync; }

static const Sync *sync_named(const char *name) {
    if (!starts_with(name, "__cocl_")) return NULL;
    if (starts_with(name, MATRIX_PREFIX))
        return starts_with(name, MATRIX_LOAD_PREFIX) ? &matrix_load_sync : &matrix_sync;
    for (size_t i = 0; i < COUNT_OF(syncs); i++)
        if (equal(name, syncs[i].function)) return &syncs[i];
    return NULL;
}

const Sync *sync_of(Value instruction) { return sync_named(callee_name(instruction)); }

Values syncs_in(Value function) {
    Values found = {0};
    TEMPORARY Values instructions = instructions_of(function);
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

Value build_matrix_call(const char *name, Values words) {
    Values arguments = one_value(int32(UINT32_MAX));
    EACH(word, words) PUSH(arguments, word);
    return synchronised_call(name, LLVMVectorType(I32, MATRIX_RESULTS), arguments.items,
                             (unsigned)arguments.count);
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

unsigned unfenced_mark(void) {
    static const char name[] = "cocl.unfenced";
    return LLVMGetMDKindID(name, sizeof name - 1);
}
