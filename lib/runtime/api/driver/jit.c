// The driver API's cuLink functions, which join pieces of device code into one image, cocl's
// counterpart of a cubin. Relocatable images still hold LLVM bitcode and need the compiler to
// finish them (linker.h). A finished image passes through as it is, which matters because
// libgpuarray links every kernel. The options that ask for logs are handled here too.
#include <stdio.h>

#include "runtime/api/driver/face.h"
#include "runtime/api/driver/linker.h"
#include "util/files.h"

typedef struct {
    JitOptions jit;
    LinkInput *inputs;
    size_t count;
    bool needs_compiler, is_complete;
    char *linked;
} LinkState;

// The other options tune the CUDA toolkit's compiler.
Status jit_read_options(unsigned count, const CUjit_option *options, void **values,
                        JitOptions *jit) {
    REQUIRE(!count || (options && values));
    *jit = (JitOptions){0};
    for (unsigned i = 0; i < count; i++) {
        JitLog *log = options[i] < CU_JIT_ERROR_LOG_BUFFER ? &jit->info : &jit->error;
        switch (options[i]) {
        case CU_JIT_INFO_LOG_BUFFER:
        case CU_JIT_ERROR_LOG_BUFFER: log->text = values[i]; break;
        case CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES:
        case CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES:
            log->capacity = (unsigned)(uintptr_t)values[i];
            log->length = &values[i];
            break;
        default: REQUIRE((unsigned)options[i] < CU_JIT_NUM_OPTIONS);
        }
    }
    return cudaSuccess;
}

// The option that gave the log's capacity is given its length.
static void write_log(JitLog log, const char *text) {
    if (!log.text || !log.capacity) return;
    snprintf(log.text, log.capacity, "%s", text);
    *log.length = (void *)strlen(log.text);
}

// Without a log to take it, an error is printed.
static void report(const JitOptions *jit, const char *error) {
    write_log(jit->info, "");
    write_log(jit->error, error ? error : "");
    if (error && !jit->error.text) complain("%s", error);
}

// Unlocks, since an image may be large.
static Status inspect(const char *text, size_t limit, const JitOptions *jit, bool *is_relocatable) {
    Image image;
    runtime_unlock();
    ImageStatus status = image_read(text, limit, &image);
    runtime_lock();
    *is_relocatable = status == IMAGE_OK && image.bitcode;
    if (status == IMAGE_OK) image_release(&image);
    switch (status) {
    case IMAGE_OK: report(jit, NULL); return cudaSuccess;
    case IMAGE_NO_MEMORY: return cudaErrorMemoryAllocation;
    case IMAGE_TOO_NEW:
        report(jit, "this module needs a newer libcocl than version " COCL_VERSION);
        return cudaErrorUnsupportedPtxVersion;
    case IMAGE_DAMAGED:
        report(jit, "this module is damaged; rebuild it");
        return cudaErrorInvalidKernelImage;
    default: break;
    }
    report(jit, "this is not a cocl module. cocl can't run nvcc's PTX, cubins or fatbins: "
                "rebuild it from its source, with cocl or its NVRTC");
    size_t length = strnlen(text, limit);
    if (memmem(text, length, ".version", 8)) return cudaErrorInvalidPtx;
    bool is_binary =
        length >= 4 && (!memcmp(text, "\177ELF", 4) || !memcmp(text, "\x50\xed\x55\xba", 4));
    return is_binary ? cudaErrorNoKernelImageForDevice : cudaErrorInvalidKernelImage;
}

// Unlocks.
static Status run_linker(const LinkInput *inputs, size_t count, const JitOptions *jit,
                         char **linked) {
    char *log;
    runtime_unlock();
    *linked = link_inputs(inputs, count, &log);
    runtime_lock();
    report(jit, log);
    free(log);
    return *linked ? cudaSuccess : cudaErrorInvalidPtx;
}

Status jit_finish_image(const char *image, size_t limit, const JitOptions *jit, char **linked) {
    bool is_relocatable;
    *linked = NULL;
    TRY(inspect(image, limit, jit, &is_relocatable));
    if (!is_relocatable) return cudaSuccess;
    return run_linker(&(LinkInput){(char *)image, strnlen(image, limit), "ptx"}, 1, jit, linked);
}

char *jit_read_file(const char *path, size_t *size) {
    runtime_unlock();
    char *contents = read_file(path, size);
    runtime_lock();
    return contents;
}

