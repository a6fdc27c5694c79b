// Kernels whose 64-bit sizes and strides stay inside their arrays, in a program with two slabs.
#include <stdint.h>
#include <stdio.h>

extern "C" __global__ void rows(float *to, const float *from, size_t width, size_t height) {
    for (size_t y = 1; y + 1 < height; y++)
        for (size_t x = threadIdx.x; x < width; x += blockDim.x) {
            size_t i = y * width + x;
            to[i] = from[i - width] + from[i + width];
        }
}

extern "C" __global__ void gather(float *to, const float *from, const int *indices) {
    to[threadIdx.x] = from[indices[threadIdx.x]];
}

extern "C" __global__ void bisect(const float *begin, const float *end, float *to) {
    while (end - begin > 1) {
        const float *middle = begin + (end - begin) / 2;
        (*middle < 1 ? begin : end) = middle;
    }
    *(float *)(((uintptr_t)to + 15) & ~(uintptr_t)15) = *begin;
}

int main() {
    float *small, *large;
    int *indices;
    cudaMalloc(&small, 4096);
    cudaMalloc(&indices, 4096);
    cudaMalloc(&large, 64 << 20);
    cudaMemset(indices, 0, 4096);
    rows<<<1, 32>>>(small, large, 256, 4);
    gather<<<1, 32>>>(small, large, indices);
    bisect<<<1, 1>>>(large, large + (16 << 20), small);
    puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
