// cuSOLVER's dense routines of one precision, for cublas_precisions.h.

// LU
cusolverStatus_t COCL_SOLVER(getrf_bufferSize)(cusolverDnHandle_t handle, int m, int n, COCL_T *a,
                                               int lda, int *size);
cusolverStatus_t COCL_SOLVER(getrf)(cusolverDnHandle_t handle, int m, int n, COCL_T *a, int lda,
                                    COCL_T *work, int *pivots, int *info);
cusolverStatus_t COCL_SOLVER(getrs)(cusolverDnHandle_t handle, cublasOperation_t op, int n,
                                    int sides, const COCL_T *a, int lda, const int *pivots,
                                    COCL_T *b, int ldb, int *info);
cusolverStatus_t COCL_SOLVER(laswp)(cusolverDnHandle_t handle, int n, COCL_T *a, int lda, int first,
                                    int last, const int *pivots, int stride);

// Cholesky
cusolverStatus_t COCL_SOLVER(potrf_bufferSize)(cusolverDnHandle_t handle, cublasFillMode_t fill,
                                               int n, COCL_T *a, int lda, int *size);
cusolverStatus_t COCL_SOLVER(potrf)(cusolverDnHandle_t handle, cublasFillMode_t fill, int n,
                                    COCL_T *a, int lda, COCL_T *work, int work_size, int *info);
cusolverStatus_t COCL_SOLVER(potrfBatched)(cusolverDnHandle_t handle, cublasFillMode_t fill, int n,
                                           COCL_T *a[], int lda, int *info, int batch);
cusolverStatus_t COCL_SOLVER(potrs)(cusolverDnHandle_t handle, cublasFillMode_t fill, int n,
                                    int sides, const COCL_T *a, int lda, COCL_T *b, int ldb,
                                    int *info);
cusolverStatus_t COCL_SOLVER(potrsBatched)(cusolverDnHandle_t handle, cublasFillMode_t fill, int n,
                                           int sides, COCL_T *a[], int lda, COCL_T *b[], int ldb,
                                           int *info, int batch);
cusolverStatus_t COCL_SOLVER(potri_bufferSize)(cusolverDnHandle_t handle, cublasFillMode_t fill,
                                               int n, COCL_T *a, int lda, int *size);
cusolverStatus_t COCL_SOLVER(potri)(cusolverDnHandle_t handle, cublasFillMode_t fill, int n,
                                    COCL_T *a, int lda, COCL_T *work, int work_size, int *info);
cusolverStatus_t COCL_SOLVER(lauum_bufferSize)(cusolverDnHandle_t handle, cublasFillMode_t fill,
                                               int n, COCL_T *a, int lda, int *size);
cusolverStatus_t COCL_SOLVER(lauum)(cusolverDnHandle_t handle, cublasFillMode_t fill, int n,
                                    COCL_T *a, int lda, COCL_T *work, int work_size, int *info);

// Symmetric matrices that may be indefinite
cusolverStatus_t COCL_SOLVER(sytrf_bufferSize)(cusolverDnHandle_t handle, int n, COCL_T *a, int lda,
                                               int *size);
cusolverStatus_t COCL_SOLVER(sytrf)(cusolverDnHandle_t handle, cublasFillMode_t fill, int n,
                                    COCL_T *a, int lda, int *pivots, COCL_T *work, int work_size,
                                    int *info);
cusolverStatus_t COCL_SOLVER(sytri_bufferSize)(cusolverDnHandle_t handle, cublasFillMode_t fill,
                                               int n, COCL_T *a, int lda, const int *pivots,
                                               int *size);
cusolverStatus_t COCL_SOLVER(sytri)(cusolverDnHandle_t handle, cublasFillMode_t fill, int n,
                                    COCL_T *a, int lda, const int *pivots, COCL_T *work,
                                    int work_size, int *info);

// QR
cusolverStatus_t COCL_SOLVER(geqrf_bufferSize)(cusolverDnHandle_t handle, int m, int n, COCL_T *a,
                                               int lda, int *size);
cusolverStatus_t COCL_SOLVER(geqrf)(cusolverDnHandle_t handle, int m, int n, COCL_T *a, int lda,
                                    COCL_T *tau, COCL_T *work, int work_size, int *info);
