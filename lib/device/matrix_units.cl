// The product of mma.sync.m16n8k16, of halves or bfloats, on AMD's and Intel's matrix units. Each
// unit lays its matrices out in its own way, so shuffles carry the words there and back.
//
// In mma.sync, lane 4g + t has in a.s0 and a.s2 the quarters t of the two halves of row g of A, in
// a.s1 and a.s3 those of row g + 8, and in b those of column g of B. It gets columns 2t and 2t + 1
// of row g of the product, then of row g + 8.
//
// This file uses no other, because the runtime builds it alone for its experiment.

// COCL_UNIT_WIDTH is defined if the device has a unit, and the sub-groups are as wide as it needs.
#if !defined(COCL_MATRIX_UNITS) || !defined(cl_khr_fp16) || defined(COCL_UNIT_WIDTH)
#elif COCL_SUBGROUP_WIDTH == 32 && defined(__GFX11__)
#define COCL_UNIT_WIDTH 32
#define cocl_wmma(x, y, is_bfloat)                                                                 \
    (is_bfloat                                                                                     \
         ? __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32(as_short16(x), as_short16(y), (float8)0)    \
         : __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(as_half16(x), as_half16(y), (float8)0))
#elif COCL_SUBGROUP_WIDTH == 64 && defined(__AMDGCN__)
#if __has_builtin(__builtin_amdgcn_mfma_f32_16x16x16bf16_1k)
#define COCL_UNIT_WIDTH 64
#define cocl_mfma(x, y, is_bfloat)                                                                 \
    (is_bfloat                                                                                     \
         ? __builtin_amdgcn_mfma_f32_16x16x16bf16_1k(as_short4(x), as_short4(y), (float4)0, 0, 0,  \
                                                     0)                                            \
         : __builtin_amdgcn_mfma_f32_16x16x16f16(as_half4(x), as_half4(y), (float4)0, 0, 0, 0))
#endif
#elif COCL_SUBGROUP_WIDTH == 32 && defined(cl_intel_subgroup_matrix_multiply_accumulate)
#define COCL_UNIT_WIDTH 32
// The extension's functions need sub-groups of 8, which would split a warp. In assembly the same
// instruction takes the 64 words of a pair of registers, whatever the width.
#define COCL_DPAS(type, x, y)                                                                      \
    ({                                                                                             \
        float2 product_;                                                                           \
        __asm__("{\n.decl X v_type=G type=ud num_elts=64 align=GRF alias=<%1,0>\n"                 \
                ".decl Y v_type=G type=ud num_elts=64 align=GRF alias=<%2,0>\n"                    \
                "dpas." type "." type ".8.8 (M1_NM, 8) %0.0 %%null.0 Y.0 X(0,0)\n}"                \
                : "=rw"(product_)                                                                  \
                : "rw"(x), "rw"(y));                                                               \
        product_;                                                                                  \
    })
