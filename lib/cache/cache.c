// An entry is one file: a header with its key and checksum, then the contents. It is written
// under a temporary name and renamed, so readers see all of it or none. A binary is code, so only
// entries that belong to the user, and that nobody else can write, are believed. When the folder
// outgrows its limit, the entries that were used longest ago go.
#include "cache/cache.h"

#include <ctype.h>
#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

#include "cache/folder.h"
#include "cache/parse_size.h"

#define ENTRY_SUFFIX ".bin"
#define TEMPORARY_PREFIX "tmp-"
enum { STEM_NAME_BYTES = 120, ABANDONED_SECONDS = 3600, TRIMS_PER_LIMIT = 16 };

typedef struct {
    char magic[8];
    Hash key, checksum;
    uint64_t size;
} Header;

typedef struct {
    char name[NAME_MAX + 1];
    struct timespec used;
    size_t size;
} Entry;

static char folder[PATH_MAX - NAME_MAX - 8];
static size_t limit = (size_t)1 << 30;

Hash hash_bytes(Hash hash, const void *bytes, size_t size) {
    const __uint128_t prime = (__uint128_t)1 << 88 | 0x13b;
    __uint128_t state = (__uint128_t)hash.high << 64 | hash.low;
    for (size_t i = 0; i < size; i++) state = (state ^ ((const unsigned char *)bytes)[i]) * prime;
    return (Hash){(uint64_t)(state >> 64), (uint64_t)state};
}

void file_stem(const char *name, Hash hash, char stem[NAME_MAX]) {
    size_t length = strnlen(name, STEM_NAME_BYTES);
    for (size_t i = 0; i < length; i++)
        stem[i] = isalnum((unsigned char)name[i]) ? name[i] : (char)'_';
    snprintf(stem + length, NAME_MAX - length, "-%016" PRIx64, hash.high ^ hash.low);
}

bool make_folders(const char *path) {
    char part[PATH_MAX];
    if (!*path || snprintf(part, sizeof part, "%s/", path) >= (int)sizeof part) return false;
    for (char *slash = part; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        if (mkdir(part, S_IRWXU) != 0 && access(part, F_OK) != 0) return false;
    }
    return true;
}

bool file_size_is_allowed(size_t size) {
    struct rlimit most;
    return getrlimit(RLIMIT_FSIZE, &most) != 0 || size <= most.rlim_cur;
}

char *read_and_close(int file, size_t *size) {
    struct stat status;
    char *bytes = NULL;
    if (fstat(file, &status) == 0 && S_ISREG(status.st_mode)) {
        *size = (size_t)status.st_size;
        bytes = calloc(1, *size + 1);
    }
    if (bytes && read(file, bytes, *size) != (ssize_t)*size) {
        free(bytes);
        bytes = NULL;
    }
    close(file);
    return bytes;
}

