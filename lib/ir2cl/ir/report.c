// Reports what can't be translated, in the user's terms. It finds the line of their own code that
// an instruction came from, through any inlined headers, and prints the error with that line and
// the kernel's demangled name.
#include "ir2cl/ir/ir.h"

#include <llvm-c/DebugInfo.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier): the C++ runtime's name
char *__cxa_demangle(const char *name, char *buffer, size_t *length, int *status);

const char *demangle(const char *name) {
    const char *plain = starts_with(name, "_Z") ? __cxa_demangle(name, NULL, NULL, NULL) : NULL;
    return plain ? plain : name;
}

static Position position_in(LLVMMetadataRef scope, unsigned line, unsigned column) {
    LLVMMetadataRef file = LLVMDIScopeGetFile(scope);
    unsigned length = 0;
    const char *name = file ? LLVMDIFileGetFilename(file, &length) : "";
    return (Position){copy_text(name, length), line, column};
}

static bool is_our_file(const char *path) {
    return strstr(path, "include/cocl/") || strstr(path, "lib/device/support/");
}

Position position_of(Value instruction) {
    Position found = {0};
    for (LLVMMetadataRef at = LLVMInstructionGetDebugLoc(instruction); at;
         at = LLVMDILocationGetInlinedAt(at)) {
        if (!LLVMDILocationGetLine(at)) continue;
        found = position_in(LLVMDILocationGetScope(at), LLVMDILocationGetLine(at),
                            LLVMDILocationGetColumn(at));
        if (!is_our_file(found.file)) break;
    }
    return found;
}

void fail_at(Value instruction, const char *pattern, ...) {
    Value function = function_of(instruction);
    Position position = position_of(instruction);
    LLVMMetadataRef subprogram = LLVMGetSubprogram(function);
    if (!position.line && subprogram)
        position = position_in(subprogram, LLVMDISubprogramGetLine(subprogram), 0);
    Text message = {0};
    va_list arguments;
    va_start(arguments, pattern);
    append_list(&message, pattern, arguments);
    va_end(arguments);

    if (position.line) {
        fprintf(stderr, "%s:%u:", position.file, position.line);
        if (position.column) fprintf(stderr, "%u:", position.column);
    } else {
        size_t length = 0;
        const char *file = LLVMGetSourceFileName(LLVMGetGlobalParent(function), &length);
        fprintf(stderr, "%.*s:", (int)length, file);
    }
    // What follows the message's first line is a note, which goes last.
    const char *text = text_of(&message);
    int first_line = (int)strcspn(text, "\n");
    fprintf(stderr, " error: %.*s\n  in %s %s%s\n", first_line, text,
            LLVMGetLinkage(function) == LLVMExternalLinkage ? "kernel" : "function",
            demangle(copy_text(name_of(function), strcspn(name_of(function), "."))),
            text + first_line);
    exit(1);
}

// The message is part of the callee's name, where no optimisation can merge it with another.
void build_unsupported(Builder builder, const char *pattern, ...) {
    Text name = {0};
    append(&name, UNSUPPORTED_PREFIX);
    va_list arguments;
    va_start(arguments, pattern);
    append_list(&name, pattern, arguments);
    va_end(arguments);
    add_attribute(LLVMGetCalledValue(build_call(builder, text_of(&name), VOID, NO_ARGUMENTS)),
                  "nomerge");
}
