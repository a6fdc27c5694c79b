// The common kinds of mma.sync, as functions of matrix.cl: on NVIDIA's tensor cores, on other GPUs'
// matrix units, or by fetching words from other lanes. The words are the registers of C, then of A,
// then of B, in the layout that lib/ir2cl/dialects/ptx/matrix.h describes.

COCL_MATH float2 cocl_pair_to_floats(uint pair, bool is_bfloat) {
    if (is_bfloat) return as_float2((uint2)(pair << 16, pair & 0xffff0000u));
    return (float2)(cocl_f16_to_f32((ushort)pair), cocl_f16_to_f32((ushort)(pair >> 16)));
}

// The product of m16n8k16, in the layout that matrix_units.cl describes. Each lane starts with its
// own quarter of A, and fetches the rest.
COCL_MATH float4 cocl_shuffled_product(uint4 a, uint2 b, bool is_bfloat) {
    uint lane = cocl_lane();
    float4 sums = 0.0f;
    // Intel's GPUs have few registers for each of 32 lanes.
#ifdef COCL_SETS_SUBGROUP_WIDTH
#pragma unroll 2
#else
#pragma unroll
#endif
    for (uint i = 0; i < 8; i++) {
        uint turn = i / 2, column = 8 * (lane & 3) + ((lane ^ turn) & 3), word = i % 2 ? b.y : b.x;
        uint2 rows = i % 2 ? a.hi : a.lo;
        if (turn) rows.x = cocl_cluster_read(rows.x, lane ^ turn);
        if (turn) rows.y = cocl_cluster_read(rows.y, lane ^ turn);
        float2 upper = cocl_pair_to_floats(rows.x, is_bfloat);
        float2 lower = cocl_pair_to_floats(rows.y, is_bfloat);
        float2 left = cocl_pair_to_floats(cocl_cluster_read(word, column), is_bfloat);
        float2 right = cocl_pair_to_floats(cocl_cluster_read(word, column + 4), is_bfloat);
#define COCL_ADD_PRODUCTS(sum, p, q) cocl_mad_f32(p.y, q.y, cocl_mad_f32(p.x, q.x, sum))
        sums = (float4)(COCL_ADD_PRODUCTS(sums.x, upper, left),
                        COCL_ADD_PRODUCTS(sums.y, upper, right),
                        COCL_ADD_PRODUCTS(sums.z, lower, left),
                        COCL_ADD_PRODUCTS(sums.w, lower, right));
    }
    return sums;
}

// A matrix unit writes every lane of a wave, so it can't serve one warp while the other is
// elsewhere.
COCL_MATH float4 cocl_warp_product(uint4 a, uint2 b, bool is_bfloat) {
#if COCL_UNIT_WIDTH == 64
    if (!cocl_unit_has_all()) return cocl_shuffled_product(a, b, is_bfloat);
#endif
#ifdef COCL_UNIT_WIDTH
    return cocl_unit_product(a, b, is_bfloat);
#else
    return cocl_shuffled_product(a, b, is_bfloat);
#endif
}

// These add the products of one register of A and one of B to a sum, which is held as its bits.
// PTX leaves open what mma does with denormals, so a device may flush them.
COCL_MATH uint cocl_add_pair_products(float2 x, float2 y, uint sum) {
    return as_uint(cocl_mad_f32(x.y, y.y, cocl_mad_f32(x.x, y.x, as_float(sum))));
}
#define cocl_add_f16_products(a, b, sum)                                                           \
    cocl_add_pair_products(cocl_pair_to_floats(a, false), cocl_pair_to_floats(b, false), sum)
#define cocl_add_bf16_products(a, b, sum)                                                          \
    cocl_add_pair_products(cocl_pair_to_floats(a, true), cocl_pair_to_floats(b, true), sum)
#define cocl_add_tf32_products(a, b, sum)                                                          \
    as_uint(cocl_mad_f32(as_float((a) & ~0x1fffu), as_float((b) & ~0x1fffu), as_float(sum)))

// Sums of halves are packed two to a word, and are floats in between.
COCL_INLINE void cocl_take_sums(cocl_held *sums, cocl_held *words, int count, bool are_packed) {
    COCL_UNROLLED for (int k = 0; k < count; k++) COCL_EACH_HELD(
        sums[k][i] =
            are_packed ? as_uint(cocl_f16_to_f32(words[k / 2][i] >> k % 2 * 16)) : words[k][i])
}
COCL_INLINE void cocl_give_sums(cocl_held *sums, cocl_held *words, int count, bool are_packed) {
    COCL_UNROLLED for (int k = 0; k < (are_packed ? count / 2 : count); k++) COCL_EACH_HELD(
        words[k][i] = are_packed ? cocl_f32_to_f16(as_float(sums[2 * k][i])) |
                                       (uint)cocl_f32_to_f16(as_float(sums[2 * k + 1][i])) << 16
                                 : sums[k][i])
}

