// cuSOLVER's dense routines of one precision. typed.c includes this file once for each.
// NOLINTBEGIN(misc-unused-parameters)

// LU

cusolverStatus_t COCL_SOLVER(getrf_bufferSize)(cusolverDnHandle_t handle, int m, int n, COCL_T *a,
                                               int lda, int *size) {
    return measure(handle, lu_problem(TYPE, m, n, a, lda, NO_PIVOTS, NULL), size);
}

cusolverStatus_t COCL_SOLVER(getrf)(cusolverDnHandle_t handle, int m, int n, COCL_T *a, int lda,
                                    COCL_T *work, int *pivots, int *info) {
    return solve(handle, lu_problem(TYPE, m, n, a, lda, PIVOTS(pivots), info));
}

cusolverStatus_t COCL_SOLVER(getrs)(cusolverDnHandle_t handle, cublasOperation_t op, int n,
                                    int sides, const COCL_T *a, int lda, const int *pivots,
                                    COCL_T *b, int ldb, int *info) {
    return solve(handle,
                 lu_solve_problem(TYPE, op, n, sides, a, lda, PIVOTS(pivots), b, ldb, info));
}

cusolverStatus_t COCL_SOLVER(laswp)(cusolverDnHandle_t handle, int n, COCL_T *a, int lda, int first,
                                    int last, const int *pivots, int stride) {
    return solve(handle, exchange_problem(TYPE, n, a, lda, first, last, pivots, stride));
}

// Cholesky

cusolverStatus_t COCL_SOLVER(potrf_bufferSize)(cusolverDnHandle_t handle, cublasFillMode_t fill,
                                               int n, COCL_T *a, int lda, int *size) {
    return measure(handle, cholesky_problem(TYPE, fill, n, a, lda, NULL), size);
}

cusolverStatus_t COCL_SOLVER(potrf)(cusolverDnHandle_t handle, cublasFillMode_t fill, int n,
                                    COCL_T *a, int lda, COCL_T *work, int work_size, int *info) {
    return solve(handle, cholesky_problem(TYPE, fill, n, a, lda, info));
}

cusolverStatus_t COCL_SOLVER(potrfBatched)(cusolverDnHandle_t handle, cublasFillMode_t fill, int n,
                                           COCL_T *a[], int lda, int *info, int batch) {
    return solve(handle, pointer_batch(cholesky_problem(TYPE, fill, n, a, lda, info), batch));
}

cusolverStatus_t COCL_SOLVER(potrs)(cusolverDnHandle_t handle, cublasFillMode_t fill, int n,
                                    int sides, const COCL_T *a, int lda, COCL_T *b, int ldb,
                                    int *info) {
    return solve(handle, cholesky_solve_problem(TYPE, fill, n, sides, a, lda, b, ldb, info));
}

cusolverStatus_t COCL_SOLVER(potrsBatched)(cusolverDnHandle_t handle, cublasFillMode_t fill, int n,
                                           int sides, COCL_T *a[], int lda, COCL_T *b[], int ldb,
                                           int *info, int batch) {
    return solve(
        handle,
        pointer_batch(cholesky_solve_problem(TYPE, fill, n, sides, a, lda, b, ldb, info), batch));
}

cusolverStatus_t COCL_SOLVER(potri_bufferSize)(cusolverDnHandle_t handle, cublasFillMode_t fill,
                                               int n, COCL_T *a, int lda, int *size) {
    return measure(handle, triangle_problem(invert_definite, TYPE, fill, n, a, lda, NULL), size);
}

cusolverStatus_t COCL_SOLVER(potri)(cusolverDnHandle_t handle, cublasFillMode_t fill, int n,
                                    COCL_T *a, int lda, COCL_T *work, int work_size, int *info) {
    return solve(handle, triangle_problem(invert_definite, TYPE, fill, n, a, lda, info));
}

