// Reads and writes an image, the compiled device code of a CUDA file, as the text that
// docs/image-format.md describes. One walk over the Image serves both reading and writing. The
// first line has a fixed width, so that the writer can fill it in last and a reader can learn the
// length before it touches anything else.
#include "image/packs.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "image/abi.h"

#define MAGIC "// cocl image "
#define HEADER_FORMAT MAGIC "%04x %012" PRIx64 " %016" PRIx64 " %1x"
enum { HEADER_BYTES = sizeof MAGIC - 1 + 4 + 13 + 17 + 2, HAS_MANAGED = 1, IS_CHECKED = 2 };

static const char *const form_words[] = {"direct", "native", "resumable", "lanes", NULL};
static const char *const source_words[] = {"parameter", "segment", "variable", NULL};
static const char *const condition_words[] = {"always", "guarded", "shared-in-global",
                                              "shared-in-local", NULL};
static const char *const argument_words[] = {
    "value",     "buffer",  "offset",       "address",       "parameters",
    "shared",    "scratch", "shared-spill", "context",       "slab",
    "slab-base", "lock",    "pauses",       "pauses-offset", NULL};

const char *image_form_name(FormKind kind) { return form_words[kind]; }
const char *image_argument_name(ArgumentKind kind) { return argument_words[kind]; }
const char *image_source_name(PointerSource source) { return source_words[source]; }
const char *image_condition_name(ArgumentCondition when) { return condition_words[when]; }

// These store only when reading, since image_write's caller may hold the image in constant memory.
#define WORD(field, words)                                                                         \
    do {                                                                                           \
        unsigned word = codec_word(codec, words, field);                                           \
        if (codec->reading) (field) = word;                                                        \
    } while (0)
#define LIST(keyword, items, count, transfer)                                                      \
    do {                                                                                           \
        void *list = codec_list(codec, keyword, (void *)(items), &(count), sizeof *(items));       \
        if (codec->reading) (items) = (__typeof__(items))list;                                     \
        for (size_t i = 0; i < (count) && codec->status == IMAGE_OK; i++)                          \
            transfer(codec, &(items)[i]);                                                          \
    } while (0)

static void transfer_argument(Codec *codec, ImageArgument *argument) {
    codec_line(codec, "argument");
    WORD(argument->kind, argument_words);
    WORD(argument->source, source_words);
    WORD(argument->when, condition_words);
    codec_u32(codec, &argument->index);
    codec_u32(codec, &argument->size);
    codec_u32(codec, &argument->flags);
    codec_string(codec, &argument->name);
    codec_string(codec, &argument->type);
}

static void transfer_form(Codec *codec, ImageForm *form) {
    codec_line(codec, "form");
    WORD(form->kind, form_words);
    codec_u32(codec, &form->flags);
    codec_u32(codec, &form->scratch_bytes);
    codec_u32(codec, &form->scratch_warp_bytes);
    codec_u32(codec, &form->state_bytes);
    LIST("arguments", form->arguments, form->argument_count, transfer_argument);
    LIST("uses", form->snippets, form->snippet_count, codec_u32);
    codec_line(codec, "text");
    codec_string(codec, &form->text);
}

void transfer_forms(Codec *codec, ImageKernel *kernel) {
    LIST("forms", kernel->forms, kernel->form_count, transfer_form);
}

static void transfer_parameter(Codec *codec, ImageParameter *parameter) {
    codec_u32(codec, &parameter->offset);
    codec_u32(codec, &parameter->size);
}

static void transfer_stride(Codec *codec, ImageStride *stride) {
    codec_line(codec, "stride");
    WORD(stride->source, source_words);
    codec_u32(codec, &stride->pointer);
    codec_u32(codec, &stride->index);
    codec_u32(codec, &stride->size);
    codec_u32(codec, &stride->base_index);
    codec_u32(codec, &stride->factor_index);
    codec_u32(codec, &stride->factor_size);
    codec_i64(codec, &stride->scale);
}

static void transfer_kernel(Codec *codec, ImageKernel *kernel) {
    codec_line(codec, "kernel");
    codec_string(codec, &kernel->name);
    codec_string(codec, &kernel->entry);
    codec_u32(codec, &kernel->flags);
    codec_u32(codec, &kernel->shared_bytes);
    codec_u32(codec, &kernel->frame_bytes);
    codec_u32(codec, &kernel->max_threads);
    codec_u32(codec, &kernel->grid_state_bytes);
    codec_u32(codec, &kernel->parameter_bytes);
    LIST("parameters", kernel->parameters, kernel->parameter_count, transfer_parameter);
    if (codec_optional_line(codec, "packed", kernel->is_packed)) {
        if (codec->reading) kernel->is_packed = true;
        codec_u32(codec, &kernel->pack);
        codec_u64(codec, &kernel->pack_offset);
    } else {
        transfer_forms(codec, kernel);
    }
    if (kernel->flags & KERNEL_LISTS_STRIDES)
        LIST("strides", kernel->strides, kernel->stride_count, transfer_stride);
    if (codec_optional_line(codec, "unlisted", kernel->unlisted))
        codec_u32(codec, &kernel->unlisted);
}

