// Changes the shape of a function, in ways that LLVM's C API does not offer: replacing and moving
// instructions, splitting blocks and edges, moving a value into memory, and copying blocks. ir.h
// describes each.
#include "ir2cl/ir/ir.h"

#include <llvm-c/DebugInfo.h>
#include <stdlib.h>
#include <string.h>

static char *copy_name(const char *name) { return copy_text(name, strlen(name)); }

void set_name(Value value, const char *name) {
    if (LLVMTypeOf(value) == VOID) return;
    char *copy = copy_name(name); // it may be part of the old one
    LLVMSetValueName2(value, copy, strlen(copy));
    free(copy);
}

void replace(Value instruction, Value replacement) {
    if (replacement) {
        LLVMReplaceAllUsesWith(instruction, replacement);
        if (LLVMIsAInstruction(replacement) && !*name_of(replacement)) {
            char *name = copy_name(name_of(instruction));
            set_name(instruction, "");
            set_name(replacement, name);
            free(name);
        }
    }
    LLVMInstructionEraseFromParent(instruction);
}

void insert(Builder builder, Value instruction, const char *name) {
    LLVMSetCurrentDebugLocation2(builder, NULL); // The instruction keeps its own line.
    LLVMInsertIntoBuilderWithName(builder, instruction, name);
}

void move(Value instruction, Builder builder) {
    char *name = copy_name(name_of(instruction));
    LLVMInstructionRemoveFromParent(instruction);
    insert(builder, instruction, name);
    free(name);
}

static size_t redirect(Block from, Block old_target, Block new_target) {
    Value terminator = LLVMGetBasicBlockTerminator(from);
    size_t edges = 0;
    for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++) {
        if (LLVMGetSuccessor(terminator, i) != old_target) continue;
        LLVMSetSuccessor(terminator, i, new_target);
        edges++;
    }
    return edges;
}

Block split_before(Value instruction) {
    Block tail = LLVMGetInstructionParent(instruction), head = LLVMInsertBasicBlock(tail, "");
    Blocks predecessors = predecessors_of(tail);
    EACH(from, predecessors) redirect(from, tail, head);
    for (Value first; (first = LLVMGetFirstInstruction(tail)) != instruction;)
        move(first, at_end(head));
    return head;
}

// A phi's blocks can't be changed through the C API, so it is made again.
static void rebuild_phis(Block block, Block old_from, Block new_from, size_t most_entries) {
    Values phis = phis_of(block);
    EACH(phi, phis) {
        Value copy = LLVMBuildPhi(before(phi), LLVMTypeOf(phi), "");
        size_t entries = 0;
        for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
            Block from = LLVMGetIncomingBlock(phi, i);
            if (from == old_from) from = entries++ < most_entries ? new_from : NULL;
            if (from) add_incoming(copy, LLVMGetIncomingValue(phi, i), from);
        }
        replace(phi, copy);
    }
}

void retarget_phis(Block block, Block old_from, Block new_from) {
    rebuild_phis(block, old_from, new_from, SIZE_MAX);
}

Block split_edge(Block from, Block to) {
    Block middle = LLVMInsertBasicBlock(to, "");
    redirect(from, to, middle);
    LLVMInstructionSetDebugLoc(LLVMBuildBr(at_end(middle), to),
                               LLVMInstructionGetDebugLoc(LLVMGetBasicBlockTerminator(from)));
    rebuild_phis(to, from, middle, 1);
    return middle;
}

Value place_of_use(Value user, unsigned index) {
    return LLVMIsAPHINode(user) ? LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(user, index))
                                : user;
}

void set_use(Value user, unsigned index, Value value) {
    LLVMSetOperand(user, index, value);
    if (!LLVMIsAPHINode(user)) return;
    for (unsigned i = 0; i < LLVMCountIncoming(user); i++)
        if (LLVMGetIncomingBlock(user, i) == LLVMGetIncomingBlock(user, index))
            LLVMSetOperand(user, i, value);
}

Value demote(Value instruction) {
    Type type = LLVMTypeOf(instruction);
    Value slot = LLVMBuildAlloca(at_entry(function_of(instruction)), type, name_of(instruction));
    TEMPORARY Values users = users_of(instruction);
    EACH(user, users) {
        for (unsigned i = 0; i < operand_count(user); i++)
            if (operand(user, i) == instruction)
                set_use(user, i, LLVMBuildLoad2(before(place_of_use(user, i)), type, slot, ""));
    }
    LLVMBuildStore(after(instruction), instruction, slot);
    return slot;
}

static Value copy_of(const Map *copies, Value value) {
    Value copy = map_get(copies, value);
    return copy ? copy : value;
}

static void connect_copy(Value original, const Map *copies) {
    Value copy = map_get(copies, original);
    for (unsigned i = 0; i < operand_count(original); i++) {
        Value value = copy_of(copies, operand(original, i));
        if (!LLVMIsAPHINode(original)) {
            LLVMSetOperand(copy, i, value);
            continue;
        }
        Value from = map_get(copies, LLVMBasicBlockAsValue(LLVMGetIncomingBlock(original, i)));
        if (from) add_incoming(copy, value, LLVMValueAsBasicBlock(from));
    }
}

void clone_blocks(Blocks blocks, Value function, Map *copies) {
    TEMPORARY Values originals = {0};
    EACH(block, blocks) {
        Block new_block = LLVMAppendBasicBlock(function, LLVMGetBasicBlockName(block));
        map_put(copies, LLVMBasicBlockAsValue(block), LLVMBasicBlockAsValue(new_block));
        FOR_INSTRUCTIONS(original, block) {
            Value copy = NULL;
            if (LLVMIsAPHINode(original)) {
                copy = LLVMBuildPhi(at_end(new_block), LLVMTypeOf(original), name_of(original));
            } else {
                copy = LLVMInstructionClone(original);
                insert(at_end(new_block), copy, name_of(original));
            }
            map_put(copies, original, copy);
            PUSH(originals, original);
        }
    }
    EACH(original, originals) connect_copy(original, copies);
}

// The copy has no subprogram of its own. Its instructions keep their lines, which LLVM's verifier
// allows in such a function.
Value clone_function(Value function, const char *name) {
    Value copy =
        LLVMAddFunction(LLVMGetGlobalParent(function), name, LLVMGlobalGetValueType(function));
    TEMPORARY Map copies = {0};
    for (unsigned i = 0; i < LLVMCountParams(function); i++)
        map_put(&copies, LLVMGetParam(function, i), LLVMGetParam(copy, i));
    clone_blocks(blocks_of(function), copy, &copies);
    return copy;
}
