// Keeps the results of run-time compiles and links in the disk cache. An entry is a row of
// NUL-terminated fields. It counts only while the headers that it read from disk have the same
// contents. Where the compiler works, only that compiler's successes are used again, since a
// failure may be for want of a header that has since appeared. Where it doesn't, any entry is
// better than none.
#include "jit/results.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "jit/compiler.h"
#include "util/files.h"

enum { OUTCOME, COMPILER, HEADERS, HEADER_HASHES, LOG, NAMES, IMAGE, FIELD_COUNT };

// Installing or building cocl writes all its headers, so the prelude stands for them.
static const char *compiler_state(Arena *arena) {
    const char *compiler = find_compiler(arena);
    struct stat program, prelude;
    if (!compiler || stat(compiler, &program) != 0) return "";
    int folder = (int)(strrchr(compiler, '/') - compiler);
    if (stat(arena_format(arena, "%.*s/../include/cocl/detail/prelude.h", folder, compiler),
             &prelude) != 0)
        return "";
    return arena_format(arena, "%jd %jd %jd", (intmax_t)program.st_size, (intmax_t)program.st_mtime,
                        (intmax_t)prelude.st_mtime);
}

static const char *header_hashes(Arena *arena, const char *paths) {
    Strings hashes = {0};
    for (const char *end = NULL; (end = strchr(paths, '\n')); paths = end + 1) {
        const char *text =
            arena_read(arena, arena_format(arena, "%.*s", (int)(end - paths), paths), NULL);
        Hash hash = text ? hash_text(HASH_START, text) : (Hash){0, 0};
        arena_add(arena, &hashes, arena_format(arena, "%" PRIx64 ".%" PRIx64, hash.high, hash.low));
    }
    return arena_join(arena, hashes, ' ');
}

static bool load(Arena *arena, const char *kind, Hash key, Result *result, const char **compiler) {
    size_t size = 0, count = 0;
    char *entry = (char *)cache_load(kind, key, &size);
    if (!entry) return false;
    const char *fields[FIELD_COUNT];
    for (size_t at = 0; at < size && count < FIELD_COUNT; at += strlen(entry + at) + 1)
        fields[count++] = arena_format(arena, "%s", entry + at);
    free(entry);
    if (count < FIELD_COUNT || arena->failed ||
        strcmp(fields[HEADER_HASHES], header_hashes(arena, fields[HEADERS])) != 0)
        return false;
    *result = (Result){(JitOutcome)(*fields[OUTCOME] - '0'), fields[LOG], fields[IMAGE],
                       fields[NAMES], fields[HEADERS]};
    *compiler = fields[COMPILER];
    return true;
}

static void store(Arena *arena, const char *kind, Hash key, Result result, const char *compiler) {
    const char *fields[FIELD_COUNT] = {
        [OUTCOME] = arena_format(arena, "%d", result.outcome),
        [COMPILER] = compiler,
        [HEADERS] = result.headers,
        [HEADER_HASHES] = header_hashes(arena, result.headers),
        [LOG] = result.log,
        [NAMES] = result.names,
        [IMAGE] = result.image,
    };
    size_t size = 0;
    for (int i = 0; i < FIELD_COUNT; i++) size += strlen(fields[i]) + 1;
    const char *entry = arena_join(arena, (Strings){fields, FIELD_COUNT}, '\0');
    if (!arena->failed) cache_store(kind, key, (const unsigned char *)entry, size);
}

// A dry run starts cocl, which needs LLVM's library, and has it look for Clang.
static bool compiler_works(Arena *arena, const char *folder) {
    const char *words[] = {"--dryrun", "--ptx", "-x", "cu", "/dev/null"}, *log = NULL;
    return run_compiler(arena, folder, (Strings){words, COUNT_OF(words)}, &log);
}

// With --version, cocl checks its options and does no more.
JitOutcome blame_failure(Arena *arena, const char *folder, Strings arguments) {
    const char *log = NULL;
    arena_add(arena, &arguments, "--version");
    return run_compiler(arena, folder, arguments, &log) ? OUTCOME_BAD_INPUT : OUTCOME_BAD_OPTION;
}

static Result run_attempt(Arena *arena, Attempt *attempt, const void *data) {
    Result result = {OUTCOME_MISHAP, .log = "error: can't make a temporary folder; set TMPDIR\n"};
    char folder[PATH_MAX];
    if (make_temporary_folder(folder)) {
        result = attempt(arena, folder, data);
        if (result.outcome != OUTCOME_DONE && result.outcome != OUTCOME_MISHAP &&
            !compiler_works(arena, folder))
            result.outcome = OUTCOME_NO_COMPILER;
        remove_tree(folder);
    }
    const char **texts[] = {&result.log, &result.image, &result.names, &result.headers};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (!*texts[i]) *texts[i] = "";
    return result;
}

Result obtain_result(Arena *arena, const char *kind, Hash key, Attempt *attempt, const void *data) {
    key = hash_text(key, COCL_VERSION);
    Result kept = {0};
    const char *compiler = compiler_state(arena), *writer = NULL;
    bool is_kept = load(arena, kind, key, &kept, &writer);
    if (is_kept && kept.outcome == OUTCOME_DONE && strcmp(writer, compiler) == 0) return kept;

    Result result = run_attempt(arena, attempt, data);
    if (result.outcome == OUTCOME_NO_COMPILER && is_kept) {
        if (kept.outcome != OUTCOME_DONE)
            kept.log =
                arena_format(arena, "%snote: that is from the cache, as no compiler runs here: %s",
                             kept.log, result.log);
        return kept;
    }
    if (result.outcome != OUTCOME_NO_COMPILER && result.outcome != OUTCOME_MISHAP)
        store(arena, kind, key, result, compiler);
    return result;
}
