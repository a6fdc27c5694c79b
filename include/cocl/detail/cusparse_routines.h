// cuSPARSE's typed calls in one precision, for cusparse_precisions.h.

// Products

cusparseStatus_t COCL_SPARSE(gemvi_bufferSize)(cusparseHandle_t handle, cusparseOperation_t op,
                                               int m, int n, int nnz, int *bytes);
cusparseStatus_t COCL_SPARSE(gemvi)(cusparseHandle_t handle, cusparseOperation_t op, int m, int n,
                                    const COCL_T *alpha, const COCL_T *a, int lda, int nnz,
                                    const COCL_T *x, const int *indices, const COCL_T *beta,
                                    COCL_T *y, cusparseIndexBase_t base, void *buffer);
cusparseStatus_t COCL_SPARSE(bsrmv)(COCL_SPARSE_BLOCKS, cusparseOperation_t op, int m, int n,
                                    int nnz, const COCL_T *alpha, COCL_CSR(a), int block,
                                    const COCL_T *x, const COCL_T *beta, COCL_T *y);
cusparseStatus_t COCL_SPARSE(bsrxmv)(COCL_SPARSE_BLOCKS, cusparseOperation_t op, int mask_size,
                                     int m, int n, int nnz, const COCL_T *alpha,
                                     cusparseMatDescr_t a, const COCL_T *a_values, const int *mask,
                                     const int *a_offsets, const int *ends, const int *a_indices,
                                     int block, const COCL_T *x, const COCL_T *beta, COCL_T *y);
cusparseStatus_t COCL_SPARSE(bsrmm)(COCL_SPARSE_BLOCKS, cusparseOperation_t op_a,
                                    cusparseOperation_t op_b, int m, int n, int k, int nnz,
                                    const COCL_T *alpha, COCL_CSR(a), int block, const COCL_T *b,
                                    int ldb, const COCL_T *beta, COCL_T *c, int ldc);

// Sums

cusparseStatus_t COCL_SPARSE(csrgeam2_bufferSizeExt)(cusparseHandle_t handle, int m, int n,
                                                     const COCL_T *alpha, COCL_COUNTED_CSR(a),
                                                     const COCL_T *beta, COCL_COUNTED_CSR(b),
                                                     COCL_CSR(c), size_t *bytes);
cusparseStatus_t COCL_SPARSE(csrgeam2)(cusparseHandle_t handle, int m, int n, const COCL_T *alpha,
                                       COCL_COUNTED_CSR(a), const COCL_T *beta, COCL_COUNTED_CSR(b),
                                       COCL_CSR_OUT(c), void *buffer);

// Triangular systems

cusparseStatus_t COCL_SPARSE(bsrsv2_bufferSize)(COCL_SPARSE_BLOCKS, cusparseOperation_t op, int m,
                                                int nnz, COCL_CSR_VALUES_OUT(a), int block,
                                                bsrsv2Info_t info, int *bytes);
cusparseStatus_t COCL_SPARSE(bsrsv2_bufferSizeExt)(COCL_SPARSE_BLOCKS, cusparseOperation_t op,
                                                   int m, int nnz, COCL_CSR_VALUES_OUT(a),
                                                   int block, bsrsv2Info_t info, size_t *bytes);
cusparseStatus_t COCL_SPARSE(bsrsv2_analysis)(COCL_SPARSE_BLOCKS, cusparseOperation_t op, int m,
                                              int nnz, COCL_CSR(a), int block, bsrsv2Info_t info,
                                              cusparseSolvePolicy_t policy, void *buffer);
cusparseStatus_t COCL_SPARSE(bsrsv2_solve)(COCL_SPARSE_BLOCKS, cusparseOperation_t op, int m,
                                           int nnz, const COCL_T *alpha, COCL_CSR(a), int block,
                                           bsrsv2Info_t info, const COCL_T *b, COCL_T *x,
                                           cusparseSolvePolicy_t policy, void *buffer);
cusparseStatus_t COCL_SPARSE(bsrsm2_bufferSize)(COCL_SPARSE_BLOCKS, cusparseOperation_t op,
                                                cusparseOperation_t op_x, int m, int n, int nnz,
                                                COCL_CSR_VALUES_OUT(a), int block,
                                                bsrsm2Info_t info, int *bytes);
cusparseStatus_t COCL_SPARSE(bsrsm2_bufferSizeExt)(COCL_SPARSE_BLOCKS, cusparseOperation_t op,
                                                   cusparseOperation_t op_x, int m, int n, int nnz,
                                                   COCL_CSR_VALUES_OUT(a), int block,
                                                   bsrsm2Info_t info, size_t *bytes);
