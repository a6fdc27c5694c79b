// What the checks' host code shares: arrays that have a copy on the device, and comparisons.
#pragma once

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "checks.h"

typedef unsigned long long Wide;
constexpr unsigned all_lanes = ~0U;

inline void require(cudaError_t status) {
    if (status != cudaSuccess) fail("%s", cudaGetErrorString(status));
}

// Both copies start as zeros. `at` gives the host's, and a kernel that is passed the array gets the
// device's.
template <class Type> class Array {
  public:
    explicit Array(size_t count) : bytes(count * sizeof(Type)), host((Type *)calloc(1, bytes)) {
        if (!host) fail("the host is out of memory");
        require(cudaMalloc(&device, bytes));
        require(cudaMemset(device, 0, bytes));
    }
    Array(const Array &) = delete;
    ~Array() {
        cudaFree(device);
        free(host);
    }

    Type &at(size_t index) { return host[index]; }
    operator Type *() { return device; }
    void send() { require(cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice)); }
    void fetch() {
        require(cudaGetLastError());
        require(cudaMemcpy(host, device, bytes, cudaMemcpyDeviceToHost));
    }

  private:
    size_t bytes;
    Type *host, *device = nullptr;
};

template <class To, class From> __host__ __device__ inline To bits_as(From from) {
    To to;
    memcpy((void *)&to, &from, sizeof to);
    return to;
}

// Well-mixed bits, the same on both sides.
__host__ __device__ inline unsigned mixed(unsigned number) {
    number = (number + 1) * 0x9e3779b1U;
    number = (number ^ number >> 15) * 0x85ebca6bU;
    return number ^ number >> 13;
}

inline void expect(const char *what, unsigned index, Wide got, Wide wanted) {
    if (got != wanted) fail("%s %u is %#llx, not %#llx", what, index, got, wanted);
}

// By bits, so that the sign of a zero counts.
inline void expect_real(const char *what, unsigned index, double got, double wanted) {
    if (bits_as<Wide>(got) != bits_as<Wide>(wanted))
        fail("%s %u is %a, not %a", what, index, got, wanted);
}

inline void expect_near(const char *what, double input, double got, double wanted, double bound) {
    if (!(fabs(got - wanted) <= bound)) fail("%s of %a is %a, not %a", what, input, got, wanted);
}
