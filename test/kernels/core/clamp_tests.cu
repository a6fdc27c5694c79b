// Whether clamping changed a number, asked in each way that NVIDIA's assembler fuses.
#include "check.h"

#include <limits.h>

const int EDGES = 7, WAYS = 4;

__host__ __device__ int lesser(int a, int b) { return a < b ? a : b; }
__host__ __device__ int greater(int a, int b) { return a > b ? a : b; }

template <int Way> __host__ __device__ bool answer(int a, int b) {
    int clamped = greater(Way < 2 ? lesser(a, b) : greater(a, b), 0);
    return Way % 2 ? clamped != b : clamped == a;
}

template <int Way> __global__ void ask(const int *edges, int *counts) {
    if (answer<Way>(edges[threadIdx.x], edges[threadIdx.y]))
        atomicAdd(counts + threadIdx.y * EDGES + threadIdx.x, 1);
}

template <int Way> static void check() {
    const int edges[EDGES] = {INT_MIN, -2, -1, 0, 1, 2, INT_MAX};
    int got[EDGES][EDGES], *in, *counts;
    OK(cudaMalloc(&in, sizeof edges));
    OK(cudaMalloc(&counts, sizeof got));
    OK(cudaMemcpy(in, edges, sizeof edges, cudaMemcpyHostToDevice));
    OK(cudaMemset(counts, 0, sizeof got));
    ask<Way><<<1, dim3(EDGES, EDGES)>>>(in, counts);
    OK(cudaMemcpy(got, counts, sizeof got, cudaMemcpyDeviceToHost));
    for (int y = 0; y < EDGES; y++)
        for (int x = 0; x < EDGES; x++) CHECK_EQ(got[y][x], answer<Way>(edges[x], edges[y]));
    if constexpr (Way + 1 < WAYS) check<Way + 1>();
}

int main() {
    check<0>();
    return pass();
}
