// Binds a library's calls of the CUDA runtime to libcocl; see runtime_calls.h. The link keeps these
// functions private.
#include "libraries/common/runtime_calls.h"

// NOLINTBEGIN
#define DEFINE_CALL(type, name, parameters, arguments)                                             \
    type name parameters { return cocl_##name arguments; }
#define DEFINE_PROCEDURE(name, parameters, arguments)                                              \
    void name parameters { cocl_##name arguments; }
RUNTIME_CALLS(DEFINE_CALL)
RUNTIME_PROCEDURES(DEFINE_PROCEDURE)
// NOLINTEND
