// The standard traits see a __device__ operator(), as CUB needs, and std::swap can still be
// specialised and used on types that only the host has.
#include "check.h"
#include <string>
#include <type_traits>
#include <utility>

struct Halve {
    __device__ double operator()(int x) const { return x / 2.0; }
};

struct HostOnly {
    char operator()(int) const { return 0; }
};

static_assert(std::is_same_v<std::invoke_result_t<Halve, int>, double>);
static_assert(std::is_same_v<std::result_of_t<Halve(int)>, double>);
static_assert(std::is_same_v<std::invoke_result_t<HostOnly, int>, char>);
static_assert(std::is_invocable_r_v<float, Halve, int>);
static_assert(!std::is_invocable_v<Halve, int *>);

struct Marked {
    int swaps;
};

template <> void std::swap(Marked &a, Marked &) noexcept { a.swaps++; }

template <class Functor> __global__ void apply(Functor functor, double *out) {
    std::invoke_result_t<Functor, int> result = functor(5);
    *out = result;
}

int main() {
    double *out, got;
    OK(cudaMalloc(&out, sizeof got));
    apply<<<1, 1>>>(Halve(), out);
    OK(cudaMemcpy(&got, out, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(got == 2.5);

    Marked a = {0}, b = {0};
    std::swap(a, b);
    CHECK_EQ(a.swaps, 1);
    std::pair<std::string, int> left("left", 1), right("right", 2);
    std::swap(left.first, right.first);
    CHECK(left.first == "right");
    return pass();
}
