// flags: -lcusolver
// also: rusticl
// cuSOLVER refuses bad input and then writes nothing, reports singular and indefinite matrices,
// survives numbers that are not finite, and works in streams, graphs and managed memory.
#include "solver_model.h"
#include <cusolverSp.h>

const cublasFillMode_t LOWER = CUBLAS_FILL_MODE_LOWER;
const cusolverEigMode_t VECTORS = CUSOLVER_EIG_MODE_VECTOR;
// The host factors the first, and the device the second.
const int SMALL = 20, LARGE = 170;
#define INVALID(call) CHECK_EQ(call, CUSOLVER_STATUS_INVALID_VALUE)
#define UNSUPPORTED(call) CHECK_EQ(call, CUSOLVER_STATUS_NOT_SUPPORTED)

static void refuses_bad_input(int n) {
    Device a(definite_matrix(n));
    Memory b(4 * n * n), pivots(4 * n), info(4), tiny(4);
    std::vector<char> before = a.read<char>();
    std::vector<float> host(n * n);
    int size, found, ld = a.ld;
    CHECK_EQ(cusolverDnSgetrf((cusolverDnHandle_t)&size, n, n, a, ld, b, pivots, info),
             CUSOLVER_STATUS_NOT_INITIALIZED);
    INVALID(cusolverDnSgetrf(handle, -1, n, a, ld, b, pivots, info));
    INVALID(cusolverDnSgetrf(handle, n, n, a, n - 1, b, pivots, info));
    INVALID(cusolverDnSgetrf(handle, n, n, nullptr, ld, b, pivots, info));
    INVALID(cusolverDnSgetrf(handle, n, n, host.data(), n, b, pivots, info));
    INVALID(cusolverDnSgetrf(handle, n, 2 * n, a, ld, b, pivots, info));
    INVALID(cusolverDnSgetrf(handle, n, n, a, ld, b, tiny, info));
    INVALID(cusolverDnSgetrf(handle, n, n, a, ld, b, pivots, &size));
    INVALID(cusolverDnSgetrf_bufferSize(handle, n, n, a, ld, nullptr));
    INVALID(cusolverDnSgetrs(handle, (cublasOperation_t)9, n, 1, a, ld, pivots, b, n, info));
    INVALID(cusolverDnSlaswp(handle, n, a, ld, 1, n, pivots, 1));
    INVALID(cusolverDnSsytri(handle, LOWER, n, a, ld, pivots, b, 16, info));
    INVALID(cusolverDnSpotrf(handle, CUBLAS_FILL_MODE_FULL, n, a, ld, b, 16, info));
    INVALID(cusolverDnSpotrf_bufferSize(handle, LOWER, n, a, n - 1, &size));
    INVALID(cusolverDnSpotrfBatched(handle, LOWER, n, b, ld, info, -1));
    INVALID(cusolverDnSpotrfBatched(handle, LOWER, n, b, ld, info, 1));
    INVALID(cusolverDnSorgqr(handle, n - 1, n, 1, a, ld, b, b, 16, info));
    INVALID(cusolverDnSorgbr(handle, CUBLAS_SIDE_LEFT, n, 2, 3, a, ld, b, b, 16, info));
    INVALID(cusolverDnCunmqr(handle, CUBLAS_SIDE_LEFT, CUBLAS_OP_T, 2, 2, 1, a, 2, b, b, 2, b, 16,
                             info));
    INVALID(cusolverDnSsyevd(handle, (cusolverEigMode_t)2, LOWER, n, a, ld, b, b, 16, info));
    INVALID(cusolverDnSsyevj(handle, VECTORS, LOWER, n, a, ld, b, b, 16, info, nullptr));
    INVALID(cusolverDnSsyevdx(handle, VECTORS, CUSOLVER_EIG_RANGE_I, LOWER, n, a, ld, 0, 0, 2,
                              n + 1, &found, b, b, 16, info));
    INVALID(cusolverDnSsygvd(handle, (cusolverEigType_t)0, VECTORS, LOWER, n, a, ld, b, n, pivots,
                             b, 16, info));
    INVALID(cusolverDnSgesvd(handle, 'O', 'O', n, n, a, ld, b, b, n, b, n, b, 16, b, info));
    UNSUPPORTED(cusolverDnXpotrf(handle, nullptr, LOWER, n, CUDA_R_16F, a, ld, CUDA_R_16F, b, 16,
                                 nullptr, 0, info));
    UNSUPPORTED(cusolverDnXpotrf(handle, nullptr, LOWER, n, type, a, ld, CUDA_R_64F, b, 16, nullptr,
                                 0, info));
    UNSUPPORTED(cusolverDnXpotrf(handle, nullptr, LOWER, 1LL << 31, type, a, 1LL << 31, type, b, 16,
                                 nullptr, 0, info));
    UNSUPPORTED(cusolverDnSsyevd_bufferSize(handle, VECTORS, LOWER, 30000, a, 30000, b, &size));
    CHECK(a.read<char>() == before);
    for (const Memory *memory : {&b, &pivots, &info, &tiny})
        for (char byte : memory->read<char>()) CHECK_EQ(byte, 0x55);
}

