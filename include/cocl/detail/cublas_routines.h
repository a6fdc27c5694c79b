// The routines of one precision and width, for cublas_precisions.h.

// Level 1

cublasStatus_t COCL_BLAS(axpy_v2)(cublasHandle_t handle, COCL_I n, const COCL_T *alpha,
                                  const COCL_T *x, COCL_I incx, COCL_T *y, COCL_I incy);
cublasStatus_t COCL_BLAS(scal_v2)(cublasHandle_t handle, COCL_I n, const COCL_T *alpha, COCL_T *x,
                                  COCL_I incx);
cublasStatus_t COCL_BLAS(copy_v2)(cublasHandle_t handle, COCL_I n, const COCL_T *x, COCL_I incx,
                                  COCL_T *y, COCL_I incy);
cublasStatus_t COCL_BLAS(swap_v2)(cublasHandle_t handle, COCL_I n, COCL_T *x, COCL_I incx,
                                  COCL_T *y, COCL_I incy);
cublasStatus_t COCL_BLAS(rot_v2)(cublasHandle_t handle, COCL_I n, COCL_T *x, COCL_I incx, COCL_T *y,
                                 COCL_I incy, const COCL_R *c, const COCL_T *s);
cublasStatus_t COCL_BLAS_REAL(nrm2_v2)(cublasHandle_t handle, COCL_I n, const COCL_T *x,
                                       COCL_I incx, COCL_R *result);
cublasStatus_t COCL_BLAS_REAL(asum_v2)(cublasHandle_t handle, COCL_I n, const COCL_T *x,
                                       COCL_I incx, COCL_R *result);
cublasStatus_t COCL_BLAS_INDEX(amax_v2)(cublasHandle_t handle, COCL_I n, const COCL_T *x,
                                        COCL_I incx, COCL_I *result);
cublasStatus_t COCL_BLAS_INDEX(amin_v2)(cublasHandle_t handle, COCL_I n, const COCL_T *x,
                                        COCL_I incx, COCL_I *result);
cublasStatus_t COCL_BLAS_PLAIN(dot, _v2)(cublasHandle_t handle, COCL_I n, const COCL_T *x,
                                         COCL_I incx, const COCL_T *y, COCL_I incy, COCL_T *result);
#if COCL_BLAS_COMPLEX
cublasStatus_t COCL_BLAS(dotc_v2)(cublasHandle_t handle, COCL_I n, const COCL_T *x, COCL_I incx,
                                  const COCL_T *y, COCL_I incy, COCL_T *result);
cublasStatus_t COCL_BLAS_MIXED(scal_v2)(cublasHandle_t handle, COCL_I n, const COCL_R *alpha,
                                        COCL_T *x, COCL_I incx);
cublasStatus_t COCL_BLAS_MIXED(rot_v2)(cublasHandle_t handle, COCL_I n, COCL_T *x, COCL_I incx,
                                       COCL_T *y, COCL_I incy, const COCL_R *c, const COCL_R *s);
#else
cublasStatus_t COCL_BLAS(rotm_v2)(cublasHandle_t handle, COCL_I n, COCL_T *x, COCL_I incx,
                                  COCL_T *y, COCL_I incy, const COCL_T *h);
#endif

// Level 2

cublasStatus_t COCL_BLAS(gemv_v2)(cublasHandle_t handle, cublasOperation_t op, COCL_I m, COCL_I n,
                                  const COCL_T *alpha, const COCL_T *a, COCL_I lda, const COCL_T *x,
                                  COCL_I incx, const COCL_T *beta, COCL_T *y, COCL_I incy);
cublasStatus_t COCL_BLAS(gbmv_v2)(cublasHandle_t handle, cublasOperation_t op, COCL_I m, COCL_I n,
                                  COCL_I kl, COCL_I ku, const COCL_T *alpha, const COCL_T *a,
                                  COCL_I lda, const COCL_T *x, COCL_I incx, const COCL_T *beta,
                                  COCL_T *y, COCL_I incy);
cublasStatus_t COCL_BLAS(gemvBatched)(cublasHandle_t handle, cublasOperation_t op, COCL_I m,
                                      COCL_I n, const COCL_T *alpha, const COCL_T *const a[],
                                      COCL_I lda, const COCL_T *const x[], COCL_I incx,
                                      const COCL_T *beta, COCL_T *const y[], COCL_I incy,
                                      COCL_I batch);
