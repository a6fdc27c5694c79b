// Runs the cocl compiler from inside a user's program, for NVRTC and for the driver API's linker.
// It runs as a subprocess, so that LLVM is never loaded into that program.
#pragma once

#include "util/arena.h"

// The cocl that was installed with this library, or NULL.
const char *find_compiler(Arena *arena);

// Runs cocl in a folder, and returns whether it succeeded. `log` gets what it printed, or why it
// could not run.
bool run_compiler(Arena *arena, const char *folder, Strings arguments, const char **log);
