// flags: -O2
// Two devices work on the two halves of a managed array. The host does not touch it meanwhile, so
// there is no error. With one device, two of its streams do the same.
#include "check.h"

__global__ void add(int *p) { p[blockIdx.x * blockDim.x + threadIdx.x] += 1; }

int main() {
    const int n = 1 << 18;
    int devices, *data;
    cudaStream_t streams[2];
    OK(cudaGetDeviceCount(&devices));
    OK(cudaMallocManaged(&data, 2 * n * sizeof(int)));
    for (int i = 0; i < 2 * n; i++) data[i] = i;
    for (int half = 0; half < 2; half++) {
        OK(cudaSetDevice(half % devices));
        OK(cudaStreamCreate(&streams[half]));
    }
    for (int turn = 0; turn < 40; turn++) {
        OK(cudaSetDevice(turn % 2 % devices));
        add<<<n / 256, 256, 0, streams[turn % 2]>>>(data + turn % 2 * n);
    }
    for (cudaStream_t stream : streams) OK(cudaStreamSynchronize(stream));
    for (int i = 0; i < 2 * n; i++) CHECK_EQ(data[i], i + 20);
    return pass();
}
