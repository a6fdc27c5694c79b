// Looks through a program's macros, since few write __device__ where they mean it.
#pragma once

#include "words.h"

typedef struct {
    Words command; // of the pass whose macros these are
    Map bodies;    // by name, once they have been asked for
    bool is_read;
} Macros;

// Whether the text from `start` up to `end` has this word, or a macro that leads to it.
bool says(Macros *macros, const char *start, const char *end, const char *word);
// Where the declaration that goes on to `end` begins. The text from `start` may first call macros
// that make whole declarations, which need no semicolon.
const char *past_declaring_macros(Macros *macros, const char *start, const char *end);
