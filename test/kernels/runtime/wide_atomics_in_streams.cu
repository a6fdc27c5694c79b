// environment: COCL_NO_ATOMICS64=1
// Kernels in different streams share one 64-bit counter, on a device that must lock to update it.
#include "check.h"

constexpr int STREAMS = 4, LAUNCHES = 5, TURNS = 20000;
constexpr unsigned long long STEP = 0x100000001;

// One block leaves the rest of the device free for the other streams.
__global__ void count(unsigned long long *counter, int turns) {
    for (int turn = 0; turn < turns; turn++) atomicAdd(counter, STEP);
}

// As in a hash table: all try to claim the slot with a key, and then count in its other half.
__global__ void claim(unsigned long long *slot, int turns) {
    for (int turn = 0; turn < turns; turn++) {
        atomicCAS(slot, 0, 7ull << 32);
        atomicAdd((unsigned *)slot, 1);
    }
}

int main() {
    unsigned long long *counter, total;
    OK(cudaMalloc(&counter, sizeof total));
    OK(cudaMemset(counter, 0, sizeof total));
    cudaStream_t streams[STREAMS];
    for (cudaStream_t &stream : streams) OK(cudaStreamCreate(&stream));
    for (int i = 0; i < LAUNCHES; i++)
        for (cudaStream_t stream : streams) count<<<1, 1, 0, stream>>>(counter, TURNS);
    OK(cudaMemcpy(&total, counter, sizeof total, cudaMemcpyDeviceToHost));
    CHECK_EQ(total, STEP * STREAMS * LAUNCHES * TURNS);

    OK(cudaMemset(counter, 0, sizeof total));
    claim<<<STREAMS, 32>>>(counter, TURNS);
    OK(cudaMemcpy(&total, counter, sizeof total, cudaMemcpyDeviceToHost));
    CHECK_EQ(total, (7ull << 32) + STREAMS * 32 * TURNS);
    return pass();
}
