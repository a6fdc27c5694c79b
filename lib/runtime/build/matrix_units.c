// The experiment on a device's matrix units. Nothing has run lib/device/matrix_units.cl on them
// before, so each user's device must show that it gives two warps their exact products.
#include <math.h>
#include <stdio.h>

#include "image/abi.h"
#include "runtime/build/builtins.h"
#include "runtime/build/experiment.h"

extern const unsigned char matrix_units_source[];

enum { LANES = 2 * WARP_SIZE, HALVES = 0, BFLOATS = 1 };

// That file gives the layout.
typedef struct {
    uint16_t a[4][2], b[2][2];
    float product[4];
} Lane;

// Small integers that differ from place to place. As halves those of A are denormal.
static int element(size_t warp, size_t line, size_t depth, bool is_a) {
    uint32_t place = (uint32_t)(((warp * 16 + line) * 16 + depth) * 2 + is_a);
    return (int)(place * place * 2654435761u >> 28) - 8;
}

static uint16_t bits_of(int number, size_t format, bool is_a) {
    float value = (float)abs(number);
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    if (format == BFLOATS)
        bits >>= 16;
    else if (number)
        bits = is_a ? (uint32_t)abs(number) : (bits - 0x38000000u) >> 13;
    return (uint16_t)(number < 0 ? bits | 0x8000u : bits);
}

static void fill(void *data, const void *context) {
    (void)context;
    Lane *lanes = data;
    for (size_t i = 0; i < 2 * (size_t)LANES; i++) {
        size_t warp = i / WARP_SIZE, line = i % WARP_SIZE / 4, format = i / LANES;
        for (size_t j = 0; j < 8; j++) {
            size_t word = j / 2, depth = 8 * (word / 2) + 2 * (i % 4) + j % 2;
            lanes[i].a[word][j % 2] =
                bits_of(element(warp, line + 8 * (word % 2), depth, true), format, true);
            lanes[i].b[word / 2][j % 2] = bits_of(element(warp, line, depth, false), format, false);
        }
    }
}

static bool judge(const void *data, const void *context) {
    (void)context;
    const Lane *lanes = data;
    for (size_t i = 0; i < 2 * (size_t)LANES; i++)
        for (size_t j = 0; j < 4; j++) {
            size_t warp = i / WARP_SIZE, row = i % WARP_SIZE / 4 + 8 * (j / 2);
            int sum = 0;
            for (size_t depth = 0; depth < 16; depth++)
                sum += element(warp, row, depth, true) *
                       element(warp, 2 * (i % 4) + j % 2, depth, false);
            if (lanes[i].product[j] != ldexpf((float)sum, i / LANES == HALVES ? -24 : 0))
                return false;
        }
    return true;
}

Status try_matrix_units(Device *device, bool *passed) {
    char options[80];
    snprintf(options, sizeof options, "-DCOCL_MATRIX_UNITS -DCOCL_SUBGROUP_WIDTH=%zu",
             device->info.subgroup_width);
    Experiment experiment = {.name = "try_matrix_units",
                             .source = (const char *)matrix_units_source,
                             .options = options,
                             .size = 2 * sizeof(Lane[LANES]),
                             .items = LANES,
                             .group = LANES,
                             .fill = fill,
                             .judge = judge};
    return experiment_ask(device, &experiment, passed);
}