cublasStatus_t COCL_BLAS(gemvStridedBatched)(cublasHandle_t handle, cublasOperation_t op, COCL_I m,
                                             COCL_I n, const COCL_T *alpha, const COCL_T *a,
                                             COCL_I lda, long long stride_a, const COCL_T *x,
                                             COCL_I incx, long long stride_x, const COCL_T *beta,
                                             COCL_T *y, COCL_I incy, long long stride_y,
                                             COCL_I batch);
cublasStatus_t COCL_BLAS(symv_v2)(cublasHandle_t handle, cublasFillMode_t fill, COCL_I n,
                                  const COCL_T *alpha, const COCL_T *a, COCL_I lda, const COCL_T *x,
                                  COCL_I incx, const COCL_T *beta, COCL_T *y, COCL_I incy);
#if COCL_BLAS_COMPLEX
cublasStatus_t COCL_BLAS(hemv_v2)(cublasHandle_t handle, cublasFillMode_t fill, COCL_I n,
                                  const COCL_T *alpha, const COCL_T *a, COCL_I lda, const COCL_T *x,
                                  COCL_I incx, const COCL_T *beta, COCL_T *y, COCL_I incy);
#endif
cublasStatus_t COCL_BLAS_HERMITIAN(bmv_v2)(cublasHandle_t handle, cublasFillMode_t fill, COCL_I n,
                                           COCL_I k, const COCL_T *alpha, const COCL_T *a,
                                           COCL_I lda, const COCL_T *x, COCL_I incx,
                                           const COCL_T *beta, COCL_T *y, COCL_I incy);
cublasStatus_t COCL_BLAS_HERMITIAN(pmv_v2)(cublasHandle_t handle, cublasFillMode_t fill, COCL_I n,
                                           const COCL_T *alpha, const COCL_T *a, const COCL_T *x,
                                           COCL_I incx, const COCL_T *beta, COCL_T *y, COCL_I incy);
cublasStatus_t COCL_BLAS(trmv_v2)(cublasHandle_t handle, cublasFillMode_t fill,
                                  cublasOperation_t op, cublasDiagType_t diagonal, COCL_I n,
                                  const COCL_T *a, COCL_I lda, COCL_T *x, COCL_I incx);
cublasStatus_t COCL_BLAS(tbmv_v2)(cublasHandle_t handle, cublasFillMode_t fill,
                                  cublasOperation_t op, cublasDiagType_t diagonal, COCL_I n,
                                  COCL_I k, const COCL_T *a, COCL_I lda, COCL_T *x, COCL_I incx);
cublasStatus_t COCL_BLAS(tpmv_v2)(cublasHandle_t handle, cublasFillMode_t fill,
                                  cublasOperation_t op, cublasDiagType_t diagonal, COCL_I n,
                                  const COCL_T *a, COCL_T *x, COCL_I incx);
cublasStatus_t COCL_BLAS(trsv_v2)(cublasHandle_t handle, cublasFillMode_t fill,
                                  cublasOperation_t op, cublasDiagType_t diagonal, COCL_I n,
                                  const COCL_T *a, COCL_I lda, COCL_T *x, COCL_I incx);
cublasStatus_t COCL_BLAS(tbsv_v2)(cublasHandle_t handle, cublasFillMode_t fill,
                                  cublasOperation_t op, cublasDiagType_t diagonal, COCL_I n,
                                  COCL_I k, const COCL_T *a, COCL_I lda, COCL_T *x, COCL_I incx);
cublasStatus_t COCL_BLAS(tpsv_v2)(cublasHandle_t handle, cublasFillMode_t fill,
                                  cublasOperation_t op, cublasDiagType_t diagonal, COCL_I n,
                                  const COCL_T *a, COCL_T *x, COCL_I incx);
cublasStatus_t COCL_BLAS_PLAIN(ger, _v2)(cublasHandle_t handle, COCL_I m, COCL_I n,
                                         const COCL_T *alpha, const COCL_T *x, COCL_I incx,
                                         const COCL_T *y, COCL_I incy, COCL_T *a, COCL_I lda);
#if COCL_BLAS_COMPLEX
cublasStatus_t COCL_BLAS(gerc_v2)(cublasHandle_t handle, COCL_I m, COCL_I n, const COCL_T *alpha,
                                  const COCL_T *x, COCL_I incx, const COCL_T *y, COCL_I incy,
                                  COCL_T *a, COCL_I lda);
#endif
cublasStatus_t COCL_BLAS(syr_v2)(cublasHandle_t handle, cublasFillMode_t fill, COCL_I n,
                                 const COCL_T *alpha, const COCL_T *x, COCL_I incx, COCL_T *a,
                                 COCL_I lda);
