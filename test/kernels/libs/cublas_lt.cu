// flags: -lcublas -lcublasLt
// labels: slow (CLBlast builds many kernels)
// cuBLASLt's product, for each epilogue, order and transposition, against sums on the host.
#include <cublasLt.h>

#include <initializer_list>

#include "check.h"

enum { M = 19, N = 11, K = 7, LD = 24, STEP = LD * LD, BATCH = 2, COUNT = STEP * BATCH };

template <class T> static T *random_array(unsigned seed) {
    T *array;
    OK(cudaMallocManaged(&array, COUNT * sizeof(T)));
    for (int i = 0; i < COUNT; i++) array[i] = next_unit(&seed) * 2 - 1;
    return array;
}

static cublasLtMatrixLayout_t layout_of(cudaDataType type, int rows, int columns, int order) {
    cublasLtMatrixLayout_t layout;
    int batch = BATCH;
    int64_t step = STEP;
    OK(cublasLtMatrixLayoutCreate(&layout, type, rows, columns, LD));
    OK(cublasLtMatrixLayoutSetAttribute(layout, CUBLASLT_MATRIX_LAYOUT_ORDER, &order, 4));
    OK(cublasLtMatrixLayoutSetAttribute(layout, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, &batch, 4));
    OK(cublasLtMatrixLayoutSetAttribute(layout, CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, &step,
                                        8));
    return layout;
}

static int place(int i, int j, bool by_rows) { return by_rows ? i * LD + j : i + j * LD; }

static double activated(double x, int epilogue) {
    if (epilogue & CUBLASLT_EPILOGUE_RELU) return fmax(x, 0.0);
    if (epilogue & CUBLASLT_EPILOGUE_GELU)
        return x / 2 * (1 + tanh(sqrt(2 / M_PI) * (x + 0.044715 * x * x * x)));
    return x;
}

template <class T> static void check_product(cublasLtHandle_t handle, cudaDataType type,
                                             double tolerance, int epilogue, int variant) {
    int transposes = variant & 1, order = variant >> 1 & 1, in_place = variant >> 2 & 1;
    float alpha = 0.75f, beta = variant >> 3 ? 0 : -2;
    T *a = random_array<T>(1), *b = random_array<T>(2), *c = random_array<T>(3);
    T *d = random_array<T>(in_place ? 3 : 4), *bias = random_array<T>(5);
    cublasLtMatmulDesc_t product;
    OK(cublasLtMatmulDescCreate(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F));
    OK(cublasLtMatmulDescSetAttribute(product, CUBLASLT_MATMUL_DESC_TRANSA, &transposes, 4));
    OK(cublasLtMatmulDescSetAttribute(product, CUBLASLT_MATMUL_DESC_EPILOGUE, &epilogue, 4));
    OK(cublasLtMatmulDescSetAttribute(product, CUBLASLT_MATMUL_DESC_BIAS_POINTER, &bias, 8));
    cublasLtMatrixLayout_t a_layout =
                               layout_of(type, transposes ? K : M, transposes ? M : K, order),
                           b_layout = layout_of(type, K, N, order),
                           d_layout = layout_of(type, M, N, order);
    cublasLtMatmulPreference_t preference;
    cublasLtMatmulHeuristicResult_t choice;
    int found;
    OK(cublasLtMatmulPreferenceCreate(&preference));
    OK(cublasLtMatmulAlgoGetHeuristic(handle, product, a_layout, b_layout, d_layout, d_layout,
                                      preference, 1, &choice, &found));
    CHECK_EQ(found, 1);
    CHECK_EQ(cublasLtMatmul(handle, product, &alpha, a, a_layout, b, d_layout, &beta, c, d_layout,
                            d, d_layout, NULL, NULL, 0, 0),
             CUBLAS_STATUS_INVALID_VALUE);
    OK(cublasLtMatmul(handle, product, &alpha, a, a_layout, b, b_layout, &beta, in_place ? d : c,
                      d_layout, d, d_layout, &choice.algo, NULL, 0, 0));
    OK(cudaDeviceSynchronize());
    for (int start = 0; start < COUNT; start += STEP)
        for (int i = 0; i < M; i++)
            for (int j = 0; j < N; j++) {
                double sum = 0;
                for (int p = 0; p < K; p++)
                    sum += (float)a[start + place(i, p, order != transposes)] *
                           (float)b[start + place(p, j, order)];
                sum = alpha * sum + beta * (float)c[start + place(i, j, order)];
                if (epilogue & CUBLASLT_EPILOGUE_BIAS) sum += (float)bias[i];
                CHECK_NEAR((float)d[start + place(i, j, order)], activated(sum, epilogue),
                           tolerance);
            }
    OK(cublasLtMatmulPreferenceDestroy(preference));
    OK(cublasLtMatmulDescDestroy(product));
    for (auto layout : {a_layout, b_layout, d_layout}) OK(cublasLtMatrixLayoutDestroy(layout));
    for (T *array : {a, b, c, d, bias}) OK(cudaFree(array));
}

