// Device functions recurse, directly and mutually, to a depth that differs from lane to lane, and
// every activation has locals of its own whose addresses stay good further down.
#include "check.h"

const int N = 64, DEPTH = 12;
struct Link {
    const Link *parent;
    unsigned value;
};
struct Span {
    unsigned low, high;
};
struct Result {
    unsigned fibonacci, mutual, arrays, chain, low, high;
};

__host__ __device__ unsigned fibonacci(int n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

__host__ __device__ unsigned pong(int n, unsigned x);
__host__ __device__ unsigned ping(int n, unsigned x) { return n ? pong(n - 1, x * 3) ^ x : x; }
__host__ __device__ unsigned pong(int n, unsigned x) { return n ? ping(n - 1, x + 7) * 5 + n : 1; }

// Reads the caller's array, changes it, and uses its own again after the callee has changed that.
__host__ __device__ unsigned descend(unsigned *above, int depth) {
    unsigned mine[4];
    for (int i = 0; i < 4; i++) mine[i] = above[(i + depth) % 4] * 3 + i;
    unsigned sum = depth ? descend(mine, depth - 1) : 0;
    above[mine[0] % 4] += depth;
    for (int i = 0; i < 4; i++) sum = sum * 31 + mine[i];
    return sum;
}

// The deepest call walks a list that runs through every frame above it.
__host__ __device__ unsigned chain(const Link *parent, int depth) {
    Link link = {parent, parent->value * 5 + depth};
    if (depth) return chain(&link, depth - 1) + link.value;
    unsigned hash = 0;
    for (const Link *p = &link; p; p = p->parent) hash = hash * 33 + p->value;
    return hash;
}

__host__ __device__ Span extremes(const unsigned *values, int n) {
    if (n == 1) return {values[0], values[0]};
    Span a = extremes(values, n / 2), b = extremes(values + n / 2, n - n / 2);
    return {a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}

__host__ __device__ Result everything(const unsigned *values, int t) {
    int depth = t % (DEPTH + 1);
    unsigned top[4] = {values[t], 1, 2, 3}, sum = descend(top, depth);
    Link root = {nullptr, values[t]};
    Span span = extremes(values, t + 1);
    return {fibonacci(depth), ping(depth, values[t]),
            sum + top[t % 4], chain(&root, depth),
            span.low,         span.high};
}

__global__ void recurse(const unsigned *values, Result *out) {
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    out[t] = everything(values, t);
}

int main() {
    OK(cudaDeviceSetLimit(cudaLimitStackSize, 4096));
    unsigned values[N], *in, seed = 3;
    for (unsigned &value : values) value = next_random(&seed);
    Result got[N], *out;
    OK(cudaMalloc(&in, sizeof values));
    OK(cudaMalloc(&out, sizeof got));
    OK(cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice));
    recurse<<<2, N / 2>>>(in, out);
    OK(cudaGetLastError());
    OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    CHECK_EQ(got[DEPTH].fibonacci, 144);
    for (int t = 0; t < N; t++) {
        Result want = everything(values, t);
        CHECK_EQ(got[t].fibonacci, want.fibonacci);
        CHECK_EQ(got[t].mutual, want.mutual);
        CHECK_EQ(got[t].arrays, want.arrays);
        CHECK_EQ(got[t].chain, want.chain);
        CHECK_EQ(got[t].low, want.low);
        CHECK_EQ(got[t].high, want.high);
    }
    return pass();
}