cublasStatus_t COCL_BLAS(syr2_v2)(cublasHandle_t handle, cublasFillMode_t fill, COCL_I n,
                                  const COCL_T *alpha, const COCL_T *x, COCL_I incx,
                                  const COCL_T *y, COCL_I incy, COCL_T *a, COCL_I lda);
#if COCL_BLAS_COMPLEX
cublasStatus_t COCL_BLAS(her_v2)(cublasHandle_t handle, cublasFillMode_t fill, COCL_I n,
                                 const COCL_R *alpha, const COCL_T *x, COCL_I incx, COCL_T *a,
                                 COCL_I lda);
cublasStatus_t COCL_BLAS(her2_v2)(cublasHandle_t handle, cublasFillMode_t fill, COCL_I n,
                                  const COCL_T *alpha, const COCL_T *x, COCL_I incx,
                                  const COCL_T *y, COCL_I incy, COCL_T *a, COCL_I lda);
#endif
cublasStatus_t COCL_BLAS_HERMITIAN(pr_v2)(cublasHandle_t handle, cublasFillMode_t fill, COCL_I n,
                                          const COCL_R *alpha, const COCL_T *x, COCL_I incx,
                                          COCL_T *a);
cublasStatus_t COCL_BLAS_HERMITIAN(pr2_v2)(cublasHandle_t handle, cublasFillMode_t fill, COCL_I n,
                                           const COCL_T *alpha, const COCL_T *x, COCL_I incx,
                                           const COCL_T *y, COCL_I incy, COCL_T *a);

// Level 3

cublasStatus_t COCL_BLAS(gemm_v2)(cublasHandle_t handle, cublasOperation_t op_a,
                                  cublasOperation_t op_b, COCL_I m, COCL_I n, COCL_I k,
                                  const COCL_T *alpha, const COCL_T *a, COCL_I lda, const COCL_T *b,
                                  COCL_I ldb, const COCL_T *beta, COCL_T *c, COCL_I ldc);
#if COCL_BLAS_COMPLEX
cublasStatus_t COCL_BLAS(gemm3m)(cublasHandle_t handle, cublasOperation_t op_a,
                                 cublasOperation_t op_b, COCL_I m, COCL_I n, COCL_I k,
                                 const COCL_T *alpha, const COCL_T *a, COCL_I lda, const COCL_T *b,
                                 COCL_I ldb, const COCL_T *beta, COCL_T *c, COCL_I ldc);
#endif
cublasStatus_t COCL_BLAS(gemmBatched)(cublasHandle_t handle, cublasOperation_t op_a,
                                      cublasOperation_t op_b, COCL_I m, COCL_I n, COCL_I k,
                                      const COCL_T *alpha, const COCL_T *const a[], COCL_I lda,
                                      const COCL_T *const b[], COCL_I ldb, const COCL_T *beta,
                                      COCL_T *const c[], COCL_I ldc, COCL_I batch);
cublasStatus_t COCL_BLAS(gemmStridedBatched)(cublasHandle_t handle, cublasOperation_t op_a,
                                             cublasOperation_t op_b, COCL_I m, COCL_I n, COCL_I k,
                                             const COCL_T *alpha, const COCL_T *a, COCL_I lda,
                                             long long stride_a, const COCL_T *b, COCL_I ldb,
                                             long long stride_b, const COCL_T *beta, COCL_T *c,
                                             COCL_I ldc, long long stride_c, COCL_I batch);
#if !COCL_BLAS_COMPLEX
cublasStatus_t COCL_BLAS(gemmGroupedBatched)(cublasHandle_t handle, const cublasOperation_t op_a[],
                                             const cublasOperation_t op_b[], const COCL_I m[],
                                             const COCL_I n[], const COCL_I k[],
                                             const COCL_T alpha[], const COCL_T *const a[],
                                             const COCL_I lda[], const COCL_T *const b[],
                                             const COCL_I ldb[], const COCL_T beta[],
                                             COCL_T *const c[], const COCL_I ldc[], COCL_I groups,
                                             const COCL_I batches[]);
#endif
cublasStatus_t COCL_BLAS(symm_v2)(cublasHandle_t handle, cublasSideMode_t side,
                                  cublasFillMode_t fill, COCL_I m, COCL_I n, const COCL_T *alpha,
                                  const COCL_T *a, COCL_I lda, const COCL_T *b, COCL_I ldb,
                                  const COCL_T *beta, COCL_T *c, COCL_I ldc);
