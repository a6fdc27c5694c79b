// flags: -default-stream per-thread
// With a default stream for each thread, stream 0 means that one in every call and launch,
// including the launch functions that CUDA has removed.
#include "check.h"

__global__ void append(char digit, int *number) { *number = *number * 10 + digit; }

int main() {
    int *number, result;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    OK(cudaMalloc(&number, sizeof(int)));

    // Only the thread's own stream can be captured, and it takes all of these.
    OK(cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal));
    OK(cudaMemsetAsync(number, 0, sizeof(int)));
    append<<<1, 1>>>(1, number);
    OK(cudaConfigureCall(1, 1));
    OK(cudaSetupArgument((char)2, 0));
    OK(cudaSetupArgument(number, sizeof number));
    OK(cudaLaunch(append));
    OK(cudaStreamEndCapture(cudaStreamPerThread, &graph));
    size_t nodes;
    OK(cudaGraphGetNodes(graph, nullptr, &nodes));
    CHECK_EQ(nodes, 3);

    OK(cudaGraphInstantiate(&executable, graph));
    OK(cudaGraphLaunch(executable, 0));
    OK(cudaThreadSynchronize());
    OK(cudaMemcpy(&result, number, sizeof result, cudaMemcpyDeviceToHost));
    CHECK_EQ(result, 12);
    CHECK_EQ(cudaLaunch(append), cudaErrorMissingConfiguration);
    OK(cudaThreadExit());
    return pass();
}
