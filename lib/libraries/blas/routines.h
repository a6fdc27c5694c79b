// cuBLAS's classic functions for one precision and width; routines.c includes this file once for
// each. A function only describes its arguments as a Call (blas.h), with the help of routines.c.

// Level 1

cublasStatus_t COCL_BLAS(axpy_v2)(cublasHandle_t handle, COCL_I n, const COCL_T *alpha,
                                  const COCL_T *x, COCL_I incx, COCL_T *y, COCL_I incy) {
    return submit(handle, axpy_call(TYPE, n, NUMBER(alpha), x, incx, y, incy));
}

cublasStatus_t COCL_BLAS(scal_v2)(cublasHandle_t handle, COCL_I n, const COCL_T *alpha, COCL_T *x,
                                  COCL_I incx) {
    return submit(handle, scale_call(TYPE, n, NUMBER(alpha), x, incx));
}

cublasStatus_t COCL_BLAS(copy_v2)(cublasHandle_t handle, COCL_I n, const COCL_T *x, COCL_I incx,
                                  COCL_T *y, COCL_I incy) {
    return submit(handle, elementwise_call(KERNEL_copy, TYPE, n, x, incx, y, incy));
}

cublasStatus_t COCL_BLAS(swap_v2)(cublasHandle_t handle, COCL_I n, COCL_T *x, COCL_I incx,
                                  COCL_T *y, COCL_I incy) {
    return submit(handle, elementwise_call(KERNEL_swap, TYPE, n, x, incx, y, incy));
}

cublasStatus_t COCL_BLAS(rot_v2)(cublasHandle_t handle, COCL_I n, COCL_T *x, COCL_I incx, COCL_T *y,
                                 COCL_I incy, const COCL_R *c, const COCL_T *s) {
    return submit(
        handle, rotation_call(KERNEL_rotate_plane, TYPE, n, x, incx, y, incy, REAL(c), NUMBER(s)));
}

cublasStatus_t COCL_BLAS_REAL(nrm2_v2)(cublasHandle_t handle, COCL_I n, const COCL_T *x,
                                       COCL_I incx, COCL_R *result) {
    return submit(handle, reduction_call(NORM, TYPE, n, x, incx, REAL(result)));
}

cublasStatus_t COCL_BLAS_REAL(asum_v2)(cublasHandle_t handle, COCL_I n, const COCL_T *x,
                                       COCL_I incx, COCL_R *result) {
    return submit(handle, reduction_call(ABSOLUTE_SUM, TYPE, n, x, incx, REAL(result)));
}

cublasStatus_t COCL_BLAS_INDEX(amax_v2)(cublasHandle_t handle, COCL_I n, const COCL_T *x,
                                        COCL_I incx, COCL_I *result) {
    return submit(handle, reduction_call(LARGEST, TYPE, n, x, incx, scalar(POSITION_TYPE, result)));
}

cublasStatus_t COCL_BLAS_INDEX(amin_v2)(cublasHandle_t handle, COCL_I n, const COCL_T *x,
                                        COCL_I incx, COCL_I *result) {
    return submit(handle,
                  reduction_call(SMALLEST, TYPE, n, x, incx, scalar(POSITION_TYPE, result)));
}

cublasStatus_t COCL_BLAS_PLAIN(dot, _v2)(cublasHandle_t handle, COCL_I n, const COCL_T *x,
                                         COCL_I incx, const COCL_T *y, COCL_I incy,
                                         COCL_T *result) {
    return submit(handle, dot_call(TYPE, n, x, incx, y, incy, false, NUMBER(result)));
}

#if COCL_BLAS_COMPLEX
cublasStatus_t COCL_BLAS(dotc_v2)(cublasHandle_t handle, COCL_I n, const COCL_T *x, COCL_I incx,
                                  const COCL_T *y, COCL_I incy, COCL_T *result) {
    return submit(handle, dot_call(TYPE, n, x, incx, y, incy, true, NUMBER(result)));
}

cublasStatus_t COCL_BLAS_MIXED(scal_v2)(cublasHandle_t handle, COCL_I n, const COCL_R *alpha,
                                        COCL_T *x, COCL_I incx) {
    return submit(handle, scale_call(TYPE, n, REAL(alpha), x, incx));
}

