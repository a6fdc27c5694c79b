// Gives a library such as cuBLAS private definitions of the CUDA runtime's functions, which call
// libcocl's even if NVIDIA's runtime is in the process too. runtime_calls.h lists them.
#include "libraries/common/runtime_calls.h"

// NOLINTBEGIN
#define DEFINE_CALL(type, name, parameters, arguments)                                             \
    type name parameters { return coclOwn_##name arguments; }
#define DEFINE_PROCEDURE(name, parameters, arguments)                                              \
    void name parameters { coclOwn_##name arguments; }
RUNTIME_CALLS(DEFINE_CALL)
RUNTIME_PROCEDURES(DEFINE_PROCEDURE)
// NOLINTEND
