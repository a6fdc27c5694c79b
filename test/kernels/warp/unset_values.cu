// A variable that only some threads have set may be passed, returned and shuffled by all.
#include "check.h"

constexpr int THREADS = 64;

__device__ int take_if(bool takes, int *counter) {
    int ticket;
    if (takes) ticket = atomicAdd(counter, 1);
    return ticket;
}

__device__ void store_if(bool stores, int *place, int value) {
    if (stores) *place = value;
}

__global__ void take_tickets(int *counters, int *out) {
    bool leads = threadIdx.x % 32 == 0;
    int shuffled, passed;
    if (leads) shuffled = atomicAdd(&counters[0], 1);
    out[threadIdx.x] = __shfl_sync(0xffffffff, shuffled, 0);
    out[THREADS + threadIdx.x] = __shfl_sync(0xffffffff, take_if(leads, &counters[1]), 0);
    if (leads) passed = atomicAdd(&counters[2], 1);
    store_if(leads, &out[2 * THREADS + threadIdx.x / 32], passed);
}

// The OpenCL compiler sees this one passed to a function.
__global__ void pass_to_library(int *counter, int *out) {
    float ticket;
    if (threadIdx.x % 32 == 0) ticket = atomicAdd(counter, 1);
    out[threadIdx.x] = __shfl_sync(0xffffffff, fmaxf(ticket, 0), 0);
}

int main() {
    int *counters, *out;
    OK(cudaMallocManaged(&counters, 3 * sizeof(int)));
    OK(cudaMallocManaged(&out, 3 * THREADS * sizeof(int)));
    OK(cudaMemset(counters, 0, 3 * sizeof(int)));
    take_tickets<<<1, THREADS>>>(counters, out);
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < 3; i++) CHECK_EQ(counters[i], THREADS / 32);
    for (int i = 0; i < 2 * THREADS; i++) CHECK_EQ(out[i] + out[i ^ 32], 1);
    CHECK_EQ(out[2 * THREADS] + out[2 * THREADS + 1], 1);

    pass_to_library<<<1, THREADS>>>(counters, out);
    OK(cudaDeviceSynchronize());
    CHECK_EQ(counters[0], 2 * THREADS / 32);
    for (int i = 0; i < THREADS; i++) CHECK_EQ(out[i] + out[i ^ 32], 5);
    return pass();
}
