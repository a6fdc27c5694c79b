// Defines the calls of cusparse_routines.h in one precision, with the macros of typed.c.
// NOLINTBEGIN(misc-unused-parameters)

// Products

cusparseStatus_t COCL_SPARSE(gemvi_bufferSize)(cusparseHandle_t handle, cusparseOperation_t op,
                                               int m, int n, int nnz, int *bytes) {
    ASK(require(job, m >= 0 && n >= 0 && nnz >= 0));
}

cusparseStatus_t COCL_SPARSE(gemvi)(cusparseHandle_t handle, cusparseOperation_t op, int m, int n,
                                    const COCL_T *alpha, const COCL_T *a, int lda, int nnz,
                                    const COCL_T *x, const int *indices, const COCL_T *beta,
                                    COCL_T *y, cusparseIndexBase_t base, void *buffer) {
    RUN(multiply_sparse_vector(job, FACTORS, op, DENSE(a, m, n, lda), SPARSE_VECTOR(op ? m : n),
                               y));
}

cusparseStatus_t COCL_SPARSE(bsrmv)(COCL_SPARSE_BLOCKS, cusparseOperation_t op, int m, int n,
                                    int nnz, const COCL_T *alpha, COCL_CSR(a), int block,
                                    const COCL_T *x, const COCL_T *beta, COCL_T *y) {
    RUN(multiply_arrays(job, FACTORS, op, BSR(a, m, n, nnz), x, y));
}

cusparseStatus_t COCL_SPARSE(bsrxmv)(COCL_SPARSE_BLOCKS, cusparseOperation_t op, int mask_size,
                                     int m, int n, int nnz, const COCL_T *alpha,
                                     cusparseMatDescr_t a, const COCL_T *a_values, const int *mask,
                                     const int *a_offsets, const int *ends, const int *a_indices,
                                     int block, const COCL_T *x, const COCL_T *beta, COCL_T *y) {
    RUN(multiply_masked(job, FACTORS, op, BSR(a, m, n, nnz), (RowMask){mask_size, mask, ends}, x,
                        y));
}

cusparseStatus_t COCL_SPARSE(bsrmm)(COCL_SPARSE_BLOCKS, cusparseOperation_t op_a,
                                    cusparseOperation_t op_b, int m, int n, int k, int nnz,
                                    const COCL_T *alpha, COCL_CSR(a), int block, const COCL_T *b,
                                    int ldb, const COCL_T *beta, COCL_T *c, int ldc) {
    RUN(multiply_columns(job, FACTORS, op_a, BSR(a, m, k, nnz), op_b, n, b, ldb, c, ldc));
}

// Sums

cusparseStatus_t COCL_SPARSE(csrgeam2_bufferSizeExt)(cusparseHandle_t handle, int m, int n,
                                                     const COCL_T *alpha, COCL_COUNTED_CSR(a),
                                                     const COCL_T *beta, COCL_COUNTED_CSR(b),
                                                     COCL_CSR(c), size_t *bytes) {
    ASK(add_matrices(job, FACTORS, CSR(a, m, n, a_nnz), CSR(b, m, n, b_nnz), CSR(c, m, n, 0)));
}

cusparseStatus_t COCL_SPARSE(csrgeam2)(cusparseHandle_t handle, int m, int n, const COCL_T *alpha,
                                       COCL_COUNTED_CSR(a), const COCL_T *beta, COCL_COUNTED_CSR(b),
                                       COCL_CSR_OUT(c), void *buffer) {
    RUN(add_matrices(job, FACTORS, CSR(a, m, n, a_nnz), CSR(b, m, n, b_nnz), CSR(c, m, n, 0)));
}

// Triangular systems

cusparseStatus_t COCL_SPARSE(bsrsv2_bufferSize)(COCL_SPARSE_BLOCKS, cusparseOperation_t op, int m,
                                                int nnz, COCL_CSR_VALUES_OUT(a), int block,
                                                bsrsv2Info_t info, int *bytes) {
    ASK(analyse(job, info, sparse_under(job, op, BSR(a, m, m, nnz))));
}

