// What the tests of CUB's device-wide algorithms share.
#pragma once

#include "check.h"
#include <vector>

typedef std::vector<int> Host;

// Calls an algorithm once to size its scratch space and once to run.
template <class Call> void with_scratch(Call call) {
    void *scratch = nullptr;
    size_t bytes = 0;
    OK(call(scratch, bytes));
    OK(cudaMalloc(&scratch, bytes));
    OK(call(scratch, bytes));
    OK(cudaDeviceSynchronize());
    OK(cudaFree(scratch));
}

static Host download(const int *from, size_t n) {
    Host to(n);
    OK(cudaMemcpy(to.data(), from, n * sizeof(int), cudaMemcpyDeviceToHost));
    return to;
}
