// An image (image.h) is stored as text, made of tokens. A codec either reads or writes those,
// through the same calls, so that format.c describes the layout once. After the first failure every
// call does nothing.
#pragma once

#include "image/image.h"

typedef struct {
    ImageStatus status;
    bool reading;
    bool is_binary;         // it is inside a compressed frame, where bytes need no Base64
    const char *next, *end; // what is left to read
    void *storage;          // a chain of everything allocated while reading
    char *text;             // what has been written
    size_t length, capacity;
} Codec;

// Starts a line.
void codec_line(Codec *codec, const char *keyword);

// Starts a line that may be left out, and returns whether it is there.
bool codec_optional_line(Codec *codec, const char *keyword, bool is_written);

void codec_u64(Codec *codec, uint64_t *value);
void codec_u32(Codec *codec, uint32_t *value);
void codec_i64(Codec *codec, int64_t *value);
void codec_string(Codec *codec, const char **string);
void codec_bytes(Codec *codec, const unsigned char **bytes, uint64_t *size);

// One of `words`, which ends with NULL. These two return what was read, or what was passed in.
unsigned codec_word(Codec *codec, const char *const *words, unsigned value);
void *codec_list(Codec *codec, const char *keyword, void *items, size_t *count, size_t item_size);

void codec_append(Codec *codec, const char *bytes, size_t length);
void codec_append_number(Codec *codec, uint64_t number);
// Marks the input as damaged unless the condition holds, and returns whether all is still well.
bool codec_require(Codec *codec, bool condition);
// Zeros, or a copy, that is freed with the rest of the storage; or NULL.
void *codec_allocate(Codec *codec, size_t size);
void *codec_keep(Codec *codec, const void *bytes, size_t size);
void codec_free_storage(void *storage);

// The parts of the layout that are compressed (format.c): a kernel's forms, and the contents, which
// are everything from the segment to the bitcode.
void transfer_forms(Codec *codec, ImageKernel *kernel);
void transfer_contents(Codec *codec, Image *image);
// As image_write, with a frame that stands for the contents unless it is empty.
char *write_with_contents(const Image *image, ImageBytes contents);

// Whether every index and range is within bounds (validate.c).
bool kernel_is_valid(const Image *image, const ImageKernel *kernel);
bool image_is_valid(const Image *image);
