// A diagnostic is one of Clang's errors or warnings, with its notes. cocl cuts Clang's output into
// these, so that it can repair some, and filter the rest, before the user sees them.
#pragma once

#include "words.h"

// A line of the form "file:line:column: error: message".
typedef struct {
    const char *file, *message;
    unsigned line, column;
} Remark;

typedef struct {
    const char *text; // everything printed for it: the include stack, source lines and notes
    Remark main;
    VECTOR(Remark) notes;
    bool is_error;
} Diagnostic;
typedef VECTOR(Diagnostic) Diagnostics;

// Clang gives this warning for our own use: dialect.c acts on it, and it is never printed.
#define NVCC_WARNING "[-Wnvcc-compat]"
// Clang gives this one where a function fails to override another, which dialect.c may repair.
#define HIDING_WARNING "[-Woverloaded-virtual]"

// A trait of lambdas causes this one, which is never printed either; see lambda_traits.h.
#define LAMBDA_FLAG "-Wsizeof-array-decay"
bool is_lambda_question(const Diagnostic *diagnostic);

// "file:line:column", as a remark with no message.
Remark parse_place(const char *text);
Diagnostics parse_diagnostics(const char *messages);

// Prints those that were not printed before, so that the two passes don't repeat each other.
void print_diagnostics(Diagnostics diagnostics);
