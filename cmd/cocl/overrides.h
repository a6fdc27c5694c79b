// Finds member functions that Clang took for overloads of a virtual function, not overrides.
#pragma once

#include "diagnostics.h"

#include <llvm-c/Types.h>

// Returns the warnings that Clang would have given for them, as it does for most such functions.
Diagnostics find_missed_overrides(LLVMModuleRef module);
