// The cuBLAS functions that name their types at run time, such as cublasGemmEx. They check the
// combination here, and operands.c converts narrow storage to the precision that computes.
#include "blas.h"

static bool is_complex(cudaDataType type) { return type == CUDA_C_32F || type == CUDA_C_64F; }

static cudaDataType real_type(cudaDataType type) {
    return type == CUDA_C_32F ? CUDA_R_32F : type == CUDA_C_64F ? CUDA_R_64F : type;
}

static cudaDataType precision_of(cudaDataType storage) {
    return storage == CUDA_R_16F || storage == CUDA_R_16BF ? CUDA_R_32F : storage;
}

// A norm of complex numbers may name its arithmetic by their parts.
static cudaDataType widened(cudaDataType storage, cudaDataType compute) {
    return is_complex(storage) && compute == real_type(storage) ? storage : compute;
}

static bool is_scalar_of(cudaDataType scalar_type, cudaDataType compute) {
    return scalar_type == compute || scalar_type == real_type(compute);
}

static cublasStatus_t submit_vectors(cublasHandle_t handle, Call call, bool types_agree,
                                     cudaDataType compute) {
    const TypeInfo *info = type_info(compute);
    if (!types_agree || !info || info->format != FORMAT_NATIVE ||
        precision_of(call.precision) != compute)
        return unsupported(handle);
    call.precision = compute;
    return submit(handle, call);
}

// Halves are summed in float, which is at least as exact. Doubles hold every sum of products of
// 8-bit integers exactly.
static const ProductTypes products[] = {
    {CUBLAS_COMPUTE_16F, CUDA_R_16F, CUDA_R_16F, CUDA_R_16F, CUDA_R_32F},
    {CUBLAS_COMPUTE_32F, CUDA_R_16F, CUDA_R_16F, CUDA_R_32F, CUDA_R_32F},
    {CUBLAS_COMPUTE_32F, CUDA_R_16F, CUDA_R_32F, CUDA_R_32F, CUDA_R_32F},
    {CUBLAS_COMPUTE_32F, CUDA_R_16BF, CUDA_R_16BF, CUDA_R_32F, CUDA_R_32F},
    {CUBLAS_COMPUTE_32F, CUDA_R_16BF, CUDA_R_32F, CUDA_R_32F, CUDA_R_32F},
    {CUBLAS_COMPUTE_32F, CUDA_R_8I, CUDA_R_32F, CUDA_R_32F, CUDA_R_32F},
    {CUBLAS_COMPUTE_32F, CUDA_R_32F, CUDA_R_32F, CUDA_R_32F, CUDA_R_32F},
    {CUBLAS_COMPUTE_32F, CUDA_C_32F, CUDA_C_32F, CUDA_C_32F, CUDA_C_32F},
    {CUBLAS_COMPUTE_64F, CUDA_R_64F, CUDA_R_64F, CUDA_R_64F, CUDA_R_64F},
    {CUBLAS_COMPUTE_64F, CUDA_C_64F, CUDA_C_64F, CUDA_C_64F, CUDA_C_64F},
    {CUBLAS_COMPUTE_32I, CUDA_R_8I, CUDA_R_32I, CUDA_R_32I, CUDA_R_64F},
};

static cublasComputeType_t plain_compute_type(cublasComputeType_t compute) {
    switch (compute) {
    case CUBLAS_COMPUTE_16F_PEDANTIC: return CUBLAS_COMPUTE_16F;
    case CUBLAS_COMPUTE_64F_PEDANTIC: return CUBLAS_COMPUTE_64F;
    case CUBLAS_COMPUTE_32I_PEDANTIC: return CUBLAS_COMPUTE_32I;
    case CUBLAS_COMPUTE_32F_PEDANTIC:
    case CUBLAS_COMPUTE_32F_FAST_16F:
    case CUBLAS_COMPUTE_32F_FAST_16BF:
    case CUBLAS_COMPUTE_32F_FAST_TF32: return CUBLAS_COMPUTE_32F;
    default: return compute;
    }
}

const ProductTypes *product_types(cublasComputeType_t compute, cudaDataType a, cudaDataType b,
                                  cudaDataType result) {
    for (size_t i = 0; i < COUNT_OF(products); i++) {
        // Clients of CUDA 10 and before, libgpuarray among them, pass the scalars' data type.
        bool computes = products[i].compute == plain_compute_type(compute) ||
                        (int)products[i].scalars == (int)compute;
        if (computes && a == products[i].factors && b == a && result == products[i].result)
            return &products[i];
    }
    return NULL;
}

