// flags: -lcublas
// also: copying
// What surrounds cuBLAS's arithmetic: refusals that write nothing, empty work, kinds of memory,
// narrow storage, batches, graphs, threads, and handles that outlive a reset or the program.
#include "blas_model.h"
#include <thread>

const cublasOperation_t N = CUBLAS_OP_N;
const float ONE = 1, TWO = 2, ZERO = 0;
#define INVALID(call) CHECK_EQ(call, CUBLAS_STATUS_INVALID_VALUE)

static void check_refusals() {
    Array<float> a(64), c(64);
    float *x = a.device, *y = c.device, result;
    INVALID(cublasSgemm(handle, N, N, -1, 8, 8, &ONE, x, 8, x, 8, &ONE, y, 8));
    INVALID(cublasSgemm(handle, N, CUBLAS_OP_T, 4, 8, 2, &ONE, x, 4, x, 7, &ONE, y, 4));
    INVALID(cublasSgemm(handle, N, N, 8, 8, 8, &ONE, x, 8, x, 8, &ONE, y, 7));
    INVALID(cublasSgemm(handle, (cublasOperation_t)3, N, 8, 8, 8, &ONE, x, 8, x, 8, &ONE, y, 8));
    INVALID(cublasSgemm(handle, N, N, 8, 8, 8, nullptr, x, 8, x, 8, &ONE, y, 8));
    INVALID(cublasSgemv(handle, N, 8, 8, &ONE, x, 8, x, 0, &ONE, y, 1));
    INVALID(cublasSgbmv(handle, N, 8, 8, 2, 2, &ONE, x, 4, x, 1, &ONE, y, 1));
    INVALID(cublasSsyr(handle, CUBLAS_FILL_MODE_FULL, 8, &ONE, x, 1, y, 8));
    INVALID(cublasSgeam(handle, CUBLAS_OP_T, N, 8, 8, &ONE, y, 8, &ONE, x, 8, y, 8));
    INVALID(cublasSgemmStridedBatched(handle, N, N, 2, 2, 2, &ONE, x, 2, 4, x, 2, 4, &ONE, y, 2, 4,
                                      -1));
    INVALID(cublasSetVector(8, 4, a.host.data(), 0, y, 1));
    INVALID(cublasSetPointerMode(handle, (cublasPointerMode_t)2));
    CHECK_EQ(cublasGemmEx(handle, N, N, 2, 2, 2, &ONE, x, CUDA_R_32F, 2, x, CUDA_R_16F, 2, &ONE, y,
                          CUDA_R_32F, 2, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT),
             CUBLAS_STATUS_NOT_SUPPORTED);
    CHECK_EQ(cublasSscal(nullptr, 8, &TWO, y, 1), CUBLAS_STATUS_NOT_INITIALIZED);
#ifdef __COCL__
    // NVIDIA's library doesn't refuse these.
    INVALID(cublasSaxpy(handle, 8, &ONE, a.host.data(), 1, y, 1));
    INVALID(cublasSscal(handle, 1 << 20, &TWO, y, 1));
    cublasHandle_t stale;
    OK(cublasCreate(&stale));
    OK(cublasDestroy(stale));
    CHECK_EQ(cublasSscal(stale, 8, &TWO, y, 1), CUBLAS_STATUS_NOT_INITIALIZED);
#endif
    OK(cublasSgemm(handle, N, N, 0, 8, 8, &ONE, nullptr, 1, x, 8, &ONE, nullptr, 1));
    OK(cublasSgemm(handle, N, N, 8, 8, 8, &ZERO, nullptr, 8, nullptr, 8, &ONE, y, 8));
    OK(cublasSgemv(handle, N, 8, 0, &ONE, x, 8, x, 1, &TWO, y, 1));
    OK(cublasSaxpy(handle, -1, &ONE, x, 1, y, 1));
    OK(cublasSnrm2(handle, 0, x, 1, &result));
    CHECK(result == 0);
    c.check("refused and empty calls");
    OK(cudaGetLastError());
}

static void check_host_visible_memory() {
    float *managed, *pinned;
    OK(cudaMallocManaged(&managed, 8 * sizeof(float)));
    OK(cudaMallocHost(&pinned, 8 * sizeof(float)));
    for (int i = 0; i < 8; i++) managed[i] = i, pinned[i] = 10 * i;
    OK(cublasSswap(handle, 8, managed, 1, pinned, 1));
    OK(cublasSaxpy(handle, 8, &TWO, pinned, 1, managed, 1));
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < 8; i++) CHECK(managed[i] == 12 * i && pinned[i] == i);
    OK(cudaFree(managed));
    OK(cudaFreeHost(pinned));
}

template <class T> T *managed_copy(std::vector<float> values) {
    T *copy;
    OK(cudaMallocManaged(&copy, values.size() * sizeof(T)));
    for (size_t i = 0; i < values.size(); i++) copy[i] = T(values[i]);
    return copy;
}

template <class T> void check_values(const T *got, std::vector<float> want) {
    OK(cudaDeviceSynchronize());
    for (size_t i = 0; i < want.size(); i++) CHECK_NEAR((float)got[i], want[i], 0);
}

// After a call that waits, the host may use managed memory.
static void check_calls_that_wait() {
    float *x = managed_copy<float>({3, 4, 0, 0});
    OK(cublasSscal(handle, 2, &TWO, x, 1));
    OK(cublasSdot(handle, 2, x, 1, x, 1, x + 2));
    OK(cublasSasum(handle, 2, x, 1, x + 3));
    CHECK(x[0] == 6 && x[1] == 8 && x[2] == 100 && x[3] == 14);
    x[0] = 1;
    cublasHandle_t other;
    OK(cublasCreate(&other));
    OK(cublasSscal(other, 2, &TWO, x, 1));
    OK(cublasDestroy(other));
    CHECK(x[0] == 2 && x[1] == 16);
    OK(cudaFree(x));
}

