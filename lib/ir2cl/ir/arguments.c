// Keeps the list of a kernel's OpenCL arguments, which passes add to as they find a need. In the IR
// an argument is a pure primitive that holds its number in that list, rather than a parameter of
// the function. So copies of the kernel share their arguments, and unused ones fall away.
#include "ir2cl/ir/kernel.h"

#include "ir2cl/ir/primitives.h"

size_t find_argument(Kernel *kernel, Argument argument) {
    const ImageArgument *wanted = &argument.abi;
    EACH(known, kernel->arguments) {
        if (known.abi.kind == wanted->kind && known.abi.source == wanted->source &&
            known.abi.index == wanted->index && known.type == argument.type &&
            known.is_restrict == argument.is_restrict)
            return known_index;
    }
    PUSH(kernel->arguments, argument);
    return kernel->arguments.count - 1;
}

Value build_argument(Value function, size_t number, Type type) {
    return build_primitive(at_entry(function), PRIMITIVE_ARGUMENT, type,
                           ARGUMENTS(int32((uint32_t)number)));
}

Argument *argument_of(const Kernel *kernel, Value value) {
    if (primitive_of(value) != PRIMITIVE_ARGUMENT) return NULL;
    return &kernel->arguments.items[immediate_of(value)];
}

Value build_context(Kernel *kernel, Value function) {
    Argument context = {.abi = {.kind = ARGUMENT_CONTEXT}};
    return build_argument(function, find_argument(kernel, context), pointer_type(SPACE_GLOBAL));
}

static Argument part_of(PointerArgument pointer, ArgumentKind kind) {
    return (Argument){.abi = {.kind = kind, .source = pointer.source, .index = pointer.index},
                      .about = format("%s", pointer.name),
                      .is_restrict = kind == ARGUMENT_BUFFER && pointer.is_restrict};
}

size_t find_buffer(Kernel *kernel, PointerArgument pointer) {
    return find_argument(kernel, part_of(pointer, ARGUMENT_BUFFER));
}

Value build_buffer_pointer(Kernel *kernel, PointerArgument pointer) {
    size_t buffer = find_buffer(kernel, pointer);
    size_t offset = find_argument(kernel, part_of(pointer, ARGUMENT_OFFSET));
    Value bytes = build_argument(kernel->function, offset, I64);
    Value base = build_argument(kernel->function, buffer, pointer_type(SPACE_GLOBAL));
    Value sum = build_offset(after(bytes), base, bytes);
    set_name(sum, pointer.name);
    return sum;
}

Value build_buffer_address(Kernel *kernel, PointerArgument pointer) {
    size_t address = find_argument(kernel, part_of(pointer, ARGUMENT_ADDRESS));
    return build_argument(kernel->function, address, I64);
}
