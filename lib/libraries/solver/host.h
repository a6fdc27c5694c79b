// What the host's routines share: calling LAPACK in any precision, and reading their matrices.
#pragma once

#include <complex.h>
#include <lapacke.h>
#undef I

#include "solver.h"

// These call the function for the job's precision, and rely on its arrays being void pointers.
#define LAPACK_REAL(job, name, ...)                                                                \
    ((job)->type == CUDA_R_32F ? LAPACKE_s##name(LAPACK_COL_MAJOR, __VA_ARGS__)                    \
                               : LAPACKE_d##name(LAPACK_COL_MAJOR, __VA_ARGS__))
#define LAPACK_COMPLEX(job, name, ...)                                                             \
    ((job)->type == CUDA_C_32F ? LAPACKE_c##name(LAPACK_COL_MAJOR, __VA_ARGS__)                    \
                               : LAPACKE_z##name(LAPACK_COL_MAJOR, __VA_ARGS__))
// For a routine whose complex form has another name.
#define LAPACK_PAIR(job, real_name, complex_name, ...)                                             \
    (is_complex((job)->type) ? LAPACK_COMPLEX(job, complex_name, __VA_ARGS__)                      \
                             : LAPACK_REAL(job, real_name, __VA_ARGS__))
#define LAPACK(job, name, ...) LAPACK_PAIR(job, name, name, __VA_ARGS__)

#define ARRAY(matrix) (matrix).data, (matrix).ld
#define WORKSPACE(job) (job)->work, (job)->work_size

// What a routine returns when it finds a bad value in an array, or runs out of memory.
enum { BAD_VALUE = -1, NO_MEMORY = LAPACK_WORK_MEMORY_ERROR };
// Above this order, the workspace of dividing and conquering has more elements than an int counts.
#define LARGEST_SPECTRUM 20000

// Zeros, for the caller to free. Its data is NULL if memory ran out.
HostMatrix host_matrix(cudaDataType type, int rows, int columns);
void *cell(cudaDataType type, HostMatrix matrix, Index row, Index column);
// Copies as much of `from` as fits.
void copy_corner(cudaDataType type, HostMatrix to, HostMatrix from);
// Of the triangle 'L' or 'U', or with 0 of the whole.
bool is_finite(cudaDataType type, HostMatrix matrix, char fill);
// Fills every matrix that the problem writes with NaNs, and gives an info above 0. LAPACK's
// iterations can end the process if they meet a number that is not finite.
int give_up(const Problem *problem, HostJob *job);
// How far a matrix's Frobenius norm is from that of its eigenvalues or singular values.
double lost_norm(cudaDataType type, double norm, HostMatrix values);