cublasStatus_t COCL_BLAS_MIXED(rot_v2)(cublasHandle_t handle, COCL_I n, COCL_T *x, COCL_I incx,
                                       COCL_T *y, COCL_I incy, const COCL_R *c, const COCL_R *s) {
    return submit(handle,
                  rotation_call(KERNEL_rotate_plane, TYPE, n, x, incx, y, incy, REAL(c), REAL(s)));
}
#endif

#if !COCL_BLAS_COMPLEX
cublasStatus_t COCL_BLAS(rotm_v2)(cublasHandle_t handle, COCL_I n, COCL_T *x, COCL_I incx,
                                  COCL_T *y, COCL_I incy, const COCL_T *h) {
    return apply_modified_rotation(handle, TYPE, n, x, incx, y, incy, h);
}
#endif

// Level 2

cublasStatus_t COCL_BLAS(gemv_v2)(cublasHandle_t handle, cublasOperation_t op, COCL_I m, COCL_I n,
                                  const COCL_T *alpha, const COCL_T *a, COCL_I lda, const COCL_T *x,
                                  COCL_I incx, const COCL_T *beta, COCL_T *y, COCL_I incy) {
    return submit(handle,
                  vector_product(NUMBER(alpha),
                                 apply_operation(dense(TYPE, a, CUBLAS_OP_N, m, n, lda), op), x,
                                 incx, NUMBER(beta), y, incy));
}

cublasStatus_t COCL_BLAS(gbmv_v2)(cublasHandle_t handle, cublasOperation_t op, COCL_I m, COCL_I n,
                                  COCL_I kl, COCL_I ku, const COCL_T *alpha, const COCL_T *a,
                                  COCL_I lda, const COCL_T *x, COCL_I incx, const COCL_T *beta,
                                  COCL_T *y, COCL_I incy) {
    return submit(handle, vector_product(NUMBER(alpha),
                                         apply_operation(banded(TYPE, a, m, n, kl, ku, lda), op), x,
                                         incx, NUMBER(beta), y, incy));
}

cublasStatus_t COCL_BLAS(gemvBatched)(cublasHandle_t handle, cublasOperation_t op, COCL_I m,
                                      COCL_I n, const COCL_T *alpha, const COCL_T *const a[],
                                      COCL_I lda, const COCL_T *const x[], COCL_I incx,
                                      const COCL_T *beta, COCL_T *const y[], COCL_I incy,
                                      COCL_I batch) {
    return submit(handle,
                  pointer_array_call(
                      vector_product(NUMBER(alpha),
                                     apply_operation(dense(TYPE, a, CUBLAS_OP_N, m, n, lda), op), x,
                                     incx, NUMBER(beta), (void *)y, incy),
                      batch));
}

cublasStatus_t COCL_BLAS(gemvStridedBatched)(cublasHandle_t handle, cublasOperation_t op, COCL_I m,
                                             COCL_I n, const COCL_T *alpha, const COCL_T *a,
                                             COCL_I lda, long long stride_a, const COCL_T *x,
                                             COCL_I incx, long long stride_x, const COCL_T *beta,
                                             COCL_T *y, COCL_I incy, long long stride_y,
                                             COCL_I batch) {
    return submit(
        handle,
        strided_call(vector_product(NUMBER(alpha),
                                    apply_operation(dense(TYPE, a, CUBLAS_OP_N, m, n, lda), op), x,
                                    incx, NUMBER(beta), y, incy),
                     stride_a, stride_x, stride_y, batch));
}

cublasStatus_t COCL_BLAS(symv_v2)(cublasHandle_t handle, cublasFillMode_t fill, COCL_I n,
                                  const COCL_T *alpha, const COCL_T *a, COCL_I lda, const COCL_T *x,
                                  COCL_I incx, const COCL_T *beta, COCL_T *y, COCL_I incy) {
    return submit(handle,
                  vector_product(NUMBER(alpha), triangle(TYPE, a, fill, n, lda, VIEW_SYMMETRIC), x,
                                 incx, NUMBER(beta), y, incy));
}

