// A step of legalise_types.c that splits values of struct, array and vector types into their
// scalars, in memory order. Vectors are put together again only to be stored or passed to a call.
#include "ir2cl/legalise/types/types.h"

static bool is_struct(Type type) { return is_kind(type, LLVMStructTypeKind); }

static bool is_composite(Type type) {
    return is_vector(type) || is_struct(type) || is_kind(type, LLVMArrayTypeKind);
}

static unsigned member_count(Type type) {
    if (is_struct(type)) return LLVMCountStructElementTypes(type);
    return is_vector(type) ? LLVMGetVectorSize(type) : (unsigned)LLVMGetArrayLength2(type);
}

static Type member_type(Type type, unsigned index) {
    return is_struct(type) ? LLVMStructGetTypeAtIndex(type, index) : LLVMGetElementType(type);
}

static uint64_t member_offset(Type type, unsigned index) {
    if (is_struct(type)) return LLVMOffsetOfElement(data_layout(), type, index);
    return index * size_of(LLVMGetElementType(type));
}

static Type scalar_type(Type type) { return is_vector(type) ? LLVMGetElementType(type) : type; }

static size_t scalar_count(Type type) {
    if (!is_composite(type)) return 1;
    size_t count = 0;
    for (unsigned i = 0; i < member_count(type); i++) count += scalar_count(member_type(type, i));
    return count;
}

static void extend(Values *values, Values more) {
    EACH(value, more) PUSH(*values, value);
}

static Values slice(Values values, size_t first, size_t count) {
    Values part = {0};
    for (size_t i = 0; i < count; i++) PUSH(part, values.items[first + i]);
    return part;
}

static Values split_constant(Value constant) {
    Type type = LLVMTypeOf(constant);
    if (!is_composite(type)) return one_value(constant);
    Values parts = {0};
    for (unsigned i = 0; i < member_count(type); i++)
        extend(&parts, split_constant(LLVMGetAggregateElement(constant, i)));
    return parts;
}

// A vector's elements are packed, even those that are no whole number of bytes.
static bool is_bit_packed(Type type) { return is_vector(type) && bits_in(scalar_type(type)) % 8; }

static Values load_parts(Value load, uint64_t offset, Type type) {
    size_t count = scalar_count(type);
    if (is_bit_packed(type))
        return regroup(load_bytes(load, offset, store_size_of(type)), scalar_type(type), count);
    if (!is_composite(scalar_type(type))) return load_run(load, offset, scalar_type(type), count);
    Values parts = {0};
    for (unsigned i = 0; i < member_count(type); i++)
        extend(&parts, load_parts(load, offset + member_offset(type, i), member_type(type, i)));
    return parts;
}

static void store_parts(Value store, uint64_t offset, Type type, Values parts) {
    if (is_bit_packed(type)) {
        store_bytes(store, offset, store_size_of(type), parts);
    } else if (!is_composite(scalar_type(type))) {
        store_run(store, offset, parts);
    } else {
        size_t first = 0;
        for (unsigned i = 0; i < member_count(type); i++) {
            Type member = member_type(type, i);
            Values some = slice(parts, first, scalar_count(member));
            store_parts(store, offset + member_offset(type, i), member, some);
            first += some.count;
        }
    }
}

// Where the member that an extractvalue or insertvalue names starts among its aggregate's scalars.
static size_t first_scalar(Value instruction) {
    Type type = LLVMTypeOf(operand(instruction, 0));
    size_t first = 0;
    for (unsigned level = 0; level < LLVMGetNumIndices(instruction); level++) {
        unsigned index = LLVMGetIndices(instruction)[level];
        for (unsigned i = 0; i < index; i++) first += scalar_count(member_type(type, i));
        type = member_type(type, index);
    }
    return first;
}

static Values shuffle(Value instruction, Values both) {
    Values parts = {0};
    for (unsigned i = 0; i < LLVMGetNumMaskElements(instruction); i++) {
        int index = LLVMGetMaskValue(instruction, i);
        PUSH(parts, index < 0 ? LLVMGetUndef(LLVMTypeOf(both.items[0])) : both.items[index]);
    }
    return parts;
}

static Value names_lane(Value index, size_t lane) {
    return compare(LLVMIntEQ, resize(index, I32), int32((uint32_t)lane));
}

