// Short names for building arithmetic in the IR, such as plus(a, b), so that a pass which expands
// an operation reads like its formula. They build wherever the builder was last placed. Operations
// with a neutral constant operand build nothing, so general algorithms stay cheap in their easy
// cases.
#pragma once

#include "ir2cl/ir/ir.h"

#define F16 LLVMHalfType()
#define BF16 LLVMBFloatType()

bool is_kind(Type type, LLVMTypeKind kind);
bool is_half(Type type); // half or bfloat
bool is_vector(Type type);
bool is_float(Type type); // of any width
unsigned bits_in(Type type);
unsigned width_of(Value value);
// The alignment that is left `offset` bytes past an aligned address.
unsigned align_at(unsigned align, uint64_t offset);

// A constant of a number's type, sign-extended or cut to fit.
Value like(Value model, int64_t number);
Value low_mask(Type type, unsigned bits);
Value sign_bit(Type type);
// Whether a value is an integer constant of at most 64 bits, and that constant.
bool is_number(Value value, uint64_t *number);
bool is_exactly(Value value, uint64_t number);

Value binary(LLVMOpcode opcode, Value a, Value b);
Value plus(Value a, Value b);
Value minus(Value a, Value b);
Value times(Value a, Value b);
Value negated(Value a);
Value bit_and(Value a, Value b);
Value bit_or(Value a, Value b);
Value bit_xor(Value a, Value b);
Value bit_not(Value a);
// Shifts by less than the width.
Value shift_left(Value a, unsigned bits);
Value shift_right(Value a, unsigned bits);
Value shift_right_signed(Value a, unsigned bits);
// A shift as CUDA does it: an amount of the width or more shifts everything out.
Value clamped_shift(LLVMOpcode opcode, Value a, Value amount);

Value compare(LLVMIntPredicate predicate, Value a, Value b);
Value compare_floats(LLVMRealPredicate predicate, Value a, Value b);
Value is_zero(Value a);
Value is_nonzero(Value a);
Value is_negative(Value a);
Value is_nan(Value a);
Value choose(Value condition, Value a, Value b);
Value lesser(Value a, Value b, bool is_signed);
Value greater(Value a, Value b, bool is_signed);
Value magnitude(Value a);
Value distance(Value a, Value b, bool is_signed);
// The lowest bits, extended over the rest.
Value low_bits(Value a, unsigned bits, bool is_signed);
// The upper half of a product.
Value multiply_high(Value a, Value b, bool is_signed);

Value convert(LLVMOpcode opcode, Value a, Type type);
// Extends or truncates an integer, or a float.
Value resize(Value a, Type type);
Value resize_as(Value a, Type type, bool is_signed);
Value resize_float(Value a, Type type);
Value widened(Value a); // a half becomes a float
// The same bits as another type of that size, pointers included.
Value reinterpret(Value a, Type type);
Value bits_of(Value a);
// The same bits, lowest first, as `count` values of another type. Missing bits are zero.
Values regroup(Values values, Type type, size_t count);
Values one_value(Value value);

Value vector_of(const Value *elements, unsigned count);
Value element_of(Value vector, unsigned index);
Value field_of(Value aggregate, unsigned index);
Value pair_of(Type type, Value first, Value second);

Values arguments_of(Value call);
Value pure_call(const char *name, Type result, Value *arguments, unsigned count);
// Calls an LLVM intrinsic that is overloaded on the type of its first argument.
Value intrinsic(const char *name, Value *arguments, unsigned count);
// libdevice's `__nv_NAMEf` or `__nv_NAME`, by the type of the first argument.
Value maths_call(const char *name, Value *arguments, unsigned count);
// The same for a function of lib/device that gives two results, as a vector.
Value maths_pair(const char *name, Value *arguments, unsigned count);

// A loop that runs `count` times, built before an instruction. Between the two calls the builder is
// in its body.
typedef struct {
    Value index, count;
    Block exit;
} CountedLoop;
CountedLoop begin_loop(Value instruction, Value count);
void end_loop(CountedLoop loop);
