// Checks of arithmetic: that what CUDA rounds correctly has the host's bits, and that the rest is
// within CUDA's bounds. Inputs come from memory, so that no compiler can work out the answers.
#include <cuda_fp16.h>
#include <mma.h>

#include "arrays.h"

constexpr unsigned count = 4096, block = 128;

// A number of either sign, with an exponent from `lowest` to `highest`.
static float any_float(unsigned seed, int lowest, int highest) {
    float fraction = bits_as<float>((mixed(seed) & 0x807fffffU) | 0x3f800000U);
    return ldexpf(fraction, lowest + (int)(mixed(~seed) % (unsigned)(highest - lowest + 1)));
}

static double any_double(unsigned seed, int lowest, int highest) {
    return any_float(seed, lowest, highest) * (1 + mixed(seed + 77) * 0x1p-56);
}

static __device__ unsigned own_index() { return blockIdx.x * blockDim.x + threadIdx.x; }

template <class Real> struct Operands { Real a, b, c; };
template <class Real> struct Rounded {
    Real sum, product, fused, quotient, root;
    bool is_less;
};

template <class Real> __host__ __device__ Rounded<Real> round_all(Operands<Real> in) {
    return {in.a + in.c, in.a * in.b,      fma(in.a, in.b, in.c),
            in.a / in.b, sqrt(fabs(in.a)), in.a < in.c};
}

template <class Real> __global__ void round_each(const Operands<Real> *in, Rounded<Real> *out) {
    out[own_index()] = round_all(in[own_index()]);
}

template <class Real, class Make> static void check_rounding(Make make) {
    Array<Operands<Real>> in(count);
    Array<Rounded<Real>> out(count);
    for (unsigned i = 0; i < count; i++) in.at(i) = make(3 * i);
    in.send();
    round_each<Real><<<count / block, block>>>(in, out);
    out.fetch();
    for (unsigned i = 0; i < count; i++) {
        Rounded<Real> got = out.at(i), wanted = round_all(in.at(i));
        expect_real("sum", i, got.sum, wanted.sum);
        expect_real("product", i, got.product, wanted.product);
        expect_real("fma", i, got.fused, wanted.fused);
        expect_real("quotient", i, got.quotient, wanted.quotient);
        expect_real("square root", i, got.root, wanted.root);
        expect("comparison", i, got.is_less, wanted.is_less);
    }
}

static void check_division() {
    check_rounding<float>([](unsigned seed) -> Operands<float> {
        return {any_float(seed, -50, 50), any_float(seed + 1, -50, 50), any_float(seed + 2, -9, 9)};
    });
}

// All that is left is the product's rounding error, which an unfused pair would lose.
static void check_fma() {
    check_rounding<float>([](unsigned seed) -> Operands<float> {
        float a = any_float(seed, -9, 9), b = any_float(seed + 1, -9, 9);
        return {a, b, -(a * b)};
    });
}

static void check_denormals() {
    check_rounding<float>([](unsigned seed) -> Operands<float> {
        return {any_float(seed, -149, -120), any_float(seed + 1, -12, 12),
                any_float(seed + 2, -149, -120)};
    });
}

static void check_doubles() {
    check_rounding<double>([](unsigned seed) -> Operands<double> {
        double a = any_double(seed, -60, 60), b = any_double(seed + 1, -60, 60);
        if (seed % 4 == 0) a *= 0x1p-1010;
        return {a, b, seed % 2 ? -(a * b) : any_double(seed + 2, -60, 60)};
    });
}

// A function's error is at most `ulps` units in the last place, plus `absolute`.
struct Bound {
    const char *name;
    double (*exact)(double);
    double ulps, absolute;
};
enum { MOST_FUNCTIONS = 6 };
struct Values {
    float of[MOST_FUNCTIONS];
};

static double inverse_root(double x) { return 1 / sqrt(x); }

static __global__ void apply_functions(const float *in, Values *out) {
    float x = in[own_index()];
    out[own_index()] = {{expf(x), logf(x), sinf(x), tanhf(x), atanf(x), rsqrtf(x)}};
}

static __global__ void apply_intrinsics(const float *in, Values *out) {
    float x = in[own_index()];
    out[own_index()] = {{__expf(x), __logf(x), __sinf(x), __cosf(x), __log2f(x), __frsqrt_rn(x)}};
}