#if COCL_BLAS_COMPLEX
cublasStatus_t COCL_BLAS(hemv_v2)(cublasHandle_t handle, cublasFillMode_t fill, COCL_I n,
                                  const COCL_T *alpha, const COCL_T *a, COCL_I lda, const COCL_T *x,
                                  COCL_I incx, const COCL_T *beta, COCL_T *y, COCL_I incy) {
    return submit(handle,
                  vector_product(NUMBER(alpha), triangle(TYPE, a, fill, n, lda, VIEW_HERMITIAN), x,
                                 incx, NUMBER(beta), y, incy));
}
#endif

cublasStatus_t COCL_BLAS_HERMITIAN(bmv_v2)(cublasHandle_t handle, cublasFillMode_t fill, COCL_I n,
                                           COCL_I k, const COCL_T *alpha, const COCL_T *a,
                                           COCL_I lda, const COCL_T *x, COCL_I incx,
                                           const COCL_T *beta, COCL_T *y, COCL_I incy) {
    return submit(handle, vector_product(NUMBER(alpha),
                                         banded_triangle(TYPE, a, fill, n, k, lda, VIEW_HERMITIAN),
                                         x, incx, NUMBER(beta), y, incy));
}

cublasStatus_t COCL_BLAS_HERMITIAN(pmv_v2)(cublasHandle_t handle, cublasFillMode_t fill, COCL_I n,
                                           const COCL_T *alpha, const COCL_T *a, const COCL_T *x,
                                           COCL_I incx, const COCL_T *beta, COCL_T *y,
                                           COCL_I incy) {
    return submit(handle,
                  vector_product(NUMBER(alpha), packed_triangle(TYPE, a, fill, n, VIEW_HERMITIAN),
                                 x, incx, NUMBER(beta), y, incy));
}

cublasStatus_t COCL_BLAS(trmv_v2)(cublasHandle_t handle, cublasFillMode_t fill,
                                  cublasOperation_t op, cublasDiagType_t diagonal, COCL_I n,
                                  const COCL_T *a, COCL_I lda, COCL_T *x, COCL_I incx) {
    return submit(handle,
                  triangular_call(run_triangular_product, triangle(TYPE, a, fill, n, lda, 0), op,
                                  diagonal, x, incx));
}

cublasStatus_t COCL_BLAS(tbmv_v2)(cublasHandle_t handle, cublasFillMode_t fill,
                                  cublasOperation_t op, cublasDiagType_t diagonal, COCL_I n,
                                  COCL_I k, const COCL_T *a, COCL_I lda, COCL_T *x, COCL_I incx) {
    return submit(handle, triangular_call(run_triangular_product,
                                          banded_triangle(TYPE, a, fill, n, k, lda, 0), op,
                                          diagonal, x, incx));
}

cublasStatus_t COCL_BLAS(tpmv_v2)(cublasHandle_t handle, cublasFillMode_t fill,
                                  cublasOperation_t op, cublasDiagType_t diagonal, COCL_I n,
                                  const COCL_T *a, COCL_T *x, COCL_I incx) {
    return submit(handle,
                  triangular_call(run_triangular_product, packed_triangle(TYPE, a, fill, n, 0), op,
                                  diagonal, x, incx));
}

cublasStatus_t COCL_BLAS(trsv_v2)(cublasHandle_t handle, cublasFillMode_t fill,
                                  cublasOperation_t op, cublasDiagType_t diagonal, COCL_I n,
                                  const COCL_T *a, COCL_I lda, COCL_T *x, COCL_I incx) {
    return submit(handle, triangular_call(run_solve, triangle(TYPE, a, fill, n, lda, 0), op,
                                          diagonal, x, incx));
}

cublasStatus_t COCL_BLAS(tbsv_v2)(cublasHandle_t handle, cublasFillMode_t fill,
                                  cublasOperation_t op, cublasDiagType_t diagonal, COCL_I n,
                                  COCL_I k, const COCL_T *a, COCL_I lda, COCL_T *x, COCL_I incx) {
    return submit(handle, triangular_call(run_solve, banded_triangle(TYPE, a, fill, n, k, lda, 0),
                                          op, diagonal, x, incx));
}

