// Repairs to templates, which nvcc checks less than Clang does until they are instantiated.
#include "repairs.h"

#include "tokens.h"

#include <string.h>

void add_typename(const Fault *fault) {
    if (!is_word(fault->place.at, "typename"))
        edit_source(fault->place.source, fault->place.at, 0, "typename ");
}

static void add_template_at(Source *source, const char *name) {
    if (is_name_character(*name) && *skip_blanks(skip_token(name)) == '<')
        edit_source(source, name, 0, "template ");
}

void add_template(const Fault *fault) { add_template_at(fault->place.source, fault->place.at); }

// Traits<T>::make<N>(x), which Clang reads as comparisons and only refuses once it is instantiated.
void add_template_later(const Fault *fault) {
    for (const char *at = fault->place.at; *at && !strchr("(;", *at);
         at = skip_blanks(skip_token(at)))
        if (starts_with(at, ">::")) add_template_at(fault->place.source, skip_blanks(at + 3));
}

// A call to a function of a base that depends on the template. A static member has no `this`, but
// either kind may name the function through its own class.
void add_this(const Fault *fault) {
    SourcePlace place = fault->place, use = place_of(fault->sources, &fault->error->main);
    if (!use.source || follows(place, "->") || follows(place, "::")) return;
    const char *qualifier = "this->";
    bool is_static = false;
    for (const Scope *scope = surroundings_of(use).scope; scope; scope = scope->outer) {
        const char *name = NULL;
        for (const char *at = scope->head; is_static && at < scope->brace && *at != ':';
             at = skip_blanks(skip_template_arguments(skip_group(at))))
            if (is_name_character(*at) && !is_word(at, "final")) name = at;
        if (name) {
            qualifier = format("%s::", token_at(name));
            break;
        }
        is_static = says(fault->macros, scope->head, scope->brace, "static");
    }
    bool has_arguments = *skip_blanks(skip_token(place.at)) == '<';
    edit_source(place.source, place.at, 0,
                format("%s%s", qualifier, has_arguments ? "template " : ""));
}

// `template <int N> void f<N>() {}`, where the arguments only repeat the template's parameters.
void drop_template_arguments(const Fault *fault) {
    SourcePlace name = fault->place;
    const char *start = skip_blanks(skip_token(name.at)), *end = skip_template_arguments(start);
    const char *list = NULL;
    for (const char *at = surroundings_of(name).start; at < name.at;
         at = skip_blanks(skip_token(at)))
        if (is_word(at, "template")) list = skip_blanks(skip_token(at));
    if (!list || end == start || memchr(start, '\n', (size_t)(end - start))) return;
    // Each argument must be the last word of the parameter in its place.
    const char *argument = start, *previous = list, *list_end = skip_template_arguments(list);
    for (const char *at = list; at < list_end; previous = at, at = skip_blanks(skip_token(at))) {
        if (*at != ',' && at + 1 != list_end) continue;
        argument = skip_blanks(argument + 1);
        if (!is_word(argument, token_at(previous))) return;
        argument = skip_blanks(skip_token(argument));
        if (*argument != *at) return;
    }
    edit_source(name.source, start, (size_t)(end - start), "");
}

// `template <class T> void space::f(T) {}` declares an overload if it matches none in the
// namespace.
void declare_in_namespace(const Fault *fault) {
    SourcePlace name = fault->place;
    const char *start = surroundings_of(name).start, *qualifier = start_of_qualified_name(name);
    const char *brace = body_of(name);
    while (*start == '#') start = skip_blanks(end_of_line(start));
    if (!brace || !is_word(start, "template") || !follows(name, "::") ||
        memchr(qualifier, '\n', (size_t)(name.at - qualifier)))
        return;
    const Scope *body = surroundings_of((SourcePlace){name.source, brace + 1}).scope;
    const char *end = end_of_scope(name.source, body);
    if (!*end) return;
    size_t length = (size_t)(name.at - qualifier);
    edit_source(name.source, start, 0,
                format("namespace %s { ", copy_text(qualifier, length - strlen("::"))));
    edit_source(name.source, qualifier, length, "");
    edit_source(name.source, end + 1, 0, " }");
}

// `int f(int n = n)` in a template is no error unless a call needs the default.
void drop_default_argument(const Fault *fault) {
    SourcePlace place = fault->place;
    const char *sign = place.at, *end = place.at;
    while (sign > place.source->text.chars && !strchr("=,;\n", *sign)) sign--;
    while (*end && !strchr(",);\n", *end)) end = skip_group(end);
    if (*sign == '=' && !memchr(sign, '\n', (size_t)(end - sign)))
        edit_source(place.source, sign, (size_t)(end - sign), "");
}

typedef struct {
    const char *sign, *end; // the sign is NULL if it has no default
} Parameter;
typedef VECTOR(Parameter) Parameters;

static Parameters parameters_of(const char *name) {
    Parameters parameters = {0};
    for (const char *at = skip_blanks(skip_token(name)); *at == '(' || *at == ',';) {
        Parameter parameter = {0};
        for (at = skip_blanks(at + 1); *at && !strchr(",);", *at);
             at = skip_blanks(skip_template_arguments(skip_group(at))))
            if (*at == '=' && !parameter.sign) parameter.sign = at;
        parameter.end = at;
        PUSH(parameters, parameter);
    }
    return parameters;
}

// The name of the function in whose parameters this place is, or NULL.
static const char *function_around(SourcePlace place) {
    const char *previous = NULL;
    for (const char *at = surroundings_of(place).start; at <= place.at && *at;
         previous = at, at = skip_blanks(skip_group(at)))
        if (*at == '(' && skip_group(at) > place.at) return previous;
    return NULL;
}

