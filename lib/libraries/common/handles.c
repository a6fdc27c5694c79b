// Keeps the set of objects that a library has handed to a program. Programs hold a few at most, so
// a set is an array that is searched, and an object's number is its place there.
#include "libraries/common/handles.h"

#include <stdlib.h>

static size_t place_of(const HandleSet *set, const void *object) {
    size_t place = 0;
    while (place < set->objects.count && set->objects.items[place] != object) place++;
    return place;
}

static bool add(HandleSet *set, void *object) {
    size_t place = place_of(set, NULL);
    if (place == set->objects.count) return TRY_PUSH(set->objects, object);
    set->objects.items[place] = object;
    return true;
}

void *handle_create(HandleSet *set, size_t size) {
    void *object = calloc(1, size);
    pthread_mutex_lock(&set->lock);
    bool added = object && add(set, object);
    pthread_mutex_unlock(&set->lock);
    if (added) return object;
    free(object);
    return NULL;
}

void handle_destroy(HandleSet *set, void *object) {
    pthread_mutex_lock(&set->lock);
    size_t place = place_of(set, object);
    if (place < set->objects.count) set->objects.items[place] = NULL;
    pthread_mutex_unlock(&set->lock);
    free(object);
}

int handle_number(HandleSet *set, const void *object) {
    pthread_mutex_lock(&set->lock);
    size_t place = place_of(set, object);
    int number = object && place < set->objects.count ? (int)place + 1 : 0;
    pthread_mutex_unlock(&set->lock);
    return number;
}

void *handle_object(HandleSet *set, int number) {
    pthread_mutex_lock(&set->lock);
    void *object =
        number > 0 && (size_t)number <= set->objects.count ? set->objects.items[number - 1] : NULL;
    pthread_mutex_unlock(&set->lock);
    return object;
}

void handles_visit(HandleSet *set, void (*visit)(void *object, void *data), void *data) {
    pthread_mutex_lock(&set->lock);
    for (size_t i = 0; i < set->objects.count; i++)
        if (set->objects.items[i]) visit(set->objects.items[i], data);
    pthread_mutex_unlock(&set->lock);
}