template <class T> void check_narrow(cudaDataType type) {
    T *a = managed_copy<T>({1, 2, 3, 4}), *c = managed_copy<T>({NAN, NAN, 9, NAN, NAN}), dot;
    OK(cublasGemmEx(handle, N, CUBLAS_OP_T, 2, 2, 2, &TWO, a, type, 2, a, type, 2, &ZERO, c, type,
                    3, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
    check_values(c, {20, 28, 9, 28, 40});
    OK(cublasAxpyEx(handle, 2, &TWO, CUDA_R_32F, a, type, 1, c, type, 2, CUDA_R_32F));
    check_values(c, {22, 28, 13, 28, 40});
    OK(cublasDotEx(handle, 4, a, type, 1, a, type, -1, &dot, type, CUDA_R_32F));
    CHECK_NEAR((float)dot, 20, 0);
}

static void check_other_types() {
    __half *h = managed_copy<__half>({1, 2, 3, 4}), *sum = managed_copy<__half>({1, 1, 1, 1});
    __half alpha = 0.5f, beta = -2.0f;
    OK(cublasHgemm(handle, N, N, 2, 2, 2, &alpha, h, 2, h, 2, &beta, sum, 2));
    check_values(sum, {1.5, 3, 5.5, 9});

    // A sum that float could not hold.
    const int k = 2048, one = 1;
    signed char *bytes = managed_copy<signed char>(std::vector<float>(4 * k, -127));
    int *whole = managed_copy<int>(std::vector<float>(16, 1));
    OK(cublasGemmEx(handle, CUBLAS_OP_T, N, 4, 4, k, &one, bytes, CUDA_R_8I, k, bytes, CUDA_R_8I, k,
                    &one, whole, CUDA_R_32I, 4, CUBLAS_COMPUTE_32I, CUBLAS_GEMM_DEFAULT));
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < 16; i++) CHECK_EQ(whole[i], 127 * 127 * k + 1);
}

static void check_batches() {
    float *a = managed_copy<float>({1, 2, 0, 1, 2, 0, 0, 4}),
          *x = managed_copy<float>({1, 1, 2, 3});
    float *y = managed_copy<float>({0, 0, 0, 0}), **pointers;
    OK(cublasSgemvStridedBatched(handle, N, 2, 2, &ONE, a, 2, 4, x, 1, 2, &ZERO, y, 1, 2, 2));
    check_values(y, {1, 3, 4, 12});
    OK(cudaMallocManaged(&pointers, 4 * sizeof *pointers));
    pointers[0] = a + 4, pointers[1] = a, pointers[2] = y + 2, pointers[3] = y;
    OK(cublasStrsmBatched(handle, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_LOWER, N, CUBLAS_DIAG_NON_UNIT,
                          2, 1, &TWO, pointers, 2, pointers + 2, 2, 2));
    check_values(y, {2, 2, 4, 6});
}

static void check_graph() {
    float *x = managed_copy<float>({1, 2}), factor = 3;
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t replay;
    OK(cudaStreamCreate(&stream));
    OK(cublasSetStream(handle, stream));
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    OK(cublasSscal(handle, 2, &factor, x, 1));
    OK(cudaStreamEndCapture(stream, &graph));
    factor = 0;
    OK(cudaGraphInstantiate(&replay, graph, 0));
    for (int i = 0; i < 2; i++) OK(cudaGraphLaunch(replay, stream));
    check_values(x, {9, 18});
    cudaGraphNode_t node;
    size_t count = 1;
    OK(cudaGraphGetNodes(graph, &node, &count));
    OK(cudaGraphNodeSetEnabled(replay, node, 0));
    OK(cudaGraphLaunch(replay, stream));
    check_values(x, {9, 18});
    OK(cublasSetStream(handle, nullptr));
}

static void check_threads() {
    auto sum_often = [](int count) {
        cublasHandle_t own;
        std::vector<float> ones(count, 1);
        float *x, sum;
        OK(cublasCreate(&own));
        OK(cublasSetStream(own, cudaStreamPerThread));
        OK(cudaMalloc(&x, count * sizeof(float)));
        OK(cublasSetVectorAsync(count, sizeof(float), ones.data(), 1, x, 1, cudaStreamPerThread));
        for (int i = 0; i < 100; i++) {
            OK(cublasSasum(own, count, x, 1, &sum));
            CHECK_NEAR(sum, count, 0);
        }
        OK(cublasDestroy(own));
    };
    std::thread other(sum_often, 100);
    sum_often(200);
    other.join();
}

static struct Last {
    ~Last() { cublasDestroy(handle); }
} last;

int main() {
    OK(cublasCreate(&handle));
    check_refusals();
    check_host_visible_memory();
    check_calls_that_wait();
    check_narrow<__half>(CUDA_R_16F);
    check_narrow<__nv_bfloat16>(CUDA_R_16BF);
    check_other_types();
    check_batches();
    check_graph();
    check_threads();
#ifdef __COCL__
    // With NVIDIA's library the handle would now be unusable.
    OK(cudaDeviceReset());
    check_host_visible_memory();
#endif
    // The program ends with this still queued.
    OK(cublasSscal(handle, 2, &TWO, managed_copy<float>({1, 2}), 1));
    return pass();
}
