// Prints one instruction or constant of the IR as an expression of OpenCL C. Integers are held
// unsigned, since the IR's wrap round. Where LLVM knows that an operation can't overflow it is
// written signed, which tells the OpenCL compiler the same. What depends on the device goes through
// a macro of lib/device, so the text suits them all.
#include "ir2cl/print/print.h"

#include <math.h>
#include <string.h>

static const char *signed_name(Type type) { return type_name(type) + 1; } // "uint" to "int"

static const char *float_text(Value constant) {
    uint32_t bits = (uint32_t)LLVMConstIntGetZExtValue(LLVMConstBitCast(constant, I32));
    float number = 0;
    memcpy(&number, &bits, sizeof number);
    if (!isfinite(number)) return format("as_float(0x%xu)", bits);
    if (number == 0) return signbit(number) ? "cocl_zero(-0.0f)" : "cocl_zero(0.0f)";
    const char *digits = format("%.9g", (double)number);
    return format(signbit(number) ? "(%s%sf)" : "%s%sf", digits, strpbrk(digits, ".e") ? "" : ".0");
}

static const char *string_literal(const char *string) {
    Text text = {0};
    for (const unsigned char *c = (const unsigned char *)string; *c; c++)
        append(&text, *c < ' ' || *c > '~' || strchr("\"?\\", *c) ? "\\%03o" : "%c", *c);
    return format("\"%s\"", text_of(&text));
}

const char *integer_text(Value constant) {
    Type type = LLVMTypeOf(constant);
    if (type == I1) return LLVMIsNull(constant) ? "false" : "true";
    unsigned long long number = LLVMConstIntGetZExtValue(constant);
    const char *digits = format(number < 0x100000 ? "%llu" : "0x%llx", number);
    if (type == I8 || type == I16) return format("(%s)%s", type_name(type), digits);
    return format("%s%s", digits, type == I64 ? "ul" : "u");
}

// The bits of the doubles 1 and -1 are hidden from some compilers (lib/device/math/zeros.cl).
static const char *long_text(Value constant, const char *digits) {
    bool is_one = LLVMConstIntGetZExtValue(constant) << 1 == 0x3ff0000000000000ull << 1;
    return is_one ? format("cocl_maybe_one(%s)", digits) : digits;
}

static const char *constant_text(Printer *printer, Value constant) {
    Type type = LLVMTypeOf(constant);
    if (LLVMIsAGlobalVariable(constant) && constant_string(constant))
        return string_literal(constant_string(constant));
    if (is_pointer(constant) && LLVMIsAConstantExpr(constant)) constant = LLVMConstNull(type);
    if (LLVMIsUndef(constant)) constant = LLVMConstNull(type);
    if (type == F32) return float_text(constant);
    if (type == F64) {
        Value bits = LLVMConstBitCast(constant, I64);
        return format("cocl_f64_from_bits(%s)",
                      long_text(bits, format("0x%llxul", LLVMConstIntGetZExtValue(bits))));
    }
    if (LLVMGetTypeKind(type) == LLVMVectorTypeKind) {
        Text text = {0};
        for (unsigned i = 0; i < LLVMGetVectorSize(type); i++)
            append(&text, "%s%s", i ? ", " : "",
                   constant_text(printer, LLVMGetAggregateElement(constant, i)));
        return format("((%s)(%s))", type_name(type), text_of(&text));
    }
    if (LLVMIsAConstantPointerNull(constant))
        return space_of(constant) == SPACE_GLOBAL ? "COCL_NOWHERE"
                                                  : format("((%s)0)", type_name(type));
    if (LLVMIsAConstantAggregateZero(constant)) return "0";
    if (!LLVMIsAConstantInt(constant) || !type_name(type))
        die("cocl can't translate the constant %s in kernel %s", LLVMPrintValueToString(constant),
            demangle(printer->usage->kernel->info->name));
    return type == I64 ? long_text(constant, integer_text(constant)) : integer_text(constant);
}

