// Where the compiler and the libraries keep their caches.
#pragma once

#include <stdlib.h>

// The folder is the result followed by `suffix`. NULL means that there is none.
static inline const char *cache_root(const char **suffix) {
    static const char *const places[][2] = {
        {"COCL_CACHE_DIR", ""}, {"XDG_CACHE_HOME", "/cocl"}, {"HOME", "/.cache/cocl"}};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        const char *value = getenv(places[i][0]);
        *suffix = places[i][1];
        if (value && *value) return value;
    }
    return NULL;
}
