// mma.sync on NVIDIA's tensor cores. A function takes the registers of A, B and C as bits, and
// returns those of D. Older hardware takes the translator's portable code instead.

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