cusparseStatus_t COCL_SPARSE(bsrsm2_analysis)(COCL_SPARSE_BLOCKS, cusparseOperation_t op,
                                              cusparseOperation_t op_x, int m, int n, int nnz,
                                              COCL_CSR(a), int block, bsrsm2Info_t info,
                                              cusparseSolvePolicy_t policy, void *buffer);
cusparseStatus_t COCL_SPARSE(bsrsm2_solve)(COCL_SPARSE_BLOCKS, cusparseOperation_t op,
                                           cusparseOperation_t op_x, int m, int n, int nnz,
                                           const COCL_T *alpha, COCL_CSR(a), int block,
                                           bsrsm2Info_t info, const COCL_T *b, int ldb, COCL_T *x,
                                           int ldx, cusparseSolvePolicy_t policy, void *buffer);

// Incomplete factorisations

cusparseStatus_t COCL_SPARSE(csrilu02_bufferSize)(cusparseHandle_t handle, int m, int nnz,
                                                  COCL_CSR_VALUES_OUT(a), csrilu02Info_t info,
                                                  int *bytes);
cusparseStatus_t COCL_SPARSE(csrilu02_bufferSizeExt)(cusparseHandle_t handle, int m, int nnz,
                                                     COCL_CSR_VALUES_OUT(a), csrilu02Info_t info,
                                                     size_t *bytes);
cusparseStatus_t COCL_SPARSE(csrilu02_analysis)(cusparseHandle_t handle, int m, int nnz,
                                                COCL_CSR(a), csrilu02Info_t info,
                                                cusparseSolvePolicy_t policy, void *buffer);
cusparseStatus_t COCL_SPARSE(csrilu02)(cusparseHandle_t handle, int m, int nnz,
                                       COCL_CSR_VALUES_OUT(a), csrilu02Info_t info,
                                       cusparseSolvePolicy_t policy, void *buffer);
cusparseStatus_t COCL_SPARSE(csrilu02_numericBoost)(cusparseHandle_t handle, csrilu02Info_t info,
                                                    int is_on, double *tolerance, COCL_T *boost);
cusparseStatus_t COCL_SPARSE(csric02_bufferSize)(cusparseHandle_t handle, int m, int nnz,
                                                 COCL_CSR_VALUES_OUT(a), csric02Info_t info,
                                                 int *bytes);
cusparseStatus_t COCL_SPARSE(csric02_bufferSizeExt)(cusparseHandle_t handle, int m, int nnz,
                                                    COCL_CSR_VALUES_OUT(a), csric02Info_t info,
                                                    size_t *bytes);
cusparseStatus_t COCL_SPARSE(csric02_analysis)(cusparseHandle_t handle, int m, int nnz, COCL_CSR(a),
                                               csric02Info_t info, cusparseSolvePolicy_t policy,
                                               void *buffer);
cusparseStatus_t COCL_SPARSE(csric02)(cusparseHandle_t handle, int m, int nnz,
                                      COCL_CSR_VALUES_OUT(a), csric02Info_t info,
                                      cusparseSolvePolicy_t policy, void *buffer);
cusparseStatus_t COCL_SPARSE(bsrilu02_bufferSize)(COCL_SPARSE_BLOCKS, int m, int nnz,
                                                  COCL_CSR_VALUES_OUT(a), int block,
                                                  bsrilu02Info_t info, int *bytes);
cusparseStatus_t COCL_SPARSE(bsrilu02_bufferSizeExt)(COCL_SPARSE_BLOCKS, int m, int nnz,
                                                     COCL_CSR_VALUES_OUT(a), int block,
                                                     bsrilu02Info_t info, size_t *bytes);
cusparseStatus_t COCL_SPARSE(bsrilu02_analysis)(COCL_SPARSE_BLOCKS, int m, int nnz,
                                                COCL_CSR_VALUES_OUT(a), int block,
                                                bsrilu02Info_t info, cusparseSolvePolicy_t policy,
                                                void *buffer);
cusparseStatus_t COCL_SPARSE(bsrilu02)(COCL_SPARSE_BLOCKS, int m, int nnz, COCL_CSR_VALUES_OUT(a),
                                       int block, bsrilu02Info_t info, cusparseSolvePolicy_t policy,
                                       void *buffer);
cusparseStatus_t COCL_SPARSE(bsrilu02_numericBoost)(cusparseHandle_t handle, bsrilu02Info_t info,
                                                    int is_on, double *tolerance, COCL_T *boost);
