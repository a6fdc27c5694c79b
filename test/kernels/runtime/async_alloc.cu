// cudaMallocAsync and cudaFreeAsync take effect in stream order: a block freed in a busy stream
// is not handed to another stream while earlier work still needs it.
#include <stdint.h>

#include "check.h"
#include "held_streams.h"

constexpr int N = 2048;
constexpr size_t BYTES = N * sizeof(int);

__global__ void fill(int *out, int factor) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = factor * i;
}

__global__ void accumulate(int *sum, const int *in) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    sum[i] += in[i];
}

static void expect(const int *values, int factor, cudaStream_t stream) {
    static int host[N];
    OK(cudaGetLastError());
    OK(cudaMemcpyAsync(host, values, BYTES, cudaMemcpyDeviceToHost, stream));
    OK(cudaStreamSynchronize(stream));
    for (int i = 0; i < N; i++) CHECK_EQ(host[i], factor * i);
}

static uint64_t pool_attribute(cudaMemPool_t pool, cudaMemPoolAttr which) {
    uint64_t value = 12345;
    OK(cudaMemPoolGetAttribute(pool, which, &value));
    return value;
}

// A block that is used again keeps the gap that tells its end from the next block's start.
static void check_reuse_keeps_gap(cudaStream_t stream) {
    char *small, *next, *large;
    OK(cudaMallocAsync(&small, 200, stream));
    OK(cudaMallocAsync(&next, 200, stream));
    delay(stream);
    OK(cudaFreeAsync(small, stream));
    OK(cudaMallocAsync(&large, 256, stream));
    CHECK(large + 256 != next);
    OK(cudaFreeAsync(large, stream));
    OK(cudaFreeAsync(next, stream));
}

int main() {
    cudaMemPool_t pool, current;
    OK(cudaDeviceGetDefaultMemPool(&pool, 0));
    OK(cudaDeviceGetMemPool(&current, 0));
    CHECK(pool == current);
    CHECK_EQ(pool_attribute(pool, cudaMemPoolAttrReleaseThreshold), 0);
    uint64_t threshold = 64 << 20;
    OK(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold));
    CHECK_EQ(pool_attribute(pool, cudaMemPoolAttrReleaseThreshold), 64 << 20);

    cudaStream_t first, second;
    cudaEvent_t ready;
    OK(cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking));
    OK(cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking));
    OK(cudaEventCreate(&ready));

    check_reuse_keeps_gap(first);

    int *sum, *scratch, *other;
    OK(cudaMallocAsync(&sum, BYTES, first));
    OK(cudaMemsetAsync(sum, 0, BYTES, first));
    for (int round = 1; round <= 50; round++) {
        OK(cudaMallocAsync(&scratch, BYTES + round * 100, first));
        fill<<<N / 256, 256, 0, first>>>(scratch, round);
        accumulate<<<N / 256, 256, 0, first>>>(sum, scratch);
        OK(cudaFreeAsync(scratch, first));
    }
    expect(sum, 1275, first);
    CHECK(pool_attribute(pool, cudaMemPoolAttrUsedMemCurrent) >= BYTES);

    OK(cudaMallocAsync(&scratch, BYTES, first));
    fill<<<N / 256, 256, 0, first>>>(scratch, 25);
    OK(cudaStreamSynchronize(first));
    delay(first);
    accumulate<<<N / 256, 256, 0, first>>>(sum, scratch);
    OK(cudaFreeAsync(scratch, first));
    OK(cudaMallocFromPoolAsync(&other, BYTES, pool, second));
    fill<<<N / 256, 256, 0, second>>>(other, 700);
    OK(cudaEventRecord(ready, second));
    expect(sum, 1300, first);

    // A block may be used and freed in a stream other than the one that allocated it.
    OK(cudaStreamWaitEvent(first, ready));
    accumulate<<<N / 256, 256, 0, first>>>(sum, other);
    OK(cudaFreeAsync(other, first));
    expect(sum, 2000, first);

    OK(cudaFreeAsync(sum, first));
    OK(cudaDeviceSynchronize());
    CHECK_EQ(pool_attribute(pool, cudaMemPoolAttrUsedMemCurrent), 0);
    OK(cudaMemPoolTrimTo(pool, 0));
    return pass();
}
