// Where host memory is copied, small changes to large allocations move few bytes.
#include <dlfcn.h>
#include <string.h>

#include "check.h"

enum { WORDS = 1 << 22 };

__global__ void bump(int *words, int at) { words[at] += words[at + 1]; }
__global__ void bump_stored(int **words, int at) { (*words)[at]++; }

int main() {
    volatile size_t *moved = (size_t *)dlsym(RTLD_DEFAULT, "bytes_moved");
    int *all[3], **stored;
    OK(cudaMallocManaged(&all[0], WORDS * sizeof(int)));
    OK(cudaMallocHost(&all[1], WORDS * sizeof(int)));
    OK(cudaHostRegister(all[2] = new int[WORDS + 1] + 1, WORDS * sizeof(int), 0));
    OK(cudaMalloc(&stored, sizeof *stored));
    for (int *words : all) memset(words, 0, WORDS * sizeof(int));
    for (int *words : all) {
        OK(cudaMemcpy(stored, &words, sizeof words, cudaMemcpyHostToDevice));
        for (int turn = 0; turn < 4; turn++) {
            size_t before = *moved;
            int at = turn * 1000000;
            words[at + 1] = 5;
            bump<<<1, 1>>>(words, at);
            bump_stored<<<1, 1>>>(stored, at);
            OK(cudaDeviceSynchronize());
            CHECK_EQ(words[at], 6);
            if (turn) CHECK(*moved > before && *moved - before < 1 << 19);
        }
    }
    return pass();
}
