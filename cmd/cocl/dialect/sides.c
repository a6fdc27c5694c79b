// Repairs for code that a pass checks although it belongs to the other side. nvcc's host compiler
// sees a device function as a declaration with a body that ends the program. Clang's host pass sees
// the real body, and lets no host code name the function. detail/repairs.h has the macros used
// here.
#include "repairs.h"

#include "host.h"
#include "tokens.h"

#include <string.h>

bool is_in_template(const Fault *fault, SourcePlace place) {
    for (const Scope *scope = surroundings_of(place).scope; scope; scope = scope->outer)
        if (says(fault->macros, scope->head, scope->brace, "template") ||
            (*scope->head == '[' && says(fault->macros, scope->head, scope->brace, "auto")))
            return true;
    return false;
}

static bool is_device_function(const Fault *fault, const Scope *scope) {
    const char *head = past_declaring_macros(fault->macros, scope->head, scope->brace);
    // What stands under an #if may be for the device pass alone.
    const char *start = head;
    for (const char *at = start; at < scope->brace; at = skip_blanks(skip_token(at)))
        if (*at == '#' && is_word(skip_blanks(at + 1), "endif")) start = at;
    return is_function(scope) &&
           (says(fault->macros, start, scope->brace, "__device__") ||
            says(fault->macros, start, scope->brace, "__global__")) &&
           !says(fault->macros, head, scope->brace, "__host__");
}

bool is_in_device_function(const Fault *fault, SourcePlace place) {
    for (const Scope *scope = surroundings_of(place).scope; scope; scope = scope->outer)
        if (is_device_function(fault, scope)) return true;
    return false;
}

// Whether the host pass needs the body: for a lambda's captures, a deduced type or a constant.
static bool needs_body(const Fault *fault, const Scope *function) {
    for (const Scope *outer = function->outer; outer; outer = outer->outer)
        if (is_function(outer) && !says(fault->macros, outer->head, outer->brace, "namespace"))
            return true;
    bool is_kernel = says(fault->macros, function->head, function->brace, "__global__");
    return !is_kernel && (*function->head == '[' ||
                          says(fault->macros, function->head, function->brace, "auto") ||
                          says(fault->macros, function->head, function->brace, "constexpr"));
}

static void hide_body(Source *source, const Scope *function) {
    const char *end = end_of_scope(source, function);
    if (*end && !starts_with(function->brace + 1, " __COCL_"))
        keep_for_device(source, function->brace + 1, end, " __COCL_NOT_FOR_HOST ");
}

// Moves a body into a lambda of its own, whose type the host pass works out but never calls.
static void wrap_body(Source *source, const Scope *function) {
    const char *end = end_of_scope(source, function), *arrow = function->head;
    if (!*end || starts_with(function->brace + 1, " __COCL_")) return;
    while (arrow < function->brace && !starts_with(arrow, "->"))
        arrow = skip_blanks(skip_group(arrow));
    Text result = {0};
    for (const char *at = arrow; at < function->brace; at++)
        append_bytes(&result, strchr("\\\r\n", *at) ? " " : at, 1);
    edit_source(source, function->brace + 1, 0,
                format(" __COCL_DEVICE_BODY(%s) {", text_of(&result)));
    edit_source(source, end, 0, "} __COCL_DEVICE_BODY_END ");
}

static bool hide_at(const Fault *fault, SourcePlace place) {
    if (!place.source) return false;
    Surroundings around = surroundings_of(place);
    const Scope *function = NULL;
    for (const Scope *scope = around.scope; scope; scope = scope->outer)
        if (is_device_function(fault, scope)) function = scope;
    if (!function) return false;
    if (!needs_body(fault, function)) {
        hide_body(place.source, function);
        return true;
    }
    while (*around.start == '#') around.start = skip_blanks(end_of_line(around.start));
    const char *end = end_of_statement((SourcePlace){place.source, around.start});
    if (*end != ';' || end < place.at || says(fault->macros, around.start, end, "return"))
        return false;
    keep_for_device(place.source, around.start, end, "");
    return true;
}

// For any error of the host pass: it is none if it is in a device function, or one led to it.
void hide_from_host(const Fault *fault) {
    if (hide_at(fault, place_of(fault->sources, &fault->error->main))) return;
    EACH(note, fault->error->notes)
        if (ends_with(note.message, "requested here") &&
            hide_at(fault, place_of(fault->sources, &note)))
            return;
}