cusolverStatus_t COCL_SOLVER_PAIR(orgqr_bufferSize, ungqr_bufferSize)(cusolverDnHandle_t handle,
                                                                      int m, int n, int k,
                                                                      const COCL_T *a, int lda,
                                                                      const COCL_T *tau, int *size);
cusolverStatus_t COCL_SOLVER_PAIR(orgqr, ungqr)(cusolverDnHandle_t handle, int m, int n, int k,
                                                COCL_T *a, int lda, const COCL_T *tau, COCL_T *work,
                                                int work_size, int *info);
cusolverStatus_t COCL_SOLVER_PAIR(ormqr_bufferSize, unmqr_bufferSize)(
    cusolverDnHandle_t handle, cublasSideMode_t side, cublasOperation_t op, int m, int n, int k,
    const COCL_T *a, int lda, const COCL_T *tau, const COCL_T *c, int ldc, int *size);
cusolverStatus_t COCL_SOLVER_PAIR(ormqr, unmqr)(cusolverDnHandle_t handle, cublasSideMode_t side,
                                                cublasOperation_t op, int m, int n, int k,
                                                const COCL_T *a, int lda, const COCL_T *tau,
                                                COCL_T *c, int ldc, COCL_T *work, int work_size,
                                                int *info);

// Reductions to two and three diagonals
cusolverStatus_t COCL_SOLVER(gebrd_bufferSize)(cusolverDnHandle_t handle, int m, int n, int *size);
cusolverStatus_t COCL_SOLVER(gebrd)(cusolverDnHandle_t handle, int m, int n, COCL_T *a, int lda,
                                    COCL_R *d, COCL_R *e, COCL_T *left_tau, COCL_T *right_tau,
                                    COCL_T *work, int work_size, int *info);
cusolverStatus_t COCL_SOLVER_PAIR(orgbr_bufferSize, ungbr_bufferSize)(cusolverDnHandle_t handle,
                                                                      cublasSideMode_t side, int m,
                                                                      int n, int k, const COCL_T *a,
                                                                      int lda, const COCL_T *tau,
                                                                      int *size);
cusolverStatus_t COCL_SOLVER_PAIR(orgbr, ungbr)(cusolverDnHandle_t handle, cublasSideMode_t side,
                                                int m, int n, int k, COCL_T *a, int lda,
                                                const COCL_T *tau, COCL_T *work, int work_size,
                                                int *info);
cusolverStatus_t COCL_SOLVER_PAIR(sytrd_bufferSize,
                                  hetrd_bufferSize)(cusolverDnHandle_t handle,
                                                    cublasFillMode_t fill, int n, const COCL_T *a,
                                                    int lda, const COCL_R *d, const COCL_R *e,
                                                    const COCL_T *tau, int *size);
cusolverStatus_t COCL_SOLVER_PAIR(sytrd, hetrd)(cusolverDnHandle_t handle, cublasFillMode_t fill,
                                                int n, COCL_T *a, int lda, COCL_R *d, COCL_R *e,
                                                COCL_T *tau, COCL_T *work, int work_size,
                                                int *info);
cusolverStatus_t COCL_SOLVER_PAIR(orgtr_bufferSize, ungtr_bufferSize)(cusolverDnHandle_t handle,
                                                                      cublasFillMode_t fill, int n,
                                                                      const COCL_T *a, int lda,
                                                                      const COCL_T *tau, int *size);
cusolverStatus_t COCL_SOLVER_PAIR(orgtr, ungtr)(cusolverDnHandle_t handle, cublasFillMode_t fill,
                                                int n, COCL_T *a, int lda, const COCL_T *tau,
                                                COCL_T *work, int work_size, int *info);
cusolverStatus_t COCL_SOLVER_PAIR(ormtr_bufferSize, unmtr_bufferSize)(
    cusolverDnHandle_t handle, cublasSideMode_t side, cublasFillMode_t fill, cublasOperation_t op,
    int m, int n, const COCL_T *a, int lda, const COCL_T *tau, const COCL_T *c, int ldc, int *size);
cusolverStatus_t COCL_SOLVER_PAIR(ormtr, unmtr)(cusolverDnHandle_t handle, cublasSideMode_t side,
                                                cublasFillMode_t fill, cublasOperation_t op, int m,
                                                int n, COCL_T *a, int lda, COCL_T *tau, COCL_T *c,
                                                int ldc, COCL_T *work, int work_size, int *info);

