// cuBLAS's functions that copy a vector or matrix between host and device, such as cublasSetMatrix.
// A vector is copied as a matrix of one row.
#include "blas.h"

// Without a stream, the copy is complete on return.
static cublasStatus_t copy(int rows, int columns, int size, const void *from, int from_ld, void *to,
                           int to_ld, const cudaStream_t *stream) {
    if (rows < 0 || columns < 0 || size <= 0 || from_ld <= 0 || to_ld <= 0 || from_ld < rows ||
        to_ld < rows)
        return CUBLAS_STATUS_INVALID_VALUE;
    if (rows == 0 || columns == 0) return CUBLAS_STATUS_SUCCESS;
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

cublasStatus_t cublasSetVector(int n, int size, const void *x, int incx, void *y, int incy) {
    return copy(1, n, size, x, incx, y, incy, NULL);
}

cublasStatus_t cublasGetVector(int n, int size, const void *x, int incx, void *y, int incy) {
    return copy(1, n, size, x, incx, y, incy, NULL);
}

cublasStatus_t cublasSetVectorAsync(int n, int size, const void *x, int incx, void *y, int incy,
                                    cudaStream_t stream) {
    return copy(1, n, size, x, incx, y, incy, &stream);
}

cublasStatus_t cublasGetVectorAsync(int n, int size, const void *x, int incx, void *y, int incy,
                                    cudaStream_t stream) {
    return copy(1, n, size, x, incx, y, incy, &stream);
}

cublasStatus_t cublasSetMatrix(int rows, int columns, int size, const void *a, int lda, void *b,
                               int ldb) {
    return copy(rows, columns, size, a, lda, b, ldb, NULL);
}

cublasStatus_t cublasGetMatrix(int rows, int columns, int size, const void *a, int lda, void *b,
                               int ldb) {
    return copy(rows, columns, size, a, lda, b, ldb, NULL);
}

cublasStatus_t cublasSetMatrixAsync(int rows, int columns, int size, const void *a, int lda,
                                    void *b, int ldb, cudaStream_t stream) {
    return copy(rows, columns, size, a, lda, b, ldb, &stream);
}

cublasStatus_t cublasGetMatrixAsync(int rows, int columns, int size, const void *a, int lda,
                                    void *b, int ldb, cudaStream_t stream) {
    return copy(rows, columns, size, a, lda, b, ldb, &stream);
}
