// A little of everything that the runtime does. `workload` gives the first error, and fails the
// test only if no call reported one and yet a result is wrong.
#include <cuda_profiler_api.h>
#include <nvtx3/nvToolsExt.h>

#include "../../kernels/check.h"

__device__ int bias = 5;

__global__ void gather(int *out, int **table, int *pinned) {
    out[threadIdx.x] += **table + *pinned + bias;
    if (threadIdx.x == 0 && bias == 5) pinned[1] = 1;
    if (bias == 0) printf("%d\n", *pinned);
}

struct Objects {
    cudaStream_t stream;
    cudaEvent_t event;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    int *out, *pinned, *managed, **table, result[4];
};

#define STEP(call)                                                                                 \
    do {                                                                                           \
        if (cudaError_t status = (call)) return status;                                            \
    } while (0)

static cudaError_t steps(Objects &o) {
    STEP(cudaStreamCreate(&o.stream));
    STEP(cudaEventCreate(&o.event));
    STEP(cudaMalloc(&o.out, sizeof o.result));
    STEP(cudaMallocAsync(&o.table, sizeof(int *), o.stream));
    STEP(cudaMallocHost(&o.pinned, 2 * sizeof(int)));
    STEP(cudaMallocManaged(&o.managed, sizeof(int)));
    *o.pinned = 20, *o.managed = 300;
    STEP(cudaMemset(o.out, 0, sizeof o.result));
    STEP(cudaMemcpyAsync(o.table, &o.managed, sizeof(int *), cudaMemcpyHostToDevice, o.stream));
    STEP(cudaStreamBeginCapture(o.stream));
    gather<<<1, 2, 0, o.stream>>>(o.out, o.table, o.pinned);
    STEP(cudaStreamEndCapture(o.stream, &o.graph));
    STEP(cudaGraphInstantiate(&o.executable, o.graph));
    STEP(cudaGraphLaunch(o.executable, o.stream));
    STEP(cudaLaunchHostFunc(
        o.stream, [](void *value) { ++*(int *)value; }, o.pinned + 1));
    STEP(cudaFreeAsync(o.table, o.stream));
    STEP(cudaEventRecord(o.event, o.stream));
    STEP(cudaEventSynchronize(o.event));
    STEP(cudaMemcpy(o.out + 2, o.out, 2 * sizeof(int), cudaMemcpyDeviceToDevice));
    STEP(cudaMemcpy(o.result, o.out, sizeof o.result, cudaMemcpyDeviceToHost));
    CHECK(o.result[3] == 325 && o.pinned[1] == 2);
    return cudaFree(o.managed);
}

extern "C" int workload() {
    Objects objects = {};
    nvtxRangePushA("the \"whole\" workload");
    cudaError_t status = steps(objects);
    nvtxRangePop();
    cudaGraphExecDestroy(objects.executable);
    cudaGraphDestroy(objects.graph);
    cudaDeviceReset();
    return status;
}

#ifndef NO_MAIN
int main() {
    int status = workload();
    cudaProfilerStop();
    nvtxMarkA("after the stop");
    puts(cudaGetErrorName((cudaError_t)status));
}
#endif
