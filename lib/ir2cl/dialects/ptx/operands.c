// Reads and writes the operands of a PTX instruction, as values of the IR: registers, literals,
// special registers and addresses. A pointer stays one for as long as it is only moved, so that
// later passes can see where it came from.
#include "ir2cl/dialects/ptx/ptx.h"

#include <string.h>

Register *add_register(Ptx *ptx, const char *name, Type type) {
    Block block = LLVMGetInsertBlock(the_builder());
    Register *added = NEW(Register, 1);
    *added = (Register){type, LLVMBuildAlloca(at_entry(ptx->function), type, "")};
    at_end(block);
    map_put_text(&ptx->scope->registers, name, added);
    return added;
}

// The type is NULL if there is no such register.
static Register find_register(const Ptx *ptx, const char *name) {
    for (const Scope *scope = ptx->scope; scope; scope = scope->outer) {
        const Register *found = map_get_text(&scope->registers, name);
        if (found) return *found;
    }
    const Register *found = map_get_text(ptx->thread_registers, name);
    return found ? (Register){found->type, thread_variable(format("ptx.%s", name))} : (Register){0};
}

bool is_predicate(const Ptx *ptx, const Operand *operand) {
    return find_register(ptx, operand->name).type == I1;
}

typedef enum {
    INDEX,
    CONSTANT,
    LANE,
    PLACE,
    LANE_BIT,
    BELOW,
    NOT_BELOW,
    CLOCK,
    TIMER,
    DYNAMIC_BYTES
} Special;

// An index is that of row `number`, since each block is a cluster of its own. A lane mask is the
// bits below `number << lane`, or the others, and a clock starts at bit `number`.
static const struct {
    const char *name;
    Special kind;
    unsigned number;
} specials[] = {
    {"%tid", INDEX, 0},
    {"%ntid", INDEX, 1},
    {"%ctaid", INDEX, 2},
    {"%nctaid", INDEX, 3},
    {"%clusterid", INDEX, 2},
    {"%nclusterid", INDEX, 3},
    {"%cluster_ctaid", CONSTANT, 0},
    {"%cluster_nctaid", CONSTANT, 1},
    {"%cluster_ctarank", CONSTANT, 0},
    {"%cluster_nctarank", CONSTANT, 1},
    {"%is_explicit_cluster", CONSTANT, 0},
    {"WARP_SZ", CONSTANT, 32},
    {"%nwarpid", PLACE, 0},
    {"%smid", PLACE, 0},
    {"%nsmid", PLACE, 0},
    {"%laneid", LANE, 0},
    {"%warpid", PLACE, 0},
    {"%lanemask_eq", LANE_BIT, 1},
    {"%lanemask_lt", BELOW, 1},
    {"%lanemask_le", BELOW, 2},
    {"%lanemask_ge", NOT_BELOW, 1},
    {"%lanemask_gt", NOT_BELOW, 2},
    {"%dynamic_smem_size", DYNAMIC_BYTES, 0},
    {"%clock", CLOCK, 0},
    {"%clock_hi", CLOCK, 32},
    {"%clock64", CLOCK, 0},
    {"%globaltimer", TIMER, 0},
    {"%globaltimer_lo", TIMER, 0},
    {"%globaltimer_hi", TIMER, 32},
};

static Value special_register(const Operand *operand) {
    size_t row = 0;
    while (row < COUNT_OF(specials) && !equal(specials[row].name, operand->name)) row++;
    if (row == COUNT_OF(specials)) return NULL;
    Value number = int32(specials[row].number);
    switch (specials[row].kind) {
    case INDEX:
        if (strlen(operand->suffix) != 1 || !strchr("xyz", *operand->suffix)) return NULL;
        return index_register(specials[specials[row].number].name + 1, *operand->suffix);
    case CONSTANT: return number;
    case LANE: return lane_index();
    case PLACE:
        return build_call(the_builder(), format("__cocl_%s", operand->name + 1), I32, NO_ARGUMENTS);
    case LANE_BIT: return binary(LLVMShl, number, lane_index());
    case BELOW: return minus(binary(LLVMShl, number, lane_index()), int32(1));
    case NOT_BELOW: return negated(binary(LLVMShl, number, lane_index()));
    case DYNAMIC_BYTES: {
        Value context = pure_call("__cocl_context_for_dynamic_bytes", pointer_type(SPACE_GENERIC),
                                  NO_ARGUMENTS);
        Value field = build_offset(the_builder(), context, int64(offsetof(Context, dynamic_bytes)));
        return LLVMBuildLoad2(the_builder(), I32, field, "");
    }
    default: {
        const char *name = specials[row].kind == CLOCK ? "__cocl_read_clock" : "__cocl_read_timer";
        return shift_right(build_call(the_builder(), name, I64, NO_ARGUMENTS),
                           specials[row].number);
    }
    }
}

