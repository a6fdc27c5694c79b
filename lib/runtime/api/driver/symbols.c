// cuGetProcAddress, which finds one of the driver API's functions by its name and a version of
// CUDA, and the functions' per-thread forms. Both are made from the table in
// detail/driver/entry_points.h.
#include "detail/driver/gl.h"
#include "runtime/api/driver/face.h"
#include "runtime/api/forwarding.h"

#define COCL_PER_THREAD(name, suffix, version, form, ...)                                          \
    DEFINE_PER_THREAD(CUresult, name##suffix, form, __VA_ARGS__)
#include "detail/driver/entry_points.h"

typedef struct {
    const char *name, *symbol;
    int version;
    void *function;
} EntryPoint;

// A name's rows are in order of version.
static const EntryPoint entry_points[] = {
#define SYMBOL_OF(name) #name
#define COCL_ENTRY(name, version) {#name, SYMBOL_OF(name), version, (void *)(name)},
#define COCL_VARIANT(name, suffix, version) {#name, #name #suffix, version, (void *)name##suffix},
#include "detail/driver/entry_points.h"
#define COCL_GL(name, version, ...) {#name, SYMBOL_OF(name), version, (void *)(name)},
#include "detail/driver/gl_functions.h"
    // CUDA 13 gives these names other signatures, which cocl lacks.
    {"cuCtxGetDevice", "", 13000, NULL},
    {"cuCtxSynchronize", "", 13000, NULL},
    {"cuMemcpy3DBatchAsync", "", 13000, NULL},
    {"cuMemcpyBatchAsync", "", 13000, NULL},
};

static void *per_thread_form_of(void *function) {
    static const struct {
        void *function, *form;
    } forms[] = {
#define COCL_PER_THREAD(name, suffix, version, form, ...)                                          \
    {(void *)name##suffix, (void *)name##suffix##_##form},
#include "detail/driver/entry_points.h"
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        if (forms[i].function == function) return forms[i].form;
    return function;
}

// A symbol, such as cuMemAlloc_v2, has one meaning in every version.
static CUdriverProcAddressQueryResult find(const char *name, int version, void **function) {
    bool is_newer = false;
    *function = NULL;
    for (const EntryPoint *row = entry_points; row < entry_points + COUNT_OF(entry_points); row++) {
        bool is_named = !strcmp(name, row->name);
        if (is_named ? version >= row->version : !strcmp(name, row->symbol))
            *function = row->function;
        is_newer |= is_named && version < row->version;
    }
    return *function  ? CU_GET_PROC_ADDRESS_SUCCESS
           : is_newer ? CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT
                      : CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
}

CUresult cuGetProcAddress(const char *symbol, void **function, int version, cuuint64_t flags,
                          CUdriverProcAddressQueryResult *found) {
    if (!symbol || !function || flags > CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM)
        return CUDA_ERROR_INVALID_VALUE;
    CUdriverProcAddressQueryResult result = find(symbol, version, function);
    if (found) *found = result;
    if (flags == CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM ||
        (flags == CU_GET_PROC_ADDRESS_DEFAULT && this_thread.per_thread_default))
        *function = per_thread_form_of(*function);
    return CUDA_SUCCESS;
}

CUresult cuGetProcAddress_v1(const char *symbol, void **function, int version, cuuint64_t flags) {
    CUresult result = cuGetProcAddress(symbol, function, version, flags, NULL);
    return result == CUDA_SUCCESS && !*function ? CUDA_ERROR_NOT_FOUND : result;
}
