// The driver API's cuLink functions, which join pieces of device code into one image, cocl's
// counterpart of a cubin. A finished image passes through as it is, which matters because
// libgpuarray links every kernel.
#include "runtime/api/driver/face.h"

typedef struct {
    JitOptions jit;
    LinkInput *inputs;
    size_t count;
    bool needs_compiler, is_complete;
    char *linked;
} LinkState;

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
    Status status = jit_read_options(jit_arguments(count, options, values), &state->jit);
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
        TRY(jit_inspect(data, size, &state->jit, &is_relocatable));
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
        TRY(jit_link(state->inputs, state->count, &state->jit, &state->linked));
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
    return IN_CONTEXT(jit_read_options(jit_arguments(count, options, values), &(JitOptions){0}));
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
