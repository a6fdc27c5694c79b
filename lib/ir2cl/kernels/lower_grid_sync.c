// Lowers grid.sync(), a barrier for all the blocks of a launch. OpenCL can't make blocks wait for
// each other, so a thread there saves its state, asks for another launch and ends. The next launch
// resumes it.
//
// Context.grid_state holds a record for each thread, and then each block's shared memory. A record
// is where to resume, the thread's variables in memory, and the values that live across the
// barrier.
//
// Needs optimised kernels, so that little is saved. Leaves no barrier wider than a block.
#include "ir2cl/calls/pauses.h"
#include "ir2cl/ir/threads.h"
#include "ir2cl/kernels/passes.h"

#include <stddef.h>

enum { NOT_STARTED, FINISHED, FIRST_BARRIER };
enum { RECORD_ALIGNMENT = 16 };

typedef struct {
    Values arrays;
    uint64_t record_bytes;
    Block leave;
} GridSync;

static Value state_at(Value offset) {
    Type pointer = pointer_type(SPACE_GENERIC);
    Value field = build_offset(the_builder(), pure_call("__cocl_context", pointer, NO_ARGUMENTS),
                               int64(offsetof(Context, grid_state)));
    return build_offset(the_builder(), LLVMBuildLoad2(the_builder(), pointer, field, ""), offset);
}

// Where the records of that many blocks end.
static Value records_of(const GridSync *grid, Value blocks) {
    Value block_bytes = times(resize(volume_of("ntid"), I64), int64(grid->record_bytes));
    return plus(times(resize(blocks, I64), block_bytes), int64(sizeof(GridState)));
}

static Value record_at(const GridSync *grid, uint64_t offset) {
    Value own = plus(times(resize(rank_of("tid"), I64), int64(grid->record_bytes)), int64(offset));
    return state_at(plus(records_of(grid, rank_of("ctaid")), own));
}

static uint64_t values_offset(const GridSync *grid) {
    return RECORD_ALIGNMENT + round_up(saved_bytes(grid->arrays), RECORD_ALIGNMENT);
}

// The block's threads take its shared memory's words in turn.
static void copy_shared(const GridSync *grid, Value place, bool saves) {
    Builder builder = before(place);
    if (saves) synchronised_call("__cocl_barrier", VOID, NO_ARGUMENTS);
    Value bytes =
        LLVMBuildLoad2(builder, I32, state_at(int64(offsetof(GridState, shared_bytes))), "");
    Value own = times(resize(rank_of("ctaid"), I64), resize(bytes, I64));
    Value saved = state_at(plus(records_of(grid, volume_of("nctaid")), own));
    Value threads = volume_of("ntid"), rank = rank_of("tid"), words = shift_right(bytes, 2);
    CountedLoop loop =
        begin_loop(place, binary(LLVMUDiv, plus(words, plus(threads, bit_not(rank))), threads));
    Value offset = shift_left(plus(rank, times(loop.index, threads)), 2);
    Value shared =
        pure_call("__cocl_shared_pointer", pointer_type(SPACE_GENERIC), ARGUMENTS(offset));
    saved = build_offset(builder, saved, resize(offset, I64));
    LLVMBuildStore(builder, LLVMBuildLoad2(builder, I32, saves ? shared : saved, ""),
                   saves ? saved : shared);
    end_loop(loop);
    if (!saves) synchronised_call("__cocl_barrier", VOID, NO_ARGUMENTS);
}

static bool uses_shared_memory(Values instructions) {
    EACH(instruction, instructions) {
        for (unsigned i = 0; i < operand_count(instruction); i++)
            if (names_shared_memory(operand(instruction, i))) return true;
    }
    return false;
}

static void leave_at(const GridSync *grid, uint32_t point) {
    LLVMBuildStore(the_builder(), int32(point), record_at(grid, 0));
    LLVMBuildBr(the_builder(), grid->leave);
}

static void stop_and_resume(const GridSync *grid, Pause pause, uint32_t point) {
    at_end(pause.stop);
    save_variables(grid->arrays, record_at(grid, RECORD_ALIGNMENT));
    save_variables(pause.variables, record_at(grid, values_offset(grid)));
    Value request =
        LLVMBuildStore(the_builder(), int32(1), state_at(int64(offsetof(GridState, is_pending))));
    LLVMSetOrdering(request, LLVMAtomicOrderingMonotonic);
    leave_at(grid, point);
    before(LLVMGetFirstInstruction(pause.resume));
    restore_variables(grid->arrays, record_at(grid, RECORD_ALIGNMENT));
    restore_variables(pause.variables, record_at(grid, values_offset(grid)));
}

// Returns the size of a record.
static uint64_t cut(Value kernel, Values barriers) {
    Values instructions = instructions_of(kernel);
    bool has_shared = uses_shared_memory(instructions);
    GridSync grid = {.leave = LLVMAppendBasicBlock(kernel, "leave")};
    Value end = LLVMBuildRetVoid(at_end(grid.leave));
    Values exits = {0};
    EACH(instruction, instructions) {
        if (LLVMIsAAllocaInst(instruction)) PUSH(grid.arrays, instruction);
        if (LLVMIsAReturnInst(instruction) || is_call_to(instruction, "__cocl_exit"))
            PUSH(exits, instruction);
    }
    Pauses pauses = pause_before(barriers);
    EACH(pause, pauses) {
        uint64_t bytes =
            round_up(values_offset(&grid) + saved_bytes(pause.variables), RECORD_ALIGNMENT);
        if (bytes > grid.record_bytes) grid.record_bytes = bytes;
    }
    EACH(pause, pauses) stop_and_resume(&grid, pause, FIRST_BARRIER + (uint32_t)pause_index);
    EACH(barrier, barriers) replace(barrier, NULL);

    Block start = LLVMGetEntryBasicBlock(kernel), entry = LLVMInsertBasicBlock(start, "");
    instructions = instructions_of(kernel);
    EACH(alloca, instructions) {
        if (LLVMIsAAllocaInst(alloca)) move(alloca, at_end(entry));
    }
    at_end(entry);
    Value point = LLVMBuildLoad2(the_builder(), I32, record_at(&grid, 0), "point");
    Value go = LLVMBuildSwitch(the_builder(), point, grid.leave, 0);
    LLVMAddCase(go, int32(NOT_STARTED), start);
    EACH(pause, pauses) LLVMAddCase(go, int32(FIRST_BARRIER + (uint32_t)pause_index), pause.resume);
    EACH(exit, exits) {
        at_end(split_before(exit));
        leave_at(&grid, FINISHED);
    }
    if (has_shared) {
        copy_shared(&grid, go, false);
        copy_shared(&grid, end, true);
    }
    run_function_passes(one_value(kernel), "simplifycfg,sroa,early-cse,adce");
    return grid.record_bytes;
}

void lower_grid_sync(Translation *translation) {
    Values calls = calls_to(translation->module, "__cocl_grid_barrier");
    EACH(kernel, translation->kernels) {
        Values barriers = {0};
        EACH(call, calls) {
            if (function_of(call) == kernel) PUSH(barriers, call);
        }
        if (!barriers.count) continue;
        ImageKernel *info = &translation->image->kernels[kernel_index];
        info->grid_state_bytes = (uint32_t)cut(kernel, barriers);
        info->flags |= KERNEL_SYNCS_GRID;
        calls = calls_to(translation->module, "__cocl_grid_barrier");
    }
}
