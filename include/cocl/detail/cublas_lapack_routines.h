// The routines of one precision that have no 64-bit form, for cublas_precisions.h: those that make
// rotations, and those from LAPACK.

cublasStatus_t COCL_BLAS(rotg_v2)(cublasHandle_t handle, COCL_T *a, COCL_T *b, COCL_R *c,
                                  COCL_T *s);
#if !COCL_BLAS_COMPLEX
cublasStatus_t COCL_BLAS(rotmg_v2)(cublasHandle_t handle, COCL_T *d1, COCL_T *d2, COCL_T *x1,
                                   const COCL_T *y1, COCL_T *h);
#endif

cublasStatus_t COCL_BLAS(getrfBatched)(cublasHandle_t handle, int n, COCL_T *const a[], int lda,
                                       int *pivots, int *failures, int batch);
cublasStatus_t COCL_BLAS(getrsBatched)(cublasHandle_t handle, cublasOperation_t op, int n,
                                       int right_sides, const COCL_T *const a[], int lda,
                                       const int *pivots, COCL_T *const b[], int ldb,
                                       int *bad_argument, int batch);
cublasStatus_t COCL_BLAS(getriBatched)(cublasHandle_t handle, int n, const COCL_T *const a[],
                                       int lda, const int *pivots, COCL_T *const c[], int ldc,
                                       int *failures, int batch);
cublasStatus_t COCL_BLAS(matinvBatched)(cublasHandle_t handle, int n, const COCL_T *const a[],
                                        int lda, COCL_T *const c[], int ldc, int *failures,
                                        int batch);
cublasStatus_t COCL_BLAS(geqrfBatched)(cublasHandle_t handle, int m, int n, COCL_T *const a[],
                                       int lda, COCL_T *const tau[], int *bad_argument, int batch);
cublasStatus_t COCL_BLAS(gelsBatched)(cublasHandle_t handle, cublasOperation_t op, int m, int n,
                                      int right_sides, COCL_T *const a[], int lda,
                                      COCL_T *const c[], int ldc, int *bad_argument, int *failures,
                                      int batch);
cublasStatus_t COCL_BLAS(tpttr)(cublasHandle_t handle, cublasFillMode_t fill, int n,
                                const COCL_T *packed, COCL_T *a, int lda);
cublasStatus_t COCL_BLAS(trttp)(cublasHandle_t handle, cublasFillMode_t fill, int n,
                                const COCL_T *a, int lda, COCL_T *packed);
