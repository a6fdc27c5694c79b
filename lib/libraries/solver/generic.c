// cuSOLVER's functions that take 64-bit sizes and name their types at run time, such as
// cusolverDnXgetrf.
#include <math.h>

#include "solver.h"

// The caller's workspace is never used.
#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)

#define EIGEN_TYPES_AGREE (w_type == real_type(type) && compute == type)
#define VECTOR_TYPES_AGREE                                                                         \
    ((left_type == type || left_mode == CUSOLVER_EIG_MODE_NOVECTOR) &&                             \
     (right_type == type || right_mode == CUSOLVER_EIG_MODE_NOVECTOR) && compute == type)
#define SVD_TYPES_AGREE                                                                            \
    (s_type == real_type(type) && u_type == type && v_type == type && compute == type)
#define RANGE ((Range){range, bound(range, type, above), bound(range, type, up_to), first, last})

static double bound(cusolverEigRange_t range, cudaDataType type, const void *value) {
    if (range != CUSOLVER_EIG_RANGE_V || !value) return NAN;
    return read_number(value, real_type(type) == CUDA_R_64F ? CUDA_R_64F : CUDA_R_32F).re;
}

// The random method gives only an estimate, which the exact values may stand for.
static Wanted sampled_svd(signed char left_job, signed char right_job, Index rank, Index extra,
                          Index iterations) {
    Wanted wanted = leading_svd((char)left_job, (char)right_job, rank);
    wanted.is_invalid |= (left_job != 'S' && left_job != 'N') ||
                         (right_job != 'S' && right_job != 'N') || extra < 0 || iterations < 0;
    return wanted;
}

// Factorisations

cusolverStatus_t cusolverDnXgetrf_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                             int64_t m, int64_t n, cudaDataType type, const void *a,
                                             int64_t lda, cudaDataType compute,
                                             size_t *device_bytes, size_t *host_bytes) {
    return measure_bytes(
        handle,
        with_parameters(
            typed(lu_problem(type, m, n, a, lda, PIVOTS((int *)NULL), NULL), compute == type),
            params),
        device_bytes, host_bytes);
}

cusolverStatus_t cusolverDnXgetrf(cusolverDnHandle_t handle, cusolverDnParams_t params, int64_t m,
                                  int64_t n, cudaDataType type, void *a, int64_t lda,
                                  int64_t *pivots, cudaDataType compute, void *device_work,
                                  size_t device_bytes, void *host_work, size_t host_bytes,
                                  int *info) {
    return solve(handle, with_parameters(typed(lu_problem(type, m, n, a, lda, PIVOTS(pivots), info),
                                               compute == type),
                                         params));
}

cusolverStatus_t cusolverDnXgetrs(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                  cublasOperation_t op, int64_t n, int64_t sides, cudaDataType type,
                                  const void *a, int64_t lda, const int64_t *pivots,
                                  cudaDataType b_type, void *b, int64_t ldb, int *info) {
    return solve(handle, with_parameters(typed(lu_solve_problem(type, op, n, sides, a, lda,
                                                                PIVOTS(pivots), b, ldb, info),
                                               b_type == type),
                                         params));
}

cusolverStatus_t cusolverDnXpotrf_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                             cublasFillMode_t fill, int64_t n, cudaDataType type,
                                             const void *a, int64_t lda, cudaDataType compute,
                                             size_t *device_bytes, size_t *host_bytes) {
    return measure_bytes(
        handle,
        with_parameters(typed(cholesky_problem(type, fill, n, a, lda, NULL), compute == type),
                        params),
        device_bytes, host_bytes);
}

cusolverStatus_t cusolverDnXpotrf(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                  cublasFillMode_t fill, int64_t n, cudaDataType type, void *a,
                                  int64_t lda, cudaDataType compute, void *device_work,
                                  size_t device_bytes, void *host_work, size_t host_bytes,
                                  int *info) {
    return solve(
        handle, with_parameters(
                    typed(cholesky_problem(type, fill, n, a, lda, info), compute == type), params));
}

cusolverStatus_t cusolverDnXpotrs(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                  cublasFillMode_t fill, int64_t n, int64_t sides,
                                  cudaDataType type, const void *a, int64_t lda,
                                  cudaDataType b_type, void *b, int64_t ldb, int *info) {
    return solve(handle, with_parameters(typed(cholesky_solve_problem(type, fill, n, sides, a, lda,
                                                                      b, ldb, info),
                                               b_type == type),
                                         params));
}

