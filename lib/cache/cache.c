// Stores and loads the entries of the disk cache (cache.h). An entry is one file: a header with its
// key and checksum, then the contents. It is written under a temporary name and renamed, so readers
// see all of it or none. A binary is code, so only entries that belong to the user, and that nobody
// else can write, are believed. When the folder outgrows its limit, the entries that were used
// longest ago go.
#include "cache/cache.h"

#include <ctype.h>
#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cache/folder.h"
#include "util/files.h"
#include "util/text.h"

#define ENTRY_SUFFIX ".bin"
enum { STEM_NAME_BYTES = 120, TRIMS_PER_LIMIT = 16 };

typedef struct {
    char magic[8];
    Hash key, checksum;
    uint64_t size;
} EntryHeader;

static char folder[PATH_MAX - NAME_MAX - 8];
static size_t limit = (size_t)1 << 30;

void file_stem(const char *name, Hash hash, char stem[NAME_MAX]) {
    size_t length = strnlen(name, STEM_NAME_BYTES);
    for (size_t i = 0; i < length; i++)
        stem[i] = isalnum((unsigned char)name[i]) ? name[i] : (char)'_';
    snprintf(stem + length, NAME_MAX - length, "-%016" PRIx64, hash.high ^ hash.low);
}

static void find_folder(void) {
    const char *chosen = getenv("COCL_CACHE_LIMIT");
    if (chosen && *chosen && !parse_size(chosen, &limit))
        fprintf(stderr, "cocl: ignoring COCL_CACHE_LIMIT=%s, which is not a number\n", chosen);
    if (limit == 0 || !cache_folder("kernels", folder, sizeof folder)) *folder = '\0';
}

static bool has_folder(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_folder);
    return *folder;
}

static void entry_path(const char *name, Hash key, char path[PATH_MAX]) {
    char stem[NAME_MAX];
    file_stem(name, key, stem);
    snprintf(path, PATH_MAX, "%s/%s" ENTRY_SUFFIX, folder, stem);
}

static EntryHeader header_for(Hash key, const void *bytes, size_t size) {
    return (EntryHeader){"cocl-1\n", key, hash_bytes(HASH_START, bytes, size), size};
}

unsigned char *cache_load(const char *name, Hash key, size_t *size) {
    if (!has_folder()) return NULL;
    char path[PATH_MAX];
    entry_path(name, key, path);
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (file < 0) return NULL;
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode) || !is_private(&status)) {
        close(file);
        return NULL;
    }
    futimens(file, NULL);
    char *bytes = read_and_close(file, size);
    if (bytes && *size > sizeof(EntryHeader)) {
        *size -= sizeof(EntryHeader);
        EntryHeader expected = header_for(key, bytes + sizeof(EntryHeader), *size);
        if (memcmp(bytes, &expected, sizeof expected) == 0)
            return memmove(bytes, bytes + sizeof(EntryHeader), *size);
    }
    free(bytes);
    return NULL;
}

// Reading the folder is slow, so each trim makes room for a share of the limit.
static void make_room(size_t size) {
    static atomic_size_t room;
    size_t left = room;
    if (left < size) {
        left = size > limit / TRIMS_PER_LIMIT ? size : limit / TRIMS_PER_LIMIT;
        evict_oldest(folder, "*" ENTRY_SUFFIX, limit - left, SIZE_MAX);
    }
    room = left - size;
}

bool cache_is_writable(void) {
    return has_folder() && make_folders(folder, S_IRWXU) && access(folder, W_OK) == 0;
}

void cache_store(const char *name, Hash key, const unsigned char *bytes, size_t size) {
    EntryHeader header = header_for(key, bytes, size);
    size_t total = sizeof header + size;
    if (!cache_is_writable() || total > limit || !file_size_is_allowed(total)) return;
    make_room(total);
    char temporary[PATH_MAX], path[PATH_MAX];
    snprintf(temporary, sizeof temporary, "%s/" UNFINISHED_PREFIX "XXXXXX", folder);
    entry_path(name, key, path);
    int file = mkostemp(temporary, O_CLOEXEC);
    if (file < 0) return;
    bool written = write_all(file, &header, sizeof header) && write_all(file, bytes, size);
    if (close(file) != 0 || !written || rename(temporary, path) != 0) unlink(temporary);
}
