// The disk cache keeps what is slow to make from one run of a program to the next: kernels that the
// OpenCL driver has built, and code that was compiled or linked at run time. An entry's key is a
// hash of all that its contents depend on; its name only helps people to find the file. The cache
// needs no lock, and any failure only costs a rebuild.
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
