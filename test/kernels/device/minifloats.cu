// Every float of 8, 6 or 4 bits widens exactly, ties narrow to even, and what is too large
// saturates.
#include "check.h"
#include <cuda_fp4.h>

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

template <class Type> void check_type(int sign, int fraction, int largest) {
    Converted got[256];
    convert_all<Type><<<1, 256>>>();
    OK(cudaMemcpyFromSymbol(got, converted, sizeof got));
    for (int bits = 0; bits < 2 * sign; bits++) {
        int magnitude = bits % sign, exponent = magnitude >> fraction,
            bias = (sign / 2 >> fraction) - 1;
        int digits = magnitude % (1 << fraction) + (exponent ? 1 << fraction : 0);
        double want = ldexp(bits & sign ? -digits : digits, max(exponent, 1) - bias - fraction);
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
    CHECK_EQ(Type(-1e9).__x, sign + largest);
    CHECK_EQ(Type(1e-30f).__x, 0);
}

// E8M0 rounds up, so that what it scales stays in range.
static void check_exponents() {
    Converted got[256];
    convert_all<__nv_fp8_e8m0><<<1, 256>>>();
    OK(cudaMemcpyFromSymbol(got, converted, sizeof got));
    for (int bits = 0; bits < 255; bits++)
        for (Converted result : {got[bits], convert<__nv_fp8_e8m0>(bits)}) {
            CHECK(result.wide == ldexpf(1, bits - 127));
            CHECK_EQ(result.same, bits);
            if (bits > 0 && bits < 254) CHECK_EQ(result.below, bits + 1);
        }
    CHECK(isnan(got[255].wide));
    CHECK_EQ(__nv_cvt_float_to_e8m0(3, __NV_NOSAT, cudaRoundZero), 128);
    CHECK_EQ(__nv_cvt_float_to_e8m0(3e38f, __NV_NOSAT, cudaRoundPosInf), 255);
    CHECK_EQ(__nv_cvt_e8m0_to_bf16raw(0).x, 0x40);
}

int main() {
    check_type<__nv_fp8_e4m3>(128, 3, 0x7e);
    check_type<__nv_fp8_e5m2>(128, 2, 0x7b);
    check_type<__nv_fp6_e2m3>(32, 3, 31);
    check_type<__nv_fp6_e3m2>(32, 2, 31);
    check_type<__nv_fp4_e2m1>(8, 1, 7);
    check_exponents();
    CHECK_EQ(__nv_cvt_float_to_fp4(-5.9f, __NV_E2M1, cudaRoundZero), 0xe);
    CHECK_EQ(__nv_cvt_double_to_fp6(-NAN, __NV_E3M2, cudaRoundNearest), 31);
    CHECK_EQ(__nv_fp4x4_e2m1(make_float4(1, 6, -1, 0.5f)).__x, 0x1a72);
    CHECK_EQ(__nv_cvt_fp4x2_to_halfraw2(0xa1, __NV_E2M1).y, 0xbc00);
    CHECK_EQ(__nv_cvt_float_to_fp8(1e9f, __NV_NOSAT, __NV_E5M2), 0x7c);
    CHECK_EQ(__nv_fp8x4_e4m3(make_float4(1, 2, -1, 0)).__x, 0x00b84038);
    return pass();
}
