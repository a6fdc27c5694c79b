// A kernel, a parameter or a variable may have a name that OpenCL or its driver uses.
#include "check.h"

#include <initializer_list>

#define KERNEL(name)                                                                               \
    __global__ void name(int *global, int local) {                                                 \
        __shared__ int kernel[2];                                                                  \
        int constant = threadIdx.x, M = local + constant, get_local = 1 - constant;                \
        kernel[constant] = M;                                                                      \
        __syncthreads();                                                                           \
        global[constant] = kernel[get_local];                                                      \
    }

KERNEL(dot)
KERNEL(barrier)
namespace plain {
extern "C" {
KERNEL(step)
KERNEL(kernel_step)
KERNEL(float4)
KERNEL(cocl_barrier)
KERNEL(größe$)
}
} // namespace plain

// Its mangled name is that of OpenCL's own function.
__device__ float total;
__global__ void mix(float a, float b, float c) { total = a + b + c; }

int main() {
    int *out, got[2], base = 0;
    OK(cudaMalloc(&out, sizeof got));
    for (auto kernel : {dot, barrier, plain::step, plain::kernel_step, plain::float4,
                        plain::cocl_barrier, plain::größe$}) {
        kernel<<<1, 2>>>(out, base += 10);
        OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
        CHECK_EQ(got[0], base + 1);
        CHECK_EQ(got[1], base);
    }
    float sum;
    mix<<<1, 1>>>(1, 2, 4);
    OK(cudaMemcpyFromSymbol(&sum, total, sizeof sum));
    CHECK_EQ(sum, 7);
    return pass();
}
