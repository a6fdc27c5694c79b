// cuSOLVER's dense routines that take 64-bit sizes, and their precision as an argument.

// Factorisations
cusolverStatus_t cusolverDnXgetrf_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                             int64_t m, int64_t n, cudaDataType type, const void *a,
                                             int64_t lda, cudaDataType compute,
                                             size_t *device_bytes, size_t *host_bytes);
cusolverStatus_t cusolverDnXgetrf(cusolverDnHandle_t handle, cusolverDnParams_t params, int64_t m,
                                  int64_t n, cudaDataType type, void *a, int64_t lda,
                                  int64_t *pivots, cudaDataType compute, void *device_work,
                                  size_t device_bytes, void *host_work, size_t host_bytes,
                                  int *info);
cusolverStatus_t cusolverDnXgetrs(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                  cublasOperation_t op, int64_t n, int64_t sides, cudaDataType type,
                                  const void *a, int64_t lda, const int64_t *pivots,
                                  cudaDataType b_type, void *b, int64_t ldb, int *info);
cusolverStatus_t cusolverDnXpotrf_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                             cublasFillMode_t fill, int64_t n, cudaDataType type,
                                             const void *a, int64_t lda, cudaDataType compute,
                                             size_t *device_bytes, size_t *host_bytes);
cusolverStatus_t cusolverDnXpotrf(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                  cublasFillMode_t fill, int64_t n, cudaDataType type, void *a,
                                  int64_t lda, cudaDataType compute, void *device_work,
                                  size_t device_bytes, void *host_work, size_t host_bytes,
                                  int *info);
cusolverStatus_t cusolverDnXpotrs(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                  cublasFillMode_t fill, int64_t n, int64_t sides,
                                  cudaDataType type, const void *a, int64_t lda,
                                  cudaDataType b_type, void *b, int64_t ldb, int *info);
cusolverStatus_t cusolverDnXtrtri_bufferSize(cusolverDnHandle_t handle, cublasFillMode_t fill,
                                             cublasDiagType_t diagonal, int64_t n,
                                             cudaDataType type, void *a, int64_t lda,
                                             size_t *device_bytes, size_t *host_bytes);
cusolverStatus_t cusolverDnXtrtri(cusolverDnHandle_t handle, cublasFillMode_t fill,
                                  cublasDiagType_t diagonal, int64_t n, cudaDataType type, void *a,
                                  int64_t lda, void *device_work, size_t device_bytes,
                                  void *host_work, size_t host_bytes, int *info);
cusolverStatus_t cusolverDnXsytrs_bufferSize(cusolverDnHandle_t handle, cublasFillMode_t fill,
                                             int64_t n, int64_t sides, cudaDataType type,
                                             const void *a, int64_t lda, const int64_t *pivots,
                                             cudaDataType b_type, void *b, int64_t ldb,
                                             size_t *device_bytes, size_t *host_bytes);
cusolverStatus_t cusolverDnXsytrs(cusolverDnHandle_t handle, cublasFillMode_t fill, int64_t n,
                                  int64_t sides, cudaDataType type, const void *a, int64_t lda,
                                  const int64_t *pivots, cudaDataType b_type, void *b, int64_t ldb,
                                  void *device_work, size_t device_bytes, void *host_work,
                                  size_t host_bytes, int *info);
cusolverStatus_t cusolverDnXgeqrf_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                             int64_t m, int64_t n, cudaDataType type, const void *a,
                                             int64_t lda, cudaDataType tau_type, const void *tau,
                                             cudaDataType compute, size_t *device_bytes,
                                             size_t *host_bytes);
cusolverStatus_t cusolverDnXgeqrf(cusolverDnHandle_t handle, cusolverDnParams_t params, int64_t m,
                                  int64_t n, cudaDataType type, void *a, int64_t lda,
                                  cudaDataType tau_type, void *tau, cudaDataType compute,
                                  void *device_work, size_t device_bytes, void *host_work,
                                  size_t host_bytes, int *info);
