// Compresses an image: its kernels' forms into packs (packs.h), and the rest into one frame. Only
// the compiler calls this file, so that the runtime is linked without zstd's compressor.
#include "image/packs.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>

#include "image/abi.h"
#include "util/vector.h"

enum {
    // Higher levels take several times as long, and save a few hundredths.
    LEVEL = 9,
    WINDOW_BITS = 27,
    // A kernel's first use decompresses its whole pack, which this holds to a few milliseconds.
    FULL_PACK_BYTES = 3 << 20,
};

// The frame is kept in `keeper`'s storage.
static ImageBytes compress(Codec *keeper, const Codec *source, const Codec *prefix) {
    if (keeper->status == IMAGE_OK) keeper->status = source->status;
    if (keeper->status != IMAGE_OK) return (ImageBytes){0};
    size_t size = ZSTD_compressBound(source->length);
    unsigned char *room = source->length <= MOST_UNPACKED_BYTES ? malloc(size) : NULL;
    ZSTD_CCtx *context = room ? ZSTD_createCCtx() : NULL;
    if (context) {
        ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, LEVEL);
        ZSTD_CCtx_setParameter(context, ZSTD_c_windowLog, WINDOW_BITS);
        ZSTD_CCtx_setParameter(context, ZSTD_c_enableLongDistanceMatching, 1);
        ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
        if (prefix) ZSTD_CCtx_refPrefix(context, prefix->text, prefix->length);
        size = ZSTD_compress2(context, room, size, source->text, source->length);
    }
    ImageBytes frame = {0};
    if (context && !ZSTD_isError(size))
        frame = (ImageBytes){codec_keep(keeper, room, size), size};
    else
        keeper->status = IMAGE_NO_MEMORY;
    ZSTD_freeCCtx(context);
    free(room);
    return frame;
}

// A pack while it is being filled.
typedef struct {
    Codec patterns_text, kernels;
    VECTOR(Pattern) patterns;
    VECTOR(uint32_t) latest; // the numbers that each pattern last had in this kernel
    uint32_t *table;         // a hash table of the patterns' positions plus one
    size_t table_size;
} Packer;

static void put_number(Codec *stream, uint32_t number) {
    char bytes[5];
    size_t count = 0;
    for (; number >= 128; number >>= 7) bytes[count++] = (char)(number | 128);
    bytes[count++] = (char)number;
    codec_append(stream, bytes, count);
}

static uint32_t *slot_of(const Packer *packer, const char *text, size_t length) {
    for (size_t i = image_hash(text, length);; i++) {
        uint32_t *slot = &packer->table[i & (packer->table_size - 1)];
        if (!*slot) return slot;
        const Pattern *known = &packer->patterns.items[*slot - 1];
        if (known->length == length &&
            memcmp(packer->patterns_text.text + known->start, text, length) == 0)
            return slot;
    }
}

static bool make_room(Packer *packer) {
    if (2 * packer->patterns.count < packer->table_size) return true;
    free(packer->table);
    packer->table_size = packer->table_size ? 2 * packer->table_size : 1024;
    packer->table = calloc(packer->table_size, sizeof *packer->table);
    if (!packer->table) return false;
    EACH(pattern, packer->patterns)
        *slot_of(packer, packer->patterns_text.text + pattern.start, pattern.length) =
            (uint32_t)pattern_index + 1;
    return true;
}

// Adds the pattern if it is new. NULL when memory runs out.
static const Pattern *find_pattern(Packer *packer, const char *text, size_t length,
                                   size_t number_count) {
    if (!make_room(packer)) return NULL;
    uint32_t *slot = slot_of(packer, text, length);
    if (*slot) return &packer->patterns.items[*slot - 1];
    Pattern pattern = {packer->patterns_text.length, length, packer->latest.count};
    codec_append(&packer->patterns_text, text, length);
    for (size_t i = 0; i < number_count; i++)
        if (!TRY_PUSH(packer->latest, 0)) return NULL;
    if (packer->patterns_text.status || !TRY_PUSH(packer->patterns, pattern)) return NULL;
    *slot = (uint32_t)packer->patterns.count;
    return &packer->patterns.items[*slot - 1];
}

typedef VECTOR(uint32_t) Numbers;

// Overwrites the start of the line at `*at` with its pattern, and steps to the next line. Gives the
// pattern's length, or 0 when memory runs out.
static size_t take_line_apart(char **at, Numbers *numbers) {
    char *line = *at, *from = line, *to = line;
    numbers->count = 0;
    do {
        if (*from < '1' || *from > '9') {
            *to++ = *from++;
            continue;
        }
        uint32_t number = 0;
        for (int i = 0; i < MOST_DIGITS && *from >= '0' && *from <= '9'; i++)
            number = 10 * number + (uint32_t)(*from++ - '0');
        if (!TRY_PUSH(*numbers, number)) return 0;
        *to++ = NUMBER_MARK;
    } while (to[-1] != '\n');
    *at = from;
    return (size_t)(to - line);
}

