// An arena holds allocations, mostly strings, that are all freed together. It starts zeroed. When
// memory runs out it remembers that in `failed` and hands out empty strings, so that a caller need
// check only once, at the end.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "util/basics.h"

typedef struct {
    struct ArenaBlock *blocks;
    bool failed;
} Arena;

// A list of strings with a NULL after the last. It starts zeroed.
typedef struct {
    const char **items;
    size_t count;
} Strings;

// Zeroed; NULL when memory runs out.
void *arena_zeroed(Arena *arena, size_t size);
const char *arena_format(Arena *arena, const char *pattern, ...) PRINTF_LIKE(2);
void arena_add(Arena *arena, Strings *list, const char *text);
// The list's items, each followed by `ending`.
const char *arena_join(Arena *arena, Strings list, char ending);
// A file's contents with a NUL after them, or NULL. `size` may be NULL.
char *arena_read(Arena *arena, const char *path, size_t *size);
void arena_release(Arena *arena);
