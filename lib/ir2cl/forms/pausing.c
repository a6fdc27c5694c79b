// Lets a block of a kernel that waits (KERNEL_WAITS) pause between two turns of the lanes form's
// scheduler, and go on in a later launch. All that it then has is in the scheduler's variables and
// in shared memory, which lib/device/pausing.cl saves. Those lie elsewhere in the later launch, so
// the registers that point into them are adjusted.
#include "ir2cl/forms/pausing.h"

#include "ir2cl/ir/expression.h"

static bool holds_pointers(const Register *held, unsigned space) {
    Type type = LLVMGetAllocatedType(held->variable);
    return is_kind(type, LLVMPointerTypeKind) && LLVMGetPointerAddressSpace(type) == space;
}

// Each launch has a new buffer of parameters, so a register must not point into that.
static bool can_pause(const Kernel *kernel, const Cut *cut) {
    bool has_buffer = kernel->indexed_end > kernel->indexed_begin && !kernel->indexed_by_value;
    EACH(held, cut->registers)
        if (has_buffer && holds_pointers(&held, SPACE_GLOBAL)) return false;
    return (kernel->info->flags & KERNEL_WAITS) != 0;
}

void declare_pausing(Form *form, const Cut *cut) {
    if (can_pause(form->kernel, cut)) append(&form->opening, "    cocl_pause cocl_paused = {0};\n");
}

void write_pause(Form *form, const Cut *cut, const char *point) {
    if (!can_pause(form->kernel, cut)) return;
    Text *out = &form->opening;
    bool has_shared = form->kernel->has_shared;
    append(out,
           "        uint cocl_verdict = cocl_next_turn(%s, %s);\n"
           "        if (cocl_verdict == COCL_LEAVES) return;\n"
           "        if (cocl_verdict == COCL_RESUMES) {\n",
           has_shared ? "true, cocl_arena" : "false, 0", point ? point : "0");
    if (point) append(out, "            %s = cocl_paused.point;\n", point);
    EACH(held, cut->registers) {
        if (has_shared && holds_pointers(&held, SPACE_SHARED))
            append(out, "            COCL_REBASE(%s, cocl_arena, cocl_paused.arena);\n", held.name);
        if (holds_pointers(&held, SPACE_GENERIC) || holds_pointers(&held, SPACE_PRIVATE))
            append(out, "            COCL_REBASE(%s, (char *)&cocl_saved, cocl_paused.saved);\n",
                   held.name);
    }
    append(out, "        }\n");
}
