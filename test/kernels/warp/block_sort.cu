// skip: direct (PoCL miscompiles barriers that a block can skip, so only rusticl runs that form)
// also: subgroups
// Two sorts within a block: a bitonic network that picks a shuffle or a barrier at each step, and
// a stable radix sort that ranks keys with ballots.
#include "check.h"
#include <algorithm>

const int threads = 128, blocks = 3, n = threads * blocks;

__global__ void bitonic(unsigned *data) {
    __shared__ unsigned tile[threads];
    int t = threadIdx.x;
    unsigned key = data[blockIdx.x * threads + t], other;
    for (int run = 2; run <= blockDim.x; run *= 2) {
        for (int distance = run / 2; distance > 0; distance /= 2) {
            if (distance < 32) {
                other = __shfl_xor_sync(~0u, key, distance);
            } else {
                tile[t] = key;
                __syncthreads();
                other = tile[t ^ distance];
                __syncthreads();
            }
            bool keep_smaller = !(t & run) == !(t & distance);
            key = keep_smaller ? min(key, other) : max(key, other);
        }
    }
    data[blockIdx.x * threads + t] = key;
}

// Sorts by the low `bits` bits only.
__global__ void radix(unsigned *data, int bits) {
    __shared__ unsigned tile[threads];
    __shared__ int ones_in[threads / 32];
    int t = threadIdx.x, warp = t / 32, lane = t % 32;
    unsigned key = data[blockIdx.x * threads + t];
    for (int bit = 0; bit < bits; bit++) {
        bool one = key >> bit & 1;
        unsigned votes = __ballot_sync(~0u, one);
        if (lane == 0) ones_in[warp] = __popc(votes);
        __syncthreads();
        int before = __popc(votes & ((1u << lane) - 1)), ones = 0;
        for (int w = 0; w < threads / 32; w++) {
            if (w < warp) before += ones_in[w];
            ones += ones_in[w];
        }
        tile[one ? threads - ones + before : t - before] = key;
        __syncthreads();
        key = tile[t];
    }
    data[blockIdx.x * threads + t] = key;
}

int main() {
    unsigned want[n], got[n], state = 9, *data;
    OK(cudaMalloc(&data, sizeof want));
    for (bool by_radix : {false, true}) {
        for (unsigned &key : want) key = next_random(&state) * 251;
        OK(cudaMemcpy(data, want, sizeof want, cudaMemcpyHostToDevice));
        if (by_radix)
            radix<<<blocks, threads>>>(data, 6);
        else
            bitonic<<<blocks, threads>>>(data);
        OK(cudaGetLastError());
        OK(cudaMemcpy(got, data, sizeof got, cudaMemcpyDeviceToHost));
        unsigned mask = by_radix ? 63 : ~0u;
        for (int base = 0; base < n; base += threads)
            std::stable_sort(want + base, want + base + threads,
                             [=](unsigned a, unsigned b) { return (a & mask) < (b & mask); });
        for (int i = 0; i < n; i++) CHECK_EQ(got[i], want[i]);
    }
    return pass();
}
