// flags: -arch=sm_80
// __nv_bfloat16 widens exactly and narrows to nearest even rather than by truncation; NaNs stay
// NaNs, and scalar, paired and atomic arithmetic round once.
#include "check.h"
#include <cuda_bf16.h>
#include <string.h>

const int FINITE = 0x7f80, PAIRS = 512;
struct Converted {
    unsigned wide;
    unsigned short below, tie, above, to_zero;
};
struct Result {
    unsigned short sum, product, fused, low, high, less;
};
__device__ Converted converted[65536];
__device__ unsigned short operands[PAIRS][3];
__device__ Result results[PAIRS];

static float from_bits(unsigned word) {
    float x;
    memcpy(&x, &word, 4);
    return x;
}

// For zero and for values in the normal range.
static int encode(double x) {
    if (x == 0) return signbit(x) ? 0x8000 : 0;
    int e = ilogb(x);
    return (x < 0 ? 0x8000 : 0) | (((e + 126) << 7) + (int)nearbyint(ldexp(fabs(x), 7 - e)));
}

__device__ unsigned short bits(__nv_bfloat16 x) { return __bfloat16_as_ushort(x); }

__global__ void convert() {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x, tie = i << 16 | 0x8000;
    converted[i] = {__float_as_uint(__bfloat162float(__ushort_as_bfloat16(i))),
                    bits(__float2bfloat16(__uint_as_float(tie - 1))),
                    bits(__float2bfloat16(__uint_as_float(tie))),
                    bits(__float2bfloat16(__uint_as_float(tie + 1))),
                    bits(__float2bfloat16_rz(__uint_as_float(tie + 1)))};
}

__global__ void calculate(__nv_bfloat16 *counters) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    __nv_bfloat16 a = __ushort_as_bfloat16(operands[i][0]);
    __nv_bfloat16 b = __ushort_as_bfloat16(operands[i][1]);
    __nv_bfloat16 c = __ushort_as_bfloat16(operands[i][2]);
    __nv_bfloat162 pair = __hsub2(__halves2bfloat162(a, b), __bfloat162bfloat162(c));
    results[i] = {bits(a + b),
                  bits(a * b),
                  bits(__hfma(a, b, c)),
                  bits(__low2bfloat16(pair)),
                  bits(__high2bfloat16(pair)),
                  a < b};
    atomicAdd(&counters[i % 3], __float2bfloat16(1.0f));
}

int main() {
    static Converted got[65536];
    convert<<<256, 256>>>();
    OK(cudaGetLastError());
    OK(cudaMemcpyFromSymbol(got, converted, sizeof got));
    for (unsigned i = 0; i < 65536; i++) {
        if ((i & 0x7fff) <= FINITE)
            CHECK_EQ(got[i].wide, i << 16);
        else
            CHECK(isnan(from_bits(got[i].wide)));
        if ((i & 0x7fff) >= FINITE) {
            CHECK((got[i].below & 0x7fff) > FINITE && (got[i].above & 0x7fff) > FINITE);
            continue;
        }
        CHECK_EQ(got[i].below, i);
        CHECK_EQ(got[i].tie, i + (i & 1));
        CHECK_EQ(got[i].above, i + 1);
        CHECK_EQ(got[i].to_zero, i);
        CHECK_EQ(__nv_bfloat16_raw(__float2bfloat16(from_bits(i << 16 | 0x8000))).x, i + (i & 1));
    }

    // The first row is 3 * 87 + 2^-20, just above the tie between 260 and 262.
    static unsigned short in[PAIRS][3] = {{0x4040, 0x42ae, 0x3580}};
    unsigned seed = 2;
    for (int i = 1; i < PAIRS; i++)
        for (int j = 0; j < 3; j++) in[i][j] = encode(next_unit(&seed) * 16 - 8);
    __nv_bfloat16 *counters, counts[4];
    OK(cudaMalloc(&counters, sizeof counts));
    OK(cudaMemset(counters, 0, sizeof counts));
    OK(cudaMemcpyToSymbol(operands, in, sizeof in));
    calculate<<<PAIRS / 128, 128>>>(counters);
    OK(cudaGetLastError());
    static Result out[PAIRS];
    OK(cudaMemcpyFromSymbol(out, results, sizeof out));
    CHECK_EQ(out[0].fused, encode(262));
    for (int i = 0; i < PAIRS; i++) {
        double a = from_bits((unsigned)in[i][0] << 16), b = from_bits((unsigned)in[i][1] << 16);
        double c = from_bits((unsigned)in[i][2] << 16);
        CHECK_EQ(out[i].sum, encode(a + b));
        CHECK_EQ(out[i].product, encode(a * b));
        CHECK_EQ(out[i].fused, encode(a * b + c));
        CHECK_EQ(out[i].low, encode(a - c));
        CHECK_EQ(out[i].high, encode(b - c));
        CHECK_EQ(out[i].less, a < b);
    }
    OK(cudaMemcpy(counts, counters, sizeof counts, cudaMemcpyDeviceToHost));
    const int want[4] = {171, 171, 170, 0};
    for (int i = 0; i < 4; i++) CHECK_NEAR(__bfloat162float(counts[i]), want[i], 0);
    return pass();
}
