// The command-line tools' allocation and strings. Each function ends the process if memory runs
// out, so that its callers need not check.
#include "util/tool/tool.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PIECE_BYTES = 512 };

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

// Each kind of container starts with the pointer to its memory.
void release_items(void *container) {
    void *items = NULL;
    memcpy((void *)&items, container, sizeof items);
    free(items);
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

// Most pieces are short, and are formatted once, on the stack.
static char *format_list(char *room, size_t *length, const char *pattern, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int needed = vsnprintf(room, PIECE_BYTES, pattern, arguments);
    if (needed < 0) die("out of memory");
    *length = (size_t)needed;
    char *piece = *length < PIECE_BYTES ? room : NEW(char, *length + 1);
    if (piece != room) vsnprintf(piece, *length + 1, pattern, again);
    va_end(again);
    return piece;
}

void append_list(Text *text, const char *pattern, va_list arguments) {
    size_t length = 0;
    char room[PIECE_BYTES], *piece = format_list(room, &length, pattern, arguments);
    append_bytes(text, piece, length);
    if (piece != room) free(piece);
}

void append(Text *text, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    append_list(text, pattern, arguments);
    va_end(arguments);
}

const char *text_of(const Text *text) { return text->chars ? text->chars : ""; }

char *format(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    size_t length = 0;
    char room[PIECE_BYTES], *piece = format_list(room, &length, pattern, arguments);
    va_end(arguments);
    return piece == room ? copy_text(room, length) : piece;
}

char *copy_text(const char *text, size_t length) {
    char *copy = malloc(length + 1);
    if (!copy) die("out of memory");
    if (length) memcpy(copy, text, length);
    copy[length] = '\0';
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
