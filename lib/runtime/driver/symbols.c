// cuGetProcAddress, and the functions that clients bind by name but that we lack. The build gives
// each _v2 symbol its plain name too.
#include <dlfcn.h>
#include <limits.h>

#include "runtime/driver/face.h"

// These take no notice of their arguments, so one signature serves for all.
#define UNSUPPORTED(name)                                                                          \
    EXPORT CUresult name(void) { return CUDA_ERROR_NOT_SUPPORTED; }

UNSUPPORTED(cuIpcGetMemHandle)
UNSUPPORTED(cuIpcOpenMemHandle)
UNSUPPORTED(cuIpcOpenMemHandle_v2)
UNSUPPORTED(cuIpcCloseMemHandle)
UNSUPPORTED(cuIpcGetEventHandle)
UNSUPPORTED(cuIpcOpenEventHandle)
UNSUPPORTED(cuProfilerInitialize)

// Functions whose signature is the one in our cuda.h only for some versions of CUDA.
static const struct {
    const char *name;
    int first, end;
} limited[] = {
    {"cuCtxCreate", 0, 11040},        {"cuCtxGetDevice", 0, 13000},
    {"cuCtxSynchronize", 0, 13000},   {"cuMemAdvise", 0, 12020},
    {"cuMemPrefetchAsync", 0, 12020}, {"cuGetProcAddress", 12000, INT_MAX},
};

static void *find(const char *symbol, int version) {
    for (size_t i = 0; i < COUNT_OF(limited); i++)
        if (!strcmp(symbol, limited[i].name) &&
            (version < limited[i].first || version >= limited[i].end))
            return NULL;
    Dl_info own;
    if (strncmp(symbol, "cu", 2) != 0 || !strncmp(symbol, "cuda", 4) || !dladdr(limited, &own))
        return NULL;
    void *library = dlopen(own.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
    if (!library) return NULL;
    void *function = dlsym(library, symbol);
    dlclose(library);
    return function;
}

CUresult cuGetProcAddress(const char *symbol, void **function, int version, cuuint64_t flags,
                          CUdriverProcAddressQueryResult *found) {
    if (!symbol || !function || flags > CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM)
        return CUDA_ERROR_INVALID_VALUE;
    if (flags == CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM) return CUDA_ERROR_NOT_SUPPORTED;
    *function = find(symbol, version);
    if (found)
        *found = *function ? CU_GET_PROC_ADDRESS_SUCCESS : CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
    return CUDA_SUCCESS;
}
