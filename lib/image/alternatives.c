// An image (image.h) may hold code for several GPU architectures: its own, and alternatives for the
// others. Most of an alternative's OpenCL C is usually the image's own, so a text that both have at
// the same position is stored once, and its packs build on the image's.
#include "image/codec.h"

#include <string.h>

typedef void Visit(const char *outer, const char **inner, Codec *codec);

static void visit_texts(const Image *image, Image *alternative, Visit *visit, Codec *codec) {
    for (size_t i = 0; i < image->snippet_count && i < alternative->snippet_count; i++)
        visit(image->snippets[i], &alternative->snippets[i], codec);
    for (size_t k = 0; k < image->kernel_count && k < alternative->kernel_count; k++) {
        const ImageKernel *outer = &image->kernels[k], *inner = &alternative->kernels[k];
        for (size_t f = 0; f < outer->form_count && f < inner->form_count; f++)
            visit(outer->forms[f].text, &inner->forms[f].text, codec);
    }
}

static void omit(const char *outer, const char **inner, Codec *codec) {
    (void)codec;
    if (strcmp(outer, *inner) == 0) *inner = "";
}

static void restore(const char *outer, const char **inner, Codec *codec) {
    if (!**inner) *inner = codec_keep(codec, outer, strlen(outer) + 1);
}

static void keep_bases(const Image *image, Image *alternative, Codec *codec) {
    const unsigned char **copies =
        (const unsigned char **)codec_allocate(codec, image->pack_count * sizeof *copies);
    for (size_t i = 0; copies && i < alternative->pack_count; i++) {
        ImagePack *pack = &alternative->packs[i];
        if (!pack->base || !codec_require(codec, pack->base <= image->pack_count)) continue;
        ImageBytes frame = image->packs[pack->base - 1].frame;
        const unsigned char **copy = &copies[pack->base - 1];
        if (!*copy) *copy = codec_keep(codec, frame.bytes, frame.size);
        pack->base_frame = (ImageBytes){*copy, frame.size};
    }
}

void image_omit_repeats(const Image *image, Image *alternative) {
    visit_texts(image, alternative, omit, NULL);
}

ImageStatus image_read_alternative(const Image *image, uint32_t code, Image *alternative) {
    ImageStatus status =
        image_read(image->alternatives[code - CODE_ALTERNATIVE], SIZE_MAX, alternative);
    if (status != IMAGE_OK) return status == IMAGE_NO_MEMORY ? status : IMAGE_DAMAGED;
    Codec codec = {.storage = alternative->storage};
    visit_texts(image, alternative, restore, &codec);
    keep_bases(image, alternative, &codec);
    alternative->storage = codec.storage;
    if (codec.status != IMAGE_OK) image_release(alternative);
    return codec.status;
}
