// Skips over pieces of C++ source, such as white space and brackets, for the code that edits copies
// of the user's files. Each function stops at the end of the text, however unbalanced that is.
#include "tokens.h"

#include "util/tool/tool.h"

#include <ctype.h>
#include <string.h>

bool is_name_character(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '$' || (unsigned char)c >= 0x80;
}

bool is_word(const char *at, const char *word) {
    return starts_with(at, word) && !is_name_character(at[strlen(word)]);
}

static const char *skip_past(const char *at, const char *text) {
    const char *found = strstr(at, text);
    return found ? found + strlen(text) : at + strlen(at);
}

const char *skip_blanks(const char *at) {
    for (;;) {
        if (isspace((unsigned char)*at) || (at[0] == '\\' && (at[1] == '\n' || at[1] == '\r'))) {
            at++;
        } else if (starts_with(at, "//")) {
            at += strcspn(at, "\r\n");
        } else if (starts_with(at, "/*")) {
            at = skip_past(at + 2, "*/");
        } else {
            return at;
        }
    }
}

// An unmatched quote, as in the text of an #error, ends with its line.
static const char *skip_quoted(const char *at) {
    char quote = *at++;
    for (; *at && *at != quote && *at != '\n'; at++)
        if (at[0] == '\\' && at[1]) at += starts_with(at + 1, "\r\n") ? 2 : 1;
    return at + (*at != '\0');
}

const char *skip_token(const char *at) {
    if (*at == '"' || *at == '\'') return skip_quoted(at);
    if (!is_name_character(*at)) return at + (*at != '\0');
    const char *start = at;
    bool is_number = isdigit((unsigned char)*at);
    while (is_name_character(*at) || (is_number && *at == '\'')) at++;
    if (*at != '"' || at[-1] != 'R' || at - start > 3) return at;
    return skip_past(at, format(")%.*s\"", (int)strcspn(at + 1, "(\n"), at + 1));
}

const char *skip_group(const char *at) {
    int depth = 0;
    do {
        at = skip_blanks(at);
        if (!*at) break;
        depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
        at = skip_token(at);
    } while (depth > 0);
    return at;
}

const char *skip_template_arguments(const char *at) {
    const char *next = skip_blanks(at);
    if (*next != '<' || next[1] == '<') return at;
    for (int depth = 0; *next && !strchr(";)}", *next); next = skip_blanks(skip_group(next))) {
        depth += (*next == '<') - (*next == '>');
        if (!depth) return next + 1;
    }
    return at;
}

const char *end_of_line(const char *at) {
    while (*at && *at != '\n') {
        if (*at == '\\' && (at[1] == '\n' || starts_with(at + 1, "\r\n"))) {
            at = strchr(at, '\n') + 1;
        } else if (starts_with(at, "/*")) {
            at = skip_past(at + 2, "*/");
        } else if (starts_with(at, "//")) {
            at += strcspn(at, "\n");
        } else {
            const char *end = skip_token(at);
            at = end[-1] == '\n' ? end - 1 : end;
        }
    }
    return at;
}

const char *token_at(const char *at) { return copy_text(at, (size_t)(skip_token(at) - at)); }
