// Where the compiler finds the rest of its installation, and its Clang. A function here ends the
// process with advice if what it looks for is missing.
#pragma once

#include <stdbool.h>

// A path under the folder that holds bin, include and lib.
const char *installed(const char *relative_path);
// The folder that stands in for a CUDA toolkit, and paths under it.
const char *toolkit_folder(void);
const char *in_toolkit(const char *relative_path);

// The header that every CUDA file starts with.
const char *prelude_path(void);

const char *clang_path(void);

// Whether a folder of headers or libraries belongs to NVIDIA's toolkit.
bool is_nvidia_folder(const char *path);
