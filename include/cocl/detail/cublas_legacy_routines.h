// The old API's routines of one precision, for cublas_precisions.h.

// Level 1

static __inline__ void COCL_BLAS(axpy)(int n, COCL_T alpha, const COCL_T *x, int incx, COCL_T *y,
                                       int incy) {
    cocl_blas_record(COCL_BLAS(axpy_v2)(cocl_blas_handle(), n, &alpha, x, incx, y, incy));
}

static __inline__ void COCL_BLAS(scal)(int n, COCL_T alpha, COCL_T *x, int incx) {
    cocl_blas_record(COCL_BLAS(scal_v2)(cocl_blas_handle(), n, &alpha, x, incx));
}

static __inline__ void COCL_BLAS(copy)(int n, const COCL_T *x, int incx, COCL_T *y, int incy) {
    cocl_blas_record(COCL_BLAS(copy_v2)(cocl_blas_handle(), n, x, incx, y, incy));
}

static __inline__ void COCL_BLAS(swap)(int n, COCL_T *x, int incx, COCL_T *y, int incy) {
    cocl_blas_record(COCL_BLAS(swap_v2)(cocl_blas_handle(), n, x, incx, y, incy));
}

static __inline__ void COCL_BLAS(rot)(int n, COCL_T *x, int incx, COCL_T *y, int incy, COCL_R c,
                                      COCL_T s) {
    cocl_blas_record(COCL_BLAS(rot_v2)(cocl_blas_handle(), n, x, incx, y, incy, &c, &s));
}

static __inline__ COCL_R COCL_BLAS_REAL(nrm2)(int n, const COCL_T *x, int incx) {
    COCL_R result = 0;
    cocl_blas_record(COCL_BLAS_REAL(nrm2_v2)(cocl_blas_handle(), n, x, incx, &result));
    return result;
}

static __inline__ COCL_R COCL_BLAS_REAL(asum)(int n, const COCL_T *x, int incx) {
    COCL_R result = 0;
    cocl_blas_record(COCL_BLAS_REAL(asum_v2)(cocl_blas_handle(), n, x, incx, &result));
    return result;
}

static __inline__ int COCL_BLAS_INDEX(amax)(int n, const COCL_T *x, int incx) {
    int result = 0;
    cocl_blas_record(COCL_BLAS_INDEX(amax_v2)(cocl_blas_handle(), n, x, incx, &result));
    return result;
}

static __inline__ int COCL_BLAS_INDEX(amin)(int n, const COCL_T *x, int incx) {
    int result = 0;
    cocl_blas_record(COCL_BLAS_INDEX(amin_v2)(cocl_blas_handle(), n, x, incx, &result));
    return result;
}

static __inline__ COCL_T COCL_BLAS_PLAIN(dot, )(int n, const COCL_T *x, int incx, const COCL_T *y,
                                                int incy) {
    COCL_T result;
    memset(&result, 0, sizeof result);
    cocl_blas_record(COCL_BLAS_PLAIN(dot, _v2)(cocl_blas_handle(), n, x, incx, y, incy, &result));
    return result;
}

#if COCL_BLAS_COMPLEX
static __inline__ COCL_T COCL_BLAS(dotc)(int n, const COCL_T *x, int incx, const COCL_T *y,
                                         int incy) {
    COCL_T result;
    memset(&result, 0, sizeof result);
    cocl_blas_record(COCL_BLAS(dotc_v2)(cocl_blas_handle(), n, x, incx, y, incy, &result));
    return result;
}

static __inline__ void COCL_BLAS_MIXED(scal)(int n, COCL_R alpha, COCL_T *x, int incx) {
    cocl_blas_record(COCL_BLAS_MIXED(scal_v2)(cocl_blas_handle(), n, &alpha, x, incx));
}

static __inline__ void COCL_BLAS_MIXED(rot)(int n, COCL_T *x, int incx, COCL_T *y, int incy,
                                            COCL_R c, COCL_R s) {
    cocl_blas_record(COCL_BLAS_MIXED(rot_v2)(cocl_blas_handle(), n, x, incx, y, incy, &c, &s));
}
#else
static __inline__ void COCL_BLAS(rotm)(int n, COCL_T *x, int incx, COCL_T *y, int incy,
                                       const COCL_T *h) {
    cocl_blas_record(COCL_BLAS(rotm_v2)(cocl_blas_handle(), n, x, incx, y, incy, h));
}

static __inline__ void COCL_BLAS(rotmg)(COCL_T *d1, COCL_T *d2, COCL_T *x1, const COCL_T *y1,
                                        COCL_T *h) {
    cocl_blas_record(COCL_BLAS(rotmg_v2)(cocl_blas_handle(), d1, d2, x1, y1, h));
}
#endif

