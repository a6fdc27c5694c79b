// libcusolver, from the inside. An API function describes its arguments as a Problem, with one of
// the functions below, whatever its precision and its width of integers. solve (run.c) checks the
// problem, puts it in the handle's stream, finds its memory, and runs one of its two routines. The
// host's routine calls LAPACK on copies of the matrices. The device's, which only the
// factorisations have, is made of cuBLAS's routines.
//
// LAPACK ends the process when it is given a bad argument, so each description must find them all.
#pragma once

#include <cusolverDn.h>

#include "libraries/blas/blas.h"
#include "libraries/common/work.h"

typedef enum {
    READS = 1 << 0,
    WRITES = 1 << 1,
    CHANGES = READS | WRITES,
} Use;

// A matrix by columns, or a vector. In a batch, a step of 0 means that the members share one.
typedef struct {
    Matrix matrix;
    Use use;
} Operand;

// The host's copy of an operand, with no gaps. One that is not read starts as zeros.
typedef struct {
    void *data;
    int rows, columns, ld;
} HostMatrix;

enum { OPERANDS = 6 };

// What a host's routine works on: one member of the batch.
typedef struct {
    union {
        struct {
            HostMatrix a, b, c, d, e, info;
        };
        HostMatrix matrices[OPERANDS];
    };
    cudaDataType type;
    Index member;
    void *work; // enough for LAPACK's blocked routines, but not for those that divide and conquer
    int work_size;
} HostJob;

typedef struct Problem Problem;
// Returns LAPACK's info. After a negative one, nothing is written.
typedef int HostRoutine(const Problem *problem, HostJob *job);
typedef void DeviceRoutine(const Problem *problem, Work *work);

// Which eigenvalues are wanted: those in (above, up_to], or those from first to last, from 1.
typedef struct {
    cusolverEigRange_t kind;
    double above, up_to;
    Index first, last;
} Range;

// Plain data, so that a graph can keep it.
struct Problem {
    HostRoutine *host;
    DeviceRoutine *device;
    cudaDataType type;
    union {
        struct {
            Operand a, b, c, d, e, info; // one without rows or columns is absent
        };
        Operand operands[OPERANDS];
    };
    char fill, side, operation, diagonal, left_job, right_job; // as LAPACK spells them
    int option;
    Range range;
    bool keeps_padding; // the zeros that fill out a smaller member of a batch stay last
    bool is_batched, has_pointer_arrays;
    Index batch;
    bool is_invalid, is_unsupported;
    // Results for the host. A call that has one can't be captured.
    int *found;
    double *residuals;
};

// Running (run.c)

cusolverStatus_t solve(cusolverDnHandle_t handle, Problem problem);
// Answers a question about a problem's workspace. The arrays need not exist yet.
cusolverStatus_t measure(cusolverDnHandle_t handle, Problem problem, int *elements);
cusolverStatus_t measure_bytes(cusolverDnHandle_t handle, Problem problem, size_t *on_device,
                               size_t *on_host);
// Runs a part of a problem, from within a device's routine.
void solve_part(Work *work, const Problem *problem);
void run_blas(Work *work, Call call);
void copy_matrix(Work *work, Matrix to, Matrix from);
// Says in the problem's info that all went well.
void clear_info(const Problem *problem, Work *work);

// Describing (arguments.c)

static inline Index least(Index x, Index y) { return x < y ? x : y; }
static inline Index most(Index x, Index y) { return x > y ? x : y; }

Operand matrix_of(Use use, cudaDataType type, const void *pointer, Index rows, Index columns,
                  Index ld);
Operand vector_of(Use use, cudaDataType type, const void *pointer, Index count);
// 64-bit pivots are used through their low words.
typedef struct {
    const void *pointer;
    size_t width;
} Pivots;
#define PIVOTS(pointer) ((Pivots){pointer, sizeof *(pointer)})
Operand pivots_of(Use use, Pivots pivots, Index count);
Operand info_of(int *info);
// For a routine that can't fail, whose callers sometimes pass no info.
Operand optional_info_of(int *info);

// Each gives LAPACK's letter, or 0 for a value that is not valid.
char fill_letter(cublasFillMode_t fill);
char side_letter(cublasSideMode_t side);
char operation_letter(cublasOperation_t operation);
char vectors_letter(cusolverEigMode_t mode);

Matrix part_of(Matrix matrix, int row, int column, int rows, int columns);
Matrix scratch_of(Work *work, cudaDataType type, int rows, int columns);
// The problem, which is unsupported unless its arrays' types agree.
Problem typed(Problem problem, bool types_agree);
// A batch in which each operand follows the one before it.
Problem packed_batch(Problem problem, Index batch);
Problem pointer_batch(Problem problem, Index batch);

// LU (lu.c)

Problem lu_problem(cudaDataType type, Index m, Index n, const void *a, Index lda, Pivots pivots,
                   int *info);
Problem lu_solve_problem(cudaDataType type, cublasOperation_t op, Index n, Index sides,
                         const void *a, Index lda, Pivots pivots, const void *b, Index ldb,
                         int *info);
// x = a^-1 b, which leaves a and b as they are. The pivots are optional.
Problem system_problem(cudaDataType type, Index n, Index sides, const void *a, Index lda,
                       Pivots pivots, const void *b, Index ldb, void *x, Index ldx, int *info);
Problem exchange_problem(cudaDataType type, int n, void *a, int lda, int first, int last,
                         const int *pivots, int stride);