static void reports_failures(int n) {
    Memory pivots(4 * n), info(8), work(64);
    Matrix a = definite_matrix(n);
    int late = n - 3;
    Device singular(MATRIX(n, n, j == late || j == late + 1 ? 0 : a(i, j)));
    OK(cusolverDnSgetrf(handle, n, n, singular, singular.ld, work, pivots, info));
    CHECK_EQ(info.read<int>()[0], late + 1);
    for (int place : {2, late}) {
        Matrix spoilt = MATRIX(n, n, i == j && i >= place ? -1 : a(i, j));
        Device indefinite(spoilt), pair(MATRIX(n, 2 * n, j < n ? a(i, j) : spoilt(i, j - n)));
        OK(cusolverDnSpotrf(handle, LOWER, n, indefinite, indefinite.ld, work, 16, info));
        CHECK_EQ(info.read<int>()[0], place + 1);
        Memory list(std::vector<void *>{pair.column(0), pair.column(n)});
        OK(cusolverDnSpotrfBatched(handle, LOWER, n, list, pair.ld, info, 2));
        CHECK(info.read<int>() == std::vector<int>({0, place + 1}));
    }
    Device first(a), second(MATRIX(n, n, i == j ? 1 - i : 0));
    OK(cusolverDnSsygvd(handle, CUSOLVER_EIG_TYPE_1, VECTORS, LOWER, n, first, first.ld, second,
                        second.ld, pivots, work, 16, info));
    CHECK_EQ(info.read<int>()[0], n + 2);
}

static void takes_empty_and_infinite_matrices() {
    const int n = 40;
    Memory info(4), work(64);
    OK(cusolverDnSgetrf(handle, 0, 5, nullptr, 1, work, nullptr, info));
    CHECK_EQ(info.read<int>()[0], 0);
    OK(cusolverDnSsyevd(handle, VECTORS, LOWER, 0, nullptr, 1, nullptr, work, 16, info));
    OK(cusolverDnSgesvd(handle, 'N', 'N', 3, 0, nullptr, 3, nullptr, nullptr, 1, nullptr, 1, work,
                        16, nullptr, info));
    for (double odd : {NAN, INFINITY}) {
        Matrix a = definite_matrix(n), spoilt = MATRIX(n, n, i == 9 && j == 3 ? odd : a(i, j));
        Device input(spoilt), values(n, 1);
        OK(cusolverDnSgesvd(handle, 'O', 'N', n, n, input, input.ld, values, nullptr, 1, nullptr, 1,
                            work, 16, nullptr, info));
        CHECK(info.read<int>()[0] > 0 && isnan(values.get()(0).real()));
        for (cublasFillMode_t fill : {LOWER, CUBLAS_FILL_MODE_UPPER}) {
            input.write(spoilt);
            OK(cusolverDnSsyevd(handle, VECTORS, fill, n, input, input.ld, values, work, 16, info));
            CHECK_EQ(info.read<int>()[0] > 0, fill == LOWER);
            CHECK_EQ(isnan(values.get()(0).real()), fill == LOWER);
        }
    }
}

// With sorting turned off, a batch may hold smaller matrices that are filled out with zeros.
static void keeps_padding_last() {
    const int n = 5, order = 3;
    Matrix small = definite_matrix(order),
           a = MATRIX(n, n, i < order && j < order ? small(i, j) : 0);
    Device vectors(MATRIX(n, n, i < j ? 99 : a(i, j))), values(n, 1);
    Memory info(4);
    syevjInfo_t settings;
    OK(cusolverDnCreateSyevjInfo(&settings));
    OK(cusolverDnXsyevjSetSortEig(settings, 0));
    OK(cusolverDnSsyevjBatched(handle, VECTORS, LOWER, n, vectors, vectors.ld, values, nullptr, 0,
                               info, settings, 1));
    OK(cusolverDnDestroySyevjInfo(settings));
    Matrix v = vectors.get(), w = values.get();
    for (int i = 0; i < n; i++) CHECK_EQ(w(i).real() > 0, i < order);
    SAME(transpose(v) * v, identity(n), 1);
    SAME(a * v, v * diagonal(w), largest(a));
}

