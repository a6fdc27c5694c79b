// Printing OpenCL C. The passes have left only instructions that it has a plain spelling for.
#pragma once

#include "ir2cl/analysis/flow.h"
#include "ir2cl/kernel.h"

// A valid name for a variable, which can't clash with OpenCL's once a suffix is added.
const char *identifier(const char *name);
// A valid name for a kernel: the mangled one, where that can be used.
const char *entry_name(const char *mangled);
// What the names of a kernel's own functions and types start with.
const char *helper_prefix(const Kernel *kernel);

const char *type_name(Type type);
const char *any_type_name(Type type); // the same type, allowed to alias any other
const char *declaration(Type type, const char *name);
uint64_t alloca_bytes(Value alloca);
const char *array_declaration(Value alloca, const char *name);
// NULL for a kernel with no frame.
const char *frame_declaration(const Kernel *kernel, const char *name);

#define SAVE_SUFFIX " = $0" // ends the text that writes a register of a kernel that was cut

// A call whose name starts with '=' is printed as the rest of its name, with $0, $1... standing for
// its arguments. build_text makes one whose name may be used with several types.
Value build_text(Builder builder, const char *name, Type result, Value *arguments, unsigned count);
const char *text_of_call(Value call); // NULL for anything else

// What printing a form's functions found.
typedef struct {
    Kernel *kernel;
    bool *uses_argument; // by number
    bool uses_slabs;
    bool uses_doubles, uses_wide_atomics;
    uint64_t array_bytes; // of local arrays outside the frame
    VECTOR(Type) accessed;
} Usage;

typedef struct {
    Usage *usage;
    Map names; // values and blocks
    size_t next_number;
    const Flow *flow;
    const Node *place; // where the text that is being written runs
    Map kept;          // the values that have been used after their loop; see cocl_keep
} Printer;

// How an instruction, a constant or an argument is written where it is used.
const char *value_text(Printer *printer, Value value);
// The expression that computes an instruction, or for one with no value, its statement.
const char *instruction_text(Printer *printer, Value instruction);
// A function's statements, indented once. Returning is running off their end.
const char *print_body(Usage *usage, Value function);

// Whether lib/device provides a name.
bool library_provides(const char *name);
// The snippets of lib/device that a text needs, each after those that it needs.
typedef VECTOR(const char *) Snippets;
Snippets snippets_for(const char *text);
