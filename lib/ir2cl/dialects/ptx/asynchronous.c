// Lowers the asynchronous copies of inline PTX, and mbarrier, with which threads wait for those and
// for each other. A copy is made at once by the thread that asks for it, so only that thread's
// progress is left to wait for. lib/device/support/mbarrier.c keeps a barrier's counts.
#include "ir2cl/dialects/ptx/ptx.h"

enum { BULK_ALIGNMENT = 16 };

static void fence(void) { build_call(the_builder(), "__cocl_fence_block", VOID, NO_ARGUMENTS); }

static Value update_barrier(Value barrier, Value arrivals, Value leavers, Value bytes) {
    fence();
    return build_call(the_builder(), "__cocl_mbarrier_update", I64,
                      ARGUMENTS(barrier, arrivals, leavers, bytes));
}

void take_completion(Ptx *ptx, unsigned index, Value bytes) {
    require_choice(ptx, "mbarrier::complete_tx::bytes");
    update_barrier(address_at(ptx, index, true), int32(0), int32(0), negated(bytes));
}

static void lower_arrival(Ptx *ptx, bool is_shared, bool leaves) {
    bool announces = take(ptx, "expect_tx");
    take(ptx, "noComplete");
    Value count = !announces && has_operand(ptx, 2) ? input(ptx, 2, I32) : int32(1);
    output(ptx, update_barrier(address_at(ptx, 1, is_shared), count, leaves ? count : int32(0),
                               announces ? input(ptx, 2, I32) : int32(0)));
}

// The load is volatile, so the loop that a program puts round this is seen to poll. A wait may
// always give up before its time limit.
static void lower_wait(Ptx *ptx, bool is_shared) {
    Value awaited = take(ptx, "parity") ? input(ptx, 2, I1) : is_negative(input(ptx, 2, I64));
    if (has_operand(ptx, 3)) operand_at(ptx, 3);
    Value top =
        LLVMBuildLoad2(the_builder(), I32,
                       build_offset(the_builder(), address_at(ptx, 1, is_shared), int64(4)), "");
    LLVMSetVolatile(top, true);
    fence();
    output(ptx, bit_xor(is_negative(top), awaited));
}

static void lower_barrier(Ptx *ptx, int variant) {
    enum { ARRIVE, ARRIVE_AND_LEAVE, TEST, TRY, BEGIN, END, COUNT, ANNOUNCE, COMPLETE };
    (void)variant;
    int operation = take_choice(ptx, "arrive arrive_drop");
    if (operation < 0)
        operation = TEST + require_choice(ptx, "test_wait try_wait init inval pending_count "
                                               "expect_tx complete_tx");
    require_choice(ptx, "b64");
    take_choice(ptx, "relaxed acquire release");
    take_choice(ptx, "cta cluster");
    bool is_shared = take_shared(ptx);
    switch (operation) {
    case ARRIVE:
    case ARRIVE_AND_LEAVE: lower_arrival(ptx, is_shared, operation == ARRIVE_AND_LEAVE); break;
    case TEST:
    case TRY: lower_wait(ptx, is_shared); break;
    case BEGIN:
        build_call(the_builder(), "__cocl_mbarrier_init", VOID,
                   ARGUMENTS(address_at(ptx, 0, is_shared), input(ptx, 1, I32)));
        break;
    case END: address_at(ptx, 0, is_shared); break;
    case COUNT:
        output(ptx, build_call(the_builder(), "__cocl_mbarrier_pending", I32,
                               ARGUMENTS(input(ptx, 1, I64))));
        break;
    default:
        update_barrier(address_at(ptx, 0, is_shared), int32(0), int32(0),
                       operation == ANNOUNCE ? input(ptx, 1, I32) : negated(input(ptx, 1, I32)));
    }
}

