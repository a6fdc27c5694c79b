// Dot products and sums of differences over the bytes or halves of a word. NVIDIA has an
// instruction for each.

COCL_MATH uint cocl_sum_of_lanes(int4 lanes, uint sum) {
    return sum + as_uint(lanes.x) + as_uint(lanes.y) + as_uint(lanes.z) + as_uint(lanes.w);
}

#if defined(COCL_PTX) && COCL_PTX >= 61
#define COCL_DOT(instruction, a, b, sum, products)                                                 \
    COCL_PTX_3(uint, r, instruction, (uint)(a), (uint)(b), (uint)(sum),                            \
               cocl_sum_of_lanes(products, sum))
#else
#define COCL_DOT(instruction, a, b, sum, products) cocl_sum_of_lanes(products, sum)
#endif

#define COCL_DOT4(instruction, bytes, a, b, sum)                                                   \
    COCL_DOT(instruction, a, b, sum,                                                               \
             convert_int4(as_##bytes((uint)(a))) * convert_int4(as_##bytes((uint)(b))))

#define cocl_dp4a_ss(a, b, sum) COCL_DOT4("dp4a.s32.s32", char4, a, b, sum)

#define cocl_dp4a_uu(a, b, sum) COCL_DOT4("dp4a.u32.u32", uchar4, a, b, sum)

#define COCL_DOT2(instruction, halves, bytes, side, a, b, sum)                                     \
    COCL_DOT(                                                                                      \
        instruction, a, b, sum,                                                                    \
        (int4)(convert_int2(as_##halves((uint)(a))) * convert_int2(as_##bytes((uint)(b)).side), 0, \
               0))

#define cocl_dp2a_lo_ss(a, b, sum) COCL_DOT2("dp2a.lo.s32.s32", short2, char4, lo, a, b, sum)

#define cocl_dp2a_hi_ss(a, b, sum) COCL_DOT2("dp2a.hi.s32.s32", short2, char4, hi, a, b, sum)

#define cocl_dp2a_lo_uu(a, b, sum) COCL_DOT2("dp2a.lo.u32.u32", ushort2, uchar4, lo, a, b, sum)

#define cocl_dp2a_hi_uu(a, b, sum) COCL_DOT2("dp2a.hi.u32.u32", ushort2, uchar4, hi, a, b, sum)

COCL_MATH uint cocl_vabsdiffu4(uint a, uint b) {
    return COCL_PTX_3(uint, r, "vabsdiff4.u32.u32.u32", a, b, 0u,
                      as_uint(abs_diff(as_uchar4(a), as_uchar4(b))));
}

COCL_MATH uint cocl_vsadu4(uint a, uint b) {
    return COCL_PTX_3(uint, r, "vabsdiff4.u32.u32.u32.add", a, b, 0u,
                      cocl_sum_of_lanes(convert_int4(as_uchar4(cocl_vabsdiffu4(a, b))), 0));
}
