// flags: -w
// Statements that nvcc accepts and stock Clang refuses, and launches with split chevrons in a
// header and in a macro.
#include "check.h"
#include "split_launches.cuh"

template <typename T> struct Traits {

    template <int N> __device__ T times(T x) { return N * x; }
    template <int N> __device__ static T plus(T x) { return N + x; }
};

template <typename T> __device__ T without_keywords(T x) {
    Traits<T> traits;
    return traits.times<3>(x) + Traits<T>::plus<1>(0);
}

__global__ void run(int *out, int count) {
    register int sum = 0;
    unsigned lane;
    asm("mov.u32 %0, %laneid;" : "=r"(lane));
#pragma unroll
    sum += 1;
#pragma unroll - 1
    for (int i = 0; i < count; i++) sum += 10;
#pragma unroll 0
    for (int i = 0; i < count; i++) sum += 100;
#pragma unroll
#pragma unroll 2
    for (int i = 0; i < count; i++) sum += 1000;
    out[threadIdx.x] = sum + 10000 * lane + without_keywords(2);
}

// A function that ends without a value is harmless while nothing uses its result.
static int clear(int *value) { *value = 0; }

int main(int argc, char **) {
    int *out, host[4];
    OK(cudaMalloc(&out, sizeof host));
    run<<<1, 4>>>(out, 2);
    add_in_header(out);
    ADD_IN_MACRO(out);
    OK(cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost));
    for (int i = 0; i < 4; i++) CHECK_EQ(host[i], 2228 + 10000 * i + 300000);

    int zeros[argc + 2] = {0};
    float2 grid[argc][argc + 1] = {};
    CHECK_EQ(zeros[0] + zeros[argc + 1] + grid[0][argc].y, 0);
    clear(host);
    CHECK_EQ(host[0], 0);
    CHECK_EQ((Sink() << Tagged<int>{5}).total, 5);
    return pass();
}
