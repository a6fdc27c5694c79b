// Every 8-bit float widens exactly, ties narrow to even, and what is too large saturates.
#include "check.h"
#include <cuda_fp8.h>

struct Converted {
    float wide;
    unsigned char same, below, tie, above;
};
__device__ Converted converted[256];

template <class Type> __host__ __device__ Converted convert(int bits) {
    Type value, next;
    value.__x = bits, next.__x = bits + 1;
    float wide = (float)value, tie = (wide + (float)next) / 2;
    return {wide, Type(wide).__x, Type(tie * 0.9999f).__x, Type(tie).__x, Type(tie * 1.0001f).__x};
}

template <class Type> __global__ void convert_all() {
    converted[threadIdx.x] = convert<Type>(threadIdx.x);
}

template <class Type> void check_type(int fraction, int largest) {
    Converted got[256];
    convert_all<Type><<<1, 256>>>();
    OK(cudaMemcpyFromSymbol(got, converted, sizeof got));
    for (int bits = 0; bits < 256; bits++) {
        int magnitude = bits & 127, exponent = magnitude >> fraction, bias = (64 >> fraction) - 1;
        int digits = magnitude % (1 << fraction) + (exponent ? 1 << fraction : 0);
        double want = ldexp(bits & 128 ? -digits : digits, max(exponent, 1) - bias - fraction);
        for (Converted result : {got[bits], convert<Type>(bits)}) {
            if (magnitude == 127) CHECK(isnan(result.wide));
            if (magnitude > largest) continue;
            CHECK_NEAR(result.wide, want, 0);
            CHECK_EQ(result.same, bits);
            if (magnitude == largest) continue;
            CHECK_EQ(result.below, bits);
            CHECK_EQ(result.tie, bits + bits % 2);
            CHECK_EQ(result.above, bits + 1);
        }
    }
    CHECK_EQ(Type(-1e9).__x, 128 + largest);
    CHECK_EQ(Type(1e-30f).__x, 0);
}

int main() {
    check_type<__nv_fp8_e4m3>(3, 0x7e);
    check_type<__nv_fp8_e5m2>(2, 0x7b);
    CHECK_EQ(__nv_cvt_float_to_fp8(1e9f, __NV_NOSAT, __NV_E5M2), 0x7c);
    CHECK_EQ(__nv_fp8x4_e4m3(make_float4(1, 2, -1, 0)).__x, 0x00b84038);
    return pass();
}
