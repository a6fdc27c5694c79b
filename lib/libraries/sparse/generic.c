// cuSPARSE's generic calls. Each turns its descriptors into operands, and runs an operation. No
// operation uses the program's buffer, or has anything to preprocess.
#include "descriptors.h"
#include "operations.h"

// NOLINTBEGIN(misc-unused-parameters)
#pragma GCC diagnostic ignored "-Wunused-parameter"

// Vectors

#define VECTORS sparse_vector_from(job, x), dense_vector_from(job, y)

cusparseStatus_t cusparseGather(cusparseHandle_t handle, cusparseConstDnVecDescr_t y,
                                cusparseSpVecDescr_t x) {
    RUN(exchange_vector(job, GATHER, VECTORS));
}

cusparseStatus_t cusparseScatter(cusparseHandle_t handle, cusparseConstSpVecDescr_t x,
                                 cusparseDnVecDescr_t y) {
    RUN(exchange_vector(job, SCATTER, VECTORS));
}

cusparseStatus_t cusparseAxpby(cusparseHandle_t handle, const void *alpha,
                               cusparseConstSpVecDescr_t x, const void *beta,
                               cusparseDnVecDescr_t y) {
    RUN(require(job, beta),
        add_vector(job, alpha, sparse_vector_from(job, x), beta, dense_vector_from(job, y)));
}

cusparseStatus_t cusparseRot(cusparseHandle_t handle, const void *c, const void *s,
                             cusparseSpVecDescr_t x, cusparseDnVecDescr_t y) {
    RUN(rotate(job, c, s, VECTORS));
}

#define SPVV                                                                                       \
    require(job, (unsigned)op <= CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE),                          \
        dot(job, op == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE, VECTORS, compute, (void *)result)
cusparseStatus_t cusparseSpVV_bufferSize(COCL_SPVV, const void *result, cudaDataType compute,
                                         size_t *bytes) {
    ASK(SPVV);
}
cusparseStatus_t cusparseSpVV(COCL_SPVV, void *result, cudaDataType compute, void *buffer) {
    RUN(SPVV);
}

// Products with dense operands

#define FACTORS factors(job, compute, alpha, beta)
#define SPARSE(op, matrix) sparse_under(job, op, sparse_from(job, matrix))

#define SPMV                                                                                       \
    require(job, (unsigned)algorithm <= CUSPARSE_SPMV_BSR_ALG1),                                   \
        multiply(job, FACTORS, SPARSE(op, a), dense_vector_from(job, x),                           \
                 dense_vector_from(job, y), algorithm == CUSPARSE_SPMV_COO_ALG2)
cusparseStatus_t cusparseSpMV_bufferSize(COCL_SPMV, size_t *bytes) { ASK(SPMV); }
cusparseStatus_t cusparseSpMV_preprocess(COCL_SPMV, void *buffer) { CHECK(SPMV); }
cusparseStatus_t cusparseSpMV(COCL_SPMV, void *buffer) { RUN(SPMV); }

// These are the `index`th operands of a batch of `count`.
#define DENSE_AT(op, matrix, index) dense_under(job, op, dense_in_batch(job, matrix, index, count))
#define SPARSE_AT(op, matrix, index)                                                               \
    sparse_under(job, op, sparse_in_batch(job, matrix, index, count))

static void multiply_batch(Job *job, COCL_SPMM) {
    unsigned number = algorithm;
    require(job, number <= CUSPARSE_SPMM_CSR_ALG2 ||
                     (number >= CUSPARSE_SPMM_CSR_ALG3 && number <= CUSPARSE_SPMM_BSR_ALG1));
    int count = dense_batch_count(c);
    Factors given = FACTORS;
    unsigned kept = job->work.scratch_count;
    if (count > 1) {
        Sparse last = SPARSE_AT(op_a, a, count - 1);
        require_product(job, compute, last, DENSE_AT(op_b, b, count - 1),
                        DENSE_AT(AS_IT_IS, c, count - 1));
        require_entries(job, last);
        if (last.matrix.count) require_offsets(job, last);
    }
    for (int i = 0; i == 0 || (i < count && is_running(job)); i++) {
        multiply(job, given, SPARSE_AT(op_a, a, i), DENSE_AT(op_b, b, i), DENSE_AT(AS_IT_IS, c, i),
                 true);
        work_release(&job->work, kept);
    }
}