static void transfer_variable(Codec *codec, ImageVariable *variable) {
    codec_line(codec, "variable");
    codec_string(codec, &variable->name);
    codec_u64(codec, &variable->offset);
    codec_u64(codec, &variable->size);
    codec_u32(codec, &variable->flags);
}

static void transfer_data(Codec *codec, ImageData *data) {
    codec_line(codec, "run");
    codec_u64(codec, &data->offset);
    codec_bytes(codec, &data->bytes, &data->size);
}

static void transfer_relocation(Codec *codec, ImageRelocation *relocation) {
    codec_line(codec, "relocation");
    codec_u64(codec, &relocation->offset);
    WORD(relocation->source, source_words);
    codec_u32(codec, &relocation->index);
    codec_i64(codec, &relocation->addend);
}

static void transfer_snippet(Codec *codec, const char **snippet) {
    codec_line(codec, "snippet");
    codec_string(codec, snippet);
}

static void transfer_pack(Codec *codec, ImagePack *pack) {
    codec_line(codec, "pack");
    codec_u32(codec, &pack->base);
    codec_bytes(codec, &pack->frame.bytes, &pack->frame.size);
}

static void transfer_alternative(Codec *codec, const char **alternative) {
    codec_line(codec, "alternative");
    codec_string(codec, alternative);
}

static void transfer_targets(Codec *codec, uint32_t *arch, ImageTargets *targets) {
    codec_line(codec, "arch");
    codec_u32(codec, arch);
    if (codec_optional_line(codec, "targets", targets->count)) {
        codec_u32(codec, &targets->count);
        codec_u32(codec, &targets->tests_arch);
    }
    if (targets->count > IMAGE_MAX_TARGETS) codec->status = IMAGE_DAMAGED;
    for (size_t i = 0; i < targets->count && codec->status == IMAGE_OK; i++) {
        codec_u32(codec, &targets->items[i].arch);
        codec_u32(codec, &targets->items[i].code);
    }
    if (codec->reading && !targets->count)
        *targets = (ImageTargets){.count = 1, .items = {{*arch, CODE_OWN}}};
}

static bool has_alternatives(const ImageTargets *targets) {
    for (size_t i = 0; i < targets->count && i < IMAGE_MAX_TARGETS; i++)
        if (targets->items[i].code >= CODE_ALTERNATIVE) return true;
    return false;
}

static bool has_packs(const Image *image) {
    for (size_t i = 0; i < image->kernel_count; i++)
        if (image->kernels[i].is_packed) return true;
    return false;
}

void transfer_contents(Codec *codec, Image *image) {
    codec_line(codec, "segment");
    codec_u64(codec, &image->segment_bytes);
    LIST("variables", image->variables, image->variable_count, transfer_variable);
    LIST("runs", image->data, image->data_count, transfer_data);
    LIST("relocations", image->relocations, image->relocation_count, transfer_relocation);
    LIST("snippets", image->snippets, image->snippet_count, transfer_snippet);
    LIST("kernels", image->kernels, image->kernel_count, transfer_kernel);
    uint64_t bitcode_size = image->bitcode_size;
    codec_line(codec, "bitcode");
    codec_bytes(codec, &image->bitcode, &bitcode_size);
    image->bitcode_size = bitcode_size;
}

static void read_packed_contents(Codec *codec, Image *image, ImageBytes frame) {
    Codec inner = {
        .status = codec->status, .reading = true, .is_binary = true, .storage = codec->storage};
    decompress(&inner, frame, NULL);
    if (inner.status == IMAGE_OK) {
        inner.next = inner.text;
        inner.end = inner.text + inner.length;
        transfer_contents(&inner, image);
        codec_require(&inner, inner.next == inner.end);
    }
    free(inner.text);
    codec->status = inner.status;
    codec->storage = inner.storage;
}

static void transfer_image(Codec *codec, Image *image, ImageBytes contents) {
    transfer_targets(codec, &image->arch, &image->targets);
    if (codec_optional_line(codec, "contents", contents.size)) {
        codec_bytes(codec, &contents.bytes, &contents.size);
        if (codec->reading) read_packed_contents(codec, image, contents);
    } else {
        transfer_contents(codec, image);
    }
    if (has_packs(image)) LIST("packs", image->packs, image->pack_count, transfer_pack);
    if (has_alternatives(&image->targets))
        LIST("alternatives", image->alternatives, image->alternative_count, transfer_alternative);
    codec_line(codec, "end");
    // Before version 3 the length included the last newline, which some clients trim.
    codec_optional_line(codec, "", false);
}

static uint64_t checksum(const char *text, size_t length) {
    return image_hash(text + HEADER_BYTES, length > HEADER_BYTES ? length - HEADER_BYTES : 0);
}

