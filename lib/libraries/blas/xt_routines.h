// cublasXt's routines of one precision, for xt.c. Nearly all are cuBLAS's under another name.

cublasStatus_t COCL_BLAS_XT(spmm)(cublasXtHandle_t handle, cublasSideMode_t side,
                                  cublasFillMode_t fill, size_t m, size_t n, const COCL_T *alpha,
                                  const COCL_T *a, const COCL_T *b, size_t ldb, const COCL_T *beta,
                                  COCL_T *c, size_t ldc) {
    const cudaDataType type = TYPE_OF(COCL_T);
    Call call = gemm_call(
        type, scalar(type, alpha),
        packed_triangle(type, a, fill, (Index)(side == CUBLAS_SIDE_LEFT ? m : n), VIEW_SYMMETRIC),
        dense(type, b, CUBLAS_OP_N, (Index)m, (Index)n, (Index)ldb), scalar(type, beta),
        dense(type, c, CUBLAS_OP_N, (Index)m, (Index)n, (Index)ldc));
    return submit((cublasHandle_t)handle, on_side(side, call));
}

cublasStatus_t COCL_BLAS_XT(gemm)(cublasXtHandle_t handle, cublasOperation_t op_a,
                                  cublasOperation_t op_b, size_t m, size_t n, size_t k,
                                  const COCL_T *alpha, const COCL_T *a, size_t lda, const COCL_T *b,
                                  size_t ldb, const COCL_T *beta, COCL_T *c, size_t ldc) {
    return COCL_BLAS(gemm_v2_64)((cublasHandle_t)handle, op_a, op_b, (int64_t)m, (int64_t)n,
                                 (int64_t)k, alpha, a, (int64_t)lda, b, (int64_t)ldb, beta, c,
                                 (int64_t)ldc);
}

cublasStatus_t COCL_BLAS_XT(symm)(cublasXtHandle_t handle, cublasSideMode_t side,
                                  cublasFillMode_t fill, size_t m, size_t n, const COCL_T *alpha,
                                  const COCL_T *a, size_t lda, const COCL_T *b, size_t ldb,
                                  const COCL_T *beta, COCL_T *c, size_t ldc) {
    return COCL_BLAS(symm_v2_64)((cublasHandle_t)handle, side, fill, (int64_t)m, (int64_t)n, alpha,
                                 a, (int64_t)lda, b, (int64_t)ldb, beta, c, (int64_t)ldc);
}

cublasStatus_t COCL_BLAS_XT(syrk)(cublasXtHandle_t handle, cublasFillMode_t fill,
                                  cublasOperation_t op, size_t n, size_t k, const COCL_T *alpha,
                                  const COCL_T *a, size_t lda, const COCL_T *beta, COCL_T *c,
                                  size_t ldc) {
    return COCL_BLAS(syrk_v2_64)((cublasHandle_t)handle, fill, op, (int64_t)n, (int64_t)k, alpha, a,
                                 (int64_t)lda, beta, c, (int64_t)ldc);
}

cublasStatus_t COCL_BLAS_XT(syr2k)(cublasXtHandle_t handle, cublasFillMode_t fill,
                                   cublasOperation_t op, size_t n, size_t k, const COCL_T *alpha,
                                   const COCL_T *a, size_t lda, const COCL_T *b, size_t ldb,
                                   const COCL_T *beta, COCL_T *c, size_t ldc) {
    return COCL_BLAS(syr2k_v2_64)((cublasHandle_t)handle, fill, op, (int64_t)n, (int64_t)k, alpha,
                                  a, (int64_t)lda, b, (int64_t)ldb, beta, c, (int64_t)ldc);
}

cublasStatus_t COCL_BLAS_XT(syrkx)(cublasXtHandle_t handle, cublasFillMode_t fill,
                                   cublasOperation_t op, size_t n, size_t k, const COCL_T *alpha,
                                   const COCL_T *a, size_t lda, const COCL_T *b, size_t ldb,
                                   const COCL_T *beta, COCL_T *c, size_t ldc) {
    return COCL_BLAS(syrkx_64)((cublasHandle_t)handle, fill, op, (int64_t)n, (int64_t)k, alpha, a,
                               (int64_t)lda, b, (int64_t)ldb, beta, c, (int64_t)ldc);
}

