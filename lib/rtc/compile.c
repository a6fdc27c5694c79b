// Writes a program and its headers into a folder under their own names, so that diagnostics and
// includes work as they would for files, and has cocl compile it there. A name expression becomes
// a function that returns its address; cmd/cocl/run_time.c reads the name from that.
#include "rtc/compiler.h"
#include "rtc/program.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

static const char *whole_source(Pool *pool, const Program *program) {
    List lines = {0};
    pool_add(pool, &lines, program->source);
    // Device code may not name a kernel, but may use a constant that does.
    for (size_t i = 0; i < program->expressions.count; i++) {
        pool_add(pool, &lines, "\n#line 1 \"name expression\"");
        pool_add(pool, &lines,
                 pool_format(pool, "constexpr auto __cocl_address_%zu = %s;", i,
                             program->expressions.items[i]));
        pool_add(pool, &lines,
                 pool_format(pool,
                             "extern \"C\" __device__ const void *__cocl_name_%zu() {"
                             " return (const void *)__cocl_address_%zu; }",
                             i, i));
    }
    return pool_join(pool, lines, '\n');
}

typedef struct {
    const Program *program;
    const char *source;
    List flags;
} Request;

static Hash hash_list(Hash hash, List list) {
    hash = hash_bytes(hash, &list.count, sizeof list.count);
    for (size_t i = 0; i < list.count; i++) hash = hash_text(hash, list.items[i]);
    return hash;
}

static Hash key_of(const Request *request) {
    const Program *program = request->program;
    Hash key = hash_text(hash_text(HASH_START, program->name), request->source);
    key = hash_list(key, request->flags);
    return hash_list(hash_list(key, program->header_names), program->headers);
}

static size_t count_parents(const char *name) {
    size_t count = 0;
    for (; (name = strstr(name, "..")); name += 2) count++;
    return count;
}

// A folder so deep in `root` that no name with ".." leads out of that.
static const char *source_folder(Pool *pool, const Program *program, const char *root) {
    size_t depth = count_parents(program->name);
    for (size_t i = 0; i < program->header_names.count; i++) {
        size_t parents = count_parents(program->header_names.items[i]);
        if (parents > depth) depth = parents;
    }
    for (size_t i = 0; i <= depth; i++) root = pool_format(pool, "%s/source", root);
    return root;
}

// Under a name that cocl takes neither for a flag nor for a path outside the folder.
static const char *source_name(Pool *pool, const Program *program) {
    const char *name = program->name;
    return pool_format(pool, "%s%s",
                       *name == '/'                   ? "."
                       : *name == '-' || *name == '@' ? "./"
                                                      : "",
                       name);
}

static bool write_sources(Pool *pool, const Program *program, const char *folder,
                          const char *source) {
    bool written = write_file(pool, pool_format(pool, "%s/.log", folder), "", 0);
    for (size_t i = 0; i < program->headers.count; i++) {
        const char *text = program->headers.items[i];
        written &=
            write_file(pool, pool_format(pool, "%s/%s", folder, program->header_names.items[i]),
                       text, strlen(text));
    }
    return written && write_file(pool, pool_format(pool, "%s/%s", folder, program->name), source,
                                 strlen(source));
}

// The client's relative paths start from its own folder, `here`.
static List compiler_arguments(Pool *pool, const Program *program, List flags, const char *here) {
    List arguments = {0};
    pool_add(pool, &arguments, "-I.");
    for (size_t i = 0; i < flags.count; i++) {
        const char *flag = flags.items[i];
        if (i && strcmp(flags.items[i - 1], "-I") == 0 && *flag != '/')
            flag = pool_format(pool, "%s/%s", here, flag);
        pool_add(pool, &arguments, flag);
    }
    // An absolute name would lead out of the folder, to whatever the disk has there.
    for (size_t i = 0; i < program->header_names.count; i++) {
        const char *header = program->header_names.items[i];
        if (*header == '/')
            pool_add(pool, &arguments, pool_format(pool, "--remap-file=%s;.%s", header, header));
    }
    const char *name = program->name, *slash = strrchr(name, '/');
    pool_add(pool, &arguments,
             pool_format(pool, "-I%s/%.*s", *name == '/' ? "" : here,
                         slash ? (int)(slash - name) : 0, name));
    pool_add(pool, &arguments, source_name(pool, program));
    return arguments;
}

// In-memory headers have relative paths. Those under `here` are recorded without it.
static const char *headers_on_disk(Pool *pool, char *listing, const char *here) {
    List headers = {0};
    size_t length = strlen(here);
    for (char *rest = NULL, *path = strtok_r(listing, "\n", &rest); path;
         path = strtok_r(NULL, "\n", &rest)) {
        if (*path != '/') continue;
        bool is_near = strncmp(path, here, length) == 0 && path[length] == '/';
        pool_add(pool, &headers, is_near ? path + length + strspn(path + length, "/") : path);
    }
    return pool_join(pool, headers, '\n');
}

static Result compile_in(Pool *pool, const char *root, const void *data) {
    const Request *request = data;
    const char *folder = source_folder(pool, request->program, root),
               *output = pool_format(pool, "%s/out", root);
    Result result = {.outcome = OUTCOME_MISHAP};
    if (!write_sources(pool, request->program, folder, request->source)) {
        result.log = pool_format(pool, "error: can't write the sources in %s\n", root);
        return result;
    }
    char here[PATH_MAX];
    if (!getcwd(here, sizeof here)) here[0] = '\0';
    List arguments = compiler_arguments(pool, request->program, request->flags, here);
    pool_add(pool, &arguments, "--nvrtc");
    pool_add(pool, &arguments, "--ptx");
    pool_add(pool, &arguments, pool_format(pool, "-o=%s", output));
    if (!run_compiler(pool, folder, arguments, &result.log)) {
        // With --version, cocl checks its options and does no more.
        const char *ignored = NULL;
        pool_add(pool, &arguments, "--version");
        result.outcome = run_compiler(pool, folder, arguments, &ignored) ? OUTCOME_BAD_INPUT
                                                                         : OUTCOME_BAD_OPTION;
        return result;
    }
    char *listing = pool_read(pool, pool_format(pool, "%s.headers", output), NULL);
    result.names = pool_read(pool, pool_format(pool, "%s.names", output), NULL);
    result.image = pool_read(pool, output, NULL);
    if (!listing || !result.names || !result.image) return result;
    result.headers = headers_on_disk(pool, listing, here);
    result.outcome = OUTCOME_DONE;
    return result;
}

nvrtcResult compile_program(Program *program, List flags) {
    static const nvrtcResult statuses[] = {
        [OUTCOME_DONE] = NVRTC_SUCCESS,
        [OUTCOME_BAD_INPUT] = NVRTC_ERROR_COMPILATION,
        [OUTCOME_BAD_OPTION] = NVRTC_ERROR_INVALID_OPTION,
        [OUTCOME_NO_COMPILER] = NVRTC_ERROR_BUILTIN_OPERATION_FAILURE,
        [OUTCOME_MISHAP] = NVRTC_ERROR_INTERNAL_ERROR,
    };
    Pool *pool = &program->result_pool;
    Request request = {program, whole_source(pool, program), flags};
    if (pool->failed) return NVRTC_ERROR_OUT_OF_MEMORY;
    program->result = obtain_result(pool, "nvrtc", key_of(&request), compile_in, &request);
    return statuses[program->result.outcome];
}
