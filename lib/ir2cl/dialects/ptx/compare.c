// Lowers the instructions of inline PTX that compare values or select between them. The table at
// the end gives each one's handler; ptx.h says how handlers work.
#include "ir2cl/dialects/ptx/ptx.h"

LLVMIntPredicate take_integer_comparison(Ptx *ptx, bool is_signed) {
    static const LLVMIntPredicate predicates[] = {LLVMIntEQ,  LLVMIntNE,  LLVMIntSLT, LLVMIntSLE,
                                                  LLVMIntSGT, LLVMIntSGE, LLVMIntULT, LLVMIntULE,
                                                  LLVMIntUGT, LLVMIntUGE};
    int position = require_choice(ptx, "eq ne lt le gt ge lo ls hi hs");
    return predicates[!is_signed && position >= 2 && position < 6 ? position + 4 : position];
}

// Compares operands 1 and 2, lane by lane.
static Values take_comparisons(Ptx *ptx, const PtxType *type) {
    Values x = input_lanes(ptx, 1, type), y = input_lanes(ptx, 2, type), results = {0};
    if (!is_real(type))
        return one_value(
            compare(take_integer_comparison(ptx, is_signed(type)), *x.items, *y.items));
    // These are in the order of LLVM's predicates.
    int position = require_choice(ptx, "eq gt ge lt le ne num nan equ gtu geu ltu leu neu");
    bool flushes = take(ptx, "ftz");
    EACH(left, x) {
        Value right = y.items[left_index];
        PUSH(results,
             compare_floats((LLVMRealPredicate)(LLVMRealOEQ + position),
                            flushes ? flushed(left) : left, flushes ? flushed(right) : right));
    }
    return results;
}

static void take_combination(Ptx *ptx, Values results) {
    static const LLVMOpcode opcodes[] = {LLVMAnd, LLVMOr, LLVMXor};
    int position = take_choice(ptx, "and or xor");
    if (position < 0) return;
    EACH(result, results)
        results.items[result_index] = binary(opcodes[position], result, input(ptx, 3, I1));
}

// The second predicate is the upper lane's, or else the opposite of the first.
static void lower_set_predicate(Ptx *ptx, int variant) {
    (void)variant;
    Values results = take_comparisons(ptx, take_type(ptx));
    Value opposite = bit_not(results.items[0]);
    PUSH(results, opposite);
    take_combination(ptx, results);
    output_pair(ptx, results.items[0], results.items[1]);
}

static void lower_set(Ptx *ptx, int variant) {
    (void)variant;
    const PtxType *to = take_type(ptx), *from = take_type(ptx);
    Values results = take_comparisons(ptx, from);
    take_combination(ptx, results);
    Value truth = is_real(to) ? LLVMConstReal(lane_type(to), 1)
                              : LLVMConstAllOnes(LLVMIntType(to->bits / from->lanes));
    EACH(result, results) results.items[result_index] = choose(result, truth, like(truth, 0));
    output_lanes(ptx, results, to);
}

static void lower_select(Ptx *ptx, int by_sign) {
    Type type = whole_type(take_type(ptx));
    Value condition = input(ptx, 3, by_sign ? whole_type(take_type(ptx)) : I1);
    if (is_float(LLVMTypeOf(condition)))
        condition = compare_floats(LLVMRealOGE, take(ptx, "ftz") ? flushed(condition) : condition,
                                   like(condition, 0));
    else if (by_sign)
        condition = bit_not(is_negative(condition));
    output(ptx, choose(condition, input(ptx, 1, type), input(ptx, 2, type)));
}

const Instruction compare_instructions[] = {
    {"setp", lower_set_predicate, 0},
    {"set", lower_set, 0},
    {"selp", lower_select, false},
    {"slct", lower_select, true},
    {0},
};