cusolverStatus_t cusolverDnXlarft_bufferSize(
    cusolverDnHandle_t handle, cusolverDnParams_t params, cusolverDirectMode_t direction,
    cusolverStorevMode_t storage, int64_t n, int64_t k, cudaDataType type, const void *v,
    int64_t ldv, cudaDataType tau_type, const void *tau, cudaDataType t_type, void *t, int64_t ldt,
    cudaDataType compute, size_t *device_bytes, size_t *host_bytes);
cusolverStatus_t cusolverDnXlarft(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                  cusolverDirectMode_t direction, cusolverStorevMode_t storage,
                                  int64_t n, int64_t k, cudaDataType type, const void *v,
                                  int64_t ldv, cudaDataType tau_type, const void *tau,
                                  cudaDataType t_type, void *t, int64_t ldt, cudaDataType compute,
                                  void *device_work, size_t device_bytes, void *host_work,
                                  size_t host_bytes);

// Eigenvalues
cusolverStatus_t cusolverDnXsyevd_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                             cusolverEigMode_t mode, cublasFillMode_t fill,
                                             int64_t n, cudaDataType type, const void *a,
                                             int64_t lda, cudaDataType w_type, const void *w,
                                             cudaDataType compute, size_t *device_bytes,
                                             size_t *host_bytes);
cusolverStatus_t cusolverDnXsyevd(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                  cusolverEigMode_t mode, cublasFillMode_t fill, int64_t n,
                                  cudaDataType type, void *a, int64_t lda, cudaDataType w_type,
                                  void *w, cudaDataType compute, void *device_work,
                                  size_t device_bytes, void *host_work, size_t host_bytes,
                                  int *info);
cusolverStatus_t cusolverDnXsyevBatched_bufferSize(cusolverDnHandle_t handle,
                                                   cusolverDnParams_t params,
                                                   cusolverEigMode_t mode, cublasFillMode_t fill,
                                                   int64_t n, cudaDataType type, const void *a,
                                                   int64_t lda, cudaDataType w_type, const void *w,
                                                   cudaDataType compute, size_t *device_bytes,
                                                   size_t *host_bytes, int64_t batch);
cusolverStatus_t cusolverDnXsyevBatched(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                        cusolverEigMode_t mode, cublasFillMode_t fill, int64_t n,
                                        cudaDataType type, void *a, int64_t lda,
                                        cudaDataType w_type, void *w, cudaDataType compute,
                                        void *device_work, size_t device_bytes, void *host_work,
                                        size_t host_bytes, int *info, int64_t batch);
cusolverStatus_t cusolverDnXsyevdx_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                              cusolverEigMode_t mode, cusolverEigRange_t range,
                                              cublasFillMode_t fill, int64_t n, cudaDataType type,
                                              const void *a, int64_t lda, void *above, void *up_to,
                                              int64_t first, int64_t last, int64_t *found,
                                              cudaDataType w_type, const void *w,
                                              cudaDataType compute, size_t *device_bytes,
                                              size_t *host_bytes);
cusolverStatus_t cusolverDnXsyevdx(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                   cusolverEigMode_t mode, cusolverEigRange_t range,
                                   cublasFillMode_t fill, int64_t n, cudaDataType type, void *a,
                                   int64_t lda, void *above, void *up_to, int64_t first,
                                   int64_t last, int64_t *found, cudaDataType w_type, void *w,
                                   cudaDataType compute, void *device_work, size_t device_bytes,
                                   void *host_work, size_t host_bytes, int *info);
cusolverStatus_t
cusolverDnXgeev_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t params,
                           cusolverEigMode_t left_mode, cusolverEigMode_t right_mode, int64_t n,
                           cudaDataType type, const void *a, int64_t lda, cudaDataType w_type,
                           const void *w, cudaDataType left_type, const void *left, int64_t left_ld,
                           cudaDataType right_type, const void *right, int64_t right_ld,
                           cudaDataType compute, size_t *device_bytes, size_t *host_bytes);
