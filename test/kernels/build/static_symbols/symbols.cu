// Compiled twice, with OWN as 1 and as 2.
#include "check.h"

struct Pair {
    short a;
    double b;
};

__device__ const int limit = 75 + OWN;
__device__ constexpr int primes[4] = {2, 3, 5, 7};
__constant__ const float gain[2] = {0.5f, OWN};
__device__ constexpr Pair pairs[2] = {{1, 2}, {3, 4}};
static __constant__ int factor;        // the host names it only below the kernel
static __constant__ int host_set = 1;  // only the host pass sees it named
static __device__ int untouched = OWN; // no kernel names it
static __device__ int by_address;
static __managed__ int total = 10 * OWN;
namespace {
__device__ int unnamed[3];
}
inline __device__ int everywhere = 6;
template <typename T> __device__ const T unit = 8;
#if OWN == 1
extern __device__ const int exported = 9;
#endif

static const void *const address_taken = &by_address;

static __global__ void use(int *out, int i) {
    out[0] = factor + host_set + unnamed[2] + by_address;
    out[1] = limit + primes[i] + (int)gain[i];
    total += OWN;
}

static __host__ __device__ void set_on_host(int value) {
#ifndef __CUDA_ARCH__
    OK(cudaMemcpyToSymbol(host_set, &value, sizeof value));
    OK(cudaMemcpyToSymbol(unnamed, &value, sizeof value, 2 * sizeof value));
    OK(cudaMemcpyFromSymbol(&value, untouched, sizeof value));
    CHECK_EQ(value, OWN);
#endif
}

static __host__ __device__ double look_up(int i) { return primes[i] + pairs[i].b; }

template <typename T> static T fetch(const T &symbol) {
    T value;
    OK(cudaMemcpyFromSymbol(&value, symbol, sizeof value));
    return value;
}

void CHECK_FILE(int *out, bool launches) {
    if (!launches) {
        int own = OWN;
        OK(cudaMemcpyToSymbol(factor, &own, sizeof own));
        OK(cudaMemcpyToSymbol(address_taken, &own, sizeof own));
        set_on_host(100 * OWN);
        return;
    }
    use<<<1, 1>>>(out, 1);
    OK(cudaDeviceSynchronize());
    CHECK_EQ(out[0], 202 * OWN);
    CHECK_EQ(out[1], 78 + 2 * OWN);
    CHECK_EQ(total, 11 * OWN);
    CHECK_EQ(fetch(limit), 75 + OWN);
    CHECK_EQ(fetch(everywhere), 6);
    CHECK_EQ(fetch(unit<int>), 8);
    CHECK_EQ(look_up(launches), 7);
    int table[4];
    float gains[2];
    size_t size;
    OK(cudaMemcpyFromSymbol(table, primes, sizeof table));
    OK(cudaMemcpyFromSymbol(gains, gain, sizeof gains));
    OK(cudaGetSymbolSize(&size, pairs));
    CHECK(table[3] == 7 && gains[1] == OWN && size == sizeof pairs);
#if OWN == 1
    CHECK_EQ(fetch(exported), 9);
#endif
}

#if OWN == 2
void first(int *out, bool launches);

int main() {
    int *out;
    OK(cudaMallocManaged(&out, 2 * sizeof(int)));
    for (int launches = 0; launches < 2; launches++) {
        first(out, launches);
        second(out, launches);
    }
    return pass();
}
#endif
