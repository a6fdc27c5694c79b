// cuSPARSE's operations, which generic.c and typed.c both call. Each checks its operands, and
// then works in the job's stream.
#pragma once

#include "operands.h"

// products.c: c = alpha * a * b + beta * c

// With `is_repeatable`, no sum is made by atomics, whose order varies.
void multiply(Job *job, Factors factors, Sparse a, Dense b, Dense c, bool is_repeatable);
// The same for operands that have been checked.
void multiply_checked(Job *job, Factors factors, Matrix a, Dense b, Dense c, bool is_repeatable);
void require_product(Job *job, cudaDataType compute, Sparse a, Dense b, Dense c);
void multiply_masked(Job *job, Factors factors, cusparseOperation_t op, Sparse a, RowMask mask,
                     const void *x, void *y);
// Only at c's entries.
void sample_product(Job *job, Factors factors, Dense a, Dense b, Sparse c);
void require_sample(Job *job, cudaDataType compute, Dense a, Dense b, Sparse c);

// vectors.c

typedef enum { GATHER, GATHER_AND_ZERO, SCATTER } Exchange;
void exchange_vector(Job *job, Exchange exchange, Sparse x, Dense y);
// y = alpha * x + beta * y, where `beta` may be null for 1.
void add_vector(Job *job, const void *alpha, Sparse x, const void *beta, Dense y);
void rotate(Job *job, const void *c, const void *s, Sparse x, Dense y);
void dot(Job *job, bool conjugates, Sparse x, Dense y, cudaDataType compute, void *result);
// y = alpha * op(a) * x + beta * y
void multiply_sparse_vector(Job *job, Factors factors, cusparseOperation_t op, Dense a, Sparse x,
                            void *y);

// sums.c. The functions that count write only the offsets of `c`, and `total` unless it is null.

void add_matrices(Job *job, Factors factors, Sparse a, Sparse b, Sparse c);
void count_sum(Job *job, Sparse a, Sparse b, Sparse c, int *total);
void multiply_at_once(Job *job, Sparse a, Sparse b, Sparse c);
void count_product(Job *job, Sparse a, Sparse b, Sparse c, int *total);

// The steps of cusparseSpGEMM. `plan_product` gives the number of c's entries.
void require_sparse_product(Job *job, cusparseSpGEMMDescr_t plan, Sparse a, Sparse b, Sparse c);
void count_terms(Job *job, cusparseSpGEMMDescr_t plan, Sparse a, Sparse b);
int plan_product(Job *job, cusparseSpGEMMDescr_t plan, Sparse a, Sparse b, Sparse c);
// Writes c's pattern if `with_pattern`, and its values unless `factors` is null.
void store_product(Job *job, cusparseSpGEMMDescr_t plan, const Factors *factors, Sparse a, Sparse b,
                   Sparse c, bool with_pattern);

// conversions.c

void make_dense(Job *job, Sparse from, Dense to);
// Writes the offsets of `to`, if it is compressed and has them, and gives its number of entries.
int count_sparse(Job *job, Dense from, Sparse to);
void make_sparse(Job *job, Dense from, Sparse to);
void count_nonzeros(Job *job, cusparseDirection_t direction, Dense from, int *counts, int *total);
// Keep the entries whose size is above a tolerance in the host's memory.
void count_large(Job *job, Sparse a, const void *tolerance, int *counts, int *total);
void keep_large(Job *job, Sparse a, const void *tolerance, Sparse c);
// Each value is a block of `height` by `width` numbers, which is moved whole.
void transpose(Job *job, cusparseAction_t action, Sparse a, int height, int width, void *values,
               int *offsets, int *indices);
// Give a matrix the blocks of `c`, whose own sizes are not used: its offsets, its pattern, or all.
typedef enum { OFFSETS_ONLY, PATTERN_ONLY, WITH_VALUES } Extent;
void reblock(Job *job, Sparse a, Sparse c, Extent extent, int *total);

// sorting.c

void expand_offsets(Job *job, Sparse a, int *rows);
void compress_offsets(Job *job, const int *rows, int count, Sparse c);
// Each also permutes `order`, unless that is null.
void sort_indices(Job *job, Sparse a, int *order);
void sort_coordinates(Job *job, int height, int width, int count, int *rows, int *columns,
                      int *order);
void sort_rows(Job *job, csru2csrInfo_t info, Sparse a);
void unsort_rows(Job *job, csru2csrInfo_t info, Sparse a);

// triangles.c. An `object` is any of the plans that hold the analysis of a square matrix.

void require_system(Job *job, void *object, cudaDataType compute, Sparse a, Dense b, Dense x);
void analyse(Job *job, void *object, Sparse a);
// Gives the plan its own copy of the matrix's values, or only of its diagonal's.
void set_values(Job *job, void *object, const void *values, bool are_diagonal);
// x = alpha * inverse(a) * b, with the plan's values.
void solve(Job *job, void *object, const void *alpha, Sparse a, Dense b, Dense x);
// The same with the values that `a` has now.
void solve_afresh(Job *job, void *object, const void *alpha, Sparse a, Dense b, Dense x);
int analysed_count(Job *job, void *object);

typedef enum { FACTOR_LU, FACTOR_CHOLESKY } Factorisation;
void analyse_factors(Job *job, void *object, Sparse a);
void set_boost(Job *job, void *object, int is_on, const double *tolerance, cudaDataType type,
               const void *boost);
void factorise(Job *job, void *object, Factorisation kind, Sparse a);

// bands.c

void solve_bands(Job *job, Bands bands, bool needs_pivots);
