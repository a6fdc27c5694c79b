// Compiles one CUDA file, as one step of the plan (plan.h) that a command line comes to.
#pragma once

#include "plan.h"

#include "ir2cl/ir2cl.h"

// Prints the diagnostics, and returns whether it succeeded.
bool compile_cuda(const Options *options, const BuildStep *step);

TranslateOptions translate_options(const Options *options);
