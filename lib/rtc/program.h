// A program for run-time compilation, and the steps that compile it.
#pragma once

#include "rtc/results.h"

#include <nvrtc.h>

typedef struct _nvrtcProgram {
    Pool pool; // of all but the result
    const char *source, *name;
    List headers, header_names, expressions;

    Pool result_pool;
    Result result; // its image is NULL until a compile succeeds
    List lowered_names;
} Program;

// Turns NVRTC's options into cocl's. Returns NULL, or the one that is not known.
const char *translate_options(Pool *pool, int count, const char *const *options, List *flags);

// Sets the program's result.
nvrtcResult compile_program(Program *program, List flags);