static cublasStatus_t submit_product(cublasHandle_t handle, Call call, cublasComputeType_t compute,
                                     cublasGemmAlgo_t algorithm) {
    const ProductTypes *types = product_types(compute, call.a.type, call.b.type, call.c.type);
    if (!types || algorithm < CUBLAS_GEMM_DEFAULT || algorithm > CUBLAS_GEMM_ALGO15_TENSOR_OP)
        return unsupported(handle);
    call.precision = types->precision;
    call.alpha.type = call.beta.type = types->scalars;
    return submit(handle, call);
}

// submit_product settles the precision and the scalars' type.
#define PRODUCT_OF(a_type, b_type, c_type)                                                         \
    gemm_call(c_type, scalar(c_type, alpha), dense(a_type, a, op_a, m, k, lda),                    \
              dense(b_type, b, op_b, k, n, ldb), scalar(c_type, beta),                             \
              dense(c_type, c, CUBLAS_OP_N, m, n, ldc))
#define PRODUCT PRODUCT_OF(a_type, b_type, c_type)
#define HALF_PRODUCT PRODUCT_OF(CUDA_R_16F, CUDA_R_16F, CUDA_R_16F)

cublasStatus_t cublasDotEx(cublasHandle_t handle, int n, const void *x, cudaDataType x_type,
                           int incx, const void *y, cudaDataType y_type, int incy, void *result,
                           cudaDataType result_type, cudaDataType compute) {
    return submit_vectors(handle,
                          dot_call(x_type, n, x, incx, y, incy, false, scalar(result_type, result)),
                          y_type == x_type && result_type == x_type, compute);
}

cublasStatus_t cublasDotcEx(cublasHandle_t handle, int n, const void *x, cudaDataType x_type,
                            int incx, const void *y, cudaDataType y_type, int incy, void *result,
                            cudaDataType result_type, cudaDataType compute) {
    return submit_vectors(handle,
                          dot_call(x_type, n, x, incx, y, incy, true, scalar(result_type, result)),
                          y_type == x_type && result_type == x_type, compute);
}

cublasStatus_t cublasNrm2Ex(cublasHandle_t handle, int n, const void *x, cudaDataType x_type,
                            int incx, void *result, cudaDataType result_type,
                            cudaDataType compute) {
    return submit_vectors(handle,
                          reduction_call(NORM, x_type, n, x, incx, scalar(result_type, result)),
                          result_type == real_type(x_type), widened(x_type, compute));
}

cublasStatus_t cublasAsumEx(cublasHandle_t handle, int n, const void *x, cudaDataType x_type,
                            int incx, void *result, cudaDataType result_type,
                            cudaDataType compute) {
    return submit_vectors(
        handle, reduction_call(ABSOLUTE_SUM, x_type, n, x, incx, scalar(result_type, result)),
        result_type == real_type(x_type), widened(x_type, compute));
}

cublasStatus_t cublasIamaxEx(cublasHandle_t handle, int n, const void *x, cudaDataType x_type,
                             int incx, int *result) {
    return submit_vectors(handle,
                          reduction_call(LARGEST, x_type, n, x, incx, scalar(CUDA_R_32I, result)),
                          true, precision_of(x_type));
}

cublasStatus_t cublasIaminEx(cublasHandle_t handle, int n, const void *x, cudaDataType x_type,
                             int incx, int *result) {
    return submit_vectors(handle,
                          reduction_call(SMALLEST, x_type, n, x, incx, scalar(CUDA_R_32I, result)),
                          true, precision_of(x_type));
}

cublasStatus_t cublasScalEx(cublasHandle_t handle, int n, const void *alpha,
                            cudaDataType alpha_type, void *x, cudaDataType x_type, int incx,
                            cudaDataType compute) {
    return submit_vectors(handle, scale_call(x_type, n, scalar(alpha_type, alpha), x, incx),
                          is_scalar_of(alpha_type, compute), compute);
}

cublasStatus_t cublasAxpyEx(cublasHandle_t handle, int n, const void *alpha,
                            cudaDataType alpha_type, const void *x, cudaDataType x_type, int incx,
                            void *y, cudaDataType y_type, int incy, cudaDataType compute) {
    return submit_vectors(handle, axpy_call(x_type, n, scalar(alpha_type, alpha), x, incx, y, incy),
                          y_type == x_type && alpha_type == compute, compute);
}

cublasStatus_t cublasCopyEx(cublasHandle_t handle, int n, const void *x, cudaDataType x_type,
                            int incx, void *y, cudaDataType y_type, int incy) {
    return submit_vectors(handle, elementwise_call(KERNEL_copy, x_type, n, x, incx, y, incy),
                          y_type == x_type, precision_of(x_type));
}

cublasStatus_t cublasSwapEx(cublasHandle_t handle, int n, void *x, cudaDataType x_type, int incx,
                            void *y, cudaDataType y_type, int incy) {
    return submit_vectors(handle, elementwise_call(KERNEL_swap, x_type, n, x, incx, y, incy),
                          y_type == x_type, precision_of(x_type));
}