static const char *variable_text(Printer *printer, Value instruction) {
    const char *name = map_get(&printer->names, instruction);
    const FlowNode *loop = node_holding(printer->flow, instruction)->loop;
    if (!loop || is_in_loop(printer->place, loop)) return name;
    map_put(&printer->kept, instruction, instruction);
    return format("cocl_kept(%s)", name);
}

const char *value_text(Printer *printer, Value value) {
    Usage *usage = printer->usage;
    if (LLVMIsConstant(value)) return constant_text(printer, value);
    const Argument *argument = argument_of(usage->kernel, value);
    if (!argument) return variable_text(printer, value);
    usage->uses_argument[argument - usage->kernel->arguments.items] = true;
    if (argument->abi.kind == ARGUMENT_BUFFER) return format("cocl_buffer(%s)", argument->abi.name);
    if (argument->abi.kind == ARGUMENT_OFFSET) return format("(ulong)%s", argument->abi.name);
    if (argument->abi.kind == ARGUMENT_VALUE && is_pointer(value))
        return format("(char *)&%s", argument->abi.name);
    return argument->abi.name;
}

static const char *operand_text(Printer *printer, Value user, unsigned index) {
    return value_text(printer, operand(user, index));
}

static const char *signed_text(Printer *printer, Value value) {
    Type type = LLVMTypeOf(value);
    if (type == I1) return format("(-(int)%s)", value_text(printer, value));
    if (LLVMIsAConstantInt(value)) {
        long long number = LLVMConstIntGetSExtValue(value);
        if (number > INT32_MIN && number <= INT32_MAX)
            return format(number < 0 ? "(%lld%s)" : "%lld%s", number, type == I64 ? "l" : "");
    }
    return format("(%s)%s", signed_name(type), value_text(printer, value));
}

static const char *widened_text(Printer *printer, Type type, Value value) {
    if (LLVMTypeOf(value) == I1)
        return format("(%s)%s", signed_name(type), signed_text(printer, value));
    return format("cocl_widen(%s, %s, %s)", signed_name(type), signed_name(LLVMTypeOf(value)),
                  value_text(printer, value));
}

// C would do narrow arithmetic in int, where a product can overflow.
static const char *unsigned_text(Printer *printer, Value value) {
    Type type = LLVMTypeOf(value);
    return format(type == I32 || type == I64 ? "%s" : "(uint)%s", value_text(printer, value));
}

static const char *narrowed(Type type, const char *text) {
    if (type == I1) return format("(%s) & 1", text);
    return type == I8 || type == I16 ? format("(%s)(%s)", type_name(type), text) : text;
}

static const struct {
    LLVMOpcode opcode;
    bool is_signed;
    const char *sign;
} operators[] = {
    {LLVMAdd, false, "+"},   {LLVMSub, false, "-"},  {LLVMMul, false, "*"}, {LLVMUDiv, false, "/"},
    {LLVMSDiv, true, "/"},   {LLVMURem, false, "%"}, {LLVMSRem, true, "%"}, {LLVMShl, false, "<<"},
    {LLVMLShr, false, ">>"}, {LLVMAShr, true, ">>"}, {LLVMAnd, false, "&"}, {LLVMOr, false, "|"},
    {LLVMXor, false, "^"},
};

static Value mask_of(Value value) {
    bool is_masked = opcode_of(value) == LLVMAnd && LLVMIsAConstantInt(operand(value, 1));
    return is_masked ? operand(value, 1) : NULL;
}

static bool is_an_alternative(Value value) {
    Values users = users_of(value);
    EACH(user, users)
        if (LLVMIsAPHINode(user) || LLVMIsASelectInst(user)) return true;
    return false;
}

