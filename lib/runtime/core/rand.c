// Some OpenCL compilers, NVIDIA's among them, seed the C library's generator and draw from it. A
// program that seeds it too would then get other numbers than under CUDA, on the runs that build a
// kernel. So these stand before the C library's, and give a driver a generator of its own.
#include <dlfcn.h>
#include <stdatomic.h>

#include "runtime/core/core.h"

static int (*library_rand)(void);
static void (*library_srand)(unsigned);
static pthread_once_t once = PTHREAD_ONCE_INIT;
static _Atomic unsigned driver_seed;

static void find_library(void) {
    *(void **)&library_rand = dlsym(RTLD_NEXT, "rand");
    *(void **)&library_srand = dlsym(RTLD_NEXT, "srand");
}

static bool caller_is_program(void) {
    pthread_once(&once, find_library);
    return (!this_thread.depth || this_thread.in_callback) && library_rand && library_srand;
}

EXPORT int rand(void) {
    if (caller_is_program()) return library_rand();
    unsigned seed = atomic_fetch_add(&driver_seed, 1);
    return rand_r(&seed);
}

EXPORT void srand(unsigned seed) {
    if (caller_is_program())
        library_srand(seed);
    else
        driver_seed = seed;
}
