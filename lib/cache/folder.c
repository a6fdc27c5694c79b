// Finds the folders of cocl's disk caches, and keeps them from growing without end. A cache sets a
// file's modification time whenever it uses the file, so the oldest is the least recently used.
#include "cache/folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "util/text.h"
#include "util/vector.h"

enum { ABANDONED_SECONDS = 3600 };

typedef struct {
    char name[NAME_MAX + 1];
    struct timespec used;
    size_t size;
} CachedFile;
typedef VECTOR(CachedFile) CachedFiles;

bool cache_folder(const char *name, char *path, size_t size) {
    const char *root = getenv("COCL_CACHE_DIR"), *base = getenv("XDG_CACHE_HOME"), *below = "";
    if (!root || !*root) {
        bool has_base = base && *base == '/';
        root = has_base ? base : getenv("HOME");
        below = has_base ? "/cocl" : "/.cache/cocl";
    }
    return root && *root && (size_t)snprintf(path, size, "%s%s/%s", root, below, name) < size;
}

static int oldest_first(const void *left, const void *right) {
    const struct timespec *a = &((const CachedFile *)left)->used,
                          *b = &((const CachedFile *)right)->used;
    if (a->tv_sec != b->tv_sec) return a->tv_sec < b->tv_sec ? -1 : 1;
    return (a->tv_nsec > b->tv_nsec) - (a->tv_nsec < b->tv_nsec);
}

static bool is_abandoned(const char *name, const struct stat *status) {
    return starts_with(name, UNFINISHED_PREFIX) && !strchr(name, '.') &&
           time(NULL) - status->st_mtime > ABANDONED_SECONDS;
}

// Removes the abandoned files as it goes.
static CachedFiles list_files(DIR *directory, const char *pattern) {
    CachedFiles files = {0};
    for (const struct dirent *item; (item = readdir(directory));) {
        struct stat status;
        if (fstatat(dirfd(directory), item->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) continue;
        if (is_abandoned(item->d_name, &status)) unlinkat(dirfd(directory), item->d_name, 0);
        if (fnmatch(pattern, item->d_name, FNM_EXTMATCH) != 0) continue;
        CachedFile file = {.used = status.st_mtim, .size = (size_t)status.st_size};
        snprintf(file.name, sizeof file.name, "%s", item->d_name);
        if (!TRY_PUSH(files, file)) break;
    }
    return files;
}

void evict_oldest(const char *folder, const char *pattern, size_t most_bytes, size_t most_files) {
    DIR *directory = opendir(folder);
    if (!directory) return;
    CachedFiles files = list_files(directory, pattern);
    size_t total = 0;
    for (size_t i = 0; i < files.count; i++) total += files.items[i].size;
    if (files.count) qsort(files.items, files.count, sizeof *files.items, oldest_first);
    for (size_t i = 0; i < files.count && (total > most_bytes || files.count - i > most_files);
         i++) {
        unlinkat(dirfd(directory), files.items[i].name, 0);
        total -= files.items[i].size;
    }
    free(files.items);
    closedir(directory);
}
