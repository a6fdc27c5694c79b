// Defines the calls of cusparse_removed_routines.h in one precision, with the macros of typed.c.
// NOLINTBEGIN(misc-unused-parameters)

// Vectors

cusparseStatus_t COCL_SPARSE(axpyi)(cusparseHandle_t handle, int nnz, const COCL_T *alpha,
                                    const COCL_T *x, const int *indices, COCL_T *y,
                                    cusparseIndexBase_t base) {
    RUN(add_vector(job, alpha, SPARSE_VECTOR(UNKNOWN_SIZE), NULL, VECTOR_OF(y, UNKNOWN_SIZE)));
}

cusparseStatus_t COCL_SPARSE(doti)(cusparseHandle_t handle, int nnz, const COCL_T *x,
                                   const int *indices, const COCL_T *y, COCL_T *result,
                                   cusparseIndexBase_t base) {
    RUN(dot(job, false, SPARSE_VECTOR(UNKNOWN_SIZE), VECTOR_OF(y, UNKNOWN_SIZE), TYPE, result));
}

#ifdef COCL_SPARSE_COMPLEX

cusparseStatus_t COCL_SPARSE(dotci)(cusparseHandle_t handle, int nnz, const COCL_T *x,
                                    const int *indices, const COCL_T *y, COCL_T *result,
                                    cusparseIndexBase_t base) {
    RUN(dot(job, true, SPARSE_VECTOR(UNKNOWN_SIZE), VECTOR_OF(y, UNKNOWN_SIZE), TYPE, result));
}

#endif

cusparseStatus_t COCL_SPARSE(gthr)(cusparseHandle_t handle, int nnz, const COCL_T *y, COCL_T *x,
                                   const int *indices, cusparseIndexBase_t base) {
    RUN(exchange_vector(job, GATHER, SPARSE_VECTOR(UNKNOWN_SIZE), VECTOR_OF(y, UNKNOWN_SIZE)));
}

cusparseStatus_t COCL_SPARSE(gthrz)(cusparseHandle_t handle, int nnz, COCL_T *y, COCL_T *x,
                                    const int *indices, cusparseIndexBase_t base) {
    RUN(exchange_vector(job, GATHER_AND_ZERO, SPARSE_VECTOR(UNKNOWN_SIZE),
                        VECTOR_OF(y, UNKNOWN_SIZE)));
}

cusparseStatus_t COCL_SPARSE(sctr)(cusparseHandle_t handle, int nnz, const COCL_T *x,
                                   const int *indices, COCL_T *y, cusparseIndexBase_t base) {
    RUN(exchange_vector(job, SCATTER, SPARSE_VECTOR(UNKNOWN_SIZE), VECTOR_OF(y, UNKNOWN_SIZE)));
}

// Products and sums

cusparseStatus_t COCL_SPARSE(csrmv)(cusparseHandle_t handle, cusparseOperation_t op, int m, int n,
                                    int nnz, const COCL_T *alpha, COCL_CSR(a), const COCL_T *x,
                                    const COCL_T *beta, COCL_T *y) {
    RUN(multiply_arrays(job, FACTORS, op, CSR(a, m, n, nnz), x, y));
}

cusparseStatus_t COCL_SPARSE(csrmv_mp)(cusparseHandle_t handle, cusparseOperation_t op, int m,
                                       int n, int nnz, const COCL_T *alpha, COCL_CSR(a),
                                       const COCL_T *x, const COCL_T *beta, COCL_T *y) {
    RUN(multiply_arrays(job, FACTORS, op, CSR(a, m, n, nnz), x, y));
}

cusparseStatus_t COCL_SPARSE(csrmm)(cusparseHandle_t handle, cusparseOperation_t op, int m, int n,
                                    int k, int nnz, const COCL_T *alpha, COCL_CSR(a),
                                    const COCL_T *b, int ldb, const COCL_T *beta, COCL_T *c,
                                    int ldc) {
    RUN(multiply_columns(job, FACTORS, op, CSR(a, m, k, nnz), AS_IT_IS, n, b, ldb, c, ldc));
}

cusparseStatus_t COCL_SPARSE(csrmm2)(COCL_SPARSE_TWO_OPERANDS, int m, int n, int k, int nnz,
                                     const COCL_T *alpha, COCL_CSR(a), const COCL_T *b, int ldb,
                                     const COCL_T *beta, COCL_T *c, int ldc) {
    RUN(multiply_columns(job, FACTORS, op_a, CSR(a, m, k, nnz), op_b, n, b, ldb, c, ldc));
}