static void check_refusals(cublasLtHandle_t handle) {
    cublasLtMatmulDesc_t product;
    cublasLtMatrixLayout_t square = layout_of(CUDA_R_32F, K, K, CUBLASLT_ORDER_COL);
    float one = 1, *x = random_array<float>(1), *y = random_array<float>(2), before = y[0];
    OK(cublasLtMatmulDescCreate(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F));
    auto multiply = [&](int epilogue) {
        OK(cublasLtMatmulDescSetAttribute(product, CUBLASLT_MATMUL_DESC_EPILOGUE, &epilogue, 4));
        return cublasLtMatmul(handle, product, &one, x, square, x, square, &one, y, square, y,
                              square, NULL, NULL, 0, 0);
    };
    CHECK_EQ(multiply(CUBLASLT_EPILOGUE_GELU | CUBLASLT_EPILOGUE_RELU),
             CUBLAS_STATUS_NOT_SUPPORTED);
    CHECK_EQ(multiply(CUBLASLT_EPILOGUE_BIAS), CUBLAS_STATUS_INVALID_VALUE);
    int epilogue;
    size_t size;
    OK(cublasLtMatmulDescGetAttribute(product, CUBLASLT_MATMUL_DESC_EPILOGUE, &epilogue, 4, &size));
    CHECK(epilogue == CUBLASLT_EPILOGUE_BIAS && size == 4);
    CHECK_EQ(cublasLtMatmulDescSetAttribute(product, CUBLASLT_MATMUL_DESC_EPILOGUE, &size, 8),
             CUBLAS_STATUS_INVALID_VALUE);
    OK(cublasLtMatrixLayoutDestroy(square));
    CHECK_EQ(multiply(CUBLASLT_EPILOGUE_DEFAULT), CUBLAS_STATUS_INVALID_VALUE);
    OK(cudaDeviceSynchronize());
    CHECK(y[0] == before);
}

int main() {
    cublasLtHandle_t handle;
    OK(cublasLtCreate(&handle));
    for (int epilogue :
         {CUBLASLT_EPILOGUE_DEFAULT, CUBLASLT_EPILOGUE_RELU, CUBLASLT_EPILOGUE_BIAS,
          CUBLASLT_EPILOGUE_RELU_BIAS, CUBLASLT_EPILOGUE_GELU, CUBLASLT_EPILOGUE_GELU_BIAS})
        for (int variant = 0; variant < 16; variant++) {
            check_product<float>(handle, CUDA_R_32F, 1e-5, epilogue, variant);
            check_product<__nv_bfloat16>(handle, CUDA_R_16BF, 4e-3, epilogue, variant);
        }
    check_refusals(handle);
    OK(cublasLtDestroy(handle));
    return pass();
}
