// flags: -O2
// also: weak
// The blocks of a grid that is small enough to be resident may meet at barriers of the program's
// own, however it is launched, and keep their registers, local arrays and shared memory meanwhile.
#include "check.h"
#include <cooperative_groups.h>
#include <vector>

const int THREADS = 96, TURNS = 5;

struct Barrier {
    unsigned arrived, generation;
};

// One thread spins while the others wait at the block's barrier.
__device__ void meet_by_spinning(Barrier *barrier, unsigned blocks) {
    __syncthreads();
    if (threadIdx.x == 0) {
        unsigned generation = *(volatile unsigned *)&barrier->generation;
        __threadfence();
        if (atomicInc(&barrier->arrived, blocks - 1) == blocks - 1)
            atomicAdd(&barrier->generation, 1);
        while (*(volatile unsigned *)&barrier->generation == generation) {
        }
        __threadfence();
    }
    __syncthreads();
}

// The whole block goes round a loop with barriers in it.
__device__ void meet_in_step(Barrier *barrier, unsigned goal) {
    __shared__ unsigned seen;
    __threadfence();
    __syncthreads();
    if (threadIdx.x == 0) atomicAdd(&barrier->arrived, 1);
    do {
        __syncthreads();
        if (threadIdx.x == 0) seen = atomicAdd(&barrier->arrived, 0);
        __syncthreads();
    } while (seen < goal);
    __threadfence();
}

enum Way { SPINNING, IN_STEP, WITH_GRID_SYNC };

// Each turn, every thread takes the value of its like in the next block.
template <Way way> __global__ void pass_round(Barrier *barrier, volatile int *values, int turns) {
    extern __shared__ int kept[];
    int own[TURNS], blocks = gridDim.x * gridDim.y, block = blockIdx.x + gridDim.x * blockIdx.y;
    int *next_own = own, *next_kept = kept + threadIdx.x;
    unsigned goal = 0;
    auto meet = [&] {
        if (way == IN_STEP)
            meet_in_step(barrier, goal += blocks);
        else
            meet_by_spinning(barrier, blocks);
    };
    for (int turn = 0; turn < turns; turn++, next_own++, next_kept += THREADS) {
        int value = values[(block + 1) % blocks * THREADS + threadIdx.x];
        *next_own = *next_kept = value;
        meet();
        values[block * THREADS + threadIdx.x] = value;
        if (way == WITH_GRID_SYNC)
            cooperative_groups::this_grid().sync();
        else
            meet();
    }
    int sum = 0;
    for (int turn = 0; turn < turns; turn++)
        sum += own[turn] + kept[turn * THREADS + (threadIdx.x + 1) % THREADS];
    values[block * THREADS + threadIdx.x] = sum;
}

const size_t SHARED_BYTES = TURNS * THREADS * sizeof(int);
static Barrier *barrier;
static int *values, turns = TURNS;
static void *arguments[] = {&barrier, &values, &turns};

template <class Launch> static void check(int blocks, Launch launch) {
    std::vector<int> host(blocks * THREADS);
    for (size_t i = 0; i < host.size(); i++) host[i] = i;
    OK(cudaMalloc(&values, host.size() * sizeof(int)));
    OK(cudaMemcpy(values, host.data(), host.size() * sizeof(int), cudaMemcpyHostToDevice));
    OK(cudaMemset(barrier, 0, sizeof *barrier));
    OK(launch());
    OK(cudaMemcpy(host.data(), values, host.size() * sizeof(int), cudaMemcpyDeviceToHost));
    for (int i = 0; i < blocks * THREADS; i++) {
        int sum = 0, thread = i % THREADS;
        for (int turn = 1; turn <= TURNS; turn++)
            sum += (i / THREADS + turn) % blocks * 2 * THREADS + thread + (thread + 1) % THREADS;
        CHECK_EQ(host[i], sum);
    }
    OK(cudaFree(values));
}

template <Way way> static int check_cooperative(int units) {
    int each;
    const void *kernel = (void *)pass_round<way>;
    OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, kernel, THREADS, SHARED_BYTES));
    check(units * each, [&] {
        return cudaLaunchCooperativeKernel(kernel, dim3(units, each), THREADS, arguments,
                                           SHARED_BYTES);
    });
    CHECK_EQ(
        cudaLaunchCooperativeKernel(kernel, units * each + 1, THREADS, arguments, SHARED_BYTES),
        cudaErrorCooperativeLaunchTooLarge);
    cudaGetLastError();
    return each;
}

int main() {
    int units;
    OK(cudaDeviceGetAttribute(&units, cudaDevAttrMultiProcessorCount, 0));
    OK(cudaMalloc(&barrier, sizeof *barrier));
    check_cooperative<IN_STEP>(units);
    check_cooperative<WITH_GRID_SYNC>(units);
    int most = units * check_cooperative<SPINNING>(units);

    const void *kernel = (void *)pass_round<SPINNING>;
    for (int blocks : {units, most})
        check(blocks, [&] {
            return cudaLaunchKernel(kernel, blocks, THREADS, arguments, SHARED_BYTES, 0);
        });

    cudaStream_t stream;
    OK(cudaStreamCreate(&stream));
    cudaLaunchAttribute cooperative = {cudaLaunchAttributeCooperative};
    cooperative.val.cooperative = 1;
    int odd = most > 1 ? most - 1 : 1;
    cudaLaunchConfig_t config = {odd, THREADS, SHARED_BYTES, stream, &cooperative, 1};
    check(odd, [&] { return cudaLaunchKernelExC(&config, kernel, arguments); });
    check(odd, [&] {
        cudaGraph_t graph;
        cudaGraphExec_t executable;
        OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
        OK(cudaLaunchKernelExC(&config, kernel, arguments));
        OK(cudaStreamEndCapture(stream, &graph));
        OK(cudaGraphInstantiate(&executable, graph, 0));
        return cudaGraphLaunch(executable, stream);
    });
    return pass();
}
