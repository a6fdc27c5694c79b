// Work in a stream runs in order, events order work between streams, a wait refers to the record
// made before it, and destroying a stream or event does not cancel pending work.
#include <initializer_list>

#include "check.h"
#include "held_streams.h"

constexpr int N = 1024;
constexpr size_t BYTES = N * sizeof(unsigned);

__global__ void fill(unsigned *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = i;
}

__global__ void affine(unsigned *out, const unsigned *in, unsigned scale, unsigned offset) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[i] * scale + offset;
}

__global__ void add(unsigned *out, const unsigned *left, const unsigned *right) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = left[i] + right[i];
}

static void expect(const unsigned *values, unsigned scale, unsigned offset, cudaStream_t stream) {
    static unsigned host[N];
    OK(cudaGetLastError());
    OK(cudaMemcpyAsync(host, values, BYTES, cudaMemcpyDeviceToHost, stream));
    OK(cudaStreamSynchronize(stream));
    for (unsigned i = 0; i < N; i++) CHECK_EQ(host[i], i * scale + offset);
}

int main() {
    unsigned *a, *b, *c;
    cudaStream_t trunk, left, right;
    cudaEvent_t forked, joined, start, stop, never_recorded;
    for (unsigned **buffer : {&a, &b, &c}) OK(cudaMalloc(buffer, BYTES));
    for (cudaStream_t *stream : {&trunk, &left, &right})
        OK(cudaStreamCreateWithFlags(stream, cudaStreamNonBlocking));
    for (cudaEvent_t *event : {&forked, &joined})
        OK(cudaEventCreateWithFlags(event, cudaEventDisableTiming));
    for (cudaEvent_t *event : {&start, &stop, &never_recorded}) OK(cudaEventCreate(event));

    unsigned scale = 2, offset = 0;
    fill<<<4, 256, 0, trunk>>>(a);
    add<<<4, 256, 0, trunk>>>(a, a, a);
    for (unsigned step = 0; step < 100; step++) {
        affine<<<4, 256, 0, trunk>>>(a, a, 3, step);
        scale *= 3;
        offset = offset * 3 + step;
    }
    expect(a, scale, offset, trunk);

    // Fork and join. The one joining event is recorded twice, and each wait keeps its own record.
    delay(trunk);
    fill<<<4, 256, 0, trunk>>>(a);
    OK(cudaEventRecord(forked, trunk));
    OK(cudaStreamWaitEvent(left, forked));
    OK(cudaStreamWaitEvent(right, forked));
    delay(left);
    affine<<<4, 256, 0, left>>>(b, a, 5, 1);
    affine<<<4, 256, 0, right>>>(c, a, 7, 2);
    OK(cudaEventRecord(joined, left));
    OK(cudaStreamWaitEvent(trunk, joined));
    OK(cudaEventRecord(joined, right));
    OK(cudaStreamWaitEvent(trunk, joined));
    add<<<4, 256, 0, trunk>>>(a, b, c);
    expect(a, 12, 3, trunk);
    OK(cudaEventQuery(joined));
    OK(cudaStreamQuery(trunk));

    // An event that was never recorded counts as complete.
    OK(cudaEventQuery(never_recorded));
    OK(cudaEventSynchronize(never_recorded));
    OK(cudaStreamWaitEvent(trunk, never_recorded));

    // Times are taken when the stream reaches the event, and are in milliseconds.
    float milliseconds = -1;
    OK(cudaEventRecord(start, trunk));
    OK(cudaEventSynchronize(start));
    delay(trunk);
    OK(cudaEventRecord(stop, trunk));
    OK(cudaEventSynchronize(stop));
    OK(cudaEventElapsedTime(&milliseconds, start, stop));
    CHECK(milliseconds > 30 && milliseconds < 20000);
    CHECK_EQ(cudaEventElapsedTime(&milliseconds, start, never_recorded),
             cudaErrorInvalidResourceHandle);
    CHECK_EQ(cudaEventElapsedTime(&milliseconds, start, joined), cudaErrorInvalidResourceHandle);
    CHECK_EQ(cudaGetLastError(), cudaErrorInvalidResourceHandle);

    delay(left);
    affine<<<4, 256, 0, left>>>(b, a, 2, 1);
    OK(cudaEventRecord(joined, left));
    OK(cudaStreamWaitEvent(trunk, joined));
    OK(cudaEventDestroy(joined));
    OK(cudaStreamDestroy(left));
    expect(b, 24, 7, trunk);

    // The device waits for work in a stream that no longer exists.
    delay(right);
    affine<<<4, 256, 0, right>>>(c, a, 3, 1);
    OK(cudaStreamDestroy(right));
    OK(cudaDeviceSynchronize());
    expect(c, 36, 10, trunk);
    return pass();
}
