// An entry is a file of NUL-terminated fields, named by the hash of its key and written by rename.
// It is used only if its key is the same, the headers that it read from disk still have the same
// contents, and the compiler, if there is one here, is the one that wrote it.
#include "image/abi.h"
#include "image/cache_folder.h"
#include "rtc/compiler.h"
#include "rtc/program.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { KEY, COMPILER, HEADERS, HEADER_HASHES, LOG, NAMES, IMAGE, CHECKSUM, FIELD_COUNT };

static const char *entry_path(Pool *pool, const char *key) {
    const char *suffix = NULL, *root = cache_root(&suffix);
    return root ? pool_format(pool, "%s%s/nvrtc/%016llx", root, suffix, kernel_id(key)) : NULL;
}

// Installing or building cocl writes all its headers, so the prelude stands for them.
static const char *compiler_state(Pool *pool) {
    const char *compiler = find_compiler(pool);
    struct stat program, prelude;
    if (!compiler || stat(compiler, &program) != 0) return NULL;
    int folder = (int)(strrchr(compiler, '/') - compiler);
    if (stat(pool_format(pool, "%.*s/../include/cocl/detail/prelude.h", folder, compiler),
             &prelude) != 0)
        return "";
    return pool_format(pool, "%jd %jd %jd", (intmax_t)program.st_size, (intmax_t)program.st_mtime,
                       (intmax_t)prelude.st_mtime);
}

static const char *header_hashes(Pool *pool, const char *paths) {
    List hashes = {0};
    for (const char *end = NULL; (end = strchr(paths, '\n')); paths = end + 1) {
        const char *text =
            pool_read(pool, pool_format(pool, "%.*s", (int)(end - paths), paths), NULL);
        pool_add(pool, &hashes, text ? pool_format(pool, "%llx", kernel_id(text)) : "missing");
    }
    return pool_join(pool, hashes, ' ');
}

static const char *checksum(Pool *pool, const char *const *fields) {
    unsigned long long sum = 0;
    for (int i = 0; i < CHECKSUM; i++) sum = 31 * sum + kernel_id(fields[i]);
    return pool_format(pool, "%llx", sum);
}

bool cache_find(Pool *pool, const char *key, Result *result) {
    size_t size = 0, at = 0;
    const char *path = entry_path(pool, key), *fields[FIELD_COUNT];
    const char *entry = path ? pool_read(pool, path, &size) : NULL;
    for (int i = 0; i < FIELD_COUNT; i++) {
        if (!entry || at >= size) return false;
        fields[i] = entry + at;
        at += strlen(fields[i]) + 1;
    }
    const char *compiler = compiler_state(pool);
    if (strcmp(fields[CHECKSUM], checksum(pool, fields)) != 0 || strcmp(fields[KEY], key) != 0 ||
        (compiler && strcmp(fields[COMPILER], compiler) != 0) ||
        strcmp(fields[HEADER_HASHES], header_hashes(pool, fields[HEADERS])) != 0)
        return false;
    *result = (Result){.log = fields[LOG],
                       .image = fields[IMAGE],
                       .names = fields[NAMES],
                       .headers = fields[HEADERS]};
    return true;
}

void cache_store(Pool *pool, const char *key, const Result *result) {
    const char *path = entry_path(pool, key), *compiler = compiler_state(pool);
    if (!path || !compiler) return;
    const char *fields[FIELD_COUNT] = {
        [KEY] = key,
        [COMPILER] = compiler,
        [HEADERS] = result->headers,
        [HEADER_HASHES] = header_hashes(pool, result->headers),
        [LOG] = result->log,
        [NAMES] = result->names,
        [IMAGE] = result->image,
    };
    fields[CHECKSUM] = checksum(pool, fields);
    size_t size = 0;
    for (int i = 0; i < FIELD_COUNT; i++) size += strlen(fields[i]) + 1;
    const char *entry = pool_join(pool, (List){fields, FIELD_COUNT}, '\0');
    const char *unfinished = pool_format(pool, "%s.%d", path, gettid());
    if (pool->failed) return;
    if (!write_file(pool, unfinished, entry, size) || rename(unfinished, path) != 0)
        unlink(unfinished);
}
