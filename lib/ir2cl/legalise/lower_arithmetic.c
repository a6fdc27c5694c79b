// Turns arithmetic into calls to lib/device where OpenCL C's operators would not give CUDA's
// answer, or where a device may lack the operation, as some lack doubles.
//
// Needs legal types. The only float instructions that it leaves are fadd, fsub, fmul, fneg and fcmp
// of floats, and bitcasts between float and i32. Integer divisors are constants, and every shift's
// amount is less than its width.
#include "ir2cl/ir/expression.h"
#include "ir2cl/legalise/passes.h"

static Value call_on_operands(const char *name, Value instruction, Type result) {
    Value x[2] = {operand(instruction, 0), operand(instruction, operand_count(instruction) - 1)};
    return pure_call(name, result, x, operand_count(instruction));
}

static bool may_fuse(Value value, LLVMOpcode opcode) {
    return LLVMIsAInstruction(value) && opcode_of(value) == opcode &&
           LLVMGetFastMathFlags(value) & LLVMFastMathAllowContract;
}

// A term of a sum, as a product that may fuse with it.
typedef struct {
    Value product;
    bool is_negated;
} Term;

static Term term_of(Value sum, unsigned index) {
    Term term = {operand(sum, index), index == 1 && opcode_of(sum) == LLVMFSub};
    if (opcode_of(term.product) == LLVMFNeg)
        term = (Term){operand(term.product, 0), !term.is_negated};
    bool fuses = may_fuse(term.product, LLVMFMul) &&
                 LLVMGetInstructionParent(term.product) == LLVMGetInstructionParent(sum);
    return fuses ? term : (Term){0};
}

static Value negated_if(bool negates, Value a) {
    return negates ? LLVMBuildFNeg(the_builder(), a, "") : a;
}

// As nvcc does, this fuses within a block even when the product has other uses. Of two products it
// takes the one with fewer uses, and else the first.
static void fuse(Value sum) {
    Term terms[] = {term_of(sum, 0), term_of(sum, 1)};
    if (!terms[0].product && !terms[1].product) return;
    bool second = !terms[0].product || (terms[1].product && users_of(terms[1].product).count <
                                                                users_of(terms[0].product).count);
    Term term = terms[second];
    before(sum);
    Value a = negated_if(term.is_negated, operand(term.product, 0));
    Value addend = negated_if(!second && opcode_of(sum) == LLVMFSub, operand(sum, !second));
    const char *name = LLVMTypeOf(sum) == F32 ? "__cocl_fusable_f32" : "__cocl_mad_f64";
    replace(sum, pure_call(name, LLVMTypeOf(sum), ARGUMENTS(a, operand(term.product, 1), addend)));
}

// A predicate's four bits say whether it holds for equal, greater, less and unordered operands.
static Value compare_doubles(unsigned predicate, Value a, Value b) {
    if (predicate & LLVMRealUNO || predicate == LLVMRealORD) {
        if (predicate != LLVMRealUNO)
            return bit_not(compare_doubles(predicate ^ LLVMRealPredicateTrue, a, b));
        return pure_call("__cocl_unordered_f64", I1, ARGUMENTS(a, b));
    }
    switch (predicate) {
    case LLVMRealOEQ: return pure_call("__cocl_eq_f64", I1, ARGUMENTS(a, b));
    case LLVMRealOLT: return pure_call("__cocl_lt_f64", I1, ARGUMENTS(a, b));
    case LLVMRealOLE: return pure_call("__cocl_le_f64", I1, ARGUMENTS(a, b));
    case LLVMRealOGT: return compare_doubles(LLVMRealOLT, b, a);
    case LLVMRealOGE: return compare_doubles(LLVMRealOLE, b, a);
    case LLVMRealONE:
        return bit_or(compare_doubles(LLVMRealOLT, a, b), compare_doubles(LLVMRealOLT, b, a));
    default: return LLVMConstNull(I1);
    }
}

static Value to_integer(Value a, Type type, bool is_signed) {
    Type word = type == I64 ? I64 : I32;
    const char *name =
        format("__cocl_f%u_to_%c%u", width_of(a), is_signed ? 'i' : 'u', bits_in(word));
    return resize(pure_call(name, word, ARGUMENTS(a)), type);
}