cusolverStatus_t cusolverDnXtrtri_bufferSize(cusolverDnHandle_t handle, cublasFillMode_t fill,
                                             cublasDiagType_t diagonal, int64_t n,
                                             cudaDataType type, void *a, int64_t lda,
                                             size_t *device_bytes, size_t *host_bytes) {
    return measure_bytes(
        handle, typed(triangular_inverse_problem(type, fill, diagonal, n, a, lda, NULL), true),
        device_bytes, host_bytes);
}

cusolverStatus_t cusolverDnXtrtri(cusolverDnHandle_t handle, cublasFillMode_t fill,
                                  cublasDiagType_t diagonal, int64_t n, cudaDataType type, void *a,
                                  int64_t lda, void *device_work, size_t device_bytes,
                                  void *host_work, size_t host_bytes, int *info) {
    return solve(handle,
                 typed(triangular_inverse_problem(type, fill, diagonal, n, a, lda, info), true));
}

cusolverStatus_t cusolverDnXsytrs_bufferSize(cusolverDnHandle_t handle, cublasFillMode_t fill,
                                             int64_t n, int64_t sides, cudaDataType type,
                                             const void *a, int64_t lda, const int64_t *pivots,
                                             cudaDataType b_type, void *b, int64_t ldb,
                                             size_t *device_bytes, size_t *host_bytes) {
    return measure_bytes(
        handle,
        typed(indefinite_solve_problem(type, fill, n, sides, a, lda, PIVOTS(pivots), b, ldb, NULL),
              b_type == type),
        device_bytes, host_bytes);
}

cusolverStatus_t cusolverDnXsytrs(cusolverDnHandle_t handle, cublasFillMode_t fill, int64_t n,
                                  int64_t sides, cudaDataType type, const void *a, int64_t lda,
                                  const int64_t *pivots, cudaDataType b_type, void *b, int64_t ldb,
                                  void *device_work, size_t device_bytes, void *host_work,
                                  size_t host_bytes, int *info) {
    return solve(handle, typed(indefinite_solve_problem(type, fill, n, sides, a, lda,
                                                        PIVOTS(pivots), b, ldb, info),
                               b_type == type));
}

cusolverStatus_t cusolverDnXgeqrf_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                             int64_t m, int64_t n, cudaDataType type, const void *a,
                                             int64_t lda, cudaDataType tau_type, const void *tau,
                                             cudaDataType compute, size_t *device_bytes,
                                             size_t *host_bytes) {
    return measure_bytes(handle,
                         with_parameters(typed(qr_problem(type, m, n, a, lda, tau, NULL),
                                               tau_type == type && compute == type),
                                         params),
                         device_bytes, host_bytes);
}

cusolverStatus_t cusolverDnXgeqrf(cusolverDnHandle_t handle, cusolverDnParams_t params, int64_t m,
                                  int64_t n, cudaDataType type, void *a, int64_t lda,
                                  cudaDataType tau_type, void *tau, cudaDataType compute,
                                  void *device_work, size_t device_bytes, void *host_work,
                                  size_t host_bytes, int *info) {
    return solve(handle, with_parameters(typed(qr_problem(type, m, n, a, lda, tau, info),
                                               tau_type == type && compute == type),
                                         params));
}

cusolverStatus_t cusolverDnXlarft_bufferSize(
    cusolverDnHandle_t handle, cusolverDnParams_t params, cusolverDirectMode_t direction,
    cusolverStorevMode_t storage, int64_t n, int64_t k, cudaDataType type, const void *v,
    int64_t ldv, cudaDataType tau_type, const void *tau, cudaDataType t_type, void *t, int64_t ldt,
    cudaDataType compute, size_t *device_bytes, size_t *host_bytes) {
    return measure_bytes(
        handle,
        with_parameters(
            typed(block_reflector_problem(type, direction, storage, n, k, v, ldv, tau, t, ldt),
                  tau_type == type && t_type == type && compute == type),
            params),
        device_bytes, host_bytes);
}

cusolverStatus_t cusolverDnXlarft(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                  cusolverDirectMode_t direction, cusolverStorevMode_t storage,
                                  int64_t n, int64_t k, cudaDataType type, const void *v,
                                  int64_t ldv, cudaDataType tau_type, const void *tau,
                                  cudaDataType t_type, void *t, int64_t ldt, cudaDataType compute,
                                  void *device_work, size_t device_bytes, void *host_work,
                                  size_t host_bytes) {
    return solve(handle,
                 with_parameters(typed(block_reflector_problem(type, direction, storage, n, k, v,
                                                               ldv, tau, t, ldt),
                                       tau_type == type && t_type == type && compute == type),
                                 params));
}

