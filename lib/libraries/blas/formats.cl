// The kernel that converts cuBLAS's real matrices between the precision that computes and the
// formats that are only for storage, such as half.
#if !COMPLEX

// Floats of 8 bits have 2 or 3 bits of fraction. Both kinds are a half's top bits, once E4M3's
// exponent is widened. Its largest magnitude is its NaN.
static float widen_float8(uint bits, int format) {
    ushort as_half = format == FORMAT_E5M2 ? bits << 8 : (bits & 0x80) << 8 | (bits & 0x7f) << 7;
    float x = vload_half(0, (const half *)&as_half);
    return format == FORMAT_E5M2 ? x : (bits & 0x7f) == 0x7f ? NAN : 256 * x;
}

// What is too large becomes the largest number.
static uchar round_to_float8(float x, int format) {
    if (isnan(x)) return 0x7f;
    int fraction = format == FORMAT_E5M2 ? 2 : 3, least_exponent = format == FORMAT_E5M2 ? -14 : -6;
    float size = fmin(fabs(x), format == FORMAT_E5M2 ? 57344.0f : 448.0f);
    int exponent = max((int)(as_uint(size) >> 23) - 127, least_exponent);
    int digits = (int)rint(size * as_float((127 + fraction - exponent) << 23));
    return (as_uint(x) >> 24 & 0x80) | (((exponent - least_exponent) << fraction) + digits);
}

static Real load_format(global const Number *memory, Index at, int format) {
    switch (format) {
    case FORMAT_HALF: return vload_half(at, (global const half *)memory);
    case FORMAT_BFLOAT: return as_float((uint)((global const ushort *)memory)[at] << 16);
    case FORMAT_E4M3:
    case FORMAT_E5M2: return widen_float8(((global const uchar *)memory)[at], format);
    case FORMAT_INT8: return ((global const char *)memory)[at];
    case FORMAT_INT32: return ((global const int *)memory)[at];
    default: return memory[at];
    }
}

static ushort round_to_bfloat(float x) {
    uint bits = as_uint(x);
    return isnan(x) ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

// c = a, where either may be in another format.
KERNEL(convert) {
    Place at;
    if (!own_element(views.c, &at)) return;
    Real x = load_format(a, locate(views.a, at.i, at.j, at.batch), views.a.format);
    Index to = locate(views.c, at.i, at.j, at.batch);
    switch (views.c.format) {
    case FORMAT_HALF: vstore_half_rte((float)x, to, (global half *)c); break;
    case FORMAT_BFLOAT: ((global ushort *)c)[to] = round_to_bfloat((float)x); break;
    case FORMAT_E4M3:
    case FORMAT_E5M2: ((global uchar *)c)[to] = round_to_float8((float)x, views.c.format); break;
    case FORMAT_INT8: ((global char *)c)[to] = convert_char_sat_rte(x); break;
    case FORMAT_INT32: ((global int *)c)[to] = (int)(long)rint(x); break;
    default: c[to] = x;
    }
}
#endif
