// The cuBLAS functions that name their types at run time, in one width, for mixed.c.

cublasStatus_t COCL_BLAS_SIZED(cublasDotEx)(cublasHandle_t handle, COCL_I n, const void *x,
                                            cudaDataType x_type, COCL_I incx, const void *y,
                                            cudaDataType y_type, COCL_I incy, void *result,
                                            cudaDataType result_type, cudaDataType compute) {
    return submit_vectors(handle,
                          dot_call(x_type, n, x, incx, y, incy, false, scalar(result_type, result)),
                          y_type == x_type && result_type == x_type, compute);
}

cublasStatus_t COCL_BLAS_SIZED(cublasDotcEx)(cublasHandle_t handle, COCL_I n, const void *x,
                                             cudaDataType x_type, COCL_I incx, const void *y,
                                             cudaDataType y_type, COCL_I incy, void *result,
                                             cudaDataType result_type, cudaDataType compute) {
    return submit_vectors(handle,
                          dot_call(x_type, n, x, incx, y, incy, true, scalar(result_type, result)),
                          y_type == x_type && result_type == x_type, compute);
}

cublasStatus_t COCL_BLAS_SIZED(cublasNrm2Ex)(cublasHandle_t handle, COCL_I n, const void *x,
                                             cudaDataType x_type, COCL_I incx, void *result,
                                             cudaDataType result_type, cudaDataType compute) {
    return submit_vectors(handle,
                          reduction_call(NORM, x_type, n, x, incx, scalar(result_type, result)),
                          result_type == real_type(x_type), widened(x_type, compute));
}

cublasStatus_t COCL_BLAS_SIZED(cublasAsumEx)(cublasHandle_t handle, COCL_I n, const void *x,
                                             cudaDataType x_type, COCL_I incx, void *result,
                                             cudaDataType result_type, cudaDataType compute) {
    return submit_vectors(
        handle, reduction_call(ABSOLUTE_SUM, x_type, n, x, incx, scalar(result_type, result)),
        result_type == real_type(x_type), widened(x_type, compute));
}

cublasStatus_t COCL_BLAS_SIZED(cublasIamaxEx)(cublasHandle_t handle, COCL_I n, const void *x,
                                              cudaDataType x_type, COCL_I incx, COCL_I *result) {
    return submit_vectors(
        handle, reduction_call(LARGEST, x_type, n, x, incx, scalar(POSITION_TYPE, result)), true,
        precision_of(x_type));
}

cublasStatus_t COCL_BLAS_SIZED(cublasIaminEx)(cublasHandle_t handle, COCL_I n, const void *x,
                                              cudaDataType x_type, COCL_I incx, COCL_I *result) {
    return submit_vectors(
        handle, reduction_call(SMALLEST, x_type, n, x, incx, scalar(POSITION_TYPE, result)), true,
        precision_of(x_type));
}

cublasStatus_t COCL_BLAS_SIZED(cublasScalEx)(cublasHandle_t handle, COCL_I n, const void *alpha,
                                             cudaDataType alpha_type, void *x, cudaDataType x_type,
                                             COCL_I incx, cudaDataType compute) {
    return submit_vectors(handle, scale_call(x_type, n, scalar(alpha_type, alpha), x, incx),
                          is_scalar_of(alpha_type, compute), compute);
}

cublasStatus_t COCL_BLAS_SIZED(cublasAxpyEx)(cublasHandle_t handle, COCL_I n, const void *alpha,
                                             cudaDataType alpha_type, const void *x,
                                             cudaDataType x_type, COCL_I incx, void *y,
                                             cudaDataType y_type, COCL_I incy,
                                             cudaDataType compute) {
    return submit_vectors(handle, axpy_call(x_type, n, scalar(alpha_type, alpha), x, incx, y, incy),
                          y_type == x_type && alpha_type == compute, compute);
}

cublasStatus_t COCL_BLAS_SIZED(cublasCopyEx)(cublasHandle_t handle, COCL_I n, const void *x,
                                             cudaDataType x_type, COCL_I incx, void *y,
                                             cudaDataType y_type, COCL_I incy) {
    return submit_vectors(handle, elementwise_call(KERNEL_copy, x_type, n, x, incx, y, incy),
                          y_type == x_type, precision_of(x_type));
}