cublasStatus_t COCL_BLAS(tpsv_v2)(cublasHandle_t handle, cublasFillMode_t fill,
                                  cublasOperation_t op, cublasDiagType_t diagonal, COCL_I n,
                                  const COCL_T *a, COCL_T *x, COCL_I incx) {
    return submit(handle, triangular_call(run_solve, packed_triangle(TYPE, a, fill, n, 0), op,
                                          diagonal, x, incx));
}

cublasStatus_t COCL_BLAS_PLAIN(ger, _v2)(cublasHandle_t handle, COCL_I m, COCL_I n,
                                         const COCL_T *alpha, const COCL_T *x, COCL_I incx,
                                         const COCL_T *y, COCL_I incy, COCL_T *a, COCL_I lda) {
    return submit(handle, vector_update(NUMBER(alpha), x, incx, y, incy,
                                        dense(TYPE, a, CUBLAS_OP_N, m, n, lda), 0));
}

#if COCL_BLAS_COMPLEX
cublasStatus_t COCL_BLAS(gerc_v2)(cublasHandle_t handle, COCL_I m, COCL_I n, const COCL_T *alpha,
                                  const COCL_T *x, COCL_I incx, const COCL_T *y, COCL_I incy,
                                  COCL_T *a, COCL_I lda) {
    return submit(handle, vector_update(NUMBER(alpha), x, incx, y, incy,
                                        dense(TYPE, a, CUBLAS_OP_N, m, n, lda), UPDATE_CONJUGATES));
}
#endif

cublasStatus_t COCL_BLAS(syr_v2)(cublasHandle_t handle, cublasFillMode_t fill, COCL_I n,
                                 const COCL_T *alpha, const COCL_T *x, COCL_I incx, COCL_T *a,
                                 COCL_I lda) {
    return submit(handle, vector_update(NUMBER(alpha), x, incx, x, incx,
                                        triangle(TYPE, a, fill, n, lda, 0), 0));
}

cublasStatus_t COCL_BLAS(syr2_v2)(cublasHandle_t handle, cublasFillMode_t fill, COCL_I n,
                                  const COCL_T *alpha, const COCL_T *x, COCL_I incx,
                                  const COCL_T *y, COCL_I incy, COCL_T *a, COCL_I lda) {
    return submit(handle, vector_update(NUMBER(alpha), x, incx, y, incy,
                                        triangle(TYPE, a, fill, n, lda, 0), UPDATE_MIRRORS));
}

#if COCL_BLAS_COMPLEX
cublasStatus_t COCL_BLAS(her_v2)(cublasHandle_t handle, cublasFillMode_t fill, COCL_I n,
                                 const COCL_R *alpha, const COCL_T *x, COCL_I incx, COCL_T *a,
                                 COCL_I lda) {
    return submit(handle, vector_update(REAL(alpha), x, incx, x, incx,
                                        triangle(TYPE, a, fill, n, lda, VIEW_HERMITIAN),
                                        UPDATE_CONJUGATES));
}

cublasStatus_t COCL_BLAS(her2_v2)(cublasHandle_t handle, cublasFillMode_t fill, COCL_I n,
                                  const COCL_T *alpha, const COCL_T *x, COCL_I incx,
                                  const COCL_T *y, COCL_I incy, COCL_T *a, COCL_I lda) {
    return submit(handle, vector_update(NUMBER(alpha), x, incx, y, incy,
                                        triangle(TYPE, a, fill, n, lda, VIEW_HERMITIAN),
                                        UPDATE_CONJUGATES | UPDATE_MIRRORS));
}
#endif

cublasStatus_t COCL_BLAS_HERMITIAN(pr_v2)(cublasHandle_t handle, cublasFillMode_t fill, COCL_I n,
                                          const COCL_R *alpha, const COCL_T *x, COCL_I incx,
                                          COCL_T *a) {
    return submit(handle, vector_update(REAL(alpha), x, incx, x, incx,
                                        packed_triangle(TYPE, a, fill, n, VIEW_HERMITIAN),
                                        UPDATE_CONJUGATES));
}

