// Programs hold a few handles at most, so a set is an array that is searched.
#include "library.h"

#include <stdlib.h>

static size_t place_of(const HandleSet *set, const void *object) {
    size_t place = 0;
    while (place < set->count && set->objects[place] != object) place++;
    return place;
}

static bool add(HandleSet *set, void *object) {
    size_t place = place_of(set, NULL);
    if (place == set->count) {
        void **objects = (void **)realloc((void *)set->objects, (place + 1) * sizeof *objects);
        if (!objects) return false;
        set->objects = objects;
        set->count++;
    }
    set->objects[place] = object;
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
    if (place < set->count) set->objects[place] = NULL;
    pthread_mutex_unlock(&set->lock);
    free(object);
}

int handle_number(HandleSet *set, const void *object) {
    pthread_mutex_lock(&set->lock);
    size_t place = place_of(set, object);
    int number = object && place < set->count ? (int)place + 1 : 0;
    pthread_mutex_unlock(&set->lock);
    return number;
}

void *handle_object(HandleSet *set, int number) {
    pthread_mutex_lock(&set->lock);
    void *object = number > 0 && (size_t)number <= set->count ? set->objects[number - 1] : NULL;
    pthread_mutex_unlock(&set->lock);
    return object;
}

bool version_part(libraryPropertyType property, int major, int minor, int patch, int *value) {
    if (!value || (unsigned)property > PATCH_LEVEL) return false;
    *value = property == MAJOR_VERSION ? major : property == MINOR_VERSION ? minor : patch;
    return true;
}