cublasStatus_t COCL_BLAS_SIZED(cublasSwapEx)(cublasHandle_t handle, COCL_I n, void *x,
                                             cudaDataType x_type, COCL_I incx, void *y,
                                             cudaDataType y_type, COCL_I incy) {
    return submit_vectors(handle, elementwise_call(KERNEL_swap, x_type, n, x, incx, y, incy),
                          y_type == x_type, precision_of(x_type));
}

cublasStatus_t COCL_BLAS_SIZED(cublasRotEx)(cublasHandle_t handle, COCL_I n, void *x,
                                            cudaDataType x_type, COCL_I incx, void *y,
                                            cudaDataType y_type, COCL_I incy, const void *c,
                                            const void *s, cudaDataType scalar_type,
                                            cudaDataType compute) {
    return submit_vectors(
        handle,
        rotation_call(KERNEL_rotate_plane, x_type, n, x, incx, y, incy,
                      scalar(real_type(scalar_type), c), scalar(scalar_type, s)),
        y_type == x_type && (scalar_type == x_type || is_scalar_of(scalar_type, compute)), compute);
}

cublasStatus_t COCL_BLAS_SIZED(cublasHgemm)(cublasHandle_t handle, cublasOperation_t op_a,
                                            cublasOperation_t op_b, COCL_I m, COCL_I n, COCL_I k,
                                            const __half *alpha, const __half *a, COCL_I lda,
                                            const __half *b, COCL_I ldb, const __half *beta,
                                            __half *c, COCL_I ldc) {
    return submit_product(handle, HALF_PRODUCT, CUBLAS_COMPUTE_16F, CUBLAS_GEMM_DEFAULT);
}

cublasStatus_t COCL_BLAS_SIZED(cublasHgemmBatched)(
    cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, COCL_I m, COCL_I n,
    COCL_I k, const __half *alpha, const __half *const a[], COCL_I lda, const __half *const b[],
    COCL_I ldb, const __half *beta, __half *const c[], COCL_I ldc, COCL_I batch) {
    return submit_product(handle, pointer_array_call(HALF_PRODUCT, batch), CUBLAS_COMPUTE_16F,
                          CUBLAS_GEMM_DEFAULT);
}

cublasStatus_t COCL_BLAS_SIZED(cublasHgemmStridedBatched)(
    cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, COCL_I m, COCL_I n,
    COCL_I k, const __half *alpha, const __half *a, COCL_I lda, long long stride_a, const __half *b,
    COCL_I ldb, long long stride_b, const __half *beta, __half *c, COCL_I ldc, long long stride_c,
    COCL_I batch) {
    return submit_product(handle, strided_call(HALF_PRODUCT, stride_a, stride_b, stride_c, batch),
                          CUBLAS_COMPUTE_16F, CUBLAS_GEMM_DEFAULT);
}

