// A file that is large enough to be translated in batches, and stored in several packs. Kernels of
// different batches must agree on the variables that they share, the hidden ones too.
#include "check.h"

#include <utility>

enum { KERNELS = 320 };

__constant__ int scale = 3;
__managed__ int managed;
static __device__ const int primes[] = {2, 3, 5, 7};

__device__ int &counter() {
    static int count = 10;
    return count;
}

// It counts as a great many instructions until it has been inlined and folded.
template <int DEPTH> __device__ int heavy(int x) { return heavy<DEPTH - 1>(heavy<DEPTH - 1>(x)); }
template <> __device__ int heavy<0>(int x) { return x; }

struct Results {
    const int *tables[2];
    int counts[2], is_constant[2], numbers[KERNELS];
};

template <int WHICH> __global__ void share(Results *results, int index) {
    results->tables[WHICH] = primes + heavy<16>(index);
    results->counts[WHICH] = counter() += primes[index] * scale;
    results->is_constant[WHICH] = __isConstant(&scale) && !__isConstant(&counter());
    managed += WHICH + 1;
}

template <int WHICH> __global__ void number(Results *results) { results->numbers[WHICH] = WHICH; }

template <int... WHICH> void launch_ends(Results *results, std::integer_sequence<int, WHICH...>) {
    void (*const kernels[])(Results *) = {number<WHICH>...};
    kernels[KERNELS - 1]<<<1, 1>>>(results);
    kernels[3]<<<1, 1>>>(results);
}

int main() {
    Results *results;
    OK(cudaMallocManaged(&results, sizeof *results));
    share<0><<<1, 1>>>(results, 2);
    share<1><<<1, 1>>>(results, 2);
    launch_ends(results, std::make_integer_sequence<int, KERNELS>());
    OK(cudaDeviceSynchronize());
    CHECK(results->tables[0] == results->tables[1]);
    CHECK_EQ(results->counts[0], 25);
    CHECK_EQ(results->counts[1], 40);
    CHECK(results->is_constant[0] && results->is_constant[1]);
    CHECK_EQ(managed, 3);
    CHECK_EQ(results->numbers[3], 3);
    CHECK_EQ(results->numbers[KERNELS - 1], KERNELS - 1);
    return pass();
}
