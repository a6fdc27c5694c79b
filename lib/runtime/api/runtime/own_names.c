// Second names, which NVIDIA's runtime lacks, for the functions that cocl's libraries call.
#include "library/runtime_calls.h"

// NOLINTBEGIN
#define DEFINE_CALL(type, name, parameters, arguments)                                             \
    type cocl_##name parameters { return name arguments; }
#define DEFINE_PROCEDURE(name, parameters, arguments)                                              \
    void cocl_##name parameters { name arguments; }
RUNTIME_CALLS(DEFINE_CALL)
RUNTIME_PROCEDURES(DEFINE_PROCEDURE)
// NOLINTEND
