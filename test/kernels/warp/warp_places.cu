// %smid and %warpid give each running warp a place of its own, within what the device reports, even
// when two streams run at once. A wait on the timer ends, even on a device that has none.
#include "check.h"

struct Faults {
    int clashes, outside;
};

__global__ void occupy(int *owners, Faults *faults, unsigned units, unsigned warps) {
    unsigned sm, sms, warp, most_warps;
    asm volatile("mov.u32 %0, %%smid;" : "=r"(sm));
    asm volatile("mov.u32 %0, %%nsmid;" : "=r"(sms));
    asm volatile("mov.u32 %0, %%warpid;" : "=r"(warp));
    asm volatile("mov.u32 %0, %%nwarpid;" : "=r"(most_warps));
    if (threadIdx.x % 32) return;
    if (sm >= sms || sm >= units || warp >= most_warps || most_warps > warps) {
        atomicAdd(&faults->outside, 1);
        return;
    }
    int *own = owners + sm * warps + warp;
    for (int turn = 0; turn < 50; turn++)
        if (atomicAdd(own, 1) != turn) atomicAdd(&faults->clashes, 1);
    atomicSub(own, 50);
}

__global__ void wait_a_little(unsigned long long *waited) {
    unsigned long long start, now;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(start));
    do asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
    while (now - start < 5000);
    *waited = now - start;
}

int main() {
    cudaDeviceProp device;
    OK(cudaGetDeviceProperties(&device, 0));
    int units = device.multiProcessorCount, warps = device.maxThreadsPerMultiProcessor / 32,
        *owners;
    Faults *faults, got;
    OK(cudaMalloc(&owners, units * warps * sizeof(int)));
    OK(cudaMemset(owners, 0, units * warps * sizeof(int)));
    OK(cudaMalloc(&faults, sizeof got));
    OK(cudaMemset(faults, 0, sizeof got));
    cudaStream_t streams[2];
    for (auto &stream : streams) OK(cudaStreamCreate(&stream));
    for (auto stream : streams) occupy<<<60, 70, 0, stream>>>(owners, faults, units, warps);
    OK(cudaMemcpy(&got, faults, sizeof got, cudaMemcpyDeviceToHost));
    CHECK_EQ(got.outside, 0);
    CHECK_EQ(got.clashes, 0);
    unsigned long long waited;
    wait_a_little<<<1, 1>>>((unsigned long long *)owners);
    OK(cudaMemcpy(&waited, owners, sizeof waited, cudaMemcpyDeviceToHost));
    CHECK(waited >= 5000);
    return pass();
}
