// Writes small entries of the disk cache on a background thread, so that a launch never waits for
// the disk. One task at a time writes them, in the order that they came.
#include "runtime/build/cache_writer.h"

#include "runtime/build/queue.h"

typedef struct {
    Link link;
    const char *name;
    Hash key;
    size_t size;
    unsigned char bytes[];
} PendingEntry;

static List waiting;
static bool is_writing;

static void write_first(bool may_unlock) {
    PendingEntry *entry = POP(waiting, PendingEntry, link);
    if (may_unlock) runtime_unlock();
    cache_store(entry->name, entry->key, entry->bytes, entry->size);
    free(entry);
    if (may_unlock) runtime_lock();
}

static void write_all(Task *task) {
    (void)task;
    while (waiting.first) write_first(true);
    is_writing = false;
}

void cache_write_later(const char *name, Hash key, const void *bytes, size_t size) {
    static Task task = {.priority = PRIORITY_CACHE_WRITE, .run = write_all};
    PendingEntry *entry = malloc(sizeof *entry + size);
    if (!entry) return;
    *entry = (PendingEntry){.name = name, .key = key, .size = size};
    memcpy(entry->bytes, bytes, size);
    list_append(&waiting, &entry->link);
    if (!is_writing) is_writing = build_queue_add(&task);
    if (!is_writing) write_first(false);
}
