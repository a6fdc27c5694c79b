// flags: -std=c++14 -O0
// labels: slow
// Before C++17 CUB's constants have no definitions, so its logging must not take their addresses.
#include "check.h"
#include <thrust/adjacent_difference.h>
#include <thrust/execution_policy.h>

int main() {
    int *squares;
    OK(cudaMallocManaged(&squares, 8 * sizeof(int)));
    for (int i = 0; i < 8; i++) squares[i] = i * i;
    thrust::adjacent_difference(thrust::device, squares, squares + 8, squares);
    OK(cudaDeviceSynchronize());
    for (int i = 1; i < 8; i++) CHECK_EQ(squares[i], 2 * i - 1);
    return pass();
}