cusolverStatus_t COCL_SOLVER(lauum_bufferSize)(cusolverDnHandle_t handle, cublasFillMode_t fill,
                                               int n, COCL_T *a, int lda, int *size) {
    return measure(handle, triangle_problem(square_triangle, TYPE, fill, n, a, lda, NULL), size);
}

cusolverStatus_t COCL_SOLVER(lauum)(cusolverDnHandle_t handle, cublasFillMode_t fill, int n,
                                    COCL_T *a, int lda, COCL_T *work, int work_size, int *info) {
    return solve(handle, triangle_problem(square_triangle, TYPE, fill, n, a, lda, info));
}

// Symmetric matrices that may be indefinite

cusolverStatus_t COCL_SOLVER(sytrf_bufferSize)(cusolverDnHandle_t handle, int n, COCL_T *a, int lda,
                                               int *size) {
    return measure(
        handle, indefinite_problem(TYPE, CUBLAS_FILL_MODE_LOWER, n, a, lda, NO_PIVOTS, NULL), size);
}

cusolverStatus_t COCL_SOLVER(sytrf)(cusolverDnHandle_t handle, cublasFillMode_t fill, int n,
                                    COCL_T *a, int lda, int *pivots, COCL_T *work, int work_size,
                                    int *info) {
    return solve(handle, indefinite_problem(TYPE, fill, n, a, lda, PIVOTS(pivots), info));
}

cusolverStatus_t COCL_SOLVER(sytri_bufferSize)(cusolverDnHandle_t handle, cublasFillMode_t fill,
                                               int n, COCL_T *a, int lda, const int *pivots,
                                               int *size) {
    return measure(handle, indefinite_inverse_problem(TYPE, fill, n, a, lda, PIVOTS(pivots), NULL),
                   size);
}

cusolverStatus_t COCL_SOLVER(sytri)(cusolverDnHandle_t handle, cublasFillMode_t fill, int n,
                                    COCL_T *a, int lda, const int *pivots, COCL_T *work,
                                    int work_size, int *info) {
    return solve(handle, indefinite_inverse_problem(TYPE, fill, n, a, lda, PIVOTS(pivots), info));
}

// QR

cusolverStatus_t COCL_SOLVER(geqrf_bufferSize)(cusolverDnHandle_t handle, int m, int n, COCL_T *a,
                                               int lda, int *size) {
    return measure(handle, qr_problem(TYPE, m, n, a, lda, NULL, NULL), size);
}

cusolverStatus_t COCL_SOLVER(geqrf)(cusolverDnHandle_t handle, int m, int n, COCL_T *a, int lda,
                                    COCL_T *tau, COCL_T *work, int work_size, int *info) {
    return solve(handle, qr_problem(TYPE, m, n, a, lda, tau, info));
}

cusolverStatus_t COCL_SOLVER_PAIR(orgqr_bufferSize,
                                  ungqr_bufferSize)(cusolverDnHandle_t handle, int m, int n, int k,
                                                    const COCL_T *a, int lda, const COCL_T *tau,
                                                    int *size) {
    return measure(handle, q_problem(TYPE, m, n, k, a, lda, tau, NULL), size);
}

cusolverStatus_t COCL_SOLVER_PAIR(orgqr, ungqr)(cusolverDnHandle_t handle, int m, int n, int k,
                                                COCL_T *a, int lda, const COCL_T *tau, COCL_T *work,
                                                int work_size, int *info) {
    return solve(handle, q_problem(TYPE, m, n, k, a, lda, tau, info));
}

cusolverStatus_t COCL_SOLVER_PAIR(ormqr_bufferSize, unmqr_bufferSize)(
    cusolverDnHandle_t handle, cublasSideMode_t side, cublasOperation_t op, int m, int n, int k,
    const COCL_T *a, int lda, const COCL_T *tau, const COCL_T *c, int ldc, int *size) {
    return measure(handle, q_product_problem(TYPE, side, op, m, n, k, a, lda, tau, c, ldc, NULL),
                   size);
}

