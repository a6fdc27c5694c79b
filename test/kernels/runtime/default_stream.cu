// The legacy default stream waits for blocking streams and the per-thread stream, and they wait
// for it. Non-blocking streams take no part in this.
#include <thread>

#include "check.h"
#include "held_streams.h"

__global__ void append(int *number, int digit) { *number = *number * 10 + digit; }

// Reads the number through the legacy stream and sets it back to zero.
static int take(int *number) {
    int value;
    OK(cudaGetLastError());
    OK(cudaMemcpy(&value, number, sizeof(int), cudaMemcpyDeviceToHost));
    OK(cudaMemset(number, 0, sizeof(int)));
    OK(cudaDeviceSynchronize());
    return value;
}

// Work in `other` finishes while `held` is still stopped.
static void check_independent(cudaStream_t held, cudaStream_t other, int *number) {
    released = false;
    OK(cudaLaunchHostFunc(held, wait_for_release, nullptr));
    append<<<1, 1, 0, other>>>(number, 1);
    OK(cudaStreamSynchronize(other));
    append<<<1, 1, 0, held>>>(number, 2);
    CHECK_EQ(cudaStreamQuery(held), cudaErrorNotReady);
    released = true;
    OK(cudaStreamSynchronize(held));
    CHECK(!gave_up);
    CHECK_EQ(take(number), 12);
}

int main() {
    int *number;
    unsigned flags;
    cudaStream_t first, second, non_blocking;
    OK(cudaMalloc(&number, sizeof(int)));
    OK(cudaMemset(number, 0, sizeof(int)));
    OK(cudaStreamCreate(&first));
    OK(cudaStreamCreate(&second));
    OK(cudaStreamCreateWithFlags(&non_blocking, cudaStreamNonBlocking));
    OK(cudaStreamGetFlags(first, &flags));
    CHECK_EQ(flags, cudaStreamDefault);
    OK(cudaStreamGetFlags(non_blocking, &flags));
    CHECK_EQ(flags, cudaStreamNonBlocking);
    append<<<1, 1, 0, first>>>(number, 9);
    CHECK_EQ(take(number), 9);

    delay(first);
    append<<<1, 1, 0, first>>>(number, 1);
    append<<<1, 1>>>(number, 2);
    append<<<1, 1, 0, second>>>(number, 3);
    append<<<1, 1, 0, cudaStreamLegacy>>>(number, 4);
    delay(cudaStreamPerThread);
    append<<<1, 1, 0, cudaStreamPerThread>>>(number, 5);
    append<<<1, 1, 0, 0>>>(number, 6);
    delay(first);
    append<<<1, 1, 0, first>>>(number, 7);
    CHECK_EQ(take(number), 1234567);

    // An event recorded in the legacy stream is enough to order two blocking streams.
    cudaEvent_t event;
    OK(cudaEventCreate(&event));
    delay(first);
    append<<<1, 1, 0, first>>>(number, 1);
    OK(cudaEventRecord(event));
    append<<<1, 1, 0, second>>>(number, 2);
    CHECK_EQ(take(number), 12);

    // Host threads share one legacy stream.
    delay(0);
    append<<<1, 1>>>(number, 3);
    std::thread([number] {
        append<<<1, 1, 0, cudaStreamPerThread>>>(number, 4);
        OK(cudaGetLastError());
        OK(cudaStreamSynchronize(cudaStreamPerThread));
    }).join();
    CHECK_EQ(take(number), 34);

    check_independent(non_blocking, cudaStreamLegacy, number);
    check_independent(cudaStreamLegacy, non_blocking, number);
    return pass();
}