// Whether this is the first half of an `(a & mask) | (b & ~mask)` that only some threads may take.
static bool starts_a_merge(Value half) {
    if (!mask_of(half)) return false;
    Values users = users_of(half);
    EACH(user, users) {
        if (LLVMIsABinaryOperator(user) && is_an_alternative(user) &&
            mask_of(operand(user, 1)) == LLVMConstNot(mask_of(half)))
            return true;
    }
    return false;
}

static const char *binary_text(Printer *printer, Value instruction) {
    LLVMOpcode opcode = opcode_of(instruction);
    Type type = LLVMTypeOf(instruction);
    Value a = operand(instruction, 0), b = operand(instruction, 1);
    bool is_wide = type == I32 || type == I64;
    if (is_wide && starts_a_merge(instruction))
        return format("%s & cocl_hidden_mask(%s)", value_text(printer, a), value_text(printer, b));
    if (is_wide && opcode == LLVMOr && LLVMGetIsDisjoint(instruction))
        return format("%s + %s", signed_text(printer, a), signed_text(printer, b));
    if (is_wide && opcode == LLVMShl && LLVMGetNSW(instruction) && LLVMIsAConstantInt(b) &&
        LLVMConstIntGetZExtValue(b) < 31)
        return format("%s * %d", signed_text(printer, a), 1 << LLVMConstIntGetZExtValue(b));
    for (size_t i = 0; i < COUNT_OF(operators); i++) {
        if (operators[i].opcode != opcode || LLVMGetTypeKind(type) != LLVMIntegerTypeKind) continue;
        bool can_be_signed = opcode == LLVMAdd || opcode == LLVMSub || opcode == LLVMMul;
        bool is_signed =
            operators[i].is_signed || (can_be_signed && is_wide && LLVMGetNSW(instruction));
        const char *(*text)(Printer *, Value) = is_signed ? signed_text : unsigned_text;
        if (type == I1 && !can_be_signed && !is_signed)
            return format("%s %s %s", value_text(printer, a), operators[i].sign,
                          value_text(printer, b));
        return narrowed(type,
                        format("%s %s %s", text(printer, a), operators[i].sign, text(printer, b)));
    }
    return NULL;
}

static const char *integer_test_text(Printer *printer, Value test) {
    static const char *const signs[] = {"==", "!=", ">", ">=", "<", "<=", ">", ">=", "<", "<="};
    LLVMIntPredicate predicate = LLVMGetICmpPredicate(test);
    Value a = operand(test, 0), b = operand(test, 1);
    const char *sign = signs[predicate - LLVMIntEQ];
    // The arena or a local array may be at address 0, where a pointer just below it wraps round.
    if (is_pointer(a) && space_of(a) != SPACE_GLOBAL && predicate > LLVMIntNE)
        return format("(int)(%s - %s) %s 0", value_text(printer, a), value_text(printer, b), sign);
    bool is_signed = predicate >= LLVMIntSGT && !is_pointer(a);
    const char *(*text)(Printer *, Value) = is_signed ? signed_text : value_text;
    return format("%s %s %s", text(printer, a), sign, text(printer, b));
}

const char *fill(Printer *printer, const char *pattern, Value instruction) {
    Text text = {0};
    for (const char *c = pattern; *c; c++) {
        if (*c == '$')
            append(&text, "%s", operand_text(printer, instruction, (unsigned)(*++c - '0')));
        else
            append_bytes(&text, c, 1);
    }
    return text_of(&text);
}

static const char *space_name(Value pointer) {
    return space_of(pointer) == SPACE_GLOBAL   ? "global"
           : space_of(pointer) == SPACE_SHARED ? "shared"
                                               : "private";
}

static const char *place_text(Printer *printer, Value access, Type type) {
    Usage *usage = printer->usage;
    bool is_known = false;
    EACH(known, usage->accessed) is_known |= known == type;
    if (!is_known) PUSH(usage->accessed, type);
    Value pointer = address_of(access);
    bool is_volatile = LLVMGetVolatile(access) || LLVMGetOrdering(access);
    const char *macro = space_of(pointer) == SPACE_GLOBAL   ? "GLOBAL"
                        : space_of(pointer) == SPACE_SHARED ? "SHARED"
                                                            : "PRIVATE";
    return format("COCL_%s(%s%s, %s)", macro, is_volatile ? "volatile " : "", any_type_name(type),
                  value_text(printer, pointer));
}

