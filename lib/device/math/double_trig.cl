// Trigonometric functions of doubles, reduced as those of floats are.

// The angle is quarters * pi / 2 + rest.
typedef struct {
    cocl_wide rest;
    uint quarters;
} cocl_angle;

// Reduces a finite |x|. Beyond an eighth of a turn, multiply its digits by the 192 bits of 2 / pi
// that are neither whole turns nor negligible (Payne and Hanek).
COCL_MATH cocl_angle cocl_reduce(cocl_f64 x) {
    ulong bits = cocl_f64_to_bits(x), digits = bits << 12 >> 12 | 1ul << 52;
    uint field = (uint)(bits >> 52 & 0x7ff), start = max(field, 1022u) - 1022, shift = start & 63;
    constant ulong *words = cocl_2_over_pi_words + (start >> 6);
    ulong w0 = words[0] << shift | words[1] >> 1 >> (63 - shift);
    ulong w1 = words[1] << shift | words[2] >> 1 >> (63 - shift);
    ulong w2 = words[2] << shift | words[3] >> 1 >> (63 - shift);
    ulong middle = digits * w1, bottom = middle + cocl_multiply_high(digits, w2);
    ulong top = digits * w0 + cocl_multiply_high(digits, w1) + (bottom < middle);

    // The top two bits are quarter turns. Below them are two signed parts of the fraction.
    top += bottom >> 63;
    cocl_wide fraction = cocl_wide_add(cocl_wide_from_long((long)(top << 2)),
                                       cocl_wide_scale(cocl_wide_from_long((long)bottom), -62));
    bool small = cocl_is_within(x, 0.75f);
    cocl_angle angle = {cocl_wide_select(small, cocl_wide_from(cocl_fabs(x)),
                                         cocl_wide_mul(fraction, cocl_wide_scale(COCL_PI, -65))),
                        small ? 0 : (uint)((top + (1ul << 61)) >> 62)};
    return angle;
}

// Reduces a finite |x| * pi. From 2^53 on, every double is a whole number of turns.
COCL_MATH cocl_angle cocl_reduce_pi(cocl_f64 x) {
    cocl_f64 a = cocl_is_within(x, 0x1p53f) ? cocl_fabs(x) : COCL_F64(0.0f);
    long quarters =
        (long)cocl_f64_to_i64(cocl_rint(cocl_wide_round(cocl_wide_scale(cocl_wide_from(a), 1))));
    cocl_wide rest =
        cocl_wide_add(cocl_wide_from(a), cocl_wide_scale(cocl_wide_from_long(-quarters), -1));
    cocl_angle angle = {cocl_wide_mul(rest, COCL_PI), (uint)quarters};
    return angle;
}

// The sine of the angle plus `ahead` quarter turns.
COCL_MATH cocl_wide cocl_wide_sine(cocl_angle angle, uint ahead) {
    uint quarters = angle.quarters + ahead;
    cocl_wide z = cocl_wide_square(angle.rest);
    cocl_wide lead = cocl_wide_select(quarters & 1, COCL_WIDE(1.0f), angle.rest);
    cocl_wide tail = cocl_wide_either_polynomial(quarters & 1, cocl_cos_table, cocl_sin_table, z);
    cocl_wide value = cocl_wide_mad(cocl_wide_mul(lead, z), tail, lead);
    return cocl_wide_select(quarters & 2, cocl_wide_neg(value), value);
}

// Rounds a function's value at |x| to its value at x. Any zero is +0 at |x|.
COCL_MATH cocl_f64 cocl_trig_result(cocl_wide value, cocl_f64 x, bool odd) {
    cocl_f64 result = cocl_wide_round(value);
    if (cocl_is_zero_f64(result)) result = COCL_F64(0.0f);
    return !cocl_isfinited(x)        ? COCL_NAN_F64
           : odd && cocl_signbitd(x) ? cocl_neg_f64(result)
                                     : result;
}

// The sine of x, or with `ahead` 1 its cosine. Fused hardware reduces an everyday angle by three
// parts of pi, and needs no wide arithmetic.
COCL_MATH cocl_f64 cocl_sine(cocl_f64 x, uint ahead) {
#ifdef COCL_FUSES_F64
    if (cocl_fabs(x) < 0x1p30) {
        double shifted = cocl_fma(x, 2.0 / COCL_PI.high, 0x1.8p52),
               half_turns = 0.5 * (0x1.8p52 - shifted);
        double r = cocl_fma(half_turns, COCL_PI_LOW.high, cocl_fma(half_turns, COCL_PI.high, x));
        r = cocl_fma(half_turns, COCL_PI_LOW.low, r);
        uint quarters = (uint)as_ulong(shifted) + ahead;
        double z = r * r, lead = quarters & 1 ? 1.0 : r;
        double tail =
            quarters & 1 ? cocl_horner(cocl_cos_table, 0, z) : cocl_horner(cocl_sin_table, 0, z);
        double value = cocl_fma(lead * z, tail, lead);
        return x == 0.0 && !ahead ? x : quarters & 2 ? -value : value;
    }
#endif
    return cocl_trig_result(cocl_wide_sine(cocl_reduce(x), ahead), x, !ahead);
}

