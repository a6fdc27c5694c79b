#include "cache/parse_size.h"

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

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