// Eigenvalues

cusolverStatus_t cusolverDnXsyevd_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                             cusolverEigMode_t mode, cublasFillMode_t fill,
                                             int64_t n, cudaDataType type, const void *a,
                                             int64_t lda, cudaDataType w_type, const void *w,
                                             cudaDataType compute, size_t *device_bytes,
                                             size_t *host_bytes) {
    return measure_bytes(
        handle,
        with_parameters(
            typed(eigen_problem(type, mode, fill, n, a, lda, w, NULL), EIGEN_TYPES_AGREE), params),
        device_bytes, host_bytes);
}

cusolverStatus_t cusolverDnXsyevd(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                  cusolverEigMode_t mode, cublasFillMode_t fill, int64_t n,
                                  cudaDataType type, void *a, int64_t lda, cudaDataType w_type,
                                  void *w, cudaDataType compute, void *device_work,
                                  size_t device_bytes, void *host_work, size_t host_bytes,
                                  int *info) {
    return solve(handle, with_parameters(typed(eigen_problem(type, mode, fill, n, a, lda, w, info),
                                               EIGEN_TYPES_AGREE),
                                         params));
}

cusolverStatus_t cusolverDnXsyevBatched_bufferSize(cusolverDnHandle_t handle,
                                                   cusolverDnParams_t params,
                                                   cusolverEigMode_t mode, cublasFillMode_t fill,
                                                   int64_t n, cudaDataType type, const void *a,
                                                   int64_t lda, cudaDataType w_type, const void *w,
                                                   cudaDataType compute, size_t *device_bytes,
                                                   size_t *host_bytes, int64_t batch) {
    return measure_bytes(
        handle,
        with_parameters(
            typed(packed_batch(eigen_problem(type, mode, fill, n, a, lda, w, NULL), batch),
                  EIGEN_TYPES_AGREE),
            params),
        device_bytes, host_bytes);
}

cusolverStatus_t cusolverDnXsyevBatched(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                        cusolverEigMode_t mode, cublasFillMode_t fill, int64_t n,
                                        cudaDataType type, void *a, int64_t lda,
                                        cudaDataType w_type, void *w, cudaDataType compute,
                                        void *device_work, size_t device_bytes, void *host_work,
                                        size_t host_bytes, int *info, int64_t batch) {
    return solve(handle,
                 with_parameters(
                     typed(packed_batch(eigen_problem(type, mode, fill, n, a, lda, w, info), batch),
                           EIGEN_TYPES_AGREE),
                     params));
}

cusolverStatus_t cusolverDnXsyevdx_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                              cusolverEigMode_t mode, cusolverEigRange_t range,
                                              cublasFillMode_t fill, int64_t n, cudaDataType type,
                                              const void *a, int64_t lda, void *above, void *up_to,
                                              int64_t first, int64_t last, int64_t *found,
                                              cudaDataType w_type, const void *w,
                                              cudaDataType compute, size_t *device_bytes,
                                              size_t *host_bytes) {
    return measure_bytes(
        handle,
        with_parameters(
            typed(ranged(eigen_problem(type, mode, fill, n, a, lda, w, NULL), RANGE, NULL),
                  EIGEN_TYPES_AGREE),
            params),
        device_bytes, host_bytes);
}

cusolverStatus_t cusolverDnXsyevdx(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                   cusolverEigMode_t mode, cusolverEigRange_t range,
                                   cublasFillMode_t fill, int64_t n, cudaDataType type, void *a,
                                   int64_t lda, void *above, void *up_to, int64_t first,
                                   int64_t last, int64_t *found, cudaDataType w_type, void *w,
                                   cudaDataType compute, void *device_work, size_t device_bytes,
                                   void *host_work, size_t host_bytes, int *info) {
    int count = 0;
    cusolverStatus_t status = solve(
        handle, with_parameters(typed(ranged(eigen_problem(type, mode, fill, n, a, lda, w, info),
                                             RANGE, found ? &count : NULL),
                                      EIGEN_TYPES_AGREE),
                                params));
    if (found && status == CUSOLVER_STATUS_SUCCESS) *found = count;
    return status;
}

