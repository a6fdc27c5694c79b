// The disk cache of built programs, and of what was compiled or linked at run time. It needs no
// lock, and any failure only costs a rebuild.
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    uint64_t high, low;
} Hash;

// 128-bit FNV-1a. Start from HASH_START.
#define HASH_START ((Hash){0x6c62272e07bb0142, 0x62b821756295c58d})
Hash hash_bytes(Hash hash, const void *bytes, size_t size);
// Takes in the NUL too, so that a list of texts has one reading.
static inline Hash hash_text(Hash hash, const char *text) {
    return hash_bytes(hash, text, strlen(text) + 1);
}

// The entry's bytes, to be freed, or NULL.
unsigned char *cache_load(const char *name, Hash key, size_t *size);
bool cache_is_writable(void);
void cache_store(const char *name, Hash key, const unsigned char *bytes, size_t size);

// A file name made of a kernel's name and a hash.
void file_stem(const char *name, Hash hash, char stem[NAME_MAX]);
// Makes a folder and its parents. Those that it makes are private to the user.
bool make_folders(const char *path);
// Whether RLIMIT_FSIZE allows it. To write past that limit ends the process.
bool file_size_is_allowed(size_t size);
// The whole of an open file with a NUL after it, to be freed, or NULL. Closes the file.
char *read_and_close(int file, size_t *size);
