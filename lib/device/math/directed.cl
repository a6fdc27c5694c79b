// The intrinsics that name their rounding: _rn to nearest, _rz towards zero, _ru up and _rd down.
// PTX has an instruction for each. OpenCL can't change the rounding mode, so other devices do the
// directed ones in software.

#define COCL_DIRECTED_F32(instruction, operation, mode, a, b)                                      \
    COCL_PTX_2(float, f, instruction, a, b,                                                        \
               as_float((uint)operation(as_uint(a), as_uint(b), COCL_BINARY32, mode)))

#define COCL_DIRECTED_F64(instruction, operation, mode, a, b)                                      \
    COCL_PTX_2(double, d, instruction, a, b,                                                       \
               cocl_f64_from_bits(                                                                 \
                   operation(cocl_f64_to_bits(a), cocl_f64_to_bits(b), COCL_BINARY64, mode)))

#define cocl_fadd_rn(a, b) COCL_PTX_2(float, f, "add.rn.f32", a, b, cocl_add_f32(a, b))

#define cocl_fadd_rz(a, b) COCL_DIRECTED_F32("add.rz.f32", cocl_ieee_add, COCL_TO_ZERO, a, b)
#define cocl_fadd_ru(a, b) COCL_DIRECTED_F32("add.rp.f32", cocl_ieee_add, COCL_UPWARD, a, b)
#define cocl_fadd_rd(a, b) COCL_DIRECTED_F32("add.rm.f32", cocl_ieee_add, COCL_DOWNWARD, a, b)

#define cocl_fsub_rn(a, b) COCL_PTX_2(float, f, "sub.rn.f32", a, b, cocl_sub_f32(a, b))

#define cocl_fsub_rz(a, b) COCL_DIRECTED_F32("sub.rz.f32", cocl_ieee_subtract, COCL_TO_ZERO, a, b)
#define cocl_fsub_ru(a, b) COCL_DIRECTED_F32("sub.rp.f32", cocl_ieee_subtract, COCL_UPWARD, a, b)
#define cocl_fsub_rd(a, b) COCL_DIRECTED_F32("sub.rm.f32", cocl_ieee_subtract, COCL_DOWNWARD, a, b)

#define cocl_fmul_rn(a, b) COCL_PTX_2(float, f, "mul.rn.f32", a, b, cocl_mul_f32(a, b))

#define cocl_fmul_rz(a, b) COCL_DIRECTED_F32("mul.rz.f32", cocl_ieee_multiply, COCL_TO_ZERO, a, b)
#define cocl_fmul_ru(a, b) COCL_DIRECTED_F32("mul.rp.f32", cocl_ieee_multiply, COCL_UPWARD, a, b)
#define cocl_fmul_rd(a, b) COCL_DIRECTED_F32("mul.rm.f32", cocl_ieee_multiply, COCL_DOWNWARD, a, b)

#define cocl_fdiv_rn(a, b) cocl_div_f32(a, b)

#define cocl_fdiv_rz(a, b) COCL_DIRECTED_F32("div.rz.f32", cocl_ieee_divide, COCL_TO_ZERO, a, b)
#define cocl_fdiv_ru(a, b) COCL_DIRECTED_F32("div.rp.f32", cocl_ieee_divide, COCL_UPWARD, a, b)
#define cocl_fdiv_rd(a, b) COCL_DIRECTED_F32("div.rm.f32", cocl_ieee_divide, COCL_DOWNWARD, a, b)

#define cocl_frcp_rn(x) COCL_PTX_1(float, f, "rcp.rn.f32", f, x, cocl_div_f32(1.0f, x))

#define cocl_frcp_rz(x) cocl_fdiv_rz(1.0f, x)
#define cocl_frcp_ru(x) cocl_fdiv_ru(1.0f, x)
#define cocl_frcp_rd(x) cocl_fdiv_rd(1.0f, x)

#define cocl_fsqrt_rn(x) cocl_sqrtf(x)

#define COCL_DIRECTED_SQRT_F32(instruction, mode, x)                                               \
    COCL_PTX_1(float, f, instruction, f, x,                                                        \
               as_float((uint)cocl_ieee_sqrt(as_uint(x), COCL_BINARY32, mode)))
#define cocl_fsqrt_rz(x) COCL_DIRECTED_SQRT_F32("sqrt.rz.f32", COCL_TO_ZERO, x)
#define cocl_fsqrt_ru(x) COCL_DIRECTED_SQRT_F32("sqrt.rp.f32", COCL_UPWARD, x)
#define cocl_fsqrt_rd(x) COCL_DIRECTED_SQRT_F32("sqrt.rm.f32", COCL_DOWNWARD, x)

#define cocl_fmaf_rn(a, b, c) cocl_fmaf(a, b, c)

#define COCL_DIRECTED_FMA_F32(instruction, mode, a, b, c)                                          \
    COCL_PTX_3(                                                                                    \
        float, f, instruction, a, b, c,                                                            \
        as_float((uint)cocl_ieee_fma(as_uint(a), as_uint(b), as_uint(c), COCL_BINARY32, mode)))
#define cocl_fmaf_rz(a, b, c) COCL_DIRECTED_FMA_F32("fma.rz.f32", COCL_TO_ZERO, a, b, c)
#define cocl_fmaf_ru(a, b, c) COCL_DIRECTED_FMA_F32("fma.rp.f32", COCL_UPWARD, a, b, c)
#define cocl_fmaf_rd(a, b, c) COCL_DIRECTED_FMA_F32("fma.rm.f32", COCL_DOWNWARD, a, b, c)