cusparseStatus_t COCL_SPARSE(bsrsv2_bufferSizeExt)(COCL_SPARSE_BLOCKS, cusparseOperation_t op,
                                                   int m, int nnz, COCL_CSR_VALUES_OUT(a),
                                                   int block, bsrsv2Info_t info, size_t *bytes) {
    ASK(analyse(job, info, sparse_under(job, op, BSR(a, m, m, nnz))));
}

cusparseStatus_t COCL_SPARSE(bsrsv2_analysis)(COCL_SPARSE_BLOCKS, cusparseOperation_t op, int m,
                                              int nnz, COCL_CSR(a), int block, bsrsv2Info_t info,
                                              cusparseSolvePolicy_t policy, void *buffer) {
    RUN(analyse(job, info, sparse_under(job, op, BSR(a, m, m, nnz))));
}

cusparseStatus_t COCL_SPARSE(bsrsv2_solve)(COCL_SPARSE_BLOCKS, cusparseOperation_t op, int m,
                                           int nnz, const COCL_T *alpha, COCL_CSR(a), int block,
                                           bsrsv2Info_t info, const COCL_T *b, COCL_T *x,
                                           cusparseSolvePolicy_t policy, void *buffer) {
    RUN(solve_afresh(job, info, alpha, sparse_under(job, op, BSR(a, m, m, nnz)),
                     VECTOR_OF(b, (int64_t)m * block), VECTOR_OF(x, (int64_t)m * block)));
}

cusparseStatus_t COCL_SPARSE(bsrsm2_bufferSize)(COCL_SPARSE_BLOCKS, cusparseOperation_t op,
                                                cusparseOperation_t op_x, int m, int n, int nnz,
                                                COCL_CSR_VALUES_OUT(a), int block,
                                                bsrsm2Info_t info, int *bytes) {
    ASK(analyse(job, info, sparse_under(job, op, BSR(a, m, m, nnz))));
}

cusparseStatus_t COCL_SPARSE(bsrsm2_bufferSizeExt)(COCL_SPARSE_BLOCKS, cusparseOperation_t op,
                                                   cusparseOperation_t op_x, int m, int n, int nnz,
                                                   COCL_CSR_VALUES_OUT(a), int block,
                                                   bsrsm2Info_t info, size_t *bytes) {
    ASK(analyse(job, info, sparse_under(job, op, BSR(a, m, m, nnz))));
}

cusparseStatus_t COCL_SPARSE(bsrsm2_analysis)(COCL_SPARSE_BLOCKS, cusparseOperation_t op,
                                              cusparseOperation_t op_x, int m, int n, int nnz,
                                              COCL_CSR(a), int block, bsrsm2Info_t info,
                                              cusparseSolvePolicy_t policy, void *buffer) {
    RUN(analyse(job, info, sparse_under(job, op, BSR(a, m, m, nnz))));
}

cusparseStatus_t COCL_SPARSE(bsrsm2_solve)(COCL_SPARSE_BLOCKS, cusparseOperation_t op,
                                           cusparseOperation_t op_x, int m, int n, int nnz,
                                           const COCL_T *alpha, COCL_CSR(a), int block,
                                           bsrsm2Info_t info, const COCL_T *b, int ldb, COCL_T *x,
                                           int ldx, cusparseSolvePolicy_t policy, void *buffer) {
    RUN(solve_afresh(job, info, alpha, sparse_under(job, op, BSR(a, m, m, nnz)),
                     OPERAND(op_x, b, (int64_t)m * block, n, ldb),
                     OPERAND(op_x, x, (int64_t)m * block, n, ldx)));
}

// Incomplete factorisations

cusparseStatus_t COCL_SPARSE(csrilu02_bufferSize)(cusparseHandle_t handle, int m, int nnz,
                                                  COCL_CSR_VALUES_OUT(a), csrilu02Info_t info,
                                                  int *bytes) {
    ASK(analyse_factors(job, info, CSR(a, m, m, nnz)));
}

cusparseStatus_t COCL_SPARSE(csrilu02_bufferSizeExt)(cusparseHandle_t handle, int m, int nnz,
                                                     COCL_CSR_VALUES_OUT(a), csrilu02Info_t info,
                                                     size_t *bytes) {
    ASK(analyse_factors(job, info, CSR(a, m, m, nnz)));
}