static Value from_integer(Value a, Type type, bool is_signed) {
    a = resize_as(a, LLVMTypeOf(a) == I64 ? I64 : I32, is_signed);
    const char *name =
        format("__cocl_%c%u_to_f%u", is_signed ? 'i' : 'u', width_of(a), bits_in(type));
    return pure_call(name, type, ARGUMENTS(a));
}

static uint64_t least(uint64_t a, uint64_t b) { return a < b ? a : b; }
static uint64_t most(uint64_t a, uint64_t b) { return a > b ? a : b; }

static bool is_unsigned_minimum(Value select) {
    Value test = operand(select, 0);
    return opcode_of(test) == LLVMICmp && LLVMGetICmpPredicate(test) == LLVMIntULT &&
           operand(test, 0) == operand(select, 1) && operand(test, 1) == operand(select, 2);
}

// The most that an unsigned value can be, as far as a few instructions back show.
static uint64_t bound_of(Value value, unsigned depth) {
    uint64_t number, any = UINT64_MAX >> (64 - width_of(value));
    if (is_number(value, &number)) return number;
    if (is_call_to(value, "__cocl_lane")) return 31;
    if (depth == 0 || !LLVMIsAInstruction(value)) return any;
    LLVMOpcode opcode = opcode_of(value);
    if (opcode == LLVMZExt || opcode == LLVMTrunc)
        return least(bound_of(operand(value, 0), depth - 1), any);
    if (opcode != LLVMSelect && !LLVMIsABinaryOperator(value)) return any;
    Value left = operand(value, opcode == LLVMSelect),
          right = operand(value, 1 + (opcode == LLVMSelect));
    uint64_t a = bound_of(left, depth - 1), b = bound_of(right, depth - 1);
    bool are_small = a < 1 << 16 && b < 1 << 16;
    switch (opcode) {
    case LLVMSelect: return is_unsigned_minimum(value) ? least(a, b) : most(a, b);
    case LLVMAnd: return least(a, b);
    case LLVMOr:
    case LLVMXor: return UINT64_MAX >> __builtin_clzll(a | b | 1);
    case LLVMURem: return least(a, b - 1);
    case LLVMLShr: return LLVMIsAConstantInt(right) && b < 64 ? a >> b : a;
    case LLVMSub: return LLVMIsAConstantInt(left) && b <= a ? a : any;
    case LLVMAdd: return are_small ? least(a + b, any) : any;
    case LLVMMul: return are_small ? least(a * b, any) : any;
    case LLVMShl: return are_small && b < 32 ? least(a << b, any) : any;
    default: return any;
    }
}

// Narrower shifts come only from LLVM, which has proved them in range.
static Value lower_shift(Value shift, const char *name) {
    enum { DEPTH = 5 };
    unsigned width = width_of(shift);
    if (width < 32 || bound_of(operand(shift, 1), DEPTH) < width) return NULL;
    Value amount = resize(operand(shift, 1), I32);
    return pure_call(format("__cocl_%s%u", name, width), LLVMTypeOf(shift),
                     ARGUMENTS(operand(shift, 0), amount));
}

// `amount < 32 ? a << amount : 0` is what the call does by itself.
static Value drop_shift_guard(Value select) {
    Value test = operand(select, 0);
    if (opcode_of(test) != LLVMICmp) return NULL;
    bool is_inverted = LLVMGetICmpPredicate(test) == LLVMIntUGT;
    if (!is_inverted && LLVMGetICmpPredicate(test) != LLVMIntULT) return NULL;
    Value shift = operand(select, is_inverted ? 2 : 1),
          otherwise = operand(select, is_inverted ? 1 : 2);
    bool is_shift = starts_with(callee_name(shift), "__cocl_shl") ||
                    starts_with(callee_name(shift), "__cocl_lshr");
    if (!is_shift || operand(shift, 1) != operand(test, 0) || !is_exactly(otherwise, 0))
        return NULL;
    return is_exactly(operand(test, 1), width_of(shift) - is_inverted) ? shift : NULL;
}