static const char *load_text(Printer *printer, Value load) {
    const char *place = place_text(printer, load, LLVMTypeOf(load));
    unsigned space = space_of(address_of(load));
    return space == SPACE_GLOBAL || space == SPACE_SHARED
               ? coherent_text(printer, load, NULL, place)
               : format("cocl_settled(%s)", place);
}

static const struct {
    LLVMAtomicRMWBinOp operation;
    const char *name;
} atomics[] = {
    {LLVMAtomicRMWBinOpXchg, "xchg"},    {LLVMAtomicRMWBinOpAdd, "add"},
    {LLVMAtomicRMWBinOpSub, "sub"},      {LLVMAtomicRMWBinOpAnd, "and"},
    {LLVMAtomicRMWBinOpNand, "nand"},    {LLVMAtomicRMWBinOpOr, "or"},
    {LLVMAtomicRMWBinOpXor, "xor"},      {LLVMAtomicRMWBinOpMax, "max"},
    {LLVMAtomicRMWBinOpMin, "min"},      {LLVMAtomicRMWBinOpUMax, "umax"},
    {LLVMAtomicRMWBinOpUMin, "umin"},    {LLVMAtomicRMWBinOpFAdd, "add"},
    {LLVMAtomicRMWBinOpFSub, "sub"},     {LLVMAtomicRMWBinOpFMax, "max"},
    {LLVMAtomicRMWBinOpFMin, "min"},     {LLVMAtomicRMWBinOpUIncWrap, "inc"},
    {LLVMAtomicRMWBinOpUDecWrap, "dec"},
};

// Programs read a flag with atomicAdd(flag, 0) and its like.
static bool changes_nothing(Value atomic) {
    Value value = operand(atomic, 1);
    if (LLVMIsAAtomicCmpXchgInst(atomic)) return value == operand(atomic, 2);
    LLVMAtomicRMWBinOp operation = LLVMGetAtomicRMWBinOp(atomic);
    return LLVMIsAConstantInt(value) && LLVMIsNull(value) &&
           (operation == LLVMAtomicRMWBinOpAdd || operation == LLVMAtomicRMWBinOpSub ||
            operation == LLVMAtomicRMWBinOpOr || operation == LLVMAtomicRMWBinOpXor);
}

static const char *atomic_text(Printer *printer, Value atomic) {
    Usage *usage = printer->usage;
    Type type = LLVMTypeOf(operand(atomic, 1));
    const char *operation = "", *value = operand_text(printer, atomic, 1);
    if (LLVMIsAAtomicCmpXchgInst(atomic)) {
        operation = "swap";
        value = format("(%s2)(%s, %s)", type_name(type), value, operand_text(printer, atomic, 2));
    }
    for (size_t i = 0; LLVMIsAAtomicRMWInst(atomic) && i < COUNT_OF(atomics); i++)
        if (atomics[i].operation == LLVMGetAtomicRMWBinOp(atomic)) operation = atomics[i].name;
    if (type == F32 && usage->kernel->only_sums) operation = "sum";
    if (type == I64 && space_of(operand(atomic, 0)) == SPACE_SHARED &&
        usage->kernel->only_sums_wide_shared)
        operation = "sum";
    if (changes_nothing(atomic) && space_of(operand(atomic, 0)) == SPACE_GLOBAL) {
        operation = "read";
        value = "0";
    }
    const char *name =
        format("cocl_atomic_%s_%s", operation, type == F64 ? "double" : type_name(type));
    if (!library_provides(name)) return NULL;

    Value pointer = operand(atomic, 0);
    const char *address = value_text(printer, pointer);
    bool is_wide = size_of(type) == 8, is_global = space_of(pointer) == SPACE_GLOBAL;
    usage->uses_wide_atomics |= is_wide;
    return format("COCL_ATOMIC(%s, %s, %s, %s, %s)", name, space_name(pointer),
                  is_wide ? "cocl_lock" : "0",
                  is_global ? format("cocl_checked(%s)", address) : address, value);
}

