// The text of one form as it is written, and the part of it that concerns arguments (signature.c).
#pragma once

#include "ir2cl/forms/forms.h"
#include "ir2cl/print/print.h"

typedef VECTOR(Argument) Arguments;

typedef struct {
    Form *form;
    Usage usage;
    Arguments arguments;
    size_t packed_count; // of the arguments that COCL_PACKED replaces; 0 if it does nothing
    Text text;
} Page;

bool has_dynamic_arena(const Kernel *kernel);
// Needs the usage of the form's printed bodies, and must precede the rest.
void list_arguments(Page *page);
const char *parameter_text(const Page *page, Argument argument);
// Whether COCL_FAR gives the form more arguments.
bool may_go_far(const Page *page);

// What stands before the kernel, between its brackets, and at the start of its body.
void write_argument_types(Page *page);
void write_comment(Page *page);
void write_arguments(Page *page);
void write_unpacking(Page *page);
void write_fixed_arguments(Page *page);
