// Cuts what Clang prints into diagnostics. One runs from its include stack, through its error or
// warning line, to the last of its notes. Clang's closing count is left out: it speaks of passes
// and targets that users never chose.
#include "diagnostics.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char older_cccl[] =
    "CCCL 3 has no such header; docs/cccl.md says how to build code for older releases";

// What to do about a header that is missing.
static const struct {
    const char *prefix, *advice;
} header_advice[] = {
    {"'thrust/", older_cccl},
    {"'cub/", older_cccl},
    {"'cuda/", older_cccl},
    {"'omp.h", "install LLVM's OpenMP (on Debian: apt install libomp-" COCL_LLVM_MAJOR "-dev)"},
    {"'cmath'", "install the C++ library's headers (on Debian: apt install g++)"},
    {"'cu", "cocl has no such CUDA header; if it is the program's own, name its folder with -I"},
    {"'", "name its folder with -I, or install the package that has it"},
};

static const char *without_colours(const char *line) {
    Text text = {0};
    for (const char *at = line; *at; at++) {
        if (*at == '\033' && strchr(at, 'm')) {
            at = strchr(at, 'm');
        } else {
            append_bytes(&text, at, 1);
        }
    }
    return text_of(&text);
}

// Takes ":NUMBER" off the end of a place.
static unsigned take_number(char *place) {
    char *colon = strrchr(place, ':');
    if (!colon || !isdigit((unsigned char)colon[1])) return 0;
    *colon = '\0';
    return (unsigned)strtoul(colon + 1, NULL, 10);
}

Remark parse_place(const char *text) {
    char *file = format("%s", text);
    unsigned column = take_number(file), line = take_number(file);
    return (Remark){file, "", line, column};
}

bool is_lambda_question(const Diagnostic *diagnostic) {
    return ends_with(diagnostic->main.message, "[" LAMBDA_FLAG "]") &&
           strstr(diagnostic->main.message, "AskedLambda<");
}

static bool parse_remark(const char *line, const char *severity, Remark *remark) {
    const char *marker = format(": %s: ", severity), *found = strstr(line, marker);
    if (starts_with(line, marker + 2)) {
        *remark = (Remark){.file = "", .message = line + strlen(marker + 2)};
        return true;
    }
    // Quoted source lines start with a space or their number.
    if (!found || line[strspn(line, " 0123456789")] == '|') return false;
    *remark = parse_place(copy_text(line, (size_t)(found - line)));
    remark->message = found + strlen(marker);
    return true;
}

static bool is_closing_count(const char *line) {
    return isdigit((unsigned char)line[0]) && strstr(line, " generated") && ends_with(line, ".");
}

Diagnostics parse_diagnostics(const char *messages) {
    Diagnostics diagnostics = {0};
    Text pending = {0}; // an include stack, which belongs to the line after it
    Words lines = split_lines(messages);
    EACH(coloured, lines) {
        const char *line = without_colours(coloured);
        if (is_closing_count(line)) continue;
        append(&pending, "%s\n", coloured);
        if (starts_with(line, "In file included from ")) continue;
        Remark remark = {.file = "", .message = line};
        bool is_error =
            parse_remark(line, "error", &remark) || parse_remark(line, "fatal error", &remark);
        if (is_error || parse_remark(line, "warning", &remark) || !diagnostics.count)
            PUSH(diagnostics, (Diagnostic){.text = "", .main = remark, .is_error = is_error});
        Diagnostic *last = &diagnostics.items[diagnostics.count - 1];
        if (!is_error && parse_remark(line, "note", &remark)) PUSH(last->notes, remark);
        last->text = format("%s%s", last->text, text_of(&pending));
        pending = (Text){0};
    }
    return diagnostics;
}

static void print_advice(const Remark *remark) {
    if (!ends_with(remark->message, "' file not found")) return;
    size_t i = 0;
    while (i + 1 < COUNT_OF(header_advice) &&
           !starts_with(remark->message, header_advice[i].prefix))
        i++;
    fprintf(stderr, "  note: %s\n", header_advice[i].advice);
}

void print_diagnostics(Diagnostics diagnostics) {
    enum { MOST_ERRORS = 100 };
    static Map printed;
    size_t errors = 0;
    EACH(diagnostic, diagnostics) {
        const Remark *remark = &diagnostic.main;
        const char *key = format("%d %s:%u:%u:%s", diagnostic.is_error, remark->file, remark->line,
                                 remark->column, remark->message);
        if (map_get_text(&printed, key)) continue;
        map_put_text(&printed, key, key);
        if (diagnostic.is_error && ++errors > MOST_ERRORS) {
            fprintf(stderr, "cocl: error: stopping after %d errors\n", MOST_ERRORS);
            return;
        }
        fputs(diagnostic.text, stderr);
        print_advice(remark);
    }
}
