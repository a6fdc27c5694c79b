// Hands out the driver API's functions, for libraries that link only with the runtime. This is the
// one place where the runtime API calls the driver API.
#include "cuda.h"
#include "runtime/api/runtime/api.h"

cudaError_t cudaGetDriverEntryPointByVersion(const char *name, void **function, unsigned version,
                                             unsigned long long flags,
                                             enum cudaDriverEntryPointQueryResult *found) {
    CUdriverProcAddressQueryResult result;
    int newest;
    TRY(cudaDriverGetVersion(&newest));
    if (version > (unsigned)newest) return record_error(cudaErrorInvalidValue);
    if (flags == cudaEnableDefault && this_thread.per_thread_default)
        flags = cudaEnablePerThreadDefaultStream;
    // The two APIs give their flags, results and statuses the same numbers.
    TRY(record_error((Status)cuGetProcAddress_v2(name, function, (int)version, flags, &result)));
    if (found) *found = (enum cudaDriverEntryPointQueryResult)result;
    // Its callers go on to use the function with the runtime's devices, and never call cuInit.
    if (*function) cuInit(0);
    return cudaSuccess;
}

cudaError_t cudaGetDriverEntryPoint(const char *name, void **function, unsigned long long flags,
                                    enum cudaDriverEntryPointQueryResult *found) {
    return cudaGetDriverEntryPointByVersion(name, function, CUDART_VERSION, flags, found);
}