cusparseStatus_t COCL_SPARSE(csrilu02_analysis)(cusparseHandle_t handle, int m, int nnz,
                                                COCL_CSR(a), csrilu02Info_t info,
                                                cusparseSolvePolicy_t policy, void *buffer) {
    RUN(analyse_factors(job, info, CSR(a, m, m, nnz)));
}

cusparseStatus_t COCL_SPARSE(csrilu02)(cusparseHandle_t handle, int m, int nnz,
                                       COCL_CSR_VALUES_OUT(a), csrilu02Info_t info,
                                       cusparseSolvePolicy_t policy, void *buffer) {
    RUN(factorise(job, info, FACTOR_LU, CSR(a, m, m, nnz)));
}

cusparseStatus_t COCL_SPARSE(csrilu02_numericBoost)(cusparseHandle_t handle, csrilu02Info_t info,
                                                    int is_on, double *tolerance, COCL_T *boost) {
    RUN(set_boost(job, info, is_on, tolerance, TYPE, boost));
}

cusparseStatus_t COCL_SPARSE(csric02_bufferSize)(cusparseHandle_t handle, int m, int nnz,
                                                 COCL_CSR_VALUES_OUT(a), csric02Info_t info,
                                                 int *bytes) {
    ASK(analyse_factors(job, info, CSR(a, m, m, nnz)));
}

cusparseStatus_t COCL_SPARSE(csric02_bufferSizeExt)(cusparseHandle_t handle, int m, int nnz,
                                                    COCL_CSR_VALUES_OUT(a), csric02Info_t info,
                                                    size_t *bytes) {
    ASK(analyse_factors(job, info, CSR(a, m, m, nnz)));
}

cusparseStatus_t COCL_SPARSE(csric02_analysis)(cusparseHandle_t handle, int m, int nnz, COCL_CSR(a),
                                               csric02Info_t info, cusparseSolvePolicy_t policy,
                                               void *buffer) {
    RUN(analyse_factors(job, info, CSR(a, m, m, nnz)));
}

cusparseStatus_t COCL_SPARSE(csric02)(cusparseHandle_t handle, int m, int nnz,
                                      COCL_CSR_VALUES_OUT(a), csric02Info_t info,
                                      cusparseSolvePolicy_t policy, void *buffer) {
    RUN(factorise(job, info, FACTOR_CHOLESKY, CSR(a, m, m, nnz)));
}

cusparseStatus_t COCL_SPARSE(bsrilu02_bufferSize)(COCL_SPARSE_BLOCKS, int m, int nnz,
                                                  COCL_CSR_VALUES_OUT(a), int block,
                                                  bsrilu02Info_t info, int *bytes) {
    ASK(analyse_factors(job, info, BSR(a, m, m, nnz)));
}

cusparseStatus_t COCL_SPARSE(bsrilu02_bufferSizeExt)(COCL_SPARSE_BLOCKS, int m, int nnz,
                                                     COCL_CSR_VALUES_OUT(a), int block,
                                                     bsrilu02Info_t info, size_t *bytes) {
    ASK(analyse_factors(job, info, BSR(a, m, m, nnz)));
}

cusparseStatus_t COCL_SPARSE(bsrilu02_analysis)(COCL_SPARSE_BLOCKS, int m, int nnz,
                                                COCL_CSR_VALUES_OUT(a), int block,
                                                bsrilu02Info_t info, cusparseSolvePolicy_t policy,
                                                void *buffer) {
    RUN(analyse_factors(job, info, BSR(a, m, m, nnz)));
}

cusparseStatus_t COCL_SPARSE(bsrilu02)(COCL_SPARSE_BLOCKS, int m, int nnz, COCL_CSR_VALUES_OUT(a),
                                       int block, bsrilu02Info_t info, cusparseSolvePolicy_t policy,
                                       void *buffer) {
    RUN(factorise(job, info, FACTOR_LU, BSR(a, m, m, nnz)));
}

cusparseStatus_t COCL_SPARSE(bsrilu02_numericBoost)(cusparseHandle_t handle, bsrilu02Info_t info,
                                                    int is_on, double *tolerance, COCL_T *boost) {
    RUN(set_boost(job, info, is_on, tolerance, TYPE, boost));
}

cusparseStatus_t COCL_SPARSE(bsric02_bufferSize)(COCL_SPARSE_BLOCKS, int m, int nnz,
                                                 COCL_CSR_VALUES_OUT(a), int block,
                                                 bsric02Info_t info, int *bytes) {
    ASK(analyse_factors(job, info, BSR(a, m, m, nnz)));
}

