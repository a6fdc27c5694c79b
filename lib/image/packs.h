// A pack holds the forms of some neighbouring kernels of an image, compressed in two steps.
// Generated code repeats the same few lines with different numbers, which defeats a general
// compressor. So each line is first taken apart into a pattern and its numbers, and then zstd makes
// one frame of the result. pack.c does that in the compiler, and unpack.c undoes it, one kernel at
// a time. docs/image-format.md gives the layout.
#pragma once

#include "image/codec.h"

// In a pattern this digit stands for a number: up to MOST_DIGITS digits, of which the first is not
// 0.
enum { NUMBER_MARK = '1', MOST_DIGITS = 9 };

// The most that a frame, or the forms of one kernel, may hold.
#define MOST_UNPACKED_BYTES ((size_t)INT32_MAX)

typedef struct {
    size_t start, length; // among the patterns' text, with its newline
    size_t first_number;  // where its latest numbers are, among those of all patterns
} Pattern;

// Gives a frame's contents in `out`, whose text the caller frees. `prefix` is what it was
// compressed after, or NULL.
void decompress(Codec *out, ImageBytes frame, const Codec *prefix);
// The same for a pack, with its base.
void decompress_pack(Codec *out, const ImagePack *pack);
