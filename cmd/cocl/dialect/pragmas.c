// Repairs to pragmas. nvcc preprocesses a file before it parses it, so a #pragma may come out of a
// macro. It also ignores an unroll pragma that has no loop, or a count below 1.
#include "repairs.h"

#include "tokens.h"

#include <string.h>

// `#define UNROLL #pragma unroll`, or a #pragma within a macro's arguments.
void respell_pragma(const Fault *fault) {
    Source *source = fault->place.source;
    const char *sign = fault->place.at;
    while (is_word(fault->place.at, "pragma") && sign > source->text.chars && *sign != '#') sign--;
    const char *pragma = *sign == '#' ? skip_blanks(sign + 1) : "";
    if (!is_word(pragma, "pragma")) return;
    const char *start = skip_token(pragma), *end = start, *limit = end_of_line(sign);
    while (skip_blanks(end) < limit) end = skip_token(skip_blanks(end));
    edit_source(source, sign, (size_t)(start - sign), "_Pragma(\"");
    for (const char *at = start; at < end; at++)
        if (*at == '"' || (*at == '\\' && !strchr("\r\n", at[1]))) edit_source(source, at, 0, "\\");
    edit_source(source, end, 0, "\")");
}

// Disables the unroll pragma here, be it a directive or an operator. Returns where it ends.
static const char *drop_at(const Fault *fault, Source *source, const char *at) {
    if (*at == '#') {
        const char *pragma = skip_blanks(at + 1), *name = skip_blanks(skip_token(pragma));
        if (is_word(pragma, "pragma") && (is_word(name, "unroll") || is_word(name, "nounroll")))
            edit_source(source, name, 0, "ignored_");
        return end_of_line(at);
    }
    const char *end = skip_token(at);
    if (!says(fault->macros, at, end, "_Pragma")) return end;
    // A macro that holds a statement as well can't go.
    static const char *const statements[] = {"for", "while", "do", "if", ";", "=", "+", "-", "{"};
    for (size_t i = 0; i < COUNT_OF(statements); i++)
        if (says(fault->macros, at, end, statements[i])) return end;
    if (*end == '(') end = skip_group(end);
    if (!memchr(at, '\n', (size_t)(end - at))) edit_source(source, at, (size_t)(end - at), "");
    return end;
}

void drop_pragma(const Fault *fault) {
    SourcePlace place = place_of(fault->sources, &fault->error->main);
    if (!place.source) return;
    const char *at = place.at;
    const char *message = fault->error->main.message;
    if (strstr(message, "to follow") || equal(message, "expected statement")) {
        for (at = surroundings_of(place).start; at < place.at;)
            at = skip_blanks(drop_at(fault, place.source, at));
        return;
    }
    while (at > place.source->text.chars && *at != '#' && *at != '\n') at--;
    drop_at(fault, place.source, *at == '#' ? at : place.at);
}
