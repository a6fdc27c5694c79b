// A constant zero takes part in arithmetic as any number does. Mesa has dropped it, and with it a
// NaN or the sign of a zero.
#include "check.h"

#include <math.h>

__global__ void meet_zero(float *out, float infinity, float minus_zero, float minus_one) {
    out[0] = infinity * 0.0f;
    out[1] = minus_one * 0.0f;
    out[2] = 1 / (minus_zero + 0.0f);
    out[3] = fmaf(0.0f, infinity, 1.0f);
}

int main() {
    float *got;
    OK(cudaMallocManaged(&got, 4 * sizeof *got));
    meet_zero<<<1, 1>>>(got, INFINITY, -0.0f, -1.0f);
    OK(cudaDeviceSynchronize());
    CHECK(isnan(got[0]));
    CHECK(got[1] == 0 && signbit(got[1]));
    CHECK(got[2] == INFINITY);
    CHECK(isnan(got[3]));
    return pass();
}
