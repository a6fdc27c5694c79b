// Multiplies halves as mma.m8n8k4 does, in the layout of NVIDIA's Volta GPUs.
// lib/device/mma_volta.cl describes that, and has the product for sums that keep their type.
#include "ir2cl/dialects/ptx/matrix.h"

// Sums that are halves, as floats and in the lanes that hold floats.
static Values widened_sums(Values words) {
    Value lane = lane_index();
    Values sums = {0}, fours = regroup(words, I64, 2);
    EACH(four, fours) {
        for (unsigned row = 0; row < 2; row++) {
            Value fetched = from_lane(four, plus(bit_and(lane, int32(29)), int32(2 * row)));
            Value pair =
                pick(regroup(one_value(fetched), I32, 2), low_bits(shift_right(lane, 1), 1, false));
            Values halves = regroup(one_value(pair), F16, 2);
            EACH(half, halves) PUSH(sums, bits_of(widened(half)));
        }
    }
    return sums;
}

Values multiply_as_volta(Ptx *ptx, const MatrixProduct *product, bool a_by_rows,
                         bool b_by_columns) {
    if (product->c_type->bits > product->d_type->bits || product->saturates)
        reject_instruction(ptx);
    const char *name = format(MATRIX_PREFIX "m8n8k4_%s_%s_%s", a_by_rows ? "row" : "col",
                              b_by_columns ? "col" : "row", product->d_type->name);
    return product_words(
        name, product, product->c_type == product->d_type ? product->c : widened_sums(product->c));
}