const char *matrix_text(const Kernel *kernel, const char *function) {
    return format("%s, %s", library_name(function), kernel->has_shared ? "cocl_arena" : "0");
}

// Its words are padded to make one vector.
static const char *matrix_call_text(Printer *printer, Value call) {
    enum { VECTOR_WORDS = 16, MOST_INLINED = 192 };
    const Kernel *kernel = printer->usage->kernel;
    unsigned count = LLVMGetNumArgOperands(call) - 1;
    printer->usage->uses_doubles |= ends_with(callee_name(call), "_f64");
    Text words = {0};
    for (unsigned i = 0; i < count; i++)
        append(&words, "%s%s", i ? ", " : "", operand_text(printer, call, 1 + i));
    for (unsigned part = 1; part < VECTOR_WORDS; part *= 2)
        if ((VECTOR_WORDS - count) & part) append(&words, part > 1 ? ", (uint%u)0" : ", 0u", part);
    return format("COCL_MATRIX%s(%s, (uint16)(%s))",
                  kernel->matrix_count > MOST_INLINED ? "_CALL" : "",
                  matrix_text(kernel, callee_name(call)), text_of(&words));
}

static const char *call_text(Printer *printer, Value call) {
    if (primitive_of(call)) return primitive_text(printer, call);
    const char *name = callee_name(call), *function = library_name(name);
    if (!function || !library_provides(function)) {
        report_at(call, "undefined reference to the device function '%s'", name);
        return "0";
    }
    if (starts_with(name, MATRIX_PREFIX)) return matrix_call_text(printer, call);
    Text arguments = {0};
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
        append(&arguments, "%s%s", i ? ", " : "", operand_text(printer, call, i));
    return format("%s(%s)", function, text_of(&arguments));
}

// A chain of insertions is printed at its end, as one vector.
static const char *vector_text(Printer *printer, Value vector) {
    Type type = LLVMTypeOf(vector);
    unsigned count = LLVMGetVectorSize(type);
    const char **parts = NEW(const char *, count);
    for (; LLVMIsAInsertElementInst(vector); vector = operand(vector, 0)) {
        uint64_t index = LLVMConstIntGetZExtValue(operand(vector, 2));
        if (index < count && !parts[index]) parts[index] = operand_text(printer, vector, 1);
    }
    Text text = {0};
    for (unsigned i = 0; i < count; i++) {
        if (!parts[i] && LLVMIsConstant(vector))
            parts[i] = value_text(printer, LLVMGetAggregateElement(vector, i));
        if (!parts[i]) parts[i] = format("%s.s%x", value_text(printer, vector), i);
        append(&text, "%s%s", i ? ", " : "", parts[i]);
    }
    return format("(%s)(%s)", type_name(type), text_of(&text));
}

static const char *stored_text(Printer *printer, Value value) {
    Type type = LLVMTypeOf(value);
    const char *text = value_text(printer, value);
    if (LLVMGetTypeKind(type) != LLVMVectorTypeKind || LLVMIsConstant(value) ||
        (LLVMIsAInsertElementInst(value) && !LLVMIsAExtractElementInst(operand(value, 1))))
        return text;
    unsigned bits = 8 * (unsigned)size_of(LLVMGetElementType(type));
    Type words = LLVMVectorType(LLVMIntType(bits), LLVMGetVectorSize(type));
    const char *word = bits == 64 ? "ulong, l" : bits == 32 ? "uint, r" : "ushort, h";
    return format("COCL_COPIED(%s, %s, %s, %s)", type_name(type), type_name(words), word, text);
}

