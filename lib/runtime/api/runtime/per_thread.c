// The per-thread forms of the runtime API's functions, such as cudaMemcpy_ptds. A program that is
// built with --default-stream per-thread links to these, and in them stream 0 means a stream of the
// calling thread's own, rather than the one that all threads share. Each is made from a row of
// entry_points.h.
#include "runtime/api/forwarding.h"
#include "runtime/api/runtime/releases.h"

#define PER_THREAD(name, suffix, ...)                                                              \
    CHECK_TYPES(cudaError_t, name, __VA_ARGS__);                                                   \
    EXPORT cudaError_t name##_##suffix(PARAMETERS(__VA_ARGS__)) {                                  \
        this_thread.per_thread_default = true;                                                     \
        cudaError_t outcome = name(ARGUMENTS(__VA_ARGS__));                                        \
        this_thread.per_thread_default = false;                                                    \
        return outcome;                                                                            \
    }
#include "runtime/api/entry_points.h"
