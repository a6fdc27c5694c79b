// The command-line tools' hash table. It uses open addressing with linear probing, and is at most
// half full. Entries are never removed; put NULL instead.
#include "util/tool/tool.h"

#include <stdlib.h>

#include "util/hash.h"

struct MapEntry {
    const void *key;
    union {
        const void *pointer;
        size_t number;
    } value;
};

static struct MapEntry *find(const Map *map, const void *key, bool is_text) {
    uint64_t hash = is_text ? short_hash(key) : (uintptr_t)key;
    // Aligned pointers end in zeros, so Fibonacci hashing spreads them out.
    for (size_t i = (size_t)(hash * 0x9e3779b97f4a7c15U >> 32);; i++) {
        struct MapEntry *entry = &map->entries[i & (map->capacity - 1)];
        if (!entry->key || entry->key == key || (is_text && equal(entry->key, key))) return entry;
    }
}

static struct MapEntry *insert(Map *map, const void *key, bool is_text) {
    if (2 * map->count >= map->capacity) {
        Map old = *map;
        map->capacity = old.capacity ? 2 * old.capacity : 16;
        map->entries = NEW(struct MapEntry, map->capacity);
        for (size_t i = 0; i < old.capacity; i++)
            if (old.entries[i].key) *find(map, old.entries[i].key, is_text) = old.entries[i];
        free(old.entries);
    }
    struct MapEntry *entry = find(map, key, is_text);
    map->count += !entry->key;
    entry->key = key;
    return entry;
}

void *map_get(const Map *map, const void *key) {
    return map->count ? (void *)find(map, key, false)->value.pointer : NULL;
}

void *map_get_text(const Map *map, const char *key) {
    return map->count ? (void *)find(map, key, true)->value.pointer : NULL;
}

size_t map_get_number(const Map *map, const void *key) {
    return map->count ? find(map, key, false)->value.number : 0;
}

void map_put(Map *map, const void *key, const void *value) {
    insert(map, key, false)->value.pointer = value;
}

void map_put_text(Map *map, const char *key, const void *value) {
    insert(map, key, true)->value.pointer = value;
}

void map_put_number(Map *map, const void *key, size_t value) {
    insert(map, key, false)->value.number = value;
}
