// libnvvm, the library that compiles NVVM IR while a program runs. It writes a program's modules to
// a folder, where `cocl --nvvm` checks them and joins them in a relocatable image. That is
// translated when it is linked or loaded. Programs share nothing, so different threads may compile
// different ones.
#include <nvvm.h>

#include <stdlib.h>
#include <string.h>

#include "jit/compiler.h"
#include "jit/results.h"
#include "util/files.h"
#include "util/text.h"

typedef struct IrModule {
    struct IrModule *next;
    const char *file; // its name in the folder, which says whether it is lazy
    size_t size;
    char bytes[];
} IrModule;

typedef struct _nvvmProgram {
    Arena arena; // of the modules
    IrModule *first, *last;
    size_t count;

    Arena result_arena;
    Strings flags;
    const char *log, *image;
} IrProgram;

#define RESULT_NAME(name, value) [value] = #name,
static const char *const result_names[] = {__COCL_NVVM_RESULTS(RESULT_NAME)};

const char *nvvmGetErrorString(nvvmResult result) {
    return (size_t)result < COUNT_OF(result_names) ? result_names[result] : "NVVM_ERROR unknown";
}

static nvvmResult give_version(int *major, int *minor, int major_value, int minor_value) {
    if (major) *major = major_value;
    if (minor) *minor = minor_value;
    return NVVM_SUCCESS;
}

nvvmResult nvvmVersion(int *major, int *minor) { return give_version(major, minor, 2, 0); }

nvvmResult nvvmIRVersion(int *major, int *minor, int *debug_major, int *debug_minor) {
    give_version(debug_major, debug_minor, 3, 1);
    return give_version(major, minor, 2, 0);
}

// The dialect that callers should write. Every LLVM that cocl is built with reads it.
nvvmResult nvvmLLVMVersion(const char *architecture, int *major) {
    if (!architecture || !major || !starts_with(architecture, "compute_"))
        return NVVM_ERROR_INVALID_INPUT;
    *major = 7;
    return NVVM_SUCCESS;
}

nvvmResult nvvmCreateProgram(nvvmProgram *program) {
    if (!program) return NVVM_ERROR_INVALID_PROGRAM;
    *program = calloc(1, sizeof **program);
    return *program ? NVVM_SUCCESS : NVVM_ERROR_OUT_OF_MEMORY;
}

nvvmResult nvvmDestroyProgram(nvvmProgram *program) {
    if (!program || !*program) return NVVM_ERROR_INVALID_PROGRAM;
    arena_release(&(*program)->arena);
    arena_release(&(*program)->result_arena);
    free(*program);
    *program = NULL;
    return NVVM_SUCCESS;
}

// Messages name a module by its file, so that has as much of the caller's name as is safe.
static const char *file_for(IrProgram *program, const char *name, bool is_lazy) {
    enum { LONGEST_NAME = 100 };
    const char *slash = name ? strrchr(name, '/') : NULL;
    name = slash ? slash + 1 : name && *name ? name : "module";
    return arena_format(&program->arena, "%zu-%.*s.%s", program->count + 1, LONGEST_NAME, name,
                        is_lazy ? "lazy" : "ir");
}

static nvvmResult add_module(IrProgram *program, const char *bytes, size_t size, const char *name,
                             bool is_lazy) {
    if (!program) return NVVM_ERROR_INVALID_PROGRAM;
    if (!bytes || size > PTRDIFF_MAX) return NVVM_ERROR_INVALID_INPUT;
    const char *file = file_for(program, name, is_lazy);
    IrModule *module = arena_zeroed(&program->arena, sizeof *module + size);
    if (program->arena.failed) return NVVM_ERROR_OUT_OF_MEMORY;
    module->file = file;
    module->size = size;
    memcpy(module->bytes, bytes, size);
    *(program->last ? &program->last->next : &program->first) = module;
    program->last = module;
    program->count++;
    return NVVM_SUCCESS;
}

nvvmResult nvvmAddModuleToProgram(nvvmProgram program, const char *bytes, size_t size,
                                  const char *name) {
    return add_module(program, bytes, size, name, false);
}

nvvmResult nvvmLazyAddModuleToProgram(nvvmProgram program, const char *bytes, size_t size,
                                      const char *name) {
    return add_module(program, bytes, size, name, true);
}

// A name that ends in = takes a value.
static const struct {
    const char *name;
    const char *flag; // cocl's, or NULL if it has no effect
    bool is_switch;   // its value is 0 or 1
} known_options[] = {
    {"-arch=", "-arch=", false},
    {"-ftz=", "-ftz=", true},
    {"-prec-div=", "-prec-div=", true},
    {"-prec-sqrt=", "-prec-sqrt=", true},
    {"-fma=", "-fmad=", true},
    {"-g", NULL, false},
    {"-generate-line-info", NULL, false},
    {"-gen-lto", NULL, false},
    {"-opt=", NULL, false},
    {"-maxreg=", NULL, false},
    {"-split-compile=", NULL, false},
    {"-jump-table-density=", NULL, false},
};

