// Computes hashes with xxHash's XXH3. The library is compiled into this file from its header, so
// that users' programs need no further shared library.
#include "util/hash.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

// Chaining through XXH3's seed would carry over only 64 bits.
Hash hash_bytes(Hash hash, const void *bytes, size_t size) {
    XXH128_hash_t item = XXH3_128bits(bytes, size);
    const uint64_t both[] = {hash.high, hash.low, item.high64, item.low64};
    XXH128_hash_t joined = XXH3_128bits(both, sizeof both);
    return (Hash){joined.high64, joined.low64};
}

Hash hash_text(Hash hash, const char *text) { return hash_bytes(hash, text, strlen(text)); }

uint64_t short_hash(const char *text) { return XXH3_64bits(text, strlen(text)); }
