// cuSPARSE's typed calls. Macros turn a call's parameters, by their usual names, into operands.
// routines.h and removed_routines.h then define the calls of each precision.
#include "descriptors.h"
#include "operations.h"
#include "patterns.h"

// Buffers, and policies for solving, change nothing.
// NOLINTBEGIN(misc-unused-parameters)
#pragma GCC diagnostic ignored "-Wunused-parameter"

#define TYPE                                                                                       \
    _Generic((COCL_T){0}, float                                                                    \
             : CUDA_R_32F, double                                                                  \
             : CUDA_R_64F, cuComplex                                                               \
             : CUDA_C_32F, cuDoubleComplex                                                         \
             : CUDA_C_64F)
#define FACTORS factors(job, TYPE, alpha, beta)

#define DENSE(data, rows, columns, ld) OPERAND(AS_IT_IS, data, rows, columns, ld)
#define OPERAND(op, data, rows, columns, ld) dense_operand(job, TYPE, op, data, rows, columns, ld)
#define VECTOR_OF(data, size) dense_vector(job, TYPE, data, size)
#define SPARSE_VECTOR(size) sparse_vector(job, TYPE, size, nnz, base, x, indices)
// The old calls on vectors aren't told the dense one's size, which is at least this.
#define UNKNOWN_SIZE (nnz > 0)

