// Guards the folder in which PoCL keeps its own builds, which processes share. A lock is one byte
// of an empty file in that folder. The system lets it go if its holder dies.
#include "runtime/build/driver_cache.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "runtime/build/builder.h"
#include "util/files.h"
#include "util/text.h"

// The holder may have been stopped, as by a debugger, so the wait has an end.
enum { POLL_MICROSECONDS = 5000, MOST_POLLS = 60000 };

static char folder[PATH_MAX - NAME_MAX];
static Hash settings_hash;

static void find_folder(void) {
    const char *chosen = getenv("POCL_CACHE_DIR"), *base = getenv("XDG_CACHE_HOME"),
               *home = getenv("HOME");
    if (chosen)
        snprintf(folder, sizeof folder, "%s", chosen);
    else if (base && *base)
        snprintf(folder, sizeof folder, "%s/pocl", base);
    else
        snprintf(folder, sizeof folder, "%s/%spocl", home ? home : "/tmp", home ? ".cache/" : "");
    settings_hash = hash_text(HASH_START, folder);
    for (const char *const *variable = builders_environment(); *variable; variable++)
        if (starts_with(*variable, "POCL_")) settings_hash = hash_text(settings_hash, *variable);
}

static void read_settings(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_folder);
}

// PoCL goes by the preprocessed source, so comments must not count.
uint32_t driver_cache_lock_number(const char *name, const char *source) {
    size_t length = strlen(source);
    for (const char *comment = source; (comment = strstr(comment, "//"));) {
        size_t comment_length = strcspn(comment, "\n");
        length -= comment_length;
        comment += comment_length;
    }
    return (uint32_t)(hash_text(HASH_START, name).low + length) % INT32_MAX;
}

int driver_cache_lock(uint32_t number) {
    char path[PATH_MAX];
    read_settings();
    snprintf(path, sizeof path, "%s/cocl.lock", folder);
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, S_IRUSR | S_IWUSR);
    struct flock byte = {.l_type = F_WRLCK, .l_start = number, .l_len = 1};
    for (int polls = 0; polls < MOST_POLLS && fcntl(file, F_OFD_SETLK, &byte) != 0 &&
                        (errno == EAGAIN || errno == EACCES);
         polls++)
        usleep(POLL_MICROSECONDS);
    return file;
}

void driver_cache_unlock(int lock) {
    if (lock < 0) return;
    // Closing is not enough if the program has forked meanwhile.
    fcntl(lock, F_OFD_SETLK, &(struct flock){.l_type = F_UNLCK});
    close(lock);
}

bool driver_cache_has_room(size_t size) {
    struct statvfs disk;
    read_settings();
    return file_size_is_allowed(size) &&
           (statvfs(folder, &disk) != 0 || !disk.f_blocks || disk.f_bavail * disk.f_frsize >= size);
}

Hash hash_driver_settings(Hash hash) {
    read_settings();
    return hash_bytes(hash, &settings_hash, sizeof settings_hash);
}
