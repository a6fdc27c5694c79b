#include "check.h"
#include <thrust/adjacent_difference.h>
#include <thrust/execution_policy.h>
#include <thrust/fill.h>
#include <thrust/functional.h>

static_assert(THRUST_MAJOR_VERSION == 1 && __cplusplus == 201402L, "the program's choice");

struct Gap : thrust::binary_function<int, int, int> {
    __host__ __device__ int operator()(int a, int b) const { return a - b; }
};

__global__ void fill(int *cells) { thrust::fill_n(thrust::device, cells, 2, 9); }

int main() {
    int *squares;
    OK(cudaMallocManaged(&squares, 10 * sizeof(int)));
    for (int i = 0; i < 8; i++) squares[i] = i * i;
    thrust::adjacent_difference(thrust::device, squares, squares + 8, squares, Gap());
    fill<<<1, 1>>>(squares + 8);
    OK(cudaDeviceSynchronize());
    for (int i = 1; i < 10; i++) CHECK_EQ(squares[i], i < 8 ? 2 * i - 1 : 9);
    return pass();
}
