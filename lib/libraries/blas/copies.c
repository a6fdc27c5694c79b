// cuBLAS's functions that copy a vector or matrix between host and device, such as cublasSetMatrix.
// A vector is copied as a matrix of one row.
#include "blas.h"

// Without a stream, the copy is complete on return.
static cublasStatus_t copy(Index rows, Index columns, Index size, const void *from, Index from_ld,
                           void *to, Index to_ld, const cudaStream_t *stream) {
    if (rows < 0 || columns < 0 || size <= 0 || from_ld <= 0 || to_ld <= 0 || from_ld < rows ||
        to_ld < rows)
        return CUBLAS_STATUS_INVALID_VALUE;
    if (rows == 0 || columns == 0) return CUBLAS_STATUS_SUCCESS;
    Index span = from_ld > to_ld ? from_ld : to_ld;
    if (__builtin_mul_overflow(span, size, &span) || __builtin_mul_overflow(span, columns, &span))
        return CUBLAS_STATUS_INVALID_VALUE;
    size_t width = (size_t)rows * (size_t)size, height = (size_t)columns;
    size_t from_pitch = (size_t)from_ld * (size_t)size, to_pitch = (size_t)to_ld * (size_t)size;
    cudaError_t error;
    if (from_pitch == width && to_pitch == width)
        error = stream ? cudaMemcpyAsync(to, from, width * height, cudaMemcpyDefault, *stream)
                       : cudaMemcpy(to, from, width * height, cudaMemcpyDefault);
    else
        error =
            stream ? cudaMemcpy2DAsync(to, to_pitch, from, from_pitch, width, height,
                                       cudaMemcpyDefault, *stream)
                   : cudaMemcpy2D(to, to_pitch, from, from_pitch, width, height, cudaMemcpyDefault);
    return error == cudaSuccess ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_MAPPING_ERROR;
}

#define COPIES(Int, Direction, width)                                                              \
    cublasStatus_t cublas##Direction##Vector##width(Int n, Int size, const void *x, Int incx,      \
                                                    void *y, Int incy) {                           \
        return copy(1, n, size, x, incx, y, incy, NULL);                                           \
    }                                                                                              \
    cublasStatus_t cublas##Direction##VectorAsync##width(Int n, Int size, const void *x, Int incx, \
                                                         void *y, Int incy, cudaStream_t stream) { \
        return copy(1, n, size, x, incx, y, incy, &stream);                                        \
    }                                                                                              \
    cublasStatus_t cublas##Direction##Matrix##width(Int rows, Int columns, Int size,               \
                                                    const void *a, Int lda, void *b, Int ldb) {    \
        return copy(rows, columns, size, a, lda, b, ldb, NULL);                                    \
    }                                                                                              \
    cublasStatus_t cublas##Direction##MatrixAsync##width(Int rows, Int columns, Int size,          \
                                                         const void *a, Int lda, void *b, Int ldb, \
                                                         cudaStream_t stream) {                    \
        return copy(rows, columns, size, a, lda, b, ldb, &stream);                                 \
    }
COPIES(int, Set, )
COPIES(int, Get, )
COPIES(int64_t, Set, _64)
COPIES(int64_t, Get, _64)
