// Reads and writes whole files for the command-line tools, which end with a message when they
// can't.
#pragma once

#include "util/files.h"
#include "util/tool/tool.h"

// The second ends the process when the file can't be read.
bool try_read(const char *path, Text *contents);
Text read_whole(const char *path);
// These write to standard output when the path is NULL or "-".
void write_whole(const char *path, const char *bytes, size_t length);
void write_text(const char *path, const char *text);
