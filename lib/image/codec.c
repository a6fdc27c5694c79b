// Reads and writes the tokens that the text of an image (image.h) is made of. Each token follows
// one space, and each line starts with a newline. A reader never looks past `end`, and never
// allocates more than a fixed multiple of the bytes that are left, whatever a count claims.
#include "image/codec.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const char base64_digits[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

typedef struct Chunk {
    struct Chunk *previous;
    max_align_t bytes[];
} Chunk;

bool codec_require(Codec *codec, bool condition) {
    if (!condition && codec->status == IMAGE_OK) codec->status = IMAGE_DAMAGED;
    return codec->status == IMAGE_OK;
}

static size_t bytes_left(const Codec *codec) { return (size_t)(codec->end - codec->next); }

void *codec_allocate(Codec *codec, size_t size) {
    Chunk *chunk = calloc(1, sizeof *chunk + size);
    if (!chunk) {
        codec->status = IMAGE_NO_MEMORY;
        return NULL;
    }
    chunk->previous = codec->storage;
    codec->storage = chunk;
    return chunk->bytes;
}

void *codec_keep(Codec *codec, const void *bytes, size_t size) {
    void *copy = codec_allocate(codec, size);
    return copy && size ? memcpy(copy, bytes, size) : copy;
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
    if (length) memcpy(codec->text + codec->length, bytes, length);
    codec->length += length;
    codec->text[codec->length] = '\0';
}

void codec_append_number(Codec *codec, uint64_t number) {
    char digits[20], *end = digits + sizeof digits, *first = end;
    do *--first = (char)('0' + number % 10);
    while (number /= 10);
    codec_append(codec, first, (size_t)(end - first));
}

static bool skip(Codec *codec, const char *text) {
    size_t length = strlen(text);
    if (length > bytes_left(codec) || memcmp(codec->next, text, length) != 0) return false;
    codec->next += length;
    return true;
}

static void literal(Codec *codec, const char *text) {
    if (codec->reading)
        codec_require(codec, skip(codec, text));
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
        codec_append_number(codec, *value);
        return;
    }
    const char *start = codec->next;
    uint64_t number = 0;
    for (; bytes_left(codec) && *codec->next >= '0' && *codec->next <= '9'; codec->next++) {
        unsigned digit = (unsigned)(*codec->next - '0');
        if (!codec_require(codec, number <= (UINT64_MAX - digit) / 10)) return;
        number = number * 10 + digit;
    }
    if (codec_require(codec, codec->next != start)) *value = number;
}

void codec_u32(Codec *codec, uint32_t *value) {
    uint64_t wide = *value;
    codec_u64(codec, &wide);
    if (codec->reading && codec_require(codec, wide <= UINT32_MAX)) *value = (uint32_t)wide;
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
    char *copy = codec_require(codec, length <= bytes_left(codec))
                     ? codec_allocate(codec, length + 1)
                     : NULL;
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
    if (!codec_require(codec, size <= bytes_left(codec) / 4 * 3) || size == 0) return NULL;
    unsigned char values[UCHAR_MAX + 1] = {0}; // each plus one
    for (unsigned char i = 0; base64_digits[i]; i++) values[(size_t)base64_digits[i]] = i + 1;
    unsigned char *bytes = codec_allocate(codec, size + 2);
    for (uint64_t at = 0; bytes && at < size; at += 3) {
        uint32_t bits = 0;
        for (unsigned i = 0; i < 4; i++, codec->next++) {
            unsigned value = at + i <= size ? values[(unsigned char)*codec->next] : 1;
            if (!codec_require(codec, value)) return NULL;
            bits = bits << 6 | (value - 1);
        }
        for (unsigned i = 0; i < 3; i++) bytes[at + i] = (unsigned char)(bits >> (16 - 8 * i));
    }
    return bytes;
}

static const unsigned char *read_binary(Codec *codec, uint64_t size) {
    if (!codec_require(codec, size <= bytes_left(codec)) || size == 0) return NULL;
    codec->next += size;
    return codec_keep(codec, codec->next - size, size);
}

void codec_bytes(Codec *codec, const unsigned char **bytes, uint64_t *size) {
    codec_u64(codec, size);
    literal(codec, ":");
    if (codec->reading)
        *bytes = (codec->is_binary ? read_binary : read_base64)(codec, *size);
    else if (codec->is_binary)
        codec_append(codec, (const char *)*bytes, *size);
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
    codec_require(codec, false);
    return 0;
}

void *codec_list(Codec *codec, const char *keyword, void *items, size_t *count, size_t item_size) {
    uint64_t wide = *count;
    codec_line(codec, keyword);
    codec_u64(codec, &wide);
    if (!codec->reading) return items;
    // No item is shorter than two bytes.
    if (!codec_require(codec, wide <= bytes_left(codec) / 2) || wide == 0) return NULL;
    items = codec_allocate(codec, wide * item_size);
    if (items) *count = wide;
    return items;
}
