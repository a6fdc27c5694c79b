// Compiles a program for NVRTC. It writes the source and headers into a folder under their own
// names, so that diagnostics and includes work as they would for files, and has cocl compile it
// there. A name expression, by which the caller asks for a kernel's mangled name, becomes a
// function that returns its address; cmd/cocl/run_time.c reads the name from that.
#include "jit/compiler.h"
#include "libraries/rtc/program.h"
#include "util/files.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

static const char *whole_source(Arena *arena, const RtcProgram *program) {
    Strings lines = {0};
    arena_add(arena, &lines, program->source);
    // Device code may not name a kernel, but may use a constant that does.
    for (size_t i = 0; i < program->expressions.count; i++) {
        arena_add(arena, &lines, "\n#line 1 \"name expression\"");
        arena_add(arena, &lines,
                  arena_format(arena, "constexpr auto __cocl_address_%zu = %s;", i,
                               program->expressions.items[i]));
        arena_add(arena, &lines,
                  arena_format(arena,
                               "extern \"C\" __device__ const void *__cocl_name_%zu() {"
                               " return (const void *)__cocl_address_%zu; }",
                               i, i));
    }
    return arena_join(arena, lines, '\n');
}

typedef struct {
    const RtcProgram *program;
    const char *source;
    Strings flags;
} CompileRequest;

static Hash hash_list(Hash hash, Strings list) {
    hash = hash_bytes(hash, &list.count, sizeof list.count);
    for (size_t i = 0; i < list.count; i++) hash = hash_text(hash, list.items[i]);
    return hash;
}

