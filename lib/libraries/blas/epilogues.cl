// The kernels for cuBLASLt's epilogues, the passes that follow a product: activations, their
// gradients, and the largest magnitude. A mask has a bit for each element, eight rows to a byte.
#if !COMPLEX

KERNEL(relu) {
    Place at;
    if (own_element(views.c, &at) && C(at.i, at.j) < 0) put(c, views.c, at, 0);
}

// c = the mask of a's positive elements.
KERNEL(mark_positive) {
    Place at;
    if (!own_element(views.c, &at)) return;
    uchar bits = 0;
    for (int bit = 0; bit < 8 && bit < views.a.rows - 8 * at.i; bit++)
        bits |= (A(8 * at.i + bit, at.j) > 0) << bit;
    ((global uchar *)c)[locate(views.c, at.i, at.j, at.batch)] = bits;
}

// Zeroes the elements of c that the mask a doesn't mark.
KERNEL(relu_gradient) {
    Place at;
    if (!own_element(views.c, &at)) return;
    uchar bits = ((global const uchar *)a)[locate(views.a, at.i / 8, at.j, at.batch)];
    if (!(bits >> at.i % 8 & 1)) put(c, views.c, at, 0);
}

// GELU's approximation by tanh is the one that cuBLASLt defines.
#define ROOT_OF_2_OVER_PI 0.7978845608f
#define CUBE_WEIGHT 0.044715f
static Real gelu_gate(Real x) { return tanh(ROOT_OF_2_OVER_PI * (x + CUBE_WEIGHT * x * x * x)); }

KERNEL(gelu) {
    Place at;
    if (!own_element(views.c, &at)) return;
    Real x = C(at.i, at.j);
    put(c, views.c, at, x / 2 * (1 + gelu_gate(x)));
}

// Multiplies c by GELU's slope at a.
KERNEL(gelu_gradient) {
    Place at;
    if (!own_element(views.c, &at)) return;
    Real x = A(at.i, at.j), gate = gelu_gate(x);
    Real inner_slope = ROOT_OF_2_OVER_PI * (1 + 3 * CUBE_WEIGHT * x * x);
    put(c, views.c, at, C(at.i, at.j) * (1 + gate + x * (1 - gate * gate) * inner_slope) / 2);
}

// Raises the float at c to the largest magnitude in a. Such floats order as their bits do.
KERNEL(raise_to_largest) {
    Place at;
    if (!own_element(views.a, &at)) return;
    volatile global uint *largest = (volatile global uint *)c + views.c.offset;
    uint bits = as_uint((float)fabs(A(at.i, at.j)));
    if (bits > *largest) atomic_max(largest, bits);
}
#endif