// The declaration that a template's definition belongs to, if there is no doubt.
static SourcePlace first_declaration(const Fault *fault, SourcePlace name) {
    const Remark *note = note_about(fault->error, "previous template declaration");
    if (note) return place_of(fault->sources, note);
    // The last name before the function's is its class's.
    const char *class = NULL;
    for (const char *at = start_of_qualified_name(name); at < name.at;
         at = skip_blanks(skip_template_arguments(skip_token(at))))
        if (is_name_character(*at)) class = token_at(at);
    if (!class) return (SourcePlace){0};
    SourcePlaces members = members_named(sources_with(fault->sources, fault->files, class, NULL),
                                         class, token_at(name.at));
    SourcePlaces alike = {0};
    EACH(member, members)
        if (parameters_of(member.at).count == parameters_of(name.at).count) PUSH(alike, member);
    return alike.count == 1 ? alike.items[0] : (SourcePlace){0};
}

// nvcc lets a template's definition add default arguments, and Clang wants them on its first
// declaration. If that can't be found they are dropped, so only a call that needs one is an error.
void move_default_arguments(const Fault *fault) {
    SourcePlace name = {fault->place.source, function_around(fault->place)};
    if (!name.at) return;
    SourcePlace first = first_declaration(fault, name);
    Parameters own = parameters_of(name.at),
               declared = first.source ? parameters_of(first.at) : (Parameters){0};
    EACH(parameter, own) {
        if (!parameter.sign) continue;
        Text value = {0};
        for (const char *at = parameter.sign; at < parameter.end;
             at = skip_blanks(skip_token(at))) {
            const char *past = skip_token(at);
            append(&value, "%s%s", token_at(at), skip_blanks(past) > past ? " " : "");
            edit_source(name.source, at, (size_t)(past - at), "");
        }
        if (declared.count == own.count && !declared.items[parameter_index].sign)
            edit_source(first.source, declared.items[parameter_index].end, 0,
                        format(" %s", value.chars));
    }
}

// Whether a message's first template argument is a parameter: Box<T>, and not Box<int>.
static bool names_parameter(const char *message, const Source *source) {
    const char *first = strchr(message, '<');
    if (!first || starts_with(first, "<type-parameter-")) return first != NULL;
    const char *name = copy_text(first + 1, (size_t)(skip_token(first + 1) - first - 1));
    for (const char *at = source->text.chars; (at = strstr(at, "template"));) {
        for (at = skip_token(at); *at && !strchr(">;{", *at);) {
            bool follows_kind = is_name_character(*at) || *at == '.';
            at = skip_blanks(skip_token(at));
            if (follows_kind && is_word(at, name)) return true;
        }
    }
    return false;
}

// The start of the expression, such as a.b[i], that comes before this . or ->, or NULL.
static const char *start_of_object(SourcePlace sign) {
    const char *start = NULL;
    bool is_joined = false; // by . or -> or ::
    for (const char *at = surroundings_of(sign).start, *next; at < sign.at;
         at = skip_blanks(next)) {
        bool joins = *at == '.' || starts_with(at, "->") || starts_with(at, "::");
        bool is_group = strchr("([", *at) && skip_group(at) <= sign.at;
        next = is_group ? skip_group(at) : joins && *at != '.' ? at + 2 : skip_token(at);
        if (joins || is_group) {
            if (!start) start = at;
        } else if (!is_name_character(*at) || is_word(at, "return") || is_word(at, "else")) {
            start = NULL;
        } else if (!is_joined) {
            start = at;
        }
        is_joined = joins;
    }
    return start && (is_name_character(*start) || *start == '(') ? start : NULL;
}

// Hides an object's type from Clang until the template that it is in is instantiated.
static void defer_object(SourcePlace sign) {
    static const char opening[] = "__COCL_LATER(";
    const char *start = start_of_object(sign);
    if (!start || starts_with(start, opening)) return;
    edit_source(sign.source, start, 0, opening);
    edit_source(sign.source, sign.at, 0, ")");
}

// In a template, nvcc looks for a member of the template's own class only when it instantiates the
// function. Packaged libraries need this too.
void defer_member(const Fault *fault) {
    const Remark *error = &fault->error->main;
    SourcePlace place = place_in_any_file(fault->sources, error);
    Source *source = place.source;
    const char *member = place.at;
    if (!member || error->column <= strlen("->") || !names_parameter(error->message, source))
        return;
    const char *sign = member[-1] == '.' ? member - 1 : member - 2;
    if (*sign == '.' || starts_with(sign, "->")) defer_object((SourcePlace){source, sign});
}

// The same for a member of a class that is completed only after the template.
void defer_incomplete(const Fault *fault) {
    SourcePlace use = place_of(fault->sources, &fault->error->main);
    if (use.source && !note_about(fault->error, "in instantiation of") &&
        is_in_template(fault, use))
        defer_object(fault->place);
}

// nvcc checks little in a function template that is never instantiated. Clang is shown one with an
// error without its body, and with an assertion that fails if that is needed after all.
void set_template_aside(const Fault *fault) {
    SourcePlace place = place_in_any_file(fault->sources, &fault->error->main);
    if (!place.source || note_about(fault->error, "in instantiation of") ||
        !is_in_template(fault, place))
        return;
    const Scope *function = NULL;
    for (const Scope *scope = surroundings_of(place).scope; scope; scope = scope->outer)
        if (is_function(scope) && !says(fault->macros, scope->head, scope->brace, "namespace"))
            function = scope;
    const char *end = function ? end_of_scope(place.source, function) : "";
    if (*end)
        set_aside(place.source, function->brace + 1, end,
                  "static_assert(!sizeof(__func__), \"" BODY_IS_NEEDED "\");");
}
