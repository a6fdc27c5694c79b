// environment: COCL_MAX_MEMORY=64M COCL_NO_UNIFIED_MEMORY=1
// A program may have more managed and pinned memory than the device has room for, and what its
// kernels have finished with leaves room for cudaMalloc.
#include "check.h"

enum { ARRAYS = 6, BYTES = 16 << 20, LAST = BYTES / sizeof(int) - 1 };

__global__ void add(int *words) { words[LAST] += words[0]; }
__global__ void add_stored(int **words) { ++**words; }

int main() {
    int *arrays[ARRAYS], *own, **stored, got;
    for (int *&words : arrays) {
        OK(cudaMallocManaged(&words, BYTES));
        words[LAST] = 0;
    }
    for (int turn = 1; turn <= 2; turn++)
        for (int *words : arrays) {
            words[0] = turn;
            add<<<1, 1>>>(words);
            OK(cudaGetLastError());
            if (turn == 1) OK(cudaDeviceSynchronize());
        }
    OK(cudaMalloc(&own, 2 * BYTES));
    OK(cudaDeviceSynchronize());
    for (int *words : arrays) {
        CHECK_EQ(words[LAST], 3);
        OK(cudaFree(words));
    }

    // No kernel uses this.
    int *staging;
    OK(cudaMallocHost(&staging, ARRAYS * BYTES));
    staging[0] = 41;
    OK(cudaMalloc(&stored, sizeof own));
    OK(cudaMemcpy(stored, &own, sizeof own, cudaMemcpyDefault));
    OK(cudaMemcpy(own, staging, sizeof got, cudaMemcpyDefault));
    add_stored<<<1, 1>>>(stored);
    OK(cudaGetLastError());
    OK(cudaMemcpy(&got, own, sizeof got, cudaMemcpyDefault));
    CHECK_EQ(got, 42);
    return pass();
}
