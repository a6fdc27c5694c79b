// Hashes of bytes and text, for the keys and checksums of caches and for hash tables. They come
// from xxHash, which is fast but not cryptographic. Their values may change from one release of
// cocl to the next, so anything that an image or object must keep uses image/abi.h's hash instead.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t high, low;
} Hash;

// Each adds one item to the hash of the items before it. Start from HASH_START. Where one item ends
// and the next begins counts, so "ab", "c" differs from "a", "bc".
#define HASH_START ((Hash){0, 0})
Hash hash_bytes(Hash hash, const void *bytes, size_t size);
Hash hash_text(Hash hash, const char *text);

// Shorter and quicker, for one text.
uint64_t short_hash(const char *text);
