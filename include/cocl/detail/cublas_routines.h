// The routines of one precision, for cublas_precisions.h.

// Level 1

cublasStatus_t COCL_BLAS(axpy_v2)(cublasHandle_t handle, int n, const COCL_T *alpha,
                                  const COCL_T *x, int incx, COCL_T *y, int incy);
cublasStatus_t COCL_BLAS(scal_v2)(cublasHandle_t handle, int n, const COCL_T *alpha, COCL_T *x,
                                  int incx);
cublasStatus_t COCL_BLAS(copy_v2)(cublasHandle_t handle, int n, const COCL_T *x, int incx,
                                  COCL_T *y, int incy);
cublasStatus_t COCL_BLAS(swap_v2)(cublasHandle_t handle, int n, COCL_T *x, int incx, COCL_T *y,
                                  int incy);
cublasStatus_t COCL_BLAS(rot_v2)(cublasHandle_t handle, int n, COCL_T *x, int incx, COCL_T *y,
                                 int incy, const COCL_R *c, const COCL_T *s);
cublasStatus_t COCL_BLAS(rotg_v2)(cublasHandle_t handle, COCL_T *a, COCL_T *b, COCL_R *c,
                                  COCL_T *s);
cublasStatus_t COCL_BLAS_REAL(nrm2_v2)(cublasHandle_t handle, int n, const COCL_T *x, int incx,
                                       COCL_R *result);
cublasStatus_t COCL_BLAS_REAL(asum_v2)(cublasHandle_t handle, int n, const COCL_T *x, int incx,
                                       COCL_R *result);
cublasStatus_t COCL_BLAS_INDEX(amax_v2)(cublasHandle_t handle, int n, const COCL_T *x, int incx,
                                        int *result);
cublasStatus_t COCL_BLAS_INDEX(amin_v2)(cublasHandle_t handle, int n, const COCL_T *x, int incx,
                                        int *result);
cublasStatus_t COCL_BLAS_PLAIN(dot, _v2)(cublasHandle_t handle, int n, const COCL_T *x, int incx,
                                         const COCL_T *y, int incy, COCL_T *result);
#if COCL_BLAS_COMPLEX
cublasStatus_t COCL_BLAS(dotc_v2)(cublasHandle_t handle, int n, const COCL_T *x, int incx,
                                  const COCL_T *y, int incy, COCL_T *result);
cublasStatus_t COCL_BLAS_MIXED(scal_v2)(cublasHandle_t handle, int n, const COCL_R *alpha,
                                        COCL_T *x, int incx);
cublasStatus_t COCL_BLAS_MIXED(rot_v2)(cublasHandle_t handle, int n, COCL_T *x, int incx, COCL_T *y,
                                       int incy, const COCL_R *c, const COCL_R *s);
#else
cublasStatus_t COCL_BLAS(rotm_v2)(cublasHandle_t handle, int n, COCL_T *x, int incx, COCL_T *y,
                                  int incy, const COCL_T *h);
cublasStatus_t COCL_BLAS(rotmg_v2)(cublasHandle_t handle, COCL_T *d1, COCL_T *d2, COCL_T *x1,
                                   const COCL_T *y1, COCL_T *h);
#endif

// Level 2

cublasStatus_t COCL_BLAS(gemv_v2)(cublasHandle_t handle, cublasOperation_t op, int m, int n,
                                  const COCL_T *alpha, const COCL_T *a, int lda, const COCL_T *x,
                                  int incx, const COCL_T *beta, COCL_T *y, int incy);
cublasStatus_t COCL_BLAS(gbmv_v2)(cublasHandle_t handle, cublasOperation_t op, int m, int n, int kl,
                                  int ku, const COCL_T *alpha, const COCL_T *a, int lda,
                                  const COCL_T *x, int incx, const COCL_T *beta, COCL_T *y,
                                  int incy);
cublasStatus_t COCL_BLAS(gemvBatched)(cublasHandle_t handle, cublasOperation_t op, int m, int n,
                                      const COCL_T *alpha, const COCL_T *const a[], int lda,
                                      const COCL_T *const x[], int incx, const COCL_T *beta,
                                      COCL_T *const y[], int incy, int batch);
