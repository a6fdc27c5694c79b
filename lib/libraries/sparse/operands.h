// The operands of cuSPARSE's operations. A descriptor and a typed call's run of parameters both
// become one of these, so each operation is written once. If the job is refused on the way, the
// operand is still safe to pass on.
#pragma once

#include "job.h"

#define AS_IT_IS CUSPARSE_OPERATION_NON_TRANSPOSE

// Numbers

// In bytes, or 0 for a type that the library doesn't know.
int size_of(cudaDataType type);
// The precision in which kernels compute for a type, and the type of that precision.
Precision precision_of(cudaDataType type);
cudaDataType wide_type(cudaDataType type);
// Refuses types that don't go together in c = a * b.
void support_types(Job *job, cudaDataType a, cudaDataType b, cudaDataType c, cudaDataType compute);

Scalar constant(cudaDataType type, double value);
Scalar host_scalar(cudaDataType type, const void *number);
// From where the handle's pointer mode says that it is.
Scalar scalar(Job *job, cudaDataType type, const void *number);

typedef struct {
    cudaDataType compute;
    Scalar alpha, beta;
} Factors;
Factors factors(Job *job, cudaDataType compute, const void *alpha, const void *beta);
// 1 and 0.
Factors plain_factors(cudaDataType compute);

// Dense matrices

// A count of rows, columns or entries as an int, or 0 if that refuses the job.
int item_count(Job *job, int64_t count);

Dense dense_matrix(Job *job, cudaDataType type, const void *data, int64_t rows, int64_t columns,
                   int64_t ld, cusparseOrder_t order);
Dense dense_vector(Job *job, cudaDataType type, const void *data, int64_t size);
Dense transposed(Dense matrix);
Dense dense_under(Job *job, cusparseOperation_t op, Dense matrix);
// The matrix, stored by columns, whose image under `op` has these sizes; under `op`.
Dense dense_operand(Job *job, cudaDataType type, cusparseOperation_t op, const void *data,
                    int64_t rows, int64_t columns, int ld);
void require_dense(Job *job, Dense matrix);

// to = factor * from. The factor is in the precision of `to`.
void copy_scaled(Job *job, Dense to, Scalar factor, Dense from);
void copy_dense(Job *job, Dense to, Dense from);
// Scratch memory for a matrix that is stored by rows, each padded to a multiple of `unit` elements.
Dense scratch_dense(Job *job, cudaDataType type, int rows, int columns, int unit);
// A copy of that kind, in the precision of `compute`.
Dense packed(Job *job, cudaDataType compute, Dense matrix, int unit);
// The matrix itself if kernels can compute with its numbers, or else a packed copy. `narrow` puts
// such a copy back.
Dense widened(Job *job, cudaDataType compute, Dense matrix);
void narrow(Job *job, Dense matrix, Dense wide);

// Sparse matrices

// A matrix as the program has it, whose indices may have 64 bits. A vector is one compressed row
// with no offsets.
typedef struct {
    Matrix matrix;
    bool has_wide_offsets, has_wide_indices;
    bool is_upper, is_unit; // for triangular systems
    bool is_triangular;     // a typed call says so, and arithmetic must not use the rest
} Sparse;

static inline int height_of(Matrix a) { return a.is_transposed ? a.columns : a.rows; }
static inline int width_of(Matrix a) { return a.is_transposed ? a.rows : a.columns; }
static inline Dense values_of(Matrix a) {
    return (Dense){.data = a.values, .row_step = 1, .rows = a.count, .columns = 1, .type = a.type};
}
// How many numbers are in its `offsets`, and in its `indices`.
int offset_count(Matrix a);
int index_count(Matrix a);

Sparse plain_csr(Job *job, cudaDataType type, int64_t rows, int64_t columns, int64_t count,
                 cusparseIndexBase_t base, const void *values, const void *offsets,
                 const void *indices);
Sparse sparse_vector(Job *job, cudaDataType type, int64_t size, int64_t count,
                     cusparseIndexBase_t base, const void *values, const void *indices);
// Takes each entry of a compressed matrix to be a block.
Sparse in_blocks(Job *job, Sparse a, int64_t height, int64_t width, bool by_columns);
Sparse sparse_under(Job *job, cusparseOperation_t op, Sparse a);
// Reads the count of entries from the offsets, for a call that isn't told it. This waits.
Sparse counted(Job *job, Sparse a);

// Checks that the arrays can be reached, and gives the matrix with indices that are ints. The first
// leaves out the values, and the second is for a vector.
Matrix pattern_of(Job *job, Sparse a);
Matrix vector_of(Job *job, Sparse x);
Matrix matrix_of(Job *job, Sparse a);
void require_offsets(Job *job, Sparse a);
void require_indices(Job *job, Sparse a);
void require_entries(Job *job, Sparse a); // its indices and values

// Write a result's arrays from ints that count from 0. `limit` may point to a smaller count.
void store_offsets(Job *job, Sparse to, const int *offsets);
void store_indices(Job *job, Sparse to, const int *indices, int count, const int *limit);
