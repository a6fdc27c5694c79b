// cuBLAS's functions of one precision that have no 64-bit form: those that make rotations, and
// those from LAPACK. routines.c includes this file once for each precision.

cublasStatus_t COCL_BLAS(rotg_v2)(cublasHandle_t handle, COCL_T *a, COCL_T *b, COCL_R *c,
                                  COCL_T *s) {
    return make_rotation(handle, TYPE, REAL_TYPE, a, b, c, s);
}

#if !COCL_BLAS_COMPLEX
cublasStatus_t COCL_BLAS(rotmg_v2)(cublasHandle_t handle, COCL_T *d1, COCL_T *d2, COCL_T *x1,
                                   const COCL_T *y1, COCL_T *h) {
    return make_modified_rotation(handle, TYPE, d1, d2, x1, y1, h);
}
#endif

cublasStatus_t COCL_BLAS(getrfBatched)(cublasHandle_t handle, int n, COCL_T *const a[], int lda,
                                       int *pivots, int *failures, int batch) {
    Call call = {.routine = run_factorisation,
                 .precision = TYPE,
                 .a = integer_lists(pivots, pivots ? n : 0),
                 .b = integer_lists(failures, 1),
                 .c = dense(TYPE, a, CUBLAS_OP_N, n, n, lda),
                 .writes_a = true,
                 .writes_b = true};
    return submit(handle, pointer_array_call(call, batch));
}

cublasStatus_t COCL_BLAS(getrsBatched)(cublasHandle_t handle, cublasOperation_t op, int n,
                                       int right_sides, const COCL_T *const a[], int lda,
                                       const int *pivots, COCL_T *const b[], int ldb,
                                       int *bad_argument, int batch) {
    if (!bad_argument) return CUBLAS_STATUS_INVALID_VALUE;
    *bad_argument = (unsigned)op > CUBLAS_OP_C ? -1
                    : n < 0                    ? -2
                    : right_sides < 0          ? -3
                    : lda < least_ld(n)        ? -5
                    : ldb < least_ld(n)        ? -8
                                               : 0;
    Call call = {.routine = run_factored_solve,
                 .option = op != CUBLAS_OP_N,
                 .precision = TYPE,
                 .a = dense(TYPE, a, op, n, n, lda),
                 .b = integer_lists(pivots, pivots ? n : 0),
                 .c = dense(TYPE, b, CUBLAS_OP_N, n, right_sides, ldb)};
    return submit(handle, pointer_array_call(call, batch));
}

cublasStatus_t COCL_BLAS(getriBatched)(cublasHandle_t handle, int n, const COCL_T *const a[],
                                       int lda, const int *pivots, COCL_T *const c[], int ldc,
                                       int *failures, int batch) {
    Matrix factors = dense(TYPE, a, CUBLAS_OP_N, n, n, lda);
    Call calls[] = {{.routine = run_factored_inverse,
                     .precision = TYPE,
                     .a = factors,
                     .b = integer_lists(pivots, pivots ? n : 0),
                     .c = dense(TYPE, c, CUBLAS_OP_N, n, n, ldc)},
                    {.routine = run_zero_search,
                     .precision = TYPE,
                     .a = factors,
                     .c = integer_lists(failures, 1)}};
    for (size_t i = 0; i < COUNT_OF(calls); i++) calls[i] = pointer_array_call(calls[i], batch);
    return submit_all(handle, calls, COUNT_OF(calls));
}

cublasStatus_t COCL_BLAS(matinvBatched)(cublasHandle_t handle, int n, const COCL_T *const a[],
                                        int lda, COCL_T *const c[], int ldc, int *failures,
                                        int batch) {
    Call call = {.routine = run_inverse,
                 .precision = TYPE,
                 .a = dense(TYPE, a, CUBLAS_OP_N, n, n, lda),
                 .b = integer_lists(failures, 1),
                 .c = dense(TYPE, c, CUBLAS_OP_N, n, n, ldc),
                 .writes_b = true};
    return submit(handle, pointer_array_call(call, batch));
}

cublasStatus_t COCL_BLAS(geqrfBatched)(cublasHandle_t handle, int m, int n, COCL_T *const a[],
                                       int lda, COCL_T *const tau[], int *bad_argument, int batch) {
    if (!bad_argument) return CUBLAS_STATUS_INVALID_VALUE;
    *bad_argument = m < 0 ? -1 : n < 0 ? -2 : lda < least_ld(m) ? -4 : 0;
    Call call = {.routine = run_qr,
                 .precision = TYPE,
                 .b = vector(TYPE, tau, m < n ? m : n, 1),
                 .c = dense(TYPE, a, CUBLAS_OP_N, m, n, lda),
                 .writes_b = true};
    return submit(handle, pointer_array_call(call, batch));
}

cublasStatus_t COCL_BLAS(gelsBatched)(cublasHandle_t handle, cublasOperation_t op, int m, int n,
                                      int right_sides, COCL_T *const a[], int lda,
                                      COCL_T *const c[], int ldc, int *bad_argument, int *failures,
                                      int batch) {
    if (!bad_argument) return CUBLAS_STATUS_INVALID_VALUE;
    *bad_argument = (unsigned)op > CUBLAS_OP_C ? -1
                    : m < 0                    ? -2
                    : n < 0                    ? -3
                    : right_sides < 0          ? -4
                    : lda < least_ld(m)        ? -6
                    : ldc < least_ld(m)        ? -8
                                               : 0;
    if (*bad_argument) return CUBLAS_STATUS_INVALID_VALUE;
    if (op != CUBLAS_OP_N || m < n) return unsupported(handle); // as in NVIDIA's library
    Call call = {.routine = run_least_squares,
                 .precision = TYPE,
                 .a = dense(TYPE, a, CUBLAS_OP_N, m, n, lda),
                 .b = integer_lists(failures, failures ? 1 : 0),
                 .c = dense(TYPE, c, CUBLAS_OP_N, m, right_sides, ldc),
                 .writes_a = true,
                 .writes_b = true};
    return submit(handle, pointer_array_call(call, batch));
}

cublasStatus_t COCL_BLAS(tpttr)(cublasHandle_t handle, cublasFillMode_t fill, int n,
                                const COCL_T *packed, COCL_T *a, int lda) {
    return submit(handle, copy_call(packed_triangle(TYPE, packed, fill, n, 0),
                                    triangle(TYPE, a, fill, n, lda, 0)));
}

cublasStatus_t COCL_BLAS(trttp)(cublasHandle_t handle, cublasFillMode_t fill, int n,
                                const COCL_T *a, int lda, COCL_T *packed) {
    return submit(handle, copy_call(triangle(TYPE, a, fill, n, lda, 0),
                                    packed_triangle(TYPE, packed, fill, n, 0)));
}
