// The typed calls in one precision that CUDA 11 and 12 removed from cuSPARSE, for
// cusparse_precisions.h.

// Vectors

cusparseStatus_t COCL_SPARSE(axpyi)(cusparseHandle_t handle, int nnz, const COCL_T *alpha,
                                    const COCL_T *x, const int *indices, COCL_T *y,
                                    cusparseIndexBase_t base);
cusparseStatus_t COCL_SPARSE(doti)(cusparseHandle_t handle, int nnz, const COCL_T *x,
                                   const int *indices, const COCL_T *y, COCL_T *result,
                                   cusparseIndexBase_t base);
#ifdef COCL_SPARSE_COMPLEX
cusparseStatus_t COCL_SPARSE(dotci)(cusparseHandle_t handle, int nnz, const COCL_T *x,
                                    const int *indices, const COCL_T *y, COCL_T *result,
                                    cusparseIndexBase_t base);
#endif
cusparseStatus_t COCL_SPARSE(gthr)(cusparseHandle_t handle, int nnz, const COCL_T *y, COCL_T *x,
                                   const int *indices, cusparseIndexBase_t base);
cusparseStatus_t COCL_SPARSE(gthrz)(cusparseHandle_t handle, int nnz, COCL_T *y, COCL_T *x,
                                    const int *indices, cusparseIndexBase_t base);
cusparseStatus_t COCL_SPARSE(sctr)(cusparseHandle_t handle, int nnz, const COCL_T *x,
                                   const int *indices, COCL_T *y, cusparseIndexBase_t base);

// Products and sums

cusparseStatus_t COCL_SPARSE(csrmv)(cusparseHandle_t handle, cusparseOperation_t op, int m, int n,
                                    int nnz, const COCL_T *alpha, COCL_CSR(a), const COCL_T *x,
                                    const COCL_T *beta, COCL_T *y);
cusparseStatus_t COCL_SPARSE(csrmv_mp)(cusparseHandle_t handle, cusparseOperation_t op, int m,
                                       int n, int nnz, const COCL_T *alpha, COCL_CSR(a),
                                       const COCL_T *x, const COCL_T *beta, COCL_T *y);
cusparseStatus_t COCL_SPARSE(csrmm)(cusparseHandle_t handle, cusparseOperation_t op, int m, int n,
                                    int k, int nnz, const COCL_T *alpha, COCL_CSR(a),
                                    const COCL_T *b, int ldb, const COCL_T *beta, COCL_T *c,
                                    int ldc);
cusparseStatus_t COCL_SPARSE(csrmm2)(COCL_SPARSE_TWO_OPERANDS, int m, int n, int k, int nnz,
                                     const COCL_T *alpha, COCL_CSR(a), const COCL_T *b, int ldb,
                                     const COCL_T *beta, COCL_T *c, int ldc);
cusparseStatus_t COCL_SPARSE(csrgeam)(cusparseHandle_t handle, int m, int n, const COCL_T *alpha,
                                      COCL_COUNTED_CSR(a), const COCL_T *beta, COCL_COUNTED_CSR(b),
                                      COCL_CSR_OUT(c));
cusparseStatus_t COCL_SPARSE(csrgemm)(COCL_SPARSE_TWO_OPERANDS, int m, int n, int k,
                                      COCL_COUNTED_CSR(a), COCL_COUNTED_CSR(b),
                                      cusparseMatDescr_t c, COCL_T *c_values, const int *c_offsets,
                                      int *c_indices);

// Triangular systems and factorisations

cusparseStatus_t COCL_SPARSE(csrsv2_bufferSize)(cusparseHandle_t handle, cusparseOperation_t op,
                                                int m, int nnz, COCL_CSR_VALUES_OUT(a),
                                                csrsv2Info_t info, int *bytes);
cusparseStatus_t COCL_SPARSE(csrsv2_bufferSizeExt)(cusparseHandle_t handle, cusparseOperation_t op,
                                                   int m, int nnz, COCL_CSR_VALUES_OUT(a),
                                                   csrsv2Info_t info, size_t *bytes);
cusparseStatus_t COCL_SPARSE(csrsv2_analysis)(cusparseHandle_t handle, cusparseOperation_t op,
                                              int m, int nnz, COCL_CSR(a), csrsv2Info_t info,
                                              cusparseSolvePolicy_t policy, void *buffer);
cusparseStatus_t COCL_SPARSE(csrsv2_solve)(cusparseHandle_t handle, cusparseOperation_t op, int m,
                                           int nnz, const COCL_T *alpha, COCL_CSR(a),
                                           csrsv2Info_t info, const COCL_T *b, COCL_T *x,
                                           cusparseSolvePolicy_t policy, void *buffer);
