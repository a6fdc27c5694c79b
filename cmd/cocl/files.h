// The parts of a path, and the search for a program. The compiler's files include this for util's
// whole-file functions too.
#pragma once

#include "util/tool/io.h"

const char *file_name(const char *path);    // "a/b.cu" gives "b.cu"
const char *folder_of(const char *path);    // "a"
const char *extension_of(const char *path); // ".cu"
const char *without_extension(const char *path);
const char *absolute_path(const char *path);

// A program's path, looked up in PATH unless it has a slash; NULL if there is none.
const char *find_program(const char *name);