// Eigenvalues
cusolverStatus_t COCL_SOLVER_PAIR(syevd_bufferSize, heevd_bufferSize)(cusolverDnHandle_t handle,
                                                                      cusolverEigMode_t mode,
                                                                      cublasFillMode_t fill, int n,
                                                                      const COCL_T *a, int lda,
                                                                      const COCL_R *w, int *size);
cusolverStatus_t COCL_SOLVER_PAIR(syevd, heevd)(cusolverDnHandle_t handle, cusolverEigMode_t mode,
                                                cublasFillMode_t fill, int n, COCL_T *a, int lda,
                                                COCL_R *w, COCL_T *work, int work_size, int *info);
cusolverStatus_t COCL_SOLVER_PAIR(syevdx_bufferSize, heevdx_bufferSize)(
    cusolverDnHandle_t handle, cusolverEigMode_t mode, cusolverEigRange_t range,
    cublasFillMode_t fill, int n, const COCL_T *a, int lda, COCL_R above, COCL_R up_to, int first,
    int last, int *found, const COCL_R *w, int *size);
cusolverStatus_t COCL_SOLVER_PAIR(syevdx, heevdx)(cusolverDnHandle_t handle, cusolverEigMode_t mode,
                                                  cusolverEigRange_t range, cublasFillMode_t fill,
                                                  int n, COCL_T *a, int lda, COCL_R above,
                                                  COCL_R up_to, int first, int last, int *found,
                                                  COCL_R *w, COCL_T *work, int work_size,
                                                  int *info);
cusolverStatus_t COCL_SOLVER_PAIR(syevj_bufferSize, heevj_bufferSize)(
    cusolverDnHandle_t handle, cusolverEigMode_t mode, cublasFillMode_t fill, int n,
    const COCL_T *a, int lda, const COCL_R *w, int *size, syevjInfo_t settings);
cusolverStatus_t COCL_SOLVER_PAIR(syevj, heevj)(cusolverDnHandle_t handle, cusolverEigMode_t mode,
                                                cublasFillMode_t fill, int n, COCL_T *a, int lda,
                                                COCL_R *w, COCL_T *work, int work_size, int *info,
                                                syevjInfo_t settings);
cusolverStatus_t COCL_SOLVER_PAIR(syevjBatched_bufferSize, heevjBatched_bufferSize)(
    cusolverDnHandle_t handle, cusolverEigMode_t mode, cublasFillMode_t fill, int n,
    const COCL_T *a, int lda, const COCL_R *w, int *size, syevjInfo_t settings, int batch);
cusolverStatus_t COCL_SOLVER_PAIR(syevjBatched,
                                  heevjBatched)(cusolverDnHandle_t handle, cusolverEigMode_t mode,
                                                cublasFillMode_t fill, int n, COCL_T *a, int lda,
                                                COCL_R *w, COCL_T *work, int work_size, int *info,
                                                syevjInfo_t settings, int batch);
cusolverStatus_t COCL_SOLVER_PAIR(sygvd_bufferSize,
                                  hegvd_bufferSize)(cusolverDnHandle_t handle,
                                                    cusolverEigType_t kind, cusolverEigMode_t mode,
                                                    cublasFillMode_t fill, int n, const COCL_T *a,
                                                    int lda, const COCL_T *b, int ldb,
                                                    const COCL_R *w, int *size);
cusolverStatus_t COCL_SOLVER_PAIR(sygvd, hegvd)(cusolverDnHandle_t handle, cusolverEigType_t kind,
                                                cusolverEigMode_t mode, cublasFillMode_t fill,
                                                int n, COCL_T *a, int lda, COCL_T *b, int ldb,
                                                COCL_R *w, COCL_T *work, int work_size, int *info);
cusolverStatus_t COCL_SOLVER_PAIR(sygvdx_bufferSize, hegvdx_bufferSize)(
    cusolverDnHandle_t handle, cusolverEigType_t kind, cusolverEigMode_t mode,
    cusolverEigRange_t range, cublasFillMode_t fill, int n, const COCL_T *a, int lda,
    const COCL_T *b, int ldb, COCL_R above, COCL_R up_to, int first, int last, int *found,
    const COCL_R *w, int *size);
