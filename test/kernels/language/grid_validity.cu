// A grid is valid in a cooperative launch, however that is made, and in no other.
#include "check.h"
#include <cooperative_groups.h>

__global__ void ask(int *answer) { *answer = cooperative_groups::this_grid().is_valid(); }

int main() {
    int *answers, got[5];
    cudaStream_t stream;
    OK(cudaStreamCreate(&stream));
    OK(cudaMalloc(&answers, sizeof got));
    int *answer = answers + 1;
    void *arguments[] = {&answer};
    ask<<<1, 1, 0, stream>>>(answers);
    OK(cudaLaunchCooperativeKernel((void *)ask, 1, 1, arguments, 0, stream));
    ask<<<1, 1, 0, stream>>>(answers + 2);

    cudaLaunchAttribute attribute = {cudaLaunchAttributeCooperative};
    attribute.val.cooperative = 1;
    cudaLaunchConfig_t config = {1, 1, 0, stream, &attribute, 1};
    OK(cudaLaunchKernelEx(&config, ask, answers + 3));

    cudaGraph_t graph;
    cudaGraphNode_t node;
    cudaGraphExec_t executable;
    size_t count = 1;
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    OK(cudaLaunchCooperativeKernel((void *)ask, 1, 1, arguments, 0, stream));
    OK(cudaStreamEndCapture(stream, &graph));
    OK(cudaGraphGetNodes(graph, &node, &count));
    answer = answers + 4;
    cudaKernelNodeParams changed = {(void *)ask, 1, 1, 0, arguments};
    OK(cudaGraphKernelNodeSetParams(node, &changed));
    OK(cudaGraphInstantiate(&executable, graph, 0));
    OK(cudaGraphLaunch(executable, stream));

    OK(cudaMemcpy(got, answers, sizeof got, cudaMemcpyDeviceToHost));
    for (int i = 0; i < 5; i++) CHECK_EQ(got[i], i != 0 && i != 2);
    return pass();
}
