// Checks that the host and the device pass lay out alike the data that they share.
#pragma once

#include "pairing.h"

// Reports the first difference as an error with its line, and exits.
void check_layouts(Pairs pairs);
// Removes the descriptions of types and variables, which the translator has no use for.
void keep_only_lines(LLVMModuleRef module);
