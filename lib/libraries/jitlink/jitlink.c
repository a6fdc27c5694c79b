// nvJitLink, the library that links device code while a program runs. It gathers the inputs, and
// jit/linker.c has cocl link them, as it does for the driver API. One finished image passes through
// as it is.
#include <nvJitLink.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "image/refusals.h"
#include "jit/linker.h"
#include "util/arena.h"
#include "util/text.h"

typedef struct nvJitLink {
    Arena arena;
    LinkInput *inputs;
    size_t count;
    bool needs_compiler;
    const char *image, *errors, *notes; // `image` is NULL until the link is complete
} JitLink;

nvJitLinkResult nvJitLinkVersion(unsigned *major, unsigned *minor) {
    if (!major || !minor) return NVJITLINK_ERROR_NULL_INPUT;
    *major = COCL_CUDA_MAJOR;
    *minor = COCL_CUDA_MINOR;
    return NVJITLINK_SUCCESS;
}

// None has an effect, since each input keeps the options that it was compiled with.
static bool is_known_option(const char *option) {
    static const char *const names[] = {"arch",
                                        "maxrregcount",
                                        "time",
                                        "verbose",
                                        "lto",
                                        "ptx",
                                        "O0",
                                        "O1",
                                        "O2",
                                        "O3",
                                        "g",
                                        "lineinfo",
                                        "ftz",
                                        "prec-div",
                                        "prec-sqrt",
                                        "fma",
                                        "kernels-used",
                                        "variables-used",
                                        "optimize-unused-variables",
                                        "Xptxas",
                                        "Xnvvm",
                                        "split-compile",
                                        "split-compile-extended",
                                        "jump-table-density",
                                        "no-cache",
                                        "device-stack-protector"};
    if (*option++ != '-') return false;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcspn(option, "=") == strlen(names[i]) && starts_with(option, names[i])) return true;
    return false;
}

nvJitLinkResult nvJitLinkCreate(nvJitLinkHandle *link, uint32_t option_count,
                                const char **options) {
    if (!link || (option_count && !options)) return NVJITLINK_ERROR_NULL_INPUT;
    *link = NULL;
    bool has_architecture = false;
    for (uint32_t i = 0; i < option_count; i++) {
        if (!options[i]) return NVJITLINK_ERROR_NULL_INPUT;
        if (!is_known_option(options[i])) return NVJITLINK_ERROR_UNRECOGNIZED_OPTION;
        has_architecture |= starts_with(options[i], "-arch=");
    }
    if (!has_architecture) return NVJITLINK_ERROR_MISSING_ARCH;
    if (!(*link = malloc(sizeof **link))) return NVJITLINK_ERROR_INTERNAL;
    **link = (JitLink){.errors = "", .notes = ""};
    return NVJITLINK_SUCCESS;
}

nvJitLinkResult nvJitLinkDestroy(nvJitLinkHandle *link) {
    if (!link || !*link) return NVJITLINK_ERROR_NULL_INPUT;
    arena_release(&(*link)->arena);
    free((*link)->inputs);
    free(*link);
    *link = NULL;
    return NVJITLINK_SUCCESS;
}

static nvJitLinkResult refuse(JitLink *link, const char *name, const char *reason) {
    link->errors = arena_format(&link->arena, "error: %s: %s\n", name, reason);
    return NVJITLINK_ERROR_INVALID_INPUT;
}

// Keeps `bytes`, which have a NUL after them.
static nvJitLinkResult add_input(JitLink *link, nvJitLinkInputType type, char *bytes, size_t size,
                                 const char *name) {
    if (link->image) return refuse(link, name, "the link is complete");
    if (type == NVJITLINK_INPUT_ANY && starts_with(bytes, "!<arch>"))
        type = NVJITLINK_INPUT_LIBRARY;
    if (type == NVJITLINK_INPUT_ANY)
        type = starts_with(bytes, "\177ELF") ? NVJITLINK_INPUT_OBJECT : NVJITLINK_INPUT_PTX;
    if (type < NVJITLINK_INPUT_CUBIN || type > NVJITLINK_INPUT_LIBRARY)
        return NVJITLINK_ERROR_INCORRECT_INPUT_TYPE;
    LinkInput input = {bytes, size, type == NVJITLINK_INPUT_OBJECT ? "o" : "a"};
    bool is_finished = false;
    if (type < NVJITLINK_INPUT_OBJECT) {
        Image image;
        ImageStatus status = image_read(bytes, size, &image);
        if (status == IMAGE_NO_MEMORY) return NVJITLINK_ERROR_INTERNAL;
        if (status != IMAGE_OK) return refuse(link, name, image_refusal(status));
        is_finished = !image.bitcode;
        image_release(&image);
        input = (LinkInput){bytes, strlen(bytes), "ptx"};
    }
    LinkInput *inputs = realloc(link->inputs, (link->count + 1) * sizeof *inputs);
    if (!inputs) return NVJITLINK_ERROR_INTERNAL;
    link->inputs = inputs;
    inputs[link->count++] = input;
    link->needs_compiler |= !is_finished || link->count > 1;
    return NVJITLINK_SUCCESS;
}

