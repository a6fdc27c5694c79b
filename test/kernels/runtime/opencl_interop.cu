// flags: -lOpenCL
// A program's own OpenCL kernel runs in a stream, on device and managed memory, directly and from a
// graph. A reset is announced, and gives a new context.
#include <cocl_opencl.h>

#include "check.h"

static cudaError_t double_it(const coclQueue *queue, void *data) {
    const char *source =
        "kernel void twice(global char *p, ulong at) { *(global int *)(p + at) *= 2; }";
    coclBuffer buffer;
    cl_program program, again;
    cudaError_t status = coclGetBuffer(queue, *(int **)data, sizeof(int), coclAccessWrite, &buffer);
    if (status) return status;
    OK(coclBuildProgram(queue, "twice", source, "", &program));
    OK(coclBuildProgram(queue, "twice", source, nullptr, &again));
    CHECK(program == again);
    cl_kernel kernel = clCreateKernel(program, "twice", nullptr);
    OK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer.memory));
    OK(clSetKernelArg(kernel, 1, sizeof(cl_ulong), &buffer.offset));
    OK(clEnqueueTask(queue->queue, kernel, 0, nullptr, nullptr));
    OK(clReleaseKernel(kernel));
    return cudaSuccess;
}

static void check_doubling(int *values, cudaStream_t stream) {
    int result = 3, *target = values + 1, *beyond = values + 2;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    OK(cudaMemcpyAsync(target, &result, sizeof(int), cudaMemcpyDefault, stream));
    OK(coclStreamEnqueue(stream, double_it, &target, sizeof target));
    CHECK_EQ(coclStreamEnqueue(stream, double_it, &beyond, sizeof beyond), cudaErrorInvalidValue);
    OK(cudaStreamBeginCapture(stream));
    OK(coclStreamEnqueue(stream, double_it, &target, sizeof target));
    OK(cudaStreamEndCapture(stream, &graph));
    target = nullptr;
    OK(cudaGraphInstantiate(&executable, graph));
    for (int launch = 0; launch < 2; launch++) OK(cudaGraphLaunch(executable, stream));
    OK(cudaMemcpy(&result, values + 1, sizeof(int), cudaMemcpyDefault));
    CHECK_EQ(result, 24);
}

int main() {
    int *device, *managed;
    cudaStream_t stream;
    OK(cudaStreamCreate(&stream));
    OK(cudaMalloc(&device, 2 * sizeof(int)));
    OK(cudaMallocManaged(&managed, 2 * sizeof(int)));
    check_doubling(device, stream);
    check_doubling(managed, stream);

    coclQueue before, after;
    unsigned long long ended = 0;
    OK(coclStreamBegin(0, &before));
    OK(coclStreamEnd(&before));
    CHECK_EQ(coclStreamEnd(&before), cudaErrorInvalidResourceHandle);
    OK(coclAddResetCallback(
        [](unsigned long long id, void *out) { *(unsigned long long *)out = id; }, &ended));
    static coclResetCallback removed = [](unsigned long long, void *) { FAIL("it was removed"); };
    OK(coclAddResetCallback(
        [](unsigned long long, void *) { OK(coclRemoveResetCallback(removed, NULL)); }, NULL));
    OK(coclAddResetCallback(removed, NULL));
    OK(cudaDeviceReset());
    OK(coclStreamBegin(0, &after));
    OK(coclStreamEnd(&after));
    CHECK(ended == before.contextId && after.contextId != ended);
    return pass();
}
