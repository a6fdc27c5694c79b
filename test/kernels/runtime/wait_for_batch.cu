// environment: COCL_BATCH_FLUSHES=1 COCL_SPECIALIZE=0
// also: rusticl
// While one thread waits for launches that have yet to be flushed, others can still call CUDA.
#include <atomic>
#include <thread>
#include <unistd.h>

#include "check.h"

__global__ void count(int *total) { ++*total; }

static std::atomic<bool> may_go;

static void hold_stream(void *) {
    while (!may_go) usleep(1000);
}

static void call_and_release() {
    cudaEvent_t event;
    usleep(20000);
    OK(cudaEventCreate(&event));
    OK(cudaEventDestroy(event));
    may_go = true;
}

int main() {
    int *d_total, total = 0, rounds = 16;
    OK(cudaMalloc(&d_total, sizeof total));
    OK(cudaMemset(d_total, 0, sizeof total));
    for (int round = 0; round < rounds; round++) {
        may_go = false;
        std::thread other(call_and_release);
        OK(cudaLaunchHostFunc(0, hold_stream, nullptr));
        count<<<1, 1>>>(d_total);
        if (round % 2) OK(cudaDeviceSynchronize());
        OK(cudaMemcpy(&total, d_total, sizeof total, cudaMemcpyDeviceToHost));
        CHECK_EQ(total, round + 1);
        other.join();
    }
    return pass();
}
