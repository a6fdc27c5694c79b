// The translator's second step. OpenCL C has no function pointers and no recursion, so these passes
// leave each kernel as one function, which holds everything that it called.
#pragma once

#include "ir2cl/ir/translation.h"

void lower_indirect_calls(Translation *translation);
void mark_recursion(Translation *translation);
void keep_functions(Translation *translation);
void check_size(Translation *translation);
void inline_calls(Translation *translation);
void lower_recursion(Translation *translation);
void share_functions(Translation *translation);
