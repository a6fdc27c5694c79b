// Makes a function's control flow reducible, which means that each loop has one entry. Some OpenCL
// compilers mishandle a loop with two, and analysis/flow.c can't see one.
#include "ir2cl/forms/forms.h"

void make_reducible(Values functions) {
    Values tangled = {0};
    EACH(function, functions)
        if (!analyse_flow(function).is_reducible) PUSH(tangled, function);
    run_function_passes(tangled, "lower-switch,fix-irreducible,instsimplify,dce");
}
