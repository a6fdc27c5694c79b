// A pool is a chain of separately allocated blocks.
#include "rtc/pool.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct PoolBlock {
    struct PoolBlock *next;
    max_align_t contents[];
};

void *pool_zeroed(Pool *pool, size_t size) {
    struct PoolBlock *block = calloc(1, sizeof *block + size);
    if (!block) {
        pool->failed = true;
        return NULL;
    }
    block->next = pool->blocks;
    pool->blocks = block;
    return block->contents;
}

const char *pool_format(Pool *pool, const char *pattern, ...) {
    va_list measured, arguments;
    va_start(measured, pattern);
    va_copy(arguments, measured);
    size_t size = (size_t)vsnprintf(NULL, 0, pattern, measured) + 1;
    char *text = pool_zeroed(pool, size ? size : 1);
    if (text) vsnprintf(text, size, pattern, arguments);
    va_end(arguments);
    va_end(measured);
    return text ? text : "";
}

void pool_add(Pool *pool, List *list, const char *text) {
    // The room doubles whenever the count reaches a power of two.
    if ((list->count & (list->count - 1)) == 0) {
        const char **items =
            (const char **)pool_zeroed(pool, (2 * list->count + 2) * sizeof *items);
        if (!items) return;
        for (size_t i = 0; i < list->count; i++) items[i] = list->items[i];
        list->items = items;
    }
    list->items[list->count++] = text;
}

const char *pool_join(Pool *pool, List list, char ending) {
    size_t size = 1;
    for (size_t i = 0; i < list.count; i++) size += strlen(list.items[i]) + 1;
    char *text = pool_zeroed(pool, size), *end = text;
    for (size_t i = 0; text && i < list.count; i++) {
        end = stpcpy(end, list.items[i]);
        *end++ = ending;
    }
    return text ? text : "";
}

char *pool_read(Pool *pool, const char *path, size_t *size) {
    FILE *file = fopen(path, "rbe");
    if (!file) return NULL;
    struct stat status;
    char *text = NULL;
    if (fstat(fileno(file), &status) == 0) text = pool_zeroed(pool, (size_t)status.st_size + 1);
    if (text && fread(text, 1, (size_t)status.st_size, file) != (size_t)status.st_size) text = NULL;
    if (text && size) *size = (size_t)status.st_size;
    fclose(file);
    return text;
}

void pool_release(Pool *pool) {
    while (pool->blocks) {
        struct PoolBlock *block = pool->blocks;
        pool->blocks = block->next;
        free(block);
    }
    pool->failed = false;
}