cublasStatus_t COCL_BLAS(gemvStridedBatched)(cublasHandle_t handle, cublasOperation_t op, int m,
                                             int n, const COCL_T *alpha, const COCL_T *a, int lda,
                                             long long stride_a, const COCL_T *x, int incx,
                                             long long stride_x, const COCL_T *beta, COCL_T *y,
                                             int incy, long long stride_y, int batch);
cublasStatus_t COCL_BLAS(symv_v2)(cublasHandle_t handle, cublasFillMode_t fill, int n,
                                  const COCL_T *alpha, const COCL_T *a, int lda, const COCL_T *x,
                                  int incx, const COCL_T *beta, COCL_T *y, int incy);
#if COCL_BLAS_COMPLEX
cublasStatus_t COCL_BLAS(hemv_v2)(cublasHandle_t handle, cublasFillMode_t fill, int n,
                                  const COCL_T *alpha, const COCL_T *a, int lda, const COCL_T *x,
                                  int incx, const COCL_T *beta, COCL_T *y, int incy);
#endif
cublasStatus_t COCL_BLAS_HERMITIAN(bmv_v2)(cublasHandle_t handle, cublasFillMode_t fill, int n,
                                           int k, const COCL_T *alpha, const COCL_T *a, int lda,
                                           const COCL_T *x, int incx, const COCL_T *beta, COCL_T *y,
                                           int incy);
cublasStatus_t COCL_BLAS_HERMITIAN(pmv_v2)(cublasHandle_t handle, cublasFillMode_t fill, int n,
                                           const COCL_T *alpha, const COCL_T *a, const COCL_T *x,
                                           int incx, const COCL_T *beta, COCL_T *y, int incy);
cublasStatus_t COCL_BLAS(trmv_v2)(cublasHandle_t handle, cublasFillMode_t fill,
                                  cublasOperation_t op, cublasDiagType_t diagonal, int n,
                                  const COCL_T *a, int lda, COCL_T *x, int incx);
cublasStatus_t COCL_BLAS(tbmv_v2)(cublasHandle_t handle, cublasFillMode_t fill,
                                  cublasOperation_t op, cublasDiagType_t diagonal, int n, int k,
                                  const COCL_T *a, int lda, COCL_T *x, int incx);
cublasStatus_t COCL_BLAS(tpmv_v2)(cublasHandle_t handle, cublasFillMode_t fill,
                                  cublasOperation_t op, cublasDiagType_t diagonal, int n,
                                  const COCL_T *a, COCL_T *x, int incx);
cublasStatus_t COCL_BLAS(trsv_v2)(cublasHandle_t handle, cublasFillMode_t fill,
                                  cublasOperation_t op, cublasDiagType_t diagonal, int n,
                                  const COCL_T *a, int lda, COCL_T *x, int incx);
cublasStatus_t COCL_BLAS(tbsv_v2)(cublasHandle_t handle, cublasFillMode_t fill,
                                  cublasOperation_t op, cublasDiagType_t diagonal, int n, int k,
                                  const COCL_T *a, int lda, COCL_T *x, int incx);
cublasStatus_t COCL_BLAS(tpsv_v2)(cublasHandle_t handle, cublasFillMode_t fill,
                                  cublasOperation_t op, cublasDiagType_t diagonal, int n,
                                  const COCL_T *a, COCL_T *x, int incx);
cublasStatus_t COCL_BLAS_PLAIN(ger, _v2)(cublasHandle_t handle, int m, int n, const COCL_T *alpha,
                                         const COCL_T *x, int incx, const COCL_T *y, int incy,
                                         COCL_T *a, int lda);
#if COCL_BLAS_COMPLEX
cublasStatus_t COCL_BLAS(gerc_v2)(cublasHandle_t handle, int m, int n, const COCL_T *alpha,
                                  const COCL_T *x, int incx, const COCL_T *y, int incy, COCL_T *a,
                                  int lda);
#endif
cublasStatus_t COCL_BLAS(syr_v2)(cublasHandle_t handle, cublasFillMode_t fill, int n,
                                 const COCL_T *alpha, const COCL_T *x, int incx, COCL_T *a,
                                 int lda);
