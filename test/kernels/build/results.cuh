// Where the kernels of these tests leave their results.
#pragma once

#include "check.h"

#include <initializer_list>

static inline int *zeroed_results() {
    int *out;
    OK(cudaMallocManaged(&out, 256 * sizeof(int)));
    OK(cudaMemset(out, 0, 256 * sizeof(int)));
    OK(cudaDeviceSynchronize());
    return out;
}

// Waits for the launches so far, and compares the first results.
#define EXPECT(out, ...)                                                                           \
    do {                                                                                           \
        OK(cudaGetLastError());                                                                    \
        OK(cudaDeviceSynchronize());                                                               \
        int index_ = 0;                                                                            \
        for (int value_ : {__VA_ARGS__}) {                                                         \
            if (out[index_] != value_)                                                             \
                FAIL("result %d is %d, want %d", index_, out[index_], value_);                     \
            index_++;                                                                              \
        }                                                                                          \
    } while (0)
