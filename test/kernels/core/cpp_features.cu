// C++ works in device code, and names never collide: not between overloads or namespaces, not when
// they differ only after 200 characters, and not with words that other languages reserve.
#include "check.h"

namespace north {
static __global__ void mark(int *out) { *out = 1; }
} // namespace north
namespace south {
static __global__ void mark(int *out) { *out = 2; }
} // namespace south
namespace {
__global__ void overloaded(int *out, int x) { *out = x; }
__global__ void overloaded(int *out, float x) { *out = (int)(x * 100); }
} // namespace

#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)
#define TWICE(a) JOIN(a, a)
#define LONG(ending) JOIN(TWICE(TWICE(TWICE(a_rather_long_common_prefix_))), ending)
__device__ __noinline__ int LONG(add)(int x) { return x + 10; }
__device__ __noinline__ int LONG(sub)(int x) { return x - 10; }
__global__ void LONG(one)(int *out, int x) { *out = LONG(add)(x); }
__global__ void LONG(two)(int *out, int x) { *out = LONG(sub)(x); }

struct image2d_t {
    int read_only, write_only;
};
__device__ int constant = 4;
extern "C" __device__ __noinline__ int get_global_id(int uchar) { return uchar + 40; }
extern "C" __device__ __noinline__ int barrier(int event_t) { return 2 * event_t; }
extern "C" __global__ void kernel(int *global, int half, image2d_t sampler_t) {
    __shared__ int local[2];
    local[threadIdx.x] = half + threadIdx.x;
    __syncthreads();
    if (threadIdx.x == 0)
        *global = barrier(get_global_id(local[1])) + constant * sampler_t.write_only;
}

__host__ __device__ constexpr int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
template <int N, bool Negate> __global__ void specialised(int *out) {
    constexpr int value = factorial(N);
    if constexpr (Negate)
        *out = -value;
    else
        *out = value;
}

struct Logged {
    int &log, digit;
    __device__ Logged(int &to, int d) : log(to), digit(d) { log = log * 10 + digit; }
    __device__ ~Logged() { log = log * 10 + digit + 5; }
};
template <class A, class B> struct Pair {
    A first;
    B second;
    __device__ Pair operator+(const Pair &o) const { return {first + o.first, second + o.second}; }
};
template <class... T> __device__ int sum(T... values) { return (values + ...); }
__device__ int &larger(int &a, int &b) { return a > b ? a : b; }
__device__ int kind(int) { return 1; }
__device__ int kind(double) { return 2; }
template <class T> __device__ int kind(T *, int fallback = 3) { return fallback; }

__global__ void language(int *out, int x) {
    int log = 0, a = x, b = 2 * x;
    { Logged outer(log, 1), inner(log, 2); }
    out[0] = log;
    larger(a, b) += 100;
    out[1] = b - a;
    auto counter = [count = x, &a]() mutable { return a += ++count; };
    counter();
    counter();
    out[2] = a;
    auto twice = [](auto f, auto value) { return f(f(value)); };
    out[3] = twice([=](int y) { return y * x + 1; }, 2);
    auto [whole, part] = Pair<int, float>{x, 0.25f} + Pair<int, float>{1, 0.5f};
    out[4] = sum(whole, (int)(part * 100), 1000);
    out[5] = kind('c') * 100 + kind(1.0f) * 10 + kind(out);
    int Pair<int, int>::*member = x > 2 ? &Pair<int, int>::second : &Pair<int, int>::first;
    Pair<int, int> pair = {8, 9};
    out[6] = pair.*member;
}

int main() {
    const int want[16] = {1, 2, 7, 250, 15, -5, 114, 120, -24, 1276, 103, 12, 22, 1079, 123, 9};
    int got[16], *out;
    OK(cudaMalloc(&out, sizeof got));
    north::mark<<<1, 1>>>(out);
    south::mark<<<1, 1>>>(out + 1);
    overloaded<<<1, 1>>>(out + 2, 7);
    overloaded<<<1, 1>>>(out + 3, 2.5f);
    LONG(one)<<<1, 1>>>(out + 4, 5);
    LONG(two)<<<1, 1>>>(out + 5, 5);
    kernel<<<1, 2>>>(out + 6, 10, image2d_t{1, 3});
    specialised<5, false><<<1, 1>>>(out + 7);
    specialised<4, true><<<1, 1>>>(out + 8);
    language<<<1, 1>>>(out + 9, 3);
    OK(cudaGetLastError());
    OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    for (int i = 0; i < 16; i++) CHECK_EQ(got[i], want[i]);
    return pass();
}