COCL_MATH cocl_f64 cocl_sin(cocl_f64 x) {
    COCL_ON_NVIDIA(sin(x));
    return cocl_sine(x, 0);
}

COCL_MATH cocl_f64 cocl_cos(cocl_f64 x) {
    COCL_ON_NVIDIA(cos(x));
    return cocl_sine(x, 1);
}

COCL_MATH cocl_f64x2 cocl_sincos(cocl_f64 x) {
#if defined(COCL_PTX) && !defined(COCL_NO_FP64)
    double cosine, sine = sincos(x, &cosine);
    return (double2)(sine, cosine);
#else
    return (cocl_f64x2)(cocl_sin(x), cocl_cos(x));
#endif
}

COCL_MATH cocl_f64 cocl_tan(cocl_f64 x) {
    COCL_ON_NVIDIA(tan(x));
    cocl_angle angle = cocl_reduce(x);
    return cocl_trig_result(cocl_wide_div(cocl_wide_sine(angle, 0), cocl_wide_sine(angle, 1)), x,
                            true);
}

static cocl_f64 cocl_sinpi(cocl_f64 x) {
    COCL_ON_NVIDIA(sinpi(x));
    return cocl_trig_result(cocl_wide_sine(cocl_reduce_pi(x), 0), x, true);
}

static cocl_f64 cocl_cospi(cocl_f64 x) {
    COCL_ON_NVIDIA(cospi(x));
    return cocl_trig_result(cocl_wide_sine(cocl_reduce_pi(x), 1), x, false);
}

static cocl_f64x2 cocl_sincospi(cocl_f64 x) { return (cocl_f64x2)(cocl_sinpi(x), cocl_cospi(x)); }

// The angle of a point in the upper half plane, whose smaller coordinate is t times its larger.
COCL_MATH cocl_wide cocl_wide_bearing(cocl_wide t, bool steep, bool left) {
    cocl_wide z = cocl_wide_square(t);
    cocl_wide arc = cocl_wide_mad(cocl_wide_mul(t, z), cocl_wide_polynomial(cocl_atan_table, z), t);
    float half_turns = steep ? 0.5f : left ? 1.0f : 0.0f;
    return cocl_wide_mad(COCL_PI, cocl_wide_from_f32(half_turns),
                         cocl_wide_select(steep != left, cocl_wide_neg(arc), arc));
}

COCL_MATH cocl_f64 cocl_atan2(cocl_f64 y, cocl_f64 x) {
    COCL_ON_NVIDIA(atan2(y, x));
    if (cocl_isnand(x)) return x;
    cocl_f64 up = cocl_fabs(y), across = cocl_fabs(x);
    bool steep = cocl_lt_f64(across, up);
    cocl_f64 t = cocl_div_f64(steep ? across : up, steep ? up : across);
    if (cocl_isnand(t)) t = cocl_is_zero_f64(y) ? up : COCL_F64(1.0f);
    return cocl_wide_round_odd(cocl_wide_bearing(cocl_wide_from(t), steep, cocl_signbitd(x)), y);
}

COCL_MATH cocl_f64 cocl_atan(cocl_f64 x) {
    COCL_ON_NVIDIA(atan(x));
    return cocl_atan2(x, COCL_F64(1.0f));
}

// The arcsine of |x|, or the arccosine of x, as the angle of a point on the unit circle.
COCL_MATH cocl_wide cocl_wide_arc(cocl_f64 x, bool cosine) {
    cocl_wide a = cocl_wide_from(cocl_fabs(x));
    cocl_wide other =
        cocl_wide_sqrt(cocl_wide_mul(cocl_wide_sub(COCL_WIDE(1.0f), a), cocl_wide_plus(a, 1.0f)));
    bool small = cocl_is_within(x, 0.5f * COCL_ROOT_2_F32);
    return cocl_wide_bearing(cocl_wide_div(small ? a : other, small ? other : a), small == cosine,
                             cosine && cocl_signbitd(x));
}

static cocl_f64 cocl_asin(cocl_f64 x) {
    COCL_ON_NVIDIA(asin(x));
    if (!cocl_le_f64(cocl_fabs(x), COCL_F64(1.0f))) return COCL_NAN_F64;
    return cocl_wide_round_odd(cocl_wide_arc(x, false), x);
}

static cocl_f64 cocl_acos(cocl_f64 x) {
    COCL_ON_NVIDIA(acos(x));
    if (!cocl_le_f64(cocl_fabs(x), COCL_F64(1.0f))) return COCL_NAN_F64;
    return cocl_fabs(cocl_wide_round(cocl_wide_arc(x, true)));
}