char *write_with_contents(const Image *image, ImageBytes contents) {
    Codec codec = {0};
    Image copy = *image;
    char header[HEADER_BYTES + 1] = {0};
    codec_append(&codec, header, HEADER_BYTES);
    transfer_image(&codec, &copy, contents);
    size_t length = codec.length;
    codec_append(&codec, "\n", 1);
    if (codec.status != IMAGE_OK) {
        free(codec.text);
        return NULL;
    }
    unsigned flags = 0;
    for (size_t i = 0; i < image->variable_count; i++)
        if (image->variables[i].flags & VARIABLE_MANAGED) flags = HAS_MANAGED;
    for (size_t i = 0; i < image->kernel_count; i++)
        if (image->kernels[i].flags & KERNEL_CHECKED) flags |= IS_CHECKED;
    if (snprintf(header, sizeof header, HEADER_FORMAT, IMAGE_VERSION, (uint64_t)length,
                 checksum(codec.text, length), flags) == HEADER_BYTES)
        memcpy(codec.text, header, HEADER_BYTES);
    return codec.text;
}

char *image_write(const Image *image) { return write_with_contents(image, (ImageBytes){0}); }

// Reads a field of the header, and steps past the separator after it.
static bool read_hex(const char **text, size_t digits, uint64_t *value) {
    static const char hex[] = "0123456789abcdef";
    *value = 0;
    for (size_t i = 0; i < digits; i++) {
        const char *digit = strchr(hex, (*text)[i]);
        if (!digit) return false;
        *value = *value << 4 | (uint64_t)(digit - hex);
    }
    *text += digits + 1;
    return true;
}

ImageStatus image_read_header(const char *text, size_t limit, ImageHeader *header) {
    size_t magic_bytes = sizeof MAGIC - 1;
    if (limit < magic_bytes || strncmp(text, MAGIC, magic_bytes) != 0) return IMAGE_FOREIGN;
    if (limit < HEADER_BYTES || strnlen(text, HEADER_BYTES) < HEADER_BYTES) return IMAGE_DAMAGED;
    const char *field = text + magic_bytes;
    uint64_t version, length, flags;
    if (!read_hex(&field, 4, &version) || version == 0) return IMAGE_DAMAGED;
    if (version > IMAGE_VERSION) return IMAGE_TOO_NEW;
    if (!read_hex(&field, 12, &length) || !read_hex(&field, 16, &header->checksum) ||
        !read_hex(&field, 1, &flags) || length < HEADER_BYTES || length > limit)
        return IMAGE_DAMAGED;
    header->length = length;
    header->has_managed = flags & HAS_MANAGED;
    header->is_checked = flags & IS_CHECKED;
    return IMAGE_OK;
}

ImageStatus image_read_targets(const char *text, size_t limit, uint32_t *arch,
                               ImageTargets *targets) {
    enum { MOST_BYTES = 1024 }; // up to the end of the targets
    ImageHeader header;
    ImageStatus status = image_read_header(text, limit, &header);
    if (status != IMAGE_OK) return status;
    size_t length = strnlen(text, header.length < MOST_BYTES ? header.length : MOST_BYTES);
    Codec codec = {.reading = true, .next = text + HEADER_BYTES, .end = text + length};
    *targets = (ImageTargets){0};
    transfer_targets(&codec, arch, targets);
    return codec.status;
}

const ImageTarget *image_select(const ImageTargets *targets, unsigned capability) {
    size_t count = targets->count;
    while (count && targets->items[count - 1].arch > capability) count--;
    return count ? &targets->items[count - 1] : NULL;
}

ImageStatus image_read(const char *text, size_t limit, Image *image) {
    *image = (Image){0};
    ImageHeader header;
    ImageStatus status = image_read_header(text, limit, &header);
    if (status != IMAGE_OK) return status;
    if (strnlen(text, header.length) < header.length) return IMAGE_DAMAGED;
    if (header.checksum && header.checksum != checksum(text, header.length)) return IMAGE_DAMAGED;

    Codec codec = {.reading = true, .next = text + HEADER_BYTES, .end = text + header.length};
    transfer_image(&codec, image, (ImageBytes){0});
    image->storage = codec.storage;
    if (codec.status == IMAGE_OK && (codec.next != codec.end || !image_is_valid(image)))
        codec.status = IMAGE_DAMAGED;
    if (codec.status != IMAGE_OK) image_release(image);
    return codec.status;
}

void image_release(Image *image) {
    codec_free_storage(image->storage);
    *image = (Image){0};
}

char *image_form_source(const Image *image, const ImageForm *form) {
    Codec codec = {0};
    for (size_t i = 0; i < form->snippet_count; i++) {
        const char *snippet = image->snippets[form->snippets[i]];
        size_t length = strlen(snippet);
        codec_append(&codec, snippet, length);
        if (length && snippet[length - 1] != '\n') codec_append(&codec, "\n", 1);
    }
    codec_append(&codec, form->text, strlen(form->text));
    if (codec.status == IMAGE_OK) return codec.text;
    free(codec.text);
    return NULL;
}
