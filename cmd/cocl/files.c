// Takes paths apart, and looks for programs in PATH. Paths are bytes: nothing here interprets their
// encoding.
#include "files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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
