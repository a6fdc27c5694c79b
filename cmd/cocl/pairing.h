// Host code registers each kernel and device variable with the runtime by name, and Clang's host
// and device passes may name one differently. This finds the one that each registration means.
#pragma once

#include "host_module.h"

typedef struct {
    LLVMValueRef host, device;
} Pair;
typedef VECTOR(Pair) Pairs;

// Gives the device's definitions the names that the host registers, and makes them visible.
Pairs pair_symbols(const HostModule *host, LLVMModuleRef device);
// Whether, after that, one of the program's own variables is missing from the device code.
bool lacks_variable(const HostModule *host, LLVMModuleRef device);
// Deletes the variables that Clang was made to keep, and that neither side uses.
void drop_unused_variables(LLVMModuleRef device);
