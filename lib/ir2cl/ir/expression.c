// Builds arithmetic, comparisons, conversions and counted loops in the IR, wherever the builder was
// last placed. expression.h describes each of these short builders.
#include "ir2cl/ir/expression.h"

#include <string.h>

bool is_kind(Type type, LLVMTypeKind kind) { return LLVMGetTypeKind(type) == kind; }
bool is_vector(Type type) { return is_kind(type, LLVMVectorTypeKind); }
bool is_half(Type type) { return type == F16 || type == BF16; }
bool is_float(Type type) { return type == F32 || type == F64 || is_half(type); }
unsigned bits_in(Type type) { return (unsigned)LLVMSizeOfTypeInBits(data_layout(), type); }
unsigned width_of(Value value) { return bits_in(LLVMTypeOf(value)); }

unsigned align_at(unsigned align, uint64_t offset) {
    uint64_t both = align | offset;
    return (unsigned)(both & -both);
}

Value like(Value model, int64_t number) {
    Type type = LLVMTypeOf(model);
    if (is_float(type)) return LLVMConstReal(type, (double)number);
    return LLVMBuildIntCast2(the_builder(), int64((uint64_t)number), type, true, "");
}

Value low_mask(Type type, unsigned bits) {
    if (bits == 0) return LLVMConstNull(type);
    return shift_right(LLVMConstAllOnes(type), bits_in(type) - bits);
}

Value sign_bit(Type type) { return bit_not(low_mask(type, bits_in(type) - 1)); }

bool is_number(Value value, uint64_t *number) {
    if (!LLVMIsAConstantInt(value) || width_of(value) > 64) return false;
    *number = LLVMConstIntGetZExtValue(value);
    return true;
}

bool is_exactly(Value value, uint64_t number) {
    uint64_t found;
    return is_number(value, &found) && found == number;
}

static bool is_null(Value value) { return LLVMIsAConstantInt(value) && LLVMIsNull(value); }
static bool is_all_ones(Value value) { return value == LLVMConstAllOnes(LLVMTypeOf(value)); }

Value binary(LLVMOpcode opcode, Value a, Value b) {
    bool commutes = opcode == LLVMAdd || opcode == LLVMOr || opcode == LLVMXor;
    bool shifts = opcode == LLVMShl || opcode == LLVMLShr || opcode == LLVMAShr;
    bool absorbs = opcode == LLVMMul || opcode == LLVMAnd;
    if (is_null(b) && (commutes || shifts || opcode == LLVMSub)) return a;
    if (is_null(a) && (shifts || absorbs)) return a;
    if ((is_null(a) && commutes) || (is_null(b) && absorbs)) return b;
    if ((opcode == LLVMAnd && is_all_ones(b)) || (opcode == LLVMMul && is_exactly(b, 1))) return a;
    return LLVMBuildBinOp(the_builder(), opcode, a, b, "");
}

Value plus(Value a, Value b) { return binary(LLVMAdd, a, b); }
Value minus(Value a, Value b) { return binary(LLVMSub, a, b); }
Value times(Value a, Value b) { return binary(LLVMMul, a, b); }
Value negated(Value a) { return minus(like(a, 0), a); }
Value bit_and(Value a, Value b) { return binary(LLVMAnd, a, b); }
Value bit_or(Value a, Value b) { return binary(LLVMOr, a, b); }
Value bit_xor(Value a, Value b) { return binary(LLVMXor, a, b); }
Value bit_not(Value a) { return bit_xor(a, like(a, -1)); }
Value shift_left(Value a, unsigned bits) { return binary(LLVMShl, a, like(a, bits)); }
Value shift_right(Value a, unsigned bits) { return binary(LLVMLShr, a, like(a, bits)); }
Value shift_right_signed(Value a, unsigned bits) { return binary(LLVMAShr, a, like(a, bits)); }

Value clamped_shift(LLVMOpcode opcode, Value a, Value amount) {
    Value last = like(amount, width_of(a) - 1);
    if (opcode == LLVMAShr)
        return binary(opcode, a, resize(lesser(amount, last, false), LLVMTypeOf(a)));
    Value shifted = binary(opcode, a, resize(amount, LLVMTypeOf(a)));
    return choose(compare(LLVMIntULE, amount, last), shifted, like(a, 0));
}

