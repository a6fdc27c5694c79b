// A launch with the same arguments as the last one still has its own sizes, stream and errors, and
// sees whatever has become of the memory that it points to.
// also: shortcuts
// environment: COCL_NO_HOST_SHARING=1
#include "check.h"

__global__ void count(unsigned *total, unsigned step) {
    extern __shared__ unsigned staged[];
    staged[threadIdx.x] = step;
    __syncthreads();
    atomicAdd(total, staged[blockDim.x - 1 - threadIdx.x]);
}

__global__ void count_plainly(unsigned *total, unsigned step) { atomicAdd(total, step); }

static unsigned take(unsigned *total) {
    unsigned value = 0;
    OK(cudaDeviceSynchronize());
    OK(cudaMemcpy(&value, total, sizeof value, cudaMemcpyDefault));
    OK(cudaMemset(total, 0, sizeof value));
    return value;
}

// Enough launches that most are not timed.
template <class Launch> static void often(Launch launch) {
    for (int i = 0; i < 50; i++) launch();
    OK(cudaGetLastError());
}

static void sizes(unsigned *total) {
    often([=] { count_plainly<<<2, 8>>>(total, 1); });
    often([=] { count_plainly<<<dim3(2, 3), 8>>>(total, 1); });
    often([=] { count_plainly<<<dim3(2, 3), dim3(8, 2)>>>(total, 1); });
    often([=] { count_plainly<<<dim3(2, 3), dim3(8, 2)>>>(total, 5); });
    CHECK_EQ(take(total), 50 * (16 + 48 + 96 + 480));

    often([=] { count<<<1, 64, 256>>>(total, 1); });
    often([=] { count<<<1, 64, 4096>>>(total, 1); });
    CHECK_EQ(take(total), 100 * 64);
    OK(cudaFuncSetAttribute(count, cudaFuncAttributeMaxDynamicSharedMemorySize, 1024));
    count<<<1, 64, 4096>>>(total, 1);
    CHECK(cudaGetLastError() != cudaSuccess);
    CHECK_EQ(take(total), 0);
}

static void streams(unsigned *total) {
    cudaStream_t stream;
    cudaGraph_t graph;
    OK(cudaStreamCreate(&stream));
    often([=] { count_plainly<<<1, 1>>>(total, 1); });
    often([=] { count_plainly<<<1, 1, 0, stream>>>(total, 1); });
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    often([=] { count_plainly<<<1, 1, 0, stream>>>(total, 1); });
    OK(cudaStreamEndCapture(stream, &graph));
    CHECK_EQ(take(total), 100);
    OK(cudaGraphDestroy(graph));
    OK(cudaStreamDestroy(stream));
}

// The second allocation is likely to have the first one's address, in a new buffer.
static void new_memory() {
    for (int round = 0; round < 2; round++) {
        unsigned *large, *larger;
        OK(cudaMalloc(&large, 48 << 20));
        OK(cudaMalloc(&larger, 96 << 20));
        take(large);
        often([=] { count_plainly<<<1, 1>>>(large, 1); });
        CHECK_EQ(take(large), 50);
        OK(cudaFree(larger));
        OK(cudaFree(large));
    }
    unsigned *managed;
    OK(cudaMallocManaged(&managed, sizeof *managed));
    for (unsigned start = 0; start < 50; start++) {
        *managed = start;
        count_plainly<<<1, 1>>>(managed, 1);
        OK(cudaDeviceSynchronize());
        CHECK_EQ(*managed, start + 1);
    }
}

int main() {
    unsigned *total;
    OK(cudaMalloc(&total, sizeof *total));
    take(total);
    sizes(total);
    streams(total);
    new_memory();
    return pass();
}
