// flags: -lcublas -std=c++17
// The functions with 64-bit sizes, grouped and narrow products, and cublasXt, against the model.
// The products are small enough to need no kernel of CLBlast's.
#include "blas_model.h"
#include <cublasXt.h>

const cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T;
const cublasFillMode_t LOWER = CUBLAS_FILL_MODE_LOWER;
const int LD = 7, COUNT = LD * LD;
const float ALPHA = 1.5f, BETA = -0.5f;

// c = alpha terms + beta c, on the host.
static void expect(Array<float> &c, int m, int n, Elements terms, float alpha = ALPHA,
                   float beta = BETA, int start = 0) {
    for (int j = 0; j < n; j++)
        for (int i = 0; i < m; i++) {
            int at = start + i + j * LD;
            c.set(at, (double)alpha * terms(i, j) + (double)beta * c[at]);
        }
}

static void check_wide_sizes() {
    Array<float> a(COUNT), b(COUNT), c(COUNT);
    OK(cublasSgemm_64(handle, T, N, 4, 5, 6, &ALPHA, a.device, LD, b.device, LD, &BETA, c.device,
                      LD));
    expect(c, 4, 5, product(apply(T, a.matrix(LD)), b.matrix(LD), 6));
    c.check("gemm_64");

    const int64_t huge = (1LL << 32) + 2; // 2, if it were cut to an int
    CHECK_EQ(cublasSscal_64(handle, huge, &ALPHA, c.device, 1), CUBLAS_STATUS_NOT_SUPPORTED);
    CHECK_EQ(cublasSgemm_64(handle, N, N, 2, 2, 2, &ALPHA, a.device, huge, b.device, LD, &BETA,
                            c.device, LD),
             CUBLAS_STATUS_NOT_SUPPORTED);
    c.check("a refused call");

    float x[4] = {1, 2, -9, 4}, dot = 0;
    OK(cublasSetVector_64(4, sizeof(float), x, 1, a.device, 2));
    OK(cublasDotEx_64(handle, 4, a.device, CUDA_R_32F, 2, a.device, CUDA_R_32F, 2, &dot, CUDA_R_32F,
                      CUDA_R_32F));
    CHECK(dot == 102);
    int64_t place = -1, *on_device;
    OK(cublasIsamax_64(handle, 4, a.device, 2, &place));
    CHECK_EQ(place, 3);
    OK(cudaMallocManaged(&on_device, 2 * sizeof place));
    on_device[0] = on_device[1] = -1;
    OK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
    OK(cublasIsamax_64(handle, 4, a.device, 2, on_device + 1));
    OK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST));
    OK(cudaDeviceSynchronize());
    CHECK(on_device[0] == -1 && on_device[1] == 3);
}

template <class Size, class Function> static void check_groups(Function multiply) {
    Array<float> a(3 * COUNT), b(3 * COUNT), c(3 * COUNT);
    const cublasOperation_t op_a[] = {T, N}, op_b[] = {N, T};
    Size m[] = {3, 5}, n[] = {4, 2}, k[] = {6, 3}, ld[] = {LD, LD}, batches[] = {2, 1};
    const float alpha[] = {2, -1}, beta[] = {0, 3};
    float **pointers;
    OK(cudaMallocManaged(&pointers, 9 * sizeof(float *)));
    for (int member = 0; member < 3; member++) {
        int group = member / 2, start = (2 - member) * COUNT;
        pointers[member] = a.device + start;
        pointers[3 + member] = b.device + start;
        pointers[6 + member] = c.device + start;
        expect(c, m[group], n[group],
               product(apply(op_a[group], a.matrix(LD, start)),
                       apply(op_b[group], b.matrix(LD, start)), k[group]),
               alpha[group], beta[group], start);
    }
    auto call = [&] {
        return multiply(handle, op_a, op_b, m, n, k, alpha, pointers, ld, pointers + 3, ld, beta,
                        pointers + 6, ld, 2, batches);
    };
    OK(call());
    c.check("gemmGroupedBatched");
    m[1] = LD + 1;
    CHECK_EQ(call(), CUBLAS_STATUS_INVALID_VALUE);
    c.check("groups of which the last is wrong");
}

