// Readies the images that a program loads or links while it runs. A relocatable image still holds
// LLVM bitcode, and needs the compiler to finish it (jit/linker.h). What goes wrong is written to a
// log if the program's options ask for one, and is otherwise printed.
#pragma once

#include "runtime/base/core.h"
#include "jit/linker.h"

// The options as a program gives them.
typedef struct {
    unsigned count;
    const enum cudaJitOption *options;
    void **values;
} JitArguments;

typedef struct {
    char *text;
    size_t capacity;
    void **length;
} JitLog;

typedef struct {
    JitLog info, error;
} JitOptions;

Status jit_read_options(JitArguments given, JitOptions *jit);

// The rest unlock.

// Checks that an image is ours.
Status jit_inspect(const char *text, size_t limit, const JitOptions *jit, bool *is_relocatable);
// `linked` is to be freed.
Status jit_link(const LinkInput *inputs, size_t count, const JitOptions *jit, char **linked);
// Checks an image, and links it if it is relocatable. Otherwise `linked` is NULL.
Status jit_finish_image(const char *image, size_t limit, const JitOptions *jit, char **linked);
// A file's contents with a NUL after them, to be freed; NULL if it can't be read.
char *jit_read_file(const char *path, size_t *size);