cublasStatus_t COCL_BLAS_HERMITIAN(pr2_v2)(cublasHandle_t handle, cublasFillMode_t fill, COCL_I n,
                                           const COCL_T *alpha, const COCL_T *x, COCL_I incx,
                                           const COCL_T *y, COCL_I incy, COCL_T *a) {
    return submit(handle, vector_update(NUMBER(alpha), x, incx, y, incy,
                                        packed_triangle(TYPE, a, fill, n, VIEW_HERMITIAN),
                                        UPDATE_CONJUGATES | UPDATE_MIRRORS));
}

// Level 3

cublasStatus_t COCL_BLAS(gemm_v2)(cublasHandle_t handle, cublasOperation_t op_a,
                                  cublasOperation_t op_b, COCL_I m, COCL_I n, COCL_I k,
                                  const COCL_T *alpha, const COCL_T *a, COCL_I lda, const COCL_T *b,
                                  COCL_I ldb, const COCL_T *beta, COCL_T *c, COCL_I ldc) {
    return submit(handle, GEMM_CALL);
}

#if COCL_BLAS_COMPLEX
cublasStatus_t COCL_BLAS(gemm3m)(cublasHandle_t handle, cublasOperation_t op_a,
                                 cublasOperation_t op_b, COCL_I m, COCL_I n, COCL_I k,
                                 const COCL_T *alpha, const COCL_T *a, COCL_I lda, const COCL_T *b,
                                 COCL_I ldb, const COCL_T *beta, COCL_T *c, COCL_I ldc) {
    return submit(handle, GEMM_CALL);
}
#endif

cublasStatus_t COCL_BLAS(gemmBatched)(cublasHandle_t handle, cublasOperation_t op_a,
                                      cublasOperation_t op_b, COCL_I m, COCL_I n, COCL_I k,
                                      const COCL_T *alpha, const COCL_T *const a[], COCL_I lda,
                                      const COCL_T *const b[], COCL_I ldb, const COCL_T *beta,
                                      COCL_T *const c[], COCL_I ldc, COCL_I batch) {
    return submit(handle, pointer_array_call(GEMM_CALL, batch));
}

cublasStatus_t COCL_BLAS(gemmStridedBatched)(cublasHandle_t handle, cublasOperation_t op_a,
                                             cublasOperation_t op_b, COCL_I m, COCL_I n, COCL_I k,
                                             const COCL_T *alpha, const COCL_T *a, COCL_I lda,
                                             long long stride_a, const COCL_T *b, COCL_I ldb,
                                             long long stride_b, const COCL_T *beta, COCL_T *c,
                                             COCL_I ldc, long long stride_c, COCL_I batch) {
    return submit(handle, strided_call(GEMM_CALL, stride_a, stride_b, stride_c, batch));
}

#if !COCL_BLAS_COMPLEX
cublasStatus_t COCL_BLAS(gemmGroupedBatched)(cublasHandle_t handle, const cublasOperation_t op_a[],
                                             const cublasOperation_t op_b[], const COCL_I m[],
                                             const COCL_I n[], const COCL_I k[],
                                             const COCL_T alpha[], const COCL_T *const a[],
                                             const COCL_I lda[], const COCL_T *const b[],
                                             const COCL_I ldb[], const COCL_T beta[],
                                             COCL_T *const c[], const COCL_I ldc[], COCL_I groups,
                                             const COCL_I batches[]) {
    return COCL_BLAS_SIZED(cublasGemmGroupedBatchedEx)(
        handle, op_a, op_b, m, n, k, alpha, (const void *const *)a, TYPE, lda,
        (const void *const *)b, TYPE, ldb, beta, (void *const *)c, TYPE, ldc, groups, batches,
        type_info(TYPE)->is_double ? CUBLAS_COMPUTE_64F : CUBLAS_COMPUTE_32F);
}
#endif

cublasStatus_t COCL_BLAS(symm_v2)(cublasHandle_t handle, cublasSideMode_t side,
                                  cublasFillMode_t fill, COCL_I m, COCL_I n, const COCL_T *alpha,
                                  const COCL_T *a, COCL_I lda, const COCL_T *b, COCL_I ldb,
                                  const COCL_T *beta, COCL_T *c, COCL_I ldc) {
    return submit(handle, on_side(side, gemm_call(TYPE, NUMBER(alpha), SQUARE(VIEW_SYMMETRIC),
                                                  PLAIN(b), NUMBER(beta), PLAIN(c))));
}

