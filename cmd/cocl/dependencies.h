// Lists of included files, in make's syntax.
#pragma once

#include "plan.h"

// The flags that make Clang write such a list.
void add_dependency_flags(Words *command, bool only_user_headers, const char *path);
// Adds the files of such a list that `files` lacks.
void read_dependencies(const char *path, Words *files);
void write_dependencies(const Options *options, const Step *step, Words files);
