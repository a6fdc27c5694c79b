// A step of legalise_types.c that removes the atomics which OpenCL lacks: those narrower than a
// word, or on halves or vectors. Each becomes a compare-and-swap loop on the word that holds it.
#include "ir2cl/legalise/types/types.h"

static Value float_extreme(const char *name, Value a, Value b) {
    Value wide = maths_call(name, ARGUMENTS(resize_float(a, F32), resize_float(b, F32)));
    return resize_float(wide, LLVMTypeOf(a));
}

static Value updated(Value atomic, Value old, Value value) {
    switch (LLVMGetAtomicRMWBinOp(atomic)) {
    case LLVMAtomicRMWBinOpXchg: return value;
    case LLVMAtomicRMWBinOpAdd: return plus(old, value);
    case LLVMAtomicRMWBinOpSub: return minus(old, value);
    case LLVMAtomicRMWBinOpAnd: return bit_and(old, value);
    case LLVMAtomicRMWBinOpNand: return bit_not(bit_and(old, value));
    case LLVMAtomicRMWBinOpOr: return bit_or(old, value);
    case LLVMAtomicRMWBinOpXor: return bit_xor(old, value);
    case LLVMAtomicRMWBinOpMax: return greater(old, value, true);
    case LLVMAtomicRMWBinOpMin: return lesser(old, value, true);
    case LLVMAtomicRMWBinOpUMax: return greater(old, value, false);
    case LLVMAtomicRMWBinOpUMin: return lesser(old, value, false);
    case LLVMAtomicRMWBinOpFAdd: return binary(LLVMFAdd, old, value);
    case LLVMAtomicRMWBinOpFSub: return binary(LLVMFSub, old, value);
    case LLVMAtomicRMWBinOpFMax:
        if (is_half(LLVMTypeOf(old))) return float_extreme("fmax", old, value);
        break;
    case LLVMAtomicRMWBinOpFMin:
        if (is_half(LLVMTypeOf(old))) return float_extreme("fmin", old, value);
        break;
    default: break;
    }
    report_types(atomic);
    return old;
}

static void widen(Value atomic) {
    Value pointer = operand(atomic, 0), value = operand(atomic, 1);
    Type type = LLVMTypeOf(value), bits = LLVMIntType(bits_in(type));
    Type word = bits_in(type) > 32 ? I64 : I32;
    Block exit = LLVMGetInstructionParent(atomic), head = split_before(atomic);
    Block loop = LLVMInsertBasicBlock(exit, "retry");

    Builder builder = before(atomic);
    LLVMPositionBuilderAtEnd(builder, head);
    Value shift = LLVMConstNull(word);
    if (LLVMGetAlignment(atomic) < 4) {
        Value offset = bit_and(resize(bits_of(pointer), I64), int64(3));
        pointer = build_offset(builder, pointer, negated(offset));
        shift = shift_left(resize(offset, word), 3);
    }
    Value others = bit_not(binary(LLVMShl, low_mask(word, bits_in(type)), shift));
    Value first = LLVMBuildLoad2(builder, word, pointer, "");
    LLVMBuildBr(builder, loop);

    // Even a comparison that fails swaps the word with itself, which proves that it was current.
    LLVMPositionBuilderAtEnd(builder, loop);
    Value expected = LLVMBuildPhi(builder, word, "expected");
    Value old = reinterpret(resize(binary(LLVMLShr, expected, shift), bits), type);
    Value matches = opcode_of(atomic) == LLVMAtomicCmpXchg ? compare(LLVMIntEQ, old, value) : NULL;
    Value next = matches ? choose(matches, operand(atomic, 2), old) : updated(atomic, old, value);
    Value wanted =
        bit_or(bit_and(expected, others), binary(LLVMShl, resize(bits_of(next), word), shift));
    LLVMAtomicOrdering order =
        matches ? LLVMGetCmpXchgSuccessOrdering(atomic) : LLVMGetOrdering(atomic);
    Value swap = LLVMBuildAtomicCmpXchg(builder, pointer, expected, wanted, order,
                                        LLVMAtomicOrderingMonotonic, false);
    LLVMSetVolatile(swap, LLVMGetVolatile(atomic));
    add_incoming(expected, first, head);
    add_incoming(expected, field_of(swap, 0), loop);
    LLVMBuildCondBr(builder, field_of(swap, 1), exit, loop);

    before(atomic);
    replace(atomic, matches ? pair_of(LLVMTypeOf(atomic), old, matches) : old);
}

void widen_atomics(Value kernel) {
    Values instructions = instructions_of(kernel);
    EACH(atomic, instructions) {
        if (opcode_of(atomic) != LLVMAtomicRMW && opcode_of(atomic) != LLVMAtomicCmpXchg) continue;
        Type type = LLVMTypeOf(operand(atomic, 1));
        if (bits_in(type) > 64) {
            report_at(atomic, "OpenCL has no atomics of more than 64 bits");
            replace(atomic, zero_for(atomic));
        } else if (bits_in(type) < 32 || is_kind(type, LLVMVectorTypeKind)) {
            widen(atomic);
        }
    }
}
