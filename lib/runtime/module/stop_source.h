// A kernel that is queued behind one that may fail must do nothing if that one has failed. Such a
// variant starts by testing the stream's stop word (queue/stop.h).
#pragma once

#include <stdio.h>

#include "runtime/module/variant.h"

// Writes a form's source, with what makes its kernel test the word, and set it if it can fail.
// Gives false if that failed.
bool stop_write_source(FILE *text, const char *source, const Variant *variant, uint64_t id);
// Where the kernel's first statement starts in a form's source, or NULL.
const char *kernel_body(const char *source);