// Without .noinc it first asks for one more arrival, so it changes nothing.
static void lower_arrival_of_copies(Ptx *ptx) {
    require_choice(ptx, "arrive");
    require_choice(ptx, "b64");
    Value barrier = address_at(ptx, 0, take_shared(ptx));
    if (take(ptx, "noinc")) update_barrier(barrier, int32(1), int32(0), int32(0));
}

// What it does not read is zero.
static void lower_small_copy(Ptx *ptx) {
    require_choice(ptx, "ca cg");
    if (!take_shared(ptx) || !take(ptx, "global") || operand_at(ptx, 2)->kind != OPERAND_INTEGER)
        reject_instruction(ptx);
    Value to = address_at(ptx, 0, true), from = address_at(ptx, 1, false),
          size = input(ptx, 2, I32), used = size;
    if (has_operand(ptx, 3) && !(ptx->used_operands >> 3 & 1)) {
        used = input(ptx, 3, I32);
        if (is_predicate(ptx, operand_at(ptx, 3))) used = choose(is_zero(used), size, int32(0));
    }
    unsigned align = align_at(16, operand_at(ptx, 2)->integer);
    Block rest = begin_if(ptx, compare(LLVMIntEQ, used, size));
    LLVMBuildMemCpy(the_builder(), to, align, from, align, size);
    continue_at(rest);
    rest = begin_if(ptx, compare(LLVMIntNE, used, size));
    LLVMBuildMemSet(the_builder(), to, LLVMConstNull(I8), size, align);
    LLVMBuildMemCpy(the_builder(), to, 1, from, 1, used);
    continue_at(rest);
}

static void reduce_bulk(Ptx *ptx, Value to, Value from, Value size) {
    AtomicOperation operation = take_atomic_operation(ptx);
    Type type = whole_type(operation.type);
    // A loop is built before an instruction, and cuts its block in two.
    continue_at(LLVMAppendBasicBlock(ptx->function, ""));
    Value end = LLVMBuildUnreachable(the_builder());
    before(end);
    CountedLoop loop = begin_loop(end, binary(LLVMUDiv, size, int32(bits_in(type) / 8)));
    Value offset = times(resize(loop.index, I64), int64(bits_in(type) / 8));
    Value value =
        LLVMBuildLoad2(the_builder(), type, build_offset(the_builder(), from, offset), "");
    atomic_update(ptx, operation, build_offset(the_builder(), to, offset), value);
    end_loop(loop);
    LLVMInstructionEraseFromParent(end);
    at_end(loop.exit);
}

// A copy to shared memory tells a barrier when it ends. It can be cast to no block but its own.
static void lower_bulk_copy(Ptx *ptx) {
    int to_space = require_choice(ptx, "global " SHARED_SPACES),
        from_space = require_choice(ptx, "global " SHARED_SPACES);
    Value to = address_at(ptx, 0, to_space), from = address_at(ptx, 1, from_space),
          size = input(ptx, 2, I32);
    if (take(ptx, "reduce"))
        reduce_bulk(ptx, to, from, size);
    else
        LLVMBuildMemCpy(the_builder(), to, BULK_ALIGNMENT, from, BULK_ALIGNMENT, size);
    if (take(ptx, "multicast::cluster")) operand_at(ptx, 4);
    if (!take(ptx, "bulk_group")) take_completion(ptx, 3, size);
}

static void lower_copy(Ptx *ptx, int variant) {
    (void)variant;
    require_choice(ptx, "async");
    take_cache_hints(ptx);
    if (take_choice(ptx, "commit_group wait_all wait_group prefetch") >= 0 && !take(ptx, "tensor"))
        take_rest(ptx);
    else if (take(ptx, "mbarrier"))
        lower_arrival_of_copies(ptx);
    else if (take(ptx, "bulk"))
        lower_bulk_copy(ptx);
    else
        lower_small_copy(ptx);
}

const Instruction asynchronous_instructions[] = {
    {"cp", lower_copy, 0},
    {"mbarrier", lower_barrier, 0},
    {0},
};
