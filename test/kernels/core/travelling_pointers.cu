// Pointers to shared and local memory still lead there after being taken apart, and compare in
// order even a little outside their arrays.
#include "check.h"

#include <stdint.h>

const int threads = 32;

__global__ void shuffled(int *out) {
    __shared__ int tile[threads];
    tile[threadIdx.x] = 3 * threadIdx.x;
    __syncthreads();
    unsigned long long own = (unsigned long long)&tile[threadIdx.x];
    out[threadIdx.x] = *(int *)__shfl_xor_sync(~0u, own, 1);
}

__global__ void in_halves(int *out, volatile unsigned *words) {
    int values[4];
    for (int i = 0; i < 4; i++) values[i] = threadIdx.x + i;
    uintptr_t number = (uintptr_t)&values[threadIdx.x % 4];
    words += 2 * threadIdx.x;
    words[0] = (unsigned)number;
    words[1] = (unsigned)(number >> 32);
    out[threadIdx.x] = *(int *)((uintptr_t)words[1] << 32 | words[0]);
}

__global__ void in_bytes(int *out, volatile uintptr_t *digits) {
    __shared__ int tile[threads];
    tile[threadIdx.x] = 5 * threadIdx.x;
    digits += 8 * threadIdx.x;
    uintptr_t number = (uintptr_t)&tile[threadIdx.x], again = 0;
    for (int i = 0; i < 8; i++) digits[i] = number >> 8 * i & 255;
    for (int i = 0; i < 8; i++) again |= digits[i] << 8 * i;
    out[threadIdx.x] = *(int *)again;
}

// Each loop ends below the start of its array, which on some devices is at address 0.
__global__ void downwards(int *out, int step) {
    __shared__ int tile[threads];
    int values[threads], sum = 0, turns = 0;
    for (int i = 0; i < threads; i++) values[i] = i;
    tile[threadIdx.x] = threadIdx.x;
    __syncthreads();
    for (int *at = tile + threadIdx.x; at >= tile && turns < 99; at -= step, turns++) sum += *at;
    for (int *at = values + threadIdx.x; at >= values && turns < 99; at -= step, turns++)
        sum += *at;
    out[threadIdx.x] = sum + turns;
}

int main() {
    int *out;
    void *scratch;
    OK(cudaMallocManaged(&out, threads * sizeof *out));
    OK(cudaMalloc(&scratch, threads * 64));

    shuffled<<<1, threads>>>(out);
    OK(cudaDeviceSynchronize());
    for (int t = 0; t < threads; t++) CHECK_EQ(out[t], 3 * (t ^ 1));

    in_halves<<<1, threads>>>(out, (unsigned *)scratch);
    OK(cudaDeviceSynchronize());
    for (int t = 0; t < threads; t++) CHECK_EQ(out[t], t + t % 4);

    in_bytes<<<1, threads>>>(out, (uintptr_t *)scratch);
    OK(cudaDeviceSynchronize());
    for (int t = 0; t < threads; t++) CHECK_EQ(out[t], 5 * t);

    downwards<<<1, threads>>>(out, 1);
    OK(cudaDeviceSynchronize());
    for (int t = 0; t < threads; t++) CHECK_EQ(out[t], (t + 2) * (t + 1));
    return pass();
}