static Status register_link(LinkState *state, CUlinkState *handle) {
    *handle = handle_create(HANDLE_LINK, state);
    return *handle ? cudaSuccess : cudaErrorMemoryAllocation;
}

static Status resolve(CUlinkState handle, bool remove, LinkState **state) {
    *state = handle_object(HANDLE_LINK, handle);
    if (*state && remove) handle_destroy(handle);
    return *state ? cudaSuccess : cudaErrorInvalidResourceHandle;
}

static Status create(unsigned count, const CUjit_option *options, void **values,
                     CUlinkState *handle) {
    REQUIRE(handle);
    LinkState *state = calloc(1, sizeof *state);
    if (!state) return cudaErrorMemoryAllocation;
    Status status = jit_read_options(count, options, values, &state->jit);
    if (!status) status = register_link(state, handle);
    if (status) free(state);
    return status;
}

static Status add(CUlinkState handle, CUjitInputType type, const char *data, size_t size) {
    LinkState *state = NULL;
    TRY(resolve(handle, false, &state));
    REQUIRE(!state->is_complete && data && size && (unsigned)type <= CU_JIT_INPUT_LIBRARY);
    bool is_relocatable = true;
    const char *extension = type == CU_JIT_INPUT_OBJECT    ? "o"
                            : type == CU_JIT_INPUT_LIBRARY ? "a"
                                                           : "ptx";
    if (type < CU_JIT_INPUT_OBJECT) {
        TRY(inspect(data, size, &state->jit, &is_relocatable));
        size = strnlen(data, size);
    }
    LinkInput *inputs = realloc(state->inputs, (state->count + 1) * sizeof *inputs);
    if (!inputs) return cudaErrorMemoryAllocation;
    state->inputs = inputs;
    char *copy = calloc(size + 1, 1);
    if (!copy) return cudaErrorMemoryAllocation;
    inputs[state->count++] = (LinkInput){memcpy(copy, data, size), size, extension};
    state->needs_compiler |= is_relocatable || state->count > 1;
    return cudaSuccess;
}

static Status add_file(CUlinkState handle, CUjitInputType type, const char *path) {
    size_t size;
    REQUIRE(path);
    char *data = jit_read_file(path, &size);
    Status status = data ? add(handle, type, data, size) : cudaErrorFileNotFound;
    free(data);
    return status;
}

static Status complete(CUlinkState handle, void **image, size_t *size) {
    LinkState *state = NULL;
    TRY(resolve(handle, false, &state));
    REQUIRE(image && state->count);
    if (state->needs_compiler && !state->linked)
        TRY(run_linker(state->inputs, state->count, &state->jit, &state->linked));
    state->is_complete = true;
    *image = state->linked ? state->linked : state->inputs[0].bytes;
    if (size) *size = strlen(*image) + 1;
    return cudaSuccess;
}

static Status destroy(CUlinkState handle) {
    LinkState *state = NULL;
    TRY(resolve(handle, true, &state));
    for (size_t i = 0; i < state->count; i++) free(state->inputs[i].bytes);
    free(state->inputs);
    free(state->linked);
    free(state);
    return cudaSuccess;
}

// An input's own options are only checked.
static CUresult check_options(unsigned count, const CUjit_option *options, void **values) {
    return IN_CONTEXT(jit_read_options(count, options, values, &(JitOptions){0}));
}

CUresult cuLinkCreate(unsigned option_count, CUjit_option *options, void **values,
                      CUlinkState *link) {
    return IN_CONTEXT(create(option_count, options, values, link));
}

CUresult cuLinkAddData(CUlinkState link, CUjitInputType type, void *data, size_t size,
                       const char *name, unsigned option_count, CUjit_option *options,
                       void **values) {
    (void)name;
    CUresult result = check_options(option_count, options, values);
    return result ? result : STARTED(add(link, type, data, size));
}

CUresult cuLinkAddFile(CUlinkState link, CUjitInputType type, const char *path,
                       unsigned option_count, CUjit_option *options, void **values) {
    CUresult result = check_options(option_count, options, values);
    return result ? result : STARTED(add_file(link, type, path));
}

CUresult cuLinkComplete(CUlinkState link, void **image, size_t *size) {
    return STARTED(complete(link, image, size));
}
CUresult cuLinkDestroy(CUlinkState link) { return STARTED(destroy(link)); }
