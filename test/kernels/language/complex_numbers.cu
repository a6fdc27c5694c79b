// cuComplex.h works on both sides in both precisions, as arguments and in memory, and its division
// and modulus do not overflow on large operands.
#include "check.h"
#include <complex>
#include <cuComplex.h>

const int N = 64, RESULTS = 6;
typedef std::complex<double> Complex;

__global__ void in_float(const cuDoubleComplex *in, cuFloatComplex b, cuFloatComplex *out) {
    cuFloatComplex a = cuComplexDoubleToFloat(in[threadIdx.x]);
    cuFloatComplex large = make_cuFloatComplex(cuCrealf(a) * 1e30f, cuCimagf(a) * 1e30f);
    out += threadIdx.x * RESULTS;
    out[0] = cuCaddf(a, cuConjf(b));
    out[1] = cuCmulf(a, cuCsubf(a, b));
    out[2] = cuCdivf(b, a);
    out[3] = cuCfmaf(a, b, a);
    out[4] = make_cuFloatComplex(cuCabsf(a), cuCabsf(large) / 1e30f);
    out[5] = cuCdivf(large, cuConjf(large));
}

__global__ void in_double(const cuDoubleComplex *in, cuDoubleComplex b, cuDoubleComplex *out) {
    cuDoubleComplex a = in[threadIdx.x];
    cuDoubleComplex large = make_cuDoubleComplex(cuCreal(a) * 1e200, cuCimag(a) * 1e200);
    out += threadIdx.x * RESULTS;
    out[0] = cuCadd(a, cuConj(b));
    out[1] = cuCmul(a, cuCsub(a, b));
    out[2] = cuCdiv(b, a);
    out[3] = cuCfma(a, b, a);
    out[4] = make_cuDoubleComplex(cuCabs(a), cuCabs(large) / 1e200);
    out[5] = cuCdiv(large, cuConj(large));
}

int main() {
    cuDoubleComplex values[N], *in, doubles[N][RESULTS], *double_out;
    cuFloatComplex floats[N][RESULTS], *float_out;
    unsigned seed = 9;
    for (auto &value : values) value = {0.5f + next_unit(&seed), 4 * next_unit(&seed) - 2};
    OK(cudaMalloc(&in, sizeof values));
    OK(cudaMalloc(&float_out, sizeof floats));
    OK(cudaMalloc(&double_out, sizeof doubles));
    OK(cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice));
    in_float<<<1, N>>>(in, make_cuFloatComplex(1.25f, -0.75f), float_out);
    in_double<<<1, N>>>(in, make_cuDoubleComplex(1.25, -0.75), double_out);
    OK(cudaGetLastError());
    OK(cudaMemcpy(floats, float_out, sizeof floats, cudaMemcpyDeviceToHost));
    OK(cudaMemcpy(doubles, double_out, sizeof doubles, cudaMemcpyDeviceToHost));
    for (int t = 0; t < N; t++) {
        Complex a(values[t].x, values[t].y), b(1.25, -0.75);
        Complex want[RESULTS] = {
            a + std::conj(b), a * (a - b), b / a, a * b + a, Complex(std::abs(a), std::abs(a)),
            a / std::conj(a)};
        for (int i = 0; i < RESULTS; i++) {
            CHECK_NEAR(floats[t][i].x, want[i].real(), 1e-5);
            CHECK_NEAR(floats[t][i].y, want[i].imag(), 1e-5);
            CHECK_NEAR(doubles[t][i].x, want[i].real(), 1e-13);
            CHECK_NEAR(doubles[t][i].y, want[i].imag(), 1e-13);
        }
        cuDoubleComplex on_host = cuCdiv(make_cuDoubleComplex(1.25, -0.75), values[t]);
        CHECK_NEAR(cuCreal(on_host), want[2].real(), 1e-13);
        CHECK_NEAR(cuCimag(on_host), want[2].imag(), 1e-13);
    }
    return pass();
}
