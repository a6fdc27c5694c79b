// nvcc's front end is more lenient than Clang's. Where a flag or a header can't close the gap, the
// compile is left to fail: Clang's error says exactly where the construct is, a row of the table
// below rewrites it in a copy of the file, and the compile runs again. Files that Clang accepts
// pay nothing. Each repair checks the text that it finds, and leaves alone what it doesn't know.
#include "dialect.h"

#include "asm_operands.h"
#include "host.h"
#include "tokens.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    Source *source; // NULL if the place can't be edited
    const char *at;
} SourcePlace;

// The first name that a message quotes.
static const char *quoted_name(const char *message) {
    const char *start = strchr(message, '\'');
    return start ? copy_text(start + 1, strcspn(start + 1, "'")) : "";
}

// Whether a function with this name is declared here, however its name is spaced.
static bool declares_function(const char *at, const char *name) {
    for (; *(name = skip_blanks(name)); name++, at = skip_blanks(at + 1))
        if (*at != *name) return false;
    return *at == '(';
}

static const char *find_on_line(const char *line, const char *name) {
    // A conversion may spell its type in another way than the message does.
    const char *word = is_word(name, "operator") ? "operator" : name, *first = NULL;
    const char *end = line + strcspn(line, "\n");
    for (const char *at = skip_blanks(line); at < end; at = skip_blanks(skip_token(at))) {
        if (!is_word(at, word)) continue;
        if (declares_function(at, name)) return at;
        if (!first) first = at;
    }
    return first;
}

static SourcePlace place_in_any_file(Sources *sources, const Remark *remark) {
    if (!remark->line) return (SourcePlace){0};
    Source *source = open_source(sources, remark->file);
    const char *at =
        source ? source_at(source, remark->line, remark->column ? remark->column : 1) : NULL;
    // A remark with no column means the name that it quotes.
    if (at && !remark->column) at = find_on_line(at, quoted_name(remark->message));
    return (SourcePlace){at ? source : NULL, at};
}

static SourcePlace place_of(Sources *sources, const Remark *remark) {
    return remark->line && is_system_header(remark->file) ? (SourcePlace){0}
                                                          : place_in_any_file(sources, remark);
}

// Finds a run of one character with only blanks between. `last` gets the last three of them.
static size_t find_run(const char *at, char c, const char *last[3]) {
    size_t count = 0;
    for (; *at == c; at = skip_blanks(at + 1), count++) {
        last[0] = last[1];
        last[1] = last[2];
        last[2] = at;
    }
    return count;
}

static void join_three(Source *source, const char *three[3]) {
    if (three[2] - three[0] == 2) return;
    for (int i = 0; i < 3; i++)
        edit_source(source, three[i], 1, i ? "" : format("%1$c%1$c%1$c", *three[0]));
}

// kernel << <grid, block>> >(...), as editors that don't know CUDA reformat a launch.
static void join_chevrons(Source *source) {
    const char *previous = "", *three[3] = {0};
    for (const char *at = source->text.chars; *(at = skip_blanks(at));
         previous = at, at = skip_token(at)) {
        if (*previous == '<' || find_run(at, '<', three) != 3) continue;
        if (is_word(previous, "operator")) {
            if (starts_with(at, "<<<")) edit_source(source, at + 2, 0, " ");
            continue;
        }
        join_three(source, three);
        const char *end = skip_blanks(three[2] + 1);
        while (*end && *end != ';' && find_run(end, '>', three) < 3)
            end = skip_blanks(skip_group(end));
        if (*end == '>') join_three(source, three);
    }
}

// From the last part of a name such as Box<T>::get, goes back to its first.
static const char *start_of_qualified_name(SourcePlace name) {
    const char *text = name.source->text.chars, *start = name.at;
    for (;;) {
        const char *at = start;
        while (at > text && (isspace((unsigned char)at[-1]) || at[-1] == '~')) at--;
        if (at - text < 2 || !starts_with(at - 2, "::")) return start;
        for (at -= 2; at > text && isspace((unsigned char)at[-1]);) at--;
        for (int depth = 0; at > text && (depth > 0 || at[-1] == '>'); at--)
            depth += (at[-1] == '>') - (at[-1] == '<');
        while (at > text && is_name_character(at[-1])) at--;
        start = at;
    }
}