cusparseStatus_t COCL_SPARSE(bsric02_bufferSize)(COCL_SPARSE_BLOCKS, int m, int nnz,
                                                 COCL_CSR_VALUES_OUT(a), int block,
                                                 bsric02Info_t info, int *bytes);
cusparseStatus_t COCL_SPARSE(bsric02_bufferSizeExt)(COCL_SPARSE_BLOCKS, int m, int nnz,
                                                    COCL_CSR_VALUES_OUT(a), int block,
                                                    bsric02Info_t info, size_t *bytes);
cusparseStatus_t COCL_SPARSE(bsric02_analysis)(COCL_SPARSE_BLOCKS, int m, int nnz, COCL_CSR(a),
                                               int block, bsric02Info_t info,
                                               cusparseSolvePolicy_t policy, void *buffer);
cusparseStatus_t COCL_SPARSE(bsric02)(COCL_SPARSE_BLOCKS, int m, int nnz, COCL_CSR_VALUES_OUT(a),
                                      int block, bsric02Info_t info, cusparseSolvePolicy_t policy,
                                      void *buffer);

// Systems of three or five diagonals

cusparseStatus_t COCL_SPARSE(gtsv2_bufferSizeExt)(cusparseHandle_t handle, int m, int n,
                                                  const COCL_T *lower, const COCL_T *middle,
                                                  const COCL_T *upper, const COCL_T *x, int ld,
                                                  size_t *bytes);
cusparseStatus_t COCL_SPARSE(gtsv2)(cusparseHandle_t handle, int m, int n, const COCL_T *lower,
                                    const COCL_T *middle, const COCL_T *upper, COCL_T *x, int ld,
                                    void *buffer);
cusparseStatus_t COCL_SPARSE(gtsv2_nopivot_bufferSizeExt)(cusparseHandle_t handle, int m, int n,
                                                          const COCL_T *lower, const COCL_T *middle,
                                                          const COCL_T *upper, const COCL_T *x,
                                                          int ld, size_t *bytes);
cusparseStatus_t COCL_SPARSE(gtsv2_nopivot)(cusparseHandle_t handle, int m, int n,
                                            const COCL_T *lower, const COCL_T *middle,
                                            const COCL_T *upper, COCL_T *x, int ld, void *buffer);
cusparseStatus_t COCL_SPARSE(gtsv2StridedBatch_bufferSizeExt)(cusparseHandle_t handle, int m,
                                                              const COCL_T *lower,
                                                              const COCL_T *middle,
                                                              const COCL_T *upper, const COCL_T *x,
                                                              int n, int ld, size_t *bytes);
cusparseStatus_t COCL_SPARSE(gtsv2StridedBatch)(cusparseHandle_t handle, int m, const COCL_T *lower,
                                                const COCL_T *middle, const COCL_T *upper,
                                                COCL_T *x, int n, int ld, void *buffer);
cusparseStatus_t COCL_SPARSE(gtsvInterleavedBatch_bufferSizeExt)(
    cusparseHandle_t handle, int algorithm, int m, const COCL_T *lower, const COCL_T *middle,
    const COCL_T *upper, const COCL_T *x, int n, size_t *bytes);
cusparseStatus_t COCL_SPARSE(gtsvInterleavedBatch)(cusparseHandle_t handle, int algorithm, int m,
                                                   COCL_T *lower, COCL_T *middle, COCL_T *upper,
                                                   COCL_T *x, int n, void *buffer);
cusparseStatus_t COCL_SPARSE(gpsvInterleavedBatch_bufferSizeExt)(
    cusparseHandle_t handle, int algorithm, int m, const COCL_T *lowest, const COCL_T *lower,
    const COCL_T *middle, const COCL_T *upper, const COCL_T *highest, const COCL_T *x, int n,
    size_t *bytes);
cusparseStatus_t COCL_SPARSE(gpsvInterleavedBatch)(cusparseHandle_t handle, int algorithm, int m,
                                                   COCL_T *lowest, COCL_T *lower, COCL_T *middle,
                                                   COCL_T *upper, COCL_T *highest, COCL_T *x, int n,
                                                   void *buffer);

// Counting entries, and dropping small ones

cusparseStatus_t COCL_SPARSE(nnz)(COCL_SPARSE_BLOCKS, int m, int n, cusparseMatDescr_t a,
                                  const COCL_T *dense, int ld, int *counts, int *total);
