// The end of a generated file, after its table `cases`. It runs each kernel, on the device or in
// the host model, and prints a line: the kernel's seed and every word of its output. Given a seed,
// it skips the kernels before that one.
#pragma once

#include <stdio.h>
#include <stdlib.h>

constexpr u32 MOST_BLOCKS = 4;

struct Memory {
    u32 in[INPUTS];
    u64 out[MOST_BLOCKS * MOST_THREADS + 1];
    alignas(16) char scratch[MOST_BLOCKS * MOST_THREADS * SCRATCH_BYTES];
};

static Memory memory;

static Extra extra_for(const u32 *in) { return {7, in + 3, {-5, 300, 0, -32768, 91}}; }

#ifdef __CUDACC__
static void expect_success(cudaError_t status) {
    if (status == cudaSuccess) return;
    fprintf(stderr, "%s\n", cudaGetErrorString(status));
    exit(1);
}

template <typename T, size_t count> static T *to_device(const T (&array)[count]) {
    T *copy;
    expect_success(cudaMalloc(&copy, sizeof array));
    expect_success(cudaMemcpy(copy, array, sizeof array, cudaMemcpyHostToDevice));
    return copy;
}

static void run(const Case &test) {
    u32 *in = to_device(memory.in);
    u64 *out = to_device(memory.out);
    char *scratch = to_device(memory.scratch);
    test.kernel<<<test.grid, test.block>>>(in, out, scratch, test.seed, extra_for(in));
    expect_success(cudaGetLastError());
    expect_success(cudaMemcpy(memory.out, out, sizeof memory.out, cudaMemcpyDeviceToHost));
    cudaFree(in);
    cudaFree(out);
    cudaFree(scratch);
}
#else
static void run(const Case &test) {
    static const Case *current;
    current = &test;
    run_grid(test.grid, test.block, [] {
        current->kernel(memory.in, memory.out, memory.scratch, current->seed, extra_for(memory.in));
    });
}
#endif

int main(int argc, char **argv) {
    u32 first = argc > 1 ? (u32)strtoul(argv[1], nullptr, 10) : 0;
    for (const Case &test : cases) {
        if (test.seed < first) continue;
        memset(&memory, 0, sizeof memory);
        u64 state = test.seed;
        for (u32 &word : memory.in) {
            state = state * 6364136223846793005ull + 1442695040888963407ull;
            word = (u32)(state >> 32);
        }
        run(test);
        u32 threads = test.grid.x * test.grid.y * test.block.x * test.block.y * test.block.z;
        printf("%u", test.seed);
        for (u32 i = 0; i <= threads; i++) printf(" %llx", memory.out[i]);
        printf("\n");
        fflush(stdout);
    }
    return 0;
}
