// flags: -O2
// Each turn fills its own slice of a managed array and launches on it, with one wait at the end.
#include "check.h"
__global__ void twice(int *p) { p[threadIdx.x] *= 2; }
int main() {
    int *data;
    OK(cudaMallocManaged(&data, 8 * 256 * sizeof(int)));
    for (int s = 0; s < 8; s++) {
        for (int i = 0; i < 256; i++) data[s * 256 + i] = s * 256 + i;
        twice<<<1, 256>>>(data + s * 256);
    }
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < 8 * 256; i++) CHECK_EQ(data[i], 2 * i);
    return pass();
}
