// The arithmetic of texture sampling, for include/cocl/detail/sampler.h. These are left for the
// device's compiler to inline or not: a kernel may sample in dozens of places.

// The two texels that a coordinate lies between on one axis, and the second's weight in 256ths.
// `mode` is a cudaTextureAddressMode; a texel of the border is -1.
static uint4 cocl_texture_span(float x, uint texels, uint mode, bool normalised, bool linear) {
    const uint wrap = 0, mirror = 2, border = 3;
    int size = (int)texels;
    x = x == x ? x : 0;
    // After this, an index is at most one texel outside the first period.
    if (mode == wrap) x -= cocl_floorf(x);
    if (mode == mirror) x -= 2 * cocl_floorf(x * 0.5f);
    x = (normalised ? x * (float)size : x) - (linear ? 0.5f : 0);
    x = x > -2 ? (x < 0x1p30f ? x : 0x1p30f) : -2;
    float whole = cocl_floorf(x);
    int weight = linear ? (int)((x - whole) * 256 + 0.5f) : 0;
    int2 index = (int)whole + (int2)(0, 1);
    int2 outside = index < 0 | index >= size;
    if (mode == wrap) index = select(index, (index < 0) & (size - 1), outside);
    if (mode == mirror) index = min(index, 2 * size - 1 - index);
    index = clamp(index, 0, size - 1) | (mode == border ? outside : 0);
    return as_uint4((int4)(index, weight, 0));
}

// An integer channel of `bytes` bytes as a fraction of its largest value. Unless `exact` it may be
// an ulp off, which filtering loses anyway.
static float cocl_texture_fraction(uint value, uint bytes, bool is_signed, bool exact) {
    float x = (float)as_int(value), largest = (float)(int)((1u << (8 * bytes - is_signed)) - 1);
    x = exact ? cocl_fdiv_rn(x, largest) : x * (1 / largest);
    return x < -1 ? -1 : x;
}