cusolverStatus_t
cusolverDnXgeev_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t params,
                           cusolverEigMode_t left_mode, cusolverEigMode_t right_mode, int64_t n,
                           cudaDataType type, const void *a, int64_t lda, cudaDataType w_type,
                           const void *w, cudaDataType left_type, const void *left, int64_t left_ld,
                           cudaDataType right_type, const void *right, int64_t right_ld,
                           cudaDataType compute, size_t *device_bytes, size_t *host_bytes) {
    return measure_bytes(
        handle,
        with_parameters(typed(general_eigen_problem(type, left_mode, right_mode, n, a, lda, w_type,
                                                    w, left, left_ld, right, right_ld, NULL),
                              VECTOR_TYPES_AGREE),
                        params),
        device_bytes, host_bytes);
}

cusolverStatus_t cusolverDnXgeev(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                 cusolverEigMode_t left_mode, cusolverEigMode_t right_mode,
                                 int64_t n, cudaDataType type, void *a, int64_t lda,
                                 cudaDataType w_type, void *w, cudaDataType left_type, void *left,
                                 int64_t left_ld, cudaDataType right_type, void *right,
                                 int64_t right_ld, cudaDataType compute, void *device_work,
                                 size_t device_bytes, void *host_work, size_t host_bytes,
                                 int *info) {
    return solve(
        handle,
        with_parameters(typed(general_eigen_problem(type, left_mode, right_mode, n, a, lda, w_type,
                                                    w, left, left_ld, right, right_ld, info),
                              VECTOR_TYPES_AGREE),
                        params));
}

// Singular values

cusolverStatus_t cusolverDnXgesvd_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                             signed char left_job, signed char right_job, int64_t m,
                                             int64_t n, cudaDataType type, const void *a,
                                             int64_t lda, cudaDataType s_type, const void *s,
                                             cudaDataType u_type, const void *u, int64_t ldu,
                                             cudaDataType v_type, const void *vt, int64_t ldvt,
                                             cudaDataType compute, size_t *device_bytes,
                                             size_t *host_bytes) {
    return measure_bytes(handle,
                         with_parameters(typed(svd_problem(type, left_job, right_job, m, n, a, lda,
                                                           s, u, ldu, vt, ldvt, NULL),
                                               SVD_TYPES_AGREE),
                                         params),
                         device_bytes, host_bytes);
}

cusolverStatus_t cusolverDnXgesvd(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                  signed char left_job, signed char right_job, int64_t m, int64_t n,
                                  cudaDataType type, void *a, int64_t lda, cudaDataType s_type,
                                  void *s, cudaDataType u_type, void *u, int64_t ldu,
                                  cudaDataType v_type, void *vt, int64_t ldvt, cudaDataType compute,
                                  void *device_work, size_t device_bytes, void *host_work,
                                  size_t host_bytes, int *info) {
    return solve(handle, with_parameters(typed(svd_problem(type, left_job, right_job, m, n, a, lda,
                                                           s, u, ldu, vt, ldvt, info),
                                               SVD_TYPES_AGREE),
                                         params));
}

cusolverStatus_t cusolverDnXgesvdp_bufferSize(
    cusolverDnHandle_t handle, cusolverDnParams_t params, cusolverEigMode_t mode, int is_thin,
    int64_t m, int64_t n, cudaDataType type, const void *a, int64_t lda, cudaDataType s_type,
    const void *s, cudaDataType u_type, const void *u, int64_t ldu, cudaDataType v_type,
    const void *v, int64_t ldv, cudaDataType compute, size_t *device_bytes, size_t *host_bytes) {
    return measure_bytes(
        handle,
        with_parameters(typed(column_svd_problem(type, whole_svd(mode, is_thin, m, n), m, n, a, lda,
                                                 s, u, ldu, v, ldv, NULL),
                              SVD_TYPES_AGREE),
                        params),
        device_bytes, host_bytes);
}

cusolverStatus_t cusolverDnXgesvdp(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                   cusolverEigMode_t mode, int is_thin, int64_t m, int64_t n,
                                   cudaDataType type, void *a, int64_t lda, cudaDataType s_type,
                                   void *s, cudaDataType u_type, void *u, int64_t ldu,
                                   cudaDataType v_type, void *v, int64_t ldv, cudaDataType compute,
                                   void *device_work, size_t device_bytes, void *host_work,
                                   size_t host_bytes, int *info, double *perturbation) {
    cusolverStatus_t status = solve(
        handle, with_parameters(typed(column_svd_problem(type, whole_svd(mode, is_thin, m, n), m, n,
                                                         a, lda, s, u, ldu, v, ldv, info),
                                      SVD_TYPES_AGREE),
                                params));
    // How much the method changed the matrix, which this one never does.
    if (perturbation && status == CUSOLVER_STATUS_SUCCESS) *perturbation = 0;
    return status;
}

