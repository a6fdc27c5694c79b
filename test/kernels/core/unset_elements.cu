// An element of a local array that only some threads have set may be read by all. Once the index is
// fixed, the OpenCL compiler sees that it may be unset, and Intel's has set it in every thread.
// environment: COCL_SPECIALIZE=always
#include "check.h"

constexpr int THREADS = 64;

__global__ void take_tickets(int *counter, float *out, int last) {
    float tickets[4];
    if (threadIdx.x % 32 == 0) tickets[last] = atomicAdd(counter, 1);
    out[threadIdx.x] = floorf(tickets[last * last]);
}

int main() {
    int *counter;
    float *out;
    OK(cudaMallocManaged(&counter, sizeof(int)));
    OK(cudaMallocManaged(&out, THREADS * sizeof(float)));
    *counter = 0;
    take_tickets<<<1, THREADS>>>(counter, out, 1);
    OK(cudaDeviceSynchronize());
    CHECK_EQ(*counter, THREADS / 32);
    CHECK(out[0] + out[32] == 1);
    return pass();
}
