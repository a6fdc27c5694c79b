// The command-line tools' allocation and strings. Each function ends the process if memory runs
// out, so that its callers need not check.
#include "util/tool/tool.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void die(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    fprintf(stderr, "%s: error: ", program_invocation_short_name);
    vfprintf(stderr, pattern, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(1);
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size ? size : 1);
    if (!memory) die("out of memory");
    return memory;
}

void *grow(void *items, size_t count, size_t *capacity, size_t size) {
    if (!try_grow((void *)&items, count, capacity, size)) die("out of memory");
    return items;
}

void *extend_array(void *items, size_t *count, const void *more, size_t added, size_t size) {
    if (!added) return items;
    char *longer = reallocarray(items, *count + added, size);
    if (!longer) die("out of memory");
    memcpy(longer + *count * size, more, added * size);
    *count += added;
    return longer;
}

void append_bytes(Text *text, const char *bytes, size_t length) {
    text->chars = grow(text->chars, text->length + length, &text->capacity, 1);
    if (length) memcpy(text->chars + text->length, bytes, length);
    text->length += length;
    text->chars[text->length] = '\0';
}

void append_list(Text *text, const char *pattern, va_list arguments) {
    char *piece = NULL;
    int length = vasprintf(&piece, pattern, arguments);
    if (length < 0) die("out of memory");
    append_bytes(text, piece, (size_t)length);
    free(piece);
}

void append(Text *text, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    append_list(text, pattern, arguments);
    va_end(arguments);
}

const char *text_of(const Text *text) { return text->chars ? text->chars : ""; }

char *format(const char *pattern, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, pattern);
    int length = vasprintf(&text, pattern, arguments);
    va_end(arguments);
    if (length < 0) die("out of memory");
    return text;
}

char *copy_text(const char *text, size_t length) {
    char *copy = NEW(char, length + 1);
    if (length) memcpy(copy, text, length);
    return copy;
}

const char *json_string(const char *text) {
    char *json = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&json, &size);
    if (stream) write_json_string(stream, text);
    if (!stream || fclose(stream) != 0) die("out of memory");
    return json;
}

size_t edit_distance(const char *a, const char *b) {
    size_t length = strlen(b), *row = NEW(size_t, length + 1);
    for (size_t j = 0; j <= length; j++) row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t best = diagonal + (*a != b[j - 1]);
            diagonal = row[j];
            if (row[j] + 1 < best) best = row[j] + 1;
            if (row[j - 1] + 1 < best) best = row[j - 1] + 1;
            row[j] = best;
        }
    }
    size_t distance = row[length];
    free(row);
    return distance;
}
