// Trigonometric functions of floats. An angle is reduced to whole quarter turns and a rest of at
// most an eighth of a turn, which a polynomial covers.

// The angle is quarters * pi / 2 + high + low.
typedef struct {
    float high, low;
    uint quarters;
} cocl_angle_f32;

// The angle of (quarters / 2 + high + low) * pi.
COCL_MATH cocl_angle_f32 cocl_half_turns_f32(float high, float low, uint quarters) {
    float radians = high * COCL_PI_F32;
    float lost =
        cocl_mad_f32(high, COCL_PI_LOW_F32, cocl_product_error_f32(high, COCL_PI_F32, radians));
    cocl_angle_f32 angle = {radians, cocl_mad_f32(low, COCL_PI_F32, lost), quarters};
    return angle;
}

// Reduces |x|, however large, by Payne and Hanek's method: multiply its digits by just the 96 bits
// of 2 / pi that are neither whole turns nor negligible. Selections find those bits, since a table
// look-up vectorises badly.
COCL_MATH cocl_angle_f32 cocl_reduce_f32(float x) {
    float a = cocl_fabsf(x);
#if defined(COCL_GPU_MATHS) && defined(COCL_QUICK_FMA)
    // Where a branch is cheap, an everyday angle has three parts of pi taken from it.
    if (a < 0x1p16f) {
        float shifted = cocl_flushing_fmaf(a, 2.0f / COCL_PI_F32, 0x1.8p23f),
              less = 0x1.8p23f - shifted;
        float rest = cocl_flushing_fmaf(less, 0.5f * COCL_PI_F32, a);
        rest = cocl_flushing_fmaf(less, 0.5f * COCL_PI_LOW_F32, rest);
        cocl_angle_f32 near = {cocl_flushing_fmaf(less, 0.5f * COCL_PI_LEAST_F32, rest), -0.0f,
                               as_uint(shifted)};
        return near;
    }
#endif
    uint field = as_uint(a) >> 23, start = max(field, 127u) - 127, shift = start & 31;
    ulong digits = ((as_uint(a) & 0x7fffffu) | 0x800000u) << (field >= 127);
    uint a0 = start & 64 ? COCL_2_OVER_PI_WORD_2 : COCL_2_OVER_PI_WORD_0;
    uint a1 = start & 64 ? COCL_2_OVER_PI_WORD_3 : COCL_2_OVER_PI_WORD_1;
    uint a2 = start & 64 ? COCL_2_OVER_PI_WORD_4 : COCL_2_OVER_PI_WORD_2;
    uint a3 = start & 64 ? COCL_2_OVER_PI_WORD_5 : COCL_2_OVER_PI_WORD_3;
    uint a4 = start & 64 ? COCL_2_OVER_PI_WORD_6 : COCL_2_OVER_PI_WORD_4;
    uint b0 = start & 32 ? a1 : a0, b1 = start & 32 ? a2 : a1;
    uint b2 = start & 32 ? a3 : a2, b3 = start & 32 ? a4 : a3;
    uint w0 = b0 << shift | b1 >> 1 >> (31 - shift), w1 = b1 << shift | b2 >> 1 >> (31 - shift);
    uint w2 = b2 << shift | b3 >> 1 >> (31 - shift);
    ulong lower = digits * w1 + (digits * w2 >> 32);
    uint top = (uint)digits * w0 + (uint)(lower >> 32), bottom = (uint)lower;

    // The top two bits are quarter turns. The signed fraction below them fits three floats.
    float first = (float)(int)(top << 2 & 0xffffff00u) * 0x1p-33f;
    float second = (float)(int)((top & 0x3fu) << 18 | bottom >> 14) * 0x1p-49f;
    float third = (float)(int)(bottom & 0x3fffu) * 0x1p-63f, sum = first + second;
    cocl_angle_f32 angle =
        cocl_half_turns_f32(sum, first - sum + second + third, (top + 0x20000000u) >> 30);

    bool small = a < 0.75f;
    angle.high = small ? a : angle.high + (a - a);
    angle.low = small ? 0.0f : angle.low;
    angle.quarters = small ? 0 : angle.quarters;
#if defined(COCL_GPU_MATHS) && defined(COCL_QUICK_FMA)
    angle.high += angle.low;
#endif
    return angle;
}

// Reduces |x| * pi. From 2^24 on, every float is a whole number of turns.
COCL_MATH cocl_angle_f32 cocl_reduce_pi_f32(float x) {
    float a = cocl_fabsf(x), quarters = a < 0x1p24f ? cocl_rintf(2.0f * a) : 0.0f;
    float rest = a < 0x1p24f ? a - 0.5f * quarters : a - a;
    return cocl_half_turns_f32(rest, 0.0f, (uint)(int)quarters);
}

// The sine of the angle plus `ahead` quarter turns.
COCL_MATH float cocl_sine_f32(cocl_angle_f32 angle, uint ahead) {
    uint quarters = angle.quarters + ahead;
    float r = angle.high, z = r * r;
    float sine = r + cocl_mad_f32(r * z, cocl_sin_polynomial_f32(z), angle.low);
    float cosine = 1.0f + cocl_mad_f32(z, cocl_cos_polynomial_f32(z), -r * angle.low);
    float value = quarters & 1 ? cosine : sine;
    return quarters & 2 && value != 0.0f ? -value : value;
}