cusparseStatus_t COCL_SPARSE(csrgeam)(cusparseHandle_t handle, int m, int n, const COCL_T *alpha,
                                      COCL_COUNTED_CSR(a), const COCL_T *beta, COCL_COUNTED_CSR(b),
                                      COCL_CSR_OUT(c)) {
    RUN(add_matrices(job, FACTORS, CSR(a, m, n, a_nnz), CSR(b, m, n, b_nnz), CSR(c, m, n, 0)));
}

cusparseStatus_t COCL_SPARSE(csrgemm)(COCL_SPARSE_TWO_OPERANDS, int m, int n, int k,
                                      COCL_COUNTED_CSR(a), COCL_COUNTED_CSR(b),
                                      cusparseMatDescr_t c, COCL_T *c_values, const int *c_offsets,
                                      int *c_indices) {
    RUN(multiply_at_once(job, FACTOR(CSR, a, m, k), FACTOR(CSR, b, k, n), CSR(c, m, n, 0)));
}

// Triangular systems and factorisations

cusparseStatus_t COCL_SPARSE(csrsv2_bufferSize)(cusparseHandle_t handle, cusparseOperation_t op,
                                                int m, int nnz, COCL_CSR_VALUES_OUT(a),
                                                csrsv2Info_t info, int *bytes) {
    ASK(analyse(job, info, sparse_under(job, op, CSR(a, m, m, nnz))));
}

cusparseStatus_t COCL_SPARSE(csrsv2_bufferSizeExt)(cusparseHandle_t handle, cusparseOperation_t op,
                                                   int m, int nnz, COCL_CSR_VALUES_OUT(a),
                                                   csrsv2Info_t info, size_t *bytes) {
    ASK(analyse(job, info, sparse_under(job, op, CSR(a, m, m, nnz))));
}

cusparseStatus_t COCL_SPARSE(csrsv2_analysis)(cusparseHandle_t handle, cusparseOperation_t op,
                                              int m, int nnz, COCL_CSR(a), csrsv2Info_t info,
                                              cusparseSolvePolicy_t policy, void *buffer) {
    RUN(analyse(job, info, sparse_under(job, op, CSR(a, m, m, nnz))));
}

cusparseStatus_t COCL_SPARSE(csrsv2_solve)(cusparseHandle_t handle, cusparseOperation_t op, int m,
                                           int nnz, const COCL_T *alpha, COCL_CSR(a),
                                           csrsv2Info_t info, const COCL_T *b, COCL_T *x,
                                           cusparseSolvePolicy_t policy, void *buffer) {
    RUN(solve_afresh(job, info, alpha, sparse_under(job, op, CSR(a, m, m, nnz)), VECTOR_OF(b, m),
                     VECTOR_OF(x, m)));
}

cusparseStatus_t COCL_SPARSE(csrsm2_bufferSizeExt)(cusparseHandle_t handle, int algorithm,
                                                   cusparseOperation_t op, cusparseOperation_t op_b,
                                                   int m, int n, int nnz, const COCL_T *alpha,
                                                   COCL_CSR(a), const COCL_T *b, int ldb,
                                                   csrsm2Info_t info, cusparseSolvePolicy_t policy,
                                                   size_t *bytes) {
    ASK(analyse(job, info, sparse_under(job, op, CSR(a, m, m, nnz))));
}

cusparseStatus_t COCL_SPARSE(csrsm2_analysis)(cusparseHandle_t handle, int algorithm,
                                              cusparseOperation_t op, cusparseOperation_t op_b,
                                              int m, int n, int nnz, const COCL_T *alpha,
                                              COCL_CSR(a), const COCL_T *b, int ldb,
                                              csrsm2Info_t info, cusparseSolvePolicy_t policy,
                                              void *buffer) {
    RUN(analyse(job, info, sparse_under(job, op, CSR(a, m, m, nnz))));
}

cusparseStatus_t COCL_SPARSE(csrsm2_solve)(cusparseHandle_t handle, int algorithm,
                                           cusparseOperation_t op, cusparseOperation_t op_b, int m,
                                           int n, int nnz, const COCL_T *alpha, COCL_CSR(a),
                                           COCL_T *b, int ldb, csrsm2Info_t info,
                                           cusparseSolvePolicy_t policy, void *buffer) {
    RUN(solve_afresh(job, info, alpha, sparse_under(job, op, CSR(a, m, m, nnz)),
                     OPERAND(op_b, b, m, n, ldb), OPERAND(op_b, b, m, n, ldb)));
}

cusparseStatus_t COCL_SPARSE(csrsv_analysis)(cusparseHandle_t handle, cusparseOperation_t op, int m,
                                             int nnz, COCL_CSR(a),
                                             cusparseSolveAnalysisInfo_t info) {
    RUN(analyse(job, info, sparse_under(job, op, CSR(a, m, m, nnz))));
}