cusolverStatus_t COCL_SOLVER_PAIR(ormqr, unmqr)(cusolverDnHandle_t handle, cublasSideMode_t side,
                                                cublasOperation_t op, int m, int n, int k,
                                                const COCL_T *a, int lda, const COCL_T *tau,
                                                COCL_T *c, int ldc, COCL_T *work, int work_size,
                                                int *info) {
    return solve(handle, q_product_problem(TYPE, side, op, m, n, k, a, lda, tau, c, ldc, info));
}

// Reductions to two and three diagonals

cusolverStatus_t COCL_SOLVER(gebrd_bufferSize)(cusolverDnHandle_t handle, int m, int n, int *size) {
    return measure(
        handle, bidiagonal_problem(TYPE, m, n, NULL, INT_MAX, NULL, NULL, NULL, NULL, NULL), size);
}

cusolverStatus_t COCL_SOLVER(gebrd)(cusolverDnHandle_t handle, int m, int n, COCL_T *a, int lda,
                                    COCL_R *d, COCL_R *e, COCL_T *left_tau, COCL_T *right_tau,
                                    COCL_T *work, int work_size, int *info) {
    return solve(handle, bidiagonal_problem(TYPE, m, n, a, lda, d, e, left_tau, right_tau, info));
}

cusolverStatus_t COCL_SOLVER_PAIR(orgbr_bufferSize, ungbr_bufferSize)(cusolverDnHandle_t handle,
                                                                      cublasSideMode_t side, int m,
                                                                      int n, int k, const COCL_T *a,
                                                                      int lda, const COCL_T *tau,
                                                                      int *size) {
    return measure(handle, bidiagonal_q_problem(TYPE, side, m, n, k, a, lda, tau, NULL), size);
}

cusolverStatus_t COCL_SOLVER_PAIR(orgbr, ungbr)(cusolverDnHandle_t handle, cublasSideMode_t side,
                                                int m, int n, int k, COCL_T *a, int lda,
                                                const COCL_T *tau, COCL_T *work, int work_size,
                                                int *info) {
    return solve(handle, bidiagonal_q_problem(TYPE, side, m, n, k, a, lda, tau, info));
}

cusolverStatus_t COCL_SOLVER_PAIR(sytrd_bufferSize,
                                  hetrd_bufferSize)(cusolverDnHandle_t handle,
                                                    cublasFillMode_t fill, int n, const COCL_T *a,
                                                    int lda, const COCL_R *d, const COCL_R *e,
                                                    const COCL_T *tau, int *size) {
    return measure(handle, tridiagonal_problem(TYPE, fill, n, a, lda, d, e, tau, NULL), size);
}

cusolverStatus_t COCL_SOLVER_PAIR(sytrd, hetrd)(cusolverDnHandle_t handle, cublasFillMode_t fill,
                                                int n, COCL_T *a, int lda, COCL_R *d, COCL_R *e,
                                                COCL_T *tau, COCL_T *work, int work_size,
                                                int *info) {
    return solve(handle, tridiagonal_problem(TYPE, fill, n, a, lda, d, e, tau, info));
}

cusolverStatus_t COCL_SOLVER_PAIR(orgtr_bufferSize,
                                  ungtr_bufferSize)(cusolverDnHandle_t handle,
                                                    cublasFillMode_t fill, int n, const COCL_T *a,
                                                    int lda, const COCL_T *tau, int *size) {
    return measure(handle, tridiagonal_q_problem(TYPE, fill, n, a, lda, tau, NULL), size);
}

cusolverStatus_t COCL_SOLVER_PAIR(orgtr, ungtr)(cusolverDnHandle_t handle, cublasFillMode_t fill,
                                                int n, COCL_T *a, int lda, const COCL_T *tau,
                                                COCL_T *work, int work_size, int *info) {
    return solve(handle, tridiagonal_q_problem(TYPE, fill, n, a, lda, tau, info));
}

