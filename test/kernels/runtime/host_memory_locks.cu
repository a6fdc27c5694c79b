// flags: -O2
// Kernels whose threads wait for one another in managed or pinned memory don't wait for the host,
// which may fill another part of the allocation meanwhile.
#include <unistd.h>

#include "check.h"

enum { LOCK, COUNT, STATUSES, BLOCKS = 4, HOSTS = 100, WORDS = 1 << 17, TURNS = 50000 };

__device__ void count_under_lock(int *words) {
    for (int turn = 0; turn < TURNS; turn++) {
        while (atomicCAS(&words[LOCK], 0, 1)) {
        }
        ((volatile int *)words)[COUNT]++;
        __threadfence();
        atomicExch(&words[LOCK], 0);
    }
}
__global__ void by_argument(int *words) { count_under_lock(words); }
__global__ void by_stored_pointer(int **words) { count_under_lock(*words); }
__global__ void look_back(volatile int *words) {
    for (int turn = 0; turn < TURNS; turn++) atomicAdd((int *)&words[COUNT], 1);
    int before = 0;
    while (blockIdx.x && !(before = words[STATUSES + blockIdx.x - 1])) {
    }
    words[STATUSES + blockIdx.x] = before + 1;
}

int main() {
    for (bool is_managed : {true, false}) {
        int *words, **stored;
        OK(is_managed ? cudaMallocManaged(&words, WORDS * sizeof(int))
                      : cudaMallocHost(&words, WORDS * sizeof(int)));
        OK(cudaMallocManaged(&stored, sizeof words));
        *stored = words;
        for (int kind = 0; kind < 3; kind++) {
            for (int i = 0; i < WORDS; i++) words[i] = 0;
            if (kind == 0) by_argument<<<BLOCKS, 1>>>(words);
            if (kind == 1) by_stored_pointer<<<BLOCKS, 1>>>(stored);
            if (kind == 2) look_back<<<BLOCKS, 1>>>(words);
            int own = 0;
            for (; cudaStreamQuery(0) == cudaErrorNotReady; own++, usleep(100)) words[HOSTS]++;
            OK(cudaDeviceSynchronize());
            CHECK_EQ(words[HOSTS], own);
            CHECK_EQ(words[COUNT], BLOCKS * TURNS);
            if (kind == 2) CHECK_EQ(words[STATUSES + BLOCKS - 1], BLOCKS);
        }
    }
    return pass();
}
