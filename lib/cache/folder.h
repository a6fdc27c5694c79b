// The folders in which cocl keeps its disk caches: `kernels` for the libraries and `headers` for
// the compiler. They lie in $COCL_CACHE_DIR, or else in the user's usual place for caches.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// A file that is still being written has a name that starts with this, and has no dot.
#define UNFINISHED_PREFIX "tmp-"

// Gives the path of one cache's folder, which need not exist. False if there is no place for it.
bool cache_folder(const char *name, char *path, size_t size);

// Of the files whose names match the shell pattern, removes those with the oldest modification
// times until the rest are within both limits. Also removes unfinished files whose writers died.
void evict_oldest(const char *folder, const char *pattern, size_t most_bytes, size_t most_files);
