// Functions that programs often call and that no other test names, each on a known value.
#include "check.h"
#include <cuda_bf16.h>
#include <cuda_fp16.h>

__device__ int failed_line;
#define EXPECT(condition) atomicCAS(&failed_line, 0, (condition) ? 0 : __LINE__)

__device__ bool near(float got, float want) { return fabsf(got - want) < 1e-5f * fabsf(want); }
__device__ bool is_pair(float2 pair, float x, float y) { return pair.x == x && pair.y == y; }

__global__ void fast_maths(float two) {
    float sine, cosine;
    __sincosf(two, &sine, &cosine);
    EXPECT(near(sine, 0.9092974f) && near(cosine, -0.4161468f));
    EXPECT(near(__expf(two), 7.389056f) && near(__powf(two, 2.5f), 5.656854f));
    EXPECT(near(__logf(two), 0.6931472f) && near(__log2f(5 * two), 3.321928f));
    EXPECT(near(__fdividef(7, two), 3.5f));
}

__global__ void roundings(double one) {
    const float tiny = 0x1p-30f, above = 1 + 0x1p-23f;
    float2 ones = make_float2(one, -one), tinies = make_float2(tiny, tiny);
    EXPECT(is_pair(__fadd2_ru(ones, tinies), above, -1 + 0x1p-24f));
    EXPECT(is_pair(__fmul2_rn(ones, tinies), tiny, -tiny));
    EXPECT(is_pair(__ffma2_rd(ones, tinies, ones), 1, -above));
    EXPECT(dadd(one, 1e-30) == 1 && dadd(one, 1e-30, cudaRoundPosInf) == 1 + 0x1p-52);
    EXPECT(fma(one, -1e-30, one, cudaRoundZero) == 1 - 0x1p-53);
    EXPECT(double2int(-2.75 * one) == -2 && double2ll(-2.25 * one, cudaRoundMinInf) == -3);
}

__global__ void values(int two) {
    EXPECT(__double_as_longlong(two) == 1ll << 62 && __longlong_as_double(1ll << (60 + two)) == 2);
    EXPECT(make_int2(1, -two).y == -2 && make_uint2(two, 3).x == 2);
    EXPECT(make_uchar3(0, 1, two).z == 2 && make_uint4(5, 4, 3, two).w == 2);
    EXPECT(make_double4(0, 1, two, 3).z == 2);
    EXPECT(__shfl_down((int)threadIdx.x, two) == threadIdx.x + (threadIdx.x < 30 ? 2 : 0));
    EXPECT(syncthreads_count(threadIdx.x < two) == 2 && !syncthreads_and(threadIdx.x));

    float2 pair = make_float2(two, -3);
    __half2 halves = __float22half2_rn(pair), quarters = __float2half2_rn(0.25f);
    EXPECT(is_pair(__half22float2(__hadd2(halves, quarters)), 2.25f, -2.75f));
    EXPECT(is_pair(__half22float2(__hmul2(halves, quarters)), 0.5f, -0.75f));
    EXPECT(__half2float(__hmul(halves.x, halves.y)) == -6);
    EXPECT(is_pair(__bfloat1622float2(__float22bfloat162_rn(pair)), 2, -3));
    EXPECT(is_pair(__bfloat1622float2(__float2bfloat162_rn(255 + two)), 256, 256));
    EXPECT(__bfloat162float(__float2bfloat16_rn(257 + two)) == 260);
}

__global__ void system_atomics(int *cell) {
    EXPECT(atomicExch_system(cell, 5) == 0 && atomicAdd_system(cell, 7) == 5);
    EXPECT(atomicAnd_system(cell, 6) == 12 && atomicOr_system(cell, 5) == 4);
    EXPECT(atomicXor_system(cell, 3) == 5 && atomicMax_system(cell, 9) == 6);
    EXPECT(atomicMin_system(cell, -2) == 9 && atomicCAS_system(cell, -2, 1) == -2 && *cell == 1);
}

int main() {
    int *cell, line;
    OK(cudaMalloc(&cell, sizeof *cell));
    OK(cudaMemset(cell, 0, sizeof *cell));
    fast_maths<<<1, 1>>>(2);
    roundings<<<1, 1>>>(1);
    values<<<1, 32>>>(2);
    system_atomics<<<1, 1>>>(cell);
    OK(cudaMemcpyFromSymbol(&line, failed_line, sizeof line));
    CHECK_EQ(line, 0);
    return pass();
}