cusolverStatus_t cusolverDnXgesvdr_bufferSize(
    cusolverDnHandle_t handle, cusolverDnParams_t params, signed char left_job,
    signed char right_job, int64_t m, int64_t n, int64_t rank, int64_t extra, int64_t iterations,
    cudaDataType type, const void *a, int64_t lda, cudaDataType s_type, const void *s,
    cudaDataType u_type, const void *u, int64_t ldu, cudaDataType v_type, const void *v,
    int64_t ldv, cudaDataType compute, size_t *device_bytes, size_t *host_bytes) {
    return measure_bytes(
        handle,
        with_parameters(typed(column_svd_problem(
                                  type, sampled_svd(left_job, right_job, rank, extra, iterations),
                                  m, n, a, lda, s, u, ldu, v, ldv, NULL),
                              SVD_TYPES_AGREE),
                        params),
        device_bytes, host_bytes);
}

cusolverStatus_t cusolverDnXgesvdr(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                   signed char left_job, signed char right_job, int64_t m,
                                   int64_t n, int64_t rank, int64_t extra, int64_t iterations,
                                   cudaDataType type, void *a, int64_t lda, cudaDataType s_type,
                                   void *s, cudaDataType u_type, void *u, int64_t ldu,
                                   cudaDataType v_type, void *v, int64_t ldv, cudaDataType compute,
                                   void *device_work, size_t device_bytes, void *host_work,
                                   size_t host_bytes, int *info) {
    return solve(
        handle,
        with_parameters(typed(column_svd_problem(
                                  type, sampled_svd(left_job, right_job, rank, extra, iterations),
                                  m, n, a, lda, s, u, ldu, v, ldv, info),
                              SVD_TYPES_AGREE),
                        params));
}

// The names that these had in CUDA 11.0

cusolverStatus_t cusolverDnGetrf_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                            int64_t m, int64_t n, cudaDataType type, const void *a,
                                            int64_t lda, cudaDataType compute, size_t *bytes) {
    return cusolverDnXgetrf_bufferSize(handle, params, m, n, type, a, lda, compute, bytes, bytes);
}

cusolverStatus_t cusolverDnGetrf(cusolverDnHandle_t handle, cusolverDnParams_t params, int64_t m,
                                 int64_t n, cudaDataType type, void *a, int64_t lda,
                                 int64_t *pivots, cudaDataType compute, void *work, size_t bytes,
                                 int *info) {
    return cusolverDnXgetrf(handle, params, m, n, type, a, lda, pivots, compute, work, bytes, NULL,
                            0, info);
}

cusolverStatus_t cusolverDnGetrs(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                 cublasOperation_t op, int64_t n, int64_t sides, cudaDataType type,
                                 const void *a, int64_t lda, const int64_t *pivots,
                                 cudaDataType b_type, void *b, int64_t ldb, int *info) {
    return cusolverDnXgetrs(handle, params, op, n, sides, type, a, lda, pivots, b_type, b, ldb,
                            info);
}

cusolverStatus_t cusolverDnPotrf_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                            cublasFillMode_t fill, int64_t n, cudaDataType type,
                                            const void *a, int64_t lda, cudaDataType compute,
                                            size_t *bytes) {
    return cusolverDnXpotrf_bufferSize(handle, params, fill, n, type, a, lda, compute, bytes,
                                       bytes);
}

cusolverStatus_t cusolverDnPotrf(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                 cublasFillMode_t fill, int64_t n, cudaDataType type, void *a,
                                 int64_t lda, cudaDataType compute, void *work, size_t bytes,
                                 int *info) {
    return cusolverDnXpotrf(handle, params, fill, n, type, a, lda, compute, work, bytes, NULL, 0,
                            info);
}

cusolverStatus_t cusolverDnPotrs(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                 cublasFillMode_t fill, int64_t n, int64_t sides, cudaDataType type,
                                 const void *a, int64_t lda, cudaDataType b_type, void *b,
                                 int64_t ldb, int *info) {
    return cusolverDnXpotrs(handle, params, fill, n, sides, type, a, lda, b_type, b, ldb, info);
}