cusolverStatus_t COCL_SOLVER_PAIR(ormtr_bufferSize,
                                  unmtr_bufferSize)(cusolverDnHandle_t handle,
                                                    cublasSideMode_t side, cublasFillMode_t fill,
                                                    cublasOperation_t op, int m, int n,
                                                    const COCL_T *a, int lda, const COCL_T *tau,
                                                    const COCL_T *c, int ldc, int *size) {
    return measure(
        handle, tridiagonal_product_problem(TYPE, side, fill, op, m, n, a, lda, tau, c, ldc, NULL),
        size);
}

cusolverStatus_t COCL_SOLVER_PAIR(ormtr, unmtr)(cusolverDnHandle_t handle, cublasSideMode_t side,
                                                cublasFillMode_t fill, cublasOperation_t op, int m,
                                                int n, COCL_T *a, int lda, COCL_T *tau, COCL_T *c,
                                                int ldc, COCL_T *work, int work_size, int *info) {
    return solve(
        handle, tridiagonal_product_problem(TYPE, side, fill, op, m, n, a, lda, tau, c, ldc, info));
}

// Eigenvalues

cusolverStatus_t COCL_SOLVER_PAIR(syevd_bufferSize, heevd_bufferSize)(cusolverDnHandle_t handle,
                                                                      cusolverEigMode_t mode,
                                                                      cublasFillMode_t fill, int n,
                                                                      const COCL_T *a, int lda,
                                                                      const COCL_R *w, int *size) {
    return measure(handle, EIGEN(NULL), size);
}

cusolverStatus_t COCL_SOLVER_PAIR(syevd, heevd)(cusolverDnHandle_t handle, cusolverEigMode_t mode,
                                                cublasFillMode_t fill, int n, COCL_T *a, int lda,
                                                COCL_R *w, COCL_T *work, int work_size, int *info) {
    return solve(handle, EIGEN(info));
}

cusolverStatus_t COCL_SOLVER_PAIR(syevdx_bufferSize, heevdx_bufferSize)(
    cusolverDnHandle_t handle, cusolverEigMode_t mode, cusolverEigRange_t range,
    cublasFillMode_t fill, int n, const COCL_T *a, int lda, COCL_R above, COCL_R up_to, int first,
    int last, int *found, const COCL_R *w, int *size) {
    return measure(handle, ranged(EIGEN(NULL), RANGE, found), size);
}

cusolverStatus_t COCL_SOLVER_PAIR(syevdx, heevdx)(cusolverDnHandle_t handle, cusolverEigMode_t mode,
                                                  cusolverEigRange_t range, cublasFillMode_t fill,
                                                  int n, COCL_T *a, int lda, COCL_R above,
                                                  COCL_R up_to, int first, int last, int *found,
                                                  COCL_R *w, COCL_T *work, int work_size,
                                                  int *info) {
    return solve(handle, ranged(EIGEN(info), RANGE, found));
}

cusolverStatus_t COCL_SOLVER_PAIR(syevj_bufferSize, heevj_bufferSize)(
    cusolverDnHandle_t handle, cusolverEigMode_t mode, cublasFillMode_t fill, int n,
    const COCL_T *a, int lda, const COCL_R *w, int *size, syevjInfo_t settings) {
    return measure(handle, with_jacobi(EIGEN(NULL), settings), size);
}

cusolverStatus_t COCL_SOLVER_PAIR(syevj, heevj)(cusolverDnHandle_t handle, cusolverEigMode_t mode,
                                                cublasFillMode_t fill, int n, COCL_T *a, int lda,
                                                COCL_R *w, COCL_T *work, int work_size, int *info,
                                                syevjInfo_t settings) {
    return solve(handle, with_jacobi(EIGEN(info), settings));
}

cusolverStatus_t COCL_SOLVER_PAIR(syevjBatched_bufferSize, heevjBatched_bufferSize)(
    cusolverDnHandle_t handle, cusolverEigMode_t mode, cublasFillMode_t fill, int n,
    const COCL_T *a, int lda, const COCL_R *w, int *size, syevjInfo_t settings, int batch) {
    return measure(handle, with_jacobi(packed_batch(EIGEN(NULL), batch), settings), size);
}