static const char *store_text(Printer *printer, Value store) {
    const char *place = place_text(printer, store, accessed_type(store));
    const char *value = stored_text(printer, operand(store, 0));
    return coherent_text(printer, store, value, format("%s = %s", place, value));
}

static const char *offset_text(Printer *printer, Value pointer, Value bytes) {
    if (space_of(pointer) == SPACE_SHARED && opcode_of(bytes) == LLVMMul && LLVMGetNSW(bytes))
        return format("cocl_shared_step(%s, %s, %s)", value_text(printer, pointer),
                      value_text(printer, operand(bytes, 0)),
                      signed_text(printer, operand(bytes, 1)));
    bool may_leave = printer->usage->kernel->info->flags & KERNEL_LOADS_STRIDES &&
                     space_of(pointer) == SPACE_GLOBAL && !LLVMIsConstant(bytes) &&
                     !argument_of(printer->usage->kernel, pointer);
    return format(may_leave ? "cocl_moved(%s, %s)" : "%s + %s", value_text(printer, pointer),
                  signed_text(printer, bytes));
}

static const char *text_of_instruction(Printer *printer, Value instruction) {
    Type type = LLVMTypeOf(instruction);
    Value first = operand_count(instruction) ? operand(instruction, 0) : NULL;
    switch (opcode_of(instruction)) {
    case LLVMFNeg:
    case LLVMFAdd:
    case LLVMFSub:
    case LLVMFMul:
    case LLVMFCmp: return float_operation_text(printer, instruction);
    case LLVMICmp: return integer_test_text(printer, instruction);
    case LLVMSelect: return fill(printer, "$0 ? $1 : $2", instruction);
    case LLVMTrunc:
        if (type == I1) return fill(printer, "$0 & 1", instruction);
        return format("(%s)%s", type_name(type), value_text(printer, first));
    case LLVMZExt:
        if (LLVMTypeOf(first) != I32 || !LLVMGetNNeg(instruction))
            return format("(%s)%s", type_name(type), value_text(printer, first));
        return widened_text(printer, type, first);
    case LLVMSExt: return widened_text(printer, type, first);
    case LLVMBitCast: return format("as_%s(%s)", type_name(type), value_text(printer, first));
    case LLVMFreeze:
    case LLVMExtractValue: return value_text(printer, first);
    case LLVMGetElementPtr: return offset_text(printer, first, operand(instruction, 1));
    case LLVMExtractElement:
        return format("%s.s%llx", value_text(printer, first),
                      LLVMConstIntGetZExtValue(operand(instruction, 1)));
    case LLVMInsertElement: return vector_text(printer, instruction);
    case LLVMLoad: return load_text(printer, instruction);
    case LLVMStore: return store_text(printer, instruction);
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg: return atomic_text(printer, instruction);
    case LLVMCall: return call_text(printer, instruction);
    default: return LLVMIsABinaryOperator(instruction) ? binary_text(printer, instruction) : NULL;
    }
}

const char *instruction_text(Printer *printer, Value instruction) {
    bool has_types = LLVMTypeOf(instruction) == VOID || type_name(LLVMTypeOf(instruction));
    for (unsigned i = 0; i < operand_count(instruction); i++) {
        has_types &= type_name(LLVMTypeOf(operand(instruction, i))) != NULL;
        printer->usage->uses_doubles |= LLVMTypeOf(operand(instruction, i)) == F64;
    }
    const char *text = has_types || LLVMIsACallInst(instruction)
                           ? text_of_instruction(printer, instruction)
                           : NULL;
    if (text && has_types) return text;
    const char *ir = LLVMPrintValueToString(instruction);
    report_at(instruction, "cocl can't translate this operation\n  note: its IR is %s",
              ir + strspn(ir, " "));
    if (!has_types) abandon_translation();
    return "0";
}
