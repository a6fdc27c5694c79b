// An image survives being written and read, plain or compressed, and no truncation or changed byte
// gets past the reader.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "../kernels/check.h"
#include "image/image.h"

// Whatever the reader accepts must be usable, and must be accepted again once written.
static void check_if_accepted(const char *bytes, size_t size) {
    Image image, again;
    if (image_read(bytes, size, &image) != IMAGE_OK) return;
    image_unpack_all(&image); // a kernel that fails stays packed
    for (size_t k = 0; k < image.kernel_count; k++)
        for (size_t f = 0; f < image.kernels[k].form_count; f++)
            free(image_form_source(&image, &image.kernels[k].forms[f]));
    char *text = image_write(&image);
    OK(image_read(text, SIZE_MAX, &again));
    image_release(&again);
    image_release(&image);
    free(text);
}

enum { VERSION_AT = 17, CHECKSUM_AT = 32, CHECKSUM_DIGITS = 16, BODY_AT = 50 };

static char *write_sample(void) {
    ImageArgument arguments[] = {
        {ARGUMENT_BUFFER, SOURCE_PARAMETER, WHEN_ALWAYS, 8, 0, ARGUMENT_WRITTEN, "p",
         "global char *"},
        {ARGUMENT_SLAB, SOURCE_PARAMETER, WHEN_GUARDED, 15, 0, 0, "slab", "global char *"}};
    ImageForm form = {FORM_LANES,          .arguments = arguments,
                      .argument_count = 2, .snippets = (uint32_t[]){1, 0},
                      .snippet_count = 2,  .text = "kernel void k() {}\n"};
    ImageKernel kernel = {"_Z1kiPi",
                          "k",
                          .parameters = (ImageParameter[]){{0, 4}, {8, 8}},
                          .parameter_count = 2,
                          .parameter_bytes = 16,
                          .forms = &form,
                          .form_count = 1};
    return image_write(&(Image){
        .arch = 70,
        .targets = {1, 3, {{70, CODE_OWN}, {80, CODE_ALTERNATIVE}, {90, CODE_MISSING}}},
        .alternatives = (const char *[]){"another image"},
        .alternative_count = 1,
        .segment_bytes = 32,
        .data = &(ImageData){3, 4, (const unsigned char *)"\0\xff\n:"},
        .data_count = 1,
        .relocations = &(ImageRelocation){24, SOURCE_VARIABLE, 0, -4},
        .relocation_count = 1,
        .variables = &(ImageVariable){"v", 0, 8, VARIABLE_MANAGED},
        .variable_count = 1,
        .snippets = (const char *[]){"// b\n", "// a"},
        .snippet_count = 2,
        .kernels = &kernel,
        .kernel_count = 1,
        .bitcode = (const unsigned char *)"BC\xc0\xde\0",
        .bitcode_size = 5,
    });
}

static void check_round_trip(const char *text) {
    Image image;
    ImageHeader header;
    OK(image_read_header(text, SIZE_MAX, &header));
    CHECK(header.length == strlen(text) - 1 && header.has_managed);
    OK(image_read(text, SIZE_MAX, &image));
    CHECK(memcmp(image.data->bytes, "\0\xff\n:", 4) == 0 && image.relocations->addend == -4);
    ImageTargets targets;
    OK(image_read_targets(text, SIZE_MAX, &(uint32_t){0}, &targets));
    CHECK(!image_select(&targets, 61) && image_select(&targets, 89)->arch == 80);
    CHECK(strcmp(image.alternatives[0], "another image") == 0);
    char *source = image_form_source(&image, image.kernels->forms), *again = image_write(&image);
    CHECK(strcmp(source, "// a\n// b\nkernel void k() {}\n") == 0);
    CHECK(strcmp(again, text) == 0);
    free(source);
    free(again);
    image_release(&image);
}

