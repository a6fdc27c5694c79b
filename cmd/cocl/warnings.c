// Decides which of Clang's warnings the user sees. Under nvcc the host compiler never sees device
// code, so its -Wall and -Werror don't apply there, but Clang's pass for the host parses
// everything. So that pass only ever warns, and what becomes an error is decided here, once the
// warnings inside device functions have been left out.
#include "warnings.h"

#include "host.h"
#include "tokens.h"

#include <string.h>

// nvcc and g++ accept these without a word, where Clang gives a warning or even an error.
static const char *const tolerated[] = {
    "absolute-value",
    "address-of-temporary",
    "braced-scalar-init",
    "c++11-narrowing",
    "c++14-extensions",
    "c++17-extensions",
    "c++20-extensions",
    "c99-designator",
    "constant-logical-operand",
    "cuda-compat",
    "deprecated-register",
    "enum-constexpr-conversion",
    "ignored-optimization-argument",
    "implicit-const-int-float-conversion",
    "inconsistent-missing-override",
    "invalid-constexpr",
    "invalid-source-encoding",
    "invalid-utf8",
    "literal-conversion",
    "mismatched-tags",
    "missing-braces",
    "missing-template-arg-list-after-template-kw",
    "non-pod-varargs",
    "nullability-completeness",
    "parentheses-equality",
    "pass-failed",
    "register",
    "reserved-user-defined-literal",
    "return-mismatch",
    "self-assign",
    "shift-negative-value",
    "undefined-var-template",
    "unknown-cuda-version",
    "unknown-pragmas",
    "unknown-warning-option",
    "unneeded-internal-declaration",
    "unused-command-line-argument",
    "unused-const-variable",
    "unused-lambda-capture",
    "unused-private-field",
    "vla-cxx-extension",
};

static const char error_prefix[] = "-Werror=";

void add_warning_flags(Words *command, const Options *options, PassSide side) {
    Words flags = host_flags_for_clang(options)->warnings;
    EACH(flag, flags) {
        if (side == SIDE_DEVICE && !starts_with(flag, "-Wno-")) continue;
        if (starts_with(flag, error_prefix)) flag = format("-W%s", flag + strlen(error_prefix));
        if (!equal(flag, "-Werror") && !equal(flag, "-w") && !equal(flag, "-pedantic-errors"))
            ADD(command, flag);
        // In C++, g++ warns of a change of sign only if it is asked by name.
        if (equal(flag, "-Wconversion") && !has_word(flags, "-Wsign-conversion"))
            ADD(command, "-Wno-sign-conversion");
    }
    for (size_t i = 0; i < COUNT_OF(tolerated); i++) ADD(command, format("-Wno-%s", tolerated[i]));
    ADD(command, "-Wnvcc-compat", "-Woverloaded-virtual", LAMBDA_FLAG);
}

// Whether the place is in a declaration that says __global__ or __device__, and not __host__.
static bool is_device_code(const char *text, const char *place) {
    bool device = false, host = false;
    for (const char *at = skip_blanks(text); at <= place && *at; at = skip_blanks(at)) {
        device |= is_word(at, "__global__") || is_word(at, "__device__");
        host |= is_word(at, "__host__");
        bool ends_declaration = strchr(";{}", *at) != NULL;
        at = *at == '{' && device && !host ? skip_group(at) : skip_token(at);
        if (ends_declaration && at <= place) device = host = false;
    }
    return device && !host;
}

static bool is_seen(const Options *options, PassSide side, Sources *sources,
                    const Remark *warning) {
    if (options->no_warnings || has_word(options->host_flags, "-w") ||
        ends_with(warning->message, NVCC_WARNING))
        return false;
    if (ends_with(warning->message, HIDING_WARNING) &&
        !has_word(options->host_flags, "-Woverloaded-virtual"))
        return false;
    const Source *source = side == SIDE_HOST ? open_source(sources, warning->file) : NULL;
    const char *place = source ? source_at(source, warning->line, warning->column) : NULL;
    const char *body = place ? strchr(place, '{') : NULL;
    if (body && is_aside(body + 1) && starts_with(warning->message, "unused parameter"))
        return false;
    return !place || !is_device_code(source->text.chars, place);
}

static bool is_forbidden(const Options *options, PassSide side, const Remark *warning) {
    const char *tag = strstr(warning->message, "[-W");
    const char *name = tag ? copy_text(tag + 3, strcspn(tag + 3, "],")) : "";
    bool forbidden = options->warnings_are_errors;
    if (side == SIDE_DEVICE) return forbidden;
    EACH(flag, options->host_flags) {
        if (equal(flag, "-Werror") || equal(flag, format("%s%s", error_prefix, name)))
            forbidden = true;
        if (equal(flag, "-Wno-error")) forbidden = false;
    }
    return forbidden && !has_word(options->host_flags, format("-Wno-error=%s", name));
}

// Clang names any difference between the two functions' types. If there is none, they differ in
// their execution spaces, and a virtual call would silently reach the wrong one.
static bool misses_override(const Diagnostic *warning) {
    if (!ends_with(warning->main.message, HIDING_WARNING)) return false;
    EACH(note, warning->notes)
        if (starts_with(note.message, "hidden overloaded") &&
            ends_with(note.message, "declared here"))
            return true;
    return false;
}

bool sift_warnings(const Options *options, PassSide side, Sources *sources,
                   Diagnostics *diagnostics) {
    Diagnostics kept = {0};
    bool allowed = true;
    EACH(diagnostic, *diagnostics) {
        if (is_lambda_question(&diagnostic)) continue;
        const char *word = diagnostic.is_error ? NULL : strstr(diagnostic.text, "warning: ");
        bool is_fault = word && misses_override(&diagnostic);
        if (is_fault)
            diagnostic.text = format("%s  note: a function and its override need the same __host__ "
                                     "and __device__\n",
                                     diagnostic.text);
        if (is_fault) word = strstr(diagnostic.text, "warning: ");
        if (word && !is_fault && !is_seen(options, side, sources, &diagnostic.main)) continue;
        if (is_fault || (word && is_forbidden(options, side, &diagnostic.main))) {
            diagnostic.text = format("%.*serror%s", (int)(word - diagnostic.text), diagnostic.text,
                                     word + strlen("warning"));
            diagnostic.is_error = true;
            allowed = false;
        }
        PUSH(kept, diagnostic);
    }
    *diagnostics = kept;
    return allowed;
}
