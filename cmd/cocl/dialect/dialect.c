// nvcc's front end is more lenient than Clang's. Where a flag or a header can't close the gap, the
// compile is left to fail: Clang's errors say exactly where the constructs are, something is
// changed, and the compile runs again. Files that Clang accepts pay nothing. The remedies are tried
// in the order of the last function here, from the narrowest to the widest.
#include "dialect.h"

#include "files.h"
#include "repairs.h"

#include <stdlib.h>
#include <string.h>

typedef enum {
    USERS_FILES, // the error's place must be in one
    ANY_FILE,    // packaged libraries need the repair too
    NO_PLACE,    // the repair finds its own
} Needs;

typedef struct {
    const char *message; // a part of the error
    Repair *repair;
    Needs needs;
} KnownError;

static const KnownError known_errors[] = {
    {"' cannot overload __", merge_spaces, USERS_FILES},
    {"redefinition of '", overload_builtin, USERS_FILES},
    {"out-of-line definition of '", match_declaration, USERS_FILES},
    {NVCC_WARNING, match_declaration, USERS_FILES},
    {"no function template matches", match_template, USERS_FILES},
    {"does not refer to a function template", match_template, USERS_FILES},
    {"reference to __host__ function '~", mark_destructor, USERS_FILES},
    {"hides overloaded virtual function", match_override, USERS_FILES},
    {"' hides virtual member function", match_override, USERS_FILES},
    {" abstract class", match_pure_override, USERS_FILES},
    {"", mark_spaceless, NO_PLACE},
    {"cannot use 'throw' in __host__ __device__", trap_for_throw, USERS_FILES},

    {"' cannot be 'extern'", unsize_shared, USERS_FILES},
    {"initialization is not supported for __shared__", leave_unconstructed, USERS_FILES},
    {"not allowed on non-static local variables", drop_device_from_shared, USERS_FILES},
    {"variable-sized object may not be initialized", zero_array, USERS_FILES},
    {"cannot use variable-length arrays in", fold_size, USERS_FILES},
    {"constant expression", fold_constant, NO_PLACE},
    {"cannot jump from switch statement", split_initializer, USERS_FILES},

    {"expected expression", name_dimensions, USERS_FILES},
    {"reference to __global__ function", wrap_launch, USERS_FILES},
    {"reference to __global__ function", name_kernel, ANY_FILE},
    {"no matching function for call to", wrap_launch, USERS_FILES},
    {"", name_overloaded_kernel, USERS_FILES},

    {"expected ", respell_pragma, USERS_FILES},
    {"embedding a #pragma directive", respell_pragma, USERS_FILES},
    {"expected unqualified-id", drop_pragma, USERS_FILES},
    {"loop to follow '#pragma ", drop_pragma, USERS_FILES},
    {"expected statement", drop_pragma, USERS_FILES},
    {"; must be positive", drop_pragma, USERS_FILES},
    {"duplicate directives '#pragma unroll", drop_pragma, USERS_FILES},
    {"incompatible directives '", drop_pragma, USERS_FILES},

    {"missing 'typename' prior to", add_typename, USERS_FILES},
    {"'template' keyword to treat", add_template, USERS_FILES},
    {"missing 'template' keyword", add_template, USERS_FILES},
    {"reference to overloaded function could not be resolved", add_template_later, USERS_FILES},
    {"from dependent base class", add_this, USERS_FILES},
    {"function template partial specialization", drop_template_arguments, USERS_FILES},
    {"default argument references parameter", drop_default_argument, USERS_FILES},
    {"default arguments cannot be added to", move_default_arguments, USERS_FILES},
    {"no member named '", defer_member, NO_PLACE},
    {"member access into incomplete type", defer_incomplete, USERS_FILES},

    {"an attribute list cannot appear here", respell_attribute, USERS_FILES},
    {"casts away qualifiers", cast_freely, USERS_FILES},
    {"cast from pointer to smaller type", widen_pointer, USERS_FILES},
    {"arithmetic on a pointer to void", count_bytes, USERS_FILES},
    {"arithmetic on pointers to void", count_bytes, USERS_FILES},
    {"ordered comparison between pointer and zero", compare_with_null, USERS_FILES},
    {"invalid % escape in inline assembly", escape_registers, ANY_FILE},
    {"invalid operand number in inline asm", escape_registers, ANY_FILE},
    {"invalid input constraint 'C'", paste_string, USERS_FILES},
    {"' declared in enclosing ", capture_operand, USERS_FILES},
};

