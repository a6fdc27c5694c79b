// Where the compiler and the libraries keep their caches.
#pragma once

#include <stdlib.h>

// The folder is the result followed by `suffix`. NULL means that there is none.
static inline const char *cache_root(const char **suffix) {
    const char *chosen = getenv("COCL_CACHE_DIR"), *base = getenv("XDG_CACHE_HOME"),
               *home = getenv("HOME");
    *suffix = "";
    if (chosen && *chosen) return chosen;
    *suffix = "/cocl";
    if (base && *base == '/') return base;
    *suffix = "/.cache/cocl";
    return home && *home ? home : NULL;
}
