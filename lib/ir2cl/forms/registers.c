// Makes a cut kernel's registers into variables of the OpenCL C. As values, each would be copied on
// every edge into the meeting, and the text would grow with points times registers.
#include "ir2cl/forms/cut.h"

#include "ir2cl/print/print.h"

#include <string.h>

void spell_register(Value access, const char *reading, const char *writing) {
    Builder builder = before(access);
    if (LLVMIsALoadInst(access)) {
        replace(access,
                build_text(builder, format("=%s", reading), LLVMTypeOf(access), NO_ARGUMENTS));
        return;
    }
    build_text(builder, format("=%s" SAVE_SUFFIX, writing), VOID, ARGUMENTS(operand(access, 0)));
    replace(access, NULL);
}

void declare_registers(Form *form, const Cut *cut) {
    if (cut->registers.count == FIRST_SAVED_REGISTER) return;
    append(&form->opening, "    struct {\n");
    for (size_t i = FIRST_SAVED_REGISTER; i < cut->registers.count; i++) {
        const Register *held = &cut->registers.items[i];
        append(&form->opening, "        %s;\n",
               declaration(LLVMGetAllocatedType(held->variable), held->name));
        const char *text = format(SAVED_PREFIX ".%s", held->name);
        Values accesses = users_of(held->variable);
        EACH(access, accesses) spell_register(access, text, text);
    }
    append(&form->opening, "    } " SAVED_PREFIX ";\n");
}

// The register that a call reads or writes, else NULL. Its name follows a dot or an arrow.
static const char *register_of(Value call) {
    const char *name = callee_name(call);
    if (*name != '=') return NULL;
    if (starts_with(name, "=(" IN_ROWS)) name += strlen("=(" IN_ROWS) - 1;
    if (!starts_with(name + 1, SAVED_PREFIX) && !starts_with(name + 1, SAME_PREFIX)) return NULL;
    name += strcspn(name, ".>") + 1;
    return copy_text(name, strcspn(name, "[ #"));
}

static bool is_read_from(Value value, const char *name, Map *seen) {
    if (!LLVMIsAPHINode(value)) {
        const char *read = register_of(value);
        return LLVMIsUndef(value) || (read && equal(read, name));
    }
    if (map_get(seen, value)) return true;
    map_put(seen, value, value);
    for (unsigned i = 0; i < operand_count(value); i++)
        if (!is_read_from(operand(value, i), name, seen)) return false;
    return true;
}

// Registers are written only just before a point, so one still holds what was read from it.
void drop_idle_saves(Value function) {
    Values instructions = instructions_of(function);
    EACH(save, instructions) {
        const char *name = LLVMTypeOf(save) == VOID ? register_of(save) : NULL;
        if (name && is_read_from(operand(save, 0), name, &(Map){0})) replace(save, NULL);
    }
}

void drop_idle_reads(Value function) {
    Values instructions = instructions_of(function);
    EACH(read, instructions) {
        if (LLVMTypeOf(read) != VOID && !LLVMGetFirstUse(read) && register_of(read))
            replace(read, NULL);
    }
}