// These would hide the errors above, so they wait until none is left.
static const KnownError new_overloads[] = {
    {"does not match any declaration in namespace", declare_in_namespace, USERS_FILES}};
static const KnownError device_callees[] = {{"", show_to_host, NO_PLACE}};
static const KnownError askers[] = {{"no matching ", widen_asker, NO_PLACE}};
static const KnownError unused_templates[] = {{"", set_template_aside, NO_PLACE}};
static const KnownError device_bodies[] = {{"", hide_from_host, NO_PLACE}};

static const struct {
    const char *message, *context, *flag;
} known_clashes[] = {
    // CUDA 12 dropped texture references, so newer programs may use their names for other things.
    {"redefinition of", "'texture'", "-DCOCL_NO_TEXTURE_REFERENCES"},
    {"redefinition of", "'surface'", "-DCOCL_NO_TEXTURE_REFERENCES"},
    {"is ambiguous", "'texture'", "-DCOCL_NO_TEXTURE_REFERENCES"},
    {"is ambiguous", "'surface'", "-DCOCL_NO_TEXTURE_REFERENCES"},
    {"conflicts with target of using", "texture", "-DCOCL_NO_TEXTURE_REFERENCES"},
    {"conflicts with target of using", "surface", "-DCOCL_NO_TEXTURE_REFERENCES"},
    {"redefinition of", "'warpSize'", "-DCOCL_NO_WARP_SIZE"},
    // CUDA 12's CCCL took older code, and ours does not.
    {"requires at least C++", "17", "-std=gnu++17"},
};

void repair_spelling(Dialect *dialect, const char *path) {
    Source *source = open_source(&dialect->sources, path);
    if (source) join_chevrons(source);
    apply_edits(dialect->sources);
}

static bool add_flag(Dialect *dialect, const char *flag) {
    if (has_word(dialect->flags, flag)) return false;
    ADD(&dialect->flags, flag);
    return true;
}

static bool avoid_clashes(Dialect *dialect, Diagnostics diagnostics) {
    EACH(diagnostic, diagnostics)
        for (size_t i = 0; diagnostic.is_error && i < COUNT_OF(known_clashes); i++)
            if (strstr(diagnostic.main.message, known_clashes[i].message) &&
                strstr(diagnostic.text, known_clashes[i].context) &&
                add_flag(dialect, known_clashes[i].flag))
                return true;
    return false;
}

// Split chevrons cause all sorts of errors, so any file that an error mentions is searched.
static bool repair_chevrons(Sources *sources, Diagnostics diagnostics) {
    EACH(diagnostic, diagnostics)
        if (diagnostic.is_error) spelling_of(sources, &diagnostic, &diagnostic.main);
    EACH(source, *sources) join_chevrons(source);
    return apply_edits(*sources);
}

static bool run_repairs(Fault fault, Diagnostics diagnostics, const KnownError *rows,
                        size_t count) {
    EACH(error, diagnostics) {
        if (!error.is_error && !ends_with(error.main.message, NVCC_WARNING) &&
            !ends_with(error.main.message, HIDING_WARNING))
            continue;
        fault.error = &error;
        SourcePlace spelling = spelling_of(fault.sources, &error, &error.main);
        for (const KnownError *row = rows; row < rows + count; row++) {
            if (!strstr(error.main.message, row->message) || (!*row->message && !error.is_error))
                continue;
            fault.place = spelling.source || row->needs != ANY_FILE
                              ? spelling
                              : place_in_any_file(fault.sources, &error.main);
            if (fault.place.source || row->needs == NO_PLACE) row->repair(&fault);
        }
    }
    return apply_edits(*fault.sources);
}

