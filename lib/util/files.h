// Reads and writes whole files, and makes and removes folders. A function that fails gives false or
// NULL, and leaves the reason in errno.
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/stat.h>

bool exists(const char *path);
bool is_folder(const char *path);
bool is_regular_file(const char *path);
bool same_file(const char *a, const char *b);
// Whether it belongs to the user, and nobody else can write it.
bool is_private(const struct stat *status);

// A file's contents with a NUL after them, to be freed. `size` may be NULL.
char *read_file(const char *path, size_t *size);
// The same for the rest of an open file, which this closes.
char *read_and_close(int file, size_t *size);

// Whether RLIMIT_FSIZE allows it. To write past that limit ends the process.
bool file_size_is_allowed(size_t size);
// Creates or replaces a file. If it can't write it all, it leaves none behind.
bool write_file(const char *path, const void *bytes, size_t size);
// Writes to an open file, which stays open.
bool write_all(int file, const void *bytes, size_t size);

// Makes a folder and any missing parents, each with these permissions.
bool make_folders(const char *path, mode_t mode);
// Makes a new, private folder in $TMPDIR, or in /tmp if that can't be written. The path is
// absolute.
bool make_temporary_folder(char path[PATH_MAX]);
// Removes what it can of a folder and its contents, and follows no link.
void remove_tree(const char *path);
