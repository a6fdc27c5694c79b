// flags: -lcublasLt
// What cuBLASLt has for training: 8-bit floats and their scales, gradients and transforms, against
// sums on the host. The products are small enough to need no kernel of CLBlast's.
#include <cublasLt.h>
#include <cuda_fp8.h>

#include <initializer_list>

#include "check.h"

enum { M = 11, N = 5, K = 6, LD = 16, COUNT = LD * LD, MASK_LD = 128 };
#define EACH_ELEMENT                                                                               \
    for (int j = 0; j < N; j++)                                                                    \
        for (int i = 0, at = j * LD; i < M; i++, at++)

static cublasLtHandle_t handle;
static unsigned seed = 1;
const float ALPHA = 0.75f, BETA = -2;

template <class T> static T *random_array() {
    T *array;
    OK(cudaMallocManaged(&array, COUNT * sizeof(T)));
    for (int i = 0; i < COUNT; i++) array[i] = T(next_unit(&seed) * 2 - 1);
    return array;
}

// Its descriptors are in the program's own memory.
template <class A, class B, class D> struct Product {
    cublasLtMatmulDescOpaque_t product;
    cublasLtMatrixLayoutOpaque_t layouts[4];
    A *a = random_array<A>();
    B *b = random_array<B>();
    float *c = random_array<float>();
    D *d = random_array<D>();
    Product(cudaDataType a_type, cudaDataType b_type, cudaDataType d_type) {
        OK(cublasLtMatmulDescInit(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F));
        OK(cublasLtMatrixLayoutInit(&layouts[0], a_type, M, K, LD));
        OK(cublasLtMatrixLayoutInit(&layouts[1], b_type, K, N, LD));
        OK(cublasLtMatrixLayoutInit(&layouts[2], CUDA_R_32F, M, N, LD));
        OK(cublasLtMatrixLayoutInit(&layouts[3], d_type, M, N, LD));
    }
    template <class T> void set(cublasLtMatmulDescAttributes_t attribute, T value) {
        OK(cublasLtMatmulDescSetAttribute(&product, attribute, &value, sizeof value));
    }
    cublasStatus_t run(cublasLtEpilogue_t epilogue) {
        set(CUBLASLT_MATMUL_DESC_EPILOGUE, epilogue);
        cublasStatus_t status = cublasLtMatmul(handle, &product, &ALPHA, a, layouts, b, layouts + 1,
                                               &BETA, c, layouts + 2, d, layouts + 3, 0, 0, 0, 0);
        OK(cudaDeviceSynchronize());
        return status;
    }
    double plain(int i, int j, double ab_scale = 1, double c_scale = 1) const {
        double sum = 0;
        for (int p = 0; p < K; p++) sum += (float)a[i + p * LD] * (float)b[p + j * LD];
        return ALPHA * ab_scale * sum + BETA * c_scale * c[i + j * LD];
    }
};
typedef Product<float, float, float> Floats;

template <class D> static void check_float8(cudaDataType d_type, float d_scale) {
    Product<__nv_fp8_e4m3, __nv_fp8_e5m2, D> p(CUDA_R_8F_E4M3, CUDA_R_8F_E5M2, d_type);
    float *scales = random_array<float>(), *largest = scales + 4, want_largest = 0;
    scales[0] = 4, scales[1] = 0.5f, scales[2] = 0.25f, scales[3] = d_scale, *largest = 1e9f;
    p.set(CUBLASLT_MATMUL_DESC_A_SCALE_POINTER, scales);
    p.set(CUBLASLT_MATMUL_DESC_B_SCALE_POINTER, scales + 1);
    p.set(CUBLASLT_MATMUL_DESC_C_SCALE_POINTER, scales + 2);
    p.set(CUBLASLT_MATMUL_DESC_D_SCALE_POINTER, scales + 3);
    p.set(CUBLASLT_MATMUL_DESC_AMAX_D_POINTER, largest);
    OK(p.run(CUBLASLT_EPILOGUE_DEFAULT));
    EACH_ELEMENT {
        float want = p.plain(i, j, 2, 0.25);
        want_largest = fmaxf(want_largest, fabsf(want));
        CHECK_NEAR((float)p.d[at] / d_scale, (float)D(want * d_scale) / d_scale, 1e-5);
    }
    CHECK_NEAR(*largest, want_largest, 1e-5);
    p.set(CUBLASLT_MATMUL_DESC_A_SCALE_MODE, CUBLASLT_MATMUL_MATRIX_SCALE_VEC32_UE8M0);
    CHECK_EQ(p.run(CUBLASLT_EPILOGUE_DEFAULT), CUBLAS_STATUS_NOT_SUPPORTED);
}

static double gelu(double x) {
    return x / 2 * (1 + tanh(sqrt(2 / M_PI) * (x + 0.044715 * x * x * x)));
}