// A function that is shown to the host can be called there too, so none may be called wrongly.
static bool allow_device_callees(Fault fault, Diagnostics diagnostics) {
    EACH(error, diagnostics) {
        fault.error = &error;
        if (error.is_error && refused_callee(&error, "__device__") &&
            !may_name_device_function(&fault))
            return false;
    }
    return run_repairs(fault, diagnostics, device_callees, 1);
}

static bool allow_host_calls(Dialect *dialect, Diagnostics diagnostics) {
    HostCalls calls = find_host_calls(&dialect->sources, diagnostics);
    if (!calls.count || !add_flag(dialect, HOST_CALLS_FLAG)) return false;
    dialect->host_calls = calls;
    return true;
}

static bool mark_all_guides(const Fault *fault, Diagnostics diagnostics) {
    bool has_error = false;
    EACH(diagnostic, diagnostics) has_error |= diagnostic.is_error;
    if (has_error) mark_guides(fault, NULL);
    return apply_edits(*fault->sources);
}

static const char late_flag[] = "-Xclang=-fdelayed-template-parsing";

// The last resort for an error in a template. With the flag, Clang parses all function templates at
// the end of the file. They then see overloads that they should not, so the user is told.
static bool delay_templates(Dialect *dialect, const Remark *cause) {
    if (!add_flag(dialect, late_flag)) return false;
    bring_back(dialect->sources);
    Remark at = *cause;
    at.message = "this template needs a later declaration, so all function templates in the file "
                 "can call overloads that are declared after them";
    dialect->warning = (Diagnostic){
        .text = format("%s:%u: warning: %s\n", at.file, at.line, at.message), .main = at};
    return true;
}

static bool delay_needed_templates(Dialect *dialect, Diagnostics diagnostics) {
    EACH(error, diagnostics)
        if (error.is_error && strstr(error.main.message, BODY_IS_NEEDED))
            return delay_templates(dialect, &error.main);
    return false;
}

static bool excuse_templates(Dialect *dialect, Fault fault, Diagnostics diagnostics) {
    if (has_word(dialect->flags, late_flag)) return false;
    if (run_repairs(fault, diagnostics, unused_templates, 1)) return true;
    EACH(error, diagnostics) {
        SourcePlace place = error.is_error && !note_about(&error, "in instantiation of")
                                ? place_in_any_file(fault.sources, &error.main)
                                : (SourcePlace){0};
        if (place.source && is_in_template(&fault, place))
            return delay_templates(dialect, &error.main);
    }
    return false;
}

bool repair_errors(Dialect *dialect, PassSide side, Words command, Words files,
                   Diagnostics diagnostics) {
    Macros macros = {.command = command};
    Fault fault = {.sources = &dialect->sources, .macros = &macros, .files = files};
    return delay_needed_templates(dialect, diagnostics) ||
           learn_lambda_kinds(&dialect->lambdas, fault.sources, &macros, diagnostics) ||
           avoid_clashes(dialect, diagnostics) || repair_chevrons(fault.sources, diagnostics) ||
           run_repairs(fault, diagnostics, known_errors, COUNT_OF(known_errors)) ||
           run_repairs(fault, diagnostics, new_overloads, 1) ||
           allow_device_callees(fault, diagnostics) ||
           (side == SIDE_HOST && run_repairs(fault, diagnostics, device_bodies, 1)) ||
           allow_host_calls(dialect, diagnostics) || mark_all_guides(&fault, diagnostics) ||
           run_repairs(fault, diagnostics, askers, 1) ||
           excuse_templates(dialect, fault, diagnostics);
}

bool repair_guides(Dialect *dialect, Words command, Words files, const char *bitcode) {
    Macros macros = {.command = command};
    Fault fault = {.sources = &dialect->sources, .macros = &macros, .files = files};
    // Its debugging information names the classes that device code uses.
    Text names = read_whole(bitcode);
    mark_guides(&fault, &names);
    free(names.chars);
    return apply_edits(dialect->sources);
}
