// The translator's sixth step. OpenCL has no warps, and stricter barriers than CUDA's, so these
// passes give each kernel several forms: ways to run it on different devices (see forms.h).
#pragma once

#include "ir2cl/ir/translation.h"

void lower_indices(Translation *translation);
void lower_exits(Translation *translation);
void choose_forms(Translation *translation);
