// The entry points of NVRTC, the library that compiles CUDA source while a program runs. Each
// checks its arguments and copies in or out; compile.c does the work. Programs share nothing, so
// different threads may compile different ones.
#include "image/architectures.h"
#include "libraries/rtc/program.h"

#include <stdlib.h>
#include <string.h>

#define RESULT_NAME(name, value) [value] = #name,
static const char *const result_names[] = {__COCL_NVRTC_RESULTS(RESULT_NAME)};

const char *nvrtcGetErrorString(nvrtcResult result) {
    bool is_known = (size_t)result < COUNT_OF(result_names);
    return is_known ? result_names[result] : "NVRTC_ERROR unknown";
}

nvrtcResult nvrtcVersion(int *major, int *minor) {
    if (!major || !minor) return NVRTC_ERROR_INVALID_INPUT;
    *major = COCL_CUDA_MAJOR;
    *minor = COCL_CUDA_MINOR;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetNumSupportedArchs(int *count) {
    if (!count) return NVRTC_ERROR_INVALID_INPUT;
    *count = COUNT_OF(listed_architectures);
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetSupportedArchs(int *architectures) {
    if (!architectures) return NVRTC_ERROR_INVALID_INPUT;
    memcpy(architectures, listed_architectures, sizeof listed_architectures);
    return NVRTC_SUCCESS;
}

static bool all_present(int count, const char *const *texts) {
    for (int i = 0; i < count; i++)
        if (!texts || !texts[i]) return false;
    return count >= 0;
}

static void add_copy(RtcProgram *program, Strings *list, const char *text) {
    arena_add(&program->arena, list, arena_format(&program->arena, "%s", text));
}

nvrtcResult nvrtcCreateProgram(nvrtcProgram *program, const char *source, const char *name,
                               int header_count, const char *const *headers,
                               const char *const *header_names) {
    if (!program) return NVRTC_ERROR_INVALID_PROGRAM;
    if (!source || !all_present(header_count, headers) || !all_present(header_count, header_names))
        return NVRTC_ERROR_INVALID_INPUT;
    RtcProgram *made = calloc(1, sizeof *made);
    if (!made) return NVRTC_ERROR_OUT_OF_MEMORY;
    made->source = arena_format(&made->arena, "%s", source);
    made->name = arena_format(&made->arena, "%s", name && *name ? name : "default_program");
    made->result.log = "";
    for (int i = 0; i < header_count; i++) {
        add_copy(made, &made->headers, headers[i]);
        add_copy(made, &made->header_names, header_names[i]);
    }
    if (made->arena.failed) {
        nvrtcDestroyProgram(&made);
        return NVRTC_ERROR_OUT_OF_MEMORY;
    }
    *program = made;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcDestroyProgram(nvrtcProgram *program) {
    if (!program || !*program) return NVRTC_ERROR_INVALID_PROGRAM;
    arena_release(&(*program)->arena);
    arena_release(&(*program)->result_arena);
    free(*program);
    *program = NULL;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcAddNameExpression(nvrtcProgram program, const char *expression) {
    if (!program) return NVRTC_ERROR_INVALID_PROGRAM;
    if (!expression) return NVRTC_ERROR_INVALID_INPUT;
    if (program->result.image) return NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION;
    add_copy(program, &program->expressions, expression);
    return program->arena.failed ? NVRTC_ERROR_OUT_OF_MEMORY : NVRTC_SUCCESS;
}

nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int option_count,
                                const char *const *options) {
    if (!program) return NVRTC_ERROR_INVALID_PROGRAM;
    if (!all_present(option_count, options)) return NVRTC_ERROR_INVALID_INPUT;
    Arena *arena = &program->result_arena;
    arena_release(arena);
    program->result = (Result){.log = "", .names = ""};
    program->lowered_names = (Strings){0};

    Strings flags = {0};
    const char *unknown = translate_options(arena, option_count, options, &flags);
    if (unknown) {
        program->result.log =
            arena_format(arena, "error: the option '%s' is unknown or lacks its value\n", unknown);
        return NVRTC_ERROR_INVALID_OPTION;
    }
    program->wants_lto_ir = false;
    for (size_t i = 0; i < flags.count; i++)
        program->wants_lto_ir |= !strcmp(flags.items[i], LTO_FLAG);
    nvrtcResult status = compile_program(program, flags);
    for (const char *at = program->result.names, *end = NULL; at && (end = strchr(at, '\n'));
         at = end + 1)
        arena_add(arena, &program->lowered_names, arena_format(arena, "%.*s", (int)(end - at), at));
    if (arena->failed || program->arena.failed) status = NVRTC_ERROR_OUT_OF_MEMORY;
    if (status != NVRTC_SUCCESS) program->result.image = NULL;
    return status;
}

nvrtcResult nvrtcGetLoweredName(nvrtcProgram program, const char *expression, const char **name) {
    if (!program) return NVRTC_ERROR_INVALID_PROGRAM;
    if (!expression || !name) return NVRTC_ERROR_INVALID_INPUT;
    if (!program->result.image) return NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION;
    for (size_t i = 0; i < program->expressions.count && i < program->lowered_names.count; i++) {
        if (strcmp(program->expressions.items[i], expression) != 0) continue;
        *name = program->lowered_names.items[i];
        return NVRTC_SUCCESS;
    }
    return NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID;
}

typedef enum { OUTPUT_LOG, OUTPUT_IMAGE, OUTPUT_LTO_IR, OUTPUT_ABSENT } Output;

static const char *text_of(const RtcProgram *program, Output output) {
    if (output == OUTPUT_LOG) return program->result.log;
    return program->result.image ? program->result.image : "";
}

static nvrtcResult get_size(const RtcProgram *program, Output output, size_t *size) {
    if (!program) return NVRTC_ERROR_INVALID_PROGRAM;
    if (!size) return NVRTC_ERROR_INVALID_INPUT;
    bool is_absent = output == OUTPUT_ABSENT || (output == OUTPUT_LTO_IR && !program->wants_lto_ir);
    *size = is_absent ? 0 : strlen(text_of(program, output)) + 1;
    return NVRTC_SUCCESS;
}

static nvrtcResult get_text(const RtcProgram *program, Output output, char *text) {
    size_t size = 0;
    nvrtcResult status = get_size(program, output, text ? &size : NULL);
    if (size) memcpy(text, text_of(program, output), size);
    return status;
}

#define GETTERS(Name, output, parameter)                                                           \
    nvrtcResult nvrtcGet##Name##Size(nvrtcProgram program, size_t *size) {                         \
        return get_size(program, output, size);                                                    \
    }                                                                                              \
    nvrtcResult nvrtcGet##Name(nvrtcProgram program, char *parameter) {                            \
        return get_text(program, output, parameter);                                               \
    }
GETTERS(ProgramLog, OUTPUT_LOG, log)
GETTERS(PTX, OUTPUT_IMAGE, ptx)
GETTERS(CUBIN, OUTPUT_IMAGE, cubin)
GETTERS(LTOIR, OUTPUT_LTO_IR, ir)
GETTERS(NVVM, OUTPUT_ABSENT, ir)
GETTERS(OptiXIR, OUTPUT_ABSENT, ir)
