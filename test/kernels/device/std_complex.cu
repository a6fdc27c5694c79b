// std::complex multiplies and divides on the device as on the host, at the ends of the range too.
#include "check.h"
#include <complex>

template <class Number> __global__ void combine(Number *numbers) {
    Number *pair = numbers + 2 * threadIdx.x, a = pair[0], b = pair[1];
    pair[0] = a * b, pair[1] = a / b;
}

static void compare(double got, double want) {
    if (std::isfinite(want)) CHECK_NEAR(got, want, 1e-6);
    if (std::isinf(want)) CHECK(got == want);
}

template <class Real> void check_type() {
    typedef std::complex<Real> Number;
    const Real inf = INFINITY, nan = NAN;
    const Number given[][2] = {{{1, 2}, {3, -4}}, {{5, -6}, {7, 1}},    {{1e30f, 0}, {1e30f, 0}},
                               {{1, -2}, {0, 0}}, {{inf, nan}, {2, 3}}, {{2, 3}, {inf, inf}}};
    const int count = sizeof given / sizeof given[0];
    Number got[count][2], *numbers;
    OK(cudaMalloc(&numbers, sizeof given));
    OK(cudaMemcpy(numbers, given, sizeof given, cudaMemcpyHostToDevice));
    combine<<<1, count>>>(numbers);
    OK(cudaMemcpy(got, numbers, sizeof got, cudaMemcpyDeviceToHost));
    for (int i = 0; i < count; i++) {
        const Number want[2] = {given[i][0] * given[i][1], given[i][0] / given[i][1]};
        for (int j = 0; j < 2; j++) {
            compare(got[i][j].real(), want[j].real());
            compare(got[i][j].imag(), want[j].imag());
        }
    }
}

int main() {
    check_type<float>();
    check_type<double>();
    return pass();
}
