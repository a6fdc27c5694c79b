// cublasXt's routines of one precision, for cublas_precisions.h.

cublasStatus_t COCL_BLAS_XT(spmm)(cublasXtHandle_t handle, cublasSideMode_t side,
                                  cublasFillMode_t fill, size_t m, size_t n, const COCL_T *alpha,
                                  const COCL_T *a, const COCL_T *b, size_t ldb, const COCL_T *beta,
                                  COCL_T *c, size_t ldc);
cublasStatus_t COCL_BLAS_XT(gemm)(cublasXtHandle_t handle, cublasOperation_t op_a,
                                  cublasOperation_t op_b, size_t m, size_t n, size_t k,
                                  const COCL_T *alpha, const COCL_T *a, size_t lda, const COCL_T *b,
                                  size_t ldb, const COCL_T *beta, COCL_T *c, size_t ldc);
cublasStatus_t COCL_BLAS_XT(symm)(cublasXtHandle_t handle, cublasSideMode_t side,
                                  cublasFillMode_t fill, size_t m, size_t n, const COCL_T *alpha,
                                  const COCL_T *a, size_t lda, const COCL_T *b, size_t ldb,
                                  const COCL_T *beta, COCL_T *c, size_t ldc);
cublasStatus_t COCL_BLAS_XT(syrk)(cublasXtHandle_t handle, cublasFillMode_t fill,
                                  cublasOperation_t op, size_t n, size_t k, const COCL_T *alpha,
                                  const COCL_T *a, size_t lda, const COCL_T *beta, COCL_T *c,
                                  size_t ldc);
cublasStatus_t COCL_BLAS_XT(syr2k)(cublasXtHandle_t handle, cublasFillMode_t fill,
                                   cublasOperation_t op, size_t n, size_t k, const COCL_T *alpha,
                                   const COCL_T *a, size_t lda, const COCL_T *b, size_t ldb,
                                   const COCL_T *beta, COCL_T *c, size_t ldc);
cublasStatus_t COCL_BLAS_XT(syrkx)(cublasXtHandle_t handle, cublasFillMode_t fill,
                                   cublasOperation_t op, size_t n, size_t k, const COCL_T *alpha,
                                   const COCL_T *a, size_t lda, const COCL_T *b, size_t ldb,
                                   const COCL_T *beta, COCL_T *c, size_t ldc);
cublasStatus_t COCL_BLAS_XT(trmm)(cublasXtHandle_t handle, cublasSideMode_t side,
                                  cublasFillMode_t fill, cublasOperation_t op,
                                  cublasDiagType_t diagonal, size_t m, size_t n,
                                  const COCL_T *alpha, const COCL_T *a, size_t lda, const COCL_T *b,
                                  size_t ldb, COCL_T *c, size_t ldc);
cublasStatus_t COCL_BLAS_XT(trsm)(cublasXtHandle_t handle, cublasSideMode_t side,
                                  cublasFillMode_t fill, cublasOperation_t op,
                                  cublasDiagType_t diagonal, size_t m, size_t n,
                                  const COCL_T *alpha, const COCL_T *a, size_t lda, COCL_T *b,
                                  size_t ldb);
#if COCL_BLAS_COMPLEX
cublasStatus_t COCL_BLAS_XT(hemm)(cublasXtHandle_t handle, cublasSideMode_t side,
                                  cublasFillMode_t fill, size_t m, size_t n, const COCL_T *alpha,
                                  const COCL_T *a, size_t lda, const COCL_T *b, size_t ldb,
                                  const COCL_T *beta, COCL_T *c, size_t ldc);
cublasStatus_t COCL_BLAS_XT(herk)(cublasXtHandle_t handle, cublasFillMode_t fill,
                                  cublasOperation_t op, size_t n, size_t k, const COCL_R *alpha,
                                  const COCL_T *a, size_t lda, const COCL_R *beta, COCL_T *c,
                                  size_t ldc);
cublasStatus_t COCL_BLAS_XT(her2k)(cublasXtHandle_t handle, cublasFillMode_t fill,
                                   cublasOperation_t op, size_t n, size_t k, const COCL_T *alpha,
                                   const COCL_T *a, size_t lda, const COCL_T *b, size_t ldb,
                                   const COCL_R *beta, COCL_T *c, size_t ldc);
cublasStatus_t COCL_BLAS_XT(herkx)(cublasXtHandle_t handle, cublasFillMode_t fill,
                                   cublasOperation_t op, size_t n, size_t k, const COCL_T *alpha,
                                   const COCL_T *a, size_t lda, const COCL_T *b, size_t ldb,
                                   const COCL_R *beta, COCL_T *c, size_t ldc);
#endif
