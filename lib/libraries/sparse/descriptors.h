// Turns the descriptors that a program holds into operands. One that doesn't exist refuses the job.
#pragma once

#include "operands.h"

// Only products take a batch. The others refuse one.
Dense dense_vector_from(Job *job, cusparseConstDnVecDescr_t vector);
Dense dense_from(Job *job, cusparseConstDnMatDescr_t matrix);
Sparse sparse_vector_from(Job *job, cusparseConstSpVecDescr_t vector);
Sparse sparse_from(Job *job, cusparseConstSpMatDescr_t matrix);

// How many matrices a descriptor has, and one of a batch of `count`. A single one stands for all.
int dense_batch_count(cusparseConstDnMatDescr_t matrix);
int sparse_batch_count(cusparseConstSpMatDescr_t matrix);
Dense dense_in_batch(Job *job, cusparseConstDnMatDescr_t matrix, int index, int count);
Sparse sparse_in_batch(Job *job, cusparseConstSpMatDescr_t matrix, int index, int count);

// For a result whose size the library has found.
void set_entry_count(Job *job, cusparseSpMatDescr_t matrix, int count);

// A typed call's matrix.
Sparse typed_csr(Job *job, cudaDataType type, int rows, int columns, int count,
                 cusparseMatDescr_t traits, const void *values, const int *offsets,
                 const int *indices);
