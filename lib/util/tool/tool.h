// Memory, text and containers for the command-line tools: cocl, ir-to-opencl and the translator
// that they share. A tool lives for one compilation, so nothing is freed, and a failure prints a
// message and ends the process. The libraries run inside users' programs, and must not use this
// folder.
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "util/basics.h"
#include "util/text.h"
#include "util/vector.h"

// Prints "PROGRAM: error: ..." and exits with status 1, running atexit handlers.
_Noreturn void die(const char *pattern, ...) PRINTF_LIKE(1);

// Zeroed memory that lasts until exit.
void *allocate(size_t count, size_t size);
#define NEW(type, count) ((type *)allocate(count, sizeof(type)))

char *format(const char *pattern, ...) PRINTF_LIKE(1);
char *copy_text(const char *text, size_t length);
const char *json_string(const char *text); // with its quotes
size_t edit_distance(const char *a, const char *b);

// Adds to a vector (util/vector.h): VECTOR(int) numbers = {0}; PUSH(numbers, 7);
void *grow(void *items, size_t count, size_t *capacity, size_t size);
#define PUSH(vector, ...)                                                                          \
    do {                                                                                           \
        (vector).items = (__typeof__((vector).items))grow(                                         \
            (void *)(vector).items, (vector).count, &(vector).capacity, sizeof *(vector).items);   \
        (vector).items[(vector).count] = (__VA_ARGS__);                                            \
        (vector).count++;                                                                          \
    } while (0)

// Adds `added` items to an array of `count` that is NULL or came from malloc, and to its count.
void *extend_array(void *items, size_t *count, const void *more, size_t added, size_t size);
#define EXTEND(items, count, more, added)                                                          \
    ((items) = (__typeof__(items))extend_array((void *)(items), &(count), (const void *)(more),    \
                                               added, sizeof *(items)))

// Marks a vector, Text or Map whose memory is freed at the end of its scope. Most can be left until
// exit, but not those that are made again and again in the size of a whole kernel.
#define TEMPORARY __attribute__((cleanup(release_items)))
void release_items(void *container);

typedef VECTOR(const char *) Words;

// A growing string. It starts zeroed.
typedef struct {
    char *chars;
    size_t length, capacity;
} Text;
void append(Text *text, const char *pattern, ...) PRINTF_LIKE(2);
void append_list(Text *text, const char *pattern, va_list arguments);
void append_bytes(Text *text, const char *bytes, size_t length);
const char *text_of(const Text *text);

// A hash table from pointers, or from strings, to pointers. It starts zeroed. A missing key gives
// NULL. One table holds one kind of key, and string keys are not copied.
typedef struct {
    struct MapEntry *entries;
    size_t count, capacity;
} Map;
void *map_get(const Map *map, const void *key);
void map_put(Map *map, const void *key, const void *value);
void *map_get_text(const Map *map, const char *key);
void map_put_text(Map *map, const char *key, const void *value);
// The same table holding numbers; a missing key gives 0.
size_t map_get_number(const Map *map, const void *key);
void map_put_number(Map *map, const void *key, size_t value);
