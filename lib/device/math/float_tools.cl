// Small pieces of the float functions. Those functions meet their bounds whether or not
// cocl_mad_f32 fuses, and the common ones choose between values rather than branch, so that loops
// vectorise.

// What rounding lost from product = a * b. Without a fused instruction, the halves of the factors
// multiply exactly (Dekker).
COCL_MATH float cocl_product_error_f32(float a, float b, float product) {
#ifdef COCL_QUICK_FMA
    return cocl_flushing_fmaf(a, b, -product);
#else
    float a_high = as_float(as_uint(a) & 0xfffff000u), a_low = a - a_high;
    float b_high = as_float(as_uint(b) & 0xfffff000u), b_low = b - b_high;
    return a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low;
#endif
}

// 2^power, for a power from -126 to 127.
#define cocl_power_of_two_f32(power) as_float(((uint)(power) + 127) << 23)

// x * 2^power, in two steps so that the result may overflow or be denormal.
COCL_MATH float cocl_scale_f32(float x, int power) {
    return cocl_mul_f32(x * cocl_power_of_two_f32(power >> 1),
                        cocl_power_of_two_f32(power - (power >> 1)));
}

// Unlike clamp(), this keeps a NaN.
COCL_MATH float cocl_clamp_f32(float x, float low, float high) {
    x = x < low ? low : x;
    return x > high ? high : x;
}

// The integer nearest to x, for |x| < 2^22. The addition leaves it in the low bits, and unlike a
// cast is defined for a NaN.
COCL_MATH int cocl_nearest_f32(float x) { return (int)(as_uint(x + 0x1.8p23f) - 0x4b400000u); }

#define cocl_is_normal_f32(x) ((fabs(x) >= 0x1p-126f) & (fabs(x) < COCL_INFINITY_F32))

// Changes the sign of x if the sign bit of `sign` is set.
#define cocl_flip_sign_f32(x, sign) as_float(as_uint(x) ^ (as_uint(sign) & 0x80000000u))
