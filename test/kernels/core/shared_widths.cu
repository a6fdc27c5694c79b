// environment: COCL_SEPARATE_WIDTHS=1
// Shared memory that is written at one width can be read at another. Zink may keep the widths
// apart, so this runs the workaround for that.
#include "check.h"

constexpr int THREADS = 64;

template <class Written, class Read> __global__ void reread(Read *out) {
    __shared__ unsigned long long tile[THREADS];
    for (int i = threadIdx.x; i < 8 * THREADS / sizeof(Written); i += THREADS)
        ((Written *)tile)[i] = Written(0x0101010101010101ull * (i * sizeof(Written) / 8 + 1));
    __syncthreads();
    out[threadIdx.x] = *(Read *)&tile[THREADS - 1 - threadIdx.x];
}

template <class Written, class Read> static void check() {
    Read *got;
    OK(cudaMallocManaged(&got, THREADS * sizeof *got));
    reread<Written><<<1, THREADS>>>(got);
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < THREADS; i++) CHECK_EQ(got[i], Read(0x0101010101010101ull * (THREADS - i)));
    OK(cudaFree(got));
}

int main() {
    check<unsigned, unsigned char>();
    check<unsigned short, unsigned long long>();
    check<unsigned, unsigned>();
    return pass();
}
