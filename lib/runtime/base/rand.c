// Some OpenCL drivers seed the C library's generator and draw from it. A
// program that seeds it too would then get other numbers than under CUDA. So libcocl's rand and
// srand stand before the C library's, and give a driver a generator of its own. When libcocl is
// loaded by dlopen they stand behind it, and the C library's state is swapped during the call
// instead. That is second best, since all threads share the state.
#include <dlfcn.h>
#include <stdatomic.h>

#include "runtime/base/shield.h"
#include "util/os/objects.h"

static int (*library_rand)(void);
static void (*library_srand)(unsigned);
static pthread_once_t once = PTHREAD_ONCE_INIT;
static _Atomic unsigned driver_seed;
static bool stands_first;

static pthread_mutex_t lending = PTHREAD_MUTEX_INITIALIZER;
static unsigned borrowers;
static char *program_state;

static void find_library(void) {
    *(void **)&library_rand = dlsym(RTLD_NEXT, "rand");
    *(void **)&library_srand = dlsym(RTLD_NEXT, "srand");
    Object first, own;
    stands_first = object_holding((AnyFunction)dlsym(RTLD_DEFAULT, "rand"), &first) &&
                   object_holding(find_library, &own) && first.base == own.base;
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

bool rand_lend(void) {
    static int32_t spare_state[32];
    pthread_once(&once, find_library);
    // The program is likely to be drawing numbers while a background thread loads a kernel.
    if (stands_first || this_thread.is_background) return false;
    pthread_mutex_lock(&lending);
    if (!borrowers++)
        program_state = initstate(++driver_seed, (char *)spare_state, sizeof spare_state);
    pthread_mutex_unlock(&lending);
    return true;
}

void rand_take_back(void) {
    pthread_mutex_lock(&lending);
    if (!--borrowers) setstate(program_state);
    pthread_mutex_unlock(&lending);
}
