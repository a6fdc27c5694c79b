// Strings that are freed together. When memory runs out, the pool remembers it and hands out empty
// strings, so that a caller need check only once, at the end.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    struct PoolBlock *blocks;
    bool failed;
} Pool;

// A list of strings with a NULL after the last. It starts zeroed.
typedef struct {
    const char **items;
    size_t count;
} List;

// Zeroed; NULL when memory runs out.
void *pool_zeroed(Pool *pool, size_t size);
const char *pool_format(Pool *pool, const char *pattern, ...) __attribute__((format(printf, 2, 3)));
void pool_add(Pool *pool, List *list, const char *text);
// The list's items, each followed by `ending`.
const char *pool_join(Pool *pool, List list, char ending);
// A file's contents with a NUL after them, or NULL. `size` may be NULL.
char *pool_read(Pool *pool, const char *path, size_t *size);
void pool_release(Pool *pool);