cublasStatus_t COCL_BLAS(syr2_v2)(cublasHandle_t handle, cublasFillMode_t fill, int n,
                                  const COCL_T *alpha, const COCL_T *x, int incx, const COCL_T *y,
                                  int incy, COCL_T *a, int lda);
#if COCL_BLAS_COMPLEX
cublasStatus_t COCL_BLAS(her_v2)(cublasHandle_t handle, cublasFillMode_t fill, int n,
                                 const COCL_R *alpha, const COCL_T *x, int incx, COCL_T *a,
                                 int lda);
cublasStatus_t COCL_BLAS(her2_v2)(cublasHandle_t handle, cublasFillMode_t fill, int n,
                                  const COCL_T *alpha, const COCL_T *x, int incx, const COCL_T *y,
                                  int incy, COCL_T *a, int lda);
#endif
cublasStatus_t COCL_BLAS_HERMITIAN(pr_v2)(cublasHandle_t handle, cublasFillMode_t fill, int n,
                                          const COCL_R *alpha, const COCL_T *x, int incx,
                                          COCL_T *a);
cublasStatus_t COCL_BLAS_HERMITIAN(pr2_v2)(cublasHandle_t handle, cublasFillMode_t fill, int n,
                                           const COCL_T *alpha, const COCL_T *x, int incx,
                                           const COCL_T *y, int incy, COCL_T *a);

// Level 3

cublasStatus_t COCL_BLAS(gemm_v2)(cublasHandle_t handle, cublasOperation_t op_a,
                                  cublasOperation_t op_b, int m, int n, int k, const COCL_T *alpha,
                                  const COCL_T *a, int lda, const COCL_T *b, int ldb,
                                  const COCL_T *beta, COCL_T *c, int ldc);
#if COCL_BLAS_COMPLEX
cublasStatus_t COCL_BLAS(gemm3m)(cublasHandle_t handle, cublasOperation_t op_a,
                                 cublasOperation_t op_b, int m, int n, int k, const COCL_T *alpha,
                                 const COCL_T *a, int lda, const COCL_T *b, int ldb,
                                 const COCL_T *beta, COCL_T *c, int ldc);
#endif
cublasStatus_t COCL_BLAS(gemmBatched)(cublasHandle_t handle, cublasOperation_t op_a,
                                      cublasOperation_t op_b, int m, int n, int k,
                                      const COCL_T *alpha, const COCL_T *const a[], int lda,
                                      const COCL_T *const b[], int ldb, const COCL_T *beta,
                                      COCL_T *const c[], int ldc, int batch);
cublasStatus_t COCL_BLAS(gemmStridedBatched)(cublasHandle_t handle, cublasOperation_t op_a,
                                             cublasOperation_t op_b, int m, int n, int k,
                                             const COCL_T *alpha, const COCL_T *a, int lda,
                                             long long stride_a, const COCL_T *b, int ldb,
                                             long long stride_b, const COCL_T *beta, COCL_T *c,
                                             int ldc, long long stride_c, int batch);
cublasStatus_t COCL_BLAS(symm_v2)(cublasHandle_t handle, cublasSideMode_t side,
                                  cublasFillMode_t fill, int m, int n, const COCL_T *alpha,
                                  const COCL_T *a, int lda, const COCL_T *b, int ldb,
                                  const COCL_T *beta, COCL_T *c, int ldc);
#if COCL_BLAS_COMPLEX
cublasStatus_t COCL_BLAS(hemm_v2)(cublasHandle_t handle, cublasSideMode_t side,
                                  cublasFillMode_t fill, int m, int n, const COCL_T *alpha,
                                  const COCL_T *a, int lda, const COCL_T *b, int ldb,
                                  const COCL_T *beta, COCL_T *c, int ldc);
#endif
cublasStatus_t COCL_BLAS(syrk_v2)(cublasHandle_t handle, cublasFillMode_t fill,
                                  cublasOperation_t op, int n, int k, const COCL_T *alpha,
                                  const COCL_T *a, int lda, const COCL_T *beta, COCL_T *c, int ldc);
