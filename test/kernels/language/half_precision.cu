// __half is IEEE binary16 on both sides: exact widening, correct rounding of ties, denormals and
// overflow, arithmetic that rounds once, and an atomicAdd that leaves its neighbours alone.
#include "check.h"
#include <cuda_fp16.h>

const int FINITE = 0x7c00, PAIRS = 1024;
struct Narrowed {
    unsigned short below, tie, above, negative, to_zero, up, down;
};
struct Result {
    unsigned short sum, product, fused, low, high, less, equal, unordered;
};
__device__ float widened[65536], midpoints[FINITE];
__device__ Narrowed narrowed[FINITE];
__device__ unsigned short operands[PAIRS][3];
__device__ Result results[PAIRS];

static double decode(int h) {
    int e = h >> 10 & 31, m = h & 1023;
    double x = e == 31 ? (m ? NAN : INFINITY) : e ? ldexp(1024 + m, e - 25) : ldexp(m, -24);
    return h & 0x8000 ? -x : x;
}

static int encode(double x) {
    int sign = signbit(x) ? 0x8000 : 0;
    x = fabs(x);
    if (x >= 65520) return sign | 0x7c00;
    int e = x < 0x1p-14 ? -14 : ilogb(x);
    return sign | (((e + 14) << 10) + (int)nearbyint(ldexp(x, 10 - e)));
}

__device__ unsigned short bits(__half h) { return __half_as_ushort(h); }

__global__ void convert() {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    widened[i] = __half2float(__ushort_as_half(i));
    if (i >= FINITE) return;
    float x = midpoints[i];
    narrowed[i] = {bits(__float2half(__int_as_float(__float_as_int(x) - 1))),
                   bits(__float2half(x)),
                   bits(__float2half(__int_as_float(__float_as_int(x) + 1))),
                   bits(__float2half_rn(-x)),
                   bits(__float2half_rz(x)),
                   bits(__float2half_ru(x)),
                   bits(__float2half_rd(-x))};
}

__global__ void calculate(__half *counters) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    __half a = __ushort_as_half(operands[i][0]), b = __ushort_as_half(operands[i][1]);
    __half c = __ushort_as_half(operands[i][2]), nan = __ushort_as_half(0x7e00);
    __half2 pair = __hfma2(__halves2half2(a, c), __half2half2(b), __halves2half2(c, a));
    results[i] = {bits(a + b),
                  bits(a * b),
                  bits(__hfma(a, b, c)),
                  bits(__low2half(pair)),
                  bits(__high2half(pair)),
                  a < b,
                  __heq(a, b),
                  __hltu(a, nan) && !__hlt(a, nan)};
    atomicAdd(&counters[i % 3], __float2half(1.0f));
}

int main() {
    static float wide[65536], middle[FINITE];
    static Narrowed narrow[FINITE];
    for (int i = 0; i < FINITE; i++)
        middle[i] = i + 1 < FINITE ? (decode(i) + decode(i + 1)) / 2 : 65520;
    OK(cudaMemcpyToSymbol(midpoints, middle, sizeof middle));
    convert<<<256, 256>>>();
    OK(cudaGetLastError());
    OK(cudaMemcpyFromSymbol(wide, widened, sizeof wide));
    OK(cudaMemcpyFromSymbol(narrow, narrowed, sizeof narrow));
    for (int i = 0; i < 65536; i++) {
        __half_raw raw;
        raw.x = i;
        double want = decode(i);
        float on_host = __half2float(__half(raw));
        if (isnan(want))
            CHECK(isnan(wide[i]) && isnan(on_host));
        else
            CHECK(wide[i] == want && on_host == want && !signbit(wide[i]) == (i < 0x8000));
    }
    for (int i = 0; i < FINITE; i++) {
        int even = i + (i & 1);
        CHECK_EQ(narrow[i].below, i);
        CHECK_EQ(narrow[i].tie, even);
        CHECK_EQ(narrow[i].above, i + 1);
        CHECK_EQ(narrow[i].negative, 0x8000 | even);
        CHECK_EQ(narrow[i].to_zero, i);
        CHECK_EQ(narrow[i].up, i + 1);
        CHECK_EQ(narrow[i].down, 0x8000 | (i + 1));
        CHECK_EQ(__half_raw(__float2half(middle[i])).x, even);
    }

    // The first row is 1.5 * 1366 + 2^-24, which comes out wrong if it is rounded to float first.
    // Then: denormals, overflow, and zeros of both signs.
    static unsigned short in[PAIRS][3] = {
        {0x3e00, 0x6556, 0x0001}, {0x0003, 0x3800, 0x0001}, {0x7bff, 0x7bff, 0}, {0, 0x8000, 0}};
    unsigned seed = 1;
    for (int i = 4; i < PAIRS; i++)
        for (int j = 0; j < 3; j++) in[i][j] = encode(next_unit(&seed) * 16 - 8);
    __half *counters, counts[4];
    OK(cudaMalloc(&counters, sizeof counts));
    OK(cudaMemset(counters, 0, sizeof counts));
    OK(cudaMemcpyToSymbol(operands, in, sizeof in));
    calculate<<<PAIRS / 128, 128>>>(counters);
    OK(cudaGetLastError());
    static Result out[PAIRS];
    OK(cudaMemcpyFromSymbol(out, results, sizeof out));
    CHECK_EQ(out[0].fused, 0x6801);
    for (int i = 0; i < PAIRS; i++) {
        double a = decode(in[i][0]), b = decode(in[i][1]), c = decode(in[i][2]);
        CHECK_EQ(out[i].sum, encode(a + b));
        CHECK_EQ(out[i].product, encode(a * b));
        CHECK_EQ(out[i].fused, encode(a * b + c));
        CHECK_EQ(out[i].low, encode(a * b + c));
        CHECK_EQ(out[i].high, encode(c * b + a));
        CHECK_EQ(out[i].less, a < b);
        CHECK_EQ(out[i].equal, a == b);
        CHECK_EQ(out[i].unordered, 1);
    }
    OK(cudaMemcpy(counts, counters, sizeof counts, cudaMemcpyDeviceToHost));
    const int want[4] = {342, 341, 341, 0};
    for (int i = 0; i < 4; i++) CHECK_NEAR(__half2float(counts[i]), want[i], 0);
    return pass();
}
