// A graph's small kernels give the same results when they are fused as when they are launched one
// by one, whatever changes between replays. test/runtime/fusion.sh checks that they are fused.
// flags: -lcuda
// environment: COCL_FUSED_BLOCKS=6 COCL_SPECIALIZE=always COCL_MAX_MEMORY=64M
#include <cuda.h>
#include <vector>

#include "check.h"

constexpr int THREADS = 64, MOST_BLOCKS = 8, N = THREADS * MOST_BLOCKS;

__device__ unsigned total;

// Threads leave early, and the second pointer may be null.
__global__ void mix(unsigned *__restrict__ out, const unsigned *__restrict__ in,
                    const unsigned *more, char factor, float amount, int n) {
    int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    int i = block * blockDim.x + threadIdx.x;
    if (i >= n) return;
    out[i] = in[n - 1 - i] * factor + (unsigned)amount + blockIdx.y + (more ? *more : gridDim.z);
}

__global__ void turn_blocks(unsigned *values) {
    __shared__ unsigned tile[THREADS];
    extern __shared__ unsigned more[];
    unsigned *own = values + blockIdx.x * THREADS;
    tile[threadIdx.x] = more[threadIdx.x] = own[threadIdx.x];
    __syncthreads();
    own[threadIdx.x] = tile[THREADS - 1 - threadIdx.x] + 3 * more[(threadIdx.x + 1) % THREADS];
}

__global__ void add_up(const unsigned *values) {
    __shared__ unsigned sum;
    if (threadIdx.x == 0) sum = 0;
    __syncthreads();
    atomicAdd(&sum, values[blockIdx.x * THREADS + threadIdx.x]);
    __syncthreads();
    if (threadIdx.x == 0) atomicAdd(&total, sum);
}

static cudaStream_t stream;
static unsigned *even, *odd;

// One grid is too large to fuse. The nodes before it share several work-groups, and the narrower
// ones after it share one. `in` may be host memory, which is never fused.
static void submit(int amount, const unsigned *in) {
    for (int turn = 0; turn < 3; turn++) {
        mix<<<dim3(1, 3, 2), THREADS, 0, stream>>>(odd, even, in, 3, amount, 6 * THREADS - 5);
        turn_blocks<<<2 + turn, THREADS, THREADS * sizeof(unsigned), stream>>>(odd);
        add_up<<<3, THREADS, 0, stream>>>(odd);
        int blocks = turn == 1 ? MOST_BLOCKS : 1;
        mix<<<blocks, THREADS, 0, stream>>>(even, odd, odd + 7, -5, 1, blocks * THREADS);
    }
    for (int turn = 0; turn < 3; turn++) {
        turn_blocks<<<1 + turn % 2, THREADS, THREADS * sizeof(unsigned), stream>>>(even);
        add_up<<<1, THREADS, 0, stream>>>(even);
        mix<<<1, THREADS, 0, stream>>>(even + THREADS, even, in, 7, amount, THREADS - 1);
    }
}

template <typename Work> static std::vector<unsigned> results_of(Work work) {
    std::vector<unsigned> values(2 * N + 1);
    for (int i = 0; i < 2 * N; i++) values[i] = i * 2654435761u;
    OK(cudaMemcpy(even, values.data(), 2 * N * sizeof(unsigned), cudaMemcpyHostToDevice));
    OK(cudaMemcpyToSymbol(total, &values[2 * N], sizeof(unsigned)));
    work();
    OK(cudaMemcpy(values.data(), even, 2 * N * sizeof(unsigned), cudaMemcpyDeviceToHost));
    OK(cudaMemcpyFromSymbol(&values[2 * N], total, sizeof(unsigned)));
    CHECK(values[2 * N] != 0);
    return values;
}

static cudaGraph_t capture(int amount, const unsigned *in) {
    cudaGraph_t graph;
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    submit(amount, in);
    OK(cudaStreamEndCapture(stream, &graph));
    return graph;
}

__global__ void pass_on(unsigned *to, const unsigned *from) { *to = *from + 1; }

// The two pointers lead to the same memory, so each node reads what the last one wrote.
static void check_counting(unsigned *to, const unsigned *from) {
    unsigned count;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    OK(cudaMemset(to, 0, sizeof count));
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    for (int i = 0; i < 3; i++) pass_on<<<1, 1, 0, stream>>>(to, from);
    OK(cudaStreamEndCapture(stream, &graph));
    OK(cudaGraphInstantiate(&executable, graph, 0));
    for (int i = 0; i < 3; i++) OK(cudaGraphLaunch(executable, stream));
    OK(cudaMemcpy(&count, to, sizeof count, cudaMemcpyDeviceToHost));
    CHECK_EQ(count, 9);
    OK(cudaGraphExecDestroy(executable));
    OK(cudaGraphDestroy(graph));
}

// There is no room for a table.
static void check_full_device() {
    std::vector<void *> blocks;
    OK(cudaDeviceSynchronize());
    for (size_t size = 1 << 26; size; size /= 2)
        for (void *block; cudaMalloc(&block, size) == cudaSuccess;) blocks.push_back(block);
    CHECK_EQ(cudaGetLastError(), cudaErrorMemoryAllocation);
    check_counting(even, even);
    for (void *block : blocks) OK(cudaFree(block));
}

static void check_two_mappings() {
    CUmemAllocationProp properties = {CU_MEM_ALLOCATION_TYPE_PINNED};
    properties.location = {CU_MEM_LOCATION_TYPE_DEVICE, 0};
    CUmemAccessDesc access = {properties.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
    CUmemGenericAllocationHandle handle;
    CUdeviceptr ring;
    size_t page;
    OK(cuMemGetAllocationGranularity(&page, &properties, CU_MEM_ALLOC_GRANULARITY_MINIMUM));
    OK(cuMemCreate(&handle, page, &properties, 0));
    OK(cuMemAddressReserve(&ring, 2 * page, 0, 0, 0));
    for (size_t at : {size_t(0), page}) OK(cuMemMap(ring + at, page, 0, handle, 0));
    OK(cuMemSetAccess(ring, 2 * page, &access, 1));
    check_counting((unsigned *)ring, (unsigned *)(ring + page));
}

int main() {
    unsigned *pinned;
    cudaGraphExec_t executable;
    OK(cudaStreamCreate(&stream));
    OK(cudaMalloc(&even, 2 * N * sizeof(unsigned)));
    OK(cudaMallocHost(&pinned, sizeof(unsigned)));
    odd = even + N;
    *pinned = 11;
    cudaGraph_t graph = capture(0, odd + N - 1);
    OK(cudaGraphInstantiate(&executable, graph, 0));
    OK(cudaGraphDestroy(graph));

    // The launches are queued one behind another, each with a table of its own.
    for (const unsigned *in : {odd + N - 1, pinned, (unsigned *)nullptr}) {
        std::vector<unsigned> wanted = results_of([&] {
            for (int turn = 0; turn < 6; turn++) submit(turn / 2, in);
        });
        CHECK(wanted == results_of([&] {
                  for (int turn = 0; turn < 6; turn++) {
                      cudaGraphExecUpdateResultInfo result;
                      graph = capture(turn / 2, in);
                      OK(cudaGraphExecUpdate(executable, graph, &result));
                      OK(cudaGraphDestroy(graph));
                      OK(cudaGraphLaunch(executable, stream));
                  }
              }));
    }
    OK(cudaGraphExecDestroy(executable));
    check_full_device();
    check_two_mappings();
    return pass();
}
