// Small functions over C strings, none of which allocates memory.
#include "util/text.h"

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool equal(const char *a, const char *b) { return strcmp(a, b) == 0; }

bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text), tail = strlen(suffix);
    return length >= tail && equal(text + length - tail, suffix);
}

bool parse_size(const char *text, size_t *value) {
    static const char units[] = "KMG";
    char *end;
    errno = 0;
    size_t number = strtoull(text, &end, 10);
    if (*text < '0' || *text > '9' || errno) return false;
    const char *unit = *end ? strchr(units, *end) : NULL;
    if (*end && (!unit || end[1])) return false;
    size_t scale = unit ? (size_t)1024 << (10 * (unit - units)) : 1;
    if (number > SIZE_MAX / scale) return false;
    *value = number * scale;
    return true;
}

void write_json_string(FILE *file, const char *text) {
    fputc('"', file);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        fprintf(file, *c < ' ' || *c == '"' || *c == '\\' ? "\\u%04x" : "%c", *c);
    fputc('"', file);
}
