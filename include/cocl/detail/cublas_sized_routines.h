// The functions that take sizes, in one width, for cublas_widths.h.

#define COCL_BLAS_TEMPLATE "cublas_routines.h"
#include "cublas_precisions.h"

// Copies to and from the device
cublasStatus_t COCL_BLAS_SIZED(cublasSetVector)(COCL_I n, COCL_I size, const void *x, COCL_I incx,
                                                void *y, COCL_I incy);
cublasStatus_t COCL_BLAS_SIZED(cublasGetVector)(COCL_I n, COCL_I size, const void *x, COCL_I incx,
                                                void *y, COCL_I incy);
cublasStatus_t COCL_BLAS_SIZED(cublasSetVectorAsync)(COCL_I n, COCL_I size, const void *x,
                                                     COCL_I incx, void *y, COCL_I incy,
                                                     cudaStream_t stream);
cublasStatus_t COCL_BLAS_SIZED(cublasGetVectorAsync)(COCL_I n, COCL_I size, const void *x,
                                                     COCL_I incx, void *y, COCL_I incy,
                                                     cudaStream_t stream);
cublasStatus_t COCL_BLAS_SIZED(cublasSetMatrix)(COCL_I rows, COCL_I columns, COCL_I size,
                                                const void *a, COCL_I lda, void *b, COCL_I ldb);
cublasStatus_t COCL_BLAS_SIZED(cublasGetMatrix)(COCL_I rows, COCL_I columns, COCL_I size,
                                                const void *a, COCL_I lda, void *b, COCL_I ldb);
cublasStatus_t COCL_BLAS_SIZED(cublasSetMatrixAsync)(COCL_I rows, COCL_I columns, COCL_I size,
                                                     const void *a, COCL_I lda, void *b, COCL_I ldb,
                                                     cudaStream_t stream);
cublasStatus_t COCL_BLAS_SIZED(cublasGetMatrixAsync)(COCL_I rows, COCL_I columns, COCL_I size,
                                                     const void *a, COCL_I lda, void *b, COCL_I ldb,
                                                     cudaStream_t stream);

// Routines whose storage may be narrower than their arithmetic
cublasStatus_t COCL_BLAS_SIZED(cublasDotEx)(cublasHandle_t handle, COCL_I n, const void *x,
                                            cudaDataType x_type, COCL_I incx, const void *y,
                                            cudaDataType y_type, COCL_I incy, void *result,
                                            cudaDataType result_type, cudaDataType compute);
cublasStatus_t COCL_BLAS_SIZED(cublasDotcEx)(cublasHandle_t handle, COCL_I n, const void *x,
                                             cudaDataType x_type, COCL_I incx, const void *y,
                                             cudaDataType y_type, COCL_I incy, void *result,
                                             cudaDataType result_type, cudaDataType compute);
cublasStatus_t COCL_BLAS_SIZED(cublasNrm2Ex)(cublasHandle_t handle, COCL_I n, const void *x,
                                             cudaDataType x_type, COCL_I incx, void *result,
                                             cudaDataType result_type, cudaDataType compute);
cublasStatus_t COCL_BLAS_SIZED(cublasAsumEx)(cublasHandle_t handle, COCL_I n, const void *x,
                                             cudaDataType x_type, COCL_I incx, void *result,
                                             cudaDataType result_type, cudaDataType compute);
cublasStatus_t COCL_BLAS_SIZED(cublasIamaxEx)(cublasHandle_t handle, COCL_I n, const void *x,
                                              cudaDataType x_type, COCL_I incx, COCL_I *result);
cublasStatus_t COCL_BLAS_SIZED(cublasIaminEx)(cublasHandle_t handle, COCL_I n, const void *x,
                                              cudaDataType x_type, COCL_I incx, COCL_I *result);
cublasStatus_t COCL_BLAS_SIZED(cublasScalEx)(cublasHandle_t handle, COCL_I n, const void *alpha,
                                             cudaDataType alpha_type, void *x, cudaDataType x_type,
                                             COCL_I incx, cudaDataType compute);
cublasStatus_t COCL_BLAS_SIZED(cublasAxpyEx)(cublasHandle_t handle, COCL_I n, const void *alpha,
                                             cudaDataType alpha_type, const void *x,
                                             cudaDataType x_type, COCL_I incx, void *y,
                                             cudaDataType y_type, COCL_I incy,
                                             cudaDataType compute);
