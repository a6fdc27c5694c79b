// A converged warp runs in lockstep whatever -arch says, and old code passes data between its lanes
// with no barrier: with or without volatile or fences, in shared or global memory.
#include "check.h"

#include <initializer_list>
#include <string.h>

const int threads = 64;

// Each kernel leaves the sum of its warp's thread indices in the warp's first element.
__global__ void sum_with_fences(int *out) {
    __shared__ int s[threads + 16];
    int t = threadIdx.x;
    s[t] = t;
    __syncthreads();
#define STEP(n)                                                                                    \
    if (t % 32 < n) s[t] += s[t + n];                                                              \
    __threadfence_block();
    STEP(16) STEP(8) STEP(4) STEP(2) STEP(1) out[t] = s[t];
}

__global__ void sum_in_global(int *out) {
    int t = threadIdx.x;
    out[t] = t;
    for (int step = warpSize / 2; step > 0; step >>= 1)
        if (t % 32 < step) out[t] += out[t + step];
}

struct View {
    int *data;
};
__device__ View view;

__global__ void sum_through_memory(int *out) {
    __shared__ int s[threads];
    __shared__ View views[2];
    int t = threadIdx.x;
    if (t < 2) views[t].data = s + 32 * t;
    __syncthreads();
    views[t / 32].data[t % 32] = t;
    for (int step = 16; step > 0; step /= 2) {
        asm volatile("" ::: "memory");
        if (t % 32 < step) views[t / 32].data[t % 32] += views[t / 32].data[t % 32 + step];
    }
    out[t] = s[t];
}

__global__ void sum_by_atomics(int *out) {
    __shared__ int totals[2];
    int t = threadIdx.x;
    if (t % 32 == 31) totals[t / 32] = 0;
    atomicAdd(&totals[t / 32], t);
    out[t] = atomicAdd(&totals[t / 32], 0);
}

// Each leaves the index of the warp's last thread everywhere. `other` is `out` again, or scratch.
__global__ void last_by_volatile(int *out, volatile int *other, int last) {
    other[threadIdx.x] = threadIdx.x;
    out[threadIdx.x] = other[threadIdx.x / 32 * 32 + last];
}

__global__ void last_by_alias(int *out, volatile int *other, int last) {
    int *alias = (int *)other + blockIdx.x * threads;
    view.data[blockIdx.x * threads + threadIdx.x] = threadIdx.x;
    out[threadIdx.x] = alias[threadIdx.x | 31];
}

__global__ void last_by_leader(int *out, volatile int *, int) {
    __shared__ int slots[2];
    if (threadIdx.x % 32 == 31 - __clz(__ballot_sync(~0u, 1)))
        slots[threadIdx.x / 32] = threadIdx.x;
    out[threadIdx.x] = slots[threadIdx.x / 32];
}

__global__ void last_by_mirror(int *out, volatile int *, int) {
    __shared__ int s[threads];
    int t = threadIdx.x, last = 31;
    if (t >= 32) {
        s[t] = t;
        last = s[95 - t] + t - 32;
    }
    out[t] = last;
}

// Every lane reads its neighbour's struct before any overwrites it.
__global__ void rotate(int *out) {
    __shared__ int2 pairs[threads];
    int t = threadIdx.x;
    pairs[t] = {t, -t};
    __syncthreads();
    pairs[t] = pairs[t / 32 * 32 + (t + 31) % 32];
    __syncthreads();
    out[t] = pairs[t].x - pairs[t].y;
}

// One lane takes the lock for its warp, and frees it once all the lanes have written.
__global__ void warp_lock(int *out, int *lock) {
    __shared__ volatile int turn;
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    if (threadIdx.x == 0) turn = 1;
    __syncthreads();
    if (lane == 0)
        while (turn != warp) continue;
    if (lane == 0)
        while (atomicCAS(lock, 0, 1)) continue;
    __threadfence();
    out[lane] = out[lane] % 1000 * 10 + warp + 1;
    __threadfence();
    if (lane == 0) atomicExch(lock, 0), turn = 0;
}

// Only the first row works. Its high lanes fill slots that two low lanes then overwrite.
__global__ void overwrite_in_first_row(int *out) {
    __shared__ int slots[32];
    if (threadIdx.y == 0) {
        slots[threadIdx.x] = threadIdx.x;
        if (threadIdx.x < 2) slots[16 + threadIdx.x] = -1;
    }
    __syncthreads();
    out[threadIdx.y * 32 + threadIdx.x] = slots[threadIdx.x];
}

int main() {
    int *out, got[threads];
    OK(cudaMalloc(&out, 2 * sizeof got));
    for (auto kernel : {sum_with_fences, sum_in_global, sum_through_memory, sum_by_atomics}) {
        OK(cudaMemset(out, 0, sizeof got));
        kernel<<<1, threads>>>(out);
        OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
        CHECK_EQ(got[0], 31 * 16);
        CHECK_EQ(got[32], 31 * 16 + 32 * 32);
    }
    View scratch = {out + threads};
    OK(cudaMemcpyToSymbol(view, &scratch, sizeof scratch));
    for (auto kernel : {last_by_volatile, last_by_alias, last_by_leader, last_by_mirror}) {
        OK(cudaMemset(out, 0, 2 * sizeof got));
        kernel<<<1, threads>>>(out, scratch.data, 31);
        OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
        for (int t = 0; t < threads; t++) CHECK_EQ(got[t], t | 31);
    }
    rotate<<<1, threads>>>(out);
    OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    for (int t = 0; t < threads; t++) CHECK_EQ(got[t], 2 * (t / 32 * 32 + (t + 31) % 32));
    overwrite_in_first_row<<<1, dim3(32, threads / 32)>>>(out);
    OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    for (int t = 0; t < threads; t++) CHECK_EQ(got[t], t % 32 / 2 == 8 ? -1 : t % 32);
    // NVIDIA's hardware lets the other lanes run past one that spins, under nvcc too.
    cudaDeviceProp device;
    OK(cudaGetDeviceProperties(&device, 0));
    if (strstr(device.name, "NVIDIA")) return pass();
    OK(cudaMemset(out, 0, 2 * sizeof got));
    warp_lock<<<1, threads>>>(out, out + threads);
    OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    for (int lane = 0; lane < 32; lane++) CHECK_EQ(got[lane], 21);
    return pass();
}
