// Repairs to launches, and to device code that names a kernel.
#include "repairs.h"

#include "tokens.h"

#include <string.h>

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
void join_chevrons(Source *source) {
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

// kernel<<<{4, 4}, {16, 16}>>>(...)
void name_dimensions(const Fault *fault) {
    SourcePlace place = fault->place;
    if (*place.at != '{') return;
    const char *at = place.at;
    while (at > place.source->text.chars && *at != ';' && !starts_with(at, "<<<")) at--;
    if (*at != '<') return;
    at += strlen("<<<");
    for (int argument = 0; argument < 2; argument++, at++) {
        at = skip_blanks(at);
        if (*at == '{') edit_source(place.source, at, 0, "dim3");
        while (*at && !strchr(",;", *at)) at = skip_blanks(skip_group(at));
        if (*at != ',') return;
    }
}

// Clang 19 has no launches from device code; cuda_device_runtime_api.h says how they get through.
void wrap_launch(const Fault *fault) {
    static const char opening[] = "::__cocl::launch_from_device([&] { ";
    if (!strstr(fault->error->main.message, "__global__") &&
        !note_about(fault->error, "call to __global__"))
        return;
    const char *start = start_of_qualified_name(fault->place), *end = fault->place.at;
    while (*end && !strchr(";(", *end) && !starts_with(end, "<<<"))
        end = skip_blanks(skip_token(end));
    if (!starts_with(end, "<<<")) return;
    while (*end && *end != ';' && !(starts_with(end, ">>>") && *skip_blanks(end + 3) == '('))
        end = skip_blanks(skip_group(end));
    if (*end != '>' || follows((SourcePlace){fault->place.source, start}, opening)) return;
    edit_source(fault->place.source, start, 0, opening);
    edit_source(fault->place.source, skip_group(skip_blanks(end + 3)), 0, "; })");
}

// The end of a kernel's name and template arguments, or NULL if it is launched or called there.
static const char *end_of_address(const char *name) {
    const char *end = skip_template_arguments(skip_token(name)), *next = skip_blanks(end);
    return is_name_character(*name) && !starts_with(next, "<<<") && *next != '(' ? end : NULL;
}

// Device code may take a kernel's address. Clang allows that only in a constant expression.
void name_kernel(const Fault *fault) {
    static const char opening[] = "__COCL_KERNEL(";
    SourcePlace name = fault->place;
    const char *end = end_of_address(name.at);
    name.at = start_of_qualified_name(name);
    if (!end || follows(name, opening) || follows(name, "__COCL_KERNELS(")) return;
    edit_source(name.source, name.at, 0, opening);
    edit_source(name.source, end, 0, ")");
}

static bool is_kernel_name(const Fault *fault, const char *name) {
    Sources sources = sources_with(fault->sources, fault->files, name, NULL);
    EACH(source, sources)
        for (const char *at = source->text.chars; *(at = skip_blanks(at)); at = skip_token(at))
            if (is_word(at, name) && declares_function(at, name) &&
                is_declared(fault, (SourcePlace){source, at}, "global"))
                return true;
    return false;
}

// The function whose overloads an error is about.
static const char *overloaded_name(const Fault *fault) {
    const Remark *note = note_about(fault->error, "no overload of '");
    if (note) return quoted_name(strstr(note->message, "no overload of '"));
    if (!strstr(fault->error->main.message, "overloaded function")) return NULL;
    note = note_about(fault->error, "candidate ");
    if (!note) note = note_about(fault->error, "possible target");
    SourcePlace first = note ? place_of(fault->sources, note) : (SourcePlace){0};
    return first.source ? token_at(first.at) : NULL;
}

// The same for a name that stands for several kernels, where the type that is wanted picks one.
void name_overloaded_kernel(const Fault *fault) {
    const char *word = overloaded_name(fault);
    SourcePlace place = fault->place, use = place_of(fault->sources, &fault->error->main);
    if (!word || !use.source || !is_in_device_function(fault, use) || !is_kernel_name(fault, word))
        return;
    const char *last = end_of_statement(place);
    for (const char *at = surroundings_of(place).start; at < last;
         at = skip_blanks(skip_token(at))) {
        const char *end = is_word(at, word) ? end_of_address(at) : NULL;
        if (!end) continue;
        SourcePlace name = {place.source, start_of_qualified_name((SourcePlace){place.source, at})};
        if (follows(name, "__COCL_KERNEL(")) {
            edit_source(name.source, name.at - 1, 0, "S");
        } else if (!follows(name, "__COCL_KERNELS(")) {
            edit_source(name.source, name.at, 0, "__COCL_KERNELS(");
            edit_source(name.source, end, 0, ")");
        }
    }
}
