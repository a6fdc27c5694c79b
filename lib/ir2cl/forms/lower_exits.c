// Needs lowered pointers. Leaves kernels with one exit, which a fault drains to once it is
// reported.
#include "ir2cl/forms/forms.h"

void build_report(Kernel *kernel, Value place, Value fault, Value line) {
    Value arguments[10] = {build_context(kernel, function_of(place)), fault, line,
                           int64(kernel_id(kernel->info->name))};
    Builder builder = before(place);
    for (int i = 0; i < 6; i++)
        arguments[4 + i] = build_index(builder, i < 3 ? "block" : "thread", "xyz"[i % 3]);
    build_call(builder, "=cocl_report($0, $1, $2, $3, (uint3)($4, $5, $6), (uint3)($7, $8, $9))",
               VOID, arguments, COUNT_OF(arguments));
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
