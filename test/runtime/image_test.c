// An image survives being written and read, and no truncation or changed byte gets past the reader.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../kernels/check.h"
#include "image/image.h"

// Whatever the reader accepts must be usable, and must be accepted again once written.
static void check_if_accepted(const char *bytes, size_t size) {
    Image image, again;
    if (image_read(bytes, size, &image) != IMAGE_OK) return;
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
    CHECK(header.length == strlen(text) && header.has_managed);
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

int main(void) {
    Image image;
    char *text = write_sample();
    size_t length = strlen(text);
    check_round_trip(text);
    CHECK_EQ(image_read(".version 7.0\n", SIZE_MAX, &image), IMAGE_FOREIGN);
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
    free(text);
    return pass();
}
