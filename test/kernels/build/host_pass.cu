// flags: -w --extended-lambda
// The host pass doesn't check the bodies of device functions, and host code may name one.
#include "results.cuh"

#define DEVICE __device__ __forceinline__
#define DEVICE_LAMBDA [=] __device__
#ifdef __CUDA_ARCH__
#define GIVE_UP(text) __trap()
#else
#define GIVE_UP(text) throw text
#endif

__device__ int checked(int x) {
    if (x < 0) GIVE_UP("negative");
    return x;
}

template <typename T> DEVICE T magnitude(T x) {
#if __CUDA_ARCH__ >= 530
#pragma unroll
    for (int i = 0; i < 1; i++) x = x < 0 ? -x : x;
#else
    static_assert(sizeof(T) == 0, "needs a newer device");
#endif
    return x;
}
struct Magnitude {
    template <typename T> __host__ __device__ T operator()(T x) const { return magnitude(x); }
};

template <typename T> __device__ auto same(T x) {
#ifndef __CUDA_ARCH__
    static_assert(sizeof(T) == 0, "is for devices");
#endif
    return x;
}

template <typename T> struct Modern {
#ifndef __CUDA_ARCH__
    static_assert(sizeof(T) == 0, "is for devices");
#endif
    T value;
};
template <typename T> __global__ void use(T *out, T x) {
    Modern<T> modern{x};
    out[0] = checked(modern.value);
    out[1] = Magnitude()(-x);
}
__global__ void copy(int *out) { out[1] = same(out[0]); }

__device__ long long lane(int);
static size_t lane_bytes() { return sizeof(decltype(lane(1))); }
__device__ long long lane(int) {
    int lane;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    return lane;
}
struct Halve {
    __device__ auto operator()(int x) const { return (short)(x / 2 + threadIdx.x); }
};
__device__ int seven() { return 7 + threadIdx.x; }
template <int (*get)()> __global__ void store(int *out) { *out = get(); }

// These run on both sides, but only the device takes the branch.
template <typename F> __host__ __device__ int call_if(bool wanted, F f) {
    return wanted ? f() : -1;
}
template <typename T> __host__ __device__ void count_if(bool wanted, T *count) {
    if (wanted) atomicAdd(count, 5);
}
template <typename F> __global__ void call(F f, int *out) {
    out[0] = call_if(true, f);
    count_if(true, out + 1);
}

int main() {
    int *out = zeroed_results();
    use<<<1, 1>>>(out, 8);
    CHECK_EQ(lane_bytes(), 8);
    CHECK_EQ(sizeof(Halve()(1)), 2);
    int (*address)() = seven;
    CHECK(address != nullptr);
    store<seven><<<1, 1>>>(out + 2);

    int base = 40;
    auto plain = [=] __device__() { return base + __popc(3); };
    auto from_macro = DEVICE_LAMBDA()->long { return base + __popc(7); };
    CHECK_EQ(call_if(false, plain) + call_if(false, from_macro), -2);
    count_if(false, &base);
    call<<<1, 1>>>(plain, out + 3);
    call<<<1, 1>>>(from_macro, out + 5);
    copy<<<1, 1>>>(out + 6);
    EXPECT(out, 8, 8, 7, 42, 5, 43, 5, 5);
    return pass();
}