cusolverStatus_t cusolverDnGeqrf_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                            int64_t m, int64_t n, cudaDataType type, const void *a,
                                            int64_t lda, cudaDataType tau_type, const void *tau,
                                            cudaDataType compute, size_t *bytes) {
    return cusolverDnXgeqrf_bufferSize(handle, params, m, n, type, a, lda, tau_type, tau, compute,
                                       bytes, bytes);
}

cusolverStatus_t cusolverDnGeqrf(cusolverDnHandle_t handle, cusolverDnParams_t params, int64_t m,
                                 int64_t n, cudaDataType type, void *a, int64_t lda,
                                 cudaDataType tau_type, void *tau, cudaDataType compute, void *work,
                                 size_t bytes, int *info) {
    return cusolverDnXgeqrf(handle, params, m, n, type, a, lda, tau_type, tau, compute, work, bytes,
                            NULL, 0, info);
}

cusolverStatus_t cusolverDnSyevd_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                            cusolverEigMode_t mode, cublasFillMode_t fill,
                                            int64_t n, cudaDataType type, const void *a,
                                            int64_t lda, cudaDataType w_type, const void *w,
                                            cudaDataType compute, size_t *bytes) {
    return cusolverDnXsyevd_bufferSize(handle, params, mode, fill, n, type, a, lda, w_type, w,
                                       compute, bytes, bytes);
}

cusolverStatus_t cusolverDnSyevd(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                 cusolverEigMode_t mode, cublasFillMode_t fill, int64_t n,
                                 cudaDataType type, void *a, int64_t lda, cudaDataType w_type,
                                 void *w, cudaDataType compute, void *work, size_t bytes,
                                 int *info) {
    return cusolverDnXsyevd(handle, params, mode, fill, n, type, a, lda, w_type, w, compute, work,
                            bytes, NULL, 0, info);
}

cusolverStatus_t cusolverDnSyevdx_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                             cusolverEigMode_t mode, cusolverEigRange_t range,
                                             cublasFillMode_t fill, int64_t n, cudaDataType type,
                                             const void *a, int64_t lda, void *above, void *up_to,
                                             int64_t first, int64_t last, int64_t *found,
                                             cudaDataType w_type, const void *w,
                                             cudaDataType compute, size_t *bytes) {
    return cusolverDnXsyevdx_bufferSize(handle, params, mode, range, fill, n, type, a, lda, above,
                                        up_to, first, last, found, w_type, w, compute, bytes,
                                        bytes);
}

cusolverStatus_t cusolverDnSyevdx(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                  cusolverEigMode_t mode, cusolverEigRange_t range,
                                  cublasFillMode_t fill, int64_t n, cudaDataType type, void *a,
                                  int64_t lda, void *above, void *up_to, int64_t first,
                                  int64_t last, int64_t *found, cudaDataType w_type, void *w,
                                  cudaDataType compute, void *work, size_t bytes, int *info) {
    return cusolverDnXsyevdx(handle, params, mode, range, fill, n, type, a, lda, above, up_to,
                             first, last, found, w_type, w, compute, work, bytes, NULL, 0, info);
}

cusolverStatus_t cusolverDnGesvd_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                            signed char left_job, signed char right_job, int64_t m,
                                            int64_t n, cudaDataType type, const void *a,
                                            int64_t lda, cudaDataType s_type, const void *s,
                                            cudaDataType u_type, const void *u, int64_t ldu,
                                            cudaDataType v_type, const void *vt, int64_t ldvt,
                                            cudaDataType compute, size_t *bytes) {
    return cusolverDnXgesvd_bufferSize(handle, params, left_job, right_job, m, n, type, a, lda,
                                       s_type, s, u_type, u, ldu, v_type, vt, ldvt, compute, bytes,
                                       bytes);
}

cusolverStatus_t cusolverDnGesvd(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                 signed char left_job, signed char right_job, int64_t m, int64_t n,
                                 cudaDataType type, void *a, int64_t lda, cudaDataType s_type,
                                 void *s, cudaDataType u_type, void *u, int64_t ldu,
                                 cudaDataType v_type, void *vt, int64_t ldvt, cudaDataType compute,
                                 void *work, size_t bytes, int *info) {
    return cusolverDnXgesvd(handle, params, left_job, right_job, m, n, type, a, lda, s_type, s,
                            u_type, u, ldu, v_type, vt, ldvt, compute, work, bytes, NULL, 0, info);
}
// NOLINTEND(misc-unused-parameters)