static void sample_batch(Job *job, COCL_SDDMM) {
    require(job, algorithm == CUSPARSE_SDDMM_ALG_DEFAULT);
    int count = sparse_batch_count(c);
    Factors given = FACTORS;
    unsigned kept = job->work.scratch_count;
    require_sample(job, compute, DENSE_AT(op_a, a, count - 1), DENSE_AT(op_b, b, count - 1),
                   SPARSE_AT(AS_IT_IS, c, count - 1));
    for (int i = 0; i < count && is_running(job); i++) {
        sample_product(job, given, DENSE_AT(op_a, a, i), DENSE_AT(op_b, b, i),
                       SPARSE_AT(AS_IT_IS, c, i));
        work_release(&job->work, kept);
    }
}

#define PRODUCT_ARGUMENTS job, handle, op_a, op_b, alpha, a, b, beta, c, compute, algorithm
cusparseStatus_t cusparseSpMM_bufferSize(COCL_SPMM, size_t *bytes) {
    ASK(multiply_batch(PRODUCT_ARGUMENTS));
}
cusparseStatus_t cusparseSpMM_preprocess(COCL_SPMM, void *buffer) {
    CHECK(multiply_batch(PRODUCT_ARGUMENTS));
}
cusparseStatus_t cusparseSpMM(COCL_SPMM, void *buffer) { RUN(multiply_batch(PRODUCT_ARGUMENTS)); }
cusparseStatus_t cusparseSDDMM_bufferSize(COCL_SDDMM, size_t *bytes) {
    ASK(sample_batch(PRODUCT_ARGUMENTS));
}
cusparseStatus_t cusparseSDDMM_preprocess(COCL_SDDMM, void *buffer) {
    CHECK(sample_batch(PRODUCT_ARGUMENTS));
}
cusparseStatus_t cusparseSDDMM(COCL_SDDMM, void *buffer) { RUN(sample_batch(PRODUCT_ARGUMENTS)); }

// Products of sparse matrices

#define OPERANDS SPARSE(op_a, a), SPARSE(op_b, b), sparse_from(job, c)
#define SPGEMM_PATTERN                                                                             \
    require(job, (unsigned)algorithm <= CUSPARSE_SPGEMM_ALG3),                                     \
        require_sparse_product(job, plan, OPERANDS)
#define SPGEMM                                                                                     \
    SPGEMM_PATTERN,                                                                                \
        support_types(job, sparse_from(job, a).matrix.type, sparse_from(job, b).matrix.type,       \
                      sparse_from(job, c).matrix.type, compute),                                   \
        support(job, sparse_from(job, a).matrix.type == sparse_from(job, b).matrix.type)
#define COUNT_TERMS count_terms(job, plan, SPARSE(op_a, a), SPARSE(op_b, b))
#define PLAN_PRODUCT set_entry_count(job, c, plan_product(job, plan, OPERANDS))
// The body of a step that is a query until it is given its buffer.
#define STEP(checks, step)                                                                         \
    if (!buffer) {                                                                                 \
        ASK(checks);                                                                               \
    }                                                                                              \
    RUN(checks, step)

cusparseStatus_t cusparseSpGEMM_workEstimation(COCL_SPGEMM, size_t *bytes, void *buffer) {
    STEP((SPGEMM), COUNT_TERMS);
}

cusparseStatus_t cusparseSpGEMM_estimateMemory(COCL_SPGEMM, float fraction, size_t *bytes,
                                               void *buffer, size_t *compute_bytes) {
    ASK(SPGEMM,
        require(job, algorithm != CUSPARSE_SPGEMM_ALG3 || (fraction > 0 && fraction <= 1)) &&
            compute_bytes && (*compute_bytes = BUFFER_BYTES));
}

cusparseStatus_t cusparseSpGEMM_compute(COCL_SPGEMM, size_t *bytes, void *buffer) {
    STEP((SPGEMM), PLAN_PRODUCT);
}

cusparseStatus_t cusparseSpGEMM_copy(COCL_SPGEMM) {
    RUN(SPGEMM, store_product(job, plan, (Factors[]){FACTORS}, OPERANDS, true));
}

cusparseStatus_t cusparseSpGEMMreuse_workEstimation(COCL_SPGEMM_PATTERN, size_t *bytes,
                                                    void *buffer) {
    STEP((SPGEMM_PATTERN), COUNT_TERMS);
}

cusparseStatus_t cusparseSpGEMMreuse_nnz(COCL_SPGEMM_PATTERN, size_t *bytes2, void *buffer2,
                                         size_t *bytes3, void *buffer3, size_t *bytes4,
                                         void *buffer4) {
    if (!buffer2) {
        CHECK(SPGEMM_PATTERN, require(job, bytes2 && bytes3 && bytes4) &&
                                  (*bytes2 = *bytes3 = *bytes4 = BUFFER_BYTES));
    }
    RUN(SPGEMM_PATTERN, PLAN_PRODUCT);
}

