// What a program does every day: variables, each kind of memory, stored pointers, warps, a barrier
// across the grid, printf, and last an assertion that fails.
#include "check.h"
#include <assert.h>
#include <cooperative_groups.h>

struct Item {
    Item *next;
    int *value;
};

__constant__ int weights[4] = {1, 2, 3, 4};
__device__ int total = 100;
__device__ int *total_pointer = &total;
__managed__ int tally = 7;

__global__ void weigh(const int *pinned, int *managed) {
    int sum = pinned[threadIdx.x] * weights[threadIdx.x % 4];
    for (int distance = 16; distance; distance /= 2) sum += __shfl_xor_sync(~0u, sum, distance);
    unsigned odd = __ballot_sync(~0u, threadIdx.x & 1);
    if (threadIdx.x % 32) return;
    managed[threadIdx.x / 32] = sum;
    atomicAdd(total_pointer, sum);
    atomicAdd(&tally, __popc(odd));
}

__global__ void follow(const Item *item, int *pinned) {
    int sum = 0;
    for (; item; item = item->next) sum += *item->value;
    *pinned = sum;
    printf("%s %d %.1f\n", "sum", sum, sum / 2.0f);
}

__global__ void rotate(int *values, int turns) {
    __shared__ int kept[32];
    auto grid = cooperative_groups::this_grid();
    int rank = grid.thread_rank();
    while (turns--) {
        kept[threadIdx.x] = values[(rank + 1) % grid.size()];
        grid.sync();
        values[rank] = kept[threadIdx.x];
        grid.sync();
    }
}

__global__ void insist(int value) { assert(value == 1); }

int main() {
    int *pinned, *managed, *device, got, want[2] = {};
    OK(cudaMallocHost(&pinned, 64 * sizeof(int)));
    OK(cudaMallocManaged(&managed, 64 * sizeof(int)));
    OK(cudaMalloc(&device, sizeof(int)));
    for (int i = 0; i < 64; i++) want[i / 32] += (pinned[i] = i) * (i % 4 + 1);
    weigh<<<1, 64>>>(pinned, managed);
    OK(cudaMemcpyFromSymbol(&got, total, sizeof got));
    OK(cudaDeviceSynchronize());
    CHECK_EQ(managed[0], want[0]);
    CHECK_EQ(managed[1], want[1]);
    CHECK_EQ(got, 100 + want[0] + want[1]);
    CHECK_EQ(tally, 39);

    Item *items;
    OK(cudaMallocManaged(&items, 3 * sizeof *items));
    items[0] = {items + 1, device};
    items[1] = {items + 2, managed};
    items[2] = {nullptr, pinned + 5};
    got = 20;
    managed[0] = 300;
    OK(cudaMemcpy(device, &got, sizeof got, cudaMemcpyHostToDevice));
    follow<<<1, 1>>>(items, pinned);
    OK(cudaDeviceSynchronize());
    CHECK_EQ(pinned[0], 325);

    int turns = 5;
    for (int i = 0; i < 64; i++) managed[i] = i;
    void *arguments[] = {&managed, &turns};
    OK(cudaLaunchCooperativeKernel((void *)rotate, 2, 32, arguments));
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < 64; i++) CHECK_EQ(managed[i], (i + turns) % 64);

    insist<<<1, 1>>>(1);
    OK(cudaDeviceSynchronize());
    insist<<<1, 1>>>(2);
    CHECK_EQ(cudaDeviceSynchronize(), cudaErrorAssert);
    return pass();
}
