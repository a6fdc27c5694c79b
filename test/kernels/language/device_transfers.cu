// flags: -rdc=true
// Copies and fills that a kernel asks for run in order with its children. One that can't be done is
// that thread's error, whose name and text are the host's.
#include "check.h"
#include <cstring>

const int N = 64, ROW = 8;
__device__ unsigned char saved[N];

struct Refusals {
    cudaError_t shared, direction, pitch;
    char name[64], text[64];
};

__global__ void add_index(unsigned char *bytes) { bytes[threadIdx.x] += threadIdx.x; }

__device__ void copy_text(char *to, const char *from) {
    while ((*to++ = *from++)) continue;
}

__global__ void parent(unsigned char *bytes, Refusals *refusals) {
    __shared__ unsigned char in_shared[N];
    void *heap = malloc(N);
    cudaMemsetAsync(bytes, 0x105, N);
    add_index<<<1, N>>>(bytes);
    cudaMemcpyAsync(heap, bytes, N, cudaMemcpyDeviceToDevice);
    cudaMemcpy2DAsync(saved, 1, heap, 0, N, 1, cudaMemcpyDefault); // one row needs no pitch
    cudaMemset2DAsync(bytes, ROW, 0, 2, N / ROW);
    cudaMemcpy2DAsync(bytes + 4, ROW, saved, 3, 3, N / ROW, cudaMemcpyDeviceToDevice);

    refusals->shared = cudaMemcpyAsync(bytes, in_shared, N, cudaMemcpyDeviceToDevice);
    refusals->pitch = cudaMemset2DAsync(bytes, 2, 0, 3, 2);
    refusals->direction = cudaMemcpyAsync(bytes, saved, N, cudaMemcpyHostToDevice);
    copy_text(refusals->name, cudaGetErrorName(cudaPeekAtLastError()));
    copy_text(refusals->text, cudaGetErrorString(cudaGetLastError()));
}

int main() {
    unsigned char got[N], *bytes;
    Refusals *refusals;
    OK(cudaMalloc(&bytes, N));
    OK(cudaMallocManaged(&refusals, sizeof *refusals));
    parent<<<1, 1>>>(bytes, refusals);
    OK(cudaDeviceSynchronize());
    OK(cudaMemcpy(got, bytes, N, cudaMemcpyDeviceToHost));
    for (int i = 0; i < N; i++) {
        int row = i / ROW, column = i % ROW;
        CHECK_EQ(got[i], column < 2 ? 0 : column >= 4 && column < 7 ? 1 + 3 * row + column : 5 + i);
    }
    CHECK_EQ(refusals->shared, cudaErrorInvalidValue);
    CHECK_EQ(refusals->pitch, cudaErrorInvalidPitchValue);
    CHECK_EQ(refusals->direction, cudaErrorInvalidMemcpyDirection);
    CHECK(!strcmp(refusals->name, "cudaErrorInvalidMemcpyDirection"));
    CHECK(!strcmp(refusals->text, cudaGetErrorString(cudaErrorInvalidMemcpyDirection)));
    return pass();
}
