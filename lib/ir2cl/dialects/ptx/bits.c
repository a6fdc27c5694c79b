// Lowers the instructions of inline PTX that move values or work on their bits: logic, shifts, bit
// fields and permutations. The table at the end gives each one's handler; ptx.h says how handlers
// work.
#include "ir2cl/dialects/ptx/ptx.h"

static void lower_move(Ptx *ptx, int variant) {
    (void)variant;
    unsigned length = take_length(ptx);
    outputs(ptx, inputs(ptx, 1, whole_type(take_type(ptx)), length), false);
}

static Type take_bits(Ptx *ptx) { return LLVMIntType(bits_in(whole_type(take_type(ptx)))); }

static void lower_logic(Ptx *ptx, int opcode) {
    Type type = take_bits(ptx);
    output(ptx, binary((LLVMOpcode)opcode, input(ptx, 1, type), input(ptx, 2, type)));
}

enum { NOT, IS_ZERO, ONES, LEADING_ZEROS, REVERSED };

static Value leading_zeros(Value a) {
    return resize(intrinsic("llvm.ctlz", ARGUMENTS(a, LLVMConstNull(I1))), I32);
}

static void lower_unary(Ptx *ptx, int variant) {
    Value a = input(ptx, 1, take_bits(ptx));
    switch (variant) {
    case NOT: output(ptx, bit_not(a)); break;
    case IS_ZERO: output(ptx, is_zero(a)); break;
    case ONES: output(ptx, intrinsic("llvm.ctpop", ARGUMENTS(a))); break;
    case LEADING_ZEROS: output(ptx, leading_zeros(a)); break;
    default: output(ptx, intrinsic("llvm.bitreverse", ARGUMENTS(a)));
    }
}

// Each operand in turn chooses, bit by bit, between the two halves of the truth table.
static Value look_up(Value table, unsigned first, const Value *x, unsigned count) {
    if (count == 0) return negated(bit_and(shift_right(table, first), int32(1)));
    Value off = look_up(table, first, x + 1, count - 1);
    Value on = look_up(table, first + (1U << (count - 1)), x + 1, count - 1);
    return bit_xor(off, bit_and(x[0], bit_xor(on, off)));
}

static void lower_table_logic(Ptx *ptx, int variant) {
    (void)variant;
    require_choice(ptx, "b32");
    Value result = look_up(input(ptx, 4, I32), 0,
                           ARGUMENTS(input(ptx, 1, I32), input(ptx, 2, I32), input(ptx, 3, I32)));
    int logic = take_choice(ptx, "or and");
    Value test = is_nonzero(result);
    if (logic >= 0) test = binary(logic ? LLVMAnd : LLVMOr, test, input(ptx, 5, I1));
    output_pair(ptx, result, test);
}

static void lower_shift(Ptx *ptx, int is_left) {
    const PtxType *type = take_type(ptx);
    LLVMOpcode opcode = is_left ? LLVMShl : is_signed(type) ? LLVMAShr : LLVMLShr;
    output(ptx, clamped_shift(opcode, input(ptx, 1, LLVMIntType(type->bits)), input(ptx, 2, I32)));
}

static void lower_funnel_shift(Ptx *ptx, int variant) {
    (void)variant;
    bool is_right = require_choice(ptx, "l r"), clamps = require_choice(ptx, "wrap clamp");
    require_choice(ptx, "b32");
    Value low = input(ptx, 1, I32), high = input(ptx, 2, I32), amount = input(ptx, 3, I32);
    Value result = intrinsic(is_right ? "llvm.fshr" : "llvm.fshl", ARGUMENTS(high, low, amount));
    if (clamps)
        result = choose(compare(LLVMIntULT, amount, int32(32)), result, is_right ? high : low);
    output(ptx, result);
}

static Value ones_below(Type type, Value count) {
    return bit_not(clamped_shift(LLVMShl, LLVMConstAllOnes(type), count));
}

static Value field_operand(Ptx *ptx, unsigned index) {
    return bit_and(input(ptx, index, I32), int32(255));
}

static Value lowest_bits(Value a, Value count, bool extends_sign) {
    if (!extends_sign) return bit_and(a, ones_below(LLVMTypeOf(a), count));
    Value width = int32(width_of(a)), above = minus(width, lesser(count, width, false));
    return clamped_shift(LLVMAShr, clamped_shift(LLVMShl, a, above), above);
}