// The expert's solver takes its precision from its settings, and has no array for pivots.
static void solves_with_settings(int n) {
    Matrix a = definite_matrix(n), b = random_matrix(n, 1);
    Device system(a), right(b), x(n, 1);
    Memory info(4);
    cusolverDnIRSParams_t params;
    cusolverDnIRSInfos_t report;
    int iterations = -1;
    OK(cusolverDnIRSParamsCreate(&params));
    OK(cusolverDnIRSInfosCreate(&report));
    auto solve = [&] {
        return cusolverDnIRSXgesv(handle, params, report, n, 1, system, system.ld, right, right.ld,
                                  x, x.ld, nullptr, 0, &iterations, info);
    };
    CHECK_EQ(solve(), CUSOLVER_STATUS_IRS_PARAMS_INVALID_PREC);
    OK(cusolverDnIRSParamsSetSolverPrecisions(params, CUSOLVER_R_32F, CUSOLVER_R_16F));
    OK(solve());
    CHECK(iterations >= 0 && info.read<int>()[0] == 0);
    SAME(system.get() * x.get(), b, 1);
    OK(cusolverDnIRSInfosDestroy(report));
    OK(cusolverDnIRSParamsDestroy(params));
    CHECK_EQ(solve(), CUSOLVER_STATUS_IRS_PARAMS_NOT_INITIALIZED);
}

// Each launch of the graph solves for what managed memory then holds.
static void runs_in_graphs(int n) {
    cudaStream_t stream, seen;
    OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    OK(cusolverDnSetStream(handle, stream));
    OK(cusolverDnGetStream(handle, &seen));
    CHECK(seen == stream);
    float *a, *x, *tau;
    int *pivots;
    OK(cudaMallocManaged(&a, 4 * (2 * n + 2) * n));
    OK(cudaMallocManaged(&pivots, 4 * (n + 1)));
    x = a + 2 * n * n, tau = x + n;
    cudaGraph_t graph;
    cudaGraphExec_t runnable;
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    OK(cusolverDnSgetrf(handle, n, n, a, n, nullptr, pivots, pivots + n));
    OK(cusolverDnSgetrs(handle, CUBLAS_OP_N, n, 1, a, n, pivots, x, n, pivots + n));
    OK(cusolverDnSgeqrf(handle, n, n, a + n * n, n, tau, nullptr, 0, pivots + n));
    OK(cudaStreamEndCapture(stream, &graph));
    OK(cudaGraphInstantiate(&runnable, graph, 0));
    for (int round = 0; round < 2; round++) {
        Matrix system = definite_matrix(n), b = random_matrix(n, 1);
        for (int e = 0; e < 2 * n * n; e++) a[e] = system.cells[e % (n * n)].real();
        for (int i = 0; i < n; i++) x[i] = b(i).real();
        pivots[n] = -1;
        OK(cudaGraphLaunch(runnable, stream));
        OK(cudaStreamSynchronize(stream));
        CHECK_EQ(pivots[n], 0);
        SAME(system * MATRIX(n, 1, x[i]), b, 1);
        Matrix r = upper(MATRIX(n, n, a[n * n + i + j * n]));
        SAME(transpose(r) * r, system * system, 36 * n);
    }
    OK(cudaGraphExecDestroy(runnable));
    OK(cudaGraphDestroy(graph));
    OK(cusolverDnSetStream(handle, nullptr));
    OK(cudaStreamDestroy(stream));
    OK(cudaFree(a));
    OK(cudaFree(pivots));
}

// Even on a device without them.
static void takes_doubles() {
    type = CUDA_R_64F;
    Matrix a = definite_matrix(LARGE);
    Device factor(a);
    Memory info(4);
    OK(cusolverDnDpotrf(handle, CUBLAS_FILL_MODE_UPPER, LARGE, factor, factor.ld, nullptr, 0,
                        info));
    Matrix u = upper(factor.get());
    SAME(transpose(u) * u, a, largest(a));
}

int main() {
    OK(cusolverDnCreate(&handle));
    for (int n : {SMALL, LARGE})
        refuses_bad_input(n), reports_failures(n), solves_with_settings(n), runs_in_graphs(n);
    takes_empty_and_infinite_matrices();
    keeps_padding_last();
    takes_doubles();
    OK(cusolverDnDestroy(handle));
    CHECK_EQ(cusolverDnDestroy(handle), CUSOLVER_STATUS_NOT_INITIALIZED);

    cusolverSpHandle_t sparse;
    OK(cusolverSpCreate(&sparse));
    UNSUPPORTED(cusolverSpXcsrsymrcmHost(sparse, 0, 0, nullptr, nullptr, nullptr, nullptr));
    OK(cusolverSpDestroy(sparse));
    return pass();
}