cusparseStatus_t COCL_SPARSE(csrsm_analysis)(cusparseHandle_t handle, cusparseOperation_t op, int m,
                                             int nnz, COCL_CSR(a),
                                             cusparseSolveAnalysisInfo_t info) {
    RUN(analyse(job, info, sparse_under(job, op, CSR(a, m, m, nnz))));
}

cusparseStatus_t COCL_SPARSE(csrsv_solve)(cusparseHandle_t handle, cusparseOperation_t op, int m,
                                          const COCL_T *alpha, COCL_CSR(a),
                                          cusparseSolveAnalysisInfo_t info, const COCL_T *b,
                                          COCL_T *x) {
    RUN(solve_afresh(job, info, alpha,
                     sparse_under(job, op, CSR(a, m, m, analysed_count(job, info))),
                     VECTOR_OF(b, m), VECTOR_OF(x, m)));
}

cusparseStatus_t COCL_SPARSE(csrsm_solve)(cusparseHandle_t handle, cusparseOperation_t op, int m,
                                          int n, const COCL_T *alpha, COCL_CSR(a),
                                          cusparseSolveAnalysisInfo_t info, const COCL_T *b,
                                          int ldb, COCL_T *x, int ldx) {
    RUN(solve_afresh(job, info, alpha,
                     sparse_under(job, op, CSR(a, m, m, analysed_count(job, info))),
                     DENSE(b, m, n, ldb), DENSE(x, m, n, ldx)));
}

cusparseStatus_t COCL_SPARSE(csrilu0)(cusparseHandle_t handle, cusparseOperation_t op, int m,
                                      COCL_CSR_VALUES_OUT(a), cusparseSolveAnalysisInfo_t info) {
    RUN(support(job, op == AS_IT_IS),
        factorise(job, info, FACTOR_LU, CSR(a, m, m, analysed_count(job, info))));
}

cusparseStatus_t COCL_SPARSE(gtsv)(cusparseHandle_t handle, int m, int n, const COCL_T *lower,
                                   const COCL_T *middle, const COCL_T *upper, COCL_T *x, int ld) {
    RUN(solve_bands(job, SHARED_BANDS, true));
}

cusparseStatus_t COCL_SPARSE(gtsv_nopivot)(cusparseHandle_t handle, int m, int n,
                                           const COCL_T *lower, const COCL_T *middle,
                                           const COCL_T *upper, COCL_T *x, int ld) {
    RUN(solve_bands(job, SHARED_BANDS, false));
}

cusparseStatus_t COCL_SPARSE(gtsvStridedBatch)(cusparseHandle_t handle, int m, const COCL_T *lower,
                                               const COCL_T *middle, const COCL_T *upper, COCL_T *x,
                                               int n, int ld) {
    RUN(solve_bands(job, STRIDED_BANDS, false));
}

// Conversions

cusparseStatus_t COCL_SPARSE(csr2csc)(cusparseHandle_t handle, int m, int n, int nnz,
                                      const COCL_T *values, const int *offsets, const int *indices,
                                      COCL_T *c_values, int *c_indices, int *c_offsets,
                                      cusparseAction_t action, cusparseIndexBase_t base) {
    RUN(transpose(job, action, plain_csr(job, TYPE, m, n, nnz, base, values, offsets, indices), 1,
                  1, c_values, c_offsets, c_indices));
}

cusparseStatus_t COCL_SPARSE(csr2dense)(cusparseHandle_t handle, int m, int n, COCL_CSR(a),
                                        COCL_T *dense, int ld) {
    RUN(make_dense(job, counted(job, CSR(a, m, n, 0)), DENSE(dense, m, n, ld)));
}

cusparseStatus_t COCL_SPARSE(csc2dense)(cusparseHandle_t handle, int m, int n, cusparseMatDescr_t a,
                                        const COCL_T *a_values, const int *a_indices,
                                        const int *a_offsets, COCL_T *dense, int ld) {
    RUN(make_dense(job, counted(job, CSR(a, n, m, 0)), transposed(DENSE(dense, m, n, ld))));
}

cusparseStatus_t COCL_SPARSE(dense2csr)(cusparseHandle_t handle, int m, int n, cusparseMatDescr_t c,
                                        const COCL_T *dense, int ld, const int *counts,
                                        COCL_T *c_values, int *c_offsets, int *c_indices) {
    RUN(make_sparse_at_once(job, DENSE(dense, m, n, ld), CSR(c, m, n, 0)));
}

cusparseStatus_t COCL_SPARSE(dense2csc)(cusparseHandle_t handle, int m, int n, cusparseMatDescr_t c,
                                        const COCL_T *dense, int ld, const int *counts,
                                        COCL_T *c_values, int *c_indices, int *c_offsets) {
    RUN(make_sparse_at_once(job, transposed(DENSE(dense, m, n, ld)), CSR(c, n, m, 0)));
}

// NOLINTEND(misc-unused-parameters)