cusparseStatus_t COCL_SPARSE(bsric02_bufferSizeExt)(COCL_SPARSE_BLOCKS, int m, int nnz,
                                                    COCL_CSR_VALUES_OUT(a), int block,
                                                    bsric02Info_t info, size_t *bytes) {
    ASK(analyse_factors(job, info, BSR(a, m, m, nnz)));
}

cusparseStatus_t COCL_SPARSE(bsric02_analysis)(COCL_SPARSE_BLOCKS, int m, int nnz, COCL_CSR(a),
                                               int block, bsric02Info_t info,
                                               cusparseSolvePolicy_t policy, void *buffer) {
    RUN(analyse_factors(job, info, BSR(a, m, m, nnz)));
}

cusparseStatus_t COCL_SPARSE(bsric02)(COCL_SPARSE_BLOCKS, int m, int nnz, COCL_CSR_VALUES_OUT(a),
                                      int block, bsric02Info_t info, cusparseSolvePolicy_t policy,
                                      void *buffer) {
    RUN(factorise(job, info, FACTOR_CHOLESKY, BSR(a, m, m, nnz)));
}

// Systems of three or five diagonals

cusparseStatus_t COCL_SPARSE(gtsv2_bufferSizeExt)(cusparseHandle_t handle, int m, int n,
                                                  const COCL_T *lower, const COCL_T *middle,
                                                  const COCL_T *upper, const COCL_T *x, int ld,
                                                  size_t *bytes) {
    ASK(solve_bands(job, SHARED_BANDS, true));
}

cusparseStatus_t COCL_SPARSE(gtsv2)(cusparseHandle_t handle, int m, int n, const COCL_T *lower,
                                    const COCL_T *middle, const COCL_T *upper, COCL_T *x, int ld,
                                    void *buffer) {
    RUN(solve_bands(job, SHARED_BANDS, true));
}

cusparseStatus_t COCL_SPARSE(gtsv2_nopivot_bufferSizeExt)(cusparseHandle_t handle, int m, int n,
                                                          const COCL_T *lower, const COCL_T *middle,
                                                          const COCL_T *upper, const COCL_T *x,
                                                          int ld, size_t *bytes) {
    ASK(solve_bands(job, SHARED_BANDS, false));
}

cusparseStatus_t COCL_SPARSE(gtsv2_nopivot)(cusparseHandle_t handle, int m, int n,
                                            const COCL_T *lower, const COCL_T *middle,
                                            const COCL_T *upper, COCL_T *x, int ld, void *buffer) {
    RUN(solve_bands(job, SHARED_BANDS, false));
}

cusparseStatus_t COCL_SPARSE(gtsv2StridedBatch_bufferSizeExt)(cusparseHandle_t handle, int m,
                                                              const COCL_T *lower,
                                                              const COCL_T *middle,
                                                              const COCL_T *upper, const COCL_T *x,
                                                              int n, int ld, size_t *bytes) {
    ASK(solve_bands(job, STRIDED_BANDS, false));
}

cusparseStatus_t COCL_SPARSE(gtsv2StridedBatch)(cusparseHandle_t handle, int m, const COCL_T *lower,
                                                const COCL_T *middle, const COCL_T *upper,
                                                COCL_T *x, int n, int ld, void *buffer) {
    RUN(solve_bands(job, STRIDED_BANDS, false));
}

cusparseStatus_t COCL_SPARSE(gtsvInterleavedBatch_bufferSizeExt)(
    cusparseHandle_t handle, int algorithm, int m, const COCL_T *lower, const COCL_T *middle,
    const COCL_T *upper, const COCL_T *x, int n, size_t *bytes) {
    ASK(require(job, algorithm >= 0 && algorithm <= 2),
        solve_bands(job, INTERLEAVED_BANDS(1, NULL, NULL), true));
}

cusparseStatus_t COCL_SPARSE(gtsvInterleavedBatch)(cusparseHandle_t handle, int algorithm, int m,
                                                   COCL_T *lower, COCL_T *middle, COCL_T *upper,
                                                   COCL_T *x, int n, void *buffer) {
    RUN(require(job, algorithm >= 0 && algorithm <= 2),
        solve_bands(job, INTERLEAVED_BANDS(1, NULL, NULL), true));
}

