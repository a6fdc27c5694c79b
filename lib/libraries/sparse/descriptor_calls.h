// Defines the calls on descriptors that come twice, for descriptors.c. CALL(Create, Csr) is
// cusparseCreateCsr or cusparseCreateConstCsr, and DATA is `void` or `const void`.

cusparseStatus_t CALL(Create, DnVec)(CALL(, DnVecDescr_t) * vector, int64_t size, DATA *values,
                                     cudaDataType type) {
    CREATE(dense_vectors, vector, cusparseDnVecDescr, dense_vector(job, type, values, size));
}

cusparseStatus_t CALL(, DnVecGet)(CALL(, DnVecDescr_t) vector, int64_t *size, DATA **values,
                                  cudaDataType *type) {
    WITH(dense_vectors, vector, true, GIVE(size, vector->dense.rows),
         GIVE(values, vector->dense.data), GIVE(type, vector->dense.type));
}

cusparseStatus_t CALL(, DnVecGetValues)(CALL(, DnVecDescr_t) vector, DATA **values) {
    WITH(dense_vectors, vector, values, *values = vector->dense.data);
}

cusparseStatus_t CALL(Create, DnMat)(CALL(, DnMatDescr_t) * matrix, int64_t rows, int64_t columns,
                                     int64_t ld, DATA *values, cudaDataType type,
                                     cusparseOrder_t order) {
    CREATE(dense_matrices, matrix, cusparseDnMatDescr,
           .dense = dense_matrix(job, type, values, rows, columns, ld, order), .order = order,
           .batch_count = 1);
}

cusparseStatus_t CALL(, DnMatGet)(CALL(, DnMatDescr_t) matrix, int64_t *rows, int64_t *columns,
                                  int64_t *ld, DATA **values, cudaDataType *type,
                                  cusparseOrder_t *order) {
    WITH(dense_matrices, matrix, true, GIVE(rows, matrix->dense.rows),
         GIVE(columns, matrix->dense.columns),
         GIVE(ld, matrix->order == CUSPARSE_ORDER_ROW ? matrix->dense.row_step
                                                      : matrix->dense.column_step),
         GIVE(values, matrix->dense.data), GIVE(type, matrix->dense.type),
         GIVE(order, matrix->order));
}

cusparseStatus_t CALL(, DnMatGetValues)(CALL(, DnMatDescr_t) matrix, DATA **values) {
    WITH(dense_matrices, matrix, values, *values = matrix->dense.data);
}

cusparseStatus_t CALL(Create, SpVec)(CALL(, SpVecDescr_t) * vector, int64_t size, int64_t nnz,
                                     DATA *indices, DATA *values, COCL_SPARSE_TYPES()) {
    if (nnz > size) return CUSPARSE_STATUS_INVALID_VALUE;
    CREATE(sparse_vectors, vector, cusparseSpVecDescr,
           indexed(job, sparse_vector(job, type, size, nnz, base, values, indices),
                   CUSPARSE_INDEX_32I, index_type));
}

cusparseStatus_t CALL(, SpVecGet)(CALL(, SpVecDescr_t) vector, int64_t *size, int64_t *nnz,
                                  DATA **indices, DATA **values, COCL_SPARSE_TYPES(*)) {
    WITH(sparse_vectors, vector, true, GIVE(size, vector->sparse.matrix.columns),
         GIVE(nnz, vector->sparse.matrix.count), GIVE_ENTRIES(vector->sparse));
}

cusparseStatus_t CALL(, SpVecGetValues)(CALL(, SpVecDescr_t) vector, DATA **values) {
    WITH(sparse_vectors, vector, values, *values = vector->sparse.matrix.values);
}

cusparseStatus_t CALL(Create, Coo)(CALL(, SpMatDescr_t) * matrix, COCL_SPARSE_ARRAYS(DATA, ),
                                   COCL_SPARSE_TYPES()) {
    CREATE_SPARSE(COO, nnz, as_coordinates(CSR_OF(rows, columns, nnz, offsets, index_type)));
}

cusparseStatus_t CALL(, CooGet)(CALL(, SpMatDescr_t) matrix, COCL_SPARSE_ARRAYS(DATA, *),
                                COCL_SPARSE_TYPES(*)) {
    GET_SPARSE(COO, GIVE_OFFSETS);
}

cusparseStatus_t CALL(Create, Csr)(CALL(, SpMatDescr_t) * matrix, COCL_SPARSE_COMPRESSED(DATA, )) {
    CREATE_SPARSE(CSR, nnz, CSR_OF(rows, columns, nnz, offsets, offset_type));
}

cusparseStatus_t CALL(, CsrGet)(CALL(, SpMatDescr_t) matrix, COCL_SPARSE_COMPRESSED(DATA, *)) {
    GET_COMPRESSED(CSR);
}

cusparseStatus_t CALL(Create, Csc)(CALL(, SpMatDescr_t) * matrix, COCL_SPARSE_COMPRESSED(DATA, )) {
    CREATE_SPARSE(CSC, nnz, as_transpose(CSR_OF(columns, rows, nnz, offsets, offset_type)));
}

cusparseStatus_t CALL(, CscGet)(CALL(, SpMatDescr_t) matrix, COCL_SPARSE_COMPRESSED(DATA, *)) {
    GET_COMPRESSED(CSC);
}

cusparseStatus_t CALL(Create, BlockedEll)(CALL(, SpMatDescr_t) * matrix,
                                          COCL_SPARSE_BLOCKED_ELL(DATA, )) {
    CREATE_SPARSE(BLOCKED_ELL, (int64_t)item_count(job, rows) * item_count(job, width),
                  as_fixed_width(job, CSR_OF(rows, columns, 0, NULL, index_type), block, width));
}

cusparseStatus_t CALL(, BlockedEllGet)(CALL(, SpMatDescr_t) matrix,
                                       COCL_SPARSE_BLOCKED_ELL(DATA, *)) {
    GET_SPARSE(BLOCKED_ELL, GIVE(block, matrix->sparse.matrix.block_rows),
               GIVE(width, matrix->sparse.matrix.width));
}

cusparseStatus_t CALL(Create, Bsr)(CALL(, SpMatDescr_t) * matrix, int64_t rows, int64_t columns,
                                   int64_t nnz, int64_t block_rows, int64_t block_columns,
                                   DATA *offsets, DATA *indices, DATA *values,
                                   cusparseIndexType_t offset_type, COCL_SPARSE_TYPES(),
                                   cusparseOrder_t order) {
    CREATE_SPARSE(BSR, nnz,
                  as_blocks(job, CSR_OF(rows, columns, nnz, offsets, offset_type), block_rows,
                            block_columns, order));
}

cusparseStatus_t CALL(Create, SlicedEll)(CALL(, SpMatDescr_t) * matrix, int64_t rows,
                                         int64_t columns, int64_t nnz, int64_t stored,
                                         int64_t slice_rows, DATA *offsets, DATA *indices,
                                         DATA *values, cusparseIndexType_t offset_type,
                                         COCL_SPARSE_TYPES()) {
    CREATE_SPARSE(
        SLICED_ELLPACK, nnz,
        as_slices(job, CSR_OF(rows, columns, stored, offsets, offset_type), nnz, slice_rows));
}

cusparseStatus_t CALL(, SpMatGetValues)(CALL(, SpMatDescr_t) matrix, DATA **values) {
    WITH(sparse_matrices, matrix, values, *values = matrix->sparse.matrix.values);
}

#undef CALL
#undef DATA
