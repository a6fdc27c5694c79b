// Spellings and habits that nvcc accepts: spaced chevrons, implicit headers, unqualified host
// min and max, narrowing into dim3, and execution spaces left off a definition.

// Nothing is included above this point.
__global__ void roots(float *out) {
    out[threadIdx.x] = sqrtf(threadIdx.x * threadIdx.x) + fabsf(-1.0f) + min(threadIdx.x, 2u);
}

static double without_includes(size_t count) {
    char *bytes = (char *)malloc(count);
    memset(bytes, 3, count);
    double result = pow(2.0, bytes[count - 1]) + floor(M_PI) + abs(INT_MAX % 10 - 11);
    free(bytes);
    return result;
}

#include <memory>
#include <string>

#include "check.h"

#if !defined(__CUDACC__) || !defined(__NVCC__) || __CUDACC_VER_MAJOR__ < 11
#error "the compiler identifies itself as nvcc"
#endif
static_assert(CUDART_VERSION / 1000 == __CUDACC_VER_MAJOR__, "the versions agree");

struct __align__(16) Triple {
    int x, y, z;
};
static_assert(sizeof(Triple) == 16 && alignof(Triple) == 16, "__align__ pads and aligns");

__host__ __device__ int side() {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 500
    return 1;
#else
    return 2;
#endif
}

struct Counter {
    int value;
    __host__ __device__ int doubled() const;
};
int Counter::doubled() const { return 2 * value; }

__host__ __device__ int tripled(int value);
int tripled(int value) { return 3 * value; }

__device__ __noinline__ int total(Triple triple) { return triple.x + triple.y + triple.z; }
__forceinline__ __device__ int successor(int value) { return value + 1; }

template <typename T> struct Box { T content; };

template <typename T, int STEPS> __global__ void __launch_bounds__(64, 2)
    gather(int *__restrict__ out, T box) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, sum = 0;
#pragma unroll
    for (int step = 0; step < STEPS; step++) sum += step;
#pragma unroll 2
    for (int step = 0; step < i; step++) sum += 2;
#pragma unroll(STEPS / 2)
    for (int step = 0; step < STEPS; step++) sum = successor(sum);
    out[i] = sum + total(box.content) + Counter{i}.doubled() + tripled(i) + 1000 * side();
}

int main(int argc, char **) {
    CHECK_NEAR(without_includes(10), 15, 1e-12);
    CHECK_EQ(side(), 2);
    CHECK_EQ(Counter{4}.doubled() + tripled(5), 23);
    CHECK_EQ(min(3, -4), -4);
    CHECK_EQ(max(3u, 9), 9);
    CHECK_EQ(max(1ll << 40, 5ll), 1ll << 40);
    CHECK_NEAR(min(2.5f, 1.5), 1.5, 0);
    CHECK_NEAR(rsqrtf(4.0f), 0.5, 1e-6);
    // Spaced chevrons inside a string stay as they are.
    auto text = std::make_shared<std::string>("k << <1, 1 >> >()");
    CHECK_EQ(text->size(), 17);
    CHECK_EQ(text->find("<<<"), std::string::npos);

    float *floats, host_floats[8];
    OK(cudaMalloc(&floats, sizeof host_floats));
    // clang-format off
    roots << <1, 16 >> 1 >> >(floats);
    // clang-format on
    OK(cudaMemcpy(host_floats, floats, sizeof host_floats, cudaMemcpyDeviceToHost));
    for (int i = 0; i < 8; i++) CHECK_NEAR(host_floats[i], i + 1 + min(i, 2), 1e-6);

    int *ints, host_ints[64], blocks = argc + 1, threads = 32 * argc;
    dim3 grid{blocks}, block = {threads, 1, 1};
    OK(cudaMalloc(&ints, sizeof host_ints));
    // clang-format off
    gather<Box<Triple>, 4> << < grid, block >> > (ints, Box<Triple>{{100, 20, 3}});
    // clang-format on
    OK(cudaGetLastError());
    OK(cudaMemcpy(host_ints, ints, sizeof host_ints, cudaMemcpyDeviceToHost));
    for (int i = 0; i < 64; i++) CHECK_EQ(host_ints[i], 1133 + 7 * i);
    return pass();
}
