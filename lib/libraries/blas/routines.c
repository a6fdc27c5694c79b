// Defines cuBLAS's classic functions, such as cublasSgemm. Helpers here describe each kind of
// routine as a Call (blas.h), and routines.h is included once for each precision and width.
#include "blas.h"

static Index count_of(Index n) { return n < 0 ? 0 : n; }

// Routines of one vector do nothing unless its stride is positive.
static Matrix forward_vector(cudaDataType type, const void *x, Index n, Index stride) {
    return vector(type, x, stride > 0 ? count_of(n) : 0, stride);
}

Call elementwise_call(BlasKernel kernel, cudaDataType type, Index n, const void *x, Index incx,
                      void *y, Index incy) {
    return (Call){.routine = run_elementwise,
                  .option = (int)kernel,
                  .precision = type,
                  .a = vector(type, x, count_of(n), incx),
                  .c = vector(type, y, count_of(n), incy),
                  .writes_a = kernel == KERNEL_swap};
}

Call rotation_call(BlasKernel kernel, cudaDataType type, Index n, void *x, Index incx, void *y,
                   Index incy, Scalar alpha, Scalar beta) {
    Call call = elementwise_call(kernel, type, n, x, incx, y, incy);
    call.alpha = alpha;
    call.beta = beta;
    call.writes_a = true;
    return call;
}

Call axpy_call(cudaDataType type, Index n, Scalar alpha, const void *x, Index incx, void *y,
               Index incy) {
    Call call = elementwise_call(KERNEL_axpy, type, n, x, incx, y, incy);
    call.alpha = alpha;
    return call;
}

Call scale_call(cudaDataType type, Index n, Scalar alpha, void *x, Index incx) {
    return (Call){.routine = run_elementwise,
                  .option = KERNEL_scale,
                  .precision = type,
                  .c = forward_vector(type, x, n, incx),
                  .alpha = alpha};
}

Call dot_call(cudaDataType type, Index n, const void *x, Index incx, const void *y, Index incy,
              bool conjugate, Scalar result) {
    Call call = {.routine = run_reduction,
                 .option = DOT,
                 .precision = type,
                 .a = vector(type, x, count_of(n), incx),
                 .b = vector(type, y, count_of(n), incy),
                 .c = vector(result.type, result.pointer, 1, 1)};
    if (conjugate) call.a.view.flags = VIEW_CONJUGATED;
    return call;
}

Call reduction_call(int kind, cudaDataType type, Index n, const void *x, Index incx,
                    Scalar result) {
    return (Call){.routine = run_reduction,
                  .option = kind,
                  .precision = type,
                  .a = forward_vector(type, x, n, incx),
                  .c = vector(result.type, result.pointer, 1, 1)};
}

static Call combination(Routine *routine, cudaDataType precision, Scalar alpha, Matrix a, Matrix b,
                        Scalar beta, Matrix c) {
    return (Call){.routine = routine,
                  .precision = precision,
                  .a = a,
                  .b = b,
                  .c = c,
                  .alpha = alpha,
                  .beta = beta};
}

Call gemm_call(cudaDataType precision, Scalar alpha, Matrix a, Matrix b, Scalar beta, Matrix c) {
    return combination(run_product, precision, alpha, a, b, beta, c);
}

Call strided_call(Call call, long long a_step, long long b_step, long long c_step, Index batch) {
    call.a.view.batch_step = a_step;
    call.b.view.batch_step = b_step;
    call.c.view.batch_step = c_step;
    call.is_batched = true;
    call.batch = batch;
    return call;
}

Call pointer_array_call(Call call, Index batch) {
    call.has_pointer_arrays = call.is_batched = true;
    call.batch = batch;
    return call;
}

static Matrix level2_vector(cudaDataType type, const void *x, Index n, Index stride) {
    Matrix matrix = vector(type, x, n, stride);
    matrix.invalid |= stride == 0;
    return matrix;
}

// Unlike gemm, these leave y alone when the matrix is empty.
Call vector_product(Scalar alpha, Matrix a, const void *x, Index incx, Scalar beta, void *y,
                    Index incy) {
    return gemm_call(a.type, alpha, a, level2_vector(a.type, x, a.view.columns, incx), beta,
                     level2_vector(a.type, y, a.view.columns ? a.view.rows : 0, incy));
}