cublasStatus_t COCL_BLAS(syr2k_v2)(cublasHandle_t handle, cublasFillMode_t fill,
                                   cublasOperation_t op, int n, int k, const COCL_T *alpha,
                                   const COCL_T *a, int lda, const COCL_T *b, int ldb,
                                   const COCL_T *beta, COCL_T *c, int ldc);
cublasStatus_t COCL_BLAS(syrkx)(cublasHandle_t handle, cublasFillMode_t fill, cublasOperation_t op,
                                int n, int k, const COCL_T *alpha, const COCL_T *a, int lda,
                                const COCL_T *b, int ldb, const COCL_T *beta, COCL_T *c, int ldc);
#if COCL_BLAS_COMPLEX
cublasStatus_t COCL_BLAS(herk_v2)(cublasHandle_t handle, cublasFillMode_t fill,
                                  cublasOperation_t op, int n, int k, const COCL_R *alpha,
                                  const COCL_T *a, int lda, const COCL_R *beta, COCL_T *c, int ldc);
cublasStatus_t COCL_BLAS(her2k_v2)(cublasHandle_t handle, cublasFillMode_t fill,
                                   cublasOperation_t op, int n, int k, const COCL_T *alpha,
                                   const COCL_T *a, int lda, const COCL_T *b, int ldb,
                                   const COCL_R *beta, COCL_T *c, int ldc);
cublasStatus_t COCL_BLAS(herkx)(cublasHandle_t handle, cublasFillMode_t fill, cublasOperation_t op,
                                int n, int k, const COCL_T *alpha, const COCL_T *a, int lda,
                                const COCL_T *b, int ldb, const COCL_R *beta, COCL_T *c, int ldc);
#endif
cublasStatus_t COCL_BLAS(trmm_v2)(cublasHandle_t handle, cublasSideMode_t side,
                                  cublasFillMode_t fill, cublasOperation_t op,
                                  cublasDiagType_t diagonal, int m, int n, const COCL_T *alpha,
                                  const COCL_T *a, int lda, const COCL_T *b, int ldb, COCL_T *c,
                                  int ldc);
cublasStatus_t COCL_BLAS(trsm_v2)(cublasHandle_t handle, cublasSideMode_t side,
                                  cublasFillMode_t fill, cublasOperation_t op,
                                  cublasDiagType_t diagonal, int m, int n, const COCL_T *alpha,
                                  const COCL_T *a, int lda, COCL_T *b, int ldb);
cublasStatus_t COCL_BLAS(trsmBatched)(cublasHandle_t handle, cublasSideMode_t side,
                                      cublasFillMode_t fill, cublasOperation_t op,
                                      cublasDiagType_t diagonal, int m, int n, const COCL_T *alpha,
                                      const COCL_T *const a[], int lda, COCL_T *const b[], int ldb,
                                      int batch);
cublasStatus_t COCL_BLAS(geam)(cublasHandle_t handle, cublasOperation_t op_a,
                               cublasOperation_t op_b, int m, int n, const COCL_T *alpha,
                               const COCL_T *a, int lda, const COCL_T *beta, const COCL_T *b,
                               int ldb, COCL_T *c, int ldc);
cublasStatus_t COCL_BLAS(dgmm)(cublasHandle_t handle, cublasSideMode_t side, int m, int n,
                               const COCL_T *a, int lda, const COCL_T *x, int incx, COCL_T *c,
                               int ldc);
cublasStatus_t COCL_BLAS(getrfBatched)(cublasHandle_t handle, int n, COCL_T *const a[], int lda,
                                       int *pivots, int *failures, int batch);
cublasStatus_t COCL_BLAS(getrsBatched)(cublasHandle_t handle, cublasOperation_t op, int n,
                                       int right_sides, const COCL_T *const a[], int lda,
                                       const int *pivots, COCL_T *const b[], int ldb,
                                       int *bad_argument, int batch);

// Not supported

cublasStatus_t COCL_BLAS(gelsBatched)(cublasHandle_t handle, cublasOperation_t op, int m, int n,
                                      int right_sides, COCL_T *const a[], int lda,
                                      COCL_T *const c[], int ldc, int *info, int *device_infos,
                                      int batch);
