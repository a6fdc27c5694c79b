// flags: -lcublas
// environment: COCL_NO_FP64=1
// Products of halves, bfloats and bytes are right in every layout, and with arrays of pointers that
// repeat a factor or lead to several allocations. So are products of doubles, on a device
// without them.
#include "check.h"
#include <cublasLt.h>
#include <cublas_v2.h>
#include <vector>

const int M = 37, N = 21, K = 50, LD = 53, STEP = LD * LD, BATCH = 6;
static cublasHandle_t handle;
static unsigned seed = 7;

// Small whole numbers, whose products are exact.
template <class T> T *numbers(int count) {
    T *values;
    OK(cudaMallocManaged(&values, count * sizeof(T)));
    for (int i = 0; i < count; i++) values[i] = T((int)(next_random(&seed) / 16 % 3) - 1);
    return values;
}

template <class T> double cell(const T *matrix, int op, int i, int j) {
    return (double)matrix[op ? j + i * LD : i + j * LD];
}

// What c must become: 2 a b - c, with the rest of its memory as it was.
template <class In, class Out>
std::vector<double> expected(const In *a, int op_a, const In *b, int op_b, const Out *c) {
    std::vector<double> want(STEP);
    for (int e = 0; e < STEP; e++) {
        int i = e % LD, j = e / LD;
        want[e] = (double)c[e] * (i < M && j < N ? -1 : 1);
        for (int p = 0; p < K && i < M && j < N; p++)
            want[e] += 2 * cell(a, op_a, i, p) * cell(b, op_b, p, j);
    }
    return want;
}

template <class In, class Out, class Scalar>
void check_types(cudaDataType in, cudaDataType out, cublasComputeType_t compute) {
    const Scalar alpha = 2, beta = -1;
    In *a = numbers<In>(BATCH * STEP), *b = numbers<In>(BATCH * STEP);
    Out *c = numbers<Out>(BATCH * STEP), *apart = numbers<Out>(STEP);
    void **lists;
    OK(cudaMallocManaged(&lists, 3 * BATCH * sizeof(void *)));
    for (int layout = 0; layout < 4; layout++) {
        cublasOperation_t op_a = (cublasOperation_t)(layout / 2),
                          op_b = (cublasOperation_t)(layout % 2);
        bool is_strided = op_a != op_b;
        std::vector<double> want[BATCH];
        for (int n = 0; n < BATCH; n++) {
            In *left = a + (is_strided ? 0 : n / 3) * STEP, *right = b + n * STEP;
            Out *result = n == 4 && !is_strided ? apart : c + n * STEP;
            for (int e = 0; e < STEP; e++) result[e] = Out(e % 5);
            lists[n] = left, lists[BATCH + n] = right, lists[2 * BATCH + n] = result;
            want[n] = expected(left, op_a, right, op_b, result);
        }
        OK(is_strided ? cublasGemmStridedBatchedEx(handle, op_a, op_b, M, N, K, &alpha, a, in, LD,
                                                   0, b, in, LD, STEP, &beta, c, out, LD, STEP,
                                                   BATCH, compute, CUBLAS_GEMM_DEFAULT)
                      : cublasGemmBatchedEx(handle, op_a, op_b, M, N, K, &alpha, lists, in, LD,
                                            lists + BATCH, in, LD, &beta, lists + 2 * BATCH, out,
                                            LD, BATCH, compute, CUBLAS_GEMM_DEFAULT));
        OK(cudaDeviceSynchronize());
        for (int n = 0; n < BATCH; n++)
            for (int e = 0; e < STEP; e++)
                CHECK_NEAR(((Out *)lists[2 * BATCH + n])[e], want[n][e], 0);
    }
}

static void check_reversed_vectors() {
    const double alpha = 2, beta = 0;
    double *a = numbers<double>(STEP), *x = numbers<double>(2 * K), *y = numbers<double>(M);
    y[3] = NAN;
    OK(cublasDgemv(handle, CUBLAS_OP_N, M, K, &alpha, a, LD, x, -2, &beta, y, -1));
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < M; i++) {
        double sum = 0;
        for (int p = 0; p < K; p++) sum += cell(a, 0, i, p) * x[2 * (K - 1 - p)];
        CHECK_NEAR(y[M - 1 - i], 2 * sum, 0);
    }
}

// The product goes straight to c, or with a bias through floats.
static void check_lt(bool has_bias) {
    const float alpha = 2, beta = -1;
    __half *a = numbers<__half>(STEP), *b = numbers<__half>(STEP), *c = numbers<__half>(STEP);
    __half *bias = numbers<__half>(M);
    std::vector<double> want = expected(a, 0, b, 0, c);
    cublasLtMatmulDesc_t product;
    cublasLtMatrixLayout_t layouts[3];
    const int rows[] = {M, K, M}, columns[] = {K, N, N};
    cublasLtEpilogue_t epilogue = has_bias ? CUBLASLT_EPILOGUE_BIAS : CUBLASLT_EPILOGUE_DEFAULT;
    OK(cublasLtMatmulDescCreate(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F));
    OK(cublasLtMatmulDescSetAttribute(product, CUBLASLT_MATMUL_DESC_EPILOGUE, &epilogue,
                                      sizeof epilogue));
    OK(cublasLtMatmulDescSetAttribute(product, CUBLASLT_MATMUL_DESC_BIAS_POINTER, &bias,
                                      sizeof bias));
    for (int i = 0; i < 3; i++)
        OK(cublasLtMatrixLayoutCreate(&layouts[i], CUDA_R_16F, rows[i], columns[i], LD));
    OK(cublasLtMatmul((cublasLtHandle_t)handle, product, &alpha, a, layouts[0], b, layouts[1],
                      &beta, c, layouts[2], c, layouts[2], nullptr, nullptr, 0, 0));
    OK(cudaDeviceSynchronize());
    for (int e = 0; e < STEP; e++)
        CHECK_NEAR(c[e],
                   want[e] + (has_bias && e % LD < M && e / LD < N ? (double)bias[e % LD] : 0), 0);
}

int main() {
    OK(cublasCreate(&handle));
    check_types<__half, __half, __half>(CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_16F);
    check_types<__half, float, float>(CUDA_R_16F, CUDA_R_32F, CUBLAS_COMPUTE_32F);
    check_types<__nv_bfloat16, __nv_bfloat16, float>(CUDA_R_16BF, CUDA_R_16BF, CUBLAS_COMPUTE_32F);
    check_types<signed char, int, int>(CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I);
    check_types<double, double, double>(CUDA_R_64F, CUDA_R_64F, CUBLAS_COMPUTE_64F);
    check_reversed_vectors();
    check_lt(false), check_lt(true);
    OK(cublasDestroy(handle));
    return pass();
}
