// Chooses the values that are hidden from a compiler which miscompiles the operations that it joins
// (lib/device/hiding.cl). They are the 64-bit integers, except for offsets, which are the common
// ones and have not been seen to go wrong; and the sums and widenings of chars and shorts.
#include "ir2cl/print/print.h"

enum { MOST_DEPTH = 6 };

// Whether a value is only scaled, summed and added to pointers.
static bool is_offset(Value value, unsigned depth) {
    if (!depth) return false;
    Values users = users_of(value);
    EACH(user, users) {
        LLVMOpcode opcode = opcode_of(user);
        bool is_step = opcode == LLVMAdd || opcode == LLVMMul || opcode == LLVMShl ||
                       (opcode == LLVMOr && LLVMGetIsDisjoint(user));
        if (!is_pointer(user) && !(is_step && is_offset(user, depth - 1))) return false;
    }
    return true;
}

static bool is_narrow(Value value) { return LLVMTypeOf(value) == I8 || LLVMTypeOf(value) == I16; }

bool is_hidden(Value instruction) {
    if (!LLVMGetFirstUse(instruction)) return false;
    if (LLVMTypeOf(instruction) == I64) return !is_offset(instruction, MOST_DEPTH);
    LLVMOpcode opcode = opcode_of(instruction);
    if (opcode == LLVMAdd || opcode == LLVMSub) return is_narrow(instruction);
    return (opcode == LLVMZExt || opcode == LLVMSExt) && is_narrow(operand(instruction, 0));
}
