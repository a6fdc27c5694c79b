// A vector is an array that grows as items are added. It starts zeroed, and its owner frees its
// `items`: VECTOR(int) numbers = {0}; if (!TRY_PUSH(numbers, 7)) return OUT_OF_MEMORY;
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define VECTOR(type)                                                                               \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

// Makes room for more than `count` items of `size` bytes. `items` is the address of the pointer to
// them. If memory runs out, this changes nothing and gives false.
bool try_grow(void *items, size_t count, size_t *capacity, size_t size);

#define TRY_PUSH(vector, ...)                                                                      \
    (try_grow((void *)&(vector).items, (vector).count, &(vector).capacity,                         \
              sizeof *(vector).items) &&                                                           \
     ((vector).items[(vector).count] = (__VA_ARGS__), ++(vector).count))

// Visits each item by value, including those pushed on the way.
#define EACH(item, vector)                                                                         \
    for (size_t item##_index = 0, item##_go = 1; item##_go && item##_index < (vector).count;       \
         item##_index++)                                                                           \
        for (__typeof__(*(vector).items) item = (item##_go = 0, (vector).items[item##_index]);     \
             !item##_go; item##_go = 1)