cusparseStatus_t COCL_SPARSE(gpsvInterleavedBatch_bufferSizeExt)(
    cusparseHandle_t handle, int algorithm, int m, const COCL_T *lowest, const COCL_T *lower,
    const COCL_T *middle, const COCL_T *upper, const COCL_T *highest, const COCL_T *x, int n,
    size_t *bytes) {
    ASK(require(job, algorithm == 0),
        solve_bands(job, INTERLEAVED_BANDS(2, lowest, highest), true));
}

cusparseStatus_t COCL_SPARSE(gpsvInterleavedBatch)(cusparseHandle_t handle, int algorithm, int m,
                                                   COCL_T *lowest, COCL_T *lower, COCL_T *middle,
                                                   COCL_T *upper, COCL_T *highest, COCL_T *x, int n,
                                                   void *buffer) {
    RUN(require(job, algorithm == 0),
        solve_bands(job, INTERLEAVED_BANDS(2, lowest, highest), true));
}

// Counting entries, and dropping small ones

cusparseStatus_t COCL_SPARSE(nnz)(COCL_SPARSE_BLOCKS, int m, int n, cusparseMatDescr_t a,
                                  const COCL_T *dense, int ld, int *counts, int *total) {
    RUN(count_nonzeros(job, direction, DENSE(dense, m, n, ld), counts, total));
}

cusparseStatus_t COCL_SPARSE(nnz_compress)(cusparseHandle_t handle, int m, cusparseMatDescr_t a,
                                           const COCL_T *a_values, const int *a_offsets,
                                           int *counts, int *total, COCL_T tolerance) {
    RUN(count_large(job, typed_csr(job, TYPE, m, 1, 0, a, a_values, a_offsets, NULL), &tolerance,
                    counts, total));
}

cusparseStatus_t COCL_SPARSE(csr2csr_compress)(cusparseHandle_t handle, int m, int n,
                                               cusparseMatDescr_t a, const COCL_T *a_values,
                                               const int *a_indices, const int *a_offsets, int nnz,
                                               const int *counts, COCL_T *c_values, int *c_indices,
                                               int *c_offsets, COCL_T tolerance) {
    RUN(keep_large(job, CSR(a, m, n, nnz), &tolerance,
                   typed_csr(job, TYPE, m, n, 0, a, c_values, c_offsets, c_indices)));
}

// Sorting rows, and undoing that

cusparseStatus_t COCL_SPARSE(csru2csr_bufferSizeExt)(COCL_SPARSE_SORT, COCL_T *a_values,
                                                     const int *a_offsets, int *a_indices,
                                                     csru2csrInfo_t info, size_t *bytes) {
    ASK(require(job, m >= 0 && n >= 0 && nnz >= 0));
}

cusparseStatus_t COCL_SPARSE(csru2csr)(COCL_SPARSE_SORT, cusparseMatDescr_t a, COCL_T *a_values,
                                       const int *a_offsets, int *a_indices, csru2csrInfo_t info,
                                       void *buffer) {
    RUN(sort_rows(job, info, CSR(a, m, n, nnz)));
}

cusparseStatus_t COCL_SPARSE(csr2csru)(COCL_SPARSE_SORT, cusparseMatDescr_t a, COCL_T *a_values,
                                       const int *a_offsets, int *a_indices, csru2csrInfo_t info,
                                       void *buffer) {
    RUN(unsort_rows(job, info, CSR(a, m, n, nnz)));
}

// Changing the size of blocks

cusparseStatus_t COCL_SPARSE(csr2bsr)(COCL_SPARSE_BLOCKS, int m, int n, COCL_CSR(a), int block,
                                      COCL_CSR_OUT(c)) {
    RUN(reblock(job, GENERAL_BSR(a, m, n, 1, 1), BSR(c, 0, 0, 0), WITH_VALUES, NULL));
}

cusparseStatus_t COCL_SPARSE(bsr2csr)(COCL_SPARSE_BLOCKS, int m, int n, COCL_CSR(a), int block,
                                      COCL_CSR_OUT(c)) {
    RUN(reblock(job, BSR(a, m, n, 0), GENERAL_BSR(c, 0, 0, 1, 1), WITH_VALUES, NULL));
}