cusparseStatus_t cusparseSpGEMMreuse_copy(COCL_SPGEMM_PATTERN, size_t *bytes, void *buffer) {
    STEP((SPGEMM_PATTERN), store_product(job, plan, NULL, OPERANDS, true));
}

cusparseStatus_t cusparseSpGEMMreuse_compute(COCL_SPGEMM) {
    RUN(SPGEMM, store_product(job, plan, (Factors[]){FACTORS}, OPERANDS, false));
}

// Triangular systems

#define VECTOR_SYSTEM SPARSE(op, a), dense_vector_from(job, x), dense_vector_from(job, y)
#define MATRIX_SYSTEM                                                                              \
    SPARSE(op_a, a), dense_under(job, op_b, dense_from(job, b)), dense_from(job, c)
#define SYSTEM(operands) require(job, algorithm == 0), require_system(job, plan, compute, operands)
#define ANALYSE(op)                                                                                \
    analyse(job, plan, SPARSE(op, a)),                                                             \
        set_values(job, plan, sparse_from(job, a).matrix.values, false)
#define UPDATE require(job, (unsigned)part <= 1), set_values(job, plan, values, part)

cusparseStatus_t cusparseSpSV_bufferSize(COCL_SPSV, size_t *bytes) { ASK(SYSTEM(VECTOR_SYSTEM)); }
cusparseStatus_t cusparseSpSV_analysis(COCL_SPSV, void *buffer) {
    RUN(SYSTEM(VECTOR_SYSTEM), ANALYSE(op));
}
cusparseStatus_t cusparseSpSV_solve(COCL_SPSV) {
    RUN(SYSTEM(VECTOR_SYSTEM), solve(job, plan, alpha, VECTOR_SYSTEM));
}
cusparseStatus_t cusparseSpSV_updateMatrix(cusparseHandle_t handle, cusparseSpSVDescr_t plan,
                                           void *values, cusparseSpSVUpdate_t part) {
    RUN(UPDATE);
}

cusparseStatus_t cusparseSpSM_bufferSize(COCL_SPSM, size_t *bytes) { ASK(SYSTEM(MATRIX_SYSTEM)); }
cusparseStatus_t cusparseSpSM_analysis(COCL_SPSM, void *buffer) {
    RUN(SYSTEM(MATRIX_SYSTEM), ANALYSE(op_a));
}
cusparseStatus_t cusparseSpSM_solve(COCL_SPSM) {
    RUN(SYSTEM(MATRIX_SYSTEM), solve(job, plan, alpha, MATRIX_SYSTEM));
}
cusparseStatus_t cusparseSpSM_updateMatrix(cusparseHandle_t handle, cusparseSpSMDescr_t plan,
                                           void *values, cusparseSpSMUpdate_t part) {
    RUN(UPDATE);
}

// Conversions

#define TO_DENSE                                                                                   \
    require(job, algorithm == 0), make_dense(job, sparse_from(job, from), dense_from(job, to))
cusparseStatus_t cusparseSparseToDense_bufferSize(COCL_SPARSE_TO_DENSE, size_t *bytes) {
    ASK(TO_DENSE);
}
cusparseStatus_t cusparseSparseToDense(COCL_SPARSE_TO_DENSE, void *buffer) { RUN(TO_DENSE); }

#define TO_SPARSE(step)                                                                            \
    (require(job, algorithm == 0), step(job, dense_from(job, from), sparse_from(job, to)))
cusparseStatus_t cusparseDenseToSparse_bufferSize(COCL_DENSE_TO_SPARSE, size_t *bytes) {
    ASK(TO_SPARSE(count_sparse));
}
cusparseStatus_t cusparseDenseToSparse_analysis(COCL_DENSE_TO_SPARSE, void *buffer) {
    RUN(set_entry_count(job, to, TO_SPARSE(count_sparse)));
}
cusparseStatus_t cusparseDenseToSparse_convert(COCL_DENSE_TO_SPARSE, void *buffer) {
    RUN(TO_SPARSE(make_sparse));
}

#define CSR2CSC                                                                                    \
    require(job, algorithm == CUSPARSE_CSR2CSC_ALG1 || algorithm == CUSPARSE_CSR2CSC_ALG2),        \
        transpose(job, action, plain_csr(job, type, m, n, nnz, base, values, offsets, indices), 1, \
                  1, c_values, c_offsets, c_indices)
cusparseStatus_t cusparseCsr2cscEx2_bufferSize(COCL_CSR2CSC, size_t *bytes) { ASK(CSR2CSC); }
cusparseStatus_t cusparseCsr2cscEx2(COCL_CSR2CSC, void *buffer) { RUN(CSR2CSC); }

// NOLINTEND(misc-unused-parameters)