#if COCL_BLAS_COMPLEX
cublasStatus_t COCL_BLAS(hemm_v2)(cublasHandle_t handle, cublasSideMode_t side,
                                  cublasFillMode_t fill, COCL_I m, COCL_I n, const COCL_T *alpha,
                                  const COCL_T *a, COCL_I lda, const COCL_T *b, COCL_I ldb,
                                  const COCL_T *beta, COCL_T *c, COCL_I ldc);
#endif
cublasStatus_t COCL_BLAS(syrk_v2)(cublasHandle_t handle, cublasFillMode_t fill,
                                  cublasOperation_t op, COCL_I n, COCL_I k, const COCL_T *alpha,
                                  const COCL_T *a, COCL_I lda, const COCL_T *beta, COCL_T *c,
                                  COCL_I ldc);
cublasStatus_t COCL_BLAS(syr2k_v2)(cublasHandle_t handle, cublasFillMode_t fill,
                                   cublasOperation_t op, COCL_I n, COCL_I k, const COCL_T *alpha,
                                   const COCL_T *a, COCL_I lda, const COCL_T *b, COCL_I ldb,
                                   const COCL_T *beta, COCL_T *c, COCL_I ldc);
cublasStatus_t COCL_BLAS(syrkx)(cublasHandle_t handle, cublasFillMode_t fill, cublasOperation_t op,
                                COCL_I n, COCL_I k, const COCL_T *alpha, const COCL_T *a,
                                COCL_I lda, const COCL_T *b, COCL_I ldb, const COCL_T *beta,
                                COCL_T *c, COCL_I ldc);
#if COCL_BLAS_COMPLEX
cublasStatus_t COCL_BLAS(herk_v2)(cublasHandle_t handle, cublasFillMode_t fill,
                                  cublasOperation_t op, COCL_I n, COCL_I k, const COCL_R *alpha,
                                  const COCL_T *a, COCL_I lda, const COCL_R *beta, COCL_T *c,
                                  COCL_I ldc);
cublasStatus_t COCL_BLAS(her2k_v2)(cublasHandle_t handle, cublasFillMode_t fill,
                                   cublasOperation_t op, COCL_I n, COCL_I k, const COCL_T *alpha,
                                   const COCL_T *a, COCL_I lda, const COCL_T *b, COCL_I ldb,
                                   const COCL_R *beta, COCL_T *c, COCL_I ldc);
cublasStatus_t COCL_BLAS(herkx)(cublasHandle_t handle, cublasFillMode_t fill, cublasOperation_t op,
                                COCL_I n, COCL_I k, const COCL_T *alpha, const COCL_T *a,
                                COCL_I lda, const COCL_T *b, COCL_I ldb, const COCL_R *beta,
                                COCL_T *c, COCL_I ldc);
#endif
cublasStatus_t COCL_BLAS(trmm_v2)(cublasHandle_t handle, cublasSideMode_t side,
                                  cublasFillMode_t fill, cublasOperation_t op,
                                  cublasDiagType_t diagonal, COCL_I m, COCL_I n,
                                  const COCL_T *alpha, const COCL_T *a, COCL_I lda, const COCL_T *b,
                                  COCL_I ldb, COCL_T *c, COCL_I ldc);
cublasStatus_t COCL_BLAS(trsm_v2)(cublasHandle_t handle, cublasSideMode_t side,
                                  cublasFillMode_t fill, cublasOperation_t op,
                                  cublasDiagType_t diagonal, COCL_I m, COCL_I n,
                                  const COCL_T *alpha, const COCL_T *a, COCL_I lda, COCL_T *b,
                                  COCL_I ldb);
cublasStatus_t COCL_BLAS(trsmBatched)(cublasHandle_t handle, cublasSideMode_t side,
                                      cublasFillMode_t fill, cublasOperation_t op,
                                      cublasDiagType_t diagonal, COCL_I m, COCL_I n,
                                      const COCL_T *alpha, const COCL_T *const a[], COCL_I lda,
                                      COCL_T *const b[], COCL_I ldb, COCL_I batch);
cublasStatus_t COCL_BLAS(geam)(cublasHandle_t handle, cublasOperation_t op_a,
                               cublasOperation_t op_b, COCL_I m, COCL_I n, const COCL_T *alpha,
                               const COCL_T *a, COCL_I lda, const COCL_T *beta, const COCL_T *b,
                               COCL_I ldb, COCL_T *c, COCL_I ldc);
cublasStatus_t COCL_BLAS(dgmm)(cublasHandle_t handle, cublasSideMode_t side, COCL_I m, COCL_I n,
                               const COCL_T *a, COCL_I lda, const COCL_T *x, COCL_I incx, COCL_T *c,
                               COCL_I ldc);