cusparseStatus_t COCL_SPARSE(nnz_compress)(cusparseHandle_t handle, int m, cusparseMatDescr_t a,
                                           const COCL_T *a_values, const int *a_offsets,
                                           int *counts, int *total, COCL_T tolerance);
cusparseStatus_t COCL_SPARSE(csr2csr_compress)(cusparseHandle_t handle, int m, int n,
                                               cusparseMatDescr_t a, const COCL_T *a_values,
                                               const int *a_indices, const int *a_offsets, int nnz,
                                               const int *counts, COCL_T *c_values, int *c_indices,
                                               int *c_offsets, COCL_T tolerance);

// Sorting rows, and undoing that

cusparseStatus_t COCL_SPARSE(csru2csr_bufferSizeExt)(COCL_SPARSE_SORT, COCL_T *a_values,
                                                     const int *a_offsets, int *a_indices,
                                                     csru2csrInfo_t info, size_t *bytes);
cusparseStatus_t COCL_SPARSE(csru2csr)(COCL_SPARSE_SORT, cusparseMatDescr_t a, COCL_T *a_values,
                                       const int *a_offsets, int *a_indices, csru2csrInfo_t info,
                                       void *buffer);
cusparseStatus_t COCL_SPARSE(csr2csru)(COCL_SPARSE_SORT, cusparseMatDescr_t a, COCL_T *a_values,
                                       const int *a_offsets, int *a_indices, csru2csrInfo_t info,
                                       void *buffer);

// Changing the size of blocks

cusparseStatus_t COCL_SPARSE(csr2bsr)(COCL_SPARSE_BLOCKS, int m, int n, COCL_CSR(a), int block,
                                      COCL_CSR_OUT(c));
cusparseStatus_t COCL_SPARSE(bsr2csr)(COCL_SPARSE_BLOCKS, int m, int n, COCL_CSR(a), int block,
                                      COCL_CSR_OUT(c));
cusparseStatus_t COCL_SPARSE(gebsr2csr)(COCL_SPARSE_BLOCKS, int m, int n, COCL_CSR(a), int height,
                                        int width, COCL_CSR_OUT(c));
cusparseStatus_t COCL_SPARSE(csr2gebsr_bufferSize)(COCL_SPARSE_BLOCKS, int m, int n, COCL_CSR(a),
                                                   int c_height, int c_width, int *bytes);
cusparseStatus_t COCL_SPARSE(csr2gebsr_bufferSizeExt)(COCL_SPARSE_BLOCKS, int m, int n, COCL_CSR(a),
                                                      int c_height, int c_width, size_t *bytes);
cusparseStatus_t COCL_SPARSE(csr2gebsr)(COCL_SPARSE_BLOCKS, int m, int n, COCL_CSR(a),
                                        COCL_CSR_OUT(c), int c_height, int c_width, void *buffer);
cusparseStatus_t COCL_SPARSE(gebsr2gebsr_bufferSize)(COCL_SPARSE_BLOCKS, int m, int n, int nnz,
                                                     COCL_CSR(a), int height, int width,
                                                     int c_height, int c_width, int *bytes);
cusparseStatus_t COCL_SPARSE(gebsr2gebsr_bufferSizeExt)(COCL_SPARSE_BLOCKS, int m, int n, int nnz,
                                                        COCL_CSR(a), int height, int width,
                                                        int c_height, int c_width, size_t *bytes);
cusparseStatus_t COCL_SPARSE(gebsr2gebsr)(COCL_SPARSE_BLOCKS, int m, int n, int nnz, COCL_CSR(a),
                                          int height, int width, COCL_CSR_OUT(c), int c_height,
                                          int c_width, void *buffer);
cusparseStatus_t COCL_SPARSE(gebsr2gebsc_bufferSize)(cusparseHandle_t handle, int m, int n, int nnz,
                                                     const COCL_T *values, const int *offsets,
                                                     const int *indices, int height, int width,
                                                     int *bytes);
cusparseStatus_t COCL_SPARSE(gebsr2gebsc_bufferSizeExt)(cusparseHandle_t handle, int m, int n,
                                                        int nnz, const COCL_T *values,
                                                        const int *offsets, const int *indices,
                                                        int height, int width, size_t *bytes);
cusparseStatus_t COCL_SPARSE(gebsr2gebsc)(cusparseHandle_t handle, int m, int n, int nnz,
                                          const COCL_T *values, const int *offsets,
                                          const int *indices, int height, int width,
                                          COCL_T *c_values, int *c_indices, int *c_offsets,
                                          cusparseAction_t action, cusparseIndexBase_t base,
                                          void *buffer);