static void find_folder(void) {
    const char *chosen = getenv("COCL_CACHE_LIMIT"), *suffix = NULL, *root = cache_root(&suffix);
    if (chosen && *chosen && !parse_size(chosen, &limit))
        fprintf(stderr, "cocl: ignoring COCL_CACHE_LIMIT=%s, which is not a number\n", chosen);
    if (!root || limit == 0 ||
        snprintf(folder, sizeof folder, "%s%s/kernels", root, suffix) >= (int)sizeof folder)
        *folder = '\0';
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

static Header header_for(Hash key, const void *bytes, size_t size) {
    return (Header){"cocl-1\n", key, hash_bytes(HASH_START, bytes, size), size};
}

unsigned char *cache_load(const char *name, Hash key, size_t *size) {
    if (!has_folder()) return NULL;
    char path[PATH_MAX];
    entry_path(name, key, path);
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (file < 0) return NULL;
    struct stat status;
    if (fstat(file, &status) != 0 || status.st_uid != geteuid() ||
        status.st_mode & (S_IWGRP | S_IWOTH)) {
        close(file);
        return NULL;
    }
    futimens(file, NULL);
    char *bytes = read_and_close(file, size);
    if (bytes && *size > sizeof(Header)) {
        *size -= sizeof(Header);
        Header expected = header_for(key, bytes + sizeof(Header), *size);
        if (memcmp(bytes, &expected, sizeof expected) == 0)
            return memmove(bytes, bytes + sizeof(Header), *size);
    }
    free(bytes);
    return NULL;
}

static int oldest_first(const void *left, const void *right) {
    const struct timespec *a = &((const Entry *)left)->used, *b = &((const Entry *)right)->used;
    if (a->tv_sec != b->tv_sec) return a->tv_sec < b->tv_sec ? -1 : 1;
    return (a->tv_nsec > b->tv_nsec) - (a->tv_nsec < b->tv_nsec);
}

// Lists the entries, and removes the temporary files of writers that died.
static Entry *list_entries(DIR *directory, size_t *count) {
    Entry *entries = NULL;
    size_t capacity = 0;
    for (const struct dirent *item; (item = readdir(directory));) {
        struct stat status;
        if (fstatat(dirfd(directory), item->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) continue;
        const char *suffix = strrchr(item->d_name, '.');
        if (!suffix && strncmp(item->d_name, TEMPORARY_PREFIX, strlen(TEMPORARY_PREFIX)) == 0 &&
            time(NULL) - status.st_mtime > ABANDONED_SECONDS)
            unlinkat(dirfd(directory), item->d_name, 0);
        if (!suffix || strcmp(suffix, ENTRY_SUFFIX) != 0) continue;
        if (*count == capacity) {
            Entry *grown = realloc(entries, (capacity = 2 * capacity + 64) * sizeof *grown);
            if (!grown) break;
            entries = grown;
        }
        Entry *entry = &entries[(*count)++];
        *entry = (Entry){.used = status.st_mtim, .size = (size_t)status.st_size};
        snprintf(entry->name, sizeof entry->name, "%s", item->d_name);
    }
    return entries;
}

static void trim(size_t keep) {
    DIR *directory = opendir(folder);
    if (!directory) return;
    size_t count = 0, total = 0;
    Entry *entries = list_entries(directory, &count);
    for (size_t i = 0; i < count; i++) total += entries[i].size;
    if (total > keep) qsort(entries, count, sizeof *entries, oldest_first);
    for (size_t i = 0; i < count && total > keep; i++) {
        unlinkat(dirfd(directory), entries[i].name, 0);
        total -= entries[i].size;
    }
    free(entries);
    closedir(directory);
}

// Reading the folder is slow, so each trim makes room for a share of the limit.
static void make_room(size_t size) {
    static atomic_size_t room;
    size_t left = room;
    if (left < size) {
        left = size > limit / TRIMS_PER_LIMIT ? size : limit / TRIMS_PER_LIMIT;
        trim(limit - left);
    }
    room = left - size;
}

bool cache_is_writable(void) {
    return has_folder() && make_folders(folder) && access(folder, W_OK) == 0;
}

void cache_store(const char *name, Hash key, const unsigned char *bytes, size_t size) {
    Header header = header_for(key, bytes, size);
    size_t total = sizeof header + size;
    if (!cache_is_writable() || total > limit || !file_size_is_allowed(total)) return;
    make_room(total);
    char temporary[PATH_MAX], path[PATH_MAX];
    snprintf(temporary, sizeof temporary, "%s/" TEMPORARY_PREFIX "XXXXXX", folder);
    entry_path(name, key, path);
    int file = mkostemp(temporary, O_CLOEXEC);
    if (file < 0) return;
    struct iovec parts[] = {{&header, sizeof header}, {(void *)bytes, size}};
    bool written = writev(file, parts, sizeof parts / sizeof *parts) == (ssize_t)total;
    if (close(file) != 0 || !written || rename(temporary, path) != 0) unlink(temporary);
}