cublasStatus_t cublasRotEx(cublasHandle_t handle, int n, void *x, cudaDataType x_type, int incx,
                           void *y, cudaDataType y_type, int incy, const void *c, const void *s,
                           cudaDataType scalar_type, cudaDataType compute) {
    return submit_vectors(
        handle,
        rotation_call(KERNEL_rotate_plane, x_type, n, x, incx, y, incy,
                      scalar(real_type(scalar_type), c), scalar(scalar_type, s)),
        y_type == x_type && (scalar_type == x_type || is_scalar_of(scalar_type, compute)), compute);
}

cublasStatus_t cublasHgemm(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b,
                           int m, int n, int k, const __half *alpha, const __half *a, int lda,
                           const __half *b, int ldb, const __half *beta, __half *c, int ldc) {
    return submit_product(handle, HALF_PRODUCT, CUBLAS_COMPUTE_16F, CUBLAS_GEMM_DEFAULT);
}

cublasStatus_t cublasHgemmBatched(cublasHandle_t handle, cublasOperation_t op_a,
                                  cublasOperation_t op_b, int m, int n, int k, const __half *alpha,
                                  const __half *const a[], int lda, const __half *const b[],
                                  int ldb, const __half *beta, __half *const c[], int ldc,
                                  int batch) {
    return submit_product(handle, pointer_array_call(HALF_PRODUCT, batch), CUBLAS_COMPUTE_16F,
                          CUBLAS_GEMM_DEFAULT);
}

cublasStatus_t cublasHgemmStridedBatched(cublasHandle_t handle, cublasOperation_t op_a,
                                         cublasOperation_t op_b, int m, int n, int k,
                                         const __half *alpha, const __half *a, int lda,
                                         long long stride_a, const __half *b, int ldb,
                                         long long stride_b, const __half *beta, __half *c, int ldc,
                                         long long stride_c, int batch) {
    return submit_product(handle, strided_call(HALF_PRODUCT, stride_a, stride_b, stride_c, batch),
                          CUBLAS_COMPUTE_16F, CUBLAS_GEMM_DEFAULT);
}

cublasStatus_t cublasSgemmEx(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b,
                             int m, int n, int k, const float *alpha, const void *a,
                             cudaDataType a_type, int lda, const void *b, cudaDataType b_type,
                             int ldb, const float *beta, void *c, cudaDataType c_type, int ldc) {
    if (is_complex(c_type)) return CUBLAS_STATUS_NOT_SUPPORTED;
    return submit_product(handle, PRODUCT, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
}

cublasStatus_t cublasCgemmEx(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b,
                             int m, int n, int k, const cuComplex *alpha, const void *a,
                             cudaDataType a_type, int lda, const void *b, cudaDataType b_type,
                             int ldb, const cuComplex *beta, void *c, cudaDataType c_type,
                             int ldc) {
    if (!is_complex(c_type)) return CUBLAS_STATUS_NOT_SUPPORTED;
    return submit_product(handle, PRODUCT, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
}

cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b,
                            int m, int n, int k, const void *alpha, const void *a,
                            cudaDataType a_type, int lda, const void *b, cudaDataType b_type,
                            int ldb, const void *beta, void *c, cudaDataType c_type, int ldc,
                            cublasComputeType_t compute, cublasGemmAlgo_t algorithm) {
    return submit_product(handle, PRODUCT, compute, algorithm);
}

cublasStatus_t cublasGemmBatchedEx(cublasHandle_t handle, cublasOperation_t op_a,
                                   cublasOperation_t op_b, int m, int n, int k, const void *alpha,
                                   const void *const a[], cudaDataType a_type, int lda,
                                   const void *const b[], cudaDataType b_type, int ldb,
                                   const void *beta, void *const c[], cudaDataType c_type, int ldc,
                                   int batch, cublasComputeType_t compute,
                                   cublasGemmAlgo_t algorithm) {
    return submit_product(handle, pointer_array_call(PRODUCT, batch), compute, algorithm);
}

cublasStatus_t cublasGemmStridedBatchedEx(cublasHandle_t handle, cublasOperation_t op_a,
                                          cublasOperation_t op_b, int m, int n, int k,
                                          const void *alpha, const void *a, cudaDataType a_type,
                                          int lda, long long stride_a, const void *b,
                                          cudaDataType b_type, int ldb, long long stride_b,
                                          const void *beta, void *c, cudaDataType c_type, int ldc,
                                          long long stride_c, int batch,
                                          cublasComputeType_t compute, cublasGemmAlgo_t algorithm) {
    return submit_product(handle, strided_call(PRODUCT, stride_a, stride_b, stride_c, batch),
                          compute, algorithm);
}
