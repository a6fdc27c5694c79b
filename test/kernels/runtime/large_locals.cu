// A block whose local arrays together exceed a CPU thread's stack either runs or is refused. It
// never ends the process.
#include "check.h"

constexpr int THREADS = 1024, WORDS = 8192, STORED = 300;

template <bool waits> __global__ void scatter(int *data, int count) {
    int words[WORDS];
    for (int i = 0; i < count; i++) words[i * 61 % WORDS] = i + threadIdx.x;
    if (waits) __syncthreads();
    data[threadIdx.x] = words[data[threadIdx.x] * 61 % WORDS];
}

static cudaError_t run(void (*kernel)(int *, int), int threads) {
    int *data, got[THREADS];
    OK(cudaMalloc(&data, sizeof got));
    OK(cudaMemset(data, 0, sizeof got));
    kernel<<<1, threads>>>(data, STORED);
    cudaError_t status = cudaGetLastError();
    OK(cudaMemcpy(got, data, sizeof got, cudaMemcpyDeviceToHost));
    for (int i = 0; i < threads && status == cudaSuccess; i++) CHECK_EQ(got[i], i);
    OK(cudaFree(data));
    return status;
}

int main() {
    OK(run(scatter<false>, THREADS));
    OK(run(scatter<true>, 32));
    cudaError_t status = run(scatter<true>, THREADS);
    CHECK(status == cudaSuccess || status == cudaErrorLaunchOutOfResources);
    return pass();
}