#define cocl_dpas(x, y, is_bfloat) (is_bfloat ? COCL_DPAS("bf", x, y) : COCL_DPAS("hf", x, y))
#endif
#ifdef COCL_UNIT_WIDTH
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#ifdef __AMDGCN__
#define cocl_unit_lane() ((uint)get_local_id(0) % COCL_UNIT_WIDTH)
#define cocl_unit_read(word, lane) (uint) __builtin_amdgcn_ds_bpermute(4 * (lane), word)
#define cocl_unit_has_all() (__builtin_amdgcn_ballot_w64(true) == ~0ul)
#else
#define cocl_unit_has_all() (sub_group_reduce_add(1) == COCL_UNIT_WIDTH)
#define cocl_unit_lane() get_sub_group_local_id()
#define cocl_unit_read(word, lane) intel_sub_group_shuffle(word, lane)
#endif
// Each lane takes word `wanted` of lane `first` and of a second lane. `place` says which of those
// two this lane is to its takers. They take in opposite orders, so that two shuffles are enough.
static inline uint2 cocl_unit_trade(uint2 words, bool place, uint first, uint second, bool wanted) {
    uint early = cocl_unit_read(place ? words.y : words.x, wanted ? second : first);
    uint late = cocl_unit_read(place ? words.x : words.y, wanted ? first : second);
    return wanted ? (uint2)(late, early) : (uint2)(early, late);
}
#ifdef cocl_wmma
// RDNA 3 multiplies 16 rows of X by 16 columns of Y. Lanes i and i + 16 both hold all of line i,
// and lane 16h + j gets rows h, h + 2, ... of column j. Here Y is A. Its lower rows take their
// quarters in another order, so that no lane is asked for two words at once, and X has B in both
// orders.
static inline float4 cocl_unit_product(uint4 a, uint2 b, bool is_bfloat) {
    uint lane = cocl_unit_lane(), lower = lane >> 3 & 1;
    uint x_lane = 16 * (lane & 1) + 4 * (lane >> 1 & 3) + lower, y_lane = 4 * (lane & 7) + lower;
    uint4 given = lane & 1 ? a.s1032 : a;
#define COCL_QUARTERS(even, odd, from)                                                             \
    (uint4)(cocl_unit_read(even, from), cocl_unit_read(odd, from ^ 1),                             \
            cocl_unit_read(even, from ^ 2), cocl_unit_read(odd, from ^ 3))
    uint8 x = (uint8)(COCL_QUARTERS(b.x, b.x, x_lane), COCL_QUARTERS(b.y, b.y, x_lane));
    uint8 y = (uint8)(COCL_QUARTERS(given.s0, given.s1, y_lane),
                      COCL_QUARTERS(given.s2, given.s3, y_lane));
    uint8 all = as_uint8(cocl_wmma(x, y, is_bfloat));
    uint4 own = lower ? all.hi : all.lo;
    uint from = 8 * (lane & 2) + (lane >> 2);
    uint2 left = cocl_unit_trade(own.even, lower, from, from + 8, lane & 1);
    uint2 right = cocl_unit_trade(own.odd, lower, from, from + 8, lane & 1);
    return as_float4((uint4)(left.x, right.x, left.y, right.y));
}
#elif defined(cocl_mfma)
// CDNA multiplies 16 rows of X by 16 columns of Y. Lane 16q + i holds quarter q of line i, and gets
// rows 4q to 4q + 3 of column i. Here X is both warps' B, and Y is eight rows of each one's A.
static inline float4 cocl_unit_product(uint4 a, uint2 b, bool is_bfloat) {
    uint lane = cocl_unit_lane(), quarter = lane >> 4;
    uint x_lane = 16 * (lane & 2) + 2 * (lane & 12) + 4 * (lane & 1) + quarter;
    uint y_lane = 4 * (lane & 15) + quarter, from = 16 * (lane & 3) + (lane >> 2);
    uint2 x = (uint2)(cocl_unit_read(b.x, x_lane), cocl_unit_read(b.y, x_lane));
    uint2 y_upper = (uint2)(cocl_unit_read(a.s0, y_lane), cocl_unit_read(a.s2, y_lane));
    uint2 y_lower = (uint2)(cocl_unit_read(a.s1, y_lane), cocl_unit_read(a.s3, y_lane));
    uint4 upper = as_uint4(cocl_mfma(x, y_upper, is_bfloat));
    uint4 lower = as_uint4(cocl_mfma(x, y_lower, is_bfloat));
    uint4 own = lane & 8 ? (uint4)(upper.hi, lower.hi) : (uint4)(upper.lo, lower.lo);
    return as_float4((uint4)(cocl_unit_read(own.s0, from), cocl_unit_read(own.s1, from),
                             cocl_unit_read(own.s2, from), cocl_unit_read(own.s3, from)));
}
#else
// Arc multiplies 8 rows of X by 8 columns of Y. Word 8i + j of the 64 is pair j of row i of X, pair
// i of column j of Y, and column j of row i of the product.
static inline float2 cocl_unit_rows(uint2 a, uint2 y, bool is_bfloat) {
    uint lane = cocl_unit_lane(), from = 4 * (lane >> 3) + (lane & 3);
    uint2 x = cocl_unit_trade(a, lane & 16, from, from + 16, lane & 4);
    uint2 product = as_uint2(cocl_dpas(x, y, is_bfloat));
    return as_float2(
        cocl_unit_trade(product, lane & 1, 2 * (lane & 15), 2 * (lane & 15) + 1, lane & 16));
}
static inline float4 cocl_unit_product(uint4 a, uint2 b, bool is_bfloat) {
    uint from = 4 * (cocl_unit_lane() & 7) + (cocl_unit_lane() >> 3);
    uint2 y = (uint2)(cocl_unit_read(b.x, from), cocl_unit_read(b.y, from));
    return (float4)(cocl_unit_rows(a.even, y, is_bfloat), cocl_unit_rows(a.odd, y, is_bfloat));
}
#endif
#endif

// The experiment, for two warps. Each lane has a, b and the product, for halves and then bfloats.
#ifdef COCL_UNIT_WIDTH
#ifndef __AMDGCN__
__attribute__((intel_reqd_sub_group_size(COCL_UNIT_WIDTH)))
#endif
kernel void
try_matrix_units(global uint *lanes) {
    global uint *own = lanes + 10 * get_global_id(0), *next = own + 10 * get_global_size(0);
    vstore4(as_uint4(cocl_unit_product(vload4(0, own), vload2(2, own), false)), 0, own + 6);
    vstore4(as_uint4(cocl_unit_product(vload4(0, next), vload2(2, next), true)), 0, next + 6);
}
#else
kernel void try_matrix_units(global uint *lanes) {}
#endif
