// Compiling and linking at run time, for NVRTC and the driver API's linker. Both go through the
// disk cache, so that a repeat runs no compiler, and so that a filled cache can stand in for one on
// a machine that has none.
#pragma once

#include "cache/cache.h"
#include "util/arena.h"

typedef enum {
    OUTCOME_DONE,
    OUTCOME_BAD_INPUT,
    OUTCOME_BAD_OPTION,
    OUTCOME_NO_COMPILER,
    OUTCOME_MISHAP, // such as a full disk
} JitOutcome;

typedef struct {
    JitOutcome outcome;
    const char *log, *image;
    const char *names;   // the lowered names, a line each, in the order of their expressions
    const char *headers; // the files on disk that it read, a line each
} Result;

// Runs the compiler in an empty folder. It may leave strings of the result NULL.
typedef Result Attempt(Arena *arena, const char *folder, const void *data);

// Whether it was the options or the input, when the compiler has failed with these arguments.
JitOutcome blame_failure(Arena *arena, const char *folder, Strings arguments);

// `key` covers all that the result depends on, apart from the compiler and the headers on disk.
// None of the result's strings is NULL.
Result obtain_result(Arena *arena, const char *kind, Hash key, Attempt *attempt, const void *data);