static void check_bounds(void (*kernel)(const float *, Values *), const Bound *bounds, int lowest,
                         int highest) {
    Array<float> in(count);
    Array<Values> out(count);
    for (unsigned i = 0; i < count; i++) in.at(i) = fabsf(any_float(i, lowest, highest));
    in.send();
    kernel<<<count / block, block>>>(in, out);
    out.fetch();
    for (unsigned i = 0; i < count; i++)
        for (unsigned f = 0; f < MOST_FUNCTIONS; f++) {
            float wanted = (float)bounds[f].exact(in.at(i));
            double ulp = nextafterf(fabsf(wanted), INFINITY) - fabsf(wanted);
            expect_near(bounds[f].name, in.at(i), out.at(i).of[f], wanted,
                        bounds[f].ulps * ulp + bounds[f].absolute);
        }
}

static void check_functions() {
    static const Bound bounds[] = {{"expf", exp, 2, 0},   {"logf", log, 1, 0},
                                   {"sinf", sin, 2, 0},   {"tanhf", tanh, 2, 0},
                                   {"atanf", atan, 2, 0}, {"rsqrtf", inverse_root, 2, 0}};
    check_bounds(apply_functions, bounds, -12, 5);
}

// These are CUDA's bounds for arguments from 0.5 to 2, with room for rounding the exact value.
static void check_intrinsics() {
    static const Bound bounds[] = {
        {"__expf", exp, 4, 0},           {"__logf", log, 0.5, 3.59e-7},
        {"__sinf", sin, 0.5, 3.59e-7},   {"__cosf", cos, 0.5, 4.18e-7},
        {"__log2f", log2, 0.5, 2.39e-7}, {"__frsqrt_rn", inverse_root, 0, 0}};
    check_bounds(apply_intrinsics, bounds, -1, 0);
}

struct Halves {
    __half2 sum, product, fused, converted;
};

static __global__ void compute_halves(const Operands<__half2> *in, const float2 *wide,
                                      Halves *out) {
    Operands<__half2> own = in[own_index()];
    out[own_index()] = {__hadd2(own.a, own.c), __hmul2(own.a, own.b), __hfma2(own.a, own.b, own.c),
                        __float22half2_rn(wide[own_index()])};
}

static void expect_halves(const char *what, unsigned index, __half2 got, double x, double y) {
    expect(what, index, bits_as<unsigned>(got),
           bits_as<unsigned>(__half2(__double2half(x), __double2half(y))));
}

// The exponents are close enough for a double to hold each exact result.
static void check_halves() {
    Array<Operands<__half2>> in(count);
    Array<float2> wide(count);
    Array<Halves> out(count);
    auto pair = [](unsigned seed) {
        return __floats2half2_rn(any_float(seed, -4, 4), any_float(~seed, -17, -8));
    };
    for (unsigned i = 0; i < count; i++) {
        in.at(i) = {pair(3 * i), pair(3 * i + 1), pair(3 * i + 2)};
        wide.at(i) = {any_float(i, -26, 16), any_float(i + count, -3, 3)};
    }
    in.send();
    wide.send();
    compute_halves<<<count / block, block>>>(in, wide, out);
    out.fetch();
    for (unsigned i = 0; i < count; i++) {
        auto widen = [](__half2 two) { return double2{__low2float(two), __high2float(two)}; };
        double2 a = widen(in.at(i).a), b = widen(in.at(i).b), c = widen(in.at(i).c);
        expect_halves("sum", i, out.at(i).sum, a.x + c.x, a.y + c.y);
        expect_halves("product", i, out.at(i).product, a.x * b.x, a.y * b.y);
        expect_halves("fma", i, out.at(i).fused, a.x * b.x + c.x, a.y * b.y + c.y);
        expect_halves("conversion", i, out.at(i).converted, wide.at(i).x, wide.at(i).y);
    }
}

struct Integers {
    unsigned signed_dot, unsigned_dot, high_product, leading_zeros;
    Wide quotient, widened;
};

static __global__ void compute_integers(const Operands<unsigned> *in, Integers *out) {
    Operands<unsigned> own = in[own_index()];
    out[own_index()] = {(unsigned)__dp4a((int)own.a, (int)own.b, (int)own.c),
                        __dp4a(own.a, own.b, own.c),
                        __umulhi(own.a, own.b),
                        (unsigned)__clz((int)own.c),
                        ((Wide)own.a << 32 | own.b) / own.c,
                        (Wide)((long long)(int)own.a * 3 - (short)own.b)};
}

