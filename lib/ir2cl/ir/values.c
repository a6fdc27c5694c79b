// Answers questions about LLVM IR without changing it: the size of a type, the operands and users
// of a value, the blocks of a function, what a call calls. Lists are copies, so a pass may edit
// what it is walking over. ir.h describes each.
#include "ir2cl/ir/ir.h"

#include "ir2cl/ir/llvm_versions.h"

#include <string.h>

LLVMTargetDataRef data_layout(void) {
    static LLVMTargetDataRef layout;
    if (!layout) layout = LLVMCreateTargetData("e-i64:64-i128:128-v16:16-v32:32-n16:32:64");
    return layout;
}

Type pointer_type(unsigned space) {
    return LLVMPointerTypeInContext(LLVMGetGlobalContext(), space);
}

bool is_pointer(Value value) { return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMPointerTypeKind; }
unsigned space_of(Value pointer) { return LLVMGetPointerAddressSpace(LLVMTypeOf(pointer)); }
uint64_t size_of(Type type) { return LLVMABISizeOfType(data_layout(), type); }
uint64_t store_size_of(Type type) { return LLVMStoreSizeOfType(data_layout(), type); }
uint64_t alloca_bytes(Value alloca) {
    return size_of(LLVMGetAllocatedType(alloca)) * LLVMConstIntGetZExtValue(operand(alloca, 0));
}

Value int32(uint32_t number) { return LLVMConstInt(I32, number, false); }
Value int64(uint64_t number) { return LLVMConstInt(I64, number, false); }

const char *name_of(Value value) {
    size_t length = 0;
    const char *name = LLVMGetValueName2(value, &length);
    return length ? name : "";
}

LLVMOpcode opcode_of(Value value) {
    if (LLVMIsAInstruction(value)) return LLVMGetInstructionOpcode(value);
    return LLVMIsAConstantExpr(value) ? LLVMGetConstOpcode(value) : (LLVMOpcode)0;
}

Value operand(Value user, unsigned index) { return LLVMGetOperand(user, index); }
unsigned operand_count(Value user) { return (unsigned)LLVMGetNumOperands(user); }

Value function_of(Value instruction) {
    return LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction));
}

Values functions_of(LLVMModuleRef module) {
    Values functions = {0};
    for (Value f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f))
        if (!LLVMIsDeclaration(f)) PUSH(functions, f);
    return functions;
}

Values kernels_of(LLVMModuleRef module) {
    Values kernels = {0}, functions = functions_of(module);
    EACH(function, functions)
        if (is_kernel(function)) PUSH(kernels, function);
    return kernels;
}

Values globals_of(LLVMModuleRef module) {
    Values globals = {0};
    for (Value g = LLVMGetFirstGlobal(module); g; g = LLVMGetNextGlobal(g)) PUSH(globals, g);
    return globals;
}

Values instructions_of(Value function) {
    Values instructions = {0};
    for (Block b = LLVMGetFirstBasicBlock(function); b; b = LLVMGetNextBasicBlock(b))
        FOR_INSTRUCTIONS(instruction, b) PUSH(instructions, instruction);
    return instructions;
}

Values phis_of(Block block) {
    Values phis = {0};
    FOR_INSTRUCTIONS(instruction, block) {
        if (!LLVMIsAPHINode(instruction)) break;
        PUSH(phis, instruction);
    }
    return phis;
}

Values users_of(Value value) {
    Values users = {0};
    for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use))
        PUSH(users, LLVMGetUser(use));
    return users;
}

Blocks blocks_of(Value function) {
    Blocks blocks = {0};
    for (Block b = LLVMGetFirstBasicBlock(function); b; b = LLVMGetNextBasicBlock(b))
        PUSH(blocks, b);
    return blocks;
}

Blocks successors_of(Block block) {
    Blocks successors = {0};
    Value terminator = LLVMGetBasicBlockTerminator(block);
    for (unsigned i = 0; terminator && i < LLVMGetNumSuccessors(terminator); i++)
        PUSH(successors, LLVMGetSuccessor(terminator, i));
    return successors;
}

Blocks predecessors_of(Block block) {
    Blocks predecessors = {0};
    for (LLVMUseRef use = LLVMGetFirstUse(LLVMBasicBlockAsValue(block)); use;
         use = LLVMGetNextUse(use)) {
        if (!LLVMIsAInstruction(LLVMGetUser(use))) continue;
        Block from = LLVMGetInstructionParent(LLVMGetUser(use));
        bool seen = false;
        EACH(earlier, predecessors) seen |= earlier == from;
        if (!seen) PUSH(predecessors, from);
    }
    return predecessors;
}

const char *callee_name(Value instruction) {
    if (!LLVMIsACallInst(instruction)) return "";
    Value callee = LLVMGetCalledValue(instruction);
    return LLVMIsAFunction(callee) ? name_of(callee) : "";
}

bool is_call_to(Value instruction, const char *name) {
    return equal(callee_name(instruction), name);
}

unsigned argument_alignment(Value call, unsigned index) {
    LLVMAttributeRef align = LLVMGetCallSiteEnumAttribute(call, index + 1, attribute_kind("align"));
    return align ? (unsigned)LLVMGetEnumAttributeValue(align) : 1;
}