#define cocl_fmaf_ieee_rn(a, b, c) cocl_fmaf_rn(a, b, c)
#define cocl_fmaf_ieee_rz(a, b, c) cocl_fmaf_rz(a, b, c)
#define cocl_fmaf_ieee_ru(a, b, c) cocl_fmaf_ru(a, b, c)
#define cocl_fmaf_ieee_rd(a, b, c) cocl_fmaf_rd(a, b, c)

#define cocl_dadd_rn(a, b) COCL_PTX_2(double, d, "add.rn.f64", a, b, cocl_add_f64(a, b))

#define cocl_dadd_rz(a, b) COCL_DIRECTED_F64("add.rz.f64", cocl_ieee_add, COCL_TO_ZERO, a, b)
#define cocl_dadd_ru(a, b) COCL_DIRECTED_F64("add.rp.f64", cocl_ieee_add, COCL_UPWARD, a, b)
#define cocl_dadd_rd(a, b) COCL_DIRECTED_F64("add.rm.f64", cocl_ieee_add, COCL_DOWNWARD, a, b)

#define cocl_dsub_rn(a, b) COCL_PTX_2(double, d, "sub.rn.f64", a, b, cocl_sub_f64(a, b))

#define cocl_dsub_rz(a, b) COCL_DIRECTED_F64("sub.rz.f64", cocl_ieee_subtract, COCL_TO_ZERO, a, b)
#define cocl_dsub_ru(a, b) COCL_DIRECTED_F64("sub.rp.f64", cocl_ieee_subtract, COCL_UPWARD, a, b)
#define cocl_dsub_rd(a, b) COCL_DIRECTED_F64("sub.rm.f64", cocl_ieee_subtract, COCL_DOWNWARD, a, b)

#define cocl_dmul_rn(a, b) COCL_PTX_2(double, d, "mul.rn.f64", a, b, cocl_mul_f64(a, b))

#define cocl_dmul_rz(a, b) COCL_DIRECTED_F64("mul.rz.f64", cocl_ieee_multiply, COCL_TO_ZERO, a, b)
#define cocl_dmul_ru(a, b) COCL_DIRECTED_F64("mul.rp.f64", cocl_ieee_multiply, COCL_UPWARD, a, b)
#define cocl_dmul_rd(a, b) COCL_DIRECTED_F64("mul.rm.f64", cocl_ieee_multiply, COCL_DOWNWARD, a, b)

#define cocl_ddiv_rn(a, b) cocl_div_f64(a, b)

#define cocl_ddiv_rz(a, b) COCL_DIRECTED_F64("div.rz.f64", cocl_ieee_divide, COCL_TO_ZERO, a, b)
#define cocl_ddiv_ru(a, b) COCL_DIRECTED_F64("div.rp.f64", cocl_ieee_divide, COCL_UPWARD, a, b)
#define cocl_ddiv_rd(a, b) COCL_DIRECTED_F64("div.rm.f64", cocl_ieee_divide, COCL_DOWNWARD, a, b)

#define cocl_drcp_rn(x) COCL_PTX_1(double, d, "rcp.rn.f64", d, x, cocl_div_f64(COCL_F64(1.0f), x))

#define cocl_drcp_rz(x) cocl_ddiv_rz(COCL_F64(1.0f), x)
#define cocl_drcp_ru(x) cocl_ddiv_ru(COCL_F64(1.0f), x)
#define cocl_drcp_rd(x) cocl_ddiv_rd(COCL_F64(1.0f), x)

#define cocl_dsqrt_rn(x) cocl_sqrt(x)

#define COCL_DIRECTED_SQRT_F64(instruction, mode, x)                                               \
    COCL_PTX_1(double, d, instruction, d, x,                                                       \
               cocl_f64_from_bits(cocl_ieee_sqrt(cocl_f64_to_bits(x), COCL_BINARY64, mode)))
#define cocl_dsqrt_rz(x) COCL_DIRECTED_SQRT_F64("sqrt.rz.f64", COCL_TO_ZERO, x)
#define cocl_dsqrt_ru(x) COCL_DIRECTED_SQRT_F64("sqrt.rp.f64", COCL_UPWARD, x)
#define cocl_dsqrt_rd(x) COCL_DIRECTED_SQRT_F64("sqrt.rm.f64", COCL_DOWNWARD, x)

#define cocl_fma_rn(a, b, c) cocl_fma(a, b, c)

#define COCL_DIRECTED_FMA_F64(instruction, mode, a, b, c)                                          \
    COCL_PTX_3(double, d, instruction, a, b, c,                                                    \
               cocl_f64_from_bits(cocl_ieee_fma(cocl_f64_to_bits(a), cocl_f64_to_bits(b),          \
                                                cocl_f64_to_bits(c), COCL_BINARY64, mode)))
#define cocl_fma_rz(a, b, c) COCL_DIRECTED_FMA_F64("fma.rz.f64", COCL_TO_ZERO, a, b, c)
#define cocl_fma_ru(a, b, c) COCL_DIRECTED_FMA_F64("fma.rp.f64", COCL_UPWARD, a, b, c)
#define cocl_fma_rd(a, b, c) COCL_DIRECTED_FMA_F64("fma.rm.f64", COCL_DOWNWARD, a, b, c)
