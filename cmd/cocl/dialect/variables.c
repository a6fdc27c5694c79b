// Repairs to the declarations of variables, most of them in shared memory.
#include "repairs.h"

#include "tokens.h"

#include <ctype.h>
#include <string.h>

// Declares an array in a variable's stead, and then the variable as a reference to its first
// element. That is static, or a lambda would capture a copy of the variable.
static void declare_as_element(SourcePlace name, const char *declarator) {
    const char *suffix = surroundings_of(name).is_in_macro ? "##__array" : "__array";
    edit_source(name.source, skip_token(name.at), 0, format("%s%s", suffix, declarator));
    const char *end = end_of_statement(name);
    const char *reference =
        format(" static constexpr auto &%1$s = *%1$s%2$s", token_at(name.at), suffix);
    if (*end == ';') {
        edit_source(name.source, end + 1, 0, format("%s;", reference));
    } else {
        edit_source(name.source, end, 0, format(";%s", reference));
    }
}

// The error points at the attribute. This finds the name that it quotes.
static SourcePlace declared_name(const Fault *fault) {
    SourcePlace name = place_of(fault->sources, &fault->error->main);
    const char *word = quoted_name(fault->error->main.message);
    for (int is_spelling = 0; is_spelling < 2; is_spelling++, name = fault->place) {
        if (!name.source) continue;
        const char *end = end_of_statement(name);
        while (name.at < end && !is_word(name.at, word)) name.at = skip_blanks(skip_group(name.at));
        if (name.at < end) return name;
    }
    return (SourcePlace){0};
}

// `extern __shared__ T x;` and `extern __shared__ T x[8];` both name dynamic shared memory.
void unsize_shared(const Fault *fault) {
    SourcePlace name = declared_name(fault);
    if (!name.source) return;
    const char *at = skip_blanks(skip_token(name.at));
    if (*at == '[') {
        for (const char *end = skip_group(at) - 1; ++at < end;)
            if (!isspace((unsigned char)*at) && *at != '\\') edit_source(name.source, at, 1, " ");
    } else if (*at == ';' || *at == ',') {
        declare_as_element(name, "[]");
    }
}

// nvcc never runs a __shared__ variable's constructor. Clang has an attribute for that, but takes
// it only on a static array.
void leave_unconstructed(const Fault *fault) {
    static const char attribute[] = " [[clang::loader_uninitialized]] ";
    SourcePlace name = fault->place;
    const char *end = skip_token(name.at), *next = skip_blanks(end);
    if (!is_name_character(*name.at) || starts_with(end, attribute) || *next == '#') return;
    const char *last = end_of_statement(name);
    for (const char *at = next; at < last && *at != ','; at = skip_blanks(skip_group(at)))
        if (strchr("={", *at) || (*at == '(' && at == next)) return;
    const char *keyword = surroundings_of(name).start;
    bool is_static = says(fault->macros, keyword, name.at, "static");
    while (keyword < name.at && !says(fault->macros, keyword, skip_token(keyword), "__shared__"))
        keyword = skip_blanks(skip_token(keyword));
    if (keyword >= name.at) return;
    if (!is_static) edit_source(name.source, keyword, 0, "static ");
    if (*next == '[') {
        edit_source(name.source, end, 0, attribute);
    } else {
        declare_as_element(name, format("%s[1]", attribute));
    }
}

// `__device__ __shared__ int x;` in a function.
void drop_device_from_shared(const Fault *fault) {
    SourcePlace place = fault->place;
    if (is_word(place.at, "__device__") &&
        says(fault->macros, surroundings_of(place).start, end_of_statement(place), "__shared__"))
        edit_source(place.source, place.at, strlen("__device__"), "");
}

static bool holds_only_zero(const char *brace) {
    const char *at = skip_blanks(brace + 1);
    if (starts_with(at, "0") || starts_with(at, ".0")) at += strspn(at, "0.fFuUlL");
    return *skip_blanks(at) == '}';
}

