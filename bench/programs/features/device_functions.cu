// What a kernel can call. Each feature is a loop that one thread runs, and that the host repeats.
#include "bench.h"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <mma.h>

namespace {

constexpr int TURNS = 64;

template <typename Feature> __global__ void apply(double *results, Feature feature) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    results[i] = feature(i);
}

template <typename Feature, typename Expected>
void measure_feature(const char *label, int n, Feature feature, Expected expected,
                     double tolerance = 0) {
    DeviceArray<double> results(n);
    measure(label, 4, [&] { apply<<<n / 256, 256>>>(results.data(), feature); });
    for (int i : samples(n)) expect_near(results.at(i), expected(i), tolerance);
}

// For a feature that the host can run as it is.
template <typename Feature>
void measure_plain(const char *label, int n, Feature feature, double tolerance = 0) {
    measure_feature(label, n, feature, feature, tolerance);
}

struct Recursion {
    __host__ __device__ static int fibonacci(int n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }
    __host__ __device__ int operator()(int i) const { return fibonacci(6 + i / 32 % 3); }
};

struct VirtualCalls {
    struct Step {
        __host__ __device__ virtual unsigned next(unsigned x) const { return x * 3 + 1; }
    };
    struct Other : Step {
        __host__ __device__ unsigned next(unsigned x) const override { return x ^ x >> 3; }
    };
    __host__ __device__ unsigned operator()(unsigned x) const {
        Step first;
        Other second;
        const Step *steps[] = {&first, &second};
        for (int turn = 0; turn < TURNS; turn++) x = steps[x >> 5 & 1]->next(x);
        return x;
    }
};

struct Heap {
    __host__ __device__ int operator()(int i) const {
        volatile int *block = (int *)malloc(16 + i % 4 * 16);
        if (!block) return -1;
        int value = (block[1] = i, block[1]);
        free((void *)block);
        return value;
    }
};

struct LocalArray {
    __host__ __device__ unsigned operator()(unsigned x) const {
        unsigned counts[32] = {};
        for (int turn = 0; turn < TURNS; turn++) counts[(x = x * 69069 + 1) >> 27] += turn;
        return counts[x >> 27];
    }
};

struct Division {
    __host__ __device__ double operator()(int i) const {
        uint64_t x = i * 0x9e3779b97f4a7c15u;
        for (int turn = 0; turn < TURNS; turn++) x += x / (i + turn + 1);
        return x >> 16;
    }
};

template <typename T> struct Maths {
    __host__ __device__ T operator()(int i) const {
        T x = T(i % 100) / 100, sum = 0;
        for (int turn = 0; turn < TURNS; turn++, x += T(0.03125))
            sum += exp(-x) + sin(x) * log(x + 1) + erf(x);
        return sum;
    }
};

struct FastMaths {
    __device__ float operator()(int i) const {
        float x = float(i % 100) / 100, sum = 0;
        for (int turn = 0; turn < TURNS; turn++, x += 0.03125f)
            sum += __expf(-x) + __sinf(x) * __logf(x + 1) + erff(x);
        return sum;
    }
};

template <typename Pair> struct Pairs {
    float one;
    __device__ float operator()(int i) const {
        Pair factor(one, one), sum(float(i % 64), 0.f);
        for (int turn = 0; turn < TURNS; turn++) sum = __hfma2(sum, factor, factor);
        return __low2float(sum) + __high2float(sum);
    }
};

struct ByteProducts {
    __device__ int operator()(int i) const {
        int sum = 0;
        for (int turn = 0; turn < TURNS; turn++) sum = __dp4a(i % 64 + turn, 0x01010102, sum);
        return sum;
    }
};

struct TileSums {
    __device__ int operator()(int i) const {
        namespace cg = cooperative_groups;
        auto tile = cg::tiled_partition<16>(cg::this_thread_block());
        int sum = 0;
        for (int turn = 0; turn < TURNS; turn++)
            sum += cg::reduce(tile, i % 16 + turn, cg::plus<int>());
        return sum;
    }
};

