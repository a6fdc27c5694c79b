// Reports what can't be translated, in the user's terms. It finds the line of their own code that
// an instruction came from, through any inlined headers, and prints the error with that line and
// the kernel's demangled name. The pass then puts a zero in the instruction's place and goes on,
// so that one compile shows every error.
#include "ir2cl/ir/llvm_versions.h"
#include "util/hash.h"

#include <llvm-c/DebugInfo.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define UNSUPPORTED_ATTRIBUTE "cocl-unsupported"

enum { MOST_ERRORS = 1000 };

// The hashes of the errors so far. The processes that translate a module's batches share these.
static struct {
    size_t count;
    uint64_t hashes[MOST_ERRORS];
} * reported;

// NOLINTNEXTLINE(bugprone-reserved-identifier): the C++ runtime's name
char *__cxa_demangle(const char *name, char *buffer, size_t *length, int *status);

const char *demangle(const char *name) {
    const char *plain = starts_with(name, "_Z") ? __cxa_demangle(name, NULL, NULL, NULL) : NULL;
    return plain ? plain : name;
}

static Position position_in(LLVMMetadataRef scope, unsigned line, unsigned column) {
    LLVMMetadataRef file = LLVMDIScopeGetFile(scope);
    static Map names; // by file
    const char *name = file ? map_get(&names, file) : "";
    if (!name) {
        unsigned length = 0;
        name = LLVMDIFileGetFilename(file, &length);
        map_put(&names, file, name = copy_text(name, length));
    }
    return (Position){name, line, column};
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

void begin_reports(void) {
    if (reported) return;
    reported =
        mmap(NULL, sizeof *reported, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (reported == MAP_FAILED) die("out of memory");
}

void abandon_translation(void) { exit(1); }

void exit_if_reported(void) {
    if (reported->count) abandon_translation();
}

static bool is_new(const char *error) {
    begin_reports();
    uint64_t hash = short_hash(error);
    for (size_t i = 0; i < reported->count; i++)
        if (reported->hashes[i] == hash) return false;
    if (reported->count == MOST_ERRORS) die("stopping after %d errors", MOST_ERRORS);
    reported->hashes[reported->count++] = hash;
    return true;
}

static const char *place_text(Position position, Value function) {
    size_t length = 0;
    const char *file = LLVMGetSourceFileName(LLVMGetGlobalParent(function), &length);
    if (!position.line) return copy_text(file, length);
    return format(position.column ? "%s:%u:%u" : "%s:%u", position.file, position.line,
                  position.column);
}

void report_at(Value instruction, const char *pattern, ...) {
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

    const char *place = place_text(position, function), *text = text_of(&message);
    // The instances of a template differ in the names and types that a message quotes.
    bool is_by_pattern = position.line && !equal(pattern, "%s");
    if (!is_new(format("%s %s", place, is_by_pattern ? pattern : text))) return;
    // What follows the message's first line is a note, which goes last.
    int first_line = (int)strcspn(text, "\n");
    fprintf(stderr, "%s: error: %.*s\n  in %s %s%s\n", place, first_line, text,
            LLVMGetLinkage(function) == LLVMExternalLinkage ? "kernel" : "function",
            demangle(copy_text(name_of(function), strcspn(name_of(function), "."))),
            text + first_line);
}

Value zero_for(Value instruction) {
    return LLVMTypeOf(instruction) == VOID ? NULL : LLVMConstNull(LLVMTypeOf(instruction));
}

// Each mark calls a function of its own, so no optimisation can merge two. Nothing is known of its
// result, so the errors in code that depends on it are reached too.
static Value build_mark(Builder builder, Type result, const char *message) {
    Type type = LLVMFunctionType(result, NULL, 0, false);
    Value mark =
        LLVMAddFunction(LLVMGetGlobalParent(LLVMGetBasicBlockParent(LLVMGetInsertBlock(builder))),
                        "unsupported", type);
    LLVMAddTargetDependentFunctionAttr(mark, UNSUPPORTED_ATTRIBUTE, message);
    add_attribute(mark, "nounwind");
    add_attribute(mark, "nomerge");
    return LLVMBuildCall2(builder, type, mark, NULL, 0, "");
}

void replace_with_unsupported(Value call, const char *message) {
    Value mark = build_mark(before(call), LLVMTypeOf(call), message);
    replace(call, LLVMTypeOf(call) == VOID ? NULL : mark);
}

void build_unsupported(Builder builder, const char *pattern, ...) {
    Text message = {0};
    va_list arguments;
    va_start(arguments, pattern);
    append_list(&message, pattern, arguments);
    va_end(arguments);
    build_mark(builder, VOID, text_of(&message));
}

const char *unsupported_message(Value instruction) {
    if (!*callee_name(instruction)) return "";
    return string_attribute(LLVMGetCalledValue(instruction), UNSUPPORTED_ATTRIBUTE);
}