// For m16n8k16 of 16-bit elements. On real warps it adds the products to the sums, and is true.
#if COCL_REAL_WARPS && !defined(COCL_WORK_ITEMS)
COCL_INLINE bool cocl_add_on_real_warp(cocl_held *sums, cocl_held *a, bool is_bfloat) {
    float4 product =
        cocl_warp_product((uint4)(*a[0], *a[1], *a[2], *a[3]), (uint2)(*a[4], *a[5]), is_bfloat);
    *sums[0] = as_uint(as_float(*sums[0]) + product.s0);
    *sums[1] = as_uint(as_float(*sums[1]) + product.s1);
    *sums[2] = as_uint(as_float(*sums[2]) + product.s2);
    *sums[3] = as_uint(as_float(*sums[3]) + product.s3);
    return true;
}
#else
#define cocl_add_on_real_warp(sums, a, is_bfloat) false
#endif

// The operands of mma.sync, by how many registers C, A and B have.
#define COCL_MMA_211                                                                               \
    "{%0, %1}, {%2}, {%3}, {%0, %1};" : "+r"(*words[0]), "+r"(*words[1]) : "r"(*a[0]), "r"(*a[1])
#define COCL_MMA_221                                                                               \
    "{%0, %1}, {%2, %3}, {%4}, {%0, %1};" : "+r"(*words[0]),                                       \
                                            "+r"(*words[1])                                        \
        : "r"(*a[0]), "r"(*a[1]), "r"(*a[2])
#define COCL_MMA_242                                                                               \
    "{%0, %1}, {%2, %3, %4, %5}, {%6, %7}, {%0, %1};" : "+r"(*words[0]),                           \
                                                        "+r"(*words[1])                            \
        : "r"(*a[0]), "r"(*a[1]), "r"(*a[2]), "r"(*a[3]), "r"(*a[4]), "r"(*a[5])
#define COCL_MMA_421                                                                               \
    "{%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};" : "+r"(*words[0]),                       \
                                                            "+r"(*words[1]),                       \
                                                            "+r"(*words[2]),                       \
                                                            "+r"(*words[3])                        \
        : "r"(*a[0]), "r"(*a[1]), "r"(*a[2])
#define COCL_MMA_442                                                                               \
    "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};" : "+r"(*words[0]),           \
                                                                        "+r"(*words[1]),           \
                                                                        "+r"(*words[2]),           \
                                                                        "+r"(*words[3])            \
        : "r"(*a[0]), "r"(*a[1]), "r"(*a[2]), "r"(*a[3]), "r"(*a[4]), "r"(*a[5])
