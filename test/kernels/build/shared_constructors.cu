// nvcc takes a __shared__ variable whose type has a constructor, and never runs that.
#include "check.h"

template <typename T> struct Best { T score = -1; };

__shared__ Best<int> outer;

template <typename T> __global__ void reverse(int *out) {
    static __shared__ Best<T> scores[32], last;
    auto keep = [=](int place) { scores[place].score = place; };
    keep(threadIdx.x);
    if (threadIdx.x == 31) last.score = 100, outer.score = 1000;
    __syncthreads();
    out[threadIdx.x] = scores[31 - threadIdx.x].score + last.score + outer.score;
}

int main() {
    int *out;
    OK(cudaMallocManaged(&out, 64 * sizeof(int)));
    reverse<int><<<1, 32>>>(out);
    reverse<double><<<1, 32>>>(out + 32);
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < 64; i++) CHECK_EQ(out[i], 1131 - i % 32);
    return pass();
}
