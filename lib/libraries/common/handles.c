// Keeps the set of objects that a library has handed to a program. An object's number is its place
// in an array, and a search tree finds that from its address.
#include "libraries/common/handles.h"

#include <search.h>
#include <stdint.h>
#include <stdlib.h>

typedef struct {
    uintptr_t address;
    size_t place;
} Entry;

static int compare(const void *first, const void *second) {
    uintptr_t a = ((const Entry *)first)->address, b = ((const Entry *)second)->address;
    return (a > b) - (a < b);
}

static Entry *entry_of(HandleSet *set, const void *object) {
    Entry **found = tfind(&(Entry){.address = (uintptr_t)object}, &set->entries, compare);
    return found ? *found : NULL;
}

static bool add(HandleSet *set, void *object) {
    size_t place = set->first_free;
    while (place < set->objects.count && set->objects.items[place]) place++;
    if (place == set->objects.count && !TRY_PUSH(set->objects, NULL)) return false;
    Entry *entry = malloc(sizeof *entry);
    if (entry) *entry = (Entry){(uintptr_t)object, place};
    if (!entry || !tsearch(entry, &set->entries, compare)) {
        free(entry);
        return false;
    }
    set->objects.items[place] = object;
    set->first_free = place + 1;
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
    Entry *entry = entry_of(set, object);
    if (entry) {
        set->objects.items[entry->place] = NULL;
        if (entry->place < set->first_free) set->first_free = entry->place;
        tdelete(entry, &set->entries, compare);
    }
    pthread_mutex_unlock(&set->lock);
    free(entry);
    free(object);
}

int handle_number(HandleSet *set, const void *object) {
    pthread_mutex_lock(&set->lock);
    const Entry *entry = entry_of(set, object);
    int number = entry ? (int)entry->place + 1 : 0;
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
