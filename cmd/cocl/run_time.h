// What libnvrtc needs from a compile under --nvrtc, beside the image.
#pragma once

#include "words.h"

#include <llvm-c/Types.h>

// Writes OUTPUT.names, and takes the name expressions out of the module.
void report_names(LLVMModuleRef module, const char *output);
// Writes OUTPUT.headers.
void report_headers(Words files, const char *output);
