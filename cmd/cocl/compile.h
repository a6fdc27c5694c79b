// Compiles one CUDA file.
#pragma once

#include "plan.h"

#include "ir2cl/ir2cl.h"

// Prints the diagnostics, and returns whether it succeeded.
bool compile_cuda(const Options *options, const Step *step);

TranslateOptions translate_options(const Options *options);
