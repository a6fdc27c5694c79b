// flags: -lcuda -lcublas -lcurand -lcufft -lnvrtc -ldl
// A program linked with CUDA's libraries gets cocl's, even where NVIDIA's are installed, and so
// does one that loads them from the toolkit by NVIDIA's names.
#include "check.h"
#include <cublas_v2.h>
#include <cuda.h>
#include <cufft.h>
#include <curand.h>
#include <dlfcn.h>
#include <nvrtc.h>
#include <string.h>
#include <string>

template <class Function> void check(Function *function, const char *symbol, const char *file) {
    Dl_info found;
    CHECK(dladdr((void *)function, &found));
    char *path = realpath(found.dli_fname, nullptr), *name = strrchr(path, '/');
    if (strncmp(name, "/libcocl", 8) != 0) FAIL("%s comes from %s", symbol, path);
    std::string link = std::string(path, name) + "/cocl/toolkit/lib64/" + file;
    void *library = dlopen(link.c_str(), RTLD_NOW);
    if (!library) FAIL("%s", dlerror());
    CHECK(dlsym(library, symbol) == (void *)function);
    free(path);
}

int main() {
    check(cuLinkCreate, "cuLinkCreate_v2", "libcuda.so");
    check(cuMemAlloc, "cuMemAlloc_v2", "libcuda.so.1");
    check(cublasSgemm, "cublasSgemm_v2", "libcublas.so");
    check(curandGetVersion, "curandGetVersion", "libcurand.so.10");
    check(cufftPlan1d, "cufftPlan1d", "libcufft.so.11");
    check(nvrtcVersion, "nvrtcVersion", "libnvrtc.so");
    return pass();
}