// A variable's name stands for its address in its own space.
static Value variable_address(const Ptx *ptx, const char *name) {
    Value variable = LLVMGetNamedGlobal(LLVMGetGlobalParent(ptx->function), name);
    if (!variable) return NULL;
    Value pointer = reinterpret(variable, pointer_type(SPACE_GENERIC));
    if (space_of(variable) != SPACE_SHARED) return pointer;
    return pure_call("__cocl_shared_offset", I32, ARGUMENTS(pointer));
}

// A suffix names one element of a vector register.
static Register named_register(Ptx *ptx, const Operand *operand) {
    static const char axes[] = "xyzwrgba";
    if (operand->is_negated) reject_instruction(ptx);
    Register found = find_register(ptx, operand->name);
    if (!found.type || !*operand->suffix) return found;
    const char *axis = operand->suffix[1] ? NULL : strchr(axes, *operand->suffix);
    unsigned index = axis ? (unsigned)(axis - axes) % 4 : UINT32_MAX;
    if (!is_vector(found.type) || index >= LLVMGetVectorSize(found.type)) reject_instruction(ptx);
    Type element = LLVMGetElementType(found.type);
    return (Register){element,
                      build_offset(the_builder(), found.slot, int64(index * size_of(element)))};
}

static Value read_name(Ptx *ptx, const Operand *operand) {
    Register found = named_register(ptx, operand);
    Value value = found.type ? LLVMBuildLoad2(the_builder(), found.type, found.slot, "")
                             : special_register(operand);
    if (!value) value = variable_address(ptx, operand->name);
    if (!value) reject(ptx, "cocl doesn't know the PTX register '%s'", operand->name);
    return operand->is_inverted ? is_zero(bits_of(value)) : value;
}

static Value fitted(Value value, Type type, bool extends_sign) {
    if (width_of(value) != bits_in(type))
        value = resize_as(bits_of(value), LLVMIntType(bits_in(type)), extends_sign);
    return reinterpret(value, type);
}

static Type part_type(Ptx *ptx, const Operand *list, unsigned bits) {
    if (bits % list->parts.count) reject_instruction(ptx);
    return LLVMIntType(bits / (unsigned)list->parts.count);
}

Value read_from(Ptx *ptx, const Operand *operand, Type type) {
    Value value = NULL;
    switch (operand->kind) {
    case OPERAND_NAME: return fitted(read_name(ptx, operand), type, false);
    case OPERAND_INTEGER:
        if (is_float(type)) return LLVMConstReal(type, (double)(int64_t)operand->integer);
        return fitted(int64(type == I1 ? operand->integer != 0 : operand->integer), type, true);
    case OPERAND_REAL:
        if (is_float(type)) return LLVMConstReal(type, operand->real);
        return fitted(LLVMConstReal(bits_in(type) == 64 ? F64 : F32, operand->real), type, false);
    case OPERAND_SINGLE:
        value = reinterpret(int32((uint32_t)operand->integer), F32);
        return is_float(type) ? resize_float(value, type) : fitted(value, type, false);
    case OPERAND_LIST: {
        Values parts = {0};
        EACH(part, operand->parts)
            PUSH(parts, read_from(ptx, part, part_type(ptx, operand, bits_in(type))));
        return regroup(parts, type, 1).items[0];
    }
    default: reject_instruction(ptx);
    }
}

