// Whole files and folders, over the system's own calls. Descriptors are opened close-on-exec, since
// another thread of the user's program may start a process at any moment.
#include "util/files.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "util/vector.h"

bool exists(const char *path) { return access(path, F_OK) == 0; }

bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_regular_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool is_private(const struct stat *status) {
    return status->st_uid == geteuid() && !(status->st_mode & (S_IWGRP | S_IWOTH));
}

// A pipe or a file in /proc states no size, so the stated one is only a first guess.
static char *read_rest(int file, size_t *size) {
    struct stat status;
    if (fstat(file, &status) != 0) return NULL;
    // A device such as /dev/zero has no end, and so counts as empty.
    bool is_at_end = S_ISCHR(status.st_mode) && !isatty(file);
    size_t length = 0, capacity = (size_t)status.st_size + 2;
    char *bytes = malloc(capacity);
    while (bytes && !is_at_end && try_grow((void *)&bytes, length + 1, &capacity, 1)) {
        ssize_t count = read(file, bytes + length, capacity - length - 1);
        if (count < 0 && errno != EINTR) break;
        if (count > 0) length += (size_t)count;
        is_at_end = count == 0;
    }
    if (!bytes || !is_at_end) {
        free(bytes);
        return NULL;
    }
    bytes[length] = '\0';
    if (size) *size = length;
    return bytes;
}

char *read_and_close(int file, size_t *size) {
    char *bytes = read_rest(file, size);
    close(file);
    return bytes;
}

char *read_file(const char *path, size_t *size) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    return file < 0 ? NULL : read_and_close(file, size);
}

bool file_size_is_allowed(size_t size) {
    struct rlimit most;
    if (getrlimit(RLIMIT_FSIZE, &most) != 0 || size <= most.rlim_cur) return true;
    errno = EFBIG;
    return false;
}

bool write_all(int file, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = write(file, (const char *)bytes + done, size - done);
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) done += (size_t)count;
    }
    return true;
}

bool write_file(const char *path, const void *bytes, size_t size) {
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (file < 0) return false;
    struct stat status;
    bool is_regular = fstat(file, &status) == 0 && S_ISREG(status.st_mode);
    bool is_written = (!is_regular || file_size_is_allowed(size)) && write_all(file, bytes, size);
    if (close(file) == 0 && is_written) return true;
    int reason = errno;
    // The path may be a link, such as /dev/stdout, which must stay.
    if (lstat(path, &status) == 0 && S_ISREG(status.st_mode)) unlink(path);
    errno = reason;
    return false;
}

bool make_folders(const char *path, mode_t mode) {
    char part[PATH_MAX];
    if (!*path || snprintf(part, sizeof part, "%s/", path) >= (int)sizeof part) {
        errno = *path ? ENAMETOOLONG : ENOENT;
        return false;
    }
    for (char *slash = part; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        if (mkdir(part, mode) != 0 && !is_folder(part)) return false;
    }
    return true;
}

bool make_temporary_folder(char path[PATH_MAX]) {
    const char *parent = getenv("TMPDIR");
    char absolute[PATH_MAX];
    if (parent && *parent != '/') parent = realpath(parent, absolute);
    if (!parent || !is_folder(parent) || access(parent, W_OK) != 0) parent = "/tmp";
    return snprintf(path, PATH_MAX, "%s/cocl-XXXXXX", parent) < PATH_MAX && mkdtemp(path);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

void remove_tree(const char *path) { nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS); }
