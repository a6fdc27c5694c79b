// Rewrites values of the types that OpenCL C lacks, such as structs, halves and integers of odd
// widths, in terms of those that it has. Each step is a file of types/.
//
// Needs the intrinsics gone and no parameter of another type in use, and skips unreachable blocks.
// Leaves only i1, i8, i16, i32, i64, float, double and pointers. A vector survives only as the
// value of a load, a store or a call, built by insertelement and read by extractelement with
// constant indices. A cmpxchg has only extractvalue users. Every access is naturally aligned and
// every atomic has 32 or 64 bits. No freeze or constant expression is left.
#include "ir2cl/legalise/passes.h"
#include "ir2cl/legalise/types/types.h"

// OpenCL C has no poison to stop, but all the uses of an undefined value must still agree.
static void remove_freezes(Value kernel) {
    Values instructions = instructions_of(kernel);
    EACH(instruction, instructions) {
        if (opcode_of(instruction) != LLVMFreeze) continue;
        Value value = operand(instruction, 0);
        replace(instruction, LLVMIsUndef(value) ? LLVMConstNull(LLVMTypeOf(value)) : value);
    }
}

static bool is_long_float(Value value) {
    Type type = LLVMTypeOf(value);
    return is_kind(type, LLVMFP128TypeKind) || is_kind(type, LLVMX86_FP80TypeKind) ||
           is_kind(type, LLVMPPC_FP128TypeKind);
}

static void refuse_long_floats(Value kernel) {
    Values instructions = instructions_of(kernel);
    EACH(instruction, instructions) {
        bool has_any = is_long_float(instruction);
        for (unsigned i = 0; i < operand_count(instruction); i++)
            has_any |= is_long_float(operand(instruction, i));
        if (!has_any) continue;
        report_at(instruction, "OpenCL has no floats of more than 64 bits");
        replace(instruction, zero_for(instruction));
    }
}

// Each step may build what a later one removes. Any of them may fold a constant expression anew.
static void (*const steps[])(Value kernel) = {
    remove_freezes,
    expand_constant_expressions,
    widen_atomics,
    split_composites,
    refuse_long_floats,
    store_halves_as_bits,
    split_integers,
    align_accesses,
    expand_constant_expressions,
};

void legalise_types(Translation *translation) {
    EACH(kernel, translation->kernels) {
        for (size_t i = 0; i < COUNT_OF(steps); i++) steps[i](kernel);
    }
    run_llvm_passes(translation->module, "function(dce)");
}
