// The names by which clients find the driver API's functions while they run, whether with dlsym or
// with cuGetProcAddress, which looks a function up by its name and a version of CUDA. All of it is
// made from the rows of entry_points.h.
#include <limits.h>

#include "runtime/api/driver/face.h"
#include "runtime/api/forwarding.h"

// cuda.h makes `name` a macro for the versioned symbol, so the plain one is spelt in a label.
#define VERSIONED(name, end, ...)                                                                  \
    CHECK_TYPES(CUresult, name, __VA_ARGS__);                                                      \
    EXPORT CUresult plain_##name(__VA_ARGS__) __asm__(#name);                                      \
    CUresult plain_##name(PARAMETERS(__VA_ARGS__)) { return name(ARGUMENTS(__VA_ARGS__)); }
// These take no notice of their arguments, so one signature serves for all.
#define UNSUPPORTED(name)                                                                          \
    EXPORT CUresult name(void) { return CUDA_ERROR_NOT_SUPPORTED; }
#include "runtime/api/entry_points.h"

// Clients of CUDA 11 call the plain name with one argument fewer.
#undef cuGetProcAddress
EXPORT CUresult cuGetProcAddress(const char *symbol, void **function, int version,
                                 cuuint64_t flags) {
    CUresult result = cuGetProcAddress_v2(symbol, function, version, flags, NULL);
    return result == CUDA_SUCCESS && !*function ? CUDA_ERROR_NOT_FOUND : result;
}

enum { ALWAYS = INT_MAX };

// The first row with the name that has not ended is the one.
static const struct {
    const char *name;
    int end;
    void *function;
} entry_points[] = {
    {"cuGetProcAddress", 12000, (void *)cuGetProcAddress},
    {"cuGetProcAddress", ALWAYS, (void *)cuGetProcAddress_v2},
    {"cuGetProcAddress_v2", ALWAYS, (void *)cuGetProcAddress_v2},
#define SYMBOL_OF(name) #name
#define FUNCTION(name, end) {#name, end, (void *)(name)},
#define VERSIONED(name, end, ...)                                                                  \
    {#name, end, (void *)(name)}, {SYMBOL_OF(name), ALWAYS, (void *)(name)},
#define UNSUPPORTED(name) FUNCTION(name, ALWAYS)
#include "runtime/api/entry_points.h"
};

static void *find(const char *name, int version) {
    for (size_t i = 0; i < COUNT_OF(entry_points); i++) {
        bool has_ended = entry_points[i].end != ALWAYS && version >= entry_points[i].end;
        if (!has_ended && !strcmp(name, entry_points[i].name)) return entry_points[i].function;
    }
    return NULL;
}

CUresult cuGetProcAddress_v2(const char *symbol, void **function, int version, cuuint64_t flags,
                             CUdriverProcAddressQueryResult *found) {
    if (!symbol || !function || flags > CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM)
        return CUDA_ERROR_INVALID_VALUE;
    if (flags == CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM) return CUDA_ERROR_NOT_SUPPORTED;
    *function = find(symbol, version);
    if (found)
        *found = *function ? CU_GET_PROC_ADDRESS_SUCCESS : CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
    return CUDA_SUCCESS;
}
