// Null and stale handles, copies that leave their allocation, exhausted memory and calls from
// places that CUDA forbids each get CUDA's code, and the process goes on working.
// environment: COCL_MAX_MEMORY=256M COCL_MAX_BUFFER=64M
#include <stdint.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

#include "check.h"

__global__ void store(int *out, int value) { *out = value; }

static void check_handles() {
    cudaStream_t stream, reborn;
    cudaEvent_t event;
    cudaGraph_t graph;
    OK(cudaStreamCreate(&stream));
    OK(cudaEventCreate(&event));
    OK(cudaGraphCreate(&graph, 0));
    CHECK_EQ(cudaStreamSynchronize((cudaStream_t)event), cudaErrorInvalidResourceHandle);
    OK(cudaStreamDestroy(stream));
    OK(cudaEventDestroy(event));
    OK(cudaGraphDestroy(graph));
    OK(cudaStreamCreate(&reborn));
    for (cudaStream_t bad : {stream, (cudaStream_t)&stream}) {
        CHECK_EQ(cudaStreamQuery(bad), cudaErrorInvalidResourceHandle);
        CHECK_EQ(cudaStreamDestroy(bad), cudaErrorInvalidResourceHandle);
        store<<<1, 1, 0, bad>>>(nullptr, 0);
        CHECK_EQ(cudaGetLastError(), cudaErrorInvalidResourceHandle);
    }
    CHECK_EQ(cudaStreamDestroy(0), cudaErrorInvalidResourceHandle);
    CHECK_EQ(cudaEventRecord(event), cudaErrorInvalidResourceHandle);
    CHECK_EQ(cudaEventSynchronize(nullptr), cudaErrorInvalidResourceHandle);
    CHECK_EQ(cudaGraphDestroy(graph), cudaErrorInvalidValue);
    CHECK_EQ(cudaGraphLaunch(nullptr, 0), cudaErrorInvalidValue);
    CHECK_EQ(cudaStreamCreate(nullptr), cudaErrorInvalidValue);
    CHECK_EQ(cudaMalloc(nullptr, 4), cudaErrorInvalidValue);
    CHECK_EQ(cudaLaunchKernel(&graph, 1, 1, nullptr), cudaErrorInvalidDeviceFunction);
    CHECK_EQ(cudaLaunchKernel(store, 1, 1, nullptr), cudaErrorInvalidValue);
    CHECK_EQ(cudaMemcpyToSymbol(graph, &graph, 1), cudaErrorInvalidSymbol);
    OK(cudaDeviceReset());
    CHECK_EQ(cudaStreamQuery(reborn), cudaErrorInvalidResourceHandle);
}

static void check_bounds() {
    char *device, *pinned, host[256] = {};
    OK(cudaMalloc(&device, 100));
    OK(cudaMallocHost(&pinned, 100));
    CHECK_EQ(cudaMemcpy(device, host, 101, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
    CHECK_EQ(cudaMemcpy(host, device + 99, 2, cudaMemcpyDeviceToHost), cudaErrorInvalidValue);
    CHECK_EQ(cudaMemcpy(pinned + 1, device, 100, cudaMemcpyDefault), cudaErrorInvalidValue);
    CHECK_EQ(cudaMemcpy(host, host + 8, 4, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
    CHECK_EQ(cudaMemcpy(device, nullptr, 4, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
    CHECK_EQ(cudaMemset(device + 1, 0, SIZE_MAX), cudaErrorInvalidValue);
    CHECK_EQ(cudaMemset2D(device, 40, 0, 30, 3), cudaErrorInvalidValue);
    CHECK_EQ(cudaMemset(host, 0, 4), cudaErrorInvalidValue);
    CHECK_EQ(cudaFree(device + 1), cudaErrorInvalidValue);
    CHECK_EQ(cudaFree(pinned), cudaErrorInvalidValue);
    CHECK_EQ(cudaFreeHost(device), cudaErrorInvalidValue);
    OK(cudaFreeAsync(device, 0));
    CHECK_EQ(cudaFreeAsync(device, 0), cudaErrorInvalidValue);
    CHECK_EQ(cudaMemset(device, 0, 1), cudaErrorInvalidValue);
    OK(cudaFreeHost(pinned));
    CHECK_EQ(cudaFreeHost(pinned), cudaErrorInvalidValue);
}

// Nearly all of the memory can be had, although one buffer holds only a quarter of it.
static void check_exhaustion() {
    constexpr size_t PIECE = 1 << 20;
    size_t total;
    void *piece;
    OK(cudaMemGetInfo(nullptr, &total));
    if (total > 1024 * PIECE) return;
    std::vector<void *> pieces;
    while (cudaMalloc(&piece, PIECE) == cudaSuccess) pieces.push_back(piece);
    CHECK_EQ(cudaGetLastError(), cudaErrorMemoryAllocation);
    CHECK(pieces.size() * PIECE >= total * 0.95);
    for (void *each : pieces) OK(cudaFree(each));
    CHECK_EQ(cudaMalloc(&piece, total / 4 + 1), cudaErrorMemoryAllocation);
    OK(cudaMalloc(&piece, total / 4));
    OK(cudaFree(piece));
}

static void check_forbidden_places() {
    cudaError_t status = cudaSuccess;
    OK(cudaLaunchHostFunc(
        0, [](void *out) { *(cudaError_t *)out = cudaFree(0); }, &status));
    OK(cudaDeviceSynchronize());
    CHECK_EQ(status, cudaErrorNotPermitted);

    pid_t child = fork();
    if (child == 0) _exit(cudaDeviceSynchronize());
    int outcome;
    CHECK_EQ(waitpid(child, &outcome, 0), child);
    CHECK_EQ(WEXITSTATUS(outcome), cudaErrorInitializationError);
}

// A null pointer is fine until the kernel follows it. A reset then clears the sticky error, except
// on NVIDIA's driver, which needs a new process under CUDA too.
static void check_illegal_address() {
    int *out, result = 0;
    cudaDeviceProp properties;
    OK(cudaGetDeviceProperties(&properties, 0));
    store<<<1, 1>>>(nullptr, 1);
    CHECK_EQ(cudaDeviceSynchronize(), cudaErrorIllegalAddress);
    CHECK_EQ(cudaMalloc(&out, sizeof(int)), cudaErrorIllegalAddress);
    OK(cudaDeviceReset());
    cudaError_t reopened = cudaMalloc(&out, sizeof(int));
    if (reopened == cudaErrorDevicesUnavailable && strstr(properties.name, "NVIDIA")) return;
    OK(reopened);
    store<<<1, 1>>>(out, 7);
    OK(cudaGetLastError());
    OK(cudaMemcpy(&result, out, sizeof result, cudaMemcpyDeviceToHost));
    CHECK_EQ(result, 7);
}

int main() {
    check_handles();
    check_bounds();
    check_exhaustion();
    check_forbidden_places();
    check_illegal_address();
    return pass();
}