cusolverStatus_t COCL_SOLVER_PAIR(syevjBatched,
                                  heevjBatched)(cusolverDnHandle_t handle, cusolverEigMode_t mode,
                                                cublasFillMode_t fill, int n, COCL_T *a, int lda,
                                                COCL_R *w, COCL_T *work, int work_size, int *info,
                                                syevjInfo_t settings, int batch) {
    return solve(handle, with_jacobi(packed_batch(EIGEN(info), batch), settings));
}

cusolverStatus_t COCL_SOLVER_PAIR(sygvd_bufferSize,
                                  hegvd_bufferSize)(cusolverDnHandle_t handle,
                                                    cusolverEigType_t kind, cusolverEigMode_t mode,
                                                    cublasFillMode_t fill, int n, const COCL_T *a,
                                                    int lda, const COCL_T *b, int ldb,
                                                    const COCL_R *w, int *size) {
    return measure(handle, generalised(EIGEN(NULL), kind, b, ldb), size);
}

cusolverStatus_t COCL_SOLVER_PAIR(sygvd, hegvd)(cusolverDnHandle_t handle, cusolverEigType_t kind,
                                                cusolverEigMode_t mode, cublasFillMode_t fill,
                                                int n, COCL_T *a, int lda, COCL_T *b, int ldb,
                                                COCL_R *w, COCL_T *work, int work_size, int *info) {
    return solve(handle, generalised(EIGEN(info), kind, b, ldb));
}

cusolverStatus_t COCL_SOLVER_PAIR(sygvdx_bufferSize, hegvdx_bufferSize)(
    cusolverDnHandle_t handle, cusolverEigType_t kind, cusolverEigMode_t mode,
    cusolverEigRange_t range, cublasFillMode_t fill, int n, const COCL_T *a, int lda,
    const COCL_T *b, int ldb, COCL_R above, COCL_R up_to, int first, int last, int *found,
    const COCL_R *w, int *size) {
    return measure(handle, ranged(generalised(EIGEN(NULL), kind, b, ldb), RANGE, found), size);
}

cusolverStatus_t COCL_SOLVER_PAIR(sygvdx, hegvdx)(cusolverDnHandle_t handle, cusolverEigType_t kind,
                                                  cusolverEigMode_t mode, cusolverEigRange_t range,
                                                  cublasFillMode_t fill, int n, COCL_T *a, int lda,
                                                  COCL_T *b, int ldb, COCL_R above, COCL_R up_to,
                                                  int first, int last, int *found, COCL_R *w,
                                                  COCL_T *work, int work_size, int *info) {
    return solve(handle, ranged(generalised(EIGEN(info), kind, b, ldb), RANGE, found));
}

cusolverStatus_t COCL_SOLVER_PAIR(sygvj_bufferSize, hegvj_bufferSize)(
    cusolverDnHandle_t handle, cusolverEigType_t kind, cusolverEigMode_t mode,
    cublasFillMode_t fill, int n, const COCL_T *a, int lda, const COCL_T *b, int ldb,
    const COCL_R *w, int *size, syevjInfo_t settings) {
    return measure(handle, with_jacobi(generalised(EIGEN(NULL), kind, b, ldb), settings), size);
}

cusolverStatus_t COCL_SOLVER_PAIR(sygvj, hegvj)(cusolverDnHandle_t handle, cusolverEigType_t kind,
                                                cusolverEigMode_t mode, cublasFillMode_t fill,
                                                int n, COCL_T *a, int lda, COCL_T *b, int ldb,
                                                COCL_R *w, COCL_T *work, int work_size, int *info,
                                                syevjInfo_t settings) {
    return solve(handle, with_jacobi(generalised(EIGEN(info), kind, b, ldb), settings));
}

// Singular values

