// The conversions that name their rounding, as directed.cl's arithmetic does. Away from NVIDIA, a
// number is rounded to a whole one and then cast, and an integer or double is rounded in software.

#define COCL_F32_TO_I32(mode, whole, x)                                                            \
    COCL_PTX_1(uint, r, "cvt." mode ".s32.f32", f, x, cocl_f32_to_i32(whole(x)))
#define cocl_float2int_rn(x) COCL_F32_TO_I32("rni", cocl_rintf, x)
#define cocl_float2int_rz(x) cocl_f32_to_i32(x)
#define cocl_float2int_ru(x) COCL_F32_TO_I32("rpi", cocl_ceilf, x)
#define cocl_float2int_rd(x) COCL_F32_TO_I32("rmi", cocl_floorf, x)

#define COCL_F32_TO_U32(mode, whole, x)                                                            \
    COCL_PTX_1(uint, r, "cvt." mode ".u32.f32", f, x, cocl_f32_to_u32(whole(x)))
#define cocl_float2uint_rn(x) COCL_F32_TO_U32("rni", cocl_rintf, x)
#define cocl_float2uint_rz(x) cocl_f32_to_u32(x)
#define cocl_float2uint_ru(x) COCL_F32_TO_U32("rpi", cocl_ceilf, x)
#define cocl_float2uint_rd(x) COCL_F32_TO_U32("rmi", cocl_floorf, x)

#define COCL_F32_TO_I64(mode, whole, x)                                                            \
    COCL_PTX_1(ulong, l, "cvt." mode ".s64.f32", f, x, cocl_f32_to_i64(whole(x)))
#define cocl_float2ll_rn(x) COCL_F32_TO_I64("rni", cocl_rintf, x)
#define cocl_float2ll_rz(x) cocl_f32_to_i64(x)
#define cocl_float2ll_ru(x) COCL_F32_TO_I64("rpi", cocl_ceilf, x)
#define cocl_float2ll_rd(x) COCL_F32_TO_I64("rmi", cocl_floorf, x)

#define COCL_F32_TO_U64(mode, whole, x)                                                            \
    COCL_PTX_1(ulong, l, "cvt." mode ".u64.f32", f, x, cocl_f32_to_u64(whole(x)))
#define cocl_float2ull_rn(x) COCL_F32_TO_U64("rni", cocl_rintf, x)
#define cocl_float2ull_rz(x) cocl_f32_to_u64(x)
#define cocl_float2ull_ru(x) COCL_F32_TO_U64("rpi", cocl_ceilf, x)
#define cocl_float2ull_rd(x) COCL_F32_TO_U64("rmi", cocl_floorf, x)

#define COCL_F64_TO_I32(mode, whole, x)                                                            \
    COCL_PTX_1(uint, r, "cvt." mode ".s32.f64", d, x, cocl_f64_to_i32(whole(x)))
#define cocl_double2int_rn(x) COCL_F64_TO_I32("rni", cocl_rint, x)
#define cocl_double2int_rz(x) cocl_f64_to_i32(x)
#define cocl_double2int_ru(x) COCL_F64_TO_I32("rpi", cocl_ceil, x)
#define cocl_double2int_rd(x) COCL_F64_TO_I32("rmi", cocl_floor, x)

#define COCL_F64_TO_U32(mode, whole, x)                                                            \
    COCL_PTX_1(uint, r, "cvt." mode ".u32.f64", d, x, cocl_f64_to_u32(whole(x)))
#define cocl_double2uint_rn(x) COCL_F64_TO_U32("rni", cocl_rint, x)
#define cocl_double2uint_rz(x) cocl_f64_to_u32(x)
#define cocl_double2uint_ru(x) COCL_F64_TO_U32("rpi", cocl_ceil, x)
#define cocl_double2uint_rd(x) COCL_F64_TO_U32("rmi", cocl_floor, x)

#define COCL_F64_TO_I64(mode, whole, x)                                                            \
    COCL_PTX_1(ulong, l, "cvt." mode ".s64.f64", d, x, cocl_f64_to_i64(whole(x)))
#define cocl_double2ll_rn(x) COCL_F64_TO_I64("rni", cocl_rint, x)
#define cocl_double2ll_rz(x) cocl_f64_to_i64(x)
#define cocl_double2ll_ru(x) COCL_F64_TO_I64("rpi", cocl_ceil, x)
#define cocl_double2ll_rd(x) COCL_F64_TO_I64("rmi", cocl_floor, x)

#define COCL_F64_TO_U64(mode, whole, x)                                                            \
    COCL_PTX_1(ulong, l, "cvt." mode ".u64.f64", d, x, cocl_f64_to_u64(whole(x)))
#define cocl_double2ull_rn(x) COCL_F64_TO_U64("rni", cocl_rint, x)
#define cocl_double2ull_rz(x) cocl_f64_to_u64(x)
#define cocl_double2ull_ru(x) COCL_F64_TO_U64("rpi", cocl_ceil, x)
#define cocl_double2ull_rd(x) COCL_F64_TO_U64("rmi", cocl_floor, x)

#define COCL_PACK_F32(soft, mode) as_float((uint)cocl_soft_pack(soft, COCL_BINARY32, mode))

