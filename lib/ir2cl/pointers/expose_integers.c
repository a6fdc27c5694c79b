// Makes every conversion between a pointer and a number visible, since an OpenCL pointer can't be
// kept in memory as a CUDA one can. Where an integer is plainly a known pointer, moved or aligned,
// the pointer made from it becomes an offset from that one, so that its buffer is still known.
//
// Needs legal types. Leaves memory holding only numbers: a pointer is stored with ptrtoint and
// loaded with inttoptr.
#include "ir2cl/analysis/sync.h"
#include "ir2cl/pointers/passes.h"

enum { MOST_STEPS = 8 };

static void copy_access(Value from, Value to) {
    LLVMSetVolatile(to, LLVMGetVolatile(from));
    LLVMSetAlignment(to, LLVMGetAlignment(from));
    if (!LLVMIsAAtomicCmpXchgInst(from)) LLVMSetOrdering(to, LLVMGetOrdering(from));
    LLVMSetMetadata(to, never_waits_mark(), LLVMGetMetadata(from, never_waits_mark()));
}

static Value number_of(Builder builder, Value pointer) {
    return is_pointer(pointer) ? LLVMBuildPtrToInt(builder, pointer, I64, "") : pointer;
}

// OpenCL's compare-and-swap gives only the old value.
static void expose_exchange(Value access) {
    Builder builder = before(access);
    Value expected = number_of(builder, operand(access, 1));
    Value pair = LLVMBuildAtomicCmpXchg(
        builder, operand(access, 0), expected, number_of(builder, operand(access, 2)),
        LLVMGetCmpXchgSuccessOrdering(access), LLVMGetCmpXchgFailureOrdering(access), false);
    copy_access(access, pair);
    Value old = LLVMBuildExtractValue(builder, pair, 0, "old");
    Values parts = users_of(access);
    EACH(part, parts) {
        if (LLVMGetIndices(part)[0])
            replace(part, LLVMBuildICmp(before(part), LLVMIntEQ, old, expected, ""));
        else
            replace(part, is_pointer(part)
                              ? LLVMBuildIntToPtr(before(part), old, LLVMTypeOf(part), "")
                              : old);
    }
    replace(access, NULL);
}

static void expose(Value access) {
    Builder builder = before(access);
    if (LLVMIsAStoreInst(access) && is_pointer(operand(access, 0)))
        LLVMSetOperand(access, 0, number_of(builder, operand(access, 0)));
    if (LLVMIsAAtomicCmpXchgInst(access)) {
        expose_exchange(access);
    } else if (is_pointer(access)) {
        Value number = LLVMIsALoadInst(access)
                           ? LLVMBuildLoad2(builder, I64, operand(access, 0), "")
                           : LLVMBuildAtomicRMW(builder, LLVMAtomicRMWBinOpXchg, operand(access, 0),
                                                number_of(builder, operand(access, 1)),
                                                LLVMGetOrdering(access), false);
        copy_access(access, number);
        replace(access, LLVMBuildIntToPtr(builder, number, LLVMTypeOf(access), ""));
    }
}

// Whether a number is too small to lead from one allocation into another on purpose.
static bool is_small(Value number, unsigned steps) {
    if (LLVMIsAConstantInt(number)) {
        long long value = LLVMConstIntGetSExtValue(number);
        return value >= INT32_MIN && value <= INT32_MAX;
    }
    LLVMOpcode opcode = opcode_of(number);
    if (opcode == LLVMZExt || opcode == LLVMSExt) return true;
    return steps && (opcode == LLVMShl || opcode == LLVMMul) &&
           is_small(operand(number, 0), steps - 1) && is_small(operand(number, 1), steps - 1);
}

// The ptrtoint that a number is a short way from, or NULL.
static Value find_start(Value number) {
    for (unsigned steps = 0; steps < MOST_STEPS && LLVMTypeOf(number) == I64; steps++) {
        LLVMOpcode opcode = opcode_of(number);
        if (opcode == LLVMPtrToInt) return number;
        if (opcode != LLVMAdd && opcode != LLVMAnd && opcode != LLVMOr) return NULL;
        unsigned small = is_small(operand(number, 1), MOST_STEPS) ? 1 : 0;
        if (!is_small(operand(number, small), MOST_STEPS)) return NULL;
        number = operand(number, 1 - small);
    }
    return NULL;
}

static void rejoin(Value conversion) {
    Value start = find_start(operand(conversion, 0));
    if (!start) return;
    Builder builder = before(conversion);
    Value distance = LLVMBuildSub(builder, operand(conversion, 0), start, "");
    Value pointer = build_offset(builder, operand(start, 0), distance);
    replace(conversion, LLVMBuildPointerCast(builder, pointer, LLVMTypeOf(conversion), ""));
}

// LLVM's builder would fold a cast or an offset of a variable back into a constant expression.
static void hide_variables(Value kernel) {
    Map hidden = {0};
    Values instructions = instructions_of(kernel);
    EACH(user, instructions) {
        for (unsigned i = 0; i < operand_count(user); i++) {
            Value variable = operand(user, i);
            if (!LLVMIsAGlobalVariable(variable) ||
                (LLVMIsDeclaration(variable) && space_of(variable) != SPACE_SHARED))
                continue;
            if (!map_get(&hidden, variable))
                map_put(&hidden, variable, LLVMBuildFreeze(at_entry(kernel), variable, ""));
            LLVMSetOperand(user, i, map_get(&hidden, variable));
        }
    }
}

void expose_integers(Translation *translation) {
    EACH(kernel, translation->kernels) {
        hide_variables(kernel);
        Values instructions = instructions_of(kernel), accesses = {0}, conversions = {0};
        EACH(instruction, instructions) {
            if (address_of(instruction)) PUSH(accesses, instruction);
            if (LLVMIsAIntToPtrInst(instruction)) PUSH(conversions, instruction);
        }
        EACH(conversion, conversions) rejoin(conversion);
        EACH(access, accesses) expose(access);
    }
}