// Each step fetches one register of each line that the lane's sums need. `at_once` may do without.
#define COCL_DEFINE_PRODUCT(name, shape, sum_type, type, c_words, a_words, b_words, add, at_once)  \
    COCL_MATRIX_FUNCTION(name, c_words + a_words + b_words, c_words) {                             \
        enum { SETS = a_words / b_words, ARE_PACKED = c_words < 2 * SETS };                        \
        cocl_held *a = words + c_words, *b = a + a_words, sums[2 * SETS], row, left, right;        \
        COCL_FROM_SM_80(("mma.sync.aligned." #shape ".row.col." #sum_type "." #type "." #type      \
                         "." #sum_type " " COCL_MMA_##c_words##a_words##b_words));                 \
        cocl_take_sums(sums, words, 2 * SETS, ARE_PACKED);                                         \
        if (!(at_once))                                                                            \
            for (uint step = 0; step < 4 * b_words; step++) {                                      \
                COCL_FETCH(left, step < 4 ? b[0][i] : b[b_words - 1][i], lane % 4 * 8 + step % 4,  \
                           31)                                                                     \
                COCL_FETCH(right, step < 4 ? b[0][i] : b[b_words - 1][i],                          \
                           lane % 4 * 8 + 4 + step % 4, 31)                                        \
                COCL_UNROLLED for (int set = 0; set < SETS; set++) {                               \
                    COCL_FETCH(row, step < 4 ? a[set][i] : a[a_words - SETS + set][i],             \
                               (lane & 28) + step % 4, 3)                                          \
                    COCL_EACH_HELD(sums[2 * set][i] = add(row[i], left[i], sums[2 * set][i]);      \
                                   sums[2 * set + 1][i] =                                          \
                                       add(row[i], right[i], sums[2 * set + 1][i]))                \
                }                                                                                  \
            }                                                                                      \
        cocl_give_sums(sums, words, 2 * SETS, ARE_PACKED);                                         \
    }

// provides: cocl_matrix_m16n8k8_f32_f16
COCL_DEFINE_PRODUCT(cocl_matrix_m16n8k8_f32_f16, m16n8k8, f32, f16, 4, 2, 1, cocl_add_f16_products,
                    false)

// provides: cocl_matrix_m16n8k8_f16_f16
COCL_DEFINE_PRODUCT(cocl_matrix_m16n8k8_f16_f16, m16n8k8, f16, f16, 2, 2, 1, cocl_add_f16_products,
                    false)

// provides: cocl_matrix_m16n8k16_f32_f16
COCL_DEFINE_PRODUCT(cocl_matrix_m16n8k16_f32_f16, m16n8k16, f32, f16, 4, 4, 2,
                    cocl_add_f16_products, cocl_add_on_real_warp(sums, a, false))

// provides: cocl_matrix_m16n8k16_f16_f16
COCL_DEFINE_PRODUCT(cocl_matrix_m16n8k16_f16_f16, m16n8k16, f16, f16, 2, 4, 2,
                    cocl_add_f16_products, cocl_add_on_real_warp(sums, a, false))

// provides: cocl_matrix_m16n8k8_f32_bf16
COCL_DEFINE_PRODUCT(cocl_matrix_m16n8k8_f32_bf16, m16n8k8, f32, bf16, 4, 2, 1,
                    cocl_add_bf16_products, false)

// provides: cocl_matrix_m16n8k16_f32_bf16
COCL_DEFINE_PRODUCT(cocl_matrix_m16n8k16_f32_bf16, m16n8k16, f32, bf16, 4, 4, 2,
                    cocl_add_bf16_products, cocl_add_on_real_warp(sums, a, true))

// provides: cocl_matrix_m16n8k4_f32_tf32
COCL_DEFINE_PRODUCT(cocl_matrix_m16n8k4_f32_tf32, m16n8k4, f32, tf32, 4, 2, 1,
                    cocl_add_tf32_products, false)

// provides: cocl_matrix_m16n8k8_f32_tf32
COCL_DEFINE_PRODUCT(cocl_matrix_m16n8k8_f32_tf32, m16n8k8, f32, tf32, 4, 4, 2,
                    cocl_add_tf32_products, false)

// provides: cocl_matrix_m8n8k16_s32_s8
COCL_DEFINE_PRODUCT(cocl_matrix_m8n8k16_s32_s8, m8n8k16, s32, s8, 2, 1, 1, cocl_dp4a_ss, false)

// provides: cocl_matrix_m8n8k16_s32_u8
COCL_DEFINE_PRODUCT(cocl_matrix_m8n8k16_s32_u8, m8n8k16, s32, u8, 2, 1, 1, cocl_dp4a_uu, false)

// provides: cocl_matrix_m16n8k16_s32_s8
COCL_DEFINE_PRODUCT(cocl_matrix_m16n8k16_s32_s8, m16n8k16, s32, s8, 4, 2, 1, cocl_dp4a_ss, false)

// provides: cocl_matrix_m16n8k16_s32_u8
COCL_DEFINE_PRODUCT(cocl_matrix_m16n8k16_s32_u8, m16n8k16, s32, u8, 4, 2, 1, cocl_dp4a_uu, false)

// provides: cocl_matrix_m16n8k32_s32_s8
COCL_DEFINE_PRODUCT(cocl_matrix_m16n8k32_s32_s8, m16n8k32, s32, s8, 4, 4, 2, cocl_dp4a_ss, false)

// provides: cocl_matrix_m16n8k32_s32_u8
COCL_DEFINE_PRODUCT(cocl_matrix_m16n8k32_s32_u8, m16n8k32, s32, u8, 4, 4, 2, cocl_dp4a_uu, false)

// A double takes two words, of which the lower comes first.
#define cocl_double_in(pair) cocl_hiloint2double((pair)[1][i], (pair)[0][i])
// provides: cocl_matrix_m8n8k4_f64_f64
COCL_MATRIX_FUNCTION(cocl_matrix_m8n8k4_f64_f64, 8, 4) {
    COCL_FROM_SM_80(("{ .reg .f64 a, b, c, d; mov.b64 c, {%0, %1}; mov.b64 d, {%2, %3}; "
                     "mov.b64 a, {%4, %5}; mov.b64 b, {%6, %7}; "
                     "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {c, d}, {a}, {b}, {c, d}; "
                     "mov.b64 {%0, %1}, c; mov.b64 {%2, %3}, d; }"
                     : "+r"(*words[0]), "+r"(*words[1]), "+r"(*words[2]), "+r"(*words[3])
                     : "r"(*words[4]), "r"(*words[5]), "r"(*words[6]), "r"(*words[7])));
    cocl_held row[2], column[2];
    for (uint step = 0; step < 4; step++) {
        COCL_FETCH(row[0], words[4][i], (lane & 28) + step, 3)
        COCL_FETCH(row[1], words[5][i], (lane & 28) + step, 3)
        COCL_UNROLLED for (int k = 0; k < 4; k += 2) {
            COCL_FETCH(column[0], words[6][i], lane % 4 * 8 + 2 * k + step, 31)
            COCL_FETCH(column[1], words[7][i], lane % 4 * 8 + 2 * k + step, 31)
            COCL_EACH_HELD(cocl_f64 sum = cocl_fma(cocl_double_in(row), cocl_double_in(column),
                                                   cocl_double_in(words + k));
                           words[k][i] = cocl_double2loint(sum);
                           words[k + 1][i] = cocl_double2hiint(sum))
        }
    }
}