cusolverStatus_t COCL_SOLVER_PAIR(sygvdx, hegvdx)(cusolverDnHandle_t handle, cusolverEigType_t kind,
                                                  cusolverEigMode_t mode, cusolverEigRange_t range,
                                                  cublasFillMode_t fill, int n, COCL_T *a, int lda,
                                                  COCL_T *b, int ldb, COCL_R above, COCL_R up_to,
                                                  int first, int last, int *found, COCL_R *w,
                                                  COCL_T *work, int work_size, int *info);
cusolverStatus_t COCL_SOLVER_PAIR(sygvj_bufferSize, hegvj_bufferSize)(
    cusolverDnHandle_t handle, cusolverEigType_t kind, cusolverEigMode_t mode,
    cublasFillMode_t fill, int n, const COCL_T *a, int lda, const COCL_T *b, int ldb,
    const COCL_R *w, int *size, syevjInfo_t settings);
cusolverStatus_t COCL_SOLVER_PAIR(sygvj, hegvj)(cusolverDnHandle_t handle, cusolverEigType_t kind,
                                                cusolverEigMode_t mode, cublasFillMode_t fill,
                                                int n, COCL_T *a, int lda, COCL_T *b, int ldb,
                                                COCL_R *w, COCL_T *work, int work_size, int *info,
                                                syevjInfo_t settings);

// Singular values
cusolverStatus_t COCL_SOLVER(gesvd_bufferSize)(cusolverDnHandle_t handle, int m, int n, int *size);
cusolverStatus_t COCL_SOLVER(gesvd)(cusolverDnHandle_t handle, signed char left_job,
                                    signed char right_job, int m, int n, COCL_T *a, int lda,
                                    COCL_R *s, COCL_T *u, int ldu, COCL_T *vt, int ldvt,
                                    COCL_T *work, int work_size, COCL_R *real_work, int *info);
cusolverStatus_t COCL_SOLVER(gesvdj_bufferSize)(cusolverDnHandle_t handle, cusolverEigMode_t mode,
                                                int is_thin, int m, int n, const COCL_T *a, int lda,
                                                const COCL_R *s, const COCL_T *u, int ldu,
                                                const COCL_T *v, int ldv, int *size,
                                                gesvdjInfo_t settings);
cusolverStatus_t COCL_SOLVER(gesvdj)(cusolverDnHandle_t handle, cusolverEigMode_t mode, int is_thin,
                                     int m, int n, COCL_T *a, int lda, COCL_R *s, COCL_T *u,
                                     int ldu, COCL_T *v, int ldv, COCL_T *work, int work_size,
                                     int *info, gesvdjInfo_t settings);
cusolverStatus_t COCL_SOLVER(gesvdjBatched_bufferSize)(cusolverDnHandle_t handle,
                                                       cusolverEigMode_t mode, int m, int n,
                                                       const COCL_T *a, int lda, const COCL_R *s,
                                                       const COCL_T *u, int ldu, const COCL_T *v,
                                                       int ldv, int *size, gesvdjInfo_t settings,
                                                       int batch);
cusolverStatus_t COCL_SOLVER(gesvdjBatched)(cusolverDnHandle_t handle, cusolverEigMode_t mode,
                                            int m, int n, COCL_T *a, int lda, COCL_R *s, COCL_T *u,
                                            int ldu, COCL_T *v, int ldv, COCL_T *work,
                                            int work_size, int *info, gesvdjInfo_t settings,
                                            int batch);
cusolverStatus_t COCL_SOLVER(gesvdaStridedBatched_bufferSize)(
    cusolverDnHandle_t handle, cusolverEigMode_t mode, int rank, int m, int n, const COCL_T *a,
    int lda, long long a_step, const COCL_R *s, long long s_step, const COCL_T *u, int ldu,
    long long u_step, const COCL_T *v, int ldv, long long v_step, int *size, int batch);
cusolverStatus_t COCL_SOLVER(gesvdaStridedBatched)(cusolverDnHandle_t handle,
                                                   cusolverEigMode_t mode, int rank, int m, int n,
                                                   const COCL_T *a, int lda, long long a_step,
                                                   COCL_R *s, long long s_step, COCL_T *u, int ldu,
                                                   long long u_step, COCL_T *v, int ldv,
                                                   long long v_step, COCL_T *work, int work_size,
                                                   int *info, double *residuals, int batch);
