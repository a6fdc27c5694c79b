// Braced dimensions, launches through pointers, and device code that names a kernel.
#include "results.cuh"

__global__ void count(int *out) { atomicAdd(out, 1 + threadIdx.y + blockIdx.y); }
template <typename T> __global__ void store(T *out, T x) { *out = x; }

template <typename... A> void launch(const void *kernel, A... arguments) {
    reinterpret_cast<void (*)(A...)>(kernel)<<<1, 1>>>(arguments...);
}

template <typename T> struct Plan {
    void (*kernel)(T *, T);
    int threads;
    __host__ __device__ Plan() : kernel(store<T>), threads(32) {}
};

template <typename T> __host__ __device__ void assign(T *out) {
    auto kernel = &store<T>;
    (void)kernel;
#ifdef __CUDA_ARCH__
    *out = 7;
#else
    kernel<<<1, 1>>>(out, 6);
#endif
}

__global__ void clear(int *out) { *out = 0; }
__global__ void clear(float *out) { *out = 0; }
__device__ void *as_address(void (*kernel)(float *)) { return (void *)kernel; }

__global__ void describe(int *out) {
    out[0] = Plan<int>().threads;
    assign(out + 1);
    void *volatile address = (void *)count;
    out[2] = address != nullptr;
    void (*of_ints)(int *) = clear, (*deduced)(int *, int) = store;
    void (*of_floats)(float *) = static_cast<void (*)(float *)>(&clear);
    out[3] = (void *)of_ints != (void *)of_floats;
    out[4] = as_address(clear) == (void *)of_floats;
    out[5] = deduced == store<int>;
}

int main() {
    int *out = zeroed_results();
    unsigned rows = 2;
    count<<<{1, rows}, {4, 2, 1}>>>(out);
    launch((const void *)store<int>, out + 1, 14);
    Plan<int> plan;
    plan.kernel<<<1, {1}>>>(out + 2, 9);
    assign(out + 3);
    describe<<<1, 1>>>(out + 4);
    EXPECT(out, 32, 14, 9, 6, 32, 7, 1, 1, 1, 1);
    return pass();
}