cusparseStatus_t COCL_SPARSE(gebsr2csr)(COCL_SPARSE_BLOCKS, int m, int n, COCL_CSR(a), int height,
                                        int width, COCL_CSR_OUT(c)) {
    RUN(reblock(job, GENERAL_BSR(a, m, n, height, width), GENERAL_BSR(c, 0, 0, 1, 1), WITH_VALUES,
                NULL));
}

cusparseStatus_t COCL_SPARSE(csr2gebsr_bufferSize)(COCL_SPARSE_BLOCKS, int m, int n, COCL_CSR(a),
                                                   int c_height, int c_width, int *bytes) {
    ASK(GENERAL_BSR(a, m, n, 1, 1), require(job, c_height > 0 && c_width > 0));
}

cusparseStatus_t COCL_SPARSE(csr2gebsr_bufferSizeExt)(COCL_SPARSE_BLOCKS, int m, int n, COCL_CSR(a),
                                                      int c_height, int c_width, size_t *bytes) {
    ASK(GENERAL_BSR(a, m, n, 1, 1), require(job, c_height > 0 && c_width > 0));
}

cusparseStatus_t COCL_SPARSE(csr2gebsr)(COCL_SPARSE_BLOCKS, int m, int n, COCL_CSR(a),
                                        COCL_CSR_OUT(c), int c_height, int c_width, void *buffer) {
    RUN(reblock(job, GENERAL_BSR(a, m, n, 1, 1), GENERAL_BSR(c, 0, 0, c_height, c_width),
                WITH_VALUES, NULL));
}

cusparseStatus_t COCL_SPARSE(gebsr2gebsr_bufferSize)(COCL_SPARSE_BLOCKS, int m, int n, int nnz,
                                                     COCL_CSR(a), int height, int width,
                                                     int c_height, int c_width, int *bytes) {
    ASK(GENERAL_BSR(a, m, n, height, width), require(job, c_height > 0 && c_width > 0));
}

cusparseStatus_t COCL_SPARSE(gebsr2gebsr_bufferSizeExt)(COCL_SPARSE_BLOCKS, int m, int n, int nnz,
                                                        COCL_CSR(a), int height, int width,
                                                        int c_height, int c_width, size_t *bytes) {
    ASK(GENERAL_BSR(a, m, n, height, width), require(job, c_height > 0 && c_width > 0));
}

cusparseStatus_t COCL_SPARSE(gebsr2gebsr)(COCL_SPARSE_BLOCKS, int m, int n, int nnz, COCL_CSR(a),
                                          int height, int width, COCL_CSR_OUT(c), int c_height,
                                          int c_width, void *buffer) {
    RUN(reblock(job, GENERAL_BSR(a, m, n, height, width), GENERAL_BSR(c, 0, 0, c_height, c_width),
                WITH_VALUES, NULL));
}

cusparseStatus_t COCL_SPARSE(gebsr2gebsc_bufferSize)(cusparseHandle_t handle, int m, int n, int nnz,
                                                     const COCL_T *values, const int *offsets,
                                                     const int *indices, int height, int width,
                                                     int *bytes) {
    ASK(require(job, m >= 0 && n >= 0 && nnz >= 0 && height > 0 && width > 0));
}

cusparseStatus_t COCL_SPARSE(gebsr2gebsc_bufferSizeExt)(cusparseHandle_t handle, int m, int n,
                                                        int nnz, const COCL_T *values,
                                                        const int *offsets, const int *indices,
                                                        int height, int width, size_t *bytes) {
    ASK(require(job, m >= 0 && n >= 0 && nnz >= 0 && height > 0 && width > 0));
}

cusparseStatus_t COCL_SPARSE(gebsr2gebsc)(cusparseHandle_t handle, int m, int n, int nnz,
                                          const COCL_T *values, const int *offsets,
                                          const int *indices, int height, int width,
                                          COCL_T *c_values, int *c_indices, int *c_offsets,
                                          cusparseAction_t action, cusparseIndexBase_t base,
                                          void *buffer) {
    RUN(transpose(job, action, plain_csr(job, TYPE, m, n, nnz, base, values, offsets, indices),
                  height, width, c_values, c_offsets, c_indices));
}

// NOLINTEND(misc-unused-parameters)