#define cocl_int2float_rn(x) cocl_i32_to_f32(x)

#define COCL_I32_TO_F32(ptx_mode, mode, x)                                                         \
    COCL_PTX_1(float, f, "cvt." ptx_mode ".f32.s32", r, x,                                         \
               COCL_PACK_F32(cocl_soft_from_signed((int)(x)), mode))
#define cocl_int2float_rz(x) COCL_I32_TO_F32("rz", COCL_TO_ZERO, x)
#define cocl_int2float_ru(x) COCL_I32_TO_F32("rp", COCL_UPWARD, x)
#define cocl_int2float_rd(x) COCL_I32_TO_F32("rm", COCL_DOWNWARD, x)

#define cocl_uint2float_rn(x) cocl_u32_to_f32(x)

#define COCL_U32_TO_F32(ptx_mode, mode, x)                                                         \
    COCL_PTX_1(float, f, "cvt." ptx_mode ".f32.u32", r, x,                                         \
               COCL_PACK_F32(cocl_soft_from_unsigned(x), mode))
#define cocl_uint2float_rz(x) COCL_U32_TO_F32("rz", COCL_TO_ZERO, x)
#define cocl_uint2float_ru(x) COCL_U32_TO_F32("rp", COCL_UPWARD, x)
#define cocl_uint2float_rd(x) COCL_U32_TO_F32("rm", COCL_DOWNWARD, x)

#define cocl_ll2float_rn(x) cocl_i64_to_f32(x)

#define COCL_I64_TO_F32(ptx_mode, mode, x)                                                         \
    COCL_PTX_1(float, f, "cvt." ptx_mode ".f32.s64", l, x,                                         \
               COCL_PACK_F32(cocl_soft_from_signed((long)(x)), mode))
#define cocl_ll2float_rz(x) COCL_I64_TO_F32("rz", COCL_TO_ZERO, x)
#define cocl_ll2float_ru(x) COCL_I64_TO_F32("rp", COCL_UPWARD, x)
#define cocl_ll2float_rd(x) COCL_I64_TO_F32("rm", COCL_DOWNWARD, x)

#define cocl_ull2float_rn(x) cocl_u64_to_f32(x)

#define COCL_U64_TO_F32(ptx_mode, mode, x)                                                         \
    COCL_PTX_1(float, f, "cvt." ptx_mode ".f32.u64", l, x,                                         \
               COCL_PACK_F32(cocl_soft_from_unsigned(x), mode))
#define cocl_ull2float_rz(x) COCL_U64_TO_F32("rz", COCL_TO_ZERO, x)
#define cocl_ull2float_ru(x) COCL_U64_TO_F32("rp", COCL_UPWARD, x)
#define cocl_ull2float_rd(x) COCL_U64_TO_F32("rm", COCL_DOWNWARD, x)

#define COCL_PACK_F64(soft, mode) cocl_f64_from_bits(cocl_soft_pack(soft, COCL_BINARY64, mode))

#define cocl_int2double_rn(x) cocl_i32_to_f64(x)

#define cocl_uint2double_rn(x) cocl_u32_to_f64(x)

#define cocl_ll2double_rn(x) cocl_i64_to_f64(x)

#define COCL_I64_TO_F64(ptx_mode, mode, x)                                                         \
    COCL_PTX_1(double, d, "cvt." ptx_mode ".f64.s64", l, x,                                        \
               COCL_PACK_F64(cocl_soft_from_signed((long)(x)), mode))
#define cocl_ll2double_rz(x) COCL_I64_TO_F64("rz", COCL_TO_ZERO, x)
#define cocl_ll2double_ru(x) COCL_I64_TO_F64("rp", COCL_UPWARD, x)
#define cocl_ll2double_rd(x) COCL_I64_TO_F64("rm", COCL_DOWNWARD, x)

#define cocl_ull2double_rn(x) cocl_u64_to_f64(x)

#define COCL_U64_TO_F64(ptx_mode, mode, x)                                                         \
    COCL_PTX_1(double, d, "cvt." ptx_mode ".f64.u64", l, x,                                        \
               COCL_PACK_F64(cocl_soft_from_unsigned(x), mode))
#define cocl_ull2double_rz(x) COCL_U64_TO_F64("rz", COCL_TO_ZERO, x)
#define cocl_ull2double_ru(x) COCL_U64_TO_F64("rp", COCL_UPWARD, x)
#define cocl_ull2double_rd(x) COCL_U64_TO_F64("rm", COCL_DOWNWARD, x)

#define cocl_double2float_rn(x) cocl_f64_to_f32(x)

#define COCL_F64_TO_F32(ptx_mode, mode, x)                                                         \
    COCL_PTX_1(float, f, "cvt." ptx_mode ".f32.f64", d, x,                                         \
               as_float((uint)cocl_ieee_convert(cocl_f64_to_bits(x), COCL_BINARY64, COCL_BINARY32, \
                                                mode)))
#define cocl_double2float_rz(x) COCL_F64_TO_F32("rz", COCL_TO_ZERO, x)
#define cocl_double2float_ru(x) COCL_F64_TO_F32("rp", COCL_UPWARD, x)
#define cocl_double2float_rd(x) COCL_F64_TO_F32("rm", COCL_DOWNWARD, x)
