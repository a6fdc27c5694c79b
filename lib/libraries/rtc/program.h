// What an nvrtcProgram holds: CUDA source that is to be compiled at run time, its headers, and the
// result. Also the steps that compile it.
#pragma once

#include "jit/results.h"

#include <nvrtc.h>

typedef struct _nvrtcProgram {
    Arena arena; // of all but the result
    const char *source, *name;
    Strings headers, header_names, expressions;

    Arena result_arena;
    Result result; // its image is NULL until a compile succeeds
    Strings lowered_names;
    bool wants_lto_ir;
} RtcProgram;

// cocl's flag for -dlto. A relocatable image serves as LTO IR, since links always optimise.
#define LTO_FLAG "--relocatable-device-code=true"

// Turns NVRTC's options into cocl's. Returns NULL, or the one that is not known.
const char *translate_options(Arena *arena, int count, const char *const *options, Strings *flags);

// Sets the program's result.
nvrtcResult compile_program(RtcProgram *program, Strings flags);

// For clients that read the log or the PTX as text (conventions.c). The second gives NULL if it
// can't read the image.
const char *reword_missing_header(Arena *arena, const RtcProgram *program, const char *log);
const char *declare_variables(Arena *arena, const char *text);