struct Votes {
    __device__ int operator()(int i) const {
        int sum = 0;
        for (int turn = 0; turn < TURNS; turn++)
            sum += __popc(__ballot_sync(~0u, (i + turn) % 2)) +
                   __popc(__match_any_sync(~0u, (i + turn) % 4));
        return sum;
    }
};

template <typename T> struct SharedAtomics {
    __device__ T operator()(int i) const {
        __shared__ T bins[256];
        bins[threadIdx.x] = 0;
        __syncthreads();
        for (int turn = 0; turn < TURNS; turn++) atomicAdd(&bins[(i * 7 + turn) % 256], T(1));
        __syncthreads();
        return bins[threadIdx.x];
    }
};

struct MatrixProducts {
    __device__ float operator()(int i) const {
        using namespace nvcuda::wmma;
        fragment<matrix_a, 16, 16, 16, half, row_major> a;
        fragment<matrix_b, 16, 16, 16, half, col_major> b;
        fragment<accumulator, 16, 16, 16, float> sums;
        fill_fragment(a, float(i / 32 % 4));
        fill_fragment(b, 1.f);
        fill_fragment(sums, 0.f);
        for (int turn = 0; turn < TURNS / 8; turn++) mma_sync(sums, a, b, sums);
        return sums.x[0];
    }
};

__constant__ int weights[TURNS];

struct Constants {
    __device__ int operator()(int i) const {
        int sum = 0;
        for (int turn = 0; turn < TURNS; turn++) sum += weights[turn] * (i % 64 ^ turn);
        return sum;
    }
};

template <typename T> __global__ void add_atomically(T *bins) {
    atomicAdd(&bins[(blockIdx.x * blockDim.x + threadIdx.x) % 1024], T(1));
}

template <typename T> void measure_global_atomics(const char *label, int n) {
    DeviceArray<T> bins(1024);
    measure(label, 4, [&] {
        bins.clear();
        add_atomically<<<n / 256, 256>>>(bins.data());
    });
    for (T count : bins.read()) expect_equal(count, n / 1024);
}

} // namespace

BENCHMARK(device_functions) {
    int n = scaled(2 << 20), series = TURNS * (TURNS - 1) / 2;
    measure_plain("recursion", n, Recursion());
    measure_plain("virtual_calls", n, VirtualCalls());
    measure_plain("heap", scaled(4096), Heap());
    measure_plain("local_array", n, LocalArray());
    measure_plain("long_division", n, Division());
    measure_plain("float_maths", n, Maths<float>(), 1e-5);
    measure_plain("double_maths", n, Maths<double>(), 1e-12);
    measure_feature("fast_maths", n, FastMaths(), Maths<float>(), 1e-4);
    auto pair_sum = [](int i) { return i % 64 + 2 * TURNS; };
    measure_feature("half_pairs", n, Pairs<half2>{1}, pair_sum);
    measure_feature("bfloat_pairs", n, Pairs<nv_bfloat162>{1}, pair_sum);
    measure_feature("byte_products", n, ByteProducts(),
                    [&](int i) { return 2 * (i % 64 * TURNS + series); });
    measure_feature("tile_sums", n, TileSums(), [&](int) { return 120 * TURNS + 16 * series; });
    measure_feature("votes", n, Votes(), [](int) { return 24 * TURNS; });
    measure_feature("shared_atomics", n, SharedAtomics<int>(), [](int) { return TURNS; });
    measure_feature("shared_float_atomics", n, SharedAtomics<float>(), [](int) { return TURNS; });
    measure_feature("matrix_products", n, MatrixProducts(),
                    [](int i) { return i / 32 % 4 * 2 * TURNS; });
    std::vector<int> ones(TURNS, 1);
    expect_success(cudaMemcpyToSymbol(weights, ones.data(), sizeof weights));
    measure_feature("constant_memory", n, Constants(), [&](int) { return series; });
    measure_global_atomics<float>("float_atomics", n);
    measure_global_atomics<double>("double_atomics", n);
    measure_global_atomics<unsigned long long>("long_atomics", n);
}
