// NVRTC compiles at run time by running cocl with --nvrtc. These are the reports that it needs from
// such a compile, beside the device code.
#pragma once

#include "words.h"

#include <llvm-c/Types.h>

// Writes OUTPUT.names, and takes the name expressions out of the module.
void report_names(LLVMModuleRef module, const char *output);
// Writes OUTPUT.headers.
void report_headers(Words files, const char *output);
