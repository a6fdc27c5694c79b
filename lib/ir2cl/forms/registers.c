// Lowers the registers of a kernel that was cut (see cut.h), which hold a thread's values while it
// waits. Their loads and stores become primitives, which are printed as variables. Were they left
// to become values of the IR, each would be copied on every edge into the meeting, and the text
// would grow with points times registers.
#include "ir2cl/forms/forms.h"

void lower_register_access(Value access, size_t number) {
    Value which = int32((uint32_t)number);
    if (LLVMIsALoadInst(access)) {
        replace(access, build_primitive(before(access), PRIMITIVE_READ_REGISTER, LLVMTypeOf(access),
                                        ARGUMENTS(which)));
        return;
    }
    build_primitive(before(access), PRIMITIVE_WRITE_REGISTER, VOID,
                    ARGUMENTS(which, operand(access, 0)));
    replace(access, NULL);
}

void lower_saved_registers(const Cut *cut) {
    for (size_t i = FIRST_SAVED_REGISTER; i < cut->registers.count; i++) {
        TEMPORARY Values accesses = users_of(cut->registers.items[i].variable);
        EACH(access, accesses) lower_register_access(access, i);
    }
}

// The other registers are the scheduler's, which changes them behind the kernel's back.
static bool accesses_saved(Value value, Primitive access) {
    return primitive_of(value) == access && immediate_of(value) >= FIRST_SAVED_REGISTER;
}

static bool is_read_from(Value value, unsigned number, Map *seen) {
    if (!LLVMIsAPHINode(value))
        return LLVMIsUndef(value) ||
               (primitive_of(value) == PRIMITIVE_READ_REGISTER && immediate_of(value) == number);
    if (map_get(seen, value)) return true;
    map_put(seen, value, value);
    for (unsigned i = 0; i < operand_count(value); i++)
        if (!is_read_from(operand(value, i), number, seen)) return false;
    return true;
}

// Registers are written only just before a point, so one still holds what was read from it.
void drop_idle_saves(Value function) {
    TEMPORARY Values instructions = instructions_of(function);
    EACH(save, instructions) {
        TEMPORARY Map seen = {0};
        if (accesses_saved(save, PRIMITIVE_WRITE_REGISTER) &&
            is_read_from(operand(save, 1), immediate_of(save), &seen))
            replace(save, NULL);
    }
}

void drop_idle_reads(Value function) {
    TEMPORARY Values instructions = instructions_of(function);
    EACH(read, instructions) {
        if (!LLVMGetFirstUse(read) && accesses_saved(read, PRIMITIVE_READ_REGISTER))
            replace(read, NULL);
    }
}
