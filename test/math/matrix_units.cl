// Stands in for a matrix instruction, as its vendor documents it, with shuffles. The build's
// options choose one: WMMA for RDNA 3, MFMA for CDNA or DPAS for Arc. lib/device/matrix_units.cl
// then uses it.

static float element_of(uint word, uint which, bool is_bfloat) {
    ushort bits = (ushort)(word >> 16 * which);
    return is_bfloat ? as_float((uint)bits << 16) : vload_half(0, (half *)&bits);
}

// The products of two pairs of elements, each from a given lane.
static float pair_product(uint x, uint x_lane, uint y, uint y_lane, bool is_bfloat) {
    x = intel_sub_group_shuffle(x, x_lane), y = intel_sub_group_shuffle(y, y_lane);
    return element_of(x, 0, is_bfloat) * element_of(y, 0, is_bfloat) +
           element_of(x, 1, is_bfloat) * element_of(y, 1, is_bfloat);
}

#if defined(WMMA)
// V_WMMA_F32_16X16X16. Register v of lanes i and i + 16 has elements 2v and 2v + 1 of row i of X,
// or of column i of Y. Register v of lane 16h + j gets row 2v + h of column j.
#define COCL_UNIT_WIDTH 32
#define cocl_wmma(x, y, is_bfloat) emulate(x, y, is_bfloat)
static float8 emulate(uint8 x, uint8 y, bool is_bfloat) {
    uint lane = get_sub_group_local_id(), xs[8], ys[8];
    float sums[8] = {0};
    vstore8(x, 0, xs);
    vstore8(y, 0, ys);
    // Both copies of the operands are used.
#pragma nounroll
    for (uint v = 0; v < 8; v++)
#pragma nounroll
        for (uint k = 0; k < 8; k++)
            sums[v] += pair_product(xs[k], 2 * v + lane / 16 + 16 * (k % 2), ys[k],
                                    lane % 16 + 16 * (k / 4), is_bfloat);
    return vload8(0, sums);
}
#elif defined(MFMA)
// V_MFMA_F32_16X16X16. Lane 16q + i has elements 4q to 4q + 3 of row i of X, or of column i of Y.
// Register v of lane 16q + j gets row 4q + v of column j.
#define COCL_UNIT_WIDTH 64
#define cocl_mfma(x, y, is_bfloat) emulate(x, y, is_bfloat)
static float4 emulate(uint2 x, uint2 y, bool is_bfloat) {
    uint lane = get_sub_group_local_id();
    float sums[4] = {0};
#pragma nounroll
    for (uint v = 0; v < 4; v++)
#pragma nounroll
        for (uint q = 0; q < 4; q++) {
            uint row = 16 * q + lane / 16 * 4 + v, column = 16 * q + lane % 16;
            sums[v] += pair_product(x.x, row, y.x, column, is_bfloat) +
                       pair_product(x.y, row, y.y, column, is_bfloat);
        }
    return vload4(0, sums);
}
#elif defined(DPAS)
// DPAS with a depth and a count of 8, for each 16 lanes. Their word w is component w / 16 of lane
// w % 16. Word 8r + k of X is pair k of row r, word 8k + n of Y is pair k of column n, and word
// 8r + n gets the sum of their products.
#define COCL_UNIT_WIDTH 32
#define cocl_dpas(x, y, is_bfloat) emulate(x, y, is_bfloat)
static float4 emulate(uint4 x, uint4 y, bool is_bfloat) {
    uint lane = get_sub_group_local_id(), xs[4], ys[4];
    float sums[4] = {0};
    vstore4(x, 0, xs);
    vstore4(y, 0, ys);
#pragma nounroll
    for (uint v = 0; v < 4; v++)
#pragma nounroll
        for (uint k = 0; k < 8; k++)
            sums[v] += pair_product(xs[v], lane / 8 * 8 + k, ys[k / 2],
                                    lane / 16 * 16 + k % 2 * 8 + lane % 8, is_bfloat);
    return vload4(0, sums);
}
#endif