Value compare(LLVMIntPredicate predicate, Value a, Value b) {
    return LLVMBuildICmp(the_builder(), predicate, a, b, "");
}

Value compare_floats(LLVMRealPredicate predicate, Value a, Value b) {
    return LLVMBuildFCmp(the_builder(), predicate, a, b, "");
}

Value is_zero(Value a) { return compare(LLVMIntEQ, a, LLVMConstNull(LLVMTypeOf(a))); }
Value is_nonzero(Value a) { return compare(LLVMIntNE, a, LLVMConstNull(LLVMTypeOf(a))); }
Value is_negative(Value a) { return compare(LLVMIntSLT, a, like(a, 0)); }
Value is_nan(Value a) { return compare_floats(LLVMRealUNO, a, a); }

Value choose(Value condition, Value a, Value b) {
    if (a == b || is_exactly(condition, 1)) return a;
    return is_exactly(condition, 0) ? b : LLVMBuildSelect(the_builder(), condition, a, b, "");
}

Value lesser(Value a, Value b, bool is_signed) {
    return choose(compare(is_signed ? LLVMIntSLT : LLVMIntULT, a, b), a, b);
}

Value greater(Value a, Value b, bool is_signed) {
    return choose(compare(is_signed ? LLVMIntSGT : LLVMIntUGT, a, b), a, b);
}

Value magnitude(Value a) { return choose(is_negative(a), negated(a), a); }

Value distance(Value a, Value b, bool is_signed) {
    return minus(greater(a, b, is_signed), lesser(a, b, is_signed));
}

Value low_bits(Value a, unsigned bits, bool is_signed) {
    if (!is_signed) return bit_and(a, low_mask(LLVMTypeOf(a), bits));
    return shift_right_signed(shift_left(a, width_of(a) - bits), width_of(a) - bits);
}

Value multiply_high(Value a, Value b, bool is_signed) {
    unsigned width = width_of(a);
    if (width == 64)
        return pure_call(is_signed ? "__cocl_mul64hi" : "__cocl_umul64hi", I64, ARGUMENTS(a, b));
    Type wide = LLVMIntType(2 * width);
    Value product = times(resize_as(a, wide, is_signed), resize_as(b, wide, is_signed));
    return resize(shift_right(product, width), LLVMTypeOf(a));
}

Value convert(LLVMOpcode opcode, Value a, Type type) {
    return LLVMBuildCast(the_builder(), opcode, a, type, "");
}

Value resize_as(Value a, Type type, bool is_signed) {
    return LLVMBuildIntCast2(the_builder(), a, type, is_signed, "");
}

Value resize(Value a, Type type) { return resize_as(a, type, false); }
Value resize_float(Value a, Type type) { return LLVMBuildFPCast(the_builder(), a, type, ""); }

Value reinterpret(Value a, Type type) {
    bool to_pointer = is_kind(type, LLVMPointerTypeKind);
    if (is_pointer(a) && to_pointer) return LLVMBuildPointerCast(the_builder(), a, type, "");
    Type bits = LLVMIntType(bits_in(type));
    if (is_pointer(a)) a = convert(LLVMPtrToInt, a, bits);
    if (to_pointer) return convert(LLVMIntToPtr, convert(LLVMBitCast, a, bits), type);
    return convert(LLVMBitCast, a, type);
}

Value widened(Value a) { return is_half(LLVMTypeOf(a)) ? resize_float(a, F32) : a; }

Value bits_of(Value a) { return reinterpret(a, LLVMIntType(width_of(a))); }

Values one_value(Value value) {
    Values values = {0};
    PUSH(values, value);
    return values;
}

