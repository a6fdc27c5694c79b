// Lowers printf in device code. A kernel does not format text: it writes a record of the format and
// the arguments to a buffer (see image/abi.h), and the runtime prints that. Where the format is a
// literal, this pass writes the record in straight code, so that neither the format nor the
// arguments are read through a pointer.
//
// Needs Clang's calls to vprintf, with their arguments in a struct. Leaves those with any other
// format, for vprintf in lib/device/support.

#include "image/printf_format.h"
#include "ir2cl/dialects/passes.h"

typedef struct {
    Value value;
    bool is_copied; // a string that is not a literal
} Item;
typedef VECTOR(Item) Items;

// Clang fills the struct just before the call.
static Value stored_field(Value call, Value fields, uint64_t offset) {
    for (Value at = call; (at = LLVMGetPreviousInstruction(at));) {
        uint64_t bytes = 0;
        if (LLVMIsAStoreInst(at) && strip_offsets(operand(at, 1), &bytes) == fields &&
            bytes == offset)
            return operand(at, 0);
    }
    return NULL;
}

static bool read_items(Value call, const char *text, Items *items) {
    Value fields = operand(call, 1);
    Type type = LLVMIsAAllocaInst(fields) ? LLVMGetAllocatedType(fields) : NULL;
    bool is_struct = type && LLVMGetTypeKind(type) == LLVMStructTypeKind;
    unsigned given = is_struct ? LLVMCountStructElementTypes(type) : 0;
    FormatCursor cursor = {text, false};
    for (ItemKind kind; (kind = next_item(&cursor)) != ITEM_END;) {
        if (items->count == given) return false;
        uint64_t offset = LLVMOffsetOfElement(data_layout(), type, (unsigned)items->count);
        Value value = stored_field(call, fields, offset);
        if (!value || (kind == ITEM_STRING && !is_pointer(value))) return false;
        LLVMTypeKind held = LLVMGetTypeKind(LLVMTypeOf(value));
        if (held != LLVMIntegerTypeKind && held != LLVMDoubleTypeKind && !is_pointer(value))
            return false;
        PUSH(*items, (Item){value, kind == ITEM_STRING && !constant_string(value)});
    }
    return true;
}

static Value to_bits(Builder builder, Value value) {
    if (is_pointer(value)) return LLVMBuildPtrToInt(builder, value, I64, "");
    if (LLVMTypeOf(value) == F64) return LLVMBuildBitCast(builder, value, I64, "");
    return LLVMBuildIntCast2(builder, value, I64, true, "");
}

static void lower(Value call) {
    const char *text = constant_string(operand(call, 0));
    Items items = {0};
    if (!text || !read_items(call, text, &items)) return;

    Builder builder = before(call);
    Value size = int32((uint32_t)(sizeof(Record) + 8 * (1 + items.count)));
    EACH(item, items) {
        if (!item.is_copied) continue;
        Value more = build_call(builder, "__cocl_text_bytes", I32, ARGUMENTS(item.value));
        size = LLVMBuildAdd(builder, size, more, "");
    }
    Value at = build_call(builder, "__cocl_open_record", I32, ARGUMENTS(size));
    Value has_room = LLVMBuildIsNotNull(builder, at, "");
    Block rest = LLVMGetInstructionParent(call), head = split_before(call);
    Block write = LLVMInsertBasicBlock(rest, "printf");
    LLVMBuildCondBr(at_end(head), has_room, write, rest);

    builder = at_end(write);
    at = build_call(builder, "__cocl_put_bits", I32,
                    ARGUMENTS(at, to_bits(builder, operand(call, 0))));
    EACH(item, items) {
        at = item.is_copied ? build_call(builder, "__cocl_put_text", I32, ARGUMENTS(at, item.value))
                            : build_call(builder, "__cocl_put_bits", I32,
                                         ARGUMENTS(at, to_bits(builder, item.value)));
    }
    LLVMBuildBr(builder, rest);
    replace(call, int32((uint32_t)items.count));
}

void lower_printf(Translation *translation) {
    Values calls = calls_to(translation->module, "vprintf");
    EACH(call, calls) lower(call);
}
