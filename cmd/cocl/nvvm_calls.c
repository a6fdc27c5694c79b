// Rewrites the calls that NVVM IR has and Clang's IR lacks. The warp intrinsics that only NVIDIA's
// LLVM knows become the PTX that they stand for, and the device runtime's barrier becomes ours.
#include "nvvm_calls.h"

#include "ir2cl/ir/expression.h"
#include "ir2cl/ir/threads.h"

#include <math.h>
#include <string.h>

enum { NO_MODE = -1 };

#define SHUFFLE(mode) "shfl.sync." mode ".b32 $0|p, $4, $5, $6, $2;"
#define VOTE(mode)                                                                                 \
    "setp.ne.u32 p, $4, 0; vote.sync.ballot.b32 $0, p, $2; vote.sync." mode ".pred p, p, $2;"

// Each gives a word in $0, and all but one a flag in p. Their arguments start at $2, with the mask.
static const struct {
    const char *name;
    const char *operands; // PTX's constraint for each argument
    int mode;             // the second argument
    const char *ptx;
} intrinsics[] = {
    {"llvm.nvvm.shfl.sync.i32", "rrrrr", 0, SHUFFLE("idx")},
    {"llvm.nvvm.shfl.sync.i32", "rrrrr", 1, SHUFFLE("up")},
    {"llvm.nvvm.shfl.sync.i32", "rrrrr", 2, SHUFFLE("down")},
    {"llvm.nvvm.shfl.sync.i32", "rrrrr", 3, SHUFFLE("bfly")},
    {"llvm.nvvm.vote.sync", "rrr", 0, VOTE("all")},
    {"llvm.nvvm.vote.sync", "rrr", 1, VOTE("any")},
    {"llvm.nvvm.vote.sync", "rrr", 2, VOTE("uni")},
    {"llvm.nvvm.vote.sync", "rrr", 3, VOTE("any")},
    {"llvm.nvvm.match.any.sync.i64", "rl", NO_MODE, "match.any.sync.b64 $0, $3, $2;"},
    {"llvm.nvvm.match.all.sync.i32", "rr", NO_MODE, "match.all.sync.b32 $0|p, $3, $2;"},
    {"llvm.nvvm.match.all.sync.i64", "rl", NO_MODE, "match.all.sync.b64 $0|p, $3, $2;"},
};

static Type word_and(Type second) { return LLVMStructType((Type[]){I32, second}, 2, false); }

static bool is_word_and_flag(Type type) {
    return is_kind(type, LLVMStructTypeKind) && LLVMCountStructElementTypes(type) == 2 &&
           LLVMStructGetTypeAtIndex(type, 0) == I32 && LLVMStructGetTypeAtIndex(type, 1) == I1;
}

static bool fits(Value call, size_t row) {
    Values arguments = arguments_of(call);
    Type result = LLVMTypeOf(call);
    if (arguments.count != strlen(intrinsics[row].operands)) return false;
    EACH(argument, arguments)
        if (!is_kind(LLVMTypeOf(argument), LLVMIntegerTypeKind)) return false;
    return (result == I32 || is_word_and_flag(result)) &&
           (intrinsics[row].mode == NO_MODE ||
            is_exactly(arguments.items[1], (uint64_t)intrinsics[row].mode));
}

static Value build_ptx(Value call, size_t row) {
    Values arguments = arguments_of(call);
    Type *types = NEW(Type, arguments.count);
    Text constraints = {0};
    append(&constraints, "=r,=r");
    for (size_t i = 0; i < arguments.count; i++) {
        types[i] = intrinsics[row].operands[i] == 'l' ? I64 : I32;
        arguments.items[i] = resize(arguments.items[i], types[i]);
        append(&constraints, ",%c", intrinsics[row].operands[i]);
    }
    const char *text = format("{ .reg .pred p; setp.eq.u32 p, 0, 0; %s selp.u32 $1, 1, 0, p; }",
                              intrinsics[row].ptx);
    Type type = LLVMFunctionType(word_and(I32), types, (unsigned)arguments.count, false);
    Value assembly =
        LLVMGetInlineAsm(type, text, strlen(text), constraints.chars, constraints.length, true,
                         false, LLVMInlineAsmDialectATT, false);
    Value both = LLVMBuildCall2(the_builder(), type, assembly, arguments.items,
                                (unsigned)arguments.count, "");
    if (LLVMTypeOf(call) == I32) return field_of(both, 0);
    return pair_of(LLVMTypeOf(call), field_of(both, 0), is_nonzero(field_of(both, 1)));
}

// Returns the call's replacement, or NULL to leave it.
static Value rewrite(Value call) {
    enum { GRID_SCOPE = 1 };
    const char *name = callee_name(call);
    Type type = LLVMTypeOf(call);
    before(call);
    bool is_listed = false;
    for (size_t row = 0; row < COUNT_OF(intrinsics); row++) {
        if (!equal(name, intrinsics[row].name)) continue;
        if (fits(call, row)) return build_ptx(call, row);
        is_listed = true;
    }
    if (is_listed) fail_at(call, "this call to %s has the wrong types, or a bad mode", name);
    if ((equal(name, "__nv_nan") || equal(name, "__nv_nanf")) && is_float(type))
        return LLVMConstReal(type, NAN);
    // A handle stands for the grid, which is the only group that has one.
    if (equal(name, "cudaCGGetIntrinsicHandle") && type == I64 &&
        is_exactly(operand(call, 0), GRID_SCOPE))
        return int64(GRID_SCOPE);
    if (equal(name, "cudaCGSynchronize") && type == I32) {
        synchronised_call("__cocl_grid_barrier", VOID, NO_ARGUMENTS);
        return int32(0);
    }
    return NULL;
}

void rewrite_nvvm_calls(LLVMModuleRef module) {
    Values functions = functions_of(module);
    EACH(function, functions) {
        Values instructions = instructions_of(function);
        EACH(call, instructions) {
            if (!*callee_name(call) || !LLVMIsDeclaration(LLVMGetCalledValue(call))) continue;
            Value replacement = rewrite(call);
            if (replacement) replace(call, replacement);
        }
    }
}
