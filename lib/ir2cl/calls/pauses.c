// Cuts a function at its pauses, the places where it must stop and later go on, and moves each
// value that lives across a cut into a variable. An address is computed again from its base
// instead, because a pointer that comes back from memory no longer shows which buffer or space it
// is in.
#include "ir2cl/calls/pauses.h"

// The pauses, by number, that lie between a value and its uses.
typedef VECTOR(size_t) Crossed;

static Crossed crossed_by(Value value, const Map *resumes) {
    Blocks work = {0};
    Values users = users_of(value);
    EACH(user, users) {
        for (unsigned i = 0; i < operand_count(user); i++)
            if (operand(user, i) == value)
                PUSH(work, LLVMGetInstructionParent(place_of_use(user, i)));
    }
    Crossed crossed = {0};
    Map seen = {0};
    EACH(block, work) {
        if (block == LLVMGetInstructionParent(value) || map_get(&seen, block)) continue;
        map_put(&seen, block, block);
        if (map_get_number(resumes, block)) PUSH(crossed, map_get_number(resumes, block) - 1);
        Blocks predecessors = predecessors_of(block);
        EACH(from, predecessors) PUSH(work, from);
    }
    return crossed;
}

void rebuild_at_uses(Value value, Value (*build)(Value value, void *context), void *context) {
    Values users = users_of(value);
    EACH(user, users) {
        for (unsigned i = 0; i < operand_count(user); i++) {
            if (operand(user, i) != value) continue;
            before(place_of_use(user, i));
            set_use(user, i, build(value, context));
        }
    }
    replace(value, NULL);
}

static bool is_address(Value value) {
    if (is_pure_call(value)) return is_pointer(value);
    return opcode_of(value) == LLVMGetElementPtr || opcode_of(value) == LLVMAddrSpaceCast;
}

static Value copy_address(Value address, void *context) {
    (void)context;
    Value copy = LLVMInstructionClone(address);
    insert(the_builder(), copy, name_of(address));
    return copy;
}

// Moving an address makes its base live across the pause, so that is looked at in turn.
static void move_addresses(Value function, const Map *resumes) {
    for (bool has_moved = true; has_moved;) {
        has_moved = false;
        Values instructions = instructions_of(function);
        EACH(address, instructions) {
            if (!is_address(address) || !crossed_by(address, resumes).count) continue;
            rebuild_at_uses(address, copy_address, NULL);
            has_moved = true;
        }
    }
}

static void add_variable(Values *variables, Value variable) {
    PUSH(*variables, variable);
    size_t at = variables->count - 1;
    for (; at > 0 && LLVMGetAlignment(variables->items[at - 1]) < LLVMGetAlignment(variable); at--)
        variables->items[at] = variables->items[at - 1];
    variables->items[at] = variable;
}

Pauses pause_before(Values instructions) {
    Pauses pauses = {0};
    Map resumes = {0};
    // A later cut of the same block gives this one's start to a new block, so a jump marks it.
    Values jumps = {0};
    EACH(instruction, instructions) {
        Block resume = LLVMGetInstructionParent(instruction);
        PUSH(jumps, LLVMBuildBr(at_end(split_before(instruction)), resume));
    }
    EACH(jump, jumps) {
        PUSH(pauses, (Pause){LLVMGetInstructionParent(jump), LLVMGetSuccessor(jump, 0), {0}});
        map_put_number(&resumes, LLVMGetSuccessor(jump, 0), pauses.count);
    }
    if (!pauses.count) return pauses;

    Value function = function_of(instructions.items[0]);
    move_addresses(function, &resumes);
    Values values = instructions_of(function);
    EACH(value, values) {
        Crossed crossed = LLVMIsAAllocaInst(value) ? (Crossed){0} : crossed_by(value, &resumes);
        Value variable = crossed.count ? demote(value) : NULL;
        EACH(number, crossed) add_variable(&pauses.items[number].variables, variable);
    }
    EACH(jump, jumps) replace(jump, NULL);
    return pauses;
}

static uint64_t bytes_in(Value variable) {
    uint64_t count = LLVMConstIntGetZExtValue(operand(variable, 0));
    return round_up(count * size_of(LLVMGetAllocatedType(variable)), LLVMGetAlignment(variable));
}

uint64_t saved_bytes(Values variables) {
    uint64_t bytes = 0;
    EACH(variable, variables)
        bytes = round_up(bytes, LLVMGetAlignment(variable)) + bytes_in(variable);
    return bytes;
}

static void copy_variables(Values variables, Value memory, bool saves) {
    enum { MOST_ALIGNMENT = 16 };
    uint64_t offset = 0;
    EACH(variable, variables) {
        offset = round_up(offset, LLVMGetAlignment(variable));
        Value slot = build_offset(the_builder(), memory, int64(offset));
        Value from = saves ? variable : slot, to = saves ? slot : variable;
        unsigned align = align_at(LLVMGetAlignment(variable), MOST_ALIGNMENT);
        Type type = LLVMGetAllocatedType(variable);
        if (is_kind(type, LLVMArrayTypeKind) || is_kind(type, LLVMStructTypeKind) ||
            bytes_in(variable) != size_of(type)) {
            LLVMBuildMemCpy(the_builder(), to, align, from, align, int64(bytes_in(variable)));
        } else {
            Value value = LLVMBuildLoad2(the_builder(), type, from, "");
            LLVMSetAlignment(value, align);
            LLVMSetAlignment(LLVMBuildStore(the_builder(), value, to), align);
        }
        offset += bytes_in(variable);
    }
}

void save_variables(Values variables, Value memory) { copy_variables(variables, memory, true); }
void restore_variables(Values variables, Value memory) { copy_variables(variables, memory, false); }