// Level 2

static __inline__ void COCL_BLAS(gemv)(char op, int m, int n, COCL_T alpha, const COCL_T *a,
                                       int lda, const COCL_T *x, int incx, COCL_T beta, COCL_T *y,
                                       int incy) {
    cocl_blas_record(COCL_BLAS(gemv_v2)(cocl_blas_handle(), cocl_blas_operation(op), m, n, &alpha,
                                        a, lda, x, incx, &beta, y, incy));
}

static __inline__ void COCL_BLAS(gbmv)(char op, int m, int n, int kl, int ku, COCL_T alpha,
                                       const COCL_T *a, int lda, const COCL_T *x, int incx,
                                       COCL_T beta, COCL_T *y, int incy) {
    cocl_blas_record(COCL_BLAS(gbmv_v2)(cocl_blas_handle(), cocl_blas_operation(op), m, n, kl, ku,
                                        &alpha, a, lda, x, incx, &beta, y, incy));
}

static __inline__ void COCL_BLAS(symv)(char fill, int n, COCL_T alpha, const COCL_T *a, int lda,
                                       const COCL_T *x, int incx, COCL_T beta, COCL_T *y,
                                       int incy) {
    cocl_blas_record(COCL_BLAS(symv_v2)(cocl_blas_handle(), cocl_blas_fill(fill), n, &alpha, a, lda,
                                        x, incx, &beta, y, incy));
}

#if COCL_BLAS_COMPLEX
static __inline__ void COCL_BLAS(hemv)(char fill, int n, COCL_T alpha, const COCL_T *a, int lda,
                                       const COCL_T *x, int incx, COCL_T beta, COCL_T *y,
                                       int incy) {
    cocl_blas_record(COCL_BLAS(hemv_v2)(cocl_blas_handle(), cocl_blas_fill(fill), n, &alpha, a, lda,
                                        x, incx, &beta, y, incy));
}
#endif

static __inline__ void COCL_BLAS_HERMITIAN(bmv)(char fill, int n, int k, COCL_T alpha,
                                                const COCL_T *a, int lda, const COCL_T *x, int incx,
                                                COCL_T beta, COCL_T *y, int incy) {
    cocl_blas_record(COCL_BLAS_HERMITIAN(bmv_v2)(cocl_blas_handle(), cocl_blas_fill(fill), n, k,
                                                 &alpha, a, lda, x, incx, &beta, y, incy));
}

static __inline__ void COCL_BLAS_HERMITIAN(pmv)(char fill, int n, COCL_T alpha, const COCL_T *a,
                                                const COCL_T *x, int incx, COCL_T beta, COCL_T *y,
                                                int incy) {
    cocl_blas_record(COCL_BLAS_HERMITIAN(pmv_v2)(cocl_blas_handle(), cocl_blas_fill(fill), n,
                                                 &alpha, a, x, incx, &beta, y, incy));
}

static __inline__ void COCL_BLAS(trmv)(char fill, char op, char diagonal, int n, const COCL_T *a,
                                       int lda, COCL_T *x, int incx) {
    cocl_blas_record(COCL_BLAS(trmv_v2)(cocl_blas_handle(), cocl_blas_fill(fill),
                                        cocl_blas_operation(op), cocl_blas_diagonal(diagonal), n, a,
                                        lda, x, incx));
}

static __inline__ void COCL_BLAS(tbmv)(char fill, char op, char diagonal, int n, int k,
                                       const COCL_T *a, int lda, COCL_T *x, int incx) {
    cocl_blas_record(COCL_BLAS(tbmv_v2)(cocl_blas_handle(), cocl_blas_fill(fill),
                                        cocl_blas_operation(op), cocl_blas_diagonal(diagonal), n, k,
                                        a, lda, x, incx));
}

static __inline__ void COCL_BLAS(tpmv)(char fill, char op, char diagonal, int n, const COCL_T *a,
                                       COCL_T *x, int incx) {
    cocl_blas_record(COCL_BLAS(tpmv_v2)(cocl_blas_handle(), cocl_blas_fill(fill),
                                        cocl_blas_operation(op), cocl_blas_diagonal(diagonal), n, a,
                                        x, incx));
}

static __inline__ void COCL_BLAS(trsv)(char fill, char op, char diagonal, int n, const COCL_T *a,
                                       int lda, COCL_T *x, int incx) {
    cocl_blas_record(COCL_BLAS(trsv_v2)(cocl_blas_handle(), cocl_blas_fill(fill),
                                        cocl_blas_operation(op), cocl_blas_diagonal(diagonal), n, a,
                                        lda, x, incx));
}

