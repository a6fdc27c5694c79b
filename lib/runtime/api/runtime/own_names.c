// Gives the runtime functions that cocl's own libraries call a second name, such as
// coclOwn_cudaMalloc. The CUDA toolkit's runtime lacks those names, so cocl's cuBLAS and the rest
// reach cocl even in a process that has loaded both.
#include "libraries/common/runtime_calls.h"

// NOLINTBEGIN
#define DEFINE_CALL(type, name, parameters, arguments)                                             \
    type coclOwn_##name parameters { return name arguments; }
#define DEFINE_PROCEDURE(name, parameters, arguments)                                              \
    void coclOwn_##name parameters { name arguments; }
RUNTIME_CALLS(DEFINE_CALL)
RUNTIME_PROCEDURES(DEFINE_PROCEDURE)
// NOLINTEND
