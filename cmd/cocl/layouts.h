// A CUDA file is compiled once for the host and once for the device. This checks that the two lay
// out alike the data that they share, such as a kernel's parameters.
#pragma once

#include "pairing.h"

// Reports the first difference as an error with its line, and exits.
void check_layouts(Pairs pairs);
// Removes the descriptions of types and variables, which the translator has no use for.
void keep_only_lines(LLVMModuleRef module);
