// The translator's fourth step. LLVM IR has many types and operations that OpenCL C lacks, and
// these passes express them with the few that it has.
#pragma once

#include "ir2cl/ir/translation.h"

void flatten_parameters(Translation *translation);
void lower_orderings(Translation *translation);
void unfold_clamp_tests(Translation *translation);
void lower_intrinsics(Translation *translation);
void legalise_types(Translation *translation);
void lower_arithmetic(Translation *translation);
