// The host compiler, which links and compiles C and C++ files. Clang compiles the host code of CUDA
// files in its stead, with its headers and as many of its flags as Clang knows.
#pragma once

#include "options.h"

const char *host_compiler(const Options *options);

typedef struct {
    Words preprocessor; // as in Options
    Words language;     // for both passes
    Words warnings;
    Words code; // for the host pass only
} HostFlags;

const HostFlags *host_flags_for_clang(const Options *options);

// Whether a file belongs to the system, a compiler or cocl.
bool is_system_header(const char *path);

bool uses_openmp(const Options *options);
