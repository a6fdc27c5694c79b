// Repairs to casts, pointers, attributes and asm statements. detail/repairs.h has the helpers named
// here.
#include "repairs.h"

#include "asm_operands.h"
#include "tokens.h"

#include <ctype.h>
#include <string.h>

// `__shared__ alignas(16) float x[4];` and `__device__ [[nodiscard]] int f();`. C's and GCC's
// spellings may stand anywhere among the specifiers.
void respell_attribute(const Fault *fault) {
    static const struct {
        const char *standard, *gnu;
    } names[] = {{"nodiscard", "warn_unused_result"}, {"maybe_unused", "unused"}};
    Source *source = fault->place.source;
    const char *start = fault->place.at;
    if (is_word(start, "alignas")) edit_source(source, start, 1, "_A");
    for (; starts_with(start, "[["); start = skip_blanks(skip_group(start))) {
        const char *end = skip_group(start) - strlen("]]");
        if (!starts_with(end, "]]")) return;
        edit_source(source, start, strlen("[["), "__attribute__((");
        edit_source(source, end, strlen("]]"), "))");
        for (const char *at = skip_blanks(start + 2); at < end; at = skip_blanks(skip_group(at))) {
            size_t length = (size_t)(skip_token(at) - at);
            if (starts_with(at + length, "::")) edit_source(source, at, length + 2, "");
            for (size_t i = 0; i < COUNT_OF(names); i++)
                if (is_word(at, names[i].standard)) edit_source(source, at, length, names[i].gnu);
        }
    }
}

// reinterpret_cast from a const void * to a pointer to a function.
void cast_freely(const Fault *fault) {
    if (is_word(fault->place.at, "reinterpret_cast") && strstr(fault->error->main.message, "(*)"))
        edit_source(fault->place.source, fault->place.at, strlen("reinterpret_cast"),
                    "::__cocl::cast_freely");
}

// (unsigned)pointer, which keeps the low bits.
void widen_pointer(const Fault *fault) {
    SourcePlace place = fault->place;
    // In another instance of a template or a macro, this could be the cast of a float.
    if (note_about(fault->error, "in instantiation of") || surroundings_of(place).is_in_macro)
        return;
    if (*place.at == '(') edit_source(place.source, skip_group(place.at), 0, "(__UINTPTR_TYPE__)");
    if (is_word(place.at, "reinterpret_cast"))
        edit_source(place.source, place.at, strlen("reinterpret_cast"), "::__cocl::cast_freely");
}

// Adding to a void * counts bytes, as in GNU C. The operator is doubled, with a marker between.
void count_bytes(const Fault *fault) {
    SourcePlace place = fault->place;
    char sign = *place.at;
    if ((sign != '+' && sign != '-') || place.at[1] == sign || follows(place, "Bytes() ")) return;
    if (place.at[1] == '=') {
        edit_source(place.source, place.at + 2, 0, " ::__cocl::void_pointers::Bytes() =");
    } else {
        edit_source(place.source, place.at, 0, "+ ::__cocl::void_pointers::Bytes() ");
    }
}

// `pointer > 0`
void compare_with_null(const Fault *fault) {
    SourcePlace place = fault->place;
    const char *zero = skip_blanks(place.at + strspn(place.at, "<>="));
    if (is_word(zero, "0") || is_word(zero, "NULL"))
        edit_source(place.source, zero, 0, "(const volatile void *)");
}

// asm("mov.u32 %0, %laneid;"), where GCC's syntax wants %%laneid.
void escape_registers(const Fault *fault) {
    const char *at = fault->place.at;
    while (at > fault->place.source->text.chars && *at != '"') at--;
    for (; *at == '"'; at = skip_blanks(skip_token(at))) {
        for (const char *c = at, *end = skip_token(at); c < end; c++) {
            if (*c != '%') continue;
            if (isalpha((unsigned char)c[1]) || c[1] == '_')
                edit_source(fault->place.source, c, 0, "%");
            c++;
        }
    }
}

// A generic lambda doesn't capture a variable that only an asm statement names, so this names it in
// a statement of its own.
void capture_operand(const Fault *fault) {
    const char *found = NULL, *end = NULL;
    for (const char *at = skip_blanks(fault->place.source->text.chars); at < fault->place.at;
         at = skip_blanks(skip_token(at))) {
        if (!is_word(at, "asm") && !is_word(at, "__asm") && !is_word(at, "__asm__")) continue;
        for (found = end = at; is_name_character(*end);) end = skip_blanks(skip_token(end));
        end = skip_group(end);
    }
    if (!found || end < fault->place.at) return;
    const char *opening = format("if ((void)__builtin_addressof(%s), false) {} else ",
                                 quoted_name(fault->error->main.message));
    const char *line = found;
    while (line > fault->place.source->text.chars && line[-1] != '\n') line--;
    if (!memmem(line, (size_t)(found - line), opening, strlen(opening)))
        edit_source(fault->place.source, found, 0, opening);
}

void paste_string(const Fault *fault) { respell_text_operands(fault->place.source); }