static void add_spaces(SourcePlace name, const char *spaces) {
    if (!name.source) return;
    const char *start = start_of_qualified_name(name),
               *mark = format("__attribute__((%s)) ", spaces);
    size_t before = (size_t)(start - name.source->text.chars);
    if (before < strlen(mark) || !starts_with(start - strlen(mark), mark))
        edit_source(name.source, start, 0, mark);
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

static const Remark *note_about(const Diagnostic *error, const char *text) {
    for (size_t i = 0; i < error->notes.count; i++)
        if (strstr(error->notes.items[i].message, text)) return &error->notes.items[i];
    return NULL;
}

// To nvcc, a function has the execution spaces of all its declarations together.
static void merge_spaces(Sources *sources, const Diagnostic *error, SourcePlace place) {
    const Remark *previous = note_about(error, "previous de");
    if (!previous) return;
    const char *spaces = strstr(error->main.message, "__global__") ? "global" : "host, device";
    if (is_system_header(previous->file)) {
        prefer_overload(place);
        return;
    }
    add_spaces(place, spaces);
    add_spaces(place_of(sources, previous), spaces);
}

static void overload_builtin(Sources *sources, const Diagnostic *error, SourcePlace place) {
    (void)sources;
    const Remark *previous = note_about(error, "previous de");
    if (previous && strstr(previous->file, "include/cocl/")) prefer_overload(place);
}

// Whether the declaration of the function with this name has a word before the name.
static bool is_declared(SourcePlace name, const char *word) {
    const char *start = name.at;
    while (start > name.source->text.chars && !strchr(";{}", start[-1])) start--;
    return memmem(start, (size_t)(name.at - start), word, strlen(word)) != NULL;
}

static bool has_body(SourcePlace name) {
    const char *at = name.at;
    while (*at && !strchr(";{", *at)) at = skip_blanks(skip_group(at));
    return *at == '{';
}

// __device__ on a function's declaration or on its definition, but not on both. Clang sees two
// functions there. Code written for Clang may mean two, but then it says __host__ or defines both.
static void match_declaration(Sources *sources, const Diagnostic *error, SourcePlace place) {
    const Remark *note = note_about(error, " declaration ");
    SourcePlace first = note ? place_of(sources, note) : (SourcePlace){0};
    if (!first.source || (has_body(first) && has_body(place)) || is_declared(first, "__host__") ||
        is_declared(place, "__host__"))
        return;
    bool was_device = is_declared(first, "__device__"),
         is_device = is_declared(place, "__device__");
    if (was_device && !is_device) add_spaces(place, "device");
    if (is_device && !was_device) add_spaces(first, "device");
}

static bool is_bare_constexpr(SourcePlace name) {
    return is_declared(name, "constexpr") && !is_declared(name, "__host__") &&
           !is_declared(name, "__device__") && !is_declared(name, "__attribute__((host") &&
           !is_declared(name, "__attribute__((device");
}

// To Clang a constexpr function is __host__ __device__, and so neither overrides a function that is
// only one of those nor is overridden by it. To nvcc it has the spaces that are written.
static void match_override(Sources *sources, const Diagnostic *error, SourcePlace place) {
    EACH(note, error->notes) {
        const char *difference = strstr(note.message, "declared here: ");
        if (!starts_with(note.message, "hidden overloaded") ||
            (difference && !strstr(difference, "return type") && !strstr(difference, "exception")))
            continue;
        SourcePlace base = place_of(sources, &note);
        bool is_bare = is_bare_constexpr(place), was_bare = base.source && is_bare_constexpr(base);
        if (is_bare != was_bare) add_spaces(is_bare ? place : base, "host");
    }
}

static void mark_constexpr_members(Source *source, const char *class, const char *name) {
    for (const char *at = source->text.chars; *(at = skip_blanks(at));) {
        bool is_class = is_word(at, "struct") || is_word(at, "class");
        at = skip_blanks(skip_token(at));
        if (!is_class || !is_word(at, class)) continue;
        while (*at && !strchr(";{", *at)) at = skip_blanks(skip_group(at));
        if (*at != '{') continue;
        for (at++; *(at = skip_blanks(at)) && *at != '}'; at = skip_group(at))
            if (declares_function(at, name) && is_bare_constexpr((SourcePlace){source, at}))
                add_spaces((SourcePlace){source, at}, "host");
    }
}

// The same for a pure operator, of which Clang says only that the class is still abstract.
static void match_pure_override(Sources *sources, const Diagnostic *error, SourcePlace place) {
    (void)place;
    EACH(note, error->notes) {
        if (!starts_with(note.message, "unimplemented pure virtual method 'operator")) continue;
        SourcePlace base = place_of(sources, &note);
        const char *class = quoted_name(strstr(note.message, " in '"));
        class = copy_text(class, strcspn(class, "<"));
        if (base.source && is_bare_constexpr(base)) {
            add_spaces(base, "host");
            continue;
        }
        EACH(source, *sources) mark_constexpr_members(source, class, quoted_name(note.message));
    }
}

// Clang takes a destructor's execution spaces from its definition, and says nothing there.
static void mark_destructor(Sources *sources, const Diagnostic *error, SourcePlace place) {
    (void)place;
    const Remark *note = note_about(error, "declared here");
    if (note) place_of(sources, note);
    const char *name = quoted_name(error->main.message);
    EACH(source, *sources)
        for (const char *at = source->text.chars; (at = strstr(at + 1, name));)
            if (at[-1] == ':' && is_word(at, name))
                add_spaces((SourcePlace){source, at}, "host, device");
}

// asm("mov.u32 %0, %laneid;"), where GCC's syntax wants %%laneid.
static void escape_registers(Sources *sources, const Diagnostic *error, SourcePlace place) {
    (void)sources, (void)error;
    const char *at = place.at;
    while (at > place.source->text.chars && *at != '"') at--;
    for (; *at == '"'; at = skip_blanks(skip_token(at))) {
        for (const char *c = at, *end = skip_token(at); c < end; c++) {
            if (*c != '%') continue;
            if (isalpha((unsigned char)c[1]) || c[1] == '_') edit_source(place.source, c, 0, "%");
            c++;
        }
    }
}

static void paste_string(Sources *sources, const Diagnostic *error, SourcePlace place) {
    (void)sources, (void)error;
    respell_text_operands(place.source);
}

// A generic lambda doesn't capture a variable that only an asm statement names, so this names it in
// a statement of its own.
static void capture_operand(Sources *sources, const Diagnostic *error, SourcePlace place) {
    (void)sources;
    const char *found = NULL, *end = NULL;
    for (const char *at = skip_blanks(place.source->text.chars); at < place.at;
         at = skip_blanks(skip_token(at))) {
        if (!is_word(at, "asm") && !is_word(at, "__asm") && !is_word(at, "__asm__")) continue;
        for (found = end = at; is_name_character(*end);) end = skip_blanks(skip_token(end));
        end = skip_group(end);
    }
    if (!found || end < place.at) return;
    const char *opening = format("if ((void)__builtin_addressof(%s), false) {} else ",
                                 quoted_name(error->main.message));
    const char *line = found;
    while (line > place.source->text.chars && line[-1] != '\n') line--;
    if (!memmem(line, (size_t)(found - line), opening, strlen(opening)))
        edit_source(place.source, found, 0, opening);
}

// Where the declaration at `at` declares the name that the error quotes.
static const char *declared_name(const Diagnostic *error, const char *at) {
    const char *name = quoted_name(error->main.message);
    while (*at && *at != ';' && !is_word(at, name)) at = skip_blanks(skip_group(at));
    return is_word(at, name) ? at : NULL;
}

// `extern __shared__ T x;` and `extern __shared__ T x[8];` both name dynamic shared memory.
static void unsize_shared(Sources *sources, const Diagnostic *error, SourcePlace place) {
    (void)sources;
    const char *at = declared_name(error, place.at), *name = quoted_name(error->main.message);
    if (!at) return;
    at = skip_blanks(skip_token(at));
    if (*at == '[') {
        for (const char *end = skip_group(at) - 1; ++at < end;)
            if (!isspace((unsigned char)*at) && *at != '\\') edit_source(place.source, at, 1, " ");
    } else if (*at == ';') {
        edit_source(place.source, skip_token(declared_name(error, place.at)), 0,
                    format("__dynamic[]; auto &%1$s = *%1$s__dynamic", name));
    }
}

// nvcc never runs a __shared__ variable's constructor. Nor is a union's member constructed, so the
// declaration goes into one, and each of its names becomes a reference. Those are static, or a
// lambda would capture a copy of the variable.
static void leave_unconstructed(Sources *sources, const Diagnostic *error, SourcePlace place) {
    (void)sources, (void)error;
    const char *start = place.at, *at;
    while (start > place.source->text.chars && !strchr(";{}\n", start[-1])) start--;
    Text type = {0}, references = {0};
    bool is_shared = false;
    for (at = start; at < place.at; at = skip_token(at)) {
        is_shared |= is_word(at, "__shared__");
        if (!is_word(at, "__shared__") && !is_word(at, "__device__") && !is_word(at, "static"))
            append_bytes(&type, at, (size_t)(skip_token(at) - at));
    }
    const char *first = copy_text(at, (size_t)(skip_token(at) - at));
    for (bool is_name = true; is_shared && *at != ';'; at = skip_blanks(skip_group(at))) {
        if (!*at || strchr("={", *at) || (*at == '(' && at == skip_token(place.at))) return;
        if (is_name && is_name_character(*at))
            append(&references, " static constexpr auto &%1$s = %2$s__holder.all.%1$s;",
                   copy_text(at, (size_t)(skip_token(at) - at)), first);
        is_name = *at == ',' || (is_name && *at == '*');
    }
    if (!is_shared) return;
    edit_source(
        place.source, start, (size_t)(at + 1 - start),
        format("__shared__ union %1$s__union { struct { %2$s%3$s; } all; "
               "__device__ %1$s__union() {} __device__ ~%1$s__union() {} } %1$s__holder;%4$s",
               first, text_of(&type), copy_text(place.at, (size_t)(at - place.at)),
               text_of(&references)));
}

// nvcc ignores an unroll pragma that has no loop, or a count below 1.
static void drop_pragma(Sources *sources, const Diagnostic *error, SourcePlace place) {
    (void)sources;
    const char *text = place.source->text.chars, *at = place.at;
    bool follows = strstr(error->main.message, "to follow") != NULL;
    while (at > text && *at != '#' && (follows || *at != '\n')) at--;
    const char *pragma = skip_blanks(at + 1), *name = skip_blanks(skip_token(pragma));
    if (*at == '#' && is_word(pragma, "pragma") &&
        (is_word(name, "unroll") || is_word(name, "nounroll")))
        edit_source(place.source, name, 0, "ignored_");
}

static bool holds_only_zero(const char *brace) {
    const char *at = skip_blanks(brace + 1);
    if (starts_with(at, "0") || starts_with(at, ".0")) at += strspn(at, "0.fFuUlL");
    return *skip_blanks(at) == '}';
}

// `int counts[n] = {0};`, which g++ takes. Elements with constructors would not be zero.
static void zero_array(Sources *sources, const Diagnostic *error, SourcePlace place) {
    (void)sources, (void)error;
    const char *text = place.source->text.chars, *start = place.at;
    while (start > text && (*start != '[' || start[-1] == ']')) start--;
    const char *first = start;
    while (first > text && is_name_character(first[-1])) first--;
    const char *name = copy_text(first, (size_t)(start - first));
    while (*start && !strchr("={;", *start)) start = skip_blanks(skip_group(start));
    const char *brace = *start == '=' ? skip_blanks(start + 1) : start, *end = skip_group(brace);
    if (!*name || *brace != '{' || !holds_only_zero(brace) || *skip_blanks(end) != ';' ||
        memchr(start, '\n', (size_t)(end - start)))
        return;
    edit_source(place.source, start, (size_t)(end - start),
                format("; static_assert(__is_trivial(__remove_all_extents(decltype(%1$s))), "
                       "\"variable-sized object may not be initialized\"); "
                       "__builtin_memset(%1$s, 0, sizeof %1$s)",
                       name));
}

// `__shared__ alignas(16) float x[4];`. C's spelling may stand anywhere among the specifiers.
static void respell_alignas(Sources *sources, const Diagnostic *error, SourcePlace place) {
    (void)sources, (void)error;
    if (is_word(place.at, "alignas")) edit_source(place.source, place.at, 1, "_A");
}

static void add_typename(Sources *sources, const Diagnostic *error, SourcePlace place) {
    (void)sources, (void)error;
    if (!is_word(place.at, "typename")) edit_source(place.source, place.at, 0, "typename ");
}

static void add_template(Sources *sources, const Diagnostic *error, SourcePlace place) {
    (void)sources, (void)error;
    if (is_name_character(*place.at) && *skip_blanks(skip_token(place.at)) == '<')
        edit_source(place.source, place.at, 0, "template ");
}

// Traits<T>::make<N>(x), which Clang reads as comparisons and only refuses once it is instantiated.
static void add_template_later(Sources *sources, const Diagnostic *error, SourcePlace place) {
    for (const char *at = place.at; *at && !strchr("(;", *at); at = skip_blanks(skip_token(at)))
        if (starts_with(at, ">::"))
            add_template(sources, error, (SourcePlace){place.source, skip_blanks(at + 3)});
}

// Clang 19 has no launches from device code; cuda_device_runtime_api.h says how they get through.
static void wrap_launch(Sources *sources, const Diagnostic *error, SourcePlace place) {
    (void)sources;
    static const char opening[] = "::__cocl::launch_from_device([&] { ";
    if (!strstr(error->main.message, "__global__") && !note_about(error, "call to __global__"))
        return;
    const char *start = start_of_qualified_name(place), *end = place.at;
    while (*end && !strchr(";(", *end) && !starts_with(end, "<<<"))
        end = skip_blanks(skip_token(end));
    if (!starts_with(end, "<<<")) return;
    while (*end && *end != ';' && !(starts_with(end, ">>>") && *skip_blanks(end + 3) == '('))
        end = skip_blanks(skip_group(end));
    size_t before = (size_t)(start - place.source->text.chars);
    if (*end != '>' || (before >= strlen(opening) && starts_with(start - strlen(opening), opening)))
        return;
    edit_source(place.source, start, 0, opening);
    edit_source(place.source, skip_group(skip_blanks(end + 3)), 0, "; })");
}

static const struct {
    const char *message; // a part of the error
    void (*repair)(Sources *sources, const Diagnostic *error, SourcePlace place);
} known_errors[] = {
    {"' cannot overload __", merge_spaces},
    {"redefinition of '", overload_builtin},
    {"out-of-line definition of '", match_declaration},
    {NVCC_WARNING, match_declaration},
    {"reference to __host__ function '~", mark_destructor},
    {"hides overloaded virtual function", match_override},
    {"' hides virtual member function", match_override},
    {" abstract class", match_pure_override},
    {"invalid % escape in inline assembly", escape_registers},
    {"invalid operand number in inline asm", escape_registers},
    {"invalid input constraint 'C'", paste_string},
    {"' declared in enclosing ", capture_operand},
    {"' cannot be 'extern'", unsize_shared},
    {"initialization is not supported for __shared__", leave_unconstructed},
    {"loop to follow '#pragma ", drop_pragma},
    {"; must be positive", drop_pragma},
    {"duplicate directives '#pragma unroll", drop_pragma},
    {"incompatible directives '", drop_pragma},
    {"variable-sized object may not be initialized", zero_array},
    {"an attribute list cannot appear here", respell_alignas},
    {"missing 'typename' prior to", add_typename},
    {"'template' keyword to treat", add_template},
    {"missing 'template' keyword", add_template},
    {"reference to overloaded function could not be resolved", add_template_later},
    {"reference to __global__ function", wrap_launch},
    {"no matching function for call to", wrap_launch},
};

void repair_spelling(Sources *sources, const char *path) {
    Source *source = open_source(sources, path);
    if (source) join_chevrons(source);
    apply_edits(*sources);
}

// Where the offending token is written: in the innermost of the user's macros that it comes from.
static SourcePlace spelling_of(Sources *sources, const Diagnostic *error) {
    SourcePlace place = place_of(sources, &error->main);
    EACH(note, error->notes) {
        if (starts_with(note.message, "previous ")) break;
        SourcePlace inner = starts_with(note.message, "expanded from macro")
                                ? place_of(sources, &note)
                                : (SourcePlace){0};
        if (inner.source) place = inner;
    }
    return place;
}

// On the device, Thrust names its host code under `if (0)`, so that the kernels which it launches
// are instantiated. Clang allows that only in a function that nothing calls; see prelude.h.
static void hide_host_branches(Source *source) {
    const char *test = "if (__THRUST_HAS_CUDART__)";
    for (const char *at = source->text.chars; (at = strstr(at, test));) {
        at = skip_blanks(at + strlen(test));
        if (is_word(at, "__COCL_HOST_BRANCH")) continue;
        const char *last = at;
        while (*at != '{' && *last && *last != ';') last = skip_blanks(skip_group(last));
        if (!*last) return;
        edit_source(source, at, 0, "__COCL_HOST_BRANCH { ");
        edit_source(source, skip_group(last), 0, " } __COCL_HOST_BRANCH_END");
    }
}

// Some of Thrust's iterators leave their assignment unmarked, and turn off nvcc's check of its
// callers.
static void mark_assignment(Sources *sources, const Diagnostic *error) {
    const Remark *note = note_about(error, "'operator=' declared here");
    Source *source =
        note && strstr(note->file, "/thrust/") ? open_source(sources, note->file) : NULL;
    const char *at = source ? source_at(source, note->line, note->column) : NULL;
    if (at && is_word(at, "operator")) add_spaces((SourcePlace){source, at}, "host, device");
}

static void repair_thrust(Sources *sources, Diagnostics diagnostics) {
    EACH(diagnostic, diagnostics) {
        const Remark *error = &diagnostic.main;
        if (!diagnostic.is_error || !error->line || !strstr(error->file, "/thrust/") ||
            !starts_with(error->message, "reference to __host__ function"))
            continue;
        Source *source = open_source(sources, error->file);
        if (source) hide_host_branches(source);
        mark_assignment(sources, &diagnostic);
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

// In a template, nvcc looks for a member of the template's own class only when it instantiates the
// function. A comma hides the object's type from Clang until then. Packaged libraries need this
// too.
static void defer_member(Sources *sources, const Remark *error) {
    if (!error->line || !starts_with(error->message, "no member named '")) return;
    Source *source = open_source(sources, error->file);
    const char *member = source ? source_at(source, error->line, error->column) : NULL;
    if (!member || error->column <= strlen("->") || !names_parameter(error->message, source))
        return;
    const char *end = member[-1] == '.' ? member - 1 : member - 2, *start = end;
    if (*end != '.' && !starts_with(end, "->")) return;
    while (start > source->text.chars && is_name_character(start[-1])) start--;
    if (start == end || start == source->text.chars || strchr(".>:", start[-1])) return;
    edit_source(source, start, 0, "((void)0, ");
    edit_source(source, end, 0, ")");
}

bool repair_errors(Sources *sources, Diagnostics diagnostics) {
    // Split chevrons cause all sorts of errors, so any file that an error mentions is searched.
    EACH(diagnostic, diagnostics)
        if (diagnostic.is_error) spelling_of(sources, &diagnostic);
    EACH(source, *sources) join_chevrons(source);
    if (apply_edits(*sources)) return true;

    repair_thrust(sources, diagnostics);
    EACH(diagnostic, diagnostics) {
        if (!diagnostic.is_error && !ends_with(diagnostic.main.message, NVCC_WARNING) &&
            !ends_with(diagnostic.main.message, HIDING_WARNING))
            continue;
        defer_member(sources, &diagnostic.main);
        SourcePlace place = spelling_of(sources, &diagnostic);
        for (size_t i = 0; i < COUNT_OF(known_errors); i++) {
            if (!strstr(diagnostic.main.message, known_errors[i].message)) continue;
            // libcu++ has such registers too.
            if (!place.source && known_errors[i].repair == escape_registers)
                place = place_in_any_file(sources, &diagnostic.main);
            if (place.source) known_errors[i].repair(sources, &diagnostic, place);
        }
    }
    return apply_edits(*sources);
}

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
    // CUDA 12's CCCL took older code, and ours does not.
    {"requires at least C++", "17", "-std=gnu++17"},
};

const char *repairing_macro(Diagnostics diagnostics) {
    EACH(diagnostic, diagnostics)
        for (size_t i = 0; diagnostic.is_error && i < COUNT_OF(known_clashes); i++)
            if (strstr(diagnostic.main.message, known_clashes[i].message) &&
                strstr(diagnostic.text, known_clashes[i].context))
                return known_clashes[i].flag;
    return NULL;
}
