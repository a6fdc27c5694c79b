// The prelude is the header that cocl includes at the start of every CUDA file. This is a disk
// cache of it, precompiled for each set of flags.
#pragma once

#include "process.h"

typedef struct {
    const char *path; // NULL when the prelude has to be parsed
    Words headers;    // the files that went into it
    const char *stem;
    Process builder;
} Precompiled;

// Finds the header for these flags, or starts building it. Call await_precompiled before using it.
Precompiled find_precompiled(Words common_flags);
void await_precompiled(Precompiled *header);
void discard_precompiled(Precompiled *header);
