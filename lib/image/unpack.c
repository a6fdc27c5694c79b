// Takes one kernel's forms out of a pack (packs.h). A pack may be damaged, so every number in it is
// checked.
#include "image/packs.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "util/vector.h"

enum { FIRST_ROOM_BYTES = 8 << 20 }; // enough for most packs

// Gives the size of the contents, or one of zstd's errors.
static size_t decompress_within(Codec *out, size_t room, ImageBytes frame, const Codec *prefix) {
    ZSTD_DCtx *context = ZSTD_createDCtx();
    free(out->text);
    out->text = malloc(room + 1);
    size_t result = 0;
    if (!context || !out->text ||
        (prefix && ZSTD_isError(ZSTD_DCtx_refPrefix(context, prefix->text, prefix->length))))
        out->status = IMAGE_NO_MEMORY;
    else
        result = ZSTD_decompressDCtx(context, out->text, room, frame.bytes, frame.size);
    ZSTD_freeDCtx(context);
    return result;
}

void decompress(Codec *out, ImageBytes frame, const Codec *prefix) {
    if (out->status != IMAGE_OK) return;
    // Its two codes for an unknown size are larger than any limit.
    unsigned long long size = ZSTD_getFrameContentSize(frame.bytes, frame.size);
    // The size is only a claim, so there is more room only once the contents have filled it.
    for (uint64_t room = FIRST_ROOM_BYTES; codec_require(out, size <= MOST_UNPACKED_BYTES);
         room *= 4) {
        size_t result = decompress_within(out, room < size ? room : size, frame, prefix);
        if (room < size && ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall) continue;
        if (codec_require(out, result == size)) out->length = size;
        return;
    }
}

void decompress_pack(Codec *out, const ImagePack *pack) {
    Codec base = {0};
    if (pack->base) decompress(&base, pack->base_frame, NULL);
    out->status = base.status;
    decompress(out, pack->frame, pack->base ? &base : NULL);
    free(base.text);
}

typedef struct {
    const char *patterns_text;
    VECTOR(Pattern) patterns;
    uint32_t *latest; // the numbers that each pattern last had
    Codec lines, numbers, forms;
} Unpacker;

static uint32_t take_number(Codec *stream) {
    uint32_t number = 0;
    for (unsigned shift = 0; codec_require(stream, stream->next < stream->end && shift < 32);
         shift += 7) {
        unsigned char byte = (unsigned char)*stream->next++;
        number |= (uint32_t)(byte & 127) << shift;
        if (byte < 128) break;
    }
    return number;
}

static bool list_patterns(Unpacker *unpacker) {
    Pattern pattern = {0};
    size_t numbers = 0;
    for (const char *at = unpacker->patterns_text; *at; at++) {
        pattern.length++;
        numbers += *at == NUMBER_MARK;
        if (*at != '\n') continue;
        if (!TRY_PUSH(unpacker->patterns, pattern)) return false;
        pattern = (Pattern){.start = pattern.start + pattern.length, .first_number = numbers};
    }
    unpacker->latest = calloc(numbers + 1, sizeof *unpacker->latest);
    return unpacker->latest;
}

static void write_line(Unpacker *unpacker, Pattern pattern) {
    uint32_t *number = &unpacker->latest[pattern.first_number];
    const char *at = unpacker->patterns_text + pattern.start, *end = at + pattern.length;
    for (const char *mark; (mark = memchr(at, NUMBER_MARK, (size_t)(end - at))); at = mark + 1) {
        uint32_t change = take_number(&unpacker->numbers);
        *number += change & 1 ? ~(change >> 1) : change >> 1;
        codec_append(&unpacker->forms, at, (size_t)(mark - at));
        codec_append_number(&unpacker->forms, *number++);
    }
    codec_append(&unpacker->forms, at, (size_t)(end - at));
}

// Leaves the text of the forms at `offset` in unpacker->forms.
static ImageStatus write_forms(Unpacker *unpacker, const Codec *pack, uint64_t offset) {
    const char *end = pack->text + pack->length, *gap = memchr(pack->text, '\0', pack->length);
    if (!gap || offset >= (size_t)(end - gap)) return IMAGE_DAMAGED;
    unpacker->patterns_text = pack->text;
    if (!list_patterns(unpacker)) return IMAGE_NO_MEMORY;

    Codec *lines = &unpacker->lines, *numbers = &unpacker->numbers, *forms = &unpacker->forms;
    *lines = (Codec){.next = gap + 1 + offset, .end = end};
    uint32_t count = take_number(lines);
    *numbers = *lines;
    for (uint32_t i = 0; i < count && numbers->status == IMAGE_OK; i++) take_number(numbers);
    for (uint32_t i = 0; i < count && numbers->status == IMAGE_OK; i++) {
        uint32_t pattern = take_number(lines);
        if (!codec_require(forms, pattern < unpacker->patterns.count &&
                                      forms->length <= MOST_UNPACKED_BYTES))
            break;
        write_line(unpacker, unpacker->patterns.items[pattern]);
    }
    return numbers->status ? numbers->status : forms->status;
}

static ImageStatus unpack_from(Image *image, ImageKernel *kernel, const Codec *pack) {
    Unpacker unpacker = {0};
    ImageKernel whole = *kernel;
    Codec codec = {.reading = true, .storage = image->storage};
    codec.status = pack->status ? pack->status : write_forms(&unpacker, pack, kernel->pack_offset);
    if (codec_require(&codec, unpacker.forms.length)) {
        codec.next = unpacker.forms.text;
        codec.end = codec.next + unpacker.forms.length - 1; // without the last line's newline
        transfer_forms(&codec, &whole);
        image->storage = codec.storage;
    }
    whole.is_packed = false;
    if (codec.status == IMAGE_OK &&
        codec_require(&codec, codec.next == codec.end && kernel_is_valid(image, &whole)))
        *kernel = whole;
    free(unpacker.patterns.items);
    free(unpacker.latest);
    free(unpacker.forms.text);
    return codec.status;
}

ImageStatus image_unpack(Image *image, ImageKernel *kernel) {
    if (!kernel->is_packed) return IMAGE_OK;
    Codec pack = {0};
    decompress_pack(&pack, &image->packs[kernel->pack]);
    ImageStatus status = unpack_from(image, kernel, &pack);
    free(pack.text);
    return status;
}

ImageStatus image_unpack_all(Image *image) {
    ImageStatus status = IMAGE_OK;
    Codec pack = {0};
    size_t open = SIZE_MAX;
    for (size_t i = 0; i < image->kernel_count && status == IMAGE_OK; i++) {
        ImageKernel *kernel = &image->kernels[i];
        if (!kernel->is_packed) continue;
        if (kernel->pack != open) {
            free(pack.text);
            pack = (Codec){0};
            decompress_pack(&pack, &image->packs[open = kernel->pack]);
        }
        status = unpack_from(image, kernel, &pack);
    }
    free(pack.text);
    if (status == IMAGE_OK) image->pack_count = 0;
    return status;
}
