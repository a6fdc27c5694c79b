// flags: -lcufft
// cuFFT matches the plain DFT for smooth and prime sizes, batches, two dimensions and both
// precisions; real transforms use the half spectrum, padded in place; inverses are unnormalised.
#include "check.h"
#include <complex>
#include <cufft.h>
#include <vector>

typedef std::complex<double> Complex;
typedef std::vector<Complex> Signal;
static unsigned seed = 19;

// Transforms n elements that lie `stride` apart, in place.
static void dft(Complex *x, int n, int stride) {
    Signal roots(n), result(n);
    for (int k = 0; k < n; k++) roots[k] = std::polar(1.0, -2 * M_PI * k / n);
    for (int k = 0; k < n; k++)
        for (int j = 0; j < n; j++) result[k] += x[j * stride] * roots[j * k % n];
    for (int k = 0; k < n; k++) x[k * stride] = result[k];
}

template <class T> T *upload(const std::vector<T> &from) {
    T *to;
    OK(cudaMalloc(&to, from.size() * sizeof(T)));
    OK(cudaMemcpy(to, from.data(), from.size() * sizeof(T), cudaMemcpyHostToDevice));
    return to;
}

template <class T> std::vector<T> download(const T *from, size_t n) {
    std::vector<T> to(n);
    OK(cudaMemcpy(to.data(), from, n * sizeof(T), cudaMemcpyDeviceToHost));
    return to;
}

// The rows are a batch of 1-D signals, or one 2-D signal.
template <class T, class Execute>
void check_complex(cufftType type, Execute execute, int rows, int n, bool plane, double tolerance) {
    std::vector<T> input(rows * n);
    Signal want;
    for (T &x : input) {
        x = {next_unit(&seed) - 0.5f, next_unit(&seed) - 0.5f};
        want.emplace_back(x.x, x.y);
    }
    for (int row = 0; row < rows; row++) dft(&want[row * n], n, 1);
    for (int column = 0; plane && column < n; column++) dft(&want[column], rows, n);
    cufftHandle plan;
    OK(plane ? cufftPlan2d(&plan, rows, n, type) : cufftPlan1d(&plan, n, type, rows));
    T *in = upload(input), *out = upload(std::vector<T>(rows * n));
    OK(execute(plan, in, out, CUFFT_FORWARD));
    std::vector<T> spectrum = download(out, rows * n);
    OK(execute(plan, out, out, CUFFT_INVERSE));
    std::vector<T> back = download(out, rows * n);
    double points = plane ? rows * n : n;
    for (int i = 0; i < rows * n; i++) {
        CHECK_NEAR(spectrum[i].x, want[i].real(), tolerance * sqrt(points));
        CHECK_NEAR(spectrum[i].y, want[i].imag(), tolerance * sqrt(points));
        CHECK_NEAR(back[i].x / points, input[i].x, tolerance);
        CHECK_NEAR(back[i].y / points, input[i].y, tolerance);
    }
    OK(cufftDestroy(plan));
    OK(cudaFree(in));
    OK(cudaFree(out));
}

static void check_real(int n, int batch, bool in_place) {
    int bins = n / 2 + 1, distance = in_place ? 2 * bins : n;
    std::vector<float> input(batch * distance);
    for (float &x : input) x = next_unit(&seed) - 0.5f;
    float *real = upload(input);
    cufftComplex *half =
        in_place ? (cufftComplex *)real : upload(std::vector<cufftComplex>(batch * bins));
    cufftHandle forward, inverse;
    OK(cufftPlanMany(&forward, 1, &n, nullptr, 1, 0, nullptr, 1, 0, CUFFT_R2C, batch));
    OK(cufftPlanMany(&inverse, 1, &n, nullptr, 1, 0, nullptr, 1, 0, CUFFT_C2R, batch));
    OK(cufftExecR2C(forward, real, half));
    std::vector<cufftComplex> spectrum = download(half, batch * bins);
    OK(cufftExecC2R(inverse, half, real));
    std::vector<float> back = download(real, input.size());
    for (int b = 0; b < batch; b++) {
        Signal want(&input[b * distance], &input[b * distance] + n);
        dft(want.data(), n, 1);
        for (int k = 0; k < bins; k++) {
            CHECK_NEAR(spectrum[b * bins + k].x, want[k].real(), 1e-4);
            CHECK_NEAR(spectrum[b * bins + k].y, want[k].imag(), 1e-4);
        }
        for (int i = b * distance; i < b * distance + n; i++)
            CHECK_NEAR(back[i] / n, input[i], 1e-5);
    }
    OK(cufftDestroy(forward));
    OK(cufftDestroy(inverse));
    OK(cudaFree(real));
    if (!in_place) OK(cudaFree(half));
}

// A prime that one work-group could hold in a CPU's local memory, but not on its stack.
static void check_long_impulse() {
    const int n = 40009;
    std::vector<cufftComplex> input(n);
    input[1].x = 1;
    cufftComplex *signal = upload(input);
    cufftHandle plan;
    size_t work_bytes;
    OK(cufftCreate(&plan));
    OK(cufftMakePlan1d(plan, n, CUFFT_C2C, 1, &work_bytes));
    OK(cufftExecC2C(plan, signal, signal, CUFFT_FORWARD));
    std::vector<cufftComplex> spectrum = download(signal, n);
    for (int k = 0; k < n; k++) {
        CHECK_NEAR(spectrum[k].x, cos(2 * M_PI * k / n), 1e-5);
        CHECK_NEAR(spectrum[k].y, -sin(2 * M_PI * k / n), 1e-5);
    }
    OK(cufftDestroy(plan));
    OK(cudaFree(signal));
}

int main() {
    check_complex<cufftComplex>(CUFFT_C2C, cufftExecC2C, 5, 64, false, 1e-5);
    check_complex<cufftComplex>(CUFFT_C2C, cufftExecC2C, 1, 1000, false, 1e-5);
    check_complex<cufftComplex>(CUFFT_C2C, cufftExecC2C, 3, 97, false, 1e-5);
    check_complex<cufftComplex>(CUFFT_C2C, cufftExecC2C, 12, 20, true, 1e-5);
    check_complex<cufftDoubleComplex>(CUFFT_Z2Z, cufftExecZ2Z, 2, 90, false, 1e-13);
    for (int n : {64, 45})
        for (bool in_place : {false, true}) check_real(n, 3, in_place);
    check_long_impulse();
    return pass();
}