// `int counts[n] = {0};`, which g++ takes. Elements with constructors would not be zero.
void zero_array(const Fault *fault) {
    const char *text = fault->place.source->text.chars, *start = fault->place.at;
    while (start > text && (*start != '[' || start[-1] == ']')) start--;
    const char *first = start;
    while (first > text && is_name_character(first[-1])) first--;
    const char *name = copy_text(first, (size_t)(start - first));
    while (*start && !strchr("={;", *start)) start = skip_blanks(skip_group(start));
    const char *brace = *start == '=' ? skip_blanks(start + 1) : start, *end = skip_group(brace);
    if (!*name || *brace != '{' || !holds_only_zero(brace) || *skip_blanks(end) != ';' ||
        memchr(start, '\n', (size_t)(end - start)))
        return;
    edit_source(fault->place.source, start, (size_t)(end - start),
                format("; static_assert(__is_trivial(__remove_all_extents(decltype(%1$s))), "
                       "\"variable-sized object may not be initialized\"); "
                       "__builtin_memset(%1$s, 0, sizeof %1$s)",
                       name));
}

// `case 0: int x = 1;` before another case, which nvcc only warns of. A jump may pass `int x;`.
void split_initializer(const Fault *fault) {
    EACH(note, fault->error->notes) {
        SourcePlace name = place_of(fault->sources, &note);
        if (!name.source || !ends_with(note.message, "bypasses variable initialization")) continue;
        const char *end = skip_token(name.at), *start = surroundings_of(name).start,
                   *sign = skip_blanks(end);
        bool is_plain = *sign == '=' && !says(fault->macros, start, name.at, "auto");
        for (const char *at = start; at < name.at; at = skip_blanks(skip_token(at)))
            is_plain &= *at != '&' && *at != ',';
        for (const char *at = sign, *last = end_of_statement(name); at < last;
             at = skip_blanks(skip_group(at)))
            is_plain &= *at != ',';
        if (is_plain) edit_source(name.source, end, 0, format("; %s", token_at(name.at)));
    }
}

static void fold(SourcePlace start, const char *end) {
    static const char opening[] = "__COCL_FOLD(";
    if (starts_with(start.at, opening) || follows(start, opening)) return;
    edit_source(start.source, start.at, 0, opening);
    edit_source(start.source, end, 0, ")");
}

// To nvcc a `const float` is a constant, as a `const int` is. So `x[int(64 * scale)]` has a fixed
// size.
void fold_size(const Fault *fault) {
    SourcePlace bracket = fault->place;
    if (*bracket.at == '[')
        fold((SourcePlace){bracket.source, skip_blanks(bracket.at + 1)},
             skip_group(bracket.at) - 1);
}

// The same wherever else a constant is needed. Clang names the variable that is none to it: the
// float itself, or an integer that is computed from one.
void fold_constant(const Fault *fault) {
    const Remark *note = note_about(fault->error, "declared here");
    bool is_float = note_about(fault->error, "read of non-constexpr variable");
    if (!note || (!is_float && !note_about(fault->error, "initializer of '"))) return;
    SourcePlace name = place_of(fault->sources, note);
    const char *sign = name.source ? skip_blanks(skip_token(name.at)) : "", *end = sign;
    if (*sign != '=' || *skip_blanks(sign + 1) == '{' || is_declared(fault, name, "constexpr"))
        return;
    while (*end && !strchr(",;)", *end))
        end = skip_blanks(skip_template_arguments(skip_group(end)));
    if (*end == ')') return;
    const char *start = surroundings_of(name).start;
    if (memchr(start, '&', (size_t)(name.at - start))) return;
    if (!is_float) {
        fold((SourcePlace){name.source, skip_blanks(sign + 1)}, end);
    } else if (is_declared(fault, name, "float") || is_declared(fault, name, "double")) {
        for (const char *at = start; at < name.at; at = skip_blanks(skip_token(at)))
            if (is_word(at, "const")) edit_source(name.source, skip_token(at), 0, "expr");
    }
}