void write_to(Ptx *ptx, const Operand *operand, Value value, bool extends_sign) {
    if (operand->kind == OPERAND_LIST) {
        Values parts = regroup(one_value(value), part_type(ptx, operand, width_of(value)),
                               operand->parts.count);
        EACH(part, parts) write_to(ptx, operand->parts.items[part_index], part, false);
        return;
    }
    if (operand->kind != OPERAND_NAME) reject_instruction(ptx);
    if (equal(operand->name, "_")) return;
    Register found = named_register(ptx, operand);
    if (!found.type) reject(ptx, "cocl can't write to the PTX register '%s'", operand->name);
    LLVMBuildStore(the_builder(), fitted(value, found.type, extends_sign), found.slot);
}

bool has_operand(const Ptx *ptx, unsigned index) { return index < ptx->statement->operands.count; }

const Operand *operand_at(Ptx *ptx, unsigned index) {
    if (!has_operand(ptx, index)) reject_instruction(ptx);
    ptx->used_operands |= 1ULL << index;
    return ptx->statement->operands.items[index];
}

Value input(Ptx *ptx, unsigned index, Type type) {
    return read_from(ptx, operand_at(ptx, index), type);
}
void output(Ptx *ptx, Value value) { write_to(ptx, operand_at(ptx, 0), value, false); }

void output_pair(Ptx *ptx, Value value, Value predicate) {
    const Operand *first = operand_at(ptx, 0);
    if (first->kind == OPERAND_PAIR) {
        write_to(ptx, first->parts.items[1], predicate, false);
        first = first->parts.items[0];
    }
    write_to(ptx, first, value, false);
}

static const Operand *element_at(Ptx *ptx, unsigned index, size_t element, size_t count) {
    const Operand *list = operand_at(ptx, index);
    if (count == 1) return list;
    if (list->kind != OPERAND_LIST || list->parts.count != count) reject_instruction(ptx);
    return list->parts.items[element];
}

static bool is_whole_vector(Ptx *ptx, unsigned index, size_t count) {
    Type type = named_register(ptx, operand_at(ptx, index)).type;
    return type && is_vector(type) && LLVMGetVectorSize(type) == count;
}

Values inputs(Ptx *ptx, unsigned index, Type type, unsigned count) {
    Value vector =
        is_whole_vector(ptx, index, count) ? read_name(ptx, operand_at(ptx, index)) : NULL;
    Values values = {0};
    for (unsigned i = 0; i < count; i++)
        PUSH(values, vector ? fitted(element_of(vector, i), type, false)
                            : read_from(ptx, element_at(ptx, index, i, count), type));
    return values;
}

void outputs(Ptx *ptx, Values values, bool extends_sign) {
    if (is_whole_vector(ptx, 0, values.count)) {
        Type type = LLVMGetElementType(named_register(ptx, operand_at(ptx, 0)).type);
        EACH(value, values) values.items[value_index] = fitted(value, type, extends_sign);
        output(ptx, vector_of(values.items, (unsigned)values.count));
        return;
    }
    EACH(value, values)
        write_to(ptx, element_at(ptx, 0, value_index, values.count), value, extends_sign);
}

Values input_lanes(Ptx *ptx, unsigned index, const PtxType *type) {
    return regroup(one_value(input(ptx, index, whole_type(type))), lane_type(type), type->lanes);
}

void output_lanes(Ptx *ptx, Values lanes, const PtxType *type) {
    output(ptx, regroup(lanes, whole_type(type), 1).items[0]);
}

Value address_at(Ptx *ptx, unsigned index, bool is_shared) {
    const Operand *address = operand_at(ptx, index);
    if (address->kind != OPERAND_ADDRESS) reject_instruction(ptx);
    const Operand *base = address->parts.items[0];
    Value pointer = base->kind == OPERAND_NAME ? read_name(ptx, base) : read_from(ptx, base, I64);
    if (is_shared && !is_pointer(pointer))
        pointer = pure_call("__cocl_shared_pointer", pointer_type(SPACE_GENERIC),
                            ARGUMENTS(fitted(pointer, I32, false)));
    pointer = fitted(pointer, pointer_type(SPACE_GENERIC), false);
    for (size_t i = 1; i < address->parts.count; i++) {
        Value offset = resize_as(read_from(ptx, address->parts.items[i], I32), I64, true);
        pointer = build_offset(the_builder(), pointer, offset);
    }
    return pointer;
}