static __inline__ void COCL_BLAS(tbsv)(char fill, char op, char diagonal, int n, int k,
                                       const COCL_T *a, int lda, COCL_T *x, int incx) {
    cocl_blas_record(COCL_BLAS(tbsv_v2)(cocl_blas_handle(), cocl_blas_fill(fill),
                                        cocl_blas_operation(op), cocl_blas_diagonal(diagonal), n, k,
                                        a, lda, x, incx));
}

static __inline__ void COCL_BLAS(tpsv)(char fill, char op, char diagonal, int n, const COCL_T *a,
                                       COCL_T *x, int incx) {
    cocl_blas_record(COCL_BLAS(tpsv_v2)(cocl_blas_handle(), cocl_blas_fill(fill),
                                        cocl_blas_operation(op), cocl_blas_diagonal(diagonal), n, a,
                                        x, incx));
}

static __inline__ void COCL_BLAS_PLAIN(ger, )(int m, int n, COCL_T alpha, const COCL_T *x, int incx,
                                              const COCL_T *y, int incy, COCL_T *a, int lda) {
    cocl_blas_record(
        COCL_BLAS_PLAIN(ger, _v2)(cocl_blas_handle(), m, n, &alpha, x, incx, y, incy, a, lda));
}

#if COCL_BLAS_COMPLEX
static __inline__ void COCL_BLAS(gerc)(int m, int n, COCL_T alpha, const COCL_T *x, int incx,
                                       const COCL_T *y, int incy, COCL_T *a, int lda) {
    cocl_blas_record(
        COCL_BLAS(gerc_v2)(cocl_blas_handle(), m, n, &alpha, x, incx, y, incy, a, lda));
}
#endif

static __inline__ void COCL_BLAS(syr)(char fill, int n, COCL_T alpha, const COCL_T *x, int incx,
                                      COCL_T *a, int lda) {
    cocl_blas_record(
        COCL_BLAS(syr_v2)(cocl_blas_handle(), cocl_blas_fill(fill), n, &alpha, x, incx, a, lda));
}

static __inline__ void COCL_BLAS(syr2)(char fill, int n, COCL_T alpha, const COCL_T *x, int incx,
                                       const COCL_T *y, int incy, COCL_T *a, int lda) {
    cocl_blas_record(COCL_BLAS(syr2_v2)(cocl_blas_handle(), cocl_blas_fill(fill), n, &alpha, x,
                                        incx, y, incy, a, lda));
}

#if COCL_BLAS_COMPLEX
static __inline__ void COCL_BLAS(her)(char fill, int n, COCL_R alpha, const COCL_T *x, int incx,
                                      COCL_T *a, int lda) {
    cocl_blas_record(
        COCL_BLAS(her_v2)(cocl_blas_handle(), cocl_blas_fill(fill), n, &alpha, x, incx, a, lda));
}

static __inline__ void COCL_BLAS(her2)(char fill, int n, COCL_T alpha, const COCL_T *x, int incx,
                                       const COCL_T *y, int incy, COCL_T *a, int lda) {
    cocl_blas_record(COCL_BLAS(her2_v2)(cocl_blas_handle(), cocl_blas_fill(fill), n, &alpha, x,
                                        incx, y, incy, a, lda));
}
#endif

static __inline__ void COCL_BLAS_HERMITIAN(pr)(char fill, int n, COCL_R alpha, const COCL_T *x,
                                               int incx, COCL_T *a) {
    cocl_blas_record(COCL_BLAS_HERMITIAN(pr_v2)(cocl_blas_handle(), cocl_blas_fill(fill), n, &alpha,
                                                x, incx, a));
}

static __inline__ void COCL_BLAS_HERMITIAN(pr2)(char fill, int n, COCL_T alpha, const COCL_T *x,
                                                int incx, const COCL_T *y, int incy, COCL_T *a) {
    cocl_blas_record(COCL_BLAS_HERMITIAN(pr2_v2)(cocl_blas_handle(), cocl_blas_fill(fill), n,
                                                 &alpha, x, incx, y, incy, a));
}

// Level 3

static __inline__ void COCL_BLAS(gemm)(char op_a, char op_b, int m, int n, int k, COCL_T alpha,
                                       const COCL_T *a, int lda, const COCL_T *b, int ldb,
                                       COCL_T beta, COCL_T *c, int ldc) {
    cocl_blas_record(COCL_BLAS(gemm_v2)(cocl_blas_handle(), cocl_blas_operation(op_a),
                                        cocl_blas_operation(op_b), m, n, k, &alpha, a, lda, b, ldb,
                                        &beta, c, ldc));
}

