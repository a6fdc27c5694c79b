// Prints the operators on floats. One that is known to meet no denormal is bare, and is printed as
// C's own. Any other goes through lib/device/math/denormals.cl, for devices that flush them.
#include "ir2cl/denormals/operations.h"
#include "ir2cl/print/print.h"

typedef struct {
    const char *bare, *careful;
} Spelling;

static const Spelling operators[] = {
    [LLVMFNeg] = {"-$0", "cocl_neg_f32($0)"},
    [LLVMFAdd] = {"$0 + $1", "cocl_add_f32($0, $1)"},
    [LLVMFSub] = {"$0 - $1", "cocl_sub_f32($0, $1)"},
    [LLVMFMul] = {"$0 * $1", "cocl_mul_f32($0, $1)"},
};

// The predicates that hold for unordered operands are the opposites of these.
static const Spelling comparisons[] = {
    [LLVMRealPredicateFalse] = {"false", "false"},
    [LLVMRealOEQ] = {"$0 == $1", "cocl_eq_f32($0, $1)"},
    [LLVMRealOGT] = {"$1 < $0", "cocl_lt_f32($1, $0)"},
    [LLVMRealOGE] = {"$1 <= $0", "cocl_le_f32($1, $0)"},
    [LLVMRealOLT] = {"$0 < $1", "cocl_lt_f32($0, $1)"},
    [LLVMRealOLE] = {"$0 <= $1", "cocl_le_f32($0, $1)"},
    [LLVMRealONE] = {"($0 < $1) | ($1 < $0)", "cocl_lt_f32($0, $1) | cocl_lt_f32($1, $0)"},
    [LLVMRealORD] = {"($0 == $0) & ($1 == $1)", "($0 == $0) & ($1 == $1)"},
};

static const char *spell(Printer *printer, Spelling spelling, Value instruction) {
    return fill(printer, is_bare(instruction) ? spelling.bare : spelling.careful, instruction);
}

const char *float_operation_text(Printer *printer, Value instruction) {
    if (LLVMTypeOf(operand(instruction, 0)) != F32) return NULL;
    if (!LLVMIsAFCmpInst(instruction))
        return spell(printer, operators[opcode_of(instruction)], instruction);
    unsigned predicate = LLVMGetFCmpPredicate(instruction);
    if (predicate < LLVMRealUNO) return spell(printer, comparisons[predicate], instruction);
    return format("!(%s)",
                  spell(printer, comparisons[predicate ^ LLVMRealPredicateTrue], instruction));
}
