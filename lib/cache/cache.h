// The disk cache of built programs, and of what was compiled or linked at run time. It needs no
// lock, and any failure only costs a rebuild.
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "util/hash.h"

// The entry's bytes, to be freed, or NULL.
unsigned char *cache_load(const char *name, Hash key, size_t *size);
bool cache_is_writable(void);
void cache_store(const char *name, Hash key, const unsigned char *bytes, size_t size);

// A file name made of a kernel's name and a hash.
void file_stem(const char *name, Hash hash, char stem[NAME_MAX]);