#if COCL_BLAS_COMPLEX
cublasStatus_t COCL_BLAS(hemm_v2)(cublasHandle_t handle, cublasSideMode_t side,
                                  cublasFillMode_t fill, COCL_I m, COCL_I n, const COCL_T *alpha,
                                  const COCL_T *a, COCL_I lda, const COCL_T *b, COCL_I ldb,
                                  const COCL_T *beta, COCL_T *c, COCL_I ldc) {
    return submit(handle, on_side(side, gemm_call(TYPE, NUMBER(alpha), SQUARE(VIEW_HERMITIAN),
                                                  PLAIN(b), NUMBER(beta), PLAIN(c))));
}
#endif

cublasStatus_t COCL_BLAS(syrk_v2)(cublasHandle_t handle, cublasFillMode_t fill,
                                  cublasOperation_t op, COCL_I n, COCL_I k, const COCL_T *alpha,
                                  const COCL_T *a, COCL_I lda, const COCL_T *beta, COCL_T *c,
                                  COCL_I ldc) {
    return submit(handle, matrix_update(NUMBER(alpha), op, dense(TYPE, a, op, n, k, lda),
                                        dense(TYPE, a, op, n, k, lda), NUMBER(beta),
                                        triangle(TYPE, c, fill, n, ldc, 0), 0));
}

cublasStatus_t COCL_BLAS(syr2k_v2)(cublasHandle_t handle, cublasFillMode_t fill,
                                   cublasOperation_t op, COCL_I n, COCL_I k, const COCL_T *alpha,
                                   const COCL_T *a, COCL_I lda, const COCL_T *b, COCL_I ldb,
                                   const COCL_T *beta, COCL_T *c, COCL_I ldc) {
    return submit(handle, matrix_update(NUMBER(alpha), op, dense(TYPE, a, op, n, k, lda),
                                        dense(TYPE, b, op, n, k, ldb), NUMBER(beta),
                                        triangle(TYPE, c, fill, n, ldc, 0), UPDATE_MIRRORS));
}

cublasStatus_t COCL_BLAS(syrkx)(cublasHandle_t handle, cublasFillMode_t fill, cublasOperation_t op,
                                COCL_I n, COCL_I k, const COCL_T *alpha, const COCL_T *a,
                                COCL_I lda, const COCL_T *b, COCL_I ldb, const COCL_T *beta,
                                COCL_T *c, COCL_I ldc) {
    return submit(handle, matrix_update(NUMBER(alpha), op, dense(TYPE, a, op, n, k, lda),
                                        dense(TYPE, b, op, n, k, ldb), NUMBER(beta),
                                        triangle(TYPE, c, fill, n, ldc, 0), 0));
}

#if COCL_BLAS_COMPLEX
cublasStatus_t COCL_BLAS(herk_v2)(cublasHandle_t handle, cublasFillMode_t fill,
                                  cublasOperation_t op, COCL_I n, COCL_I k, const COCL_R *alpha,
                                  const COCL_T *a, COCL_I lda, const COCL_R *beta, COCL_T *c,
                                  COCL_I ldc) {
    return submit(handle, matrix_update(REAL(alpha), op, dense(TYPE, a, op, n, k, lda),
                                        dense(TYPE, a, op, n, k, lda), REAL(beta),
                                        triangle(TYPE, c, fill, n, ldc, VIEW_HERMITIAN),
                                        UPDATE_CONJUGATES));
}

cublasStatus_t COCL_BLAS(her2k_v2)(cublasHandle_t handle, cublasFillMode_t fill,
                                   cublasOperation_t op, COCL_I n, COCL_I k, const COCL_T *alpha,
                                   const COCL_T *a, COCL_I lda, const COCL_T *b, COCL_I ldb,
                                   const COCL_R *beta, COCL_T *c, COCL_I ldc) {
    return submit(handle, matrix_update(NUMBER(alpha), op, dense(TYPE, a, op, n, k, lda),
                                        dense(TYPE, b, op, n, k, ldb), REAL(beta),
                                        triangle(TYPE, c, fill, n, ldc, VIEW_HERMITIAN),
                                        UPDATE_CONJUGATES | UPDATE_MIRRORS));
}

