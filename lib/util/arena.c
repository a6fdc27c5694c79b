// An arena, whose allocations are freed together, is a chain of blocks with one allocation in each.
#include "util/arena.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "util/files.h"

struct ArenaBlock {
    struct ArenaBlock *next;
    max_align_t contents[];
};

void *arena_zeroed(Arena *arena, size_t size) {
    struct ArenaBlock *block = calloc(1, sizeof *block + size);
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    block->next = arena->blocks;
    arena->blocks = block;
    return block->contents;
}

const char *arena_format(Arena *arena, const char *pattern, ...) {
    va_list measured, arguments;
    va_start(measured, pattern);
    va_copy(arguments, measured);
    size_t size = (size_t)vsnprintf(NULL, 0, pattern, measured) + 1;
    char *text = arena_zeroed(arena, size ? size : 1);
    if (text) vsnprintf(text, size, pattern, arguments);
    va_end(arguments);
    va_end(measured);
    return text ? text : "";
}

void arena_add(Arena *arena, Strings *list, const char *text) {
    // The room doubles whenever the count reaches a power of two.
    if ((list->count & (list->count - 1)) == 0) {
        const char **items =
            (const char **)arena_zeroed(arena, (2 * list->count + 2) * sizeof *items);
        if (!items) return;
        for (size_t i = 0; i < list->count; i++) items[i] = list->items[i];
        list->items = items;
    }
    list->items[list->count++] = text;
}

const char *arena_join(Arena *arena, Strings list, char ending) {
    size_t size = 1;
    for (size_t i = 0; i < list.count; i++) size += strlen(list.items[i]) + 1;
    char *text = arena_zeroed(arena, size), *end = text;
    for (size_t i = 0; text && i < list.count; i++) {
        end = stpcpy(end, list.items[i]);
        *end++ = ending;
    }
    return text ? text : "";
}

char *arena_read(Arena *arena, const char *path, size_t *size) {
    size_t length = 0;
    char *bytes = read_file(path, &length), *text = bytes ? arena_zeroed(arena, length + 1) : NULL;
    if (text) memcpy(text, bytes, length);
    if (text && size) *size = length;
    if (!bytes && errno == ENOMEM) arena->failed = true;
    free(bytes);
    return text;
}

void arena_release(Arena *arena) {
    while (arena->blocks) {
        struct ArenaBlock *block = arena->blocks;
        arena->blocks = block->next;
        free(block);
    }
    arena->failed = false;
}