#define CSR(a, rows, columns, count)                                                               \
    typed_csr(job, TYPE, rows, columns, count, a, a##_values, a##_offsets, a##_indices)
#define BSR(a, rows, columns, count)                                                               \
    blocks(job, direction, CSR(a, rows, columns, count), block, block)
#define GENERAL_BSR(a, rows, columns, height, width)                                               \
    blocks(job, direction, CSR(a, rows, columns, 0), height, width)
// A matrix with no values, and a result that has only its offsets so far.
#define PATTERN(a, rows, columns, count)                                                           \
    typed_csr(job, CUDA_R_32F, rows, columns, count, a, NULL, a##_offsets, a##_indices)
#define OFFSETS(c, rows, columns)                                                                  \
    typed_csr(job, CUDA_R_32F, rows, columns, 0, c, NULL, c##_offsets, NULL)
// An operand of csrgemm, whose sizes are given as they are after its operation.
#define FACTOR(MAKE, a, rows, columns)                                                             \
    sparse_under(job, op_##a,                                                                      \
                 MAKE(a, op_##a ? (columns) : (rows), op_##a ? (rows) : (columns), a##_nnz))

#define BANDS(lowest, highest, reach, x, are_shared)                                               \
    (Bands) { {lowest, lower, middle, upper, highest}, x, reach, are_shared }
#define SHARED_BANDS BANDS(NULL, NULL, 1, DENSE(x, m, n, ld), true)
#define STRIDED_BANDS BANDS(NULL, NULL, 1, DENSE(x, m, n, ld), false)
#define INTERLEAVED_BANDS(reach, lowest, highest)                                                  \
    BANDS(lowest, highest, reach, transposed(DENSE(x, n, m, n)), false)

static Sparse blocks(Job *job, cusparseDirection_t direction, Sparse a, int height, int width) {
    require(job, (unsigned)direction <= CUSPARSE_DIRECTION_COLUMN);
    return in_blocks(job, a, height, width, direction == CUSPARSE_DIRECTION_COLUMN);
}

static void multiply_arrays(Job *job, Factors factors, cusparseOperation_t op, Sparse a,
                            const void *x, void *y) {
    a = sparse_under(job, op, a);
    multiply(job, factors, a, dense_vector(job, factors.compute, x, width_of(a.matrix)),
             dense_vector(job, factors.compute, y, height_of(a.matrix)), false);
}

static void multiply_columns(Job *job, Factors factors, cusparseOperation_t op_a, Sparse a,
                             cusparseOperation_t op_b, int n, const void *b, int ldb, void *c,
                             int ldc) {
    a = sparse_under(job, op_a, a);
    multiply(job, factors, a,
             dense_operand(job, factors.compute, op_b, b, width_of(a.matrix), n, ldb),
             dense_operand(job, factors.compute, AS_IT_IS, c, height_of(a.matrix), n, ldc), false);
}

static void make_sparse_at_once(Job *job, Dense from, Sparse to) {
    Sparse uncounted = to;
    uncounted.matrix.offsets = NULL;
    to.matrix.count = count_sparse(job, from, uncounted);
    make_sparse(job, from, to);
}

#define COCL_SPARSE_TEMPLATE "libraries/sparse/routines.h"
#include <detail/cusparse_precisions.h>
#define COCL_SPARSE_TEMPLATE "libraries/sparse/removed_routines.h"
#include <detail/cusparse_precisions.h>

#define DEFINE_ROTATION(name, Number, type)                                                        \
    cusparseStatus_t name(cusparseHandle_t handle, int nnz, Number *x, const int *indices,         \
                          Number *y, const Number *c, const Number *s, cusparseIndexBase_t base) { \
        RUN(rotate(job, c, s, sparse_vector(job, type, UNKNOWN_SIZE, nnz, base, x, indices),       \
                   dense_vector(job, type, y, UNKNOWN_SIZE)));                                     \
    }
DEFINE_ROTATION(cusparseSroti, float, CUDA_R_32F)
DEFINE_ROTATION(cusparseDroti, double, CUDA_R_64F)

// The calls that touch only indices

cusparseStatus_t cusparseXcsr2coo(cusparseHandle_t handle, const int *offsets, int nnz, int m,
                                  int *rows, cusparseIndexBase_t base) {
    RUN(expand_offsets(job, plain_csr(job, CUDA_R_32F, m, 1, nnz, base, NULL, offsets, NULL),
                       rows));
}

cusparseStatus_t cusparseXcoo2csr(cusparseHandle_t handle, const int *rows, int nnz, int m,
                                  int *offsets, cusparseIndexBase_t base) {
    RUN(compress_offsets(job, rows, nnz,
                         plain_csr(job, CUDA_R_32F, m, 1, 0, base, NULL, offsets, NULL)));
}

cusparseStatus_t cusparseCreateIdentityPermutation(cusparseHandle_t handle, int n, int *order) {
    RUN(require_array(job, order, (size_t)item_count(job, n), sizeof *order),
        map(job, (MapTask){.to = order, .count = n, .step = 1}));
}

#define SORT_SIZES require(job, m >= 0 && n >= 0 && nnz >= 0)

cusparseStatus_t cusparseXcsrsort_bufferSizeExt(COCL_SPARSE_SORT, const int *offsets,
                                                const int *indices, size_t *bytes) {
    ASK(SORT_SIZES);
}

cusparseStatus_t cusparseXcscsort_bufferSizeExt(COCL_SPARSE_SORT, const int *offsets,
                                                const int *indices, size_t *bytes) {
    ASK(SORT_SIZES);
}

cusparseStatus_t cusparseXcoosort_bufferSizeExt(COCL_SPARSE_SORT, const int *rows,
                                                const int *columns, size_t *bytes) {
    ASK(SORT_SIZES);
}

cusparseStatus_t cusparseXcsrsort(COCL_SPARSE_SORT, cusparseMatDescr_t a, const int *a_offsets,
                                  int *a_indices, int *order, void *buffer) {
    RUN(sort_indices(job, PATTERN(a, m, n, nnz), order));
}

cusparseStatus_t cusparseXcscsort(COCL_SPARSE_SORT, cusparseMatDescr_t a, const int *a_offsets,
                                  int *a_indices, int *order, void *buffer) {
    RUN(sort_indices(job, PATTERN(a, n, m, nnz), order));
}

cusparseStatus_t cusparseXcoosortByRow(COCL_SPARSE_SORT, int *rows, int *columns, int *order,
                                       void *buffer) {
    RUN(sort_coordinates(job, m, n, nnz, rows, columns, order));
}

cusparseStatus_t cusparseXcoosortByColumn(COCL_SPARSE_SORT, int *rows, int *columns, int *order,
                                          void *buffer) {
    RUN(sort_coordinates(job, n, m, nnz, columns, rows, order));
}

cusparseStatus_t cusparseXcsrgeam2Nnz(cusparseHandle_t handle, int m, int n,
                                      COCL_COUNTED_PATTERN(a), COCL_COUNTED_PATTERN(b),
                                      cusparseMatDescr_t c, int *c_offsets, int *total,
                                      void *buffer) {
    return cusparseXcsrgeamNnz(handle, m, n, a, a_nnz, a_offsets, a_indices, b, b_nnz, b_offsets,
                               b_indices, c, c_offsets, total);
}

cusparseStatus_t cusparseXcsrgeamNnz(cusparseHandle_t handle, int m, int n, COCL_COUNTED_PATTERN(a),
                                     COCL_COUNTED_PATTERN(b), cusparseMatDescr_t c, int *c_offsets,
                                     int *total) {
    RUN(count_sum(job, PATTERN(a, m, n, a_nnz), PATTERN(b, m, n, b_nnz), OFFSETS(c, m, n), total));
}

cusparseStatus_t cusparseXcsrgemmNnz(COCL_SPARSE_TWO_OPERANDS, int m, int n, int k,
                                     COCL_COUNTED_PATTERN(a), COCL_COUNTED_PATTERN(b),
                                     cusparseMatDescr_t c, int *c_offsets, int *total) {
    RUN(count_product(job, FACTOR(PATTERN, a, m, k), FACTOR(PATTERN, b, k, n), OFFSETS(c, m, n),
                      total));
}

cusparseStatus_t cusparseXgebsr2gebsrNnz(COCL_SPARSE_BLOCKS, int m, int n, int nnz,
                                         COCL_CSR_PATTERN(a), int height, int width,
                                         cusparseMatDescr_t c, int *c_offsets, int c_height,
                                         int c_width, int *total, void *buffer) {
    RUN(reblock(job, blocks(job, direction, PATTERN(a, m, n, 0), height, width),
                blocks(job, direction, OFFSETS(c, 0, 0), c_height, c_width), OFFSETS_ONLY, total));
}

cusparseStatus_t cusparseXcsr2gebsrNnz(COCL_SPARSE_BLOCKS, int m, int n, COCL_CSR_PATTERN(a),
                                       cusparseMatDescr_t c, int *c_offsets, int c_height,
                                       int c_width, int *total, void *buffer) {
    return cusparseXgebsr2gebsrNnz(handle, direction, m, n, 0, a, a_offsets, a_indices, 1, 1, c,
                                   c_offsets, c_height, c_width, total, buffer);
}

cusparseStatus_t cusparseXcsr2bsrNnz(COCL_SPARSE_BLOCKS, int m, int n, COCL_CSR_PATTERN(a),
                                     int block, cusparseMatDescr_t c, int *c_offsets, int *total) {
    return cusparseXcsr2gebsrNnz(handle, direction, m, n, a, a_offsets, a_indices, c, c_offsets,
                                 block, block, total, NULL);
}

cusparseStatus_t cusparseXgebsr2csr(COCL_SPARSE_BLOCKS, int m, int n, COCL_CSR_PATTERN(a),
                                    int height, int width, cusparseMatDescr_t c, int *c_offsets,
                                    int *c_indices) {
    RUN(reblock(job, blocks(job, direction, PATTERN(a, m, n, 0), height, width),
                PATTERN(c, 0, 0, 0), PATTERN_ONLY, NULL));
}

// NOLINTEND(misc-unused-parameters)
