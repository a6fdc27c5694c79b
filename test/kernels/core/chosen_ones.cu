// A choice between one and zero, as doubles or as their bits. Mesa makes it a conversion to double,
// and has crashed on that for a GPU with no doubles.
#include "check.h"

#include <math.h>

const long long ONE = 0x3ff0000000000000;

__global__ void choose(double *out, long long *bits, double quarter, long long one) {
    bool is_odd = threadIdx.x % 2;
    out += 4 * threadIdx.x, bits += 2 * threadIdx.x;
    out[0] = is_odd ? 1.0 : 0.0;
    out[1] = is_odd ? -0.0 : -1.0;
    out[2] = ceil(threadIdx.x * quarter);
    out[3] = exp(is_odd ? 0.0 : -4000 * quarter);
    bits[0] = is_odd ? ONE : 0;
    switch (one + threadIdx.x) {
    case ONE: bits[1] = threadIdx.x + 5; break;
    case ONE + 1: bits[1] = one / 3; break;
    case 7: bits[1] = one / 5; break;
    }
}

int main() {
    double *out;
    long long *bits;
    OK(cudaMallocManaged(&out, 8 * sizeof *out));
    OK(cudaMallocManaged(&bits, 4 * sizeof *bits));
    choose<<<1, 2>>>(out, bits, 0.25, ONE);
    OK(cudaDeviceSynchronize());
    const double want[] = {0.0, -1.0, 0.0, 0.0, 1.0, -0.0, 1.0, 1.0};
    for (int i = 0; i < 8; i++) CHECK(out[i] == want[i] && signbit(out[i]) == signbit(want[i]));
    const long long want_bits[] = {0, 5, ONE, ONE / 3};
    for (int i = 0; i < 4; i++) CHECK_EQ(bits[i], want_bits[i]);
    return pass();
}
