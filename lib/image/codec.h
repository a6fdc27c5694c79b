// An image (image.h) is stored as text, made of tokens. A codec either reads or writes those,
// through the same calls, so that format.c describes the layout once. After the first failure every
// call does nothing.
#pragma once

#include "image/image.h"

typedef struct {
    ImageStatus status;
    bool reading;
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
void codec_base64(Codec *codec, const unsigned char **bytes, uint64_t *size);

// One of `words`, which ends with NULL. These two return what was read, or what was passed in.
unsigned codec_word(Codec *codec, const char *const *words, unsigned value);
void *codec_list(Codec *codec, const char *keyword, void *items, size_t *count, size_t item_size);

void codec_append(Codec *codec, const char *bytes, size_t length);
// A copy that is freed with the rest of the storage, or NULL.
const char *codec_keep(Codec *codec, const char *text);
void codec_free_storage(void *storage);

// Whether every index and range in the image is within bounds.
bool image_is_valid(const Image *image);