cublasStatus_t COCL_BLAS_SIZED(cublasSgemmEx)(cublasHandle_t handle, cublasOperation_t op_a,
                                              cublasOperation_t op_b, COCL_I m, COCL_I n, COCL_I k,
                                              const float *alpha, const void *a,
                                              cudaDataType a_type, COCL_I lda, const void *b,
                                              cudaDataType b_type, COCL_I ldb, const float *beta,
                                              void *c, cudaDataType c_type, COCL_I ldc) {
    if (is_complex(c_type)) return CUBLAS_STATUS_NOT_SUPPORTED;
    return submit_product(handle, PRODUCT, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
}

cublasStatus_t COCL_BLAS_SIZED(cublasCgemmEx)(cublasHandle_t handle, cublasOperation_t op_a,
                                              cublasOperation_t op_b, COCL_I m, COCL_I n, COCL_I k,
                                              const cuComplex *alpha, const void *a,
                                              cudaDataType a_type, COCL_I lda, const void *b,
                                              cudaDataType b_type, COCL_I ldb,
                                              const cuComplex *beta, void *c, cudaDataType c_type,
                                              COCL_I ldc) {
    if (!is_complex(c_type)) return CUBLAS_STATUS_NOT_SUPPORTED;
    return submit_product(handle, PRODUCT, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
}

cublasStatus_t
COCL_BLAS_SIZED(cublasGemmEx)(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b,
                              COCL_I m, COCL_I n, COCL_I k, const void *alpha, const void *a,
                              cudaDataType a_type, COCL_I lda, const void *b, cudaDataType b_type,
                              COCL_I ldb, const void *beta, void *c, cudaDataType c_type,
                              COCL_I ldc, cublasComputeType_t compute, cublasGemmAlgo_t algorithm) {
    return submit_product(handle, PRODUCT, compute, algorithm);
}

cublasStatus_t COCL_BLAS_SIZED(cublasGemmBatchedEx)(
    cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, COCL_I m, COCL_I n,
    COCL_I k, const void *alpha, const void *const a[], cudaDataType a_type, COCL_I lda,
    const void *const b[], cudaDataType b_type, COCL_I ldb, const void *beta, void *const c[],
    cudaDataType c_type, COCL_I ldc, COCL_I batch, cublasComputeType_t compute,
    cublasGemmAlgo_t algorithm) {
    return submit_product(handle, pointer_array_call(PRODUCT, batch), compute, algorithm);
}

cublasStatus_t COCL_BLAS_SIZED(cublasGemmStridedBatchedEx)(
    cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, COCL_I m, COCL_I n,
    COCL_I k, const void *alpha, const void *a, cudaDataType a_type, COCL_I lda, long long stride_a,
    const void *b, cudaDataType b_type, COCL_I ldb, long long stride_b, const void *beta, void *c,
    cudaDataType c_type, COCL_I ldc, long long stride_c, COCL_I batch, cublasComputeType_t compute,
    cublasGemmAlgo_t algorithm) {
    return submit_product(handle, strided_call(PRODUCT, stride_a, stride_b, stride_c, batch),
                          compute, algorithm);
}

cublasStatus_t COCL_BLAS_SIZED(cublasRotmEx)(cublasHandle_t handle, COCL_I n, void *x,
                                             cudaDataType x_type, COCL_I incx, void *y,
                                             cudaDataType y_type, COCL_I incy, const void *h,
                                             cudaDataType h_type, cudaDataType compute) {
    if (!is_real_precision(compute) || x_type != compute || y_type != compute || h_type != compute)
        return unsupported(handle);
    return apply_modified_rotation(handle, compute, n, x, incx, y, incy, h);
}

cublasStatus_t COCL_BLAS_SIZED(cublasGemmGroupedBatchedEx)(
    cublasHandle_t handle, const cublasOperation_t op_a[], const cublasOperation_t op_b[],
    const COCL_I m[], const COCL_I n[], const COCL_I k[], const void *alpha, const void *const a[],
    cudaDataType a_type, const COCL_I lda[], const void *const b[], cudaDataType b_type,
    const COCL_I ldb[], const void *beta, void *const c[], cudaDataType c_type, const COCL_I ldc[],
    COCL_I groups, const COCL_I batches[], cublasComputeType_t compute) {
    GroupedProducts products = {sizeof(COCL_I), op_a,  op_b, m, n, k, lda,    ldb,    ldc,
                                batches,        alpha, beta, a, b, c, a_type, b_type, c_type};
    return submit_groups(handle, &products, groups, compute);
}

cublasStatus_t COCL_BLAS_SIZED(cublasCgemm3mEx)(cublasHandle_t handle, cublasOperation_t op_a,
                                                cublasOperation_t op_b, COCL_I m, COCL_I n,
                                                COCL_I k, const cuComplex *alpha, const void *a,
                                                cudaDataType a_type, COCL_I lda, const void *b,
                                                cudaDataType b_type, COCL_I ldb,
                                                const cuComplex *beta, void *c, cudaDataType c_type,
                                                COCL_I ldc) {
    return COCL_BLAS_SIZED(cublasCgemmEx)(handle, op_a, op_b, m, n, k, alpha, a, a_type, lda, b,
                                          b_type, ldb, beta, c, c_type, ldc);
}

cublasStatus_t COCL_BLAS_SIZED(cublasCgemm3mBatched)(cublasHandle_t handle, cublasOperation_t op_a,
                                                     cublasOperation_t op_b, COCL_I m, COCL_I n,
                                                     COCL_I k, const cuComplex *alpha,
                                                     const cuComplex *const a[], COCL_I lda,
                                                     const cuComplex *const b[], COCL_I ldb,
                                                     const cuComplex *beta, cuComplex *const c[],
                                                     COCL_I ldc, COCL_I batch) {
    return COCL_BLAS_SIZED(cublasCgemmBatched)(handle, op_a, op_b, m, n, k, alpha, a, lda, b, ldb,
                                               beta, c, ldc, batch);
}

cublasStatus_t COCL_BLAS_SIZED(cublasCgemm3mStridedBatched)(
    cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, COCL_I m, COCL_I n,
    COCL_I k, const cuComplex *alpha, const cuComplex *a, COCL_I lda, long long stride_a,
    const cuComplex *b, COCL_I ldb, long long stride_b, const cuComplex *beta, cuComplex *c,
    COCL_I ldc, long long stride_c, COCL_I batch) {
    return COCL_BLAS_SIZED(cublasCgemmStridedBatched)(handle, op_a, op_b, m, n, k, alpha, a, lda,
                                                      stride_a, b, ldb, stride_b, beta, c, ldc,
                                                      stride_c, batch);
}

// Of the types that these may name, we have only complex floats.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define UPDATE(name, Factor, plain)                                                                \
    cublasStatus_t COCL_BLAS_SIZED(name)(                                                          \
        cublasHandle_t handle, cublasFillMode_t fill, cublasOperation_t op, COCL_I n, COCL_I k,    \
        const Factor *alpha, const void *a, cudaDataType a_type, COCL_I lda, const Factor *beta,   \
        void *c, cudaDataType c_type, COCL_I ldc) {                                                \
        if (a_type != CUDA_C_32F || c_type != CUDA_C_32F) return unsupported(handle);              \
        return COCL_BLAS_SIZED(plain)(handle, fill, op, n, k, alpha, a, lda, beta, c, ldc);        \
    }
UPDATE(cublasCsyrkEx, cuComplex, cublasCsyrk_v2)
UPDATE(cublasCsyrk3mEx, cuComplex, cublasCsyrk_v2)
UPDATE(cublasCherkEx, float, cublasCherk_v2)
UPDATE(cublasCherk3mEx, float, cublasCherk_v2)

#define GEMV(types, In, Out)                                                                       \
    cublasStatus_t COCL_BLAS_SIZED(cublas##types##gemvBatched)(                                    \
        cublasHandle_t handle, cublasOperation_t op, COCL_I m, COCL_I n, const float *alpha,       \
        const In *const a[], COCL_I lda, const In *const x[], COCL_I incx, const float *beta,      \
        Out *const y[], COCL_I incy, COCL_I batch) {                                               \
        return submit(handle, pointer_array_call(VECTOR_PRODUCT(In, Out), batch));                 \
    }                                                                                              \
    cublasStatus_t COCL_BLAS_SIZED(cublas##types##gemvStridedBatched)(                             \
        cublasHandle_t handle, cublasOperation_t op, COCL_I m, COCL_I n, const float *alpha,       \
        const In *a, COCL_I lda, long long stride_a, const In *x, COCL_I incx, long long stride_x, \
        const float *beta, Out *y, COCL_I incy, long long stride_y, COCL_I batch) {                \
        return submit(handle,                                                                      \
                      strided_call(VECTOR_PRODUCT(In, Out), stride_a, stride_x, stride_y, batch)); \
    }
GEMV(HSH, __half, __half)
GEMV(HSS, __half, float)
GEMV(TST, __nv_bfloat16, __nv_bfloat16)
GEMV(TSS, __nv_bfloat16, float)
// NOLINTEND(bugprone-macro-parentheses)