static void lower_extract(Ptx *ptx, int variant) {
    (void)variant;
    const PtxType *type = take_type(ptx);
    Value a = input(ptx, 1, LLVMIntType(type->bits));
    Value moved = clamped_shift(is_signed(type) ? LLVMAShr : LLVMLShr, a, field_operand(ptx, 2));
    output(ptx, lowest_bits(moved, field_operand(ptx, 3), is_signed(type)));
}

static void lower_insert(Ptx *ptx, int variant) {
    (void)variant;
    Type type = take_bits(ptx);
    Value position = field_operand(ptx, 3), into = input(ptx, 2, type);
    Value mask = clamped_shift(LLVMShl, ones_below(type, field_operand(ptx, 4)), position);
    Value field = clamped_shift(LLVMShl, input(ptx, 1, type), position);
    output(ptx, bit_or(bit_and(into, bit_not(mask)), bit_and(field, mask)));
}

static void lower_masking(Ptx *ptx, int extends) {
    Value limit = int32(require_choice(ptx, "wrap clamp") ? UINT32_MAX : 31);
    bool sign = is_signed(take_type(ptx));
    Value a = input(ptx, 1, I32), count = bit_and(input(ptx, 2, I32), limit);
    output(ptx, extends ? lowest_bits(a, count, sign)
                        : clamped_shift(LLVMShl, ones_below(I32, count), bit_and(a, limit)));
}

// The highest bit that differs from the sign, or all ones.
static void lower_find(Ptx *ptx, int variant) {
    (void)variant;
    const PtxType *type = take_type(ptx);
    Value a = input(ptx, 1, LLVMIntType(type->bits));
    if (is_signed(type)) a = bit_xor(a, shift_right_signed(a, type->bits - 1));
    Value zeros = leading_zeros(a);
    output(ptx, take(ptx, "shiftamt") ? choose(is_zero(a), int32(UINT32_MAX), zeros)
                                      : minus(int32(type->bits - 1), zeros));
}

static void lower_find_nth(Ptx *ptx, int variant) {
    (void)variant;
    require_choice(ptx, "b32");
    output(ptx, pure_call("__cocl_find_nth_set", I32,
                          ARGUMENTS(input(ptx, 1, I32), input(ptx, 2, I32), input(ptx, 3, I32))));
}

// A mode is four ordinary selectors, of which the operand's low two bits pick one.
static void lower_permute(Ptx *ptx, int variant) {
    static const uint64_t modes[] = {0x6543543243213210, 0x0123701267015670, 0x3333222211110000,
                                     0x3333322232113210, 0x3210221011100000, 0x3232101032321010};
    (void)variant;
    require_choice(ptx, "b32");
    int mode = take_choice(ptx, "f4e b4e rc8 ecl ecr rc16");
    Value selector = input(ptx, 3, I32);
    if (mode >= 0) {
        Value position = resize(shift_left(bit_and(selector, int32(3)), 4), I64);
        selector = resize(binary(LLVMLShr, int64(modes[mode]), position), I32);
    }
    output(ptx, pure_call("__cocl_byte_perm", I32,
                          ARGUMENTS(input(ptx, 1, I32), input(ptx, 2, I32), selector)));
}

const Instruction bit_instructions[] = {
    {"mov", lower_move, 0},
    {"and", lower_logic, LLVMAnd},
    {"or", lower_logic, LLVMOr},
    {"xor", lower_logic, LLVMXor},
    {"not", lower_unary, NOT},
    {"cnot", lower_unary, IS_ZERO},
    {"popc", lower_unary, ONES},
    {"clz", lower_unary, LEADING_ZEROS},
    {"brev", lower_unary, REVERSED},
    {"lop3", lower_table_logic, 0},
    {"shl", lower_shift, true},
    {"shr", lower_shift, false},
    {"shf", lower_funnel_shift, 0},
    {"bfe", lower_extract, 0},
    {"bfi", lower_insert, 0},
    {"bmsk", lower_masking, false},
    {"szext", lower_masking, true},
    {"bfind", lower_find, 0},
    {"fns", lower_find_nth, 0},
    {"prmt", lower_permute, 0},
    {0},
};
