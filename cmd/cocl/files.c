// Paths are bytes: nothing here interprets their encoding.
#include "files.h"

#include "image/abi.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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

const char *file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *folder_of(const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash) return ".";
    return slash == path ? "/" : copy_text(path, (size_t)(slash - path));
}

const char *extension_of(const char *path) {
    const char *dot = strrchr(file_name(path), '.');
    return dot ? dot : "";
}

const char *without_extension(const char *path) {
    return copy_text(path, strlen(path) - strlen(extension_of(path)));
}

const char *absolute_path(const char *path) {
    if (*path == '/') return path;
    const char *here = get_current_dir_name();
    if (!here) die("can't find the current folder: %s", strerror(errno));
    return format("%s/%s", here, path);
}

static bool is_program(const char *path) { return access(path, X_OK) == 0 && !is_folder(path); }

const char *find_program(const char *name) {
    if (strchr(name, '/')) return is_program(name) ? name : NULL;
    const char *folders = getenv("PATH");
    for (const char *at = folders ? folders : "/usr/bin:/bin"; *at;) {
        size_t length = strcspn(at, ":");
        const char *path = format("%.*s/%s", (int)length, at, name);
        if (length && is_program(path)) return path;
        at += length + (at[length] != '\0');
    }
    return NULL;
}

bool try_read(const char *path, Text *contents) {
    FILE *file = fopen(path, "rbe");
    if (!file) return false;
    char block[1 << 16];
    *contents = (Text){0};
    append_bytes(contents, "", 0);
    for (size_t length; (length = fread(block, 1, sizeof block, file)) > 0;)
        append_bytes(contents, block, length);
    bool whole = !ferror(file);
    return fclose(file) == 0 && whole;
}

Text read_whole(const char *path) {
    Text contents = {0};
    if (!try_read(path, &contents)) die("can't read %s: %s", path, strerror(errno));
    return contents;
}

void write_whole(const char *path, const char *bytes, size_t length) {
    bool standard = !path || equal(path, "-");
    FILE *file = standard ? stdout : fopen(path, "wbe");
    if (!file || fwrite(bytes, 1, length, file) != length ||
        (standard ? fflush(file) : fclose(file)) != 0)
        die("can't write %s: %s", standard ? "the output" : path, strerror(errno));
}

void write_text(const char *path, const char *text) { write_whole(path, text, strlen(text)); }

bool make_folders(const char *path, unsigned mode) {
    for (const char *at = path; (at = strchr(at + 1, '/'));)
        mkdir(copy_text(path, (size_t)(at - path)), mode);
    return mkdir(path, mode) == 0 || is_folder(path);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

void remove_tree(const char *path) { nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS); }

uint64_t hash_text(const char *text) { return kernel_id(text); }
