// A kernel's OpenCL arguments. In the IR each is a pure call whose name holds its number, so that
// copies of the kernel share them and unused ones fall away.
#include "ir2cl/kernel.h"

#include "ir2cl/print/print.h"

#include <stdlib.h>
#include <string.h>

#define ARGUMENT_PREFIX "argument "

size_t find_argument(Kernel *kernel, Argument argument) {
    const ImageArgument *wanted = &argument.abi;
    bool name_taken = false;
    EACH(known, kernel->arguments) {
        if (known.abi.kind == wanted->kind && known.abi.source == wanted->source &&
            known.abi.index == wanted->index && equal(known.abi.type, wanted->type) &&
            known.is_restrict == argument.is_restrict)
            return known_index;
        name_taken |= equal(known.abi.name, wanted->name);
    }
    if (name_taken) argument.abi.name = format("%s%zu", wanted->name, kernel->arguments.count);
    PUSH(kernel->arguments, argument);
    return kernel->arguments.count - 1;
}

Value build_argument(Value function, size_t number, Type type) {
    const char *name = format(ARGUMENT_PREFIX "%zu %s", number, LLVMPrintTypeToString(type));
    return build_pure_call(at_entry(function), name, type, NO_ARGUMENTS);
}

Argument *argument_of(const Kernel *kernel, Value value) {
    const char *name = callee_name(value);
    if (!starts_with(name, ARGUMENT_PREFIX)) return NULL;
    return &kernel->arguments.items[strtoul(name + strlen(ARGUMENT_PREFIX), NULL, 10)];
}

Value build_context(Kernel *kernel, Value function) {
    Argument context = {
        .abi = {.kind = ARGUMENT_CONTEXT, .name = "cocl_context", .type = "global char *"}};
    return build_argument(function, find_argument(kernel, context), pointer_type(SPACE_GLOBAL));
}

static Argument part_of(PointerArgument pointer, ArgumentKind kind, const char *suffix,
                        const char *type) {
    return (Argument){.abi = {.kind = kind,
                              .source = pointer.source,
                              .index = pointer.index,
                              .name = format("%s_%s", identifier(pointer.name), suffix),
                              .type = type},
                      .is_restrict = kind == ARGUMENT_BUFFER && pointer.is_restrict};
}

size_t find_buffer(Kernel *kernel, PointerArgument pointer) {
    return find_argument(kernel, part_of(pointer, ARGUMENT_BUFFER, "buffer", "global char *"));
}

Value build_buffer_pointer(Kernel *kernel, PointerArgument pointer) {
    size_t buffer = find_buffer(kernel, pointer);
    size_t offset = find_argument(kernel, part_of(pointer, ARGUMENT_OFFSET, "offset", "long"));
    Value bytes = build_argument(kernel->function, offset, I64);
    Value base = build_argument(kernel->function, buffer, pointer_type(SPACE_GLOBAL));
    Value sum = build_offset(after(bytes), base, bytes);
    set_name(sum, pointer.name);
    return sum;
}

Value build_buffer_address(Kernel *kernel, PointerArgument pointer) {
    size_t address = find_argument(kernel, part_of(pointer, ARGUMENT_ADDRESS, "address", "ulong"));
    return build_argument(kernel->function, address, I64);
}