cublasStatus_t COCL_BLAS_SIZED(cublasCopyEx)(cublasHandle_t handle, COCL_I n, const void *x,
                                             cudaDataType x_type, COCL_I incx, void *y,
                                             cudaDataType y_type, COCL_I incy);
cublasStatus_t COCL_BLAS_SIZED(cublasSwapEx)(cublasHandle_t handle, COCL_I n, void *x,
                                             cudaDataType x_type, COCL_I incx, void *y,
                                             cudaDataType y_type, COCL_I incy);
cublasStatus_t COCL_BLAS_SIZED(cublasRotEx)(cublasHandle_t handle, COCL_I n, void *x,
                                            cudaDataType x_type, COCL_I incx, void *y,
                                            cudaDataType y_type, COCL_I incy, const void *c,
                                            const void *s, cudaDataType scalar_type,
                                            cudaDataType compute);
cublasStatus_t COCL_BLAS_SIZED(cublasHgemm)(cublasHandle_t handle, cublasOperation_t op_a,
                                            cublasOperation_t op_b, COCL_I m, COCL_I n, COCL_I k,
                                            const __half *alpha, const __half *a, COCL_I lda,
                                            const __half *b, COCL_I ldb, const __half *beta,
                                            __half *c, COCL_I ldc);
cublasStatus_t COCL_BLAS_SIZED(cublasHgemmBatched)(
    cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, COCL_I m, COCL_I n,
    COCL_I k, const __half *alpha, const __half *const a[], COCL_I lda, const __half *const b[],
    COCL_I ldb, const __half *beta, __half *const c[], COCL_I ldc, COCL_I batch);
cublasStatus_t COCL_BLAS_SIZED(cublasHgemmStridedBatched)(
    cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, COCL_I m, COCL_I n,
    COCL_I k, const __half *alpha, const __half *a, COCL_I lda, long long stride_a, const __half *b,
    COCL_I ldb, long long stride_b, const __half *beta, __half *c, COCL_I ldc, long long stride_c,
    COCL_I batch);
cublasStatus_t COCL_BLAS_SIZED(cublasSgemmEx)(cublasHandle_t handle, cublasOperation_t op_a,
                                              cublasOperation_t op_b, COCL_I m, COCL_I n, COCL_I k,
                                              const float *alpha, const void *a,
                                              cudaDataType a_type, COCL_I lda, const void *b,
                                              cudaDataType b_type, COCL_I ldb, const float *beta,
                                              void *c, cudaDataType c_type, COCL_I ldc);
cublasStatus_t COCL_BLAS_SIZED(cublasCgemmEx)(cublasHandle_t handle, cublasOperation_t op_a,
                                              cublasOperation_t op_b, COCL_I m, COCL_I n, COCL_I k,
                                              const cuComplex *alpha, const void *a,
                                              cudaDataType a_type, COCL_I lda, const void *b,
                                              cudaDataType b_type, COCL_I ldb,
                                              const cuComplex *beta, void *c, cudaDataType c_type,
                                              COCL_I ldc);
cublasStatus_t COCL_BLAS_SIZED(cublasGemmEx)(
    cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, COCL_I m, COCL_I n,
    COCL_I k, const void *alpha, const void *a, cudaDataType a_type, COCL_I lda, const void *b,
    cudaDataType b_type, COCL_I ldb, const void *beta, void *c, cudaDataType c_type, COCL_I ldc,
    cublasComputeType_t compute, cublasGemmAlgo_t algorithm);
cublasStatus_t COCL_BLAS_SIZED(cublasGemmBatchedEx)(
    cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, COCL_I m, COCL_I n,
    COCL_I k, const void *alpha, const void *const a[], cudaDataType a_type, COCL_I lda,
    const void *const b[], cudaDataType b_type, COCL_I ldb, const void *beta, void *const c[],
    cudaDataType c_type, COCL_I ldc, COCL_I batch, cublasComputeType_t compute,
    cublasGemmAlgo_t algorithm);
cublasStatus_t COCL_BLAS_SIZED(cublasGemmStridedBatchedEx)(
    cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, COCL_I m, COCL_I n,
    COCL_I k, const void *alpha, const void *a, cudaDataType a_type, COCL_I lda, long long stride_a,
    const void *b, cudaDataType b_type, COCL_I ldb, long long stride_b, const void *beta, void *c,
    cudaDataType c_type, COCL_I ldc, long long stride_c, COCL_I batch, cublasComputeType_t compute,
    cublasGemmAlgo_t algorithm);
