// The printer, which writes IR as OpenCL C. It is the only part of the translator that knows how
// OpenCL spells a name, a type or a primitive. The passes have left only instructions that have a
// plain spelling, so it decides nothing about how a kernel runs.
#pragma once

#include "ir2cl/analysis/flow.h"
#include "ir2cl/forms/forms.h"

// A valid name for a variable, which can't clash with OpenCL's once a suffix is added.
const char *identifier(const char *name);
// Gives each kernel a valid name of its own: the mangled one, where that can be used.
void name_entries(Image *image);
// What the names of a kernel's own functions and types start with.
const char *helper_prefix(const Kernel *kernel);

const char *type_name(Type type);
const char *any_type_name(Type type); // the same type, allowed to alias any other
const char *declaration(Type type, const char *name);
const char *array_declaration(const char *name, uint64_t bytes, unsigned alignment);
// NULL for a kernel with no frame.
const char *frame_declaration(const Kernel *kernel, const char *name);

// The name of a register of a kernel that was cut.
const char *register_name(const Cut *cut, size_t number);
const char *sync_kind_name(SyncKind kind);
// A mask with a bit for each kind of point that the kernel has.
const char *point_kinds(const Cut *cut);

// What printing a form's functions found.
typedef struct {
    const Form *form;
    Kernel *kernel;
    bool *uses_argument; // by number
    bool uses_slabs;
    bool reports; // it can set the context's fault
    bool uses_doubles, uses_wide_atomics;
    uint64_t array_bytes; // of local arrays outside the frame
    VECTOR(Type) accessed;
} Usage;

typedef struct {
    Usage *usage;
    Map names; // values and blocks
    size_t next_number;
    const Flow *flow;
    const FlowNode *place; // where the text that is being written runs
    Map kept;              // the values that have been used after their loop; see cocl_keep
} Printer;

// How an instruction, a constant or an argument is written where it is used.
const char *value_text(Printer *printer, Value value);
// A constant integer as a literal, which can label a case.
const char *integer_text(Value constant);
// The expression that computes an instruction, or for one with no value, its statement.
const char *instruction_text(Printer *printer, Value instruction);
// A load, or the store of `value`, given the text of an ordinary access.
const char *coherent_text(Printer *printer, Value access, const char *value, const char *ordinary);
// A call of a primitive (ir/primitives.h).
const char *primitive_text(Printer *printer, Value call);
// The first two arguments of COCL_MATRIX, for a matrix instruction's function.
const char *matrix_text(const Kernel *kernel, const char *function);
// The expression for an operator on floats; NULL for other types.
const char *float_operation_text(Printer *printer, Value instruction);
// Whether an instruction's value is followed by cocl_hide (hiding.c).
bool is_hidden(Value instruction);
// A pattern with $0, $1... replaced by an instruction's operands.
const char *fill(Printer *printer, const char *pattern, Value instruction);
// A function's statements, indented once. Returning is running off their end.
char *print_body(Usage *usage, Value function); // to be freed

// What lib/device calls the function that the IR knows as __cocl_NAME or __nv_NAME, else NULL.
const char *library_name(const char *symbol);
// Whether lib/device provides a name.
bool library_provides(const char *name);
// The snippets of lib/device that a text needs, each after those that it needs.
typedef VECTOR(const char *) Snippets;
Snippets snippets_for(const char *text);
