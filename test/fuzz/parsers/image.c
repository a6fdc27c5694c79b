// An image is refused, or it gives each form's source and is read back as it was written.
#include "target.h"

#include "image/image.h"

#include <string.h>

// Compressing an image changes nothing that is read from it.
static void check_packing(Image *image, const char *plain) {
    Image again;
    char *packed = image_write_packed(image, NULL);
    REQUIRE(packed && image_read(packed, SIZE_MAX, &again) == IMAGE_OK);
    REQUIRE(image_unpack_all(&again) == IMAGE_OK);
    char *written = image_write(&again);
    REQUIRE(written && strcmp(written, plain) == 0);
    free(packed);
    free(written);
    image_release(&again);
}

static void check_image(const char *text, size_t size) {
    Image image, again;
    if (image_read(text, size, &image) != IMAGE_OK) return;
    bool is_whole = image_unpack_all(&image) == IMAGE_OK;
    for (size_t i = 0; i < image.kernel_count; i++)
        for (size_t j = 0; j < image.kernels[i].form_count; j++)
            free(image_form_source(&image, &image.kernels[i].forms[j]));
    char *written = image_write(&image);
    REQUIRE(written && image_read(written, SIZE_MAX, &again) == IMAGE_OK);
    char *rewritten = image_write(&again);
    REQUIRE(rewritten && strcmp(written, rewritten) == 0);
    if (is_whole) check_packing(&again, written);
    free(written);
    free(rewritten);
    image_release(&again);
    image_release(&image);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check_image((const char *)data, size);

    // Nearly every mutation fails the header's length or checksum, so try with those put right.
    const uint8_t *body = memchr(data, '\n', size);
    if (!body) return 0;
    char header[80];
    const char *pattern = "// cocl image %04x %012zx 0000000000000000 0";
    size_t header_bytes = (size_t)snprintf(NULL, 0, pattern, IMAGE_VERSION, size);
    size_t body_bytes = size - (size_t)(body - data), total = header_bytes + body_bytes;
    snprintf(header, sizeof header, pattern, IMAGE_VERSION, total);
    char *text = malloc(total);
    REQUIRE(text);
    memcpy(text, header, header_bytes);
    memcpy(text + header_bytes, body, body_bytes);
    check_image(text, total);
    free(text);
    return 0;
}
