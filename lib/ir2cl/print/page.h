// A page is the OpenCL C of one form of one kernel, while it is being written. These are the parts
// of the printer that add to it: its arguments (signature.c), its state (state.c), and the
// functions of the lanes form (lanes.c).
#pragma once

#include "ir2cl/print/print.h"

typedef VECTOR(Argument) Arguments;

typedef struct {
    Form *form;
    Usage usage;
    Arguments arguments;
    size_t packed_count; // of the arguments that COCL_PACKED replaces; 0 if it does nothing
    Text text;
} Page;

// Fills in the OpenCL names and types of a kernel's arguments.
void name_arguments(Kernel *kernel);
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

// For a kernel that was cut: the arrays PREFIX_kinds and PREFIX_lines, with an element for each
// point.
void write_point_tables(Page *page, const char *prefix);
// For a form with a work-item for each thread: the variables that its primitives use.
void write_thread_state(Page *page);
// For the lanes form: the functions before the kernel, given the bodies of its regions. Returns the
// kernel's own body, which calls the last of them.
const char *write_lanes(Page *page, const char **bodies);
