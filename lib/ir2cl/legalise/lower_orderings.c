// Lowers memory orderings, such as acquire and release, which the atomics of OpenCL 1.2 don't have.
//
// Needs nothing. Leaves atomics that promise no order, with fences around those that did.
#include "ir2cl/legalise/passes.h"

static void build_fence(Builder builder) {
    build_call(builder, "__cocl_fence_device", VOID, NO_ARGUMENTS);
}

static void lower(Value instruction) {
    if (LLVMIsAFenceInst(instruction)) {
        build_fence(before(instruction));
        replace(instruction, NULL);
        return;
    }
    if (!address_of(instruction)) return;
    LLVMAtomicOrdering ordering = LLVMIsAAtomicCmpXchgInst(instruction)
                                      ? LLVMGetCmpXchgSuccessOrdering(instruction)
                                      : LLVMGetOrdering(instruction);
    if (ordering <= LLVMAtomicOrderingMonotonic) return;
    if (ordering != LLVMAtomicOrderingAcquire) build_fence(before(instruction));
    if (ordering != LLVMAtomicOrderingRelease) build_fence(after(instruction));
}

void lower_orderings(Translation *translation) {
    EACH(kernel, translation->kernels) {
        Values instructions = instructions_of(kernel);
        EACH(instruction, instructions) lower(instruction);
    }
}