static void check_gradient(bool is_relu) {
    Floats forward(CUDA_R_32F, CUDA_R_32F, CUDA_R_32F), back(CUDA_R_32F, CUDA_R_32F, CUDA_R_32F);
    float *aux = random_array<float>(), *bias = random_array<float>();
    float *sums = random_array<float>();
    for (Floats *p : {&forward, &back}) {
        p->set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, aux);
        p->set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, (int64_t)(is_relu ? MASK_LD : LD));
        p->set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, p == &forward ? bias : sums);
    }
    OK(forward.run(is_relu ? CUBLASLT_EPILOGUE_RELU_AUX_BIAS : CUBLASLT_EPILOGUE_GELU_AUX_BIAS));
    OK(back.run(is_relu ? CUBLASLT_EPILOGUE_DRELU_BGRAD : CUBLASLT_EPILOGUE_DGELU_BGRAD));
    double want_sums[M] = {};
    EACH_ELEMENT {
        double x = forward.plain(i, j) + bias[i];
        double slope = is_relu ? x > 0 : (gelu(x + 1e-6) - gelu(x - 1e-6)) / 2e-6;
        CHECK_NEAR(forward.d[at], is_relu ? fmax(x, 0.0) : gelu(x), 1e-5);
        if (is_relu)
            CHECK_EQ(((unsigned char *)aux)[(i + j * MASK_LD) / 8] >> i % 8 & 1, x > 0);
        else
            CHECK_NEAR(aux[at], x, 1e-5);
        CHECK_NEAR(back.d[at], back.plain(i, j) * slope, 1e-5);
        want_sums[i] += back.d[at];
    }
    for (int i = 0; i < M; i++) CHECK_NEAR(sums[i], want_sums[i], 1e-5);
}

static void check_factor_sums(bool of_a) {
    Floats p(CUDA_R_32F, CUDA_R_32F, CUDA_R_32F);
    float *sums = random_array<float>();
    p.set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, sums);
    OK(p.run(of_a ? CUBLASLT_EPILOGUE_BGRADA : CUBLASLT_EPILOGUE_BGRADB));
    EACH_ELEMENT CHECK_NEAR(p.d[at], p.plain(i, j), 1e-5);
    for (int i = 0; i < (of_a ? M : N); i++) {
        double sum = 0;
        for (int k = 0; k < K; k++) sum += of_a ? p.a[i + k * LD] : p.b[k + i * LD];
        CHECK_NEAR(sums[i], sum, 1e-5);
    }
}

static void check_transform() {
    cublasLtMatrixTransformDesc_t transform;
    cublasLtMatrixLayoutOpaque_t halves, floats;
    __half *a = random_array<__half>();
    float *b = random_array<float>(), *c = random_array<float>();
    OK(cublasLtMatrixTransformDescCreate(&transform, CUDA_R_32F));
    int op = CUBLAS_OP_T, order = CUBLASLT_ORDER_COL32;
    OK(cublasLtMatrixTransformDescSetAttribute(transform, CUBLASLT_MATRIX_TRANSFORM_DESC_TRANSA,
                                               &op, sizeof op));
    OK(cublasLtMatrixLayoutInit(&halves, CUDA_R_16F, N, M, LD));
    OK(cublasLtMatrixLayoutInit(&floats, CUDA_R_32F, M, N, LD));
    auto call = [&] {
        return cublasLtMatrixTransform(handle, transform, &ALPHA, a, &halves, &BETA, b, &floats, c,
                                       &floats, 0);
    };
    OK(call());
    OK(cudaDeviceSynchronize());
    EACH_ELEMENT CHECK_NEAR(c[at], ALPHA * (float)a[j + i * LD] + BETA * b[at], 1e-6);
    OK(cublasLtMatrixLayoutSetAttribute(&floats, CUBLASLT_MATRIX_LAYOUT_ORDER, &order, 4));
    CHECK_EQ(call(), CUBLAS_STATUS_NOT_SUPPORTED);
    OK(cublasLtMatrixTransformDescDestroy(transform));
    CHECK_EQ(call(), CUBLAS_STATUS_INVALID_VALUE);
}

static void check_algorithm() {
    Floats p(CUDA_R_32F, CUDA_R_32F, CUDA_R_32F);
    const cudaDataType F = CUDA_R_32F;
    int ids[4], found, id = -1;
    cublasLtMatmulAlgo_t algorithm;
    cublasLtMatmulHeuristicResult_t result;
    OK(cublasLtMatmulAlgoGetIds(handle, CUBLAS_COMPUTE_64F, F, F, F, F, F, 4, ids, &found));
    CHECK_EQ(found, 0);
    OK(cublasLtMatmulAlgoGetIds(handle, CUBLAS_COMPUTE_32F, F, F, F, F, F, 4, ids, &found));
    CHECK_EQ(found, 1);
    OK(cublasLtMatmulAlgoInit(handle, CUBLAS_COMPUTE_32F, F, F, F, F, F, ids[0], &algorithm));
    OK(cublasLtMatmulAlgoConfigGetAttribute(&algorithm, CUBLASLT_ALGO_CONFIG_ID, &id, 4, 0));
    CHECK_EQ(id, ids[0]);
    OK(cublasLtMatmulAlgoCheck(handle, &p.product, p.layouts, p.layouts + 1, p.layouts + 2,
                               p.layouts + 3, &algorithm, &result));
    CHECK_EQ(result.workspaceSize, 0);
}

int main() {
    OK(cublasLtCreate(&handle));
    check_float8<float>(CUDA_R_32F, 1);
    // The scales reach the subnormal numbers, and pass the largest.
    for (float scale : {1.0f / 64, 256.0f}) check_float8<__nv_fp8_e4m3>(CUDA_R_8F_E4M3, scale);
    for (float scale : {1.0f / 16384, 32768.0f}) check_float8<__nv_fp8_e5m2>(CUDA_R_8F_E5M2, scale);
    for (bool choice : {false, true}) check_gradient(choice), check_factor_sums(choice);
    check_transform();
    check_algorithm();
    OK(cublasLtDestroy(handle));
    return pass();
}
