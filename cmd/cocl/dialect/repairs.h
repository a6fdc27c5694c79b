// The repairs that dialect.c chooses among. Each edits a copy of the source where one of Clang's
// errors points. It checks the text that it finds there, and leaves alone what it doesn't know.
#pragma once

#include "macros.h"
#include "places.h"

typedef struct {
    Sources *sources;
    Macros *macros;
    Words files; // that the pass read
    const Diagnostic *error;
    SourcePlace place; // where the offending token is written
} Fault;

typedef void Repair(const Fault *fault);

// spaces.c
Repair merge_spaces, overload_builtin, match_declaration, match_template, match_override,
    match_pure_override, mark_destructor, mark_spaceless;
// Marks the deduction guides of the classes that this text names, or of all if it is NULL.
void mark_guides(const Fault *fault, const Text *names);
void add_spaces(SourcePlace name, const char *spaces);
// Whether the declaration of the function with this name has a word before the name.
bool is_declared(const Fault *fault, SourcePlace name, const char *word);
// The brace that opens the body of the function with this name, or NULL.
const char *body_of(SourcePlace name);
// The note that names a function which was not called because it belongs to the other side.
const Remark *refused_callee(const Diagnostic *error, const char *space);

// sides.c
Repair hide_from_host, show_to_host, widen_asker, trap_for_throw;
// For a device function that has been declared for the host too.
void keep_body_off_host(const Fault *fault, SourcePlace name);
bool may_name_device_function(const Fault *fault);
bool is_in_template(const Fault *fault, SourcePlace place);
bool is_in_device_function(const Fault *fault, SourcePlace place);

// variables.c
Repair unsize_shared, leave_unconstructed, drop_device_from_shared, zero_array, split_initializer,
    fold_size, fold_constant;

// launches.c
Repair wrap_launch, name_kernel, name_overloaded_kernel, name_dimensions;
void join_chevrons(Source *source);

// pragmas.c
Repair drop_pragma, respell_pragma;

// templates.c
Repair add_typename, add_template, add_template_later, add_this, drop_template_arguments,
    drop_default_argument, move_default_arguments, defer_member, defer_incomplete,
    declare_in_namespace, set_template_aside;
// The error that a template gives if it is instantiated after its body was set aside.
#define BODY_IS_NEEDED "cocl needs the body of this template"

// expressions.c
Repair respell_attribute, cast_freely, widen_pointer, count_bytes, compare_with_null,
    escape_registers, capture_operand, paste_string;
