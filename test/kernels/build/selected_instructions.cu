// flags: -arch=sm_90
// Instructions and device functions that applications select by architecture.
#include "results.cuh"

#include <cuda_fp16.h>
#include <mma.h>

// The device functions of programmatic dependent launch. In an ordinary launch they do nothing.
namespace dependent_launch_functions {
__global__ void increment(int *value) {
    cudaGridDependencySynchronize();
    *value += 1;
    cudaTriggerProgrammaticLaunchCompletion();
}

void check() {
    int *value;
    OK(cudaMallocManaged(&value, sizeof(int)));
    *value = 0;
    for (int i = 0; i < 3; i++) increment<<<1, 1>>>(value);
    OK(cudaDeviceSynchronize());
    CHECK_EQ(*value, 3);
}
} // namespace dependent_launch_functions

// The barrier in shared memory that cuda::barrier and cuda::pipeline use from sm_80 up.
namespace mbarrier {
__global__ void reverse(int *out) {
    __shared__ unsigned long long barrier;
    __shared__ int values[64];
    const unsigned address = (unsigned)__cvta_generic_to_shared(&barrier);
    if (threadIdx.x == 0)
        asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(address), "r"(64) : "memory");
    __syncthreads();
    values[threadIdx.x] = threadIdx.x;
    unsigned long long token;
    asm volatile("mbarrier.arrive.shared.b64 %0, [%1];" : "=l"(token) : "r"(address) : "memory");
    for (int done = 0; !done;)
        asm volatile(
            "{ .reg .pred p; mbarrier.test_wait.shared.b64 p, [%1], %2; selp.b32 %0, 1, 0, p; }"
            : "=r"(done)
            : "r"(address), "l"(token)
            : "memory");
    out[threadIdx.x] = values[63 - threadIdx.x];
    __syncthreads();
    if (threadIdx.x == 0) asm volatile("mbarrier.inval.shared.b64 [%0];" ::"r"(address) : "memory");
}

void check() {
    int *out;
    OK(cudaMallocManaged(&out, 64 * sizeof(int)));
    reverse<<<1, 64>>>(out);
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < 64; i++) CHECK_EQ(out[i], 63 - i);
}
} // namespace mbarrier

// Volta's matrix instruction, which libraries choose when __CUDA_ARCH__ is 700. A warp computes
// four separate 8x8x4 products, each in lanes 4q..4q+3 and 16+4q..16+4q+3.
namespace mma_m8n8k4_halves {
__host__ __device__ int a_at(int q, int row, int k) { return (q + row + 2 * k) % 5 - 2; }
__host__ __device__ int b_at(int q, int k, int column) { return (q + 3 * column + k) % 4 - 1; }

__device__ unsigned pack(int low, int high) {
    return __half_as_ushort(__int2half_rn(low)) | (unsigned)__half_as_ushort(__int2half_rn(high))
                                                      << 16;
}

__global__ void multiply(float *wide, float *narrow) {
    const int lane = threadIdx.x, q = lane / 4 % 4, upper = lane / 16 * 4, own = lane % 4 + upper;
    const unsigned a0 = pack(a_at(q, own, 0), a_at(q, own, 1));
    const unsigned a1 = pack(a_at(q, own, 2), a_at(q, own, 3));

    // B by columns, with sums in floats.
    unsigned b0 = pack(b_at(q, 0, own), b_at(q, 1, own)),
             b1 = pack(b_at(q, 2, own), b_at(q, 3, own));
    float d[8] = {};
    asm("mma.sync.aligned.m8n8k4.row.col.f32.f16.f16.f32 {%0,%1,%2,%3,%4,%5,%6,%7}, {%8,%9}, "
        "{%10,%11}, {%0,%1,%2,%3,%4,%5,%6,%7};"
        : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3]), "+f"(d[4]), "+f"(d[5]), "+f"(d[6]),
          "+f"(d[7])
        : "r"(a0), "r"(a1), "r"(b0), "r"(b1));
    for (int i = 0; i < 8; i++)
        wide[q * 64 + ((lane & 1) + (i & 2) + upper) * 8 + (i & 4) + (lane & 2) + (i & 1)] = d[i];

    // B by rows, with sums in halves.
    b0 = pack(b_at(q, lane % 4, upper), b_at(q, lane % 4, upper + 1));
    b1 = pack(b_at(q, lane % 4, upper + 2), b_at(q, lane % 4, upper + 3));
    unsigned h[4] = {};
    asm("mma.sync.aligned.m8n8k4.row.row.f16.f16.f16.f16 {%0,%1,%2,%3}, {%4,%5}, {%6,%7}, "
        "{%0,%1,%2,%3};"
        : "+r"(h[0]), "+r"(h[1]), "+r"(h[2]), "+r"(h[3])
        : "r"(a0), "r"(a1), "r"(b0), "r"(b1));
    for (int i = 0; i < 8; i++)
        narrow[q * 64 + own * 8 + i] = __half2float(__ushort_as_half(h[i / 2] >> i % 2 * 16));
}

void check() {
    float *out;
    OK(cudaMallocManaged(&out, 512 * sizeof(float)));
    multiply<<<1, 32>>>(out, out + 256);
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < 256; i++) {
        int want = 0;
        for (int k = 0; k < 4; k++) want += a_at(i / 64, i / 8 % 8, k) * b_at(i / 64, k, i % 8);
        CHECK_NEAR(out[i], want, 0);
        CHECK_NEAR(out[256 + i], want, 0);
    }
}
} // namespace mma_m8n8k4_halves