// The same for an angle from cocl_reduce_f32, which on a GPU has no low part, and is 0 only for 0.
#if defined(COCL_GPU_MATHS) && defined(COCL_QUICK_FMA)
COCL_MATH float cocl_radian_sine_f32(cocl_angle_f32 angle, uint ahead) {
    uint quarters = angle.quarters + ahead;
    float r = angle.high, z = r * r, sine = cocl_mad_f32(r * z, cocl_sin_polynomial_f32(z), r);
    float cosine = cocl_mad_f32(z, cocl_cos_polynomial_f32(z), 1.0f);
    return cocl_flip_sign_f32(quarters & 1 ? cosine : sine, quarters << 30);
}
#else
#define cocl_radian_sine_f32(angle, ahead) cocl_sine_f32(angle, ahead)
#endif

// sin(x * unit), given that of |x| * unit.
COCL_MATH float cocl_odd_sine_f32(float x, float sine, float unit) {
    COCL_LINEAR_NEAR_ZERO(x, unit);
    return cocl_flip_sign_f32(sine, x);
}

COCL_MATH float cocl_sinf(float x) {
    COCL_ON_NVIDIA(sin(x));
    return cocl_odd_sine_f32(x, cocl_radian_sine_f32(cocl_reduce_f32(x), 0), 1.0f);
}

COCL_MATH float cocl_cosf(float x) {
    COCL_ON_NVIDIA(cos(x));
    return cocl_radian_sine_f32(cocl_reduce_f32(x), 1);
}

COCL_MATH float2 cocl_sincosf(float x) {
#ifdef COCL_PTX
    float cosine, sine = sincos(x, &cosine);
    return (float2)(sine, cosine);
#else
    cocl_angle_f32 angle = cocl_reduce_f32(x);
    return (float2)(cocl_odd_sine_f32(x, cocl_radian_sine_f32(angle, 0), 1.0f),
                    cocl_radian_sine_f32(angle, 1));
#endif
}

COCL_MATH float cocl_tanf(float x) {
    COCL_ON_NVIDIA(tan(x));
    float2 both = cocl_sincosf(x);
    return cocl_div_f32(both.x, both.y);
}

COCL_MATH float cocl_sinpif(float x) {
    COCL_ON_NVIDIA(sinpi(x));
    return cocl_odd_sine_f32(x, cocl_sine_f32(cocl_reduce_pi_f32(x), 0), COCL_PI_F32);
}

COCL_MATH float cocl_cospif(float x) {
    COCL_ON_NVIDIA(cospi(x));
    return cocl_sine_f32(cocl_reduce_pi_f32(x), 1);
}

COCL_MATH float2 cocl_sincospif(float x) {
    cocl_angle_f32 angle = cocl_reduce_pi_f32(x);
    return (float2)(cocl_odd_sine_f32(x, cocl_sine_f32(angle, 0), COCL_PI_F32),
                    cocl_sine_f32(angle, 1));
}

// quarters * pi / 2 + lead + tail.
COCL_MATH float cocl_add_quarters_f32(float quarters, float lead, float tail) {
    return quarters * (0.5f * COCL_PI_F32) + lead +
           cocl_mad_f32(quarters, 0.5f * COCL_PI_LOW_F32, tail);
}

// The arcsine of a up to a half, and beyond that its arccosine, which is 2 asin(sqrt((1 - a) / 2)),
// as a leading term and a tail.
COCL_MATH float2 cocl_arc_f32(float a) {
    float z = a <= 0.5f ? a * a : 0.5f - 0.5f * a, root = 2.0f * cocl_sqrtf(z);
    float lead = a <= 0.5f ? a : root;
    return (float2)(lead, lead * z * cocl_asin_polynomial_f32(z));
}

COCL_MATH float cocl_asinf(float x) {
    COCL_ON_NVIDIA(asin(x));
    COCL_LINEAR_NEAR_ZERO(x, 1.0f);
    float a = cocl_fabsf(x);
    float2 arc = cocl_arc_f32(a);
    return cocl_flip_sign_f32(
        a <= 0.5f ? arc.x + arc.y : cocl_add_quarters_f32(1.0f, -arc.x, -arc.y), x);
}

COCL_MATH float cocl_acosf(float x) {
    COCL_ON_NVIDIA(acos(x));
    float a = cocl_fabsf(x), sign = a <= 0.5f ? -x : x;
    float2 arc = cocl_arc_f32(a);
    return cocl_add_quarters_f32(a <= 0.5f  ? 1.0f
                                 : x < 0.0f ? 2.0f
                                            : 0.0f,
                                 cocl_flip_sign_f32(arc.x, sign), cocl_flip_sign_f32(arc.y, sign));
}

COCL_MATH float cocl_atan2f(float y, float x) {
    COCL_ON_NVIDIA(atan2(y, x));
    float up = cocl_fabsf(y), across = cocl_fabsf(x);
    bool steep = cocl_lt_f32(across, up), left = cocl_signbitf(x);
    float t = cocl_div_f32(steep ? across : up, steep ? up : across);
    t = cocl_eq_f32(up, across) ? (as_uint(up) == 0 ? 0.0f : 1.0f) : t;
    if (!steep && !left) COCL_LINEAR_NEAR_ZERO(cocl_flip_sign_f32(t, y), 1.0f);
    t = steep != left ? -t : t;
    float z = t * t, quarters = steep ? 1.0f : left ? 2.0f : 0.0f;
    return cocl_flip_sign_f32(
        cocl_add_quarters_f32(quarters, t, t * z * cocl_atan_polynomial_f32(z)), y);
}

COCL_MATH float cocl_atanf(float x) {
    COCL_ON_NVIDIA(atan(x));
    return cocl_atan2f(x, 1.0f);
}