static bool is_unevaluated(const Fault *fault, SourcePlace place) {
    static const char *const operators[] = {"decltype", "sizeof", "noexcept", "__typeof__",
                                            "typeof"};
    for (const char *at = surroundings_of(place).start; at <= place.at;) {
        const char *name_end = skip_token(at), *next = skip_blanks(name_end);
        bool encloses =
            at == place.at || next == place.at || (*next == '(' && skip_group(next) > place.at);
        for (size_t i = 0; encloses && i < COUNT_OF(operators); i++)
            if (says(fault->macros, at, name_end, operators[i])) return true;
        if (!*at) break;
        at = next;
    }
    return false;
}

// The end of a call whose function has this name, or NULL.
static const char *end_of_call(const char *name) {
    const char *at = skip_blanks(skip_template_arguments(skip_token(name)));
    return *at == '(' ? skip_group(at) : NULL;
}

void keep_body_off_host(const Fault *fault, SourcePlace name) {
    const char *brace = body_of(name);
    const Scope *function =
        brace ? surroundings_of((SourcePlace){name.source, brace + 1}).scope : NULL;
    if (!function || says(fault->macros, function->head, brace, "constexpr")) return;
    if (needs_body(fault, function)) {
        wrap_body(name.source, function);
    } else {
        hide_body(name.source, function);
    }
}

static void give_host_side(const Fault *fault, const Remark *callee) {
    SourcePlace name = place_of(fault->sources, callee);
    bool is_lambda = name.source && !is_word(name.at, "operator") &&
                     (*name.at == '[' || strstr(callee->message, "'operator()'") ||
                      strstr(fault->error->main.message, "type '(lambda at"));
    if (!is_lambda) name = spelling_of(fault->sources, fault->error, callee);
    const char *brace = name.source ? body_of(name) : NULL;
    if (is_lambda && brace) {
        static const char mark[] = " __attribute__((host))";
        const char *at = skip_group(name.at);
        while (*name.at != '[' && at < brace && at[-1] != ')') at = skip_group(at);
        if (at > brace || starts_with(at, mark)) return;
        edit_source(name.source, at, 0, mark);
    } else {
        add_spaces(name, "host, device");
    }
    if (brace) keep_body_off_host(fault, name);
}

static bool is_from_both(const Fault *fault) {
    return ends_with(fault->error->main.message, "in __host__ __device__ function");
}

// Host code may ask for a device function's type or address. A __host__ __device__ template may
// even call one, which ends the program if the host gets there.
bool may_name_device_function(const Fault *fault) {
    SourcePlace use = place_in_any_file(fault->sources, &fault->error->main);
    if (!use.source) return false;
    if (is_from_both(fault)) return is_in_template(fault, use);
    bool is_address = starts_with(fault->error->main.message, "reference to") &&
                      is_name_character(*use.at) && !end_of_call(use.at);
    return is_address || is_unevaluated(fault, use);
}

void show_to_host(const Fault *fault) {
    const Remark *callee = refused_callee(fault->error, "__device__");
    if (!callee || !may_name_device_function(fault)) return;
    if (!is_system_header(callee->file)) {
        give_host_side(fault, callee);
        return;
    }
    static const char opening[] = "__COCL_DEVICE_CALL(";
    SourcePlace call = fault->place;
    const char *end = call.source && is_from_both(fault) ? end_of_call(call.at) : NULL;
    if (!end) return;
    call.at = start_of_qualified_name(call);
    if (follows(call, opening) || follows(call, ".") || follows(call, "->")) return;
    edit_source(call.source, call.at, 0, opening);
    edit_source(call.source, end, 0, ")");
}

// A host template may ask for a device function's type in its own declaration. Clang then drops the
// template without naming that function, so it is the template that gets both spaces.
void widen_asker(const Fault *fault) {
    EACH(note, fault->error->notes) {
        if (!strstr(note.message, "substitution failure") ||
            !strstr(note.message, ": no matching "))
            continue;
        SourcePlace name = place_of(fault->sources, &note);
        if (!name.source || is_declared(fault, name, "device") ||
            is_declared(fault, name, "global"))
            continue;
        const char *brace = body_of(name);
        if (says(fault->macros, surroundings_of(name).start, brace ? brace : end_of_statement(name),
                 "decltype"))
            add_spaces(name, "host, device");
    }
}

// A constexpr function is host code to nvcc, so it may throw even if a kernel calls it.
void trap_for_throw(const Fault *fault) {
    SourcePlace place = fault->place, use = place_of(fault->sources, &fault->error->main);
    if (!use.source || !is_word(place.at, "throw")) return;
    for (const Scope *scope = surroundings_of(use).scope; scope; scope = scope->outer)
        if (says(fault->macros, scope->head, scope->brace, "constexpr") &&
            !says(fault->macros, scope->head, scope->brace, "__device__"))
            edit_source(place.source, place.at, strlen("throw"), "__COCL_THROW");
}