cusolverStatus_t cusolverDnXgeev(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                 cusolverEigMode_t left_mode, cusolverEigMode_t right_mode,
                                 int64_t n, cudaDataType type, void *a, int64_t lda,
                                 cudaDataType w_type, void *w, cudaDataType left_type, void *left,
                                 int64_t left_ld, cudaDataType right_type, void *right,
                                 int64_t right_ld, cudaDataType compute, void *device_work,
                                 size_t device_bytes, void *host_work, size_t host_bytes,
                                 int *info);

// Singular values
cusolverStatus_t cusolverDnXgesvd_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                             signed char left_job, signed char right_job, int64_t m,
                                             int64_t n, cudaDataType type, const void *a,
                                             int64_t lda, cudaDataType s_type, const void *s,
                                             cudaDataType u_type, const void *u, int64_t ldu,
                                             cudaDataType v_type, const void *vt, int64_t ldvt,
                                             cudaDataType compute, size_t *device_bytes,
                                             size_t *host_bytes);
cusolverStatus_t cusolverDnXgesvd(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                  signed char left_job, signed char right_job, int64_t m, int64_t n,
                                  cudaDataType type, void *a, int64_t lda, cudaDataType s_type,
                                  void *s, cudaDataType u_type, void *u, int64_t ldu,
                                  cudaDataType v_type, void *vt, int64_t ldvt, cudaDataType compute,
                                  void *device_work, size_t device_bytes, void *host_work,
                                  size_t host_bytes, int *info);
cusolverStatus_t cusolverDnXgesvdp_bufferSize(
    cusolverDnHandle_t handle, cusolverDnParams_t params, cusolverEigMode_t mode, int is_thin,
    int64_t m, int64_t n, cudaDataType type, const void *a, int64_t lda, cudaDataType s_type,
    const void *s, cudaDataType u_type, const void *u, int64_t ldu, cudaDataType v_type,
    const void *v, int64_t ldv, cudaDataType compute, size_t *device_bytes, size_t *host_bytes);
cusolverStatus_t cusolverDnXgesvdp(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                   cusolverEigMode_t mode, int is_thin, int64_t m, int64_t n,
                                   cudaDataType type, void *a, int64_t lda, cudaDataType s_type,
                                   void *s, cudaDataType u_type, void *u, int64_t ldu,
                                   cudaDataType v_type, void *v, int64_t ldv, cudaDataType compute,
                                   void *device_work, size_t device_bytes, void *host_work,
                                   size_t host_bytes, int *info, double *perturbation);
cusolverStatus_t cusolverDnXgesvdr_bufferSize(
    cusolverDnHandle_t handle, cusolverDnParams_t params, signed char left_job,
    signed char right_job, int64_t m, int64_t n, int64_t rank, int64_t extra, int64_t iterations,
    cudaDataType type, const void *a, int64_t lda, cudaDataType s_type, const void *s,
    cudaDataType u_type, const void *u, int64_t ldu, cudaDataType v_type, const void *v,
    int64_t ldv, cudaDataType compute, size_t *device_bytes, size_t *host_bytes);
cusolverStatus_t cusolverDnXgesvdr(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                   signed char left_job, signed char right_job, int64_t m,
                                   int64_t n, int64_t rank, int64_t extra, int64_t iterations,
                                   cudaDataType type, void *a, int64_t lda, cudaDataType s_type,
                                   void *s, cudaDataType u_type, void *u, int64_t ldu,
                                   cudaDataType v_type, void *v, int64_t ldv, cudaDataType compute,
                                   void *device_work, size_t device_bytes, void *host_work,
                                   size_t host_bytes, int *info);

// The names that these had in CUDA 11.0
cusolverStatus_t cusolverDnGetrf_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                            int64_t m, int64_t n, cudaDataType type, const void *a,
                                            int64_t lda, cudaDataType compute, size_t *bytes);
cusolverStatus_t cusolverDnGetrf(cusolverDnHandle_t handle, cusolverDnParams_t params, int64_t m,
                                 int64_t n, cudaDataType type, void *a, int64_t lda,
                                 int64_t *pivots, cudaDataType compute, void *work, size_t bytes,
                                 int *info);
