// Chooses the OpenCL arguments that carry a kernel's parameters. Each field of the parameter block
// that the kernel reads becomes an argument of its own. A field is a pointer if it is used as one,
// whatever its type. What would exceed OpenCL's least limit on arguments stays a load from the
// block.
//
// Needs scalar and vector loads from __cocl_parameters(). Leaves a number as an argument, and a
// pointer as a call to __cocl_parameter_pointer(offset), for lower_pointers.
#include "ir2cl/ir/kernel.h"
#include "ir2cl/pointers/passes.h"

// OpenCL 1.2 promises 128 arguments of 8 bytes. The rest are kept for slabs, the context and such.
enum { MOST_ARGUMENTS = 96, ARGUMENTS_PER_POINTER = 3, MOST_BYTES_BY_VALUE = 512 };

typedef struct {
    Value load;
    uint32_t offset;
} Field;
typedef VECTOR(Field) Fields;

static void split_vector(Value load, Value block, uint32_t offset, Fields *fields) {
    Type type = LLVMTypeOf(load), element = LLVMGetElementType(type);
    Values users = users_of(load);
    Value vector = LLVMGetPoison(type), *parts = NEW(Value, LLVMGetVectorSize(type));
    Builder builder = before(load);
    for (unsigned i = 0; i < LLVMGetVectorSize(type); i++) {
        uint32_t at = offset + i * (uint32_t)size_of(element);
        parts[i] = LLVMBuildLoad2(builder, element, build_offset(builder, block, int64(at)), "");
        vector = LLVMBuildInsertElement(builder, vector, parts[i], int32(i), "");
        PUSH(*fields, (Field){parts[i], at});
    }
    EACH(user, users) {
        if (LLVMIsAExtractElementInst(user))
            replace(user, parts[LLVMConstIntGetZExtValue(operand(user, 1))]);
    }
    replace(load, vector);
}

static Fields find_fields(const Kernel *kernel) {
    Fields fields = {0};
    Values instructions = instructions_of(kernel->function), loads = {0};
    EACH(load, instructions)
        if (LLVMIsALoadInst(load)) PUSH(loads, load);
    EACH(load, loads) {
        uint64_t offset = 0, limit = kernel->info->parameter_bytes;
        Value block = strip_offsets(operand(load, 0), &offset);
        if (!is_call_to(block, "__cocl_parameters")) continue;
        if (offset >= limit || offset + store_size_of(LLVMTypeOf(load)) > limit)
            replace(load, LLVMConstNull(LLVMTypeOf(load))); // It can never run.
        else if (LLVMGetTypeKind(LLVMTypeOf(load)) == LLVMVectorTypeKind)
            split_vector(load, block, (uint32_t)offset, &fields);
        else
            PUSH(fields, (Field){load, (uint32_t)offset});
    }
    return fields;
}

static Value build_pointer(Value at, uint32_t offset) {
    Builder builder = before(at);
    Value pointer = build_pure_call(builder, "__cocl_parameter_pointer",
                                    pointer_type(SPACE_GENERIC), ARGUMENTS(int32(offset)));
    return LLVMBuildPointerCast(builder, pointer, LLVMTypeOf(at), "");
}

// Spends room on a field the first time it is seen.
static bool fits(Map *bound, uint32_t offset, Type type, size_t cost, size_t *room) {
    const char *key = format("%u %p", offset, (void *)type);
    if (map_get_text(bound, key)) return true;
    if (*room < cost) return false;
    *room -= cost;
    map_put_text(bound, key, key);
    return true;
}

static void bind_pointer(Field field, Map *bound, size_t *room) {
    Values uses = {0}, users = users_of(field.load);
    if (is_pointer(field.load)) PUSH(uses, field.load);
    EACH(user, users) {
        if (LLVMIsAIntToPtrInst(user) && LLVMTypeOf(field.load) == I64) PUSH(uses, user);
    }
    if (!uses.count || !fits(bound, field.offset, NULL, ARGUMENTS_PER_POINTER, room)) return;
    EACH(use, uses) LLVMReplaceAllUsesWith(use, build_pointer(use, field.offset));
}

static void bind_scalar(Kernel *kernel, Field field, Map *bound, size_t *room) {
    Type type = LLVMTypeOf(field.load);
    if (is_pointer(field.load) || !LLVMGetFirstUse(field.load) ||
        !fits(bound, field.offset, type, 1, room))
        return;
    bool is_integer = LLVMGetTypeKind(type) == LLVMIntegerTypeKind;
    Argument argument = {.abi = {.kind = ARGUMENT_VALUE,
                                 .index = field.offset,
                                 .size = (uint32_t)size_of(type),
                                 .flags = is_integer ? ARGUMENT_FIXABLE : 0},
                         .about = parameter_name(kernel, field.offset),
                         .type = type};
    LLVMReplaceAllUsesWith(field.load,
                           build_argument(kernel->function, find_argument(kernel, argument), type));
}

// The indexed part of the block is a struct argument if it is small and all else was bound.
static bool fits_by_value(const Kernel *kernel, size_t room) {
    uint32_t size = kernel->indexed_end - kernel->indexed_begin, word = kernel->indexed_alignment;
    return size && size <= MOST_BYTES_BY_VALUE && word <= 8 && size % word == 0 &&
           kernel->indexed_begin % word == 0 && room > size / 8 + ARGUMENTS_PER_POINTER;
}

static void bind(Kernel *kernel) {
    Fields fields = find_fields(kernel);
    Map bound = {0};
    size_t room = MOST_ARGUMENTS;
    EACH(field, fields) bind_pointer(field, &bound, &room);
    EACH(field, fields) bind_scalar(kernel, field, &bound, &room);
    kernel->indexed_by_value = fits_by_value(kernel, room);
}

void bind_parameters(Translation *translation) {
    for (size_t i = 0; i < translation->kernels.count; i++) bind(&translation->details[i]);
    run_llvm_passes(translation->module, "function(adce)");
}
