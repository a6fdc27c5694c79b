// A step of legalise_types.c for integers of a width that OpenCL lacks, such as i24 or i128. Each
// is held in limbs, lowest first: one integer of the next larger width, or several of 64 bits. The
// bits above the integer's own are always zero, and signed operations first spread the sign over
// them.
#include "ir2cl/ir/llvm_versions.h"
#include "ir2cl/legalise/types/types.h"

#include <llvm/Config/llvm-config.h>

static bool is_odd_integer(Type type) {
    if (!is_kind(type, LLVMIntegerTypeKind)) return false;
    return type != I1 && type != I8 && type != I16 && type != I32 && type != I64;
}

static Type limb_type(Type type) {
    unsigned width = bits_in(type);
    return width == 1 ? I1 : width <= 8 ? I8 : width <= 16 ? I16 : width <= 32 ? I32 : I64;
}

static size_t limb_count(Type type) { return (bits_in(type) + 63) / 64; }
static Value top_of(Values limbs) { return limbs.items[limbs.count - 1]; }

static unsigned padding_of(Type type) {
    return (unsigned)limb_count(type) * bits_in(limb_type(type)) - bits_in(type);
}

static Values with_top(Values limbs, Value top) {
    Values changed = {0};
    EACH(limb, limbs) PUSH(changed, limb_index + 1 < limbs.count ? limb : top);
    return changed;
}

static Values cleared(Values limbs, Type type) {
    Value top = top_of(limbs);
    return with_top(limbs, bit_and(top, shift_right(like(top, -1), padding_of(type))));
}

static Values limbs_of(Splitter *splitter, Value value, bool is_signed) {
    Values limbs = parts_of(splitter, value);
    unsigned padding = is_signed ? padding_of(LLVMTypeOf(value)) : 0;
    return with_top(limbs, shift_right_signed(shift_left(top_of(limbs), padding), padding));
}

// The limb that continues a number upwards.
static Value extension(Value top, bool is_signed) {
    return is_signed ? shift_right_signed(top, width_of(top) - 1) : like(top, 0);
}

static Values resized(Values limbs, Type type, bool is_signed) {
    Values result = {0};
    for (size_t i = 0; i < limb_count(type); i++) {
        Value limb = i < limbs.count ? limbs.items[i] : extension(top_of(result), is_signed);
        PUSH(result, resize_as(limb, limb_type(type), is_signed));
    }
    return result;
}

static Value carry_of(Value low, Value high) {
    return is_exactly(high, 0) || low == high ? like(low, 0)
                                              : resize(compare(LLVMIntULT, low, high), I64);
}

static Values add_or_subtract(LLVMOpcode opcode, Values a, Values b) {
    Values result = {0};
    Value carry = like(top_of(a), 0);
    EACH(x, a) {
        Value y = b.items[x_index], partial = binary(opcode, x, y);
        Value limb = binary(opcode, partial, carry);
        PUSH(result, limb);
        if (result.count == a.count) break;
        if (opcode == LLVMAdd)
            carry = bit_or(carry_of(partial, y), carry_of(limb, carry));
        else
            carry = bit_or(carry_of(x, y), carry_of(partial, carry));
    }
    return result;
}

static Values multiply(Values a, Values b) {
    Value zero = like(top_of(a), 0);
    Values total = {0};
    EACH(limb, a) PUSH(total, like(limb, 0));
    for (size_t i = 0; i < a.count; i++) {
        for (size_t j = 0; i + j < a.count; j++) {
            Value x = a.items[i], y = b.items[j];
            if (x == zero || y == zero) continue;
            Values term = {0};
            for (size_t k = 0; k < a.count; k++)
                PUSH(term, k == i + j       ? times(x, y)
                           : k == i + j + 1 ? multiply_high(x, y, false)
                                            : zero);
            total = add_or_subtract(LLVMAdd, total, term);
        }
    }
    return total;
}

// The limb `distance` places from `index`, in the direction that a shift takes its bits from.
static Value limb_from(LLVMOpcode opcode, Values limbs, size_t index, size_t distance) {
    if (opcode == LLVMShl) return distance <= index ? limbs.items[index - distance] : int64(0);
    if (index + distance < limbs.count) return limbs.items[index + distance];
    return extension(top_of(limbs), opcode == LLVMAShr);
}

// First by whole limbs, then by the bits that are left.
static Values shift(LLVMOpcode opcode, Values a, Value amount) {
    Value whole = shift_right(amount, 6), bits = bit_and(amount, int64(63));
    Values moved = {0}, result = {0};
    for (size_t i = 0; i < a.count; i++) {
        Value limb = limb_from(opcode, a, i, a.count);
        for (size_t k = 0; k < a.count; k++)
            limb = choose(compare(LLVMIntEQ, whole, int64(k)), limb_from(opcode, a, i, k), limb);
        PUSH(moved, limb);
    }
    if (is_exactly(bits, 0)) return moved;
    LLVMOpcode forth = opcode == LLVMShl ? LLVMShl : LLVMLShr,
               back = opcode == LLVMShl ? LLVMLShr : LLVMShl;
    EACH(limb, moved) {
        Value neighbour = binary(back, limb_from(opcode, moved, limb_index, 1), int64(1));
        Value entering = binary(back, neighbour, bit_xor(bits, int64(63)));
        PUSH(result, bit_or(binary(forth, limb, bits), entering));
    }
    return result;
}

