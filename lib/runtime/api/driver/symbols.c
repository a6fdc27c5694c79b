// cuGetProcAddress, and the functions that clients bind by name but that we lack. The build gives
// the other _v2 symbols their plain names too.
#include <dlfcn.h>

#include "runtime/api/driver/face.h"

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

// Functions whose signature is the one in our cuda.h only before some version of CUDA.
static const struct {
    const char *name;
    int end;
} limited[] = {
    {"cuCtxCreate", 11040}, {"cuCtxGetDevice", 13000},     {"cuCtxSynchronize", 13000},
    {"cuMemAdvise", 12020}, {"cuMemPrefetchAsync", 12020},
};

static void *find(const char *symbol, int version) {
    for (size_t i = 0; i < COUNT_OF(limited); i++)
        if (!strcmp(symbol, limited[i].name) && version >= limited[i].end) return NULL;
    if (!strcmp(symbol, "cuGetProcAddress") && version >= 12000) symbol = "cuGetProcAddress_v2";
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

// Clients of CUDA 11 call this with one argument fewer.
#undef cuGetProcAddress
EXPORT CUresult cuGetProcAddress(const char *symbol, void **function, int version,
                                 cuuint64_t flags) {
    CUresult result = cuGetProcAddress_v2(symbol, function, version, flags, NULL);
    return result == CUDA_SUCCESS && !*function ? CUDA_ERROR_NOT_FOUND : result;
}
