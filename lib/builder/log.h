// Reads a fact from what a driver's compiler said of a build. A driver says it only when it really
// compiles, which is usually in the builder, and not when it takes the kernel from its own cache.
#pragma once

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// How many registers the kernel takes, or 0 if the log doesn't say.
static inline uint32_t registers_in_log(const char *log) {
    const char *found = log ? strstr(log, "Used ") : NULL;
    return found ? (uint32_t)strtoul(found + strlen("Used "), NULL, 10) : 0;
}