// Consumes the text of a kernel's forms, which ends with a newline.
static bool add_forms(Packer *packer, char *text) {
    Codec lines = {0}, changes = {0};
    Numbers numbers = {0};
    uint32_t count = 0;
    for (size_t i = 0; i < packer->latest.count; i++) packer->latest.items[i] = 0;
    for (char *at = text; *at; count++) {
        const char *line = at;
        size_t length = take_line_apart(&at, &numbers);
        const Pattern *pattern = length ? find_pattern(packer, line, length, numbers.count) : NULL;
        if (!pattern) {
            lines.status = IMAGE_NO_MEMORY;
            break;
        }
        put_number(&lines, (uint32_t)(pattern - packer->patterns.items));
        EACH(number, numbers) {
            uint32_t *latest = &packer->latest.items[pattern->first_number + number_index];
            put_number(&changes,
                       number < *latest ? 2 * (*latest - number) - 1 : 2 * (number - *latest));
            *latest = number;
        }
    }
    put_number(&packer->kernels, count);
    codec_append(&packer->kernels, lines.text, lines.length);
    codec_append(&packer->kernels, changes.text, changes.length);
    free(lines.text);
    free(changes.text);
    free(numbers.items);
    return !lines.status && !changes.status && !packer->kernels.status;
}

static bool add_kernel(Packer *packer, ImageKernel *kernel, size_t pack) {
    Codec forms = {0};
    transfer_forms(&forms, kernel);
    codec_append(&forms, "\n", 1);
    uint64_t offset = packer->kernels.length;
    bool is_added =
        !forms.status && forms.length <= MOST_UNPACKED_BYTES && add_forms(packer, forms.text);
    free(forms.text);
    if (!is_added) return false;
    kernel->is_packed = true;
    kernel->pack = (uint32_t)pack;
    kernel->pack_offset = offset;
    kernel->forms = NULL;
    kernel->form_count = 0;
    return true;
}

// Packs kernels from `*next` on until the pack is full, and steps past them.
static ImageBytes fill_pack(Codec *keeper, Image *image, size_t *next) {
    Packer packer = {0};
    Codec *whole = &packer.patterns_text;
    while (*next < image->kernel_count && keeper->status == IMAGE_OK &&
           whole->length + packer.kernels.length < FULL_PACK_BYTES) {
        ImageKernel *kernel = &image->kernels[(*next)++];
        if (!kernel->is_packed && !add_kernel(&packer, kernel, image->pack_count))
            keeper->status = IMAGE_NO_MEMORY;
    }
    codec_append(whole, "", 1);
    codec_append(whole, packer.kernels.text, packer.kernels.length);
    ImageBytes frame = compress(keeper, whole, NULL);
    free(whole->text);
    free(packer.kernels.text);
    free(packer.patterns.items);
    free(packer.latest.items);
    free(packer.table);
    return frame;
}

ImageStatus image_pack(Image *image) {
    Codec keeper = {.storage = image->storage};
    ImagePack *packs =
        codec_allocate(&keeper, (image->pack_count + image->kernel_count) * sizeof *packs);
    if (!packs) return keeper.status;
    for (size_t i = 0; i < image->pack_count; i++) packs[i] = image->packs[i];
    image->packs = packs;
    for (size_t next = 0; next < image->kernel_count && keeper.status == IMAGE_OK;) {
        if (image->kernels[next].is_packed) {
            next++;
            continue;
        }
        packs[image->pack_count].frame = fill_pack(&keeper, image, &next);
        image->pack_count++;
    }
    image->storage = keeper.storage;
    return keeper.status;
}

// The outer image's pack with the kernel from the middle of one of an alternative's, plus one; or
// 0.
static uint32_t base_for(const Image *outer, const Image *image, size_t pack) {
    size_t first = 0, count = 0;
    for (size_t i = 0; i < image->kernel_count; i++)
        if (image->kernels[i].pack == pack && !count++) first = i;
    for (size_t i = 0; count && i < outer->kernel_count; i++) {
        const ImageKernel *twin = &outer->kernels[i];
        if (twin->is_packed && strcmp(twin->name, image->kernels[first + count / 2].name) == 0)
            return twin->pack + 1;
    }
    return 0;
}

// Compresses each of an alternative's packs again, so that what its base also has takes no room.
static void rebase_packs(Codec *keeper, Image *image, const Image *outer) {
    for (size_t i = 0; i < image->pack_count && keeper->status == IMAGE_OK; i++) {
        ImagePack *pack = &image->packs[i];
        uint32_t number = base_for(outer, image, i);
        if (!number) continue;
        Codec own = {0}, base = {0};
        decompress_pack(&own, pack);
        decompress_pack(&base, &outer->packs[number - 1]);
        keeper->status = base.status;
        *pack = (ImagePack){compress(keeper, &own, &base), number, outer->packs[number - 1].frame};
        free(own.text);
        free(base.text);
    }
}

char *image_write_packed(Image *image, const Image *outer) {
    if (image_pack(image) != IMAGE_OK) return NULL;
    Codec keeper = {.storage = image->storage}, contents = {.is_binary = true};
    if (outer) rebase_packs(&keeper, image, outer);
    transfer_contents(&contents, image);
    ImageBytes frame = compress(&keeper, &contents, NULL);
    free(contents.text);
    image->storage = keeper.storage;
    return keeper.status == IMAGE_OK ? write_with_contents(image, frame) : NULL;
}
