// Recursion that fits the stack limit runs, even through structs, nested groups and barriers.
// Deeper recursion, or a call through a bad pointer, fails the launch instead of corrupting memory.
#include "check.h"

const int N = 64;
struct Pair {
    unsigned values[6];
};

__host__ __device__ unsigned gcd(unsigned a, unsigned b) { return b ? gcd(b, a % b) : a; }
__host__ __device__ unsigned factorial(unsigned n) { return n ? n * factorial(n - 1) : 1; }

__host__ __device__ unsigned ackermann(unsigned m, unsigned n) {
    return m == 0 ? n + 1 : ackermann(m - 1, n == 0 ? 1 : ackermann(m, n - 1));
}

// The callee changes its copy, and calls into another recursion while its own is open.
__host__ __device__ Pair shuffle(Pair pair, int depth) {
    pair.values[depth % 6] += ackermann(2, depth % 3);
    if (depth == 0) return pair;
    Pair inner = shuffle(pair, depth - 1);
    for (int i = 0; i < 6; i++)
        inner.values[i] = inner.values[i] * 3 + pair.values[(i + depth) % 6];
    return inner;
}

__device__ void sum_tree(unsigned *tile, int width) {
    if (width < N) sum_tree(tile, 2 * width);
    if (threadIdx.x < width / 2) tile[threadIdx.x] += tile[threadIdx.x + width / 2];
    __syncthreads();
}

__host__ __device__ unsigned everything(unsigned t) {
    Pair pair = shuffle(Pair{{t, 1, 2, 3, 4, 5}}, t % 5);
    return pair.values[t % 6] + gcd(t * 91, 1001) + factorial(t % 2 * 3000 + t % 13);
}

__global__ void fits(unsigned *out) {
    __shared__ unsigned tile[N];
    tile[threadIdx.x] = threadIdx.x;
    __syncthreads();
    sum_tree(tile, 2);
    out[threadIdx.x] = everything(threadIdx.x) + tile[0];
}

__global__ void overflows(unsigned *out) { *out = ackermann(1, 100000 + threadIdx.x); }
__global__ void calls(unsigned *out, unsigned (*function)(unsigned)) { *out = function(3); }
__device__ unsigned (*good)(unsigned) = factorial;

int main() {
    unsigned got[N], *out;
    OK(cudaMalloc(&out, sizeof got));
    fits<<<1, N>>>(out);
    OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    for (unsigned t = 0; t < N; t++) CHECK_EQ(got[t], everything(t) + N * (N - 1) / 2);

    overflows<<<1, N>>>(out);
    CHECK(cudaDeviceSynchronize() != cudaSuccess);
    OK(cudaDeviceReset());
    OK(cudaMalloc(&out, sizeof got));
    unsigned (*function)(unsigned);
    OK(cudaMemcpyFromSymbol(&function, good, sizeof function));
    calls<<<1, 1>>>(out, function);
    OK(cudaMemcpy(got, out, sizeof *got, cudaMemcpyDeviceToHost));
    CHECK_EQ(got[0], 6);
    calls<<<1, 1>>>(out, factorial); // The host's function.
    CHECK(cudaDeviceSynchronize() != cudaSuccess);
    return pass();
}
