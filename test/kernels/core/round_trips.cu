// An integer that is converted to a float and back is rounded. Mesa has dropped both conversions.
#include "check.h"

__global__ void convert(long long *out, unsigned word, int number, long long wide) {
    out[0] = (unsigned)(float)word;
    out[1] = (int)(float)number;
    out[2] = (long long)(float)wide;
    out[3] = (long long)(double)wide;
    out[4] = __float2int_rn(__int2float_rn(number));
    out[5] = __float2uint_rd(__uint2float_rn(word));
}

int main() {
    const long long WORD = 1 << 30, WIDE = 1ll << 60;
    long long *out;
    OK(cudaMallocManaged(&out, 6 * sizeof *out));
    convert<<<1, 1>>>(out, WORD + 3, WORD + 3, WIDE + 3);
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < 6; i++) CHECK_EQ(out[i], i == 2 || i == 3 ? WIDE : WORD);
    return pass();
}