static Values divide(Splitter *splitter, Value instruction, Values a, Values b) {
    if (a.count > 2) return refuse_types(splitter, instruction);
    Value both = pure_call("__cocl_udivrem128", LLVMVectorType(I64, 4),
                           ARGUMENTS(a.items[0], a.items[1], b.items[0], b.items[1]));
    unsigned first = opcode_of(instruction) == LLVMUDiv ? 0 : 2;
    Values result = one_value(element_of(both, first));
    PUSH(result, element_of(both, first + 1));
    return result;
}

static Values arithmetic(Splitter *splitter, Value instruction) {
    LLVMOpcode opcode = opcode_of(instruction);
    bool is_signed = opcode == LLVMSDiv || opcode == LLVMSRem;
    Values a = limbs_of(splitter, operand(instruction, 0), is_signed || opcode == LLVMAShr);
    Values b = limbs_of(splitter, operand(instruction, 1), is_signed), result = {0};
    if (a.count == 1 || opcode == LLVMAnd || opcode == LLVMOr || opcode == LLVMXor) {
        EACH(limb, a) PUSH(result, binary(opcode, limb, b.items[limb_index]));
        return result;
    }
    switch (opcode) {
    case LLVMAdd:
    case LLVMSub: return add_or_subtract(opcode, a, b);
    case LLVMMul: return multiply(a, b);
    case LLVMUDiv:
    case LLVMURem: return divide(splitter, instruction, a, b);
    default: return shift(opcode, a, b.items[0]);
    }
}

// The highest limbs that differ decide, and only the top ones have signs.
static Value compare_limbs(Splitter *splitter, LLVMIntPredicate predicate, Value x, Value y) {
    bool is_signed = predicate >= LLVMIntSGT;
    Values a = limbs_of(splitter, x, is_signed), b = limbs_of(splitter, y, is_signed);
    LLVMIntPredicate lower = is_signed ? predicate - LLVMIntSGT + LLVMIntUGT : predicate;
    Value result = NULL;
    EACH(limb, a) {
        Value other = b.items[limb_index];
        Value here = compare(limb_index + 1 < a.count ? lower : predicate, limb, other);
        result = result ? choose(compare(LLVMIntEQ, limb, other), result, here) : here;
    }
    return result;
}

// A number of several limbs is switched on by the position of the case that it equals.
static void rebuild_switch(Splitter *splitter, Value old) {
    Values limbs = operand_parts(splitter, old, 0);
    unsigned targets = LLVMGetNumSuccessors(old);
    Value key = limbs.count == 1 ? limbs.items[0] : int32(0);
    for (unsigned i = 1; limbs.count > 1 && i < targets; i++)
        key = choose(compare_limbs(splitter, LLVMIntEQ, operand(old, 0), case_value(old, i)),
                     int32(i), key);
    Value fresh = LLVMBuildSwitch(the_builder(), key, LLVMGetSuccessor(old, 0), targets - 1);
    for (unsigned i = 1; i < targets; i++) {
        Value label = limbs.count == 1 ? parts_of(splitter, case_value(old, i)).items[0] : int32(i);
        LLVMAddCase(fresh, label, LLVMGetSuccessor(old, i));
    }
}

static Value rebuild_address(Splitter *splitter, Value old) {
    Values indices = {0};
    for (unsigned i = 1; i < operand_count(old); i++)
        PUSH(indices, limbs_of(splitter, operand(old, i), true).items[0]);
    Value copy = copy_instruction(old);
    EACH(index, indices) LLVMSetOperand(copy, (unsigned)index_index + 1, index);
    return copy;
}

static Values rebuild_uncleared(Splitter *splitter, Value instruction) {
    LLVMOpcode opcode = opcode_of(instruction);
    Type type = LLVMTypeOf(instruction);
    Value a = operand(instruction, 0);
    Values none = {0};
    switch (opcode) {
    case LLVMLoad:
        return regroup(load_bytes(instruction, 0, store_size_of(type)), limb_type(type),
                       limb_count(type));
    case LLVMStore:
        store_bytes(instruction, 0, store_size_of(LLVMTypeOf(a)), parts_of(splitter, a));
        return none;
    case LLVMSwitch: rebuild_switch(splitter, instruction); return none;
    case LLVMGetElementPtr: return one_value(rebuild_address(splitter, instruction));
    case LLVMICmp:
        return one_value(
            compare_limbs(splitter, LLVMGetICmpPredicate(instruction), a, operand(instruction, 1)));
    case LLVMTrunc:
    case LLVMZExt:
    case LLVMSExt:
        return resized(limbs_of(splitter, a, opcode == LLVMSExt), type, opcode == LLVMSExt);
    case LLVMPtrToInt: return resized(one_value(bits_of(a)), type, false);
    case LLVMFPToSI:
    case LLVMFPToUI: return one_value(convert(opcode, a, limb_type(type)));
    case LLVMIntToPtr:
    case LLVMUIToFP:
    case LLVMSIToFP:
        return one_value(
            convert(opcode, limbs_of(splitter, a, opcode == LLVMSIToFP).items[0], type));
    default:
        if (!LLVMIsABinaryOperator(instruction)) return refuse_types(splitter, instruction);
        return arithmetic(splitter, instruction);
    }
}

static Values rebuild(Splitter *splitter, Value instruction) {
    Type type = LLVMTypeOf(instruction);
    Values limbs = rebuild_uncleared(splitter, instruction);
    return is_odd_integer(type) ? cleared(limbs, type) : limbs;
}

static Values split_constant(Value constant) {
    Type type = LLVMTypeOf(constant);
    return regroup(one_value(constant), limb_type(type), limb_count(type));
}

void split_integers(Value kernel) {
    simplify_wide_operations(kernel);
    split_values(&(Splitter){is_odd_integer, split_constant, rebuild, {0}}, kernel);
}
