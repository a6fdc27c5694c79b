// Lists of included files, in make's syntax.
#pragma once

#include "plan.h"

// The flags that make Clang write such a list.
void add_dependency_flags(Words *command, const char *path);
// Adds the files of such a list that `files` lacks. A missing list is empty.
void read_dependencies(const char *path, Words *files);
// Ends the process if one of them is NVIDIA's, found in a folder that Clang always searches.
void refuse_nvidia_headers(const Step *step, Words files);
void write_dependencies(const Options *options, const Step *step, Words files);
