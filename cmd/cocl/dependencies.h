// Lists of the files that a source includes, in make's syntax, as Clang writes them and as build
// tools read them.
#pragma once

#include "plan.h"

// The flags that make Clang write such a list.
void add_dependency_flags(Words *command, const char *path);
// Adds the files of such a list that `files` lacks. A missing list is empty.
void read_dependencies(const char *path, Words *files);
void write_dependencies(const Options *options, const BuildStep *step, Words files);

// Such a list also has the files that __has_include found. These flags make Clang write, one a
// line, only those that were included.
void add_inclusion_flags(Words *command, const char *path);
// Ends the process if one of those is NVIDIA's, found in a folder that Clang always searches.
void refuse_nvidia_headers(const BuildStep *step, const char *inclusions);