static bool add_option(IrProgram *program, const char *option) {
    for (size_t i = 0; i < COUNT_OF(known_options); i++) {
        const char *name = known_options[i].name, *flag = known_options[i].flag;
        if (!starts_with(option, name)) continue;
        const char *value = option + strlen(name);
        if (ends_with(name, "=") != (*value != '\0')) continue;
        if (known_options[i].is_switch) {
            if (!equal(value, "0") && !equal(value, "1")) return false;
            value = *value == '1' ? "true" : "false";
        }
        Arena *arena = &program->result_arena;
        if (flag) arena_add(arena, &program->flags, arena_format(arena, "%s%s", flag, value));
        return true;
    }
    return false;
}

static Hash key_of(const IrProgram *program) {
    Hash key = hash_bytes(HASH_START, &program->count, sizeof program->count);
    for (const IrModule *module = program->first; module; module = module->next) {
        key = hash_bytes(hash_text(key, module->file), &module->size, sizeof module->size);
        key = hash_bytes(key, module->bytes, module->size);
    }
    for (size_t i = 0; i < program->flags.count; i++) key = hash_text(key, program->flags.items[i]);
    return key;
}

static Result compile_in(Arena *arena, const char *folder, const void *data) {
    const IrProgram *program = data;
    Result result = {OUTCOME_MISHAP,
                     .log = "error: can't write the modules to a temporary folder\n"};
    Strings arguments = {0};
    static const char *const start[] = {"--nvvm", "--ptx", "-o", "out"};
    for (size_t i = 0; i < COUNT_OF(start); i++) arena_add(arena, &arguments, start[i]);
    for (size_t i = 0; i < program->flags.count; i++)
        arena_add(arena, &arguments, program->flags.items[i]);
    for (const IrModule *module = program->first; module; module = module->next) {
        if (!write_file(arena_format(arena, "%s/%s", folder, module->file), module->bytes,
                        module->size))
            return result;
        arena_add(arena, &arguments, module->file);
    }
    if (!run_compiler(arena, folder, arguments, &result.log))
        result.outcome = blame_failure(arena, folder, arguments);
    else if ((result.image = arena_read(arena, arena_format(arena, "%s/out", folder), NULL)))
        result.outcome = OUTCOME_DONE;
    return result;
}

// `bad_input` is the status for modules that don't compile.
static nvvmResult compile(IrProgram *program, int option_count, const char **options,
                          nvvmResult bad_input) {
    if (!program) return NVVM_ERROR_INVALID_PROGRAM;
    if (option_count < 0 || (option_count && !options)) return NVVM_ERROR_INVALID_INPUT;
    Arena *arena = &program->result_arena;
    arena_release(arena);
    program->flags = (Strings){0};
    program->log = program->image = NULL;
    for (int i = 0; i < option_count; i++) {
        if (!options[i]) return NVVM_ERROR_INVALID_INPUT;
        if (add_option(program, options[i])) continue;
        program->log = arena_format(arena, "error: the option '%s' is unknown or has a bad value\n",
                                    options[i]);
        return NVVM_ERROR_INVALID_OPTION;
    }
    if (!program->count) return NVVM_ERROR_NO_MODULE_IN_PROGRAM;
    if (arena->failed) return NVVM_ERROR_OUT_OF_MEMORY;
    Result result = obtain_result(arena, "nvvm", key_of(program), compile_in, program);
    if (arena->failed) return NVVM_ERROR_OUT_OF_MEMORY;
    program->log = result.log;
    switch (result.outcome) {
    case OUTCOME_DONE: program->image = result.image; return NVVM_SUCCESS;
    case OUTCOME_BAD_INPUT: return bad_input;
    case OUTCOME_BAD_OPTION: return NVVM_ERROR_INVALID_OPTION;
    default: return NVVM_ERROR_COMPILATION;
    }
}

nvvmResult nvvmVerifyProgram(nvvmProgram program, int option_count, const char **options) {
    return compile(program, option_count, options, NVVM_ERROR_INVALID_IR);
}

nvvmResult nvvmCompileProgram(nvvmProgram program, int option_count, const char **options) {
    return compile(program, option_count, options, NVVM_ERROR_COMPILATION);
}

#define GETTERS(Name, field, parameter)                                                            \
    nvvmResult nvvmGet##Name##Size(nvvmProgram program, size_t *size) {                            \
        if (!program) return NVVM_ERROR_INVALID_PROGRAM;                                           \
        if (!size) return NVVM_ERROR_INVALID_INPUT;                                                \
        *size = strlen(program->field ? program->field : "") + 1;                                  \
        return NVVM_SUCCESS;                                                                       \
    }                                                                                              \
    nvvmResult nvvmGet##Name(nvvmProgram program, char *parameter) {                               \
        size_t size = 0;                                                                           \
        nvvmResult status = nvvmGet##Name##Size(program, (parameter) ? &size : NULL);              \
        if (size) memcpy(parameter, program->field ? program->field : "", size);                   \
        return status;                                                                             \
    }
GETTERS(CompiledResult, image, result)
GETTERS(ProgramLog, log, log)
