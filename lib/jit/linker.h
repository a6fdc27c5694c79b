// Links relocatable images by running cocl, so that no LLVM enters the program. The driver API and
// nvJitLink both use this. It takes no lock.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    char *bytes;
    size_t size;
    const char *extension; // tells cocl what it is
} LinkInput;

// Gives the linked image, or NULL and the compiler's complaint. Both are to be freed.
char *link_inputs(const LinkInput *inputs, size_t count, char **log);
