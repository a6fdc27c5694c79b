// Paths and whole files.
#pragma once

#include "util/tool/tool.h"

bool exists(const char *path);
bool is_folder(const char *path);
bool is_regular_file(const char *path);
bool same_file(const char *a, const char *b);

const char *file_name(const char *path);    // "a/b.cu" gives "b.cu"
const char *folder_of(const char *path);    // "a"
const char *extension_of(const char *path); // ".cu"
const char *without_extension(const char *path);
const char *absolute_path(const char *path);

// A program's path, looked up in PATH unless it has a slash; NULL if there is none.
const char *find_program(const char *name);

// The second ends the process when the file can't be read.
bool try_read(const char *path, Text *contents);
Text read_whole(const char *path);
// Writes to standard output when the path is NULL or "-".
void write_whole(const char *path, const char *bytes, size_t length);
void write_text(const char *path, const char *text);

bool make_folders(const char *path, unsigned mode);
void remove_tree(const char *path);

uint64_t hash_text(const char *text);