nvJitLinkResult nvJitLinkAddData(nvJitLinkHandle link, nvJitLinkInputType type, const void *data,
                                 size_t size, const char *name) {
    if (!link || !data) return NVJITLINK_ERROR_NULL_INPUT;
    if (!size || size > PTRDIFF_MAX) return NVJITLINK_ERROR_INVALID_INPUT;
    char *copy = arena_zeroed(&link->arena, size + 1);
    if (!copy) return NVJITLINK_ERROR_INTERNAL;
    return add_input(link, type, memcpy(copy, data, size), size, name ? name : "an input");
}

nvJitLinkResult nvJitLinkAddFile(nvJitLinkHandle link, nvJitLinkInputType type, const char *path) {
    if (!link || !path) return NVJITLINK_ERROR_NULL_INPUT;
    size_t size = 0;
    char *bytes = arena_read(&link->arena, path, &size);
    return bytes ? add_input(link, type, bytes, size, path) : refuse(link, path, strerror(errno));
}

nvJitLinkResult nvJitLinkComplete(nvJitLinkHandle link) {
    if (!link) return NVJITLINK_ERROR_NULL_INPUT;
    if (!link->count) return refuse(link, "the link", "it has no inputs");
    if (!link->needs_compiler) link->image = link->inputs[0].bytes;
    if (link->image) return NVJITLINK_SUCCESS;
    char *log = NULL, *linked = link_inputs(link->inputs, link->count, &log);
    const char *image = linked ? arena_format(&link->arena, "%s", linked) : NULL;
    link->errors = arena_format(&link->arena, "%s", log ? log : "");
    free(linked);
    free(log);
    if (!link->arena.failed) link->image = image;
    // That is also NVIDIA's status for an undefined reference.
    return link->image ? NVJITLINK_SUCCESS : NVJITLINK_ERROR_INTERNAL;
}

#define GETTERS(Name, field, Type, parameter)                                                      \
    nvJitLinkResult nvJitLinkGet##Name##Size(nvJitLinkHandle link, size_t *size) {                 \
        if (!link || !size) return NVJITLINK_ERROR_NULL_INPUT;                                     \
        if (!link->field) return NVJITLINK_ERROR_INVALID_INPUT;                                    \
        *size = strlen(link->field) + 1;                                                           \
        return NVJITLINK_SUCCESS;                                                                  \
    }                                                                                              \
    nvJitLinkResult nvJitLinkGet##Name(nvJitLinkHandle link, Type parameter) {                     \
        size_t size = 0;                                                                           \
        nvJitLinkResult status = nvJitLinkGet##Name##Size(link, (parameter) ? &size : NULL);       \
        if (size) memcpy(parameter, link->field, size);                                            \
        return status;                                                                             \
    }
GETTERS(LinkedCubin, image, void *, cubin)
GETTERS(LinkedPtx, image, char *, ptx)
GETTERS(ErrorLog, errors, char *, log)
GETTERS(InfoLog, notes, char *, log)

// A program that was compiled with NVIDIA's header calls each function by a name that has the
// release in it.
// NOLINTBEGIN
#define ALIAS(name, release)                                                                       \
    __attribute__((alias(#name), visibility("default"))) __typeof__(name) __##name##_##release;
// clang-format off
#define ALIASES(name)                                                                              \
    ALIAS(name, 12_0) ALIAS(name, 12_1) ALIAS(name, 12_2) ALIAS(name, 12_3) ALIAS(name, 12_4)      \
    ALIAS(name, 12_5) ALIAS(name, 12_6) ALIAS(name, 12_8) ALIAS(name, 12_9) ALIAS(name, 13_0)
// clang-format on
ALIASES(nvJitLinkCreate)
ALIASES(nvJitLinkDestroy)
ALIASES(nvJitLinkAddData)
ALIASES(nvJitLinkAddFile)
ALIASES(nvJitLinkComplete)
ALIASES(nvJitLinkGetLinkedCubinSize)
ALIASES(nvJitLinkGetLinkedCubin)
ALIASES(nvJitLinkGetLinkedPtxSize)
ALIASES(nvJitLinkGetLinkedPtx)
ALIASES(nvJitLinkGetErrorLogSize)
ALIASES(nvJitLinkGetErrorLog)
ALIASES(nvJitLinkGetInfoLogSize)
ALIASES(nvJitLinkGetInfoLog)
// NOLINTEND
