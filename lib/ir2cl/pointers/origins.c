// Finds which address spaces and buffers each pointer of a kernel can lead to. It follows pointers
// from their roots, such as parameters and variables, through offsets, selects and phis, until
// nothing changes. A pointer made from a number is global, unless the kernel lets a shared or
// private one escape.
#include "ir2cl/pointers/origins.h"

enum { MOST_BUFFERS = 63 };

bool is_mixed(Origin origin) { return (origin.spaces & (origin.spaces - 1)) != 0; }

bool is_found(Value pointer) {
    LLVMOpcode opcode = opcode_of(pointer);
    return opcode == LLVMIntToPtr ||
           (opcode == LLVMGetElementPtr && LLVMIsAConstantPointerNull(operand(pointer, 0)));
}

// The read-only variables are a restrict argument of their own, which lets loads of them move.
PointerArgument segment_argument(bool is_read_only) {
    return (PointerArgument){SOURCE_SEGMENT, 0, is_read_only ? "constants" : "variables",
                             is_read_only};
}

bool find_pointer_argument(const Origins *origins, Value root, PointerArgument *argument,
                           uint64_t *offset) {
    const Kernel *kernel = origins->kernel;
    const Placement *placement = map_get(&origins->translation->variables, root);
    *offset = 0;
    if (is_call_to(root, "__cocl_parameter_pointer")) {
        uint32_t at = (uint32_t)LLVMConstIntGetZExtValue(operand(root, 0));
        *argument = (PointerArgument){SOURCE_PARAMETER, at, parameter_name(kernel, at),
                                      kernel->parameters[parameter_at(kernel, at)].is_restrict};
    } else if (placement && placement->source == SOURCE_VARIABLE) {
        *argument = (PointerArgument){SOURCE_VARIABLE, placement->index, name_of(root), false};
    } else if (placement) {
        *argument = segment_argument(placement->is_read_only);
        *offset = placement->offset;
    }
    return placement || is_call_to(root, "__cocl_parameter_pointer");
}

// Past the last bit, buffers share one, which only makes more of them count as written.
uint64_t buffer_bit(size_t position) { return (uint64_t)1 << position % MOST_BUFFERS; }

static uint64_t find_buffer_bit(Origins *origins, PointerArgument argument) {
    size_t number = find_buffer(origins->kernel, argument), position = 0;
    while (position < origins->buffers.count && origins->buffers.items[position] != number)
        position++;
    if (position == origins->buffers.count) PUSH(origins->buffers, number);
    return buffer_bit(position);
}

static unsigned found_spaces(const Origins *origins, Value pointer) {
    switch (space_of(pointer)) {
    case SPACE_GENERIC: return IN_GLOBAL | origins->escaped;
    case SPACE_SHARED: return IN_SHARED;
    case SPACE_PRIVATE: return IN_PRIVATE;
    default: return IN_GLOBAL;
    }
}

static Origin root_origin(Origins *origins, Value root) {
    PointerArgument argument;
    uint64_t offset = 0;
    if (find_pointer_argument(origins, root, &argument, &offset))
        return (Origin){IN_GLOBAL, find_buffer_bit(origins, argument), root};
    if (is_found(root)) return (Origin){found_spaces(origins, root), THROUGH_SLABS, NULL};
    if (LLVMIsAAllocaInst(root) || is_call_to(root, "__cocl_stack"))
        return (Origin){IN_PRIVATE, 0, root};
    if (is_call_to(root, "__cocl_parameters"))
        return (Origin){origins->kernel->indexed_by_value ? IN_PRIVATE : IN_GLOBAL, 0, root};
    if (is_call_to(root, "__cocl_context")) return (Origin){IN_GLOBAL, 0, root};
    if (is_call_to(root, "__cocl_shared_pointer") ||
        (LLVMIsAGlobalVariable(root) && space_of(root) == SPACE_SHARED))
        return (Origin){IN_SHARED, 0, root};
    return (Origin){0};
}

Origin origin_of(Origins *origins, Value pointer) {
    Origin *known = map_get(&origins->known, pointer);
    if (known) return *known;
    return LLVMIsAInstruction(pointer) ? (Origin){0} : root_origin(origins, pointer);
}

static Origin join(Origin a, Origin b) {
    if (!a.spaces || !b.spaces) return a.spaces ? a : b;
    return (Origin){a.spaces | b.spaces, a.buffers | b.buffers, a.root == b.root ? a.root : NULL};
}

static Origin derive(Origins *origins, Value pointer) {
    if (is_found(pointer) || LLVMIsACallInst(pointer) || LLVMIsAAllocaInst(pointer))
        return root_origin(origins, pointer);
    Origin origin = {0};
    bool may_be_null = false;
    for (unsigned i = 0; i < operand_count(pointer); i++) {
        Value from = operand(pointer, i);
        if (is_pointer(from)) origin = join(origin, origin_of(origins, from));
        may_be_null |= LLVMIsAConstantPointerNull(from) != NULL;
    }
    if (may_be_null) origin.root = NULL;
    return origin;
}

// Whether an operation leaves nothing of the top half of a number, where a pointer's tag is.
static bool keeps_low_half(Value user) {
    LLVMOpcode opcode = opcode_of(user);
    if (opcode == LLVMTrunc) return LLVMGetIntTypeWidth(LLVMTypeOf(user)) <= 32;
    return opcode == LLVMURem || (opcode == LLVMAnd && LLVMIsAConstantInt(operand(user, 1)) &&
                                  LLVMConstIntGetZExtValue(operand(user, 1)) <= UINT32_MAX);
}

// Whether enough of a pointer's number may be kept to make the pointer again. Once it is shifted
// down, any part of it may hold the tag.
static bool may_return(Value number, bool is_shifted, Map seen[2]) {
    if (map_get(&seen[is_shifted], number)) return false;
    map_put(&seen[is_shifted], number, number);
    Values users = users_of(number);
    EACH(user, users) {
        LLVMOpcode opcode = opcode_of(user);
        if (opcode == LLVMICmp || (!is_shifted && keeps_low_half(user))) continue;
        if (opcode == LLVMSub && LLVMIsAPtrToIntInst(operand(user, 1))) continue;
        bool shifts =
            opcode == LLVMLShr || opcode == LLVMAShr || opcode == LLVMUDiv || opcode == LLVMSDiv;
        if ((!LLVMIsABinaryOperator(user) && opcode != LLVMPHI) ||
            may_return(user, is_shifted || shifts, seen))
            return true;
    }
    return false;
}

Origins find_origins(Translation *translation, Kernel *kernel) {
    Origins origins = {.translation = translation, .kernel = kernel};
    Values instructions = instructions_of(kernel->function), pointers = {0}, escapes = {0};
    EACH(instruction, instructions) {
        if (is_pointer(instruction)) {
            PUSH(pointers, instruction);
            map_put(&origins.known, instruction, NEW(Origin, 1));
        }
        if (LLVMIsAPtrToIntInst(instruction) && may_return(instruction, false, (Map[2]){0}))
            PUSH(escapes, operand(instruction, 0));
    }
    for (bool changed = true; changed;) {
        unsigned escaped = origins.escaped;
        changed = false;
        EACH(pointer, pointers) {
            Origin *old = map_get(&origins.known, pointer);
            Origin new = join(*old, derive(&origins, pointer));
            changed |=
                new.spaces != old->spaces || new.buffers != old->buffers || new.root != old->root;
            *old = new;
        }
        EACH(pointer, escapes) origins.escaped |= origin_of(&origins, pointer).spaces;
        changed |= escaped != origins.escaped;
    }
    return origins;
}