static Value lower_division(Value division, const char *name) {
    Value divisor = operand(division, 1);
    if (LLVMIsAConstantInt(divisor) && !LLVMIsNull(divisor) && divisor != like(divisor, -1))
        return NULL;
    Type word = LLVMTypeOf(division) == I64 ? I64 : I32;
    Value a = resize_as(operand(division, 0), word, *name == 's'),
          b = resize_as(divisor, word, *name == 's');
    return resize(pure_call(format("__cocl_%s%u", name, bits_in(word)), word, ARGUMENTS(a, b)),
                  LLVMTypeOf(division));
}

static Value lower_double(Value instruction, const char *name) {
    return LLVMTypeOf(instruction) == F64 ? call_on_operands(name, instruction, F64) : NULL;
}

// The instruction's replacement, or NULL if it stays.
static Value lower(const TranslateOptions *options, Value instruction) {
    if (!operand_count(instruction)) return NULL;
    Type type = LLVMTypeOf(instruction);
    LLVMOpcode opcode = opcode_of(instruction);
    Value a = operand(instruction, 0);
    switch (opcode) {
    case LLVMFAdd: return lower_double(instruction, "__cocl_add_f64");
    case LLVMFSub: return lower_double(instruction, "__cocl_sub_f64");
    case LLVMFMul: return lower_double(instruction, "__cocl_mul_f64");
    case LLVMFNeg: return lower_double(instruction, "__cocl_neg_f64");
    case LLVMFDiv:
        if (type == F64) return lower_double(instruction, "__cocl_div_f64");
        return call_on_operands(options->fast_divide ? "__cocl_fast_fdividef" : "__cocl_div_f32",
                                instruction, F32);
    case LLVMFRem: return maths_call("fmod", ARGUMENTS(a, operand(instruction, 1)));
    case LLVMFCmp:
        if (LLVMTypeOf(a) != F64) return NULL;
        return compare_doubles(LLVMGetFCmpPredicate(instruction), a, operand(instruction, 1));
    case LLVMFPExt: return call_on_operands("__cocl_f32_to_f64", instruction, F64);
    case LLVMFPTrunc: return call_on_operands("__cocl_f64_to_f32", instruction, F32);
    case LLVMFPToSI:
    case LLVMFPToUI: return to_integer(a, type, opcode == LLVMFPToSI);
    case LLVMSIToFP:
    case LLVMUIToFP: return from_integer(a, type, opcode == LLVMSIToFP);
    case LLVMBitCast:
        if (LLVMTypeOf(a) == type) return a;
        if (LLVMTypeOf(a) == F64) return call_on_operands("__cocl_f64_to_bits", instruction, I64);
        return lower_double(instruction, "__cocl_f64_from_bits");
    case LLVMShl: return lower_shift(instruction, "shl");
    case LLVMLShr: return lower_shift(instruction, "lshr");
    case LLVMAShr: return lower_shift(instruction, "ashr");
    case LLVMSelect: return drop_shift_guard(instruction);
    case LLVMUDiv: return lower_division(instruction, "udiv");
    case LLVMSDiv: return lower_division(instruction, "sdiv");
    case LLVMURem: return lower_division(instruction, "urem");
    case LLVMSRem: return lower_division(instruction, "srem");
    case LLVMCall:
        if (!options->fast_sqrt || !is_call_to(instruction, "__nv_sqrtf")) return NULL;
        return pure_call("__cocl_fast_sqrtf", F32, ARGUMENTS(a));
    default: return NULL;
    }
}

void lower_arithmetic(Translation *translation) {
    EACH(kernel, translation->kernels) {
        if (translation->options.flush_denormals)
            translation->image->kernels[kernel_index].flags |= KERNEL_FLUSHES;
        Values sums = instructions_of(kernel);
        EACH(sum, sums) {
            bool is_sum = may_fuse(sum, LLVMFAdd) || may_fuse(sum, LLVMFSub);
            if (is_sum && !translation->options.no_fusing) fuse(sum);
        }
        Values instructions = instructions_of(kernel);
        EACH(instruction, instructions) {
            before(instruction);
            Value replacement = lower(&translation->options, instruction);
            if (replacement) replace(instruction, replacement);
        }
    }
    run_llvm_passes(translation->module, "function(dce)");
}
