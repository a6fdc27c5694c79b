// Makes the resumable form, which has a work-item for each thread and is right for every kernel.
// Each thread runs to its next synchronisation point, and the whole group meets at one place, which
// tells each whether to go on, wait, or leave. So no work-item ever skips a barrier, wherever its
// thread is in the code.
#include "ir2cl/forms/forms.h"

// See lib/device/resumable.cl.
enum { SCRATCH_BYTES = 48, SCRATCH_WARP_BYTES = WARP_LANES * 11 };
enum { VERDICT_RUN, VERDICT_WAIT, VERDICT_DONE, VERDICT_DEADLOCK };

static Value load_register(const Cut *cut, size_t place) {
    return read_register(cut, place, at_end(cut->meet));
}

void report_deadlock(Form *form, Value place, Value point) {
    Value line = build_primitive(before(place), PRIMITIVE_POINT_LINE, I32, ARGUMENTS(point));
    build_report(form->kernel, place, int32(FAULT_DEADLOCK), line);
    form->has_point_tables = true;
}

void make_resumable(Form *form) {
    Value function = form->function;
    Cut cut = cut_kernel(function, false);
    form->cut = cut;
    form->info.scratch_bytes = SCRATCH_BYTES;
    form->info.scratch_warp_bytes = SCRATCH_WARP_BYTES;

    // One loop, whose only latch holds the barriers. Waiting threads go round with the others.
    Block turn = LLVMInsertBasicBlock(cut.points.items[0].resume, "next_round");
    Block leave = LLVMAppendBasicBlock(function, "leave");
    Block stuck = LLVMAppendBasicBlock(function, "deadlock");
    Block done = LLVMAppendBasicBlock(function, "done");
    for (size_t place = 0; place < FIRST_SAVED_REGISTER; place++)
        LLVMBuildStore(at_end(cut.entry), int32(0), cut.registers.items[place].variable);
    LLVMBuildBr(at_end(cut.entry), turn);
    Value next = LLVMBuildPhi(at_end(turn), I32, "next");
    Value choice = LLVMBuildSwitch(at_end(turn), next, cut.meet, (unsigned)cut.points.count);
    EACH(point, cut.points) LLVMAddCase(choice, int32((uint32_t)point_index), point.resume);

    Value point = load_register(&cut, REGISTER_POINT), mask = load_register(&cut, REGISTER_MASK);
    Value value = load_register(&cut, REGISTER_VALUE),
          source = load_register(&cut, REGISTER_SOURCE);
    Builder builder = at_end(cut.meet);
    Value result =
        build_primitive(builder, PRIMITIVE_MEET, I32, ARGUMENTS(point, mask, value, source));
    LLVMBuildStore(builder, result, cut.registers.items[REGISTER_VALUE].variable);
    Value verdict = build_primitive(builder, PRIMITIVE_VERDICT, I32, NO_ARGUMENTS);
    Value runs = LLVMBuildICmp(builder, LLVMIntEQ, verdict, int32(VERDICT_RUN), "runs");
    add_incoming(next, int32(0), cut.entry);
    add_incoming(next, LLVMBuildSelect(builder, runs, point, int32(POINT_EXITED), ""), cut.meet);
    Value is_busy = LLVMBuildICmp(builder, LLVMIntULT, verdict, int32(VERDICT_DONE), "busy");
    LLVMBuildCondBr(builder, is_busy, turn, leave);

    builder = at_end(leave);
    LLVMBuildCondBr(builder, LLVMBuildICmp(builder, LLVMIntEQ, verdict, int32(VERDICT_DONE), ""),
                    done, stuck);
    report_deadlock(form, LLVMBuildBr(at_end(stuck), done), point);
    LLVMBuildRetVoid(at_end(done));
    lower_saved_registers(&cut);
}
