// A handle is what a program holds for one of a library's objects, such as a cuBLAS context or a
// cuFFT plan. A library keeps a set of the objects that it has handed out, so that it can refuse a
// stale or made-up handle with a status rather than crash.
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

#include "util/vector.h"

typedef struct {
    pthread_mutex_t lock;
    VECTOR(void *) objects; // NULL where one was destroyed
    size_t first_free;      // no earlier place is
    void *entries;          // a tree for tsearch
} HandleSet;
#define HANDLE_SET_INIT                                                                            \
    { .lock = PTHREAD_MUTEX_INITIALIZER }

// A zeroed object, or NULL when memory runs out.
void *handle_create(HandleSet *set, size_t size);
void handle_destroy(HandleSet *set, void *object);

// For APIs whose handles are integers. Numbers start at 1; 0 and NULL stand for no object.
int handle_number(HandleSet *set, const void *object);
void *handle_object(HandleSet *set, int number);

static inline bool handle_exists(HandleSet *set, const void *object) {
    return handle_number(set, object) != 0;
}

// Calls `visit` for each object, with the set's lock held.
void handles_visit(HandleSet *set, void (*visit)(void *object, void *data), void *data);
