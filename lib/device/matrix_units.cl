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
// The extension is meant for sub-groups of 8, which would split a warp. In one of 32, Intel's
// compiler gives the instruction each half's first four components, as the experiment must confirm.
#define COCL_DPAS(function, x, y)                                                                  \
    function(as_int8((uint8)(x, (uint4)0)), as_int8((uint8)(y, (uint4)0)), (float8)0).lo
#define cocl_dpas(x, y, is_bfloat)                                                                 \
    (is_bfloat ? COCL_DPAS(intel_sub_group_bf16_bf16_matrix_mad_k16, x, y)                         \
               : COCL_DPAS(intel_sub_group_f16_f16_matrix_mad_k16, x, y))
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
#ifdef cocl_wmma
// Each lane takes word `wanted` of lane `first` and of a second lane. `place` says which of those
// two this lane is to its takers. They take in opposite orders, so that two shuffles are enough.
static inline uint2 cocl_unit_trade(uint2 words, bool place, uint first, uint second, bool wanted) {
    uint early = cocl_unit_read(place ? words.y : words.x, wanted ? second : first);
    uint late = cocl_unit_read(place ? words.x : words.y, wanted ? first : second);
    return wanted ? (uint2)(late, early) : (uint2)(early, late);
}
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
// Word i of the result is word i ^ by.
static inline uint4 cocl_unit_turn(uint4 words, uint by) {
    words = by & 1 ? words.s1032 : words;
    return by & 2 ? words.s2301 : words;
}
// Each lane takes word `wanted` of four lanes, which are `first`, that plus `step`, and those plus
// 16. `place` says which of them this lane is to its takers, who each start with a different one.
static inline uint4 cocl_unit_trade(uint4 words, uint place, uint first, uint step, uint wanted) {
    uint4 given = cocl_unit_turn(words, place), order = (uint4)(0, 1, 2, 3) ^ wanted;
    uint4 from = first + (order & 1) * step + (order & 2) * 8;
    return cocl_unit_turn(
        (uint4)(cocl_unit_read(given.s0, from.s0), cocl_unit_read(given.s1, from.s1),
                cocl_unit_read(given.s2, from.s2), cocl_unit_read(given.s3, from.s3)),
        wanted);
}
// Arc multiplies 8 rows of X by 8 columns of Y, for each 16 lanes. Word 8i + j of their 64 is pair
// j of row i of X, pair i of column j of Y, and column j of row i of the product.
static inline float4 cocl_unit_product(uint4 a, uint2 b, bool is_bfloat) {
    uint lane = cocl_unit_lane(), lower = lane >> 4, from = 4 * (lane & 7) + (lane >> 3 & 1);
    uint4 x =
        cocl_unit_trade(a, lane >> 3, (lane >> 1 & 4) + (lane & 3), 8, (lane >> 1 & 2) + lower);
    uint4 y = (uint4)(cocl_unit_read(b.x, from), cocl_unit_read(b.x, from + 2),
                      cocl_unit_read(b.y, from), cocl_unit_read(b.y, from + 2));
    uint4 product = as_uint4(cocl_dpas(x, y, is_bfloat));
    return as_float4(
        cocl_unit_trade(product, 2 * lower + (lane & 1), 2 * (lane & 7), 1, lane >> 3));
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