cublasStatus_t COCL_BLAS_XT(trmm)(cublasXtHandle_t handle, cublasSideMode_t side,
                                  cublasFillMode_t fill, cublasOperation_t op,
                                  cublasDiagType_t diagonal, size_t m, size_t n,
                                  const COCL_T *alpha, const COCL_T *a, size_t lda, const COCL_T *b,
                                  size_t ldb, COCL_T *c, size_t ldc) {
    return COCL_BLAS(trmm_v2_64)((cublasHandle_t)handle, side, fill, op, diagonal, (int64_t)m,
                                 (int64_t)n, alpha, a, (int64_t)lda, b, (int64_t)ldb, c,
                                 (int64_t)ldc);
}

cublasStatus_t COCL_BLAS_XT(trsm)(cublasXtHandle_t handle, cublasSideMode_t side,
                                  cublasFillMode_t fill, cublasOperation_t op,
                                  cublasDiagType_t diagonal, size_t m, size_t n,
                                  const COCL_T *alpha, const COCL_T *a, size_t lda, COCL_T *b,
                                  size_t ldb) {
    return COCL_BLAS(trsm_v2_64)((cublasHandle_t)handle, side, fill, op, diagonal, (int64_t)m,
                                 (int64_t)n, alpha, a, (int64_t)lda, b, (int64_t)ldb);
}

#if COCL_BLAS_COMPLEX
cublasStatus_t COCL_BLAS_XT(hemm)(cublasXtHandle_t handle, cublasSideMode_t side,
                                  cublasFillMode_t fill, size_t m, size_t n, const COCL_T *alpha,
                                  const COCL_T *a, size_t lda, const COCL_T *b, size_t ldb,
                                  const COCL_T *beta, COCL_T *c, size_t ldc) {
    return COCL_BLAS(hemm_v2_64)((cublasHandle_t)handle, side, fill, (int64_t)m, (int64_t)n, alpha,
                                 a, (int64_t)lda, b, (int64_t)ldb, beta, c, (int64_t)ldc);
}

cublasStatus_t COCL_BLAS_XT(herk)(cublasXtHandle_t handle, cublasFillMode_t fill,
                                  cublasOperation_t op, size_t n, size_t k, const COCL_R *alpha,
                                  const COCL_T *a, size_t lda, const COCL_R *beta, COCL_T *c,
                                  size_t ldc) {
    return COCL_BLAS(herk_v2_64)((cublasHandle_t)handle, fill, op, (int64_t)n, (int64_t)k, alpha, a,
                                 (int64_t)lda, beta, c, (int64_t)ldc);
}

cublasStatus_t COCL_BLAS_XT(her2k)(cublasXtHandle_t handle, cublasFillMode_t fill,
                                   cublasOperation_t op, size_t n, size_t k, const COCL_T *alpha,
                                   const COCL_T *a, size_t lda, const COCL_T *b, size_t ldb,
                                   const COCL_R *beta, COCL_T *c, size_t ldc) {
    return COCL_BLAS(her2k_v2_64)((cublasHandle_t)handle, fill, op, (int64_t)n, (int64_t)k, alpha,
                                  a, (int64_t)lda, b, (int64_t)ldb, beta, c, (int64_t)ldc);
}

cublasStatus_t COCL_BLAS_XT(herkx)(cublasXtHandle_t handle, cublasFillMode_t fill,
                                   cublasOperation_t op, size_t n, size_t k, const COCL_T *alpha,
                                   const COCL_T *a, size_t lda, const COCL_T *b, size_t ldb,
                                   const COCL_R *beta, COCL_T *c, size_t ldc) {
    return COCL_BLAS(herkx_64)((cublasHandle_t)handle, fill, op, (int64_t)n, (int64_t)k, alpha, a,
                               (int64_t)lda, b, (int64_t)ldb, beta, c, (int64_t)ldc);
}
#endif