static void check_integers() {
    Array<Operands<unsigned>> in(count);
    Array<Integers> out(count);
    for (unsigned i = 0; i < count; i++)
        in.at(i) = {mixed(i), mixed(~i), mixed(i * i) >> i % 32 | 1};
    in.send();
    compute_integers<<<count / block, block>>>(in, out);
    out.fetch();
    for (unsigned i = 0; i < count; i++) {
        unsigned a = in.at(i).a, b = in.at(i).b, c = in.at(i).c, signed_dot = c, unsigned_dot = c;
        for (unsigned shift = 0; shift < 32; shift += 8) {
            signed_dot += (unsigned)((signed char)(a >> shift) * (signed char)(b >> shift));
            unsigned_dot += (a >> shift & 255) * (b >> shift & 255);
        }
        expect("signed dot product", i, out.at(i).signed_dot, signed_dot);
        expect("unsigned dot product", i, out.at(i).unsigned_dot, unsigned_dot);
        expect("high product", i, out.at(i).high_product, (Wide)a * b >> 32);
        expect("count of zeros", i, out.at(i).leading_zeros, (unsigned)__builtin_clz(c));
        expect("quotient", i, out.at(i).quotient, ((Wide)a << 32 | b) / c);
        expect("widened sum", i, out.at(i).widened, (Wide)((long long)(int)a * 3 - (short)b));
    }
}

constexpr unsigned side = 16, tile = side * side, tiles = 4;

static __global__ void multiply_tiles(const __half *a, const __half *b, float *c) {
    namespace wmma = nvcuda::wmma;
    unsigned start = own_index() / 32 * tile;
    wmma::fragment<wmma::matrix_a, side, side, side, __half, wmma::row_major> left;
    wmma::fragment<wmma::matrix_b, side, side, side, __half, wmma::col_major> right;
    wmma::fragment<wmma::accumulator, side, side, side, float> sum;
    wmma::fill_fragment(sum, 1.0F);
    wmma::load_matrix_sync(left, a + start, side);
    wmma::load_matrix_sync(right, b + start, side);
    wmma::mma_sync(sum, left, right, sum);
    wmma::store_matrix_sync(c + start, sum, side, wmma::mem_row_major);
}

// Small whole numbers give the same sum in any order.
static void check_matrices() {
    Array<__half> a(tiles * tile), b(tiles * tile);
    Array<float> c(tiles * tile);
    for (unsigned i = 0; i < tiles * tile; i++) {
        a.at(i) = __float2half((float)(mixed(i) % 19) - 9);
        b.at(i) = __float2half((float)(mixed(~i) % 19) - 9);
    }
    a.send();
    b.send();
    multiply_tiles<<<1, 32 * tiles>>>(a, b, c);
    c.fetch();
    for (unsigned i = 0; i < tiles * tile; i++) {
        float sum = 1;
        for (unsigned k = 0; k < side; k++)
            sum += __half2float(a.at(i / side * side + k)) *
                   __half2float(b.at(i / tile * tile + i % side * side + k));
        expect_near("the element", i, c.at(i), sum, 0);
    }
}

static __host__ __device__ unsigned mixed_often(unsigned number, unsigned turns) {
    for (unsigned turn = 0; turn < turns; turn++) number = mixed(number);
    return number;
}

static __global__ void loop_long(unsigned *out, unsigned turns) {
    out[threadIdx.x] = mixed_often(threadIdx.x, turns);
}

static cudaError_t run_long_loop() {
    constexpr unsigned turns = 200000, threads = 32;
    Array<unsigned> out(threads);
    loop_long<<<1, threads>>>(out, turns);
    if (cudaError_t status = cudaDeviceSynchronize()) return status;
    out.fetch();
    for (unsigned i = 0; i < threads; i++) expect("thread", i, out.at(i), mixed_often(i, turns));
    return cudaSuccess;
}

// A device may cut a long loop short, if the launch then fails.
static void check_loops() {
    cudaError_t status = run_long_loop();
    require(status == cudaErrorLaunchTimeout ? cudaDeviceReset() : status);
    cudaGetLastError();
}

const Check arithmetic_checks[] = {
    {"arithmetic/division", check_division},
    {"arithmetic/fma", check_fma},
    {"arithmetic/denormals", check_denormals},
    {"arithmetic/doubles", check_doubles},
    {"arithmetic/functions", check_functions},
    {"arithmetic/intrinsics", check_intrinsics},
    {"arithmetic/halves", check_halves},
    {"arithmetic/integers", check_integers},
    {"arithmetic/matrices", check_matrices},
    {"arithmetic/loops", check_loops},
    {},
};
