// flags: -lcusolver
// cuSOLVER's LU, Cholesky and QR factorisations of one large matrix of floats.
#include "bench.h"

#include <cusolverDn.h>

BENCHMARK(solver_factors) {
    int n = scaled_side(4096, 3), size = 0, most = 0;
    std::vector<float> values = random_floats((size_t)n * n, -1, 1), sums(n);
    for (size_t j = 0; j < (size_t)n; j++) {
        values[j * n + j] = 4 * sqrtf(n);
        for (size_t i = 0; i < j; i++) values[j * n + i] = values[i * n + j];
    }
    for (size_t e = 0; e < values.size(); e++) sums[e % n] += values[e];
    DeviceArray<float> matrix(values), a(values.size()), x(n), tau(n);
    DeviceArray<int> pivots(n), info(1);
    const cublasFillMode_t lower = CUBLAS_FILL_MODE_LOWER;
    cusolverDnHandle_t handle;
    expect_equal(cusolverDnCreate(&handle), 0);
    auto note_size = [&](cusolverStatus_t status) {
        expect_equal(status, 0);
        if (size > most) most = size;
    };
    note_size(cusolverDnSgetrf_bufferSize(handle, n, n, a, n, &size));
    note_size(cusolverDnSpotrf_bufferSize(handle, lower, n, a, n, &size));
    note_size(cusolverDnSgeqrf_bufferSize(handle, n, n, a, n, &size));
    DeviceArray<float> work(most);

    auto time = [&](const char *label, auto factor) {
        measure(label, 2, [&] {
            expect_success(cudaMemcpyAsync(a, matrix, a.bytes(), cudaMemcpyDeviceToDevice));
            expect_equal(factor(), 0);
        });
        expect_equal(info.at(0), 0);
        x.write(sums);
    };
    auto expect_ones = [&](cusolverStatus_t status) {
        expect_equal(status, 0);
        for (float value : x.read()) expect_near(value, 1, 1e-3);
    };
    time("lu", [&] { return cusolverDnSgetrf(handle, n, n, a, n, work, pivots, info); });
    expect_ones(cusolverDnSgetrs(handle, CUBLAS_OP_N, n, 1, a, n, pivots, x, n, info));
    time("cholesky", [&] { return cusolverDnSpotrf(handle, lower, n, a, n, work, most, info); });
    expect_ones(cusolverDnSpotrs(handle, lower, n, 1, a, n, x, n, info));
    time("qr", [&] { return cusolverDnSgeqrf(handle, n, n, a, n, tau, work, most, info); });
    // R's last column is as long as the matrix's.
    std::vector<float> factors = a.read();
    double got = 0, want = 0;
    for (size_t e = values.size() - n; e < values.size(); e++)
        got += factors[e] * factors[e], want += values[e] * values[e];
    expect_near(got, want, 1e-3);
    expect_equal(cusolverDnDestroy(handle), 0);
}
