// Needs lowered pointers. Leaves kernels with one exit, which a fault drains to once it is
// reported, and with thread and block indices under lib/device's names.
#include "ir2cl/forms/forms.h"

#include <string.h>

#define REGISTER_PREFIX "llvm.nvvm.read.ptx.sreg."

static const struct {
    const char *ptx, *name;
} registers[] = {
    {"tid.", "thread"}, {"ntid.", "block_size"}, {"ctaid.", "block"}, {"nctaid.", "grid_size"}};

static void lower_register(Value call) {
    const char *ptx = callee_name(call) + strlen(REGISTER_PREFIX);
    for (size_t i = 0; i < COUNT_OF(registers); i++) {
        if (!starts_with(ptx, registers[i].ptx)) continue;
        const char *axis = ptx + strlen(registers[i].ptx);
        replace(call, build_pure_call(before(call), format("__cocl_%s_%s", registers[i].name, axis),
                                      I32, NO_ARGUMENTS));
        return;
    }
    fail_at(call, "cocl can't translate the special register '%%%s'", ptx);
}

void build_report(Kernel *kernel, Value place, Value fault, Value line) {
    Value context = build_context(kernel, function_of(place)), thread[3];
    Builder builder = before(place);
    for (int axis = 0; axis < 3; axis++)
        thread[axis] =
            build_pure_call(builder, format("__cocl_thread_%c", 'x' + axis), I32, NO_ARGUMENTS);
    build_call(builder, "__cocl_report", VOID,
               ARGUMENTS(context, fault, line, int64(kernel_id(kernel->info->name)), thread[0],
                         thread[1], thread[2]));
}

// The rest of the block becomes unreachable, and goes with the next clean-up.
static void end_at(Value call, Block exit) {
    LLVMBuildBr(at_end(split_before(call)), exit);
    replace(call, NULL);
}

static void lower(Kernel *kernel) {
    Values instructions = instructions_of(kernel->function);
    Block exit = LLVMAppendBasicBlock(kernel->function, "done");
    LLVMBuildRetVoid(at_end(exit));
    EACH(instruction, instructions) {
        if (starts_with(callee_name(instruction), REGISTER_PREFIX)) {
            lower_register(instruction);
        } else if (is_call_to(instruction, "__cocl_fault")) {
            build_report(kernel, instruction, operand(instruction, 0),
                         int32(position_of(instruction).line));
            end_at(instruction, exit);
        } else if (is_call_to(instruction, "__cocl_exit")) {
            end_at(instruction, exit);
        } else if (LLVMIsAReturnInst(instruction) || LLVMIsAUnreachableInst(instruction)) {
            LLVMBuildBr(before(instruction), exit);
            replace(instruction, NULL);
        }
    }
}

void lower_exits(Translation *translation) {
    for (size_t i = 0; i < translation->kernels.count; i++) lower(&translation->details[i]);
    run_llvm_passes(translation->module, "function(simplifycfg,early-cse,adce)");
    make_reducible(translation->kernels);
}