cusparseStatus_t COCL_SPARSE(csrsm2_bufferSizeExt)(cusparseHandle_t handle, int algorithm,
                                                   cusparseOperation_t op, cusparseOperation_t op_b,
                                                   int m, int n, int nnz, const COCL_T *alpha,
                                                   COCL_CSR(a), const COCL_T *b, int ldb,
                                                   csrsm2Info_t info, cusparseSolvePolicy_t policy,
                                                   size_t *bytes);
cusparseStatus_t COCL_SPARSE(csrsm2_analysis)(cusparseHandle_t handle, int algorithm,
                                              cusparseOperation_t op, cusparseOperation_t op_b,
                                              int m, int n, int nnz, const COCL_T *alpha,
                                              COCL_CSR(a), const COCL_T *b, int ldb,
                                              csrsm2Info_t info, cusparseSolvePolicy_t policy,
                                              void *buffer);
cusparseStatus_t COCL_SPARSE(csrsm2_solve)(cusparseHandle_t handle, int algorithm,
                                           cusparseOperation_t op, cusparseOperation_t op_b, int m,
                                           int n, int nnz, const COCL_T *alpha, COCL_CSR(a),
                                           COCL_T *b, int ldb, csrsm2Info_t info,
                                           cusparseSolvePolicy_t policy, void *buffer);
cusparseStatus_t COCL_SPARSE(csrsv_analysis)(cusparseHandle_t handle, cusparseOperation_t op, int m,
                                             int nnz, COCL_CSR(a),
                                             cusparseSolveAnalysisInfo_t info);
cusparseStatus_t COCL_SPARSE(csrsm_analysis)(cusparseHandle_t handle, cusparseOperation_t op, int m,
                                             int nnz, COCL_CSR(a),
                                             cusparseSolveAnalysisInfo_t info);
cusparseStatus_t COCL_SPARSE(csrsv_solve)(cusparseHandle_t handle, cusparseOperation_t op, int m,
                                          const COCL_T *alpha, COCL_CSR(a),
                                          cusparseSolveAnalysisInfo_t info, const COCL_T *b,
                                          COCL_T *x);
cusparseStatus_t COCL_SPARSE(csrsm_solve)(cusparseHandle_t handle, cusparseOperation_t op, int m,
                                          int n, const COCL_T *alpha, COCL_CSR(a),
                                          cusparseSolveAnalysisInfo_t info, const COCL_T *b,
                                          int ldb, COCL_T *x, int ldx);
cusparseStatus_t COCL_SPARSE(csrilu0)(cusparseHandle_t handle, cusparseOperation_t op, int m,
                                      COCL_CSR_VALUES_OUT(a), cusparseSolveAnalysisInfo_t info);
cusparseStatus_t COCL_SPARSE(gtsv)(cusparseHandle_t handle, int m, int n, const COCL_T *lower,
                                   const COCL_T *middle, const COCL_T *upper, COCL_T *x, int ld);
cusparseStatus_t COCL_SPARSE(gtsv_nopivot)(cusparseHandle_t handle, int m, int n,
                                           const COCL_T *lower, const COCL_T *middle,
                                           const COCL_T *upper, COCL_T *x, int ld);
cusparseStatus_t COCL_SPARSE(gtsvStridedBatch)(cusparseHandle_t handle, int m, const COCL_T *lower,
                                               const COCL_T *middle, const COCL_T *upper, COCL_T *x,
                                               int n, int ld);

// Conversions

cusparseStatus_t COCL_SPARSE(csr2csc)(cusparseHandle_t handle, int m, int n, int nnz,
                                      const COCL_T *values, const int *offsets, const int *indices,
                                      COCL_T *c_values, int *c_indices, int *c_offsets,
                                      cusparseAction_t action, cusparseIndexBase_t base);
cusparseStatus_t COCL_SPARSE(csr2dense)(cusparseHandle_t handle, int m, int n, COCL_CSR(a),
                                        COCL_T *dense, int ld);
cusparseStatus_t COCL_SPARSE(csc2dense)(cusparseHandle_t handle, int m, int n, cusparseMatDescr_t a,
                                        const COCL_T *a_values, const int *a_indices,
                                        const int *a_offsets, COCL_T *dense, int ld);
cusparseStatus_t COCL_SPARSE(dense2csr)(cusparseHandle_t handle, int m, int n, cusparseMatDescr_t c,
                                        const COCL_T *dense, int ld, const int *counts,
                                        COCL_T *c_values, int *c_offsets, int *c_indices);
cusparseStatus_t COCL_SPARSE(dense2csc)(cusparseHandle_t handle, int m, int n, cusparseMatDescr_t c,
                                        const COCL_T *dense, int ld, const int *counts,
                                        COCL_T *c_values, int *c_indices, int *c_offsets);