Values calls_to(LLVMModuleRef module, const char *name) {
    Values calls = {0};
    Value function = LLVMGetNamedFunction(module, name);
    for (LLVMUseRef use = function ? LLVMGetFirstUse(function) : NULL; use;
         use = LLVMGetNextUse(use))
        if (is_call_to(LLVMGetUser(use), name)) PUSH(calls, LLVMGetUser(use));
    return calls;
}

Steps steps_of(Value gep) {
    Steps steps = {0};
    Type type = LLVMGetGEPSourceElementType(gep);
    for (unsigned i = 1; i < operand_count(gep); i++) {
        Value index = operand(gep, i);
        if (i > 1 && LLVMGetTypeKind(type) == LLVMStructTypeKind) {
            unsigned field = (unsigned)LLVMConstIntGetZExtValue(index);
            steps.bytes += LLVMOffsetOfElement(data_layout(), type, field);
            type = LLVMStructGetTypeAtIndex(type, field);
            continue;
        }
        if (i > 1) type = LLVMGetElementType(type);
        if (LLVMIsAConstantInt(index))
            steps.bytes += (uint64_t)LLVMConstIntGetSExtValue(index) * size_of(type);
        else
            PUSH(steps.varying, (Step){index, size_of(type)});
    }
    return steps;
}

bool names_shared_memory(Value value) {
    if (LLVMIsAGlobalValue(value)) return space_of(value) == SPACE_SHARED;
    for (unsigned i = 0; LLVMIsAConstant(value) && i < operand_count(value); i++)
        if (names_shared_memory(operand(value, i))) return true;
    return false;
}

Value strip_offsets(Value pointer, uint64_t *bytes) {
    for (;; pointer = operand(pointer, 0)) {
        LLVMOpcode opcode = opcode_of(pointer);
        if (opcode == LLVMGetElementPtr) {
            Steps steps = steps_of(pointer);
            if (steps.varying.count) return pointer;
            *bytes += steps.bytes;
        } else if (opcode != LLVMAddrSpaceCast) {
            return pointer;
        }
    }
}

const char *constant_string(Value pointer) {
    uint64_t offset = 0;
    Value global = strip_offsets(pointer, &offset);
    if (!LLVMIsAGlobalVariable(global) || !LLVMIsGlobalConstant(global) ||
        LLVMIsDeclaration(global) || LLVMIsExternallyInitialized(global))
        return NULL;
    Value contents = LLVMGetInitializer(global);
    if (LLVMIsAConstantAggregateZero(contents)) return "";
    if (!LLVMIsAConstantDataArray(contents) || !LLVMIsConstantString(contents)) return NULL;
    size_t length = 0;
    const char *text = LLVMGetAsString(contents, &length);
    return offset < length && memchr(text + offset, 0, length - offset) ? text + offset : NULL;
}

unsigned attribute_kind(const char *name) {
    return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

bool has_attribute(Value function, LLVMAttributeIndex index, const char *name) {
    return LLVMGetEnumAttributeAtIndex(function, index, attribute_kind(name)) != NULL;
}

bool is_pure_call(Value instruction) {
    if (!*callee_name(instruction)) return false;
    LLVMAttributeRef memory = LLVMGetEnumAttributeAtIndex(LLVMGetCalledValue(instruction),
                                                          WHOLE_FUNCTION, attribute_kind("memory"));
    return memory && LLVMGetEnumAttributeValue(memory) == 0 &&
           !has_attribute(LLVMGetCalledValue(instruction), WHOLE_FUNCTION, "convergent");
}

Value address_of(Value instruction) {
    switch (opcode_of(instruction)) {
    case LLVMLoad:
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg: return operand(instruction, 0);
    case LLVMStore: return operand(instruction, 1);
    default: return NULL;
    }
}

Type accessed_type(Value access) {
    if (LLVMIsALoadInst(access)) return LLVMTypeOf(access);
    return LLVMTypeOf(operand(access, LLVMIsAStoreInst(access) ? 0 : 1));
}

Blocks reachable_from(Block start) {
    Blocks found = {0};
    Map seen = {0};
    PUSH(found, start);
    map_put(&seen, start, start);
    EACH(block, found) {
        Blocks successors = successors_of(block);
        EACH(next, successors) {
            if (!map_get(&seen, next)) PUSH(found, next);
            map_put(&seen, next, next);
        }
    }
    return found;
}

bool is_plain_access(Value instruction) {
    return (LLVMIsALoadInst(instruction) || LLVMIsAStoreInst(instruction)) &&
           !LLVMGetVolatile(instruction) && !LLVMGetOrdering(instruction);
}

Value first_after_phis(Block block) {
    Value first = LLVMGetFirstInstruction(block);
    while (LLVMIsAPHINode(first)) first = LLVMGetNextInstruction(first);
    return first;
}

Value incoming_from(Value phi, Block from) {
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++)
        if (LLVMGetIncomingBlock(phi, i) == from) return LLVMGetIncomingValue(phi, i);
    return NULL;
}