static Hash key_of(const CompileRequest *request) {
    const RtcProgram *program = request->program;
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
static const char *source_folder(Arena *arena, const RtcProgram *program, const char *root) {
    size_t depth = count_parents(program->name);
    for (size_t i = 0; i < program->header_names.count; i++) {
        size_t parents = count_parents(program->header_names.items[i]);
        if (parents > depth) depth = parents;
    }
    for (size_t i = 0; i <= depth; i++) root = arena_format(arena, "%s/source", root);
    return root;
}

// Under a name that cocl takes neither for a flag nor for a path outside the folder.
static const char *source_name(Arena *arena, const RtcProgram *program) {
    const char *name = program->name;
    return arena_format(arena, "%s%s",
                        *name == '/'                   ? "."
                        : *name == '-' || *name == '@' ? "./"
                                                       : "",
                        name);
}

// A name may have folders in it.
static bool write_source(Arena *arena, const char *folder, const char *name, const char *text) {
    const char *path = arena_format(arena, "%s/%s", folder, name), *slash = strrchr(path, '/');
    return slash && make_folders(arena_format(arena, "%.*s", (int)(slash - path), path), S_IRWXU) &&
           write_file(path, text, strlen(text));
}

static bool write_sources(Arena *arena, const RtcProgram *program, const char *folder,
                          const char *source) {
    bool written = make_folders(folder, S_IRWXU);
    for (size_t i = 0; i < program->headers.count; i++)
        written &=
            write_source(arena, folder, program->header_names.items[i], program->headers.items[i]);
    return written && write_source(arena, folder, program->name, source);
}

// Some clients, such as Numba, bring NVIDIA's headers for halves. Those expect NVRTC to have
// <nv/target> and their functions' bodies built in, unless they are told otherwise.
static void complete_half_headers(Arena *arena, Strings *arguments, const char *folder) {
    if (!exists(arena_format(arena, "%s/cuda_fp16.hpp", folder))) return;
    arena_add(arena, arguments, "-include=nv/target");
    arena_add(arena, arguments, "-D__FORCE_INCLUDE_CUDA_FP16_HPP_FROM_FP16_H__");
    arena_add(arena, arguments, "-D__FORCE_INCLUDE_CUDA_BF16_HPP_FROM_BF16_H__");
}

// The client's relative paths start from its own folder, `here`.
static Strings compiler_arguments(Arena *arena, const RtcProgram *program, Strings flags,
                                  const char *here) {
    Strings arguments = {0};
    arena_add(arena, &arguments, "-I.");
    for (size_t i = 0; i < flags.count; i++) {
        const char *flag = flags.items[i];
        bool is_path = i && strcmp(flags.items[i - 1], "-I") == 0;
        if (is_path && *flag != '/') flag = arena_format(arena, "%s/%s", here, flag);
        arena_add(arena, &arguments, flag);
        if (is_path) complete_half_headers(arena, &arguments, flag);
    }
    // An absolute name would lead out of the folder, to whatever the disk has there.
    for (size_t i = 0; i < program->header_names.count; i++) {
        const char *header = program->header_names.items[i];
        if (*header == '/')
            arena_add(arena, &arguments,
                      arena_format(arena, "--remap-file=%s;.%s", header, header));
    }
    const char *name = program->name, *slash = strrchr(name, '/');
    arena_add(arena, &arguments,
              arena_format(arena, "-I%s/%.*s", *name == '/' ? "" : here,
                           slash ? (int)(slash - name) : 0, name));
    arena_add(arena, &arguments, source_name(arena, program));
    return arguments;
}

// In-memory headers have relative paths. Those under `here` are recorded without it.
static const char *headers_on_disk(Arena *arena, char *listing, const char *here) {
    Strings headers = {0};
    size_t length = strlen(here);
    for (char *rest = NULL, *path = strtok_r(listing, "\n", &rest); path;
         path = strtok_r(NULL, "\n", &rest)) {
        if (*path != '/') continue;
        bool is_near = strncmp(path, here, length) == 0 && path[length] == '/';
        arena_add(arena, &headers, is_near ? path + length + strspn(path + length, "/") : path);
    }
    return arena_join(arena, headers, '\n');
}

static Result compile_in(Arena *arena, const char *root, const void *data) {
    const CompileRequest *request = data;
    const char *folder = source_folder(arena, request->program, root),
               *output = arena_format(arena, "%s/out", root);
    Result result = {.outcome = OUTCOME_MISHAP};
    if (!write_sources(arena, request->program, folder, request->source)) {
        result.log = arena_format(arena, "error: can't write the sources in %s\n", root);
        return result;
    }
    char here[PATH_MAX];
    if (!getcwd(here, sizeof here)) here[0] = '\0';
    Strings arguments = compiler_arguments(arena, request->program, request->flags, here);
    arena_add(arena, &arguments, "--nvrtc");
    arena_add(arena, &arguments, "--ptx");
    arena_add(arena, &arguments, arena_format(arena, "-o=%s", output));
    if (!run_compiler(arena, folder, arguments, &result.log)) {
        result.log = reword_missing_header(arena, request->program, result.log);
        result.outcome = blame_failure(arena, folder, arguments);
        return result;
    }
    char *listing = arena_read(arena, arena_format(arena, "%s.headers", output), NULL);
    result.names = arena_read(arena, arena_format(arena, "%s.names", output), NULL);
    result.image = arena_read(arena, output, NULL);
    if (result.image) result.image = declare_variables(arena, result.image);
    if (!listing || !result.names || !result.image) return result;
    result.headers = headers_on_disk(arena, listing, here);
    result.outcome = OUTCOME_DONE;
    return result;
}

nvrtcResult compile_program(RtcProgram *program, Strings flags) {
    static const nvrtcResult statuses[] = {
        [OUTCOME_DONE] = NVRTC_SUCCESS,
        [OUTCOME_BAD_INPUT] = NVRTC_ERROR_COMPILATION,
        [OUTCOME_BAD_OPTION] = NVRTC_ERROR_INVALID_OPTION,
        [OUTCOME_NO_COMPILER] = NVRTC_ERROR_BUILTIN_OPERATION_FAILURE,
        [OUTCOME_MISHAP] = NVRTC_ERROR_INTERNAL_ERROR,
    };
    Arena *arena = &program->result_arena;
    CompileRequest request = {program, whole_source(arena, program), flags};
    if (arena->failed) return NVRTC_ERROR_OUT_OF_MEMORY;
    program->result = obtain_result(arena, "nvrtc", key_of(&request), compile_in, &request);
    return statuses[program->result.outcome];
}
