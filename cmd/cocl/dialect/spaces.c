// Repairs to the execution spaces of declarations. Clang makes __host__ and __device__ a part of a
// function's identity, and overloads on them. To nvcc they only say where a function can run, and
// any of its declarations may say that.
#include "repairs.h"

#include "host.h"
#include "tokens.h"

#include <string.h>

void add_spaces(SourcePlace name, const char *spaces) {
    if (!name.source) return;
    name.at = start_of_qualified_name(name);
    const char *mark = format("__attribute__((%s)) ", spaces);
    if (!follows(name, mark)) edit_source(name.source, name.at, 0, mark);
}

bool is_declared(const Fault *fault, SourcePlace name, const char *word) {
    const char *start = past_declaring_macros(fault->macros, surroundings_of(name).start, name.at);
    return says(fault->macros, start, name.at, word);
}

const char *body_of(SourcePlace name) {
    const char *previous = name.at;
    bool has_initializers = false;
    for (const char *at = name.at; *at && *at != ';'; at = skip_blanks(skip_group(at))) {
        has_initializers |= *at == ':' && at[1] != ':' && at[-1] != ':';
        if (*at == '{' && !(has_initializers && (is_name_character(*previous) || *previous == '>')))
            return at;
        previous = at;
    }
    return NULL;
}

const Remark *refused_callee(const Diagnostic *error, const char *space) {
    if (starts_with(error->main.message, format("reference to %s function", space)))
        return note_about(error, "declared here");
    return note_about(error, format("not viable: call to %s function from", space));
}

// A program's own version of a function that our headers define is preferred to ours.
static void prefer_overload(SourcePlace name) {
    static const char mark[] = " __attribute__((enable_if(true, \"\")))";
    const char *at = skip_blanks(skip_token(name.at));
    if (*at != '(') return;
    at = skip_group(at);
    while (is_word(skip_blanks(at), "noexcept") || is_word(skip_blanks(at), "throw")) {
        at = skip_token(skip_blanks(at));
        if (*skip_blanks(at) == '(') at = skip_group(at);
    }
    if (!starts_with(at, mark)) edit_source(name.source, at, 0, mark);
}

static bool is_for_device_only(const Fault *fault, SourcePlace name) {
    return is_declared(fault, name, "__device__") && !is_declared(fault, name, "__host__");
}

// To nvcc, a function has the execution spaces of all its declarations together.
void merge_spaces(const Fault *fault) {
    const Remark *previous = note_about(fault->error, "previous de");
    if (!previous) return;
    const char *spaces =
        strstr(fault->error->main.message, "__global__") ? "global" : "host, device";
    if (is_system_header(previous->file)) {
        prefer_overload(fault->place);
        return;
    }
    add_spaces(fault->place, spaces);
    SourcePlace first = place_of(fault->sources, previous);
    add_spaces(first, spaces);
    // Neither is written for the host if they differ only because show_to_host() has marked one.
    if (first.source && is_for_device_only(fault, first) &&
        is_for_device_only(fault, fault->place)) {
        keep_body_off_host(fault, first);
        keep_body_off_host(fault, fault->place);
    }
}

void overload_builtin(const Fault *fault) {
    const Remark *previous = note_about(fault->error, "previous de");
    if (previous && strstr(previous->file, "include/cocl/")) prefer_overload(fault->place);
}

// __device__ on a function's declaration or on its definition, but not on both. Clang sees two
// functions there. Code written for Clang may mean two, but then it says __host__ or defines both.
void match_declaration(const Fault *fault) {
    const Remark *note = note_about(fault->error, " declaration ");
    SourcePlace first = note ? place_of(fault->sources, note) : (SourcePlace){0};
    if (!first.source || (body_of(first) && body_of(fault->place)) ||
        is_declared(fault, first, "__host__") || is_declared(fault, fault->place, "__host__"))
        return;
    bool was_device = is_declared(fault, first, "__device__"),
         is_device = is_declared(fault, fault->place, "__device__");
    if (was_device && !is_device) add_spaces(fault->place, "device");
    if (is_device && !was_device) add_spaces(first, "device");
}

// The system's template can't be changed to match its specialisation. But Clang doesn't compare
// the spaces that a pragma gives, so one takes the place of those that are written.
static void imply_spaces(const Fault *fault) {
    SourcePlace name = fault->place;
    const char *start = surroundings_of(name).start, *brace = body_of(name);
    while (start < name.at && !is_word(start, "template")) start = skip_blanks(skip_token(start));
    const char *end =
        brace ? end_of_scope(name.source,
                             surroundings_of((SourcePlace){name.source, brace + 1}).scope)
              : end_of_statement(name);
    if (start >= name.at || !*end || follows((SourcePlace){name.source, start}, "_BOTH_SIDES "))
        return;
    if (is_for_device_only(fault, name)) keep_body_off_host(fault, name);
    edit_source(name.source, start, 0, "__COCL_BOTH_SIDES ");
    for (const char *at = start; at < name.at; at = skip_blanks(skip_token(at))) {
        const char *past = skip_token(at);
        if (says(fault->macros, at, past, "__host__") ||
            says(fault->macros, at, past, "__device__"))
            edit_source(name.source, at, (size_t)(past - at),
                        says(fault->macros, at, past, "inline") ||
                                says(fault->macros, at, past, "__inline__")
                            ? "inline"
                            : "");
    }
    edit_source(name.source, end + 1, 0, " __COCL_BOTH_SIDES_END");
}