static void check_damage(char *text) {
    Image image;
    size_t length = strlen(text) - 1; // the last newline is not part of it
    for (size_t cut = 0; cut < length; cut++) CHECK(image_read(text, cut, &image) != IMAGE_OK);
    for (size_t at = BODY_AT; at < length; at++) {
        text[at] ^= 1;
        CHECK_EQ(image_read(text, SIZE_MAX, &image), IMAGE_DAMAGED);
        text[at] ^= 1;
    }
    // With no checksum, the parser and the validator see the damage.
    memset(text + CHECKSUM_AT, '0', CHECKSUM_DIGITS);
    for (size_t at = 0; at < length; at++) {
        char was = text[at];
        for (const char *c = "09: \nz"; (text[at] = *c); c++) check_if_accepted(text, length);
        text[at] = was;
    }
    text[VERSION_AT] = 'f';
    CHECK_EQ(image_read(text, SIZE_MAX, &image), IMAGE_TOO_NEW);
}

// The sample, compressed, with this text for its form.
static char *pack_sample(const char *sample, const char *form_text, const Image *outer) {
    Image image;
    OK(image_read(sample, SIZE_MAX, &image));
    image.kernels->forms->text = form_text;
    char *packed = image_write_packed(&image, outer);
    image_release(&image);
    return packed;
}

static void check_unpacks_to(Image *image, const char *form_text) {
    CHECK(image->kernels->is_packed && !image->kernels->form_count);
    OK(image_unpack(image, image->kernels));
    CHECK(strcmp(image->kernels->forms->text, form_text) == 0);
}

// Any text comes back as it was, from an image and from an alternative that builds on it.
static void check_packing(const char *sample, const char *form_text) {
    Image image, alternative;
    char *packed = pack_sample(sample, form_text, NULL);
    OK(image_read(packed, SIZE_MAX, &image));
    char *other = pack_sample(sample, form_text, &image);
    image.alternatives[0] = other;
    OK(image_read_alternative(&image, CODE_ALTERNATIVE, &alternative));
    CHECK(alternative.packs->base == 1 && alternative.packs->frame.size < image.packs->frame.size);
    check_unpacks_to(&image, form_text);
    image_release(&image);
    check_unpacks_to(&alternative, form_text);
    image_release(&alternative);
    free(packed);
    free(other);
}

static void check_long_line(const char *sample) {
    enum { BYTES = 9 << 20 }; // more than the reader first makes room for
    char *line = calloc(1, BYTES + 1);
    check_packing(sample, memset(line, 'x', BYTES));
    free(line);
}

// Gives the image's pack another frame, which must be refused in little memory.
static void check_refused(Image *image, const unsigned char *frame, size_t size) {
    image->packs->frame = (ImageBytes){frame, size};
    CHECK_EQ(image_unpack(image, image->kernels), IMAGE_DAMAGED);
}

static void check_damaged_packs(const char *packed) {
    Image image;
    OK(image_read(packed, SIZE_MAX, &image));
    ImageBytes whole = image.packs->frame;
    for (size_t cut = 0; cut < whole.size; cut++) check_refused(&image, whole.bytes, cut);
    // It holds one byte, and claims nearly 2 GiB.
    const unsigned char boast[] = {0x28, 0xb5, 0x2f, 0xfd, 0xa0, 0, 0, 0, 0x7f, 9, 0, 0, 'x'};
    OK(setrlimit(RLIMIT_DATA, &(struct rlimit){1 << 30, 1 << 30}));
    check_refused(&image, boast, sizeof boast);
    image.kernels->pack_offset = UINT64_MAX;
    check_refused(&image, whole.bytes, whole.size);
    image_release(&image);
}

int main(void) {
    Image image;
    char *text = write_sample(), *packed = pack_sample(text, "v1 = v20;\nv3 = v1;", NULL);
    check_round_trip(text);
    CHECK_EQ(image_read(".version 7.0\n", SIZE_MAX, &image), IMAGE_FOREIGN);
    check_packing(text, "");
    check_packing(text,
                  "0 007 1 10\n\n999999999 1\n1 999999999\n10000000000000000001 \xff 4294967296");
    check_long_line(text);
    check_damaged_packs(packed);
    check_damage(text);
    check_damage(packed);
    free(text);
    free(packed);
    return pass();
}