static Value build_lane(Value model, Values x) {
    LLVMOpcode opcode = opcode_of(model);
    Value a = x.items[0];
    if (LLVMIsACastInst(model)) return convert(opcode, a, scalar_type(LLVMTypeOf(model)));
    switch (opcode) {
    case LLVMICmp: return compare(LLVMGetICmpPredicate(model), a, x.items[1]);
    case LLVMFCmp: return compare_floats(LLVMGetFCmpPredicate(model), a, x.items[1]);
    case LLVMFNeg: return LLVMBuildFNeg(the_builder(), a, "");
    case LLVMGetElementPtr:
        return LLVMBuildGEP2(the_builder(), LLVMGetGEPSourceElementType(model), a, x.items + 1,
                             (unsigned)x.count - 1, "");
    default: break;
    }
    if (!LLVMIsABinaryOperator(model)) {
        report_types(model);
        return LLVMConstNull(scalar_type(LLVMTypeOf(model)));
    }
    Value lane = LLVMBuildBinOp(the_builder(), opcode, a, x.items[1], "");
    if (!LLVMIsAInstruction(lane)) return lane;
    if (LLVMCanValueUseFastMathFlags(model))
        LLVMSetFastMathFlags(lane, LLVMGetFastMathFlags(model));
    if (opcode == LLVMAdd || opcode == LLVMSub || opcode == LLVMMul || opcode == LLVMShl)
        LLVMSetNSW(lane, LLVMGetNSW(model));
    return lane;
}

static Values rebuild_by_lane(Splitter *splitter, Value instruction) {
    Values lanes = {0};
    for (size_t lane = 0; lane < scalar_count(LLVMTypeOf(instruction)); lane++) {
        Values x = {0};
        for (unsigned i = 0; i < operand_count(instruction); i++) {
            Values parts = operand_parts(splitter, instruction, i);
            PUSH(x, parts.items[lane % parts.count]);
        }
        PUSH(lanes, build_lane(instruction, x));
    }
    return lanes;
}

static bool is_opencl_vector(Type type) {
    if (!is_vector(type)) return false;
    unsigned count = LLVMGetVectorSize(type);
    Type lane = scalar_type(type);
    bool is_plain =
        lane == I8 || lane == I16 || lane == I32 || lane == I64 || lane == F32 || lane == F64;
    return is_plain && (count == 2 || count == 4 || count == 8 || count == 16);
}

static Values rebuild_call(Splitter *splitter, Value call) {
    Values arguments = {0};
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++) {
        Value argument = operand(call, i);
        if (is_composite(LLVMTypeOf(argument))) {
            if (!is_opencl_vector(LLVMTypeOf(argument))) return refuse_types(splitter, call);
            Values parts = parts_of(splitter, argument);
            argument = vector_of(parts.items, (unsigned)parts.count);
        }
        PUSH(arguments, argument);
    }
    Value copy = copy_instruction(call);
    EACH(argument, arguments) LLVMSetOperand(copy, (unsigned)argument_index, argument);
    Type type = LLVMTypeOf(call);
    if (!is_composite(type)) return one_value(copy);
    if (!is_opencl_vector(type)) return refuse_types(splitter, call);
    Values parts = {0};
    for (unsigned i = 0; i < member_count(type); i++) PUSH(parts, element_of(copy, i));
    return parts;
}

static Values rebuild(Splitter *splitter, Value instruction) {
    Type type = LLVMTypeOf(instruction);
    Values first = operand_parts(splitter, instruction, 0), parts = {0};
    switch (opcode_of(instruction)) {
    case LLVMLoad: return load_parts(instruction, 0, type);
    case LLVMStore: store_parts(instruction, 0, LLVMTypeOf(operand(instruction, 0)), first); break;
    case LLVMCall: return rebuild_call(splitter, instruction);
    case LLVMBitCast: return regroup(first, scalar_type(type), scalar_count(type));
    case LLVMExtractValue: return slice(first, first_scalar(instruction), scalar_count(type));
    case LLVMInsertValue: {
        Values member = operand_parts(splitter, instruction, 1);
        extend(&parts, first);
        EACH(part, member) parts.items[first_scalar(instruction) + part_index] = part;
        break;
    }
    case LLVMExtractElement:
        parts = one_value(first.items[0]);
        EACH(part, first)
            parts.items[0] =
                choose(names_lane(operand(instruction, 1), part_index), part, parts.items[0]);
        break;
    case LLVMInsertElement:
        EACH(part, first)
            PUSH(parts, choose(names_lane(operand(instruction, 2), part_index),
                               operand(instruction, 1), part));
        break;
    case LLVMShuffleVector:
        extend(&parts, first);
        extend(&parts, operand_parts(splitter, instruction, 1));
        return shuffle(instruction, parts);
    case LLVMAtomicCmpXchg: {
        Value swap = copy_instruction(instruction);
        for (unsigned i = 0; i < 2; i++) PUSH(parts, field_of(swap, i));
        break;
    }
    default: return rebuild_by_lane(splitter, instruction);
    }
    return parts;
}

void split_composites(Value kernel) {
    split_values(&(Splitter){is_composite, split_constant, rebuild, {0}}, kernel);
}