cusolverStatus_t COCL_SOLVER(gesvd_bufferSize)(cusolverDnHandle_t handle, int m, int n, int *size) {
    return measure(handle,
                   svd_problem(TYPE, 'N', 'N', m, n, NULL, INT_MAX, NULL, NULL, 1, NULL, 1, NULL),
                   size);
}

cusolverStatus_t COCL_SOLVER(gesvd)(cusolverDnHandle_t handle, signed char left_job,
                                    signed char right_job, int m, int n, COCL_T *a, int lda,
                                    COCL_R *s, COCL_T *u, int ldu, COCL_T *vt, int ldvt,
                                    COCL_T *work, int work_size, COCL_R *real_work, int *info) {
    return solve(handle,
                 svd_problem(TYPE, left_job, right_job, m, n, a, lda, s, u, ldu, vt, ldvt, info));
}

cusolverStatus_t COCL_SOLVER(gesvdj_bufferSize)(cusolverDnHandle_t handle, cusolverEigMode_t mode,
                                                int is_thin, int m, int n, const COCL_T *a, int lda,
                                                const COCL_R *s, const COCL_T *u, int ldu,
                                                const COCL_T *v, int ldv, int *size,
                                                gesvdjInfo_t settings) {
    return measure(handle, with_jacobi(SVD(whole_svd(mode, is_thin, m, n), NULL), settings), size);
}

cusolverStatus_t COCL_SOLVER(gesvdj)(cusolverDnHandle_t handle, cusolverEigMode_t mode, int is_thin,
                                     int m, int n, COCL_T *a, int lda, COCL_R *s, COCL_T *u,
                                     int ldu, COCL_T *v, int ldv, COCL_T *work, int work_size,
                                     int *info, gesvdjInfo_t settings) {
    return solve(handle, with_jacobi(SVD(whole_svd(mode, is_thin, m, n), info), settings));
}

cusolverStatus_t COCL_SOLVER(gesvdjBatched_bufferSize)(cusolverDnHandle_t handle,
                                                       cusolverEigMode_t mode, int m, int n,
                                                       const COCL_T *a, int lda, const COCL_R *s,
                                                       const COCL_T *u, int ldu, const COCL_T *v,
                                                       int ldv, int *size, gesvdjInfo_t settings,
                                                       int batch) {
    return measure(
        handle, with_jacobi(packed_batch(SVD(whole_svd(mode, false, m, n), NULL), batch), settings),
        size);
}

cusolverStatus_t COCL_SOLVER(gesvdjBatched)(cusolverDnHandle_t handle, cusolverEigMode_t mode,
                                            int m, int n, COCL_T *a, int lda, COCL_R *s, COCL_T *u,
                                            int ldu, COCL_T *v, int ldv, COCL_T *work,
                                            int work_size, int *info, gesvdjInfo_t settings,
                                            int batch) {
    return solve(handle, with_jacobi(packed_batch(SVD(whole_svd(mode, false, m, n), info), batch),
                                     settings));
}

cusolverStatus_t COCL_SOLVER(gesvdaStridedBatched_bufferSize)(
    cusolverDnHandle_t handle, cusolverEigMode_t mode, int rank, int m, int n, const COCL_T *a,
    int lda, long long a_step, const COCL_R *s, long long s_step, const COCL_T *u, int ldu,
    long long u_step, const COCL_T *v, int ldv, long long v_step, int *size, int batch) {
    return measure(handle, STRIDED_SVD(NULL), size);
}

cusolverStatus_t COCL_SOLVER(gesvdaStridedBatched)(cusolverDnHandle_t handle,
                                                   cusolverEigMode_t mode, int rank, int m, int n,
                                                   const COCL_T *a, int lda, long long a_step,
                                                   COCL_R *s, long long s_step, COCL_T *u, int ldu,
                                                   long long u_step, COCL_T *v, int ldv,
                                                   long long v_step, COCL_T *work, int work_size,
                                                   int *info, double *residuals, int batch) {
    return solve(handle, with_residuals(STRIDED_SVD(info), residuals));
}
// NOLINTEND(misc-unused-parameters)
