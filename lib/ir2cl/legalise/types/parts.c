// The framework for the steps of legalise_types.c that replace a value with a list of smaller ones,
// its parts. Instructions are visited with every definition before its uses, except that phis get
// their incoming parts last. The old instructions then go together.
#include "ir2cl/legalise/types/types.h"

#include <string.h>

void report_types(Value instruction) {
    const char *text = LLVMPrintValueToString(instruction);
    report_at(instruction, "cocl can't translate the types in '%s'", text + strspn(text, " "));
}

Values refuse_types(Splitter *splitter, Value instruction) {
    report_types(instruction);
    Value zero = zero_for(instruction);
    return zero ? parts_of(splitter, zero) : one_value(NULL);
}

Value copy_instruction(Value instruction) {
    Value copy = LLVMInstructionClone(instruction);
    LLVMInsertIntoBuilder(the_builder(), copy);
    return copy;
}

Values parts_of(Splitter *splitter, Value value) {
    if (!splitter->splits(LLVMTypeOf(value))) return one_value(value);
    if (LLVMIsUndef(value)) {
        Values parts = splitter->split_constant(LLVMConstNull(LLVMTypeOf(value)));
        // A part may hold padding that must be zero, so only whole elements stay undefined.
        if (!is_kind(LLVMTypeOf(value), LLVMIntegerTypeKind))
            for (size_t i = 0; i < parts.count; i++)
                parts.items[i] = LLVMGetUndef(LLVMTypeOf(parts.items[i]));
        return parts;
    }
    if (LLVMIsAConstant(value)) return splitter->split_constant(value);
    const Values *parts = map_get(&splitter->parts, value);
    if (!parts) die("the type of '%s' was not expected", LLVMPrintValueToString(value));
    return *parts;
}

Values operand_parts(Splitter *splitter, Value instruction, unsigned index) {
    return parts_of(splitter, operand(instruction, index));
}

static bool is_affected(const Splitter *splitter, Value instruction) {
    for (unsigned i = 0; i < operand_count(instruction); i++)
        if (splitter->splits(LLVMTypeOf(operand(instruction, i)))) return true;
    return splitter->splits(LLVMTypeOf(instruction));
}

static Values rebuild(Splitter *splitter, Value instruction) {
    Values parts = {0};
    switch (opcode_of(instruction)) {
    case LLVMPHI: {
        Values zeros = parts_of(splitter, LLVMConstNull(LLVMTypeOf(instruction)));
        EACH(zero, zeros) PUSH(parts, LLVMBuildPhi(the_builder(), LLVMTypeOf(zero), ""));
        return parts;
    }
    case LLVMSelect: {
        Values conditions = operand_parts(splitter, instruction, 0);
        Values a = operand_parts(splitter, instruction, 1),
               b = operand_parts(splitter, instruction, 2);
        for (size_t i = 0; i < a.count; i++)
            PUSH(parts, choose(conditions.items[i % conditions.count], a.items[i], b.items[i]));
        return parts;
    }
    default: return splitter->rebuild(splitter, instruction);
    }
}

static void fill_phi(Splitter *splitter, Value phi) {
    Values phis = parts_of(splitter, phi);
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
        Value value = operand(phi, i);
        bool is_reached = !LLVMIsAInstruction(value) || map_get(&splitter->parts, value);
        Values incoming = parts_of(splitter, is_reached ? value : LLVMGetUndef(LLVMTypeOf(phi)));
        for (size_t k = 0; k < phis.count; k++)
            add_incoming(phis.items[k], incoming.items[k], LLVMGetIncomingBlock(phi, i));
    }
}

static void record(Splitter *splitter, Value instruction, Values parts) {
    const char *name = name_of(instruction);
    EACH(part, parts) {
        if (*name && LLVMIsAInstruction(part) && !*name_of(part)) set_name(part, name);
    }
    Values *kept = NEW(Values, 1);
    *kept = parts;
    map_put(&splitter->parts, instruction, kept);
}

static void visit(Block block, Map *seen, Blocks *finished) {
    if (map_get(seen, block)) return;
    map_put(seen, block, block);
    Blocks successors = successors_of(block);
    EACH(successor, successors) visit(successor, seen, finished);
    PUSH(*finished, block);
}

void split_values(Splitter *splitter, Value kernel) {
    Values affected = {0}, old = {0};
    Blocks blocks = {0};
    visit(LLVMGetEntryBasicBlock(kernel), &(Map){0}, &blocks);
    for (size_t i = blocks.count; i-- > 0;) {
        FOR_INSTRUCTIONS(instruction, blocks.items[i]) {
            if (is_affected(splitter, instruction)) PUSH(affected, instruction);
        }
    }
    EACH(instruction, affected) {
        before(instruction);
        Values parts = rebuild(splitter, instruction);
        if (splitter->splits(LLVMTypeOf(instruction))) {
            record(splitter, instruction, parts);
            PUSH(old, instruction);
        } else {
            replace(instruction, LLVMTypeOf(instruction) == VOID ? NULL : parts.items[0]);
        }
    }
    EACH(instruction, old) {
        if (opcode_of(instruction) == LLVMPHI) fill_phi(splitter, instruction);
    }
    EACH(instruction, old) replace(instruction, LLVMGetPoison(LLVMTypeOf(instruction)));
}