static __inline__ void COCL_BLAS(symm)(char side, char fill, int m, int n, COCL_T alpha,
                                       const COCL_T *a, int lda, const COCL_T *b, int ldb,
                                       COCL_T beta, COCL_T *c, int ldc) {
    cocl_blas_record(COCL_BLAS(symm_v2)(cocl_blas_handle(), cocl_blas_side(side),
                                        cocl_blas_fill(fill), m, n, &alpha, a, lda, b, ldb, &beta,
                                        c, ldc));
}

#if COCL_BLAS_COMPLEX
static __inline__ void COCL_BLAS(hemm)(char side, char fill, int m, int n, COCL_T alpha,
                                       const COCL_T *a, int lda, const COCL_T *b, int ldb,
                                       COCL_T beta, COCL_T *c, int ldc) {
    cocl_blas_record(COCL_BLAS(hemm_v2)(cocl_blas_handle(), cocl_blas_side(side),
                                        cocl_blas_fill(fill), m, n, &alpha, a, lda, b, ldb, &beta,
                                        c, ldc));
}
#endif

static __inline__ void COCL_BLAS(syrk)(char fill, char op, int n, int k, COCL_T alpha,
                                       const COCL_T *a, int lda, COCL_T beta, COCL_T *c, int ldc) {
    cocl_blas_record(COCL_BLAS(syrk_v2)(cocl_blas_handle(), cocl_blas_fill(fill),
                                        cocl_blas_operation(op), n, k, &alpha, a, lda, &beta, c,
                                        ldc));
}

static __inline__ void COCL_BLAS(syr2k)(char fill, char op, int n, int k, COCL_T alpha,
                                        const COCL_T *a, int lda, const COCL_T *b, int ldb,
                                        COCL_T beta, COCL_T *c, int ldc) {
    cocl_blas_record(COCL_BLAS(syr2k_v2)(cocl_blas_handle(), cocl_blas_fill(fill),
                                         cocl_blas_operation(op), n, k, &alpha, a, lda, b, ldb,
                                         &beta, c, ldc));
}

#if COCL_BLAS_COMPLEX
static __inline__ void COCL_BLAS(herk)(char fill, char op, int n, int k, COCL_R alpha,
                                       const COCL_T *a, int lda, COCL_R beta, COCL_T *c, int ldc) {
    cocl_blas_record(COCL_BLAS(herk_v2)(cocl_blas_handle(), cocl_blas_fill(fill),
                                        cocl_blas_operation(op), n, k, &alpha, a, lda, &beta, c,
                                        ldc));
}

static __inline__ void COCL_BLAS(her2k)(char fill, char op, int n, int k, COCL_T alpha,
                                        const COCL_T *a, int lda, const COCL_T *b, int ldb,
                                        COCL_R beta, COCL_T *c, int ldc) {
    cocl_blas_record(COCL_BLAS(her2k_v2)(cocl_blas_handle(), cocl_blas_fill(fill),
                                         cocl_blas_operation(op), n, k, &alpha, a, lda, b, ldb,
                                         &beta, c, ldc));
}
#endif

static __inline__ void COCL_BLAS(trmm)(char side, char fill, char op, char diagonal, int m, int n,
                                       COCL_T alpha, const COCL_T *a, int lda, COCL_T *b, int ldb) {
    cocl_blas_record(COCL_BLAS(trmm_v2)(
        cocl_blas_handle(), cocl_blas_side(side), cocl_blas_fill(fill), cocl_blas_operation(op),
        cocl_blas_diagonal(diagonal), m, n, &alpha, a, lda, b, ldb, b, ldb));
}

static __inline__ void COCL_BLAS(trsm)(char side, char fill, char op, char diagonal, int m, int n,
                                       COCL_T alpha, const COCL_T *a, int lda, COCL_T *b, int ldb) {
    cocl_blas_record(COCL_BLAS(trsm_v2)(
        cocl_blas_handle(), cocl_blas_side(side), cocl_blas_fill(fill), cocl_blas_operation(op),
        cocl_blas_diagonal(diagonal), m, n, &alpha, a, lda, b, ldb));
}

#if COCL_BLAS_COMPLEX
static __inline__ void COCL_BLAS(rotg)(COCL_T *a, COCL_T b, COCL_R *c, COCL_T *s) {
    cocl_blas_record(COCL_BLAS(rotg_v2)(cocl_blas_handle(), a, &b, c, s));
}
#else
static __inline__ void COCL_BLAS(rotg)(COCL_T *a, COCL_T *b, COCL_T *c, COCL_T *s) {
    cocl_blas_record(COCL_BLAS(rotg_v2)(cocl_blas_handle(), a, b, c, s));
}
#endif
