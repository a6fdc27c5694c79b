// A file is believed only if it is exactly the entry that storing its contents would write, and a
// damaged one can be replaced. $COCL_CACHE_DIR names a folder for this alone.
#include "target.h"

#include "cache/cache.h"
#include "util/files.h"

#include <fcntl.h>
#include <unistd.h>

static void check_stored(const char *path, const uint8_t *entry, size_t size) {
    size_t stored_size = 0;
    char *stored = read_file(path, &stored_size);
    REQUIRE(stored && stored_size == size && memcmp(stored, entry, size) == 0);
    free(stored);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char stem[NAME_MAX], path[PATH_MAX];
    file_stem("k", HASH_START, stem);
    REQUIRE(getenv("COCL_CACHE_DIR") && cache_is_writable());
    snprintf(path, sizeof path, "%s/kernels/%s.bin", getenv("COCL_CACHE_DIR"), stem);
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    REQUIRE(file >= 0 && write(file, data, size) == (ssize_t)size && close(file) == 0);

    size_t loaded_size = 0;
    unsigned char *loaded = cache_load("k", HASH_START, &loaded_size);
    if (loaded) {
        cache_store("k", HASH_START, loaded, loaded_size);
        check_stored(path, data, size);
        free(loaded);
    }
    if (!size) return 0;
    cache_store("k", HASH_START, data, size);
    loaded = cache_load("k", HASH_START, &loaded_size);
    REQUIRE(loaded && loaded_size == size && memcmp(loaded, data, size) == 0);
    free(loaded);
    return 0;
}