// Cholesky, and other work on a triangle (cholesky.c)

Problem cholesky_problem(cudaDataType type, cublasFillMode_t fill, Index n, const void *a,
                         Index lda, int *info);
Problem cholesky_solve_problem(cudaDataType type, cublasFillMode_t fill, Index n, Index sides,
                               const void *a, Index lda, const void *b, Index ldb, int *info);
Problem triangle_problem(HostRoutine *routine, cudaDataType type, cublasFillMode_t fill, Index n,
                         const void *a, Index lda, int *info);
HostRoutine invert_definite, square_triangle;
Problem triangular_inverse_problem(cudaDataType type, cublasFillMode_t fill,
                                   cublasDiagType_t diagonal, Index n, void *a, Index lda,
                                   int *info);

// Symmetric matrices that may be indefinite (indefinite.c)

Problem indefinite_problem(cudaDataType type, cublasFillMode_t fill, Index n, const void *a,
                           Index lda, Pivots pivots, int *info);
Problem indefinite_inverse_problem(cudaDataType type, cublasFillMode_t fill, Index n, const void *a,
                                   Index lda, Pivots pivots, int *info);
Problem indefinite_solve_problem(cudaDataType type, cublasFillMode_t fill, Index n, Index sides,
                                 const void *a, Index lda, Pivots pivots, void *b, Index ldb,
                                 int *info);

// QR (qr.c)

Problem qr_problem(cudaDataType type, Index m, Index n, const void *a, Index lda, const void *tau,
                   int *info);
Problem q_problem(cudaDataType type, int m, int n, int k, const void *a, int lda, const void *tau,
                  int *info);
Problem q_product_problem(cudaDataType type, cublasSideMode_t side, cublasOperation_t op, int m,
                          int n, int k, const void *a, int lda, const void *tau, const void *c,
                          int ldc, int *info);
Problem block_reflector_problem(cudaDataType type, cusolverDirectMode_t direction,
                                cusolverStorevMode_t storage, Index n, Index k, const void *v,
                                Index ldv, const void *tau, void *t, Index ldt);
Problem least_squares_problem(cudaDataType type, Index m, Index n, Index sides, const void *a,
                              Index lda, const void *b, Index ldb, void *x, Index ldx, int *info);

// Reductions to two and three diagonals (reductions.c)

Problem bidiagonal_problem(cudaDataType type, int m, int n, void *a, int lda, void *d, void *e,
                           void *left_tau, void *right_tau, int *info);
Problem bidiagonal_q_problem(cudaDataType type, cublasSideMode_t side, int m, int n, int k,
                             const void *a, int lda, const void *tau, int *info);
Problem tridiagonal_problem(cudaDataType type, cublasFillMode_t fill, int n, const void *a, int lda,
                            const void *d, const void *e, const void *tau, int *info);
Problem tridiagonal_q_problem(cudaDataType type, cublasFillMode_t fill, int n, const void *a,
                              int lda, const void *tau, int *info);
Problem tridiagonal_product_problem(cudaDataType type, cublasSideMode_t side, cublasFillMode_t fill,
                                    cublasOperation_t op, int m, int n, const void *a, int lda,
                                    const void *tau, const void *c, int ldc, int *info);

// Eigenvalues (eigen.c)

Problem eigen_problem(cudaDataType type, cusolverEigMode_t mode, cublasFillMode_t fill, Index n,
                      const void *a, Index lda, const void *w, int *info);
// The same for a pair of matrices, of which b is positive definite.
Problem generalised(Problem problem, cusolverEigType_t kind, const void *b, int ldb);
Problem ranged(Problem problem, Range range, int *found);
Problem general_eigen_problem(cudaDataType type, cusolverEigMode_t left_mode,
                              cusolverEigMode_t right_mode, Index n, const void *a, Index lda,
                              cudaDataType w_type, const void *w, const void *left, Index left_ld,
                              const void *right, Index right_ld, int *info);

// Singular values (svd.c)

// As LAPACK's gesvd, whose right vectors are rows.
Problem svd_problem(cudaDataType type, signed char left_job, signed char right_job, Index m,
                    Index n, const void *a, Index lda, const void *s, const void *u, Index ldu,
                    const void *vt, Index ldvt, int *info);
// The largest `rank` values, with so many left and right vectors, both as columns.
typedef struct {
    Index rank, lefts, rights;
    bool is_invalid;
} Wanted;
Wanted whole_svd(cusolverEigMode_t mode, bool is_thin, Index m, Index n);
Wanted leading_svd(char left_job, char right_job, Index rank);
Problem column_svd_problem(cudaDataType type, Wanted wanted, Index m, Index n, const void *a,
                           Index lda, const void *s, const void *u, Index ldu, const void *v,
                           Index ldv, int *info);
Problem strided_svd(Problem problem, Index a_step, Index s_step, Index u_step, Index v_step,
                    Index batch);

// Handles (handles.c)

struct cusolverDnContext {
    cudaStream_t stream;
    cusolverDeterministicMode_t determinism;
};
bool is_dense_handle(cusolverDnHandle_t handle);
// The problem, for a function that takes the settings of Jacobi's method, which get its residual.
Problem with_jacobi(Problem problem, void *settings);
// The same for the settings of the 64-bit functions, which may be null.
Problem with_parameters(Problem problem, cusolverDnParams_t parameters);
