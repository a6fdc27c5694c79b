// flags: -O2 -rdc=true
// also: copying discrete
// Kernels that take several launches keep their place in a stream, among plain kernels, copies and
// events, and all of them see the same managed or pinned memory.
#include "check.h"
#include <cooperative_groups.h>
#include <vector>

const int N = 100000;

__device__ void add_one(int *values) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < N; i += gridDim.x * blockDim.x)
        values[i]++;
}

__global__ void plain(int *values) { add_one(values); }
__global__ void parent(int *values) { plain<<<8, 64>>>(values); }

__global__ void with_grid_sync(int *values) {
    for (int turn = 0; turn < 7; turn++) {
        add_one(values);
        cooperative_groups::this_grid().sync();
    }
}

__global__ void with_own_barrier(int *values, unsigned *arrived) {
    for (int turn = 1; turn <= 3; turn++) {
        add_one(values);
        __syncthreads();
        if (threadIdx.x == 0) atomicAdd(arrived, 1);
        while (atomicAdd(arrived, 0) < turn * gridDim.x) {
        }
    }
}

static cudaStream_t stream;
static unsigned *arrived;
static int units;

// Gives what the launch adds to each value.
static int launch(int kind, int *values) {
    void *arguments[] = {&values, &arrived};
    if (kind == 0) parent<<<1, 1, 0, stream>>>(values);
    if (kind == 1)
        OK(cudaLaunchCooperativeKernel((void *)with_grid_sync, units, 64, arguments, 0, stream));
    if (kind == 2) {
        OK(cudaMemsetAsync(arrived, 0, sizeof *arrived, stream));
        OK(cudaLaunchCooperativeKernel((void *)with_own_barrier, units, 64, arguments, 0, stream));
    }
    return kind == 0 ? 1 : kind == 1 ? 7 : 3;
}

int main() {
    int *managed, *pinned, *copy;
    cudaEvent_t done;
    std::vector<int> copied(N);
    OK(cudaDeviceGetAttribute(&units, cudaDevAttrMultiProcessorCount, 0));
    OK(cudaStreamCreate(&stream));
    OK(cudaEventCreate(&done));
    OK(cudaMalloc(&arrived, sizeof *arrived));
    OK(cudaMalloc(&copy, N * sizeof(int)));
    OK(cudaMallocManaged(&managed, N * sizeof(int)));
    OK(cudaMallocHost(&pinned, N * sizeof(int)));
    for (int *values : {managed, pinned})
        for (int kind = 0; kind < 3; kind++) {
            for (int i = 0; i < N; i++) values[i] = i;
            int added = launch(kind, values) + 1;
            plain<<<8, 64, 0, stream>>>(values);
            added += launch((kind + 1) % 3, values);
            OK(cudaMemcpyAsync(copy, values, N * sizeof(int), cudaMemcpyDefault, stream));
            OK(cudaEventRecord(done, stream));
            OK(cudaEventSynchronize(done));
            for (int i = 0; i < N; i++) CHECK_EQ(values[i], i + added);
            OK(cudaMemcpy(copied.data(), copy, N * sizeof(int), cudaMemcpyDefault));
            for (int i = 0; i < N; i++) CHECK_EQ(copied[i], i + added);
        }
    return pass();
}