Values regroup(Values values, Type type, size_t count) {
    unsigned width = bits_in(type);
    Values groups = {0};
    for (unsigned start = 0; groups.count < count; start += width) {
        Value group = LLVMConstNull(LLVMIntType(width));
        unsigned next = 0;
        EACH(value, values) {
            unsigned at = next;
            next += width_of(value);
            if (next <= start || at >= start + width) continue;
            if (at == start && next == start + width) {
                group = value;
                break;
            }
            Value piece = shift_right(bits_of(value), at < start ? start - at : 0);
            piece = shift_left(resize(piece, LLVMTypeOf(group)), at > start ? at - start : 0);
            group = bit_or(group, piece);
        }
        PUSH(groups, reinterpret(group, type));
    }
    return groups;
}

Value vector_of(const Value *elements, unsigned count) {
    Value vector = LLVMGetPoison(LLVMVectorType(LLVMTypeOf(elements[0]), count));
    // The builder would fold constant elements into a constant vector, so they are set afterwards.
    Value unknown = LLVMBuildFreeze(the_builder(), LLVMGetPoison(LLVMTypeOf(elements[0])), "");
    for (unsigned i = 0; i < count; i++) {
        vector = LLVMBuildInsertElement(the_builder(), vector, unknown, int32(i), "");
        LLVMSetOperand(vector, 1, elements[i]);
    }
    LLVMInstructionEraseFromParent(unknown);
    return vector;
}

Value element_of(Value vector, unsigned index) {
    return LLVMBuildExtractElement(the_builder(), vector, int32(index), "");
}

Value field_of(Value aggregate, unsigned index) {
    return LLVMBuildExtractValue(the_builder(), aggregate, index, "");
}

Value pair_of(Type type, Value first, Value second) {
    Value pair = LLVMBuildInsertValue(the_builder(), LLVMGetPoison(type), first, 0, "");
    return LLVMBuildInsertValue(the_builder(), pair, second, 1, "");
}

Values arguments_of(Value call) {
    Values arguments = {0};
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++) PUSH(arguments, operand(call, i));
    return arguments;
}

Value pure_call(const char *name, Type result, Value *arguments, unsigned count) {
    return build_pure_call(the_builder(), name, result, arguments, count);
}

Value intrinsic(const char *name, Value *arguments, unsigned count) {
    Value function = LLVMGetBasicBlockParent(LLVMGetInsertBlock(the_builder()));
    Type type = LLVMTypeOf(arguments[0]);
    Value callee = LLVMGetIntrinsicDeclaration(LLVMGetGlobalParent(function),
                                               LLVMLookupIntrinsicID(name, strlen(name)), &type, 1);
    return LLVMBuildCall2(the_builder(), LLVMGlobalGetValueType(callee), callee, arguments, count,
                          "");
}

Value maths_call(const char *name, Value *arguments, unsigned count) {
    Type type = LLVMTypeOf(arguments[0]);
    return pure_call(format("__nv_%s%s", name, type == F32 ? "f" : ""), type, arguments, count);
}

Value maths_pair(const char *name, Value *arguments, unsigned count) {
    Type type = LLVMTypeOf(arguments[0]);
    return pure_call(format("__cocl_%s%s", name, type == F32 ? "f" : ""), LLVMVectorType(type, 2),
                     arguments, count);
}

CountedLoop begin_loop(Value instruction, Value count) {
    Block exit = LLVMGetInstructionParent(instruction), head = split_before(instruction);
    Block body = LLVMInsertBasicBlock(exit, "loop");
    Builder builder = before(instruction);
    LLVMPositionBuilderAtEnd(builder, head);
    Value is_empty = is_zero(count);
    if (is_exactly(is_empty, 0))
        LLVMBuildBr(builder, body);
    else
        LLVMBuildCondBr(builder, is_empty, exit, body);
    LLVMPositionBuilderAtEnd(builder, body);
    Value index = LLVMBuildPhi(builder, LLVMTypeOf(count), "index");
    add_incoming(index, like(count, 0), head);
    return (CountedLoop){index, count, exit};
}

void end_loop(CountedLoop loop) {
    Builder builder = the_builder();
    Value next = plus(loop.index, like(loop.index, 1));
    add_incoming(loop.index, next, LLVMGetInsertBlock(builder));
    LLVMBuildCondBr(builder, compare(LLVMIntULT, next, loop.count),
                    LLVMGetInstructionParent(loop.index), loop.exit);
    before(LLVMGetFirstInstruction(loop.exit));
}