cublasStatus_t COCL_BLAS_SIZED(cublasRotmEx)(cublasHandle_t handle, COCL_I n, void *x,
                                             cudaDataType x_type, COCL_I incx, void *y,
                                             cudaDataType y_type, COCL_I incy, const void *h,
                                             cudaDataType h_type, cudaDataType compute);
cublasStatus_t COCL_BLAS_SIZED(cublasGemmGroupedBatchedEx)(
    cublasHandle_t handle, const cublasOperation_t op_a[], const cublasOperation_t op_b[],
    const COCL_I m[], const COCL_I n[], const COCL_I k[], const void *alpha, const void *const a[],
    cudaDataType a_type, const COCL_I lda[], const void *const b[], cudaDataType b_type,
    const COCL_I ldb[], const void *beta, void *const c[], cudaDataType c_type, const COCL_I ldc[],
    COCL_I groups, const COCL_I batches[], cublasComputeType_t compute);
cublasStatus_t COCL_BLAS_SIZED(cublasCgemm3mEx)(cublasHandle_t handle, cublasOperation_t op_a,
                                                cublasOperation_t op_b, COCL_I m, COCL_I n,
                                                COCL_I k, const cuComplex *alpha, const void *a,
                                                cudaDataType a_type, COCL_I lda, const void *b,
                                                cudaDataType b_type, COCL_I ldb,
                                                const cuComplex *beta, void *c, cudaDataType c_type,
                                                COCL_I ldc);
cublasStatus_t COCL_BLAS_SIZED(cublasCgemm3mBatched)(cublasHandle_t handle, cublasOperation_t op_a,
                                                     cublasOperation_t op_b, COCL_I m, COCL_I n,
                                                     COCL_I k, const cuComplex *alpha,
                                                     const cuComplex *const a[], COCL_I lda,
                                                     const cuComplex *const b[], COCL_I ldb,
                                                     const cuComplex *beta, cuComplex *const c[],
                                                     COCL_I ldc, COCL_I batch);
cublasStatus_t COCL_BLAS_SIZED(cublasCgemm3mStridedBatched)(
    cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, COCL_I m, COCL_I n,
    COCL_I k, const cuComplex *alpha, const cuComplex *a, COCL_I lda, long long stride_a,
    const cuComplex *b, COCL_I ldb, long long stride_b, const cuComplex *beta, cuComplex *c,
    COCL_I ldc, long long stride_c, COCL_I batch);

#define COCL_BLAS_UPDATE(name, Factor)                                                             \
    cublasStatus_t COCL_BLAS_SIZED(name)(                                                          \
        cublasHandle_t handle, cublasFillMode_t fill, cublasOperation_t op, COCL_I n, COCL_I k,    \
        const Factor *alpha, const void *a, cudaDataType a_type, COCL_I lda, const Factor *beta,   \
        void *c, cudaDataType c_type, COCL_I ldc);
COCL_BLAS_UPDATE(cublasCsyrkEx, cuComplex)
COCL_BLAS_UPDATE(cublasCsyrk3mEx, cuComplex)
COCL_BLAS_UPDATE(cublasCherkEx, float)
COCL_BLAS_UPDATE(cublasCherk3mEx, float)
#undef COCL_BLAS_UPDATE

#define COCL_BLAS_GEMV(types, In, Out)                                                             \
    cublasStatus_t COCL_BLAS_SIZED(cublas##types##gemvBatched)(                                    \
        cublasHandle_t handle, cublasOperation_t op, COCL_I m, COCL_I n, const float *alpha,       \
        const In *const a[], COCL_I lda, const In *const x[], COCL_I incx, const float *beta,      \
        Out *const y[], COCL_I incy, COCL_I batch);                                                \
    cublasStatus_t COCL_BLAS_SIZED(cublas##types##gemvStridedBatched)(                             \
        cublasHandle_t handle, cublasOperation_t op, COCL_I m, COCL_I n, const float *alpha,       \
        const In *a, COCL_I lda, long long stride_a, const In *x, COCL_I incx, long long stride_x, \
        const float *beta, Out *y, COCL_I incy, long long stride_y, COCL_I batch);
COCL_BLAS_GEMV(HSH, __half, __half)
COCL_BLAS_GEMV(HSS, __half, float)
COCL_BLAS_GEMV(TST, __nv_bfloat16, __nv_bfloat16)
COCL_BLAS_GEMV(TSS, __nv_bfloat16, float)
#undef COCL_BLAS_GEMV
