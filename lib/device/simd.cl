// Dot products and sums of differences over the bytes or halves of a word. PTX has an instruction
// for each, and other GPUs have the dot product of four bytes.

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

// AMD's compiler says which of its built-ins the chip has.
#if defined(__AMDGCN__) && defined(__has_builtin)
#define COCL_AMD_HAS(name) __has_builtin(__builtin_amdgcn_##name)
#else
#define COCL_AMD_HAS(name) 0
#endif

COCL_MATH uint cocl_dp4a_ss(uint a, uint b, uint sum) {
#ifdef COCL_DOT_PRODUCTS
    return (uint)dot_4x8packed_ss_int(a, b) + sum;
#elif COCL_AMD_HAS(sudot4)
    return (uint)__builtin_amdgcn_sudot4(true, (int)a, true, (int)b, (int)sum, false);
#elif COCL_AMD_HAS(sdot4)
    return (uint)__builtin_amdgcn_sdot4((int)a, (int)b, (int)sum, false);
#else
    return COCL_DOT4("dp4a.s32.s32", char4, a, b, sum);
#endif
}

COCL_MATH uint cocl_dp4a_uu(uint a, uint b, uint sum) {
#ifdef COCL_DOT_PRODUCTS
    return dot_4x8packed_uu_uint(a, b) + sum;
#elif COCL_AMD_HAS(udot4)
    return __builtin_amdgcn_udot4(a, b, sum, false);
#else
    return COCL_DOT4("dp4a.u32.u32", uchar4, a, b, sum);
#endif
}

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
