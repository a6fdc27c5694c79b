// flags: -arch=sm_90 --extended-lambda
// What applications take from a current libcu++.
#include "results.cuh"

#include <cuda/barrier>
#include <cuda/cmath>
#include <cuda/functional>
#include <cuda/std/optional>
#include <cuda/std/span>
#include <cuda/std/variant>

// libcu++'s <cuda/cmath> gives ceil_div on the host and in a kernel.
namespace cuda_ceil_div {
__global__ void use(int *out, int n) { out[0] = cuda::ceil_div(n, 8); }

void check() {
    int *out = zeroed_results();
    use<<<cuda::ceil_div(5, 32), 1>>>(out, 17);
    OK(cudaGetLastError());
    OK(cudaDeviceSynchronize());
    CHECK_EQ(out[0], 3);
}
} // namespace cuda_ceil_div

// Parts of libcu++ that come with CUDA 12.4, the version that __CUDACC_VER_MINOR__ promises.
namespace current_libcudacxx {
template <class F> __global__ void apply(cuda::std::span<int> values, F f) {
    cuda::std::optional<int> value = f(threadIdx.x);
    cuda::std::variant<float, int> either = *value;
    values[threadIdx.x] = cuda::std::get<int>(either);
}

void check() {
    int *values;
    OK(cudaMallocManaged(&values, 8 * sizeof(int)));
    apply<<<1, 8>>>(cuda::std::span<int>(values, 8),
                    cuda::proclaim_return_type<int>([] __device__(int i) { return i * i; }));
    OK(cudaDeviceSynchronize());
    CHECK_EQ(values[7], 49);
}
} // namespace current_libcudacxx

// libcu++'s proclaim_return_type wraps a device lambda, and another device lambda can call it.
namespace proclaim_return_type {
template <typename F> __global__ void call(F f, int *out) { *out = f(); }

void check() {
    int *out = zeroed_results();
    auto inner = cuda::proclaim_return_type<int>([] __device__() { return 20; });
    call<<<1, 1>>>(cuda::proclaim_return_type<int>([inner] __device__() { return inner() + 1; }),
                   out);
    OK(cudaGetLastError());
    OK(cudaDeviceSynchronize());
    CHECK_EQ(out[0], 21);
}
} // namespace proclaim_return_type

// A __shared__ cuda::barrier orders a block's writes when the program is built for sm_90.
namespace shared_barrier {
__global__ void reverse(int *out) {
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    __shared__ int cells[64];
    if (threadIdx.x == 0) init(&barrier, blockDim.x);
    __syncthreads();
    cells[threadIdx.x] = threadIdx.x;
    barrier.arrive_and_wait();
    out[threadIdx.x] = cells[63 - threadIdx.x];
}

void check() {
    int *out = zeroed_results();
    reverse<<<1, 64>>>(out);
    OK(cudaGetLastError());
    OK(cudaDeviceSynchronize());
    CHECK_EQ(out[0], 63);
    CHECK_EQ(out[1], 62);
}
} // namespace shared_barrier

int main() {
    cuda_ceil_div::check();
    current_libcudacxx::check();
    proclaim_return_type::check();
    shared_barrier::check();
    return pass();
}