// A specialisation or an explicit instantiation has its template's spaces as well as its own.
void match_template(const Fault *fault) {
    const Remark *note = note_about(fault->error, "target attributes do not match");
    if (!note) return;
    SourcePlace primary = place_in_any_file(fault->sources, note);
    if (!primary.source) return;
    if (is_declared(fault, primary, "global")) {
        add_spaces(fault->place, "global");
        return;
    }
    bool is_bare =
        !is_declared(fault, fault->place, "host") && !is_declared(fault, fault->place, "device");
    bool is_for_host = is_declared(fault, primary, "host"),
         is_for_device = is_declared(fault, primary, "device");
    if (!is_bare && !is_for_device && is_system_header(note->file)) {
        imply_spaces(fault);
        return;
    }
    add_spaces(fault->place, is_bare && is_for_device && !is_for_host ? "device" : "host, device");
    if (!is_bare && !(is_for_host && is_for_device))
        add_spaces(spelling_of(fault->sources, fault->error, note), "host, device");
}

static bool is_defaulted(SourcePlace name) {
    const char *end = end_of_statement(name);
    for (const char *at = name.at; at < end && *at != '{'; at = skip_blanks(skip_group(at)))
        if (*at == '=' && is_word(skip_blanks(at + 1), "default")) return true;
    return false;
}

// Whether an arrow stands between a parenthesis and a template's name.
static bool leads_to_instance(const char *contents, const char *arrow) {
    const char *before = arrow;
    while (before > contents && strchr(" \t\r\n\\", before[-1])) before--;
    return before > contents && before[-1] == ')' &&
           *skip_blanks(skip_token(skip_blanks(arrow + 2))) == '<';
}

// Box(T) -> Box<T>;
static bool is_deduction_guide(SourcePlace name) {
    const char *parameters = skip_blanks(skip_token(name.at));
    const char *arrow = skip_blanks(skip_group(parameters));
    return *parameters == '(' && starts_with(arrow, "->") &&
           leads_to_instance(name.source->text.chars, arrow) &&
           is_word(skip_blanks(arrow + 2), token_at(name.at));
}

// nvcc ignores the spaces of a deduction guide. Clang passes over one from the other side, and says
// nothing if it can deduce some type without it.
void mark_guides(const Fault *fault, const Text *names) {
    Sources sources = sources_with(fault->sources, fault->files, "->", leads_to_instance);
    EACH(source, sources) {
        for (const char *at = source->text.chars; *(at = skip_blanks(at)); at = skip_token(at)) {
            SourcePlace name = {source, at};
            if (!is_name_character(*at) || *skip_blanks(skip_token(at)) != '(' ||
                !is_deduction_guide(name))
                continue;
            const char *instance = format("%s<", token_at(at));
            if (names && !memmem(names->chars, names->length, instance, strlen(instance))) continue;
            if (!is_declared(fault, name, "host") || !is_declared(fault, name, "device"))
                add_spaces(name, "host, device");
        }
    }
}

// nvcc ignores the spaces of a defaulted function, and those of a deduction guide.
void mark_spaceless(const Fault *fault) {
    EACH(note, fault->error->notes) {
        if (!strstr(note.message, "not viable: call to __") &&
            !(starts_with(fault->error->main.message, "reference to __") &&
              ends_with(note.message, "declared here")))
            continue;
        SourcePlace name =
            spelling_of(fault->sources, fault->error, &fault->error->notes.items[note_index]);
        if (name.source && (is_defaulted(name) || is_deduction_guide(name)))
            add_spaces(name, "host, device");
    }
}

static bool is_bare_constexpr(const Fault *fault, SourcePlace name) {
    return is_declared(fault, name, "constexpr") && !is_declared(fault, name, "host") &&
           !is_declared(fault, name, "device");
}

// To Clang a constexpr function is __host__ __device__, and so neither overrides a function that is
// only one of those nor is overridden by it. To nvcc it has the spaces that are written.
void match_override(const Fault *fault) {
    EACH(note, fault->error->notes) {
        const char *difference = strstr(note.message, "declared here: ");
        if (!starts_with(note.message, "hidden overloaded") ||
            (difference && !strstr(difference, "return type") && !strstr(difference, "exception")))
            continue;
        SourcePlace base = place_of(fault->sources, &note);
        bool is_bare = is_bare_constexpr(fault, fault->place),
             was_bare = base.source && is_bare_constexpr(fault, base);
        if (is_bare != was_bare) add_spaces(is_bare ? fault->place : base, "host");
    }
}

// The same for a pure operator, of which Clang says only that the class is still abstract.
void match_pure_override(const Fault *fault) {
    EACH(note, fault->error->notes) {
        if (!starts_with(note.message, "unimplemented pure virtual method 'operator")) continue;
        SourcePlace base = place_of(fault->sources, &note);
        const char *class = quoted_name(strstr(note.message, " in '"));
        class = copy_text(class, strcspn(class, "<"));
        if (base.source && is_bare_constexpr(fault, base)) {
            add_spaces(base, "host");
            continue;
        }
        SourcePlaces members = members_named(*fault->sources, class, quoted_name(note.message));
        EACH(member, members)
            if (is_bare_constexpr(fault, member)) add_spaces(member, "host");
    }
}

// Clang takes a destructor's execution spaces from its definition, and says nothing there.
void mark_destructor(const Fault *fault) {
    const Remark *note = note_about(fault->error, "declared here");
    if (note) place_of(fault->sources, note);
    const char *name = quoted_name(fault->error->main.message);
    EACH(source, *fault->sources)
        for (const char *at = source->text.chars; (at = strstr(at + 1, name));)
            if (at[-1] == ':' && is_word(at, name))
                add_spaces((SourcePlace){source, at}, "host, device");
}
