// Moves signals between a caller's layout and the dense complex array that VkFFT transforms in
// place. The build defines DOUBLE as 0 or 1.
//
// A real signal of even width is transformed as half as many complex numbers, even samples in the
// real parts and odd ones in the imaginary parts. The two spectra are told apart by their symmetry
// and joined by one butterfly. A signal of odd width is simply widened to complex.

#if DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double Real;
typedef double2 Complex;
#else
typedef float Real;
typedef float2 Complex;
#endif

typedef struct {
    Index batch, i, j, k;
} Place;

// Work-items cover `width` elements of each row.
static bool own_place(Shape shape, Index width, Place *at) {
    ulong id = get_global_id(0), row = id / width, plane = row / shape.sizes[1];
    Place place = {plane / shape.sizes[0], plane % shape.sizes[0], row % shape.sizes[1],
                   id % width};
    *at = place;
    return place.batch < shape.batch;
}

static Index locate(SignalLayout layout, Place at) {
    return layout.offset + at.batch * layout.distance + at.i * layout.steps[0] +
           at.j * layout.steps[1] + at.k * layout.steps[2];
}

static Index locate_dense(Shape shape, Index width, Place at) {
    return ((at.batch * shape.sizes[0] + at.i) * shape.sizes[1] + at.j) * width + at.k;
}

// The frequency that is the negative of this one.
static Place opposite(Shape shape, Index width, Place at) {
    Place place = {at.batch, at.i ? shape.sizes[0] - at.i : 0, at.j ? shape.sizes[1] - at.j : 0,
                   at.k ? width - at.k : 0};
    return place;
}

static Complex conjugate(Complex z) { return (Complex)(z.x, -z.y); }

// z exp(i pi half_turns)
static Complex turned(Complex z, Real half_turns) {
    Real c = cospi(half_turns), s = sinpi(half_turns);
    return (Complex)(z.x * c - z.y * s, z.x * s + z.y * c);
}

#define KERNEL(name, Outer, Inner)                                                                 \
    kernel void name(global Outer *outer, global Inner *inner, Shape shape, SignalLayout layout)

KERNEL(read_complex, Complex, Complex) {
    Place at;
    if (own_place(shape, shape.sizes[2], &at)) inner[get_global_id(0)] = outer[locate(layout, at)];
}

KERNEL(write_complex, Complex, Complex) {
    Place at;
    if (own_place(shape, shape.sizes[2], &at)) outer[locate(layout, at)] = inner[get_global_id(0)];
}

KERNEL(read_real, Real, Real) {
    Place at;
    if (!own_place(shape, shape.sizes[2], &at)) return;
    Real x = outer[locate(layout, at)];
    if (shape.sizes[2] % 2)
        vstore2((Complex)(x, 0), get_global_id(0), inner);
    else
        inner[get_global_id(0)] = x;
}

KERNEL(write_real, Real, Real) {
    Place at;
    if (own_place(shape, shape.sizes[2], &at))
        outer[locate(layout, at)] = inner[get_global_id(0) << shape.sizes[2] % 2];
}

// Any element of a real signal's spectrum, of which half is stored. Where both a frequency and its
// opposite are stored, only the part that a real signal can have counts.
static Complex whole_spectrum(global const Complex *stored, Shape shape, SignalLayout layout,
                              Place at) {
    Index last = shape.sizes[2] / 2;
    Place mirror = opposite(shape, shape.sizes[2], at);
    if (mirror.k > last) return stored[locate(layout, at)];
    Complex z = conjugate(stored[locate(layout, mirror)]);
    return at.k > last ? z : (z + stored[locate(layout, at)]) / 2;
}

KERNEL(read_spectrum, Complex, Complex) {
    Index width = shape.sizes[2] % 2 ? shape.sizes[2] : shape.sizes[2] / 2;
    Place at;
    if (!own_place(shape, width, &at)) return;
    Complex z = whole_spectrum(outer, shape, layout, at);
    if (width < shape.sizes[2]) {
        Real half_turns = (Real)at.k / width;
        at.k += width;
        Complex high = whole_spectrum(outer, shape, layout, at), odd = turned(z - high, half_turns);
        z += high + (Complex)(-odd.y, odd.x);
    }
    inner[get_global_id(0)] = z;
}

KERNEL(write_spectrum, Complex, Complex) {
    Index width = shape.sizes[2] / 2;
    Place at;
    if (!own_place(shape, width + 1, &at)) return;
    global Complex *result = &outer[locate(layout, at)];
    if (shape.sizes[2] % 2) {
        *result = inner[locate_dense(shape, shape.sizes[2], at)];
        return;
    }
    Real half_turns = (Real)at.k / width;
    if (at.k == width) at.k = 0;
    Complex z = inner[locate_dense(shape, width, at)];
    Complex mirror = conjugate(inner[locate_dense(shape, width, opposite(shape, width, at))]);
    Complex odd = turned(z - mirror, -half_turns);
    *result = (z + mirror + (Complex)(odd.y, -odd.x)) / 2;
}