// movmatrix transposes an 8x8 matrix of 16-bit values, of which lane 4r + c holds columns 2c and
// 2c + 1 of row r.
namespace movmatrix {
__global__ void transpose(unsigned *out) {
    const unsigned first = 2 * threadIdx.x, pair = first | (first + 1) << 16;
    asm("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(out[threadIdx.x]) : "r"(pair));
}

void check() {
    unsigned short *out;
    OK(cudaMallocManaged(&out, 64 * sizeof *out));
    transpose<<<1, 32>>>((unsigned *)out);
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < 64; i++) CHECK_EQ(out[i], i % 8 * 8 + i / 8);
}
} // namespace movmatrix

// The "C" constraint pastes a constant string into inline PTX.
namespace ptx_string_operand {
template <bool UP> struct Mode;
template <> struct Mode<true> { static constexpr const char text[] = ".rpi"; };
template <> struct Mode<false> { static constexpr const char text[] = ".rmi"; };
template <bool UP> __device__ int rounded(float x) {
    int result;
    asm("cvt%1.s32.f32 %0, %2;" : "=r"(result) : "C"(Mode<UP>::text), "f"(x));
    return result;
}

__global__ void use(int *out, float x) {
    out[0] = rounded<true>(x);
    out[1] = rounded<false>(x);
}

void check() {
    int *out = zeroed_results();
    use<<<1, 1>>>(out, 2.5f);
    OK(cudaGetLastError());
    OK(cudaDeviceSynchronize());
    CHECK_EQ(out[0], 3);
    CHECK_EQ(out[1], 2);
}
} // namespace ptx_string_operand

// Inline PTX's wmma instructions load, multiply and store 16 by 16 matrices.
namespace ptx_wmma {
#define EIGHT(c, v) c(v[0]), c(v[1]), c(v[2]), c(v[3]), c(v[4]), c(v[5]), c(v[6]), c(v[7])

__global__ void multiply(const half *a, const half *b, float *c) {
    unsigned x[8], y[8];
    float z[8] = {};
    asm volatile("wmma.load.a.sync.aligned.row.m16n16k16.f16 {%0,%1,%2,%3,%4,%5,%6,%7}, [%8], 16;"
                 : EIGHT("=r", x)
                 : "l"(a)
                 : "memory");
    asm volatile("wmma.load.b.sync.aligned.row.m16n16k16.f16 {%0,%1,%2,%3,%4,%5,%6,%7}, [%8], 16;"
                 : EIGHT("=r", y)
                 : "l"(b)
                 : "memory");
    asm volatile("wmma.mma.sync.aligned.row.row.m16n16k16.f32.f32 {%0,%1,%2,%3,%4,%5,%6,%7}, "
                 "{%8,%9,%10,%11,%12,%13,%14,%15}, {%16,%17,%18,%19,%20,%21,%22,%23}, "
                 "{%0,%1,%2,%3,%4,%5,%6,%7};"
                 : EIGHT("+f", z)
                 : EIGHT("r", x), EIGHT("r", y));
    asm volatile("wmma.store.d.sync.aligned.row.m16n16k16.f32 [%8], {%0,%1,%2,%3,%4,%5,%6,%7}, 16;"
                 :
                 : EIGHT("f", z), "l"(c)
                 : "memory");
}

void check() {
    half *a, *b;
    float *c;
    OK(cudaMallocManaged(&a, 256 * sizeof(half)));
    OK(cudaMallocManaged(&b, 256 * sizeof(half)));
    OK(cudaMallocManaged(&c, 256 * sizeof(float)));
    for (int i = 0; i < 256; i++) a[i] = __float2half(i % 5), b[i] = __float2half(i % 7);
    multiply<<<1, 32>>>(a, b, c);
    OK(cudaGetLastError());
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < 256; i++) {
        int want = 0;
        for (int k = 0; k < 16; k++) want += (i / 16 * 16 + k) % 5 * ((k * 16 + i % 16) % 7);
        CHECK_NEAR(c[i], want, 0);
    }
}
} // namespace ptx_wmma

// Header libraries name the 4-bit and 1-bit fragments in templates that no kernel instantiates.
// They hide them below sm_75, but not from the host pass.
namespace wmma_experimental_names {
using namespace nvcuda;

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 750
template <int bits, bool sign> struct Element;
template <> struct Element<4, true> { using type = wmma::experimental::precision::s4; };
template <> struct Element<4, false> { using type = wmma::experimental::precision::u4; };
template <> struct Element<1, false> { using type = wmma::experimental::precision::b1; };

template <class Sum, class A, class B> __device__ void count_differences(Sum &sum, A &a, B &b) {
    wmma::bmma_sync(sum, a, b, sum, wmma::experimental::bmmaBitOpXOR,
                    wmma::experimental::bmmaAccumulateOpPOPC);
}
#endif

void check() { return; }
} // namespace wmma_experimental_names

int main() {
    dependent_launch_functions::check();
    mbarrier::check();
    mma_m8n8k4_halves::check();
    movmatrix::check();
    ptx_string_operand::check();
    ptx_wmma::check();
    wmma_experimental_names::check();
    return pass();
}
