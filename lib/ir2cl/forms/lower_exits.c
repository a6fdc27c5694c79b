// Gives each kernel one way out, so that the forms have one place at which a thread ends. OpenCL
// can't trap, so a thread that fails reports its fault to the runtime and then leaves by that exit
// too.
//
// Needs lowered pointers. Leaves kernels with one return, and no loop with two entries.
#include "ir2cl/forms/forms.h"
#include "ir2cl/forms/passes.h"

void build_report(Kernel *kernel, Value place, Value fault, Value line) {
    Value arguments[10] = {build_context(kernel, function_of(place)), fault, line,
                           int64(kernel_id(kernel->info->name))};
    Builder builder = before(place);
    for (unsigned axis = 0; axis < AXIS_COUNT; axis++)
        arguments[4 + axis] = build_index(builder, PRIMITIVE_BLOCK, axis);
    for (unsigned axis = 0; axis < AXIS_COUNT; axis++)
        arguments[7 + axis] = build_index(builder, PRIMITIVE_THREAD, axis);
    build_primitive(builder, PRIMITIVE_REPORT, VOID, arguments, COUNT_OF(arguments));
}

// The rest of the block becomes unreachable, and goes with the next clean-up.
static void end_at(Value call, Block exit) {
    LLVMBuildBr(at_end(split_before(call)), exit);
    replace(call, NULL);
}

static void lower(Kernel *kernel) {
    TEMPORARY Values instructions = instructions_of(kernel->function);
    Block exit = LLVMAppendBasicBlock(kernel->function, "done");
    LLVMBuildRetVoid(at_end(exit));
    EACH(instruction, instructions) {
        if (is_call_to(instruction, "__cocl_fault")) {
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