static Call triangular_call(Routine *routine, Matrix a, cublasOperation_t op,
                            cublasDiagType_t diagonal, void *x, Index incx) {
    Matrix both = level2_vector(a.type, x, a.view.rows, incx);
    return (Call){.routine = routine,
                  .precision = a.type,
                  .a = apply_diagonal(apply_operation(a, op), diagonal),
                  .b = both,
                  .c = both};
}

static Call vector_update(Scalar alpha, const void *x, Index incx, const void *y, Index incy,
                          Matrix a, int option) {
    return (Call){.routine = run_vector_update,
                  .option = option,
                  .precision = a.type,
                  .a = level2_vector(a.type, x, a.view.rows, incx),
                  .b = level2_vector(a.type, y, a.view.columns, incy),
                  .c = a,
                  .alpha = alpha};
}

// A complex update transposes only in the way that keeps its symmetry.
static Call matrix_update(Scalar alpha, cublasOperation_t op, Matrix a, Matrix b, Scalar beta,
                          Matrix c, int option) {
    c.invalid |= type_info(c.type)->is_complex &&
                 op == (option & UPDATE_CONJUGATES ? CUBLAS_OP_T : CUBLAS_OP_C);
    Call call = combination(run_matrix_update, c.type, alpha, a, b, beta, c);
    call.option = option;
    return call;
}

// A product with its square matrix on the right is computed as its transpose.
Call on_side(cublasSideMode_t side, Call call) {
    call.c.invalid |= (unsigned)side > CUBLAS_SIDE_RIGHT;
    if (side == CUBLAS_SIDE_LEFT) return call;
    call.a.view = transposed_view(call.a.view);
    call.b.view = transposed_view(call.b.view);
    call.c.view = transposed_view(call.c.view);
    return call;
}

Call sum_call(Scalar alpha, Matrix a, Scalar beta, Matrix b, Matrix c) {
    // In place, each element must stay where it is.
    const Matrix *terms[] = {&a, &b};
    for (int i = 0; i < 2; i++)
        c.invalid |= terms[i]->pointer == c.pointer && c.view.rows * (Index)c.view.columns > 1 &&
                     (terms[i]->view.row_step != c.view.row_step ||
                      terms[i]->view.column_step != c.view.column_step);
    return combination(run_sum, c.type, alpha, a, b, beta, c);
}

// The vector is seen as a matrix that repeats it in every column, or in every row.
static Call diagonal_product(cublasSideMode_t side, Matrix a, const void *x, Index incx, Matrix c) {
    Matrix factors =
        vector(c.type, x, side == CUBLAS_SIDE_LEFT ? c.view.rows : c.view.columns, incx);
    factors.view.column_step = 0;
    factors.invalid |= (unsigned)side > CUBLAS_SIDE_RIGHT;
    if (side == CUBLAS_SIDE_RIGHT) factors.view = transposed_view(factors.view);
    return (Call){
        .routine = run_element_product, .precision = c.type, .a = a, .b = factors, .c = c};
}

static Call copy_call(Matrix from, Matrix to) {
    return (Call){.routine = run_sum, .precision = to.type, .a = from, .c = to};
}

static int least_ld(int rows) { return rows > 1 ? rows : 1; }

#define TYPE TYPE_OF(COCL_T)
#define REAL_TYPE TYPE_OF(COCL_R)
#define NUMBER(pointer) scalar(TYPE, pointer)
#define REAL(pointer) scalar(REAL_TYPE, pointer)

// Level 3's arguments, by their usual names.
#define PLAIN(x) dense(TYPE, x, CUBLAS_OP_N, m, n, ld##x)
#define SQUARE(flags) triangle(TYPE, a, fill, side == CUBLAS_SIDE_LEFT ? m : n, lda, flags)
#define TRIANGULAR apply_diagonal(apply_operation(SQUARE(0), op), diagonal)
#define GEMM_CALL                                                                                  \
    gemm_call(TYPE, NUMBER(alpha), dense(TYPE, a, op_a, m, k, lda),                                \
              dense(TYPE, b, op_b, k, n, ldb), NUMBER(beta), PLAIN(c))

#define COCL_BLAS_SIZED_TEMPLATE "libraries/blas/sized_routines.h"
#include <detail/cublas_widths.h>
#define COCL_BLAS_TEMPLATE "libraries/blas/lapack_routines.h"
#include <detail/cublas_precisions.h>