static void check_narrow_vectors() {
    __half *a;
    OK(cudaMallocManaged(&a, 3 * COUNT * sizeof *a));
    for (int i = 0; i < 3 * COUNT; i++) a[i] = next_unit(&seed);
    Array<float> y(2 * LD);
    for (int member = 0; member < 2; member++) {
        Elements matrix = [=](int i, int j) { return (float)a[member * COUNT + j + i * LD]; };
        Elements x = [=](int i, int) { return (float)a[2 * COUNT + 2 * i + member]; };
        expect(y, 4, 1, product(matrix, x, 5), ALPHA, BETA, member * LD);
    }
    OK(cublasHSSgemvStridedBatched(handle, T, 5, 4, &ALPHA, a, LD, COUNT, a + 2 * COUNT, 2, 1,
                                   &BETA, y.device, 1, LD, 2));
    y.check("HSSgemvStridedBatched");
}

// a is in host memory, and b on the device. The result starts as a copy of c on the host.
static void check_host_matrices() {
    cublasXtHandle_t xt;
    int device = 0, absent = 1000;
    OK(cublasXtCreate(&xt));
    CHECK_EQ(cublasXtDeviceSelect(xt, 1, &absent), CUBLAS_STATUS_INVALID_VALUE);
    OK(cublasXtDeviceSelect(xt, 1, &device));
    Array<float> a(COUNT), b(COUNT), c(COUNT);
    for (int i = 0; i < LD; i++) a.set(i + i * LD, 3);
    std::vector<float> result = c.host;
    float *host_a = &a.host[a.MARGIN], *host_c = &result[c.MARGIN];
    auto compare = [&] {
        for (size_t i = 0; i < result.size(); i++) CHECK_NEAR(result[i], c.host[i], 1e-5);
    };
    OK(cublasXtSgemm(xt, N, T, 4, 5, 6, &ALPHA, host_a, LD, b.device, LD, &BETA, host_c, LD));
    expect(c, 4, 5, product(a.matrix(LD), apply(T, b.matrix(LD)), 6));
    compare();
    OK(cublasXtSsymm(xt, CUBLAS_SIDE_RIGHT, LOWER, 4, 5, &ALPHA, host_a, LD, b.device, LD, &BETA,
                     host_c, LD));
    expect(c, 4, 5, product(b.matrix(LD), mirrored(a.matrix(LD), LOWER, false), 5));
    compare();
    Elements packed = [&](int i, int j) { return a[i + j * (j + 1) / 2]; };
    OK(cublasXtSspmm(xt, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_UPPER, 4, 5, &ALPHA, host_a, b.device,
                     LD, &BETA, host_c, LD));
    expect(c, 4, 5, product(mirrored(packed, CUBLAS_FILL_MODE_UPPER, false), b.matrix(LD), 4));
    compare();
    Elements ab = product(a.matrix(LD), apply(T, b.matrix(LD)), 3);
    auto expect_lower = [&](Elements terms) {
        Elements old = c.matrix(LD);
        expect(
            c, 4, 4,
            [=](int i, int j) {
                return i < j ? old(i, j) : (double)ALPHA * terms(i, j) + (double)BETA * old(i, j);
            },
            1, 0);
        compare();
    };
    OK(cublasXtSsyrk(xt, LOWER, N, 4, 3, &ALPHA, host_a, LD, &BETA, host_c, LD));
    expect_lower(product(a.matrix(LD), apply(T, a.matrix(LD)), 3));
    OK(cublasXtSsyr2k(xt, LOWER, N, 4, 3, &ALPHA, host_a, LD, b.device, LD, &BETA, host_c, LD));
    expect_lower([=](int i, int j) { return ab(i, j) + ab(j, i); });
    // Solving undoes the product.
    const float one = 1;
    OK(cublasXtStrmm(xt, CUBLAS_SIDE_LEFT, LOWER, T, CUBLAS_DIAG_NON_UNIT, 4, 5, &ALPHA, host_a, LD,
                     b.device, LD, host_c, LD));
    OK(cublasXtStrsm(xt, CUBLAS_SIDE_LEFT, LOWER, T, CUBLAS_DIAG_NON_UNIT, 4, 5, &one, host_a, LD,
                     host_c, LD));
    expect(c, 4, 5, b.matrix(LD), ALPHA, 0);
    compare();
    OK(cublasXtDestroy(xt));
}

int main() {
    OK(cublasCreate(&handle));
    check_wide_sizes();
    check_groups<int>(cublasSgemmGroupedBatched);
    check_groups<int64_t>(cublasSgemmGroupedBatched_64);
    check_narrow_vectors();
    check_host_matrices();
    CHECK_EQ(cublasLoggerConfigure(1, 0, 1, nullptr), CUBLAS_STATUS_NOT_SUPPORTED);
    return pass();
}
