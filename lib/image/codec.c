// Reads and writes the tokens that the text of an image (image.h) is made of. Each token follows
// one space, and each line starts with a newline. A reader never looks past `end`, and never
// allocates more than a fixed multiple of the bytes that are left, whatever a count claims.
#include "image/codec.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char base64_digits[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

typedef struct Chunk {
    struct Chunk *previous;
    max_align_t bytes[];
} Chunk;

static bool require(Codec *codec, bool condition) {
    if (!condition && codec->status == IMAGE_OK) codec->status = IMAGE_DAMAGED;
    return codec->status == IMAGE_OK;
}

static size_t bytes_left(const Codec *codec) { return (size_t)(codec->end - codec->next); }

static void *allocate(Codec *codec, size_t size) {
    Chunk *chunk = calloc(1, sizeof *chunk + size);
    if (!chunk) {
        codec->status = IMAGE_NO_MEMORY;
        return NULL;
    }
    chunk->previous = codec->storage;
    codec->storage = chunk;
    return chunk->bytes;
}

const char *codec_keep(Codec *codec, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = allocate(codec, size);
    return copy ? memcpy(copy, text, size) : NULL;
}

void codec_free_storage(void *storage) {
    for (Chunk *chunk = storage, *previous; chunk; chunk = previous) {
        previous = chunk->previous;
        free(chunk);
    }
}

void codec_append(Codec *codec, const char *bytes, size_t length) {
    if (codec->status != IMAGE_OK) return;
    if (codec->length + length >= codec->capacity) {
        size_t capacity = 2 * (codec->length + length) + 1;
        char *text = realloc(codec->text, capacity);
        if (!text) {
            codec->status = IMAGE_NO_MEMORY;
            return;
        }
        codec->text = text;
        codec->capacity = capacity;
    }
    memcpy(codec->text + codec->length, bytes, length);
    codec->length += length;
    codec->text[codec->length] = '\0';
}

static bool skip(Codec *codec, const char *text) {
    size_t length = strlen(text);
    if (length > bytes_left(codec) || memcmp(codec->next, text, length) != 0) return false;
    codec->next += length;
    return true;
}

static void literal(Codec *codec, const char *text) {
    if (codec->reading)
        require(codec, skip(codec, text));
    else
        codec_append(codec, text, strlen(text));
}

void codec_line(Codec *codec, const char *keyword) {
    literal(codec, "\n");
    literal(codec, keyword);
}

bool codec_optional_line(Codec *codec, const char *keyword, bool is_written) {
    if (!codec->reading) {
        if (is_written) codec_line(codec, keyword);
        return is_written;
    }
    const char *start = codec->next;
    if (skip(codec, "\n") && skip(codec, keyword)) return true;
    codec->next = start;
    return false;
}

void codec_u64(Codec *codec, uint64_t *value) {
    literal(codec, " ");
    if (!codec->reading) {
        char digits[24];
        snprintf(digits, sizeof digits, "%" PRIu64, *value);
        literal(codec, digits);
        return;
    }
    const char *start = codec->next;
    uint64_t number = 0;
    for (; bytes_left(codec) && *codec->next >= '0' && *codec->next <= '9'; codec->next++) {
        unsigned digit = (unsigned)(*codec->next - '0');
        if (!require(codec, number <= (UINT64_MAX - digit) / 10)) return;
        number = number * 10 + digit;
    }
    if (require(codec, codec->next != start)) *value = number;
}

void codec_u32(Codec *codec, uint32_t *value) {
    uint64_t wide = *value;
    codec_u64(codec, &wide);
    if (codec->reading && require(codec, wide <= UINT32_MAX)) *value = (uint32_t)wide;
}

void codec_i64(Codec *codec, int64_t *value) {
    uint64_t bits = (uint64_t)*value;
    codec_u64(codec, &bits);
    if (codec->reading) *value = (int64_t)bits;
}

void codec_string(Codec *codec, const char **string) {
    uint64_t length = *string ? strlen(*string) : 0;
    codec_u64(codec, &length);
    literal(codec, ":");
    if (!codec->reading) {
        if (length) literal(codec, *string);
        return;
    }
    char *copy = require(codec, length <= bytes_left(codec)) ? allocate(codec, length + 1) : NULL;
    if (!copy) return;
    *string = memcpy(copy, codec->next, length);
    codec->next += length;
}

static void write_base64(Codec *codec, const unsigned char *bytes, uint64_t size) {
    for (uint64_t at = 0; at < size; at += 3) {
        uint32_t bits = 0;
        for (uint64_t i = at; i < at + 3; i++) bits = bits << 8 | (i < size ? bytes[i] : 0);
        char group[4];
        for (unsigned i = 0; i < 4; i++)
            group[i] = at + i <= size ? base64_digits[bits >> (18 - 6 * i) & 63] : (char)'=';
        codec_append(codec, group, sizeof group);
    }
}

static const unsigned char *read_base64(Codec *codec, uint64_t size) {
    if (!require(codec, size <= bytes_left(codec) / 4 * 3) || size == 0) return NULL;
    unsigned char *bytes = allocate(codec, size + 2);
    for (uint64_t at = 0; bytes && at < size; at += 3) {
        uint32_t bits = 0;
        for (unsigned i = 0; i < 4; i++, codec->next++) {
            const char *digit =
                at + i <= size ? strchr(base64_digits, *codec->next) : base64_digits;
            if (!require(codec, digit != NULL)) return NULL;
            bits = bits << 6 | (uint32_t)(digit - base64_digits);
        }
        for (unsigned i = 0; i < 3; i++) bytes[at + i] = (unsigned char)(bits >> (16 - 8 * i));
    }
    return bytes;
}

void codec_base64(Codec *codec, const unsigned char **bytes, uint64_t *size) {
    codec_u64(codec, size);
    literal(codec, ":");
    if (codec->reading)
        *bytes = read_base64(codec, *size);
    else
        write_base64(codec, *bytes, *size);
}

unsigned codec_word(Codec *codec, const char *const *words, unsigned value) {
    literal(codec, " ");
    if (!codec->reading) {
        literal(codec, words[value]);
        return value;
    }
    size_t length = 0;
    while (length < bytes_left(codec) && !strchr(" \n", codec->next[length])) length++;
    for (unsigned i = 0; words[i]; i++)
        if (strlen(words[i]) == length && skip(codec, words[i])) return i;
    require(codec, false);
    return 0;
}

void *codec_list(Codec *codec, const char *keyword, void *items, size_t *count, size_t item_size) {
    uint64_t wide = *count;
    codec_line(codec, keyword);
    codec_u64(codec, &wide);
    if (!codec->reading) return items;
    // No item is shorter than two bytes.
    if (!require(codec, wide <= bytes_left(codec) / 2) || wide == 0) return NULL;
    items = allocate(codec, wide * item_size);
    if (items) *count = wide;
    return items;
}