cublasStatus_t COCL_BLAS(herkx)(cublasHandle_t handle, cublasFillMode_t fill, cublasOperation_t op,
                                COCL_I n, COCL_I k, const COCL_T *alpha, const COCL_T *a,
                                COCL_I lda, const COCL_T *b, COCL_I ldb, const COCL_R *beta,
                                COCL_T *c, COCL_I ldc) {
    return submit(handle, matrix_update(NUMBER(alpha), op, dense(TYPE, a, op, n, k, lda),
                                        dense(TYPE, b, op, n, k, ldb), REAL(beta),
                                        triangle(TYPE, c, fill, n, ldc, VIEW_HERMITIAN),
                                        UPDATE_CONJUGATES));
}
#endif

cublasStatus_t COCL_BLAS(trmm_v2)(cublasHandle_t handle, cublasSideMode_t side,
                                  cublasFillMode_t fill, cublasOperation_t op,
                                  cublasDiagType_t diagonal, COCL_I m, COCL_I n,
                                  const COCL_T *alpha, const COCL_T *a, COCL_I lda, const COCL_T *b,
                                  COCL_I ldb, COCL_T *c, COCL_I ldc) {
    return submit(handle, on_side(side, (Call){.routine = run_triangular_product,
                                               .precision = TYPE,
                                               .a = TRIANGULAR,
                                               .b = PLAIN(b),
                                               .c = PLAIN(c),
                                               .alpha = NUMBER(alpha)}));
}

cublasStatus_t COCL_BLAS(trsm_v2)(cublasHandle_t handle, cublasSideMode_t side,
                                  cublasFillMode_t fill, cublasOperation_t op,
                                  cublasDiagType_t diagonal, COCL_I m, COCL_I n,
                                  const COCL_T *alpha, const COCL_T *a, COCL_I lda, COCL_T *b,
                                  COCL_I ldb) {
    return submit(handle, on_side(side, (Call){.routine = run_solve,
                                               .precision = TYPE,
                                               .a = TRIANGULAR,
                                               .c = PLAIN(b),
                                               .alpha = NUMBER(alpha)}));
}

cublasStatus_t COCL_BLAS(trsmBatched)(cublasHandle_t handle, cublasSideMode_t side,
                                      cublasFillMode_t fill, cublasOperation_t op,
                                      cublasDiagType_t diagonal, COCL_I m, COCL_I n,
                                      const COCL_T *alpha, const COCL_T *const a[], COCL_I lda,
                                      COCL_T *const b[], COCL_I ldb, COCL_I batch) {
    return submit(handle, pointer_array_call(on_side(side, (Call){.routine = run_solve,
                                                                  .precision = TYPE,
                                                                  .a = TRIANGULAR,
                                                                  .c = PLAIN(b),
                                                                  .alpha = NUMBER(alpha)}),
                                             batch));
}

cublasStatus_t COCL_BLAS(geam)(cublasHandle_t handle, cublasOperation_t op_a,
                               cublasOperation_t op_b, COCL_I m, COCL_I n, const COCL_T *alpha,
                               const COCL_T *a, COCL_I lda, const COCL_T *beta, const COCL_T *b,
                               COCL_I ldb, COCL_T *c, COCL_I ldc) {
    return submit(handle, sum_call(NUMBER(alpha), dense(TYPE, a, op_a, m, n, lda), NUMBER(beta),
                                   dense(TYPE, b, op_b, m, n, ldb), PLAIN(c)));
}

cublasStatus_t COCL_BLAS(dgmm)(cublasHandle_t handle, cublasSideMode_t side, COCL_I m, COCL_I n,
                               const COCL_T *a, COCL_I lda, const COCL_T *x, COCL_I incx, COCL_T *c,
                               COCL_I ldc) {
    return submit(handle, diagonal_product(side, PLAIN(a), x, incx, PLAIN(c)));
}
