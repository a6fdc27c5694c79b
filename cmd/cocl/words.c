// Cuts option values, option files and environment variables into words. No shell ever sees them,
// so `$`, `;` and their like stay text.
#include "words.h"

#include <ctype.h>
#include <string.h>

void add_words(Words *words, const char *const *list) {
    for (; *list; list++) PUSH(*words, *list);
}

void add_all(Words *words, Words more) {
    EACH(word, more) PUSH(*words, word);
}

bool has_word(Words words, const char *word) {
    EACH(other, words)
        if (equal(other, word)) return true;
    return false;
}

static bool escapes_next(const char *at, char quote) {
    if (at[0] != '\\' || !at[1] || quote == '\'') return false;
    return !quote || strchr("\"\\$`", at[1]);
}

Words split_words(const char *text) {
    Words words = {0};
    for (const char *at = text;;) {
        while (isspace((unsigned char)*at)) at++;
        if (!*at) return words;
        Text word = {0};
        char quote = 0;
        for (; *at && (quote || !isspace((unsigned char)*at)); at++) {
            if (escapes_next(at, quote)) {
                append_bytes(&word, ++at, 1);
            } else if (*at == quote) {
                quote = 0;
            } else if (!quote && (*at == '"' || *at == '\'') && strchr(at + 1, *at)) {
                quote = *at;
            } else {
                append_bytes(&word, at, 1);
            }
        }
        PUSH(words, text_of(&word));
    }
}

// Where the quotation or bracket that opens at `at` closes; `at` itself if nothing does.
static const char *closing(const char *at) {
    static const char openers[] = "\"'([{", closers[] = "\"')]}";
    const char *kind = strchr(openers, *at);
    if (!kind) return at;
    char closer = closers[kind - openers];
    int depth = 1;
    for (const char *end = at + 1; *end; end++) {
        if (*end == '\\' && end[1]) {
            end++;
        } else if (*end == closer) {
            if (--depth == 0) return end;
        } else if (*end == *at) {
            depth++;
        }
    }
    return at;
}

Words split_commas(const char *text) {
    Words pieces = {0};
    Text piece = {0};
    const char *protected_end = text;
    for (const char *at = text;; at++) {
        if (!*at || (*at == ',' && at >= protected_end)) {
            if (piece.length) PUSH(pieces, text_of(&piece));
            if (!*at) return pieces;
            piece = (Text){0};
            continue;
        }
        if (at[0] == '\\' && at[1] == ',') {
            at++;
        } else if (at >= protected_end) {
            protected_end = closing(at) + 1;
        }
        append_bytes(&piece, at, 1);
    }
}

Words split_lines(const char *text) {
    Words lines = {0};
    while (*text) {
        size_t length = strcspn(text, "\n");
        PUSH(lines, copy_text(text, length));
        text += length + (text[length] != '\0');
    }
    return lines;
}

const char *quote_word(const char *word) {
    bool plain = *word != '\0';
    for (const char *at = word; *at; at++)
        plain = plain && (isalnum((unsigned char)*at) || strchr("-_+=/.,:@%", *at));
    if (plain) return word;
    // Double quotes, because CMake reads these lines too and knows no other kind.
    Text text = {0};
    for (const char *at = word; *at; at++)
        append(&text, "%s%c", strchr("\"\\$`", *at) ? "\\" : "", *at);
    return format("\"%s\"", text_of(&text));
}

const char *quote_words(Words words) {
    Text text = {0};
    EACH(word, words) append(&text, "%s%s", text.length ? " " : "", quote_word(word));
    return text_of(&text);
}