cusolverStatus_t cusolverDnGetrs(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                 cublasOperation_t op, int64_t n, int64_t sides, cudaDataType type,
                                 const void *a, int64_t lda, const int64_t *pivots,
                                 cudaDataType b_type, void *b, int64_t ldb, int *info);
cusolverStatus_t cusolverDnPotrf_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                            cublasFillMode_t fill, int64_t n, cudaDataType type,
                                            const void *a, int64_t lda, cudaDataType compute,
                                            size_t *bytes);
cusolverStatus_t cusolverDnPotrf(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                 cublasFillMode_t fill, int64_t n, cudaDataType type, void *a,
                                 int64_t lda, cudaDataType compute, void *work, size_t bytes,
                                 int *info);
cusolverStatus_t cusolverDnPotrs(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                 cublasFillMode_t fill, int64_t n, int64_t sides, cudaDataType type,
                                 const void *a, int64_t lda, cudaDataType b_type, void *b,
                                 int64_t ldb, int *info);
cusolverStatus_t cusolverDnGeqrf_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                            int64_t m, int64_t n, cudaDataType type, const void *a,
                                            int64_t lda, cudaDataType tau_type, const void *tau,
                                            cudaDataType compute, size_t *bytes);
cusolverStatus_t cusolverDnGeqrf(cusolverDnHandle_t handle, cusolverDnParams_t params, int64_t m,
                                 int64_t n, cudaDataType type, void *a, int64_t lda,
                                 cudaDataType tau_type, void *tau, cudaDataType compute, void *work,
                                 size_t bytes, int *info);
cusolverStatus_t cusolverDnSyevd_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                            cusolverEigMode_t mode, cublasFillMode_t fill,
                                            int64_t n, cudaDataType type, const void *a,
                                            int64_t lda, cudaDataType w_type, const void *w,
                                            cudaDataType compute, size_t *bytes);
cusolverStatus_t cusolverDnSyevd(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                 cusolverEigMode_t mode, cublasFillMode_t fill, int64_t n,
                                 cudaDataType type, void *a, int64_t lda, cudaDataType w_type,
                                 void *w, cudaDataType compute, void *work, size_t bytes,
                                 int *info);
cusolverStatus_t cusolverDnSyevdx_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                             cusolverEigMode_t mode, cusolverEigRange_t range,
                                             cublasFillMode_t fill, int64_t n, cudaDataType type,
                                             const void *a, int64_t lda, void *above, void *up_to,
                                             int64_t first, int64_t last, int64_t *found,
                                             cudaDataType w_type, const void *w,
                                             cudaDataType compute, size_t *bytes);
cusolverStatus_t cusolverDnSyevdx(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                  cusolverEigMode_t mode, cusolverEigRange_t range,
                                  cublasFillMode_t fill, int64_t n, cudaDataType type, void *a,
                                  int64_t lda, void *above, void *up_to, int64_t first,
                                  int64_t last, int64_t *found, cudaDataType w_type, void *w,
                                  cudaDataType compute, void *work, size_t bytes, int *info);
cusolverStatus_t cusolverDnGesvd_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                            signed char left_job, signed char right_job, int64_t m,
                                            int64_t n, cudaDataType type, const void *a,
                                            int64_t lda, cudaDataType s_type, const void *s,
                                            cudaDataType u_type, const void *u, int64_t ldu,
                                            cudaDataType v_type, const void *vt, int64_t ldvt,
                                            cudaDataType compute, size_t *bytes);
cusolverStatus_t cusolverDnGesvd(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                 signed char left_job, signed char right_job, int64_t m, int64_t n,
                                 cudaDataType type, void *a, int64_t lda, cudaDataType s_type,
                                 void *s, cudaDataType u_type, void *u, int64_t ldu,
                                 cudaDataType v_type, void *vt, int64_t ldvt, cudaDataType compute,
                                 void *work, size_t bytes, int *info);
