// Graphs allocate and free, nest, clone and have nodes switched off, and a capture that breaks
// CUDA's rules ends with CUDA's error.
#include <initializer_list>

#include "check.h"

__global__ void affine(int *value, int scale, int offset) { *value = *value * scale + offset; }

static int *number;
static cudaStream_t stream;

static int run(cudaGraphExec_t executable) {
    int result;
    OK(cudaMemsetAsync(number, 0, sizeof(int), stream));
    OK(cudaGraphLaunch(executable, stream));
    OK(cudaMemcpy(&result, number, sizeof result, cudaMemcpyDeviceToHost));
    return result;
}

static void check_memory_nodes() {
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    int *scratch, *kept;
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    OK(cudaMallocAsync(&scratch, sizeof(int), stream));
    OK(cudaMallocAsync(&kept, sizeof(int), stream));
    OK(cudaMemsetAsync(scratch, 0, sizeof(int), stream));
    affine<<<1, 1, 0, stream>>>(scratch, 1, 9);
    OK(cudaMemcpyAsync(number, scratch, sizeof(int), cudaMemcpyDeviceToDevice, stream));
    OK(cudaFreeAsync(scratch, stream));
    OK(cudaStreamEndCapture(stream, &graph));
    OK(cudaGraphInstantiate(&executable, graph));
    OK(cudaGraphDestroy(graph));
    CHECK_EQ(run(executable), 9);
    OK(cudaFree(kept));
    CHECK_EQ(run(executable), 9);
    CHECK_EQ(cudaGraphLaunch(executable, stream), cudaErrorInvalidValue);
    OK(cudaGraphExecDestroy(executable));
    OK(cudaMemset(kept, 0, sizeof(int)));
    OK(cudaFree(kept));
    CHECK_EQ(cudaFree(scratch), cudaErrorInvalidValue);
}

static void check_editing() {
    cudaGraph_t inner, outer, clone;
    cudaGraphNode_t first, second, copy, kernels[3];
    cudaGraphExec_t executable;
    size_t count = 3;
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    affine<<<1, 1, 0, stream>>>(number, 10, 1);
    affine<<<1, 1, 0, stream>>>(number, 10, 2);
    OK(cudaStreamEndCapture(stream, &inner));
    OK(cudaGraphGetNodes(inner, kernels, &count));
    CHECK(count == 2 && !kernels[2]);
    cudaKernelNodeParams parameters;
    OK(cudaGraphKernelNodeGetParams(kernels[1], &parameters));
    CHECK(parameters.func == (void *)affine && *(int *)parameters.kernelParams[2] == 2);

    OK(cudaGraphCreate(&outer, 0));
    OK(cudaGraphAddChildGraphNode(&first, outer, nullptr, 0, inner));
    OK(cudaGraphAddChildGraphNode(&second, outer, &first, 1, inner));
    OK(cudaGraphClone(&clone, outer));
    OK(cudaGraphAddDependencies(outer, &second, &first, 1));
    CHECK_EQ(cudaGraphInstantiate(&executable, outer), cudaErrorInvalidValue);
    OK(cudaGraphInstantiate(&executable, clone));
    CHECK_EQ(run(executable), 1212);
    OK(cudaGraphNodeFindInClone(&copy, second, clone));
    OK(cudaGraphDestroyNode(copy));
    OK(cudaGraphGetEdges(clone, nullptr, nullptr, &count));
    CHECK_EQ(count, 0);
    OK(cudaGraphExecDestroy(executable));

    OK(cudaGraphInstantiate(&executable, inner));
    OK(cudaGraphNodeSetEnabled(executable, kernels[0], 0));
    CHECK_EQ(run(executable), 2);
    OK(cudaGraphExecDestroy(executable));
    for (cudaGraph_t graph : {inner, outer, clone}) OK(cudaGraphDestroy(graph));
}

static void check_capture_rules() {
    cudaGraph_t graph;
    cudaStream_t side;
    cudaEvent_t event;
    void *memory;
    OK(cudaStreamCreate(&side));
    OK(cudaEventCreate(&event));
    CHECK_EQ(cudaStreamBeginCapture(cudaStreamLegacy), cudaErrorStreamCaptureUnsupported);

    OK(cudaStreamBeginCapture(stream));
    OK(cudaEventRecord(event, stream));
    CHECK_EQ(cudaEventQuery(event), cudaErrorCapturedEvent);
    OK(cudaStreamWaitEvent(side, event));
    affine<<<1, 1, 0, side>>>(number, 1, 1);
    CHECK_EQ(cudaStreamEndCapture(stream, &graph), cudaErrorStreamCaptureUnjoined);

    OK(cudaStreamBeginCapture(stream));
    CHECK_EQ(cudaMemset(number, 0, sizeof(int)), cudaErrorStreamCaptureImplicit);
    CHECK_EQ(cudaStreamEndCapture(stream, &graph), cudaErrorStreamCaptureInvalidated);

    OK(cudaStreamBeginCapture(stream));
    CHECK_EQ(cudaMalloc(&memory, 4), cudaErrorStreamCaptureUnsupported);
    CHECK_EQ(cudaStreamEndCapture(stream, &graph), cudaErrorStreamCaptureInvalidated);

    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
    OK(cudaMalloc(&memory, 4));
    OK(cudaStreamEndCapture(stream, &graph));
    OK(cudaGraphDestroy(graph));
}

int main() {
    OK(cudaMalloc(&number, sizeof(int)));
    OK(cudaStreamCreate(&stream));
    check_memory_nodes();
    check_editing();
    check_capture_rules();
    return pass();
}
