// A program for run-time compilation, and the steps that compile it.
#pragma once

#include "rtc/pool.h"

#include <nvrtc.h>

typedef struct {
    const char *log, *image;
    const char *names;   // the lowered names, a line each, in the order of their expressions
    const char *headers; // the files on disk that it read, a line each
} Result;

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

// `key` is all that the result depends on, apart from the compiler and the headers on disk.
bool cache_find(Pool *pool, const char *key, Result *result);
void cache_store(Pool *pool, const char *key, const Result *result);
