// A program's own version of a built-in is the one that is called, CUDA 8's halves need no
// include, and min and max pick the types that nvcc's do.
#include "check.h"
#include <algorithm>
#include <type_traits>

#define HAS_TYPE(expression, Type)                                                                 \
    static_assert(std::is_same<decltype(expression), Type>::value, "")
HAS_TYPE(threadIdx, const uint3);
HAS_TYPE(gridDim, const dim3);
HAS_TYPE(min(1, 2u), unsigned);
HAS_TYPE(max(1l, 2l), long);
HAS_TYPE(max(1ul, 2l), unsigned long);
HAS_TYPE(min(1ll, 2ull), unsigned long long);
HAS_TYPE(min((short)1, 'a'), int);

__device__ double atomicAdd(double *, double) { return 1; }
static __device__ __forceinline__ float __shfl(float, int, int = 32) { return 2; }
inline __host__ __device__ int max(int, int) { return 3; }
__device__ int __dp4a(int, int, int) { return 4; }

// The usual way to give __ldg to every type: in words, through the built-in.
template <class Type> __device__ Type __ldg(const Type *from) {
    Type value;
    for (size_t i = 0; i < sizeof value / 4; i++) ((int *)&value)[i] = __ldg((const int *)from + i);
    return value;
}

// Adds to one half of a word, as old libraries did.
__device__ void atomicAdd(unsigned short *address, unsigned short amount) {
    unsigned short old = *address, expected;
    do {
        expected = old;
        old = atomicCAS(address, old, __float2half_rn(__half2float(old) + __half2float(amount)));
    } while (old != expected);
}

struct Results {
    double sum;
    int3 source;
    int own[6];
    unsigned short halves[2];
};

__global__ void call(Results *results) {
    using std::min;
    atomicAdd(&results->halves[1], __float2half_rn(0.5f));
    if (threadIdx.x > 0) return;
    results->own[0] = atomicAdd(&results->sum, 7.0);
    results->own[1] = __shfl(7.0f, 0);
    results->own[2] = max(7, 8);
    results->own[3] = __dp4a(7, 8, 9);
    results->own[4] = __ldg(&results->source).z;
    results->own[5] = min(results->own[4] + 1, 9);
}

int main() {
    Results got = {0, {0, 0, 5}, {}, {0x1234, 0}}, *results;
    OK(cudaMalloc(&results, sizeof got));
    OK(cudaMemcpy(results, &got, sizeof got, cudaMemcpyHostToDevice));
    call<<<1, 48>>>(results);
    OK(cudaMemcpy(&got, results, sizeof got, cudaMemcpyDeviceToHost));
    for (int i = 0; i < 6; i++) CHECK_EQ(got.own[i], i + 1);
    CHECK_EQ(got.halves[0], 0x1234);
    CHECK_EQ(got.halves[1], 0x4e00); // 24
    CHECK_EQ(min(-1, 2u), 2);
    return pass();
}
