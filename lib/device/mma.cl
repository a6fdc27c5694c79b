// mma.sync on NVIDIA's tensor cores, and its commonest shape on other GPUs' real warps. A function
// takes the registers of A, B and C as bits, and returns those of D. Whatever is missing here is
// left to the translator's portable code.

#if defined(COCL_PTX) && COCL_PTX >= 80
#define cocl_has_tensor_cores() true
#define COCL_MMA(operands) __asm__ volatile operands
#else
#define cocl_has_tensor_cores() false
#define COCL_MMA(operands)
#endif
// NVIDIA's OpenCL has no variadic macros, so COCL_MMA's operands come in their own parentheses.
#define COCL_MMA_NAME(shape, sums, factors)                                                        \
    "mma.sync.aligned." #shape ".row.col." #sums "." #factors "." #factors "." #sums " "

// These are named by how many registers C, A and B have.
#define COCL_MMA_211(name, word, letter, shape, sums, factors)                                     \
    COCL_MATH word##2 name(word a0, word b0, word c0, word c1) {                                   \
        COCL_MMA((COCL_MMA_NAME(shape, sums, factors) "{%0, %1}, {%2}, {%3}, {%0, %1};"            \
                  : "+" #letter(c0), "+" #letter(c1)                                               \
                  : #letter(a0), #letter(b0)));                                                    \
        return (word##2)(c0, c1);                                                                  \
    }

#define COCL_MMA_221(name, shape, sums, factors)                                                   \
    COCL_MATH uint2 name(uint a0, uint a1, uint b0, uint c0, uint c1) {                            \
        COCL_MMA((COCL_MMA_NAME(shape, sums, factors) "{%0, %1}, {%2, %3}, {%4}, {%0, %1};"        \
                  : "+r"(c0), "+r"(c1)                                                             \
                  : "r"(a0), "r"(a1), "r"(b0)));                                                   \
        return (uint2)(c0, c1);                                                                    \
    }

#define COCL_MMA_242(name, shape, sums, factors)                                                   \
    COCL_MATH uint2 name(uint a0, uint a1, uint a2, uint a3, uint b0, uint b1, uint c0, uint c1) { \
        COCL_MMA(                                                                                  \
            (COCL_MMA_NAME(shape, sums, factors) "{%0, %1}, {%2, %3, %4, %5}, {%6, %7}, {%0, %1};" \
             : "+r"(c0), "+r"(c1)                                                                  \
             : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1)));                             \
        return (uint2)(c0, c1);                                                                    \
    }

#define COCL_MMA_421(name, shape, sums, factors)                                                   \
    COCL_MATH uint4 name(uint a0, uint a1, uint b0, uint c0, uint c1, uint c2, uint c3) {          \
        COCL_MMA((COCL_MMA_NAME(shape, sums,                                                       \
                                factors) "{%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"     \
                  : "+r"(c0), "+r"(c1), "+r"(c2), "+r"(c3)                                         \
                  : "r"(a0), "r"(a1), "r"(b0)));                                                   \
        return (uint4)(c0, c1, c2, c3);                                                            \
    }

#define COCL_MMA_442(name, shape, sums, factors)                                                   \
    COCL_MATH uint4 name(uint a0, uint a1, uint a2, uint a3, uint b0, uint b1, uint c0, uint c1,   \
                         uint c2, uint c3) {                                                       \
        COCL_MMA((COCL_MMA_NAME(                                                                   \
                      shape, sums,                                                                 \
                      factors) "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"   \
                  : "+r"(c0), "+r"(c1), "+r"(c2), "+r"(c3)                                         \
                  : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1)));                        \
        return (uint4)(c0, c1, c2, c3);                                                            \
    }

// provides: cocl_mma_m16n8k8_f32_f16
COCL_MMA_421(cocl_mma_m16n8k8_f32_f16, m16n8k8, f32, f16)

// provides: cocl_mma_m16n8k8_f16_f16
COCL_MMA_221(cocl_mma_m16n8k8_f16_f16, m16n8k8, f16, f16)

// provides: cocl_mma_m16n8k16_f32_f16
COCL_MMA_442(cocl_mma_m16n8k16_f32_f16, m16n8k16, f32, f16)

// provides: cocl_mma_m16n8k16_f16_f16
COCL_MMA_242(cocl_mma_m16n8k16_f16_f16, m16n8k16, f16, f16)

// provides: cocl_mma_m16n8k8_f32_bf16
COCL_MMA_421(cocl_mma_m16n8k8_f32_bf16, m16n8k8, f32, bf16)

// provides: cocl_mma_m16n8k16_f32_bf16
COCL_MMA_442(cocl_mma_m16n8k16_f32_bf16, m16n8k16, f32, bf16)

// provides: cocl_mma_m16n8k4_f32_tf32
COCL_MMA_421(cocl_mma_m16n8k4_f32_tf32, m16n8k4, f32, tf32)

// provides: cocl_mma_m16n8k8_f32_tf32
COCL_MMA_442(cocl_mma_m16n8k8_f32_tf32, m16n8k8, f32, tf32)

// provides: cocl_mma_m8n8k16_s32_s8
COCL_MMA_211(cocl_mma_m8n8k16_s32_s8, uint, r, m8n8k16, s32, s8)

// provides: cocl_mma_m8n8k16_s32_u8
COCL_MMA_211(cocl_mma_m8n8k16_s32_u8, uint, r, m8n8k16, s32, u8)

// provides: cocl_mma_m16n8k16_s32_s8
COCL_MMA_421(cocl_mma_m16n8k16_s32_s8, m16n8k16, s32, s8)

// provides: cocl_mma_m16n8k16_s32_u8
COCL_MMA_421(cocl_mma_m16n8k16_s32_u8, m16n8k16, s32, u8)

// provides: cocl_mma_m16n8k32_s32_s8
COCL_MMA_442(cocl_mma_m16n8k32_s32_s8, m16n8k32, s32, s8)

// provides: cocl_mma_m16n8k32_s32_u8
COCL_MMA_442(cocl_mma_m16n8k32_s32_u8, m16n8k32, s32, u8)

// provides: cocl_mma_m8n8k4_f64_f64
COCL_MMA_211(cocl_mma_m8n8k4_f64_f64, ulong, l, m8n8k4, f64, f64)

#define cocl_has_real_warps() COCL_REAL_WARPS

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
COCL_MATH float4 cocl_warp_product(uint a0, uint a1, uint a2, uint a3, uint b0, uint b1,
                                   bool is_bfloat) {
    uint4 a = (uint4)(a0, a1, a2, a3);
#if COCL_UNIT_WIDTH == 64
    if (!cocl_unit_has_all()) return cocl_shuffled_product(a, (uint2)(b0, b1), is_bfloat);
#endif
#ifdef COCL_UNIT_WIDTH
    return cocl_unit_product(a, (uint2)(b0, b1), is_bfloat);
#else
    return cocl_shuffled_product(a, (uint2)(b0, b1), is_bfloat);
#endif
}
