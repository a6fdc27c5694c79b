// cublasXt is cuBLAS's level 3 for matrices that may be in host memory. Its handle is a cuBLAS
// handle with a flag, which makes each call work on copies in device memory and wait for the
// result.
#include <cublasXt.h>

#include "blas.h"

static size_t element_size(const Matrix *matrix) { return type_info(matrix->type)->size; }

// A matrix with no pointer is left alone, since one that is multiplied by zero need not exist.
static cudaError_t copy_in(Matrix *matrix, void **copy) {
    if (is_empty(matrix) || !matrix->pointer) return cudaSuccess;
    size_t bytes = (size_t)matrix->end * element_size(matrix);
    cudaError_t error = cudaMalloc(copy, bytes);
    if (error == cudaSuccess) error = cudaMemcpy(*copy, matrix->pointer, bytes, cudaMemcpyDefault);
    matrix->pointer = *copy;
    return error;
}

// What lies between the columns may be another thread's, so it is not written.
static cudaError_t copy_out(const Matrix *matrix, const void *copy) {
    View view = matrix->view;
    if (view.row_step != 1 || view.column_step < view.rows) view = transposed_view(view);
    size_t size = element_size(matrix), pitch = (size_t)view.column_step * size;
    return cudaMemcpy2D((void *)matrix->pointer, pitch, copy, pitch, (size_t)view.rows * size,
                        (size_t)view.columns, cudaMemcpyDefault);
}

cublasStatus_t submit_copies(Call call) {
    const Matrix result = call.c;
    Matrix *matrices[] = {&call.a, &call.b, &call.c};
    void *copies[COUNT_OF(matrices)] = {NULL};
    cublasStatus_t status = CUBLAS_STATUS_SUCCESS;
    for (size_t i = 0; i < COUNT_OF(matrices) && status == CUBLAS_STATUS_SUCCESS; i++)
        status = status_of(copy_in(matrices[i], &copies[i]));
    if (status == CUBLAS_STATUS_SUCCESS) status = submit_with(&(struct cublasContext){0}, call);
    if (status == CUBLAS_STATUS_SUCCESS) status = status_of(copy_out(&result, call.c.pointer));
    for (size_t i = 0; i < COUNT_OF(matrices); i++) cudaFree(copies[i]);
    return status;
}

cublasStatus_t cublasXtCreate(cublasXtHandle_t *handle) {
    cublasHandle_t made;
    cublasStatus_t status = cublasCreate_v2(handle ? &made : NULL);
    if (!handle || status != CUBLAS_STATUS_SUCCESS) return status;
    made->takes_host_memory = true;
    made->block_order = 1024;
    *handle = (cublasXtHandle_t)made;
    return status;
}

cublasStatus_t cublasXtDestroy(cublasXtHandle_t handle) {
    return cublasDestroy_v2((cublasHandle_t)handle);
}

cublasStatus_t cublasXtMaxBoards(int *boards) { return status_of(cudaGetDeviceCount(boards)); }

static bool are_devices(int count, const int devices[]) {
    int present = 0;
    if (count < 1 || !devices || cudaGetDeviceCount(&present) != cudaSuccess) return false;
    for (int i = 0; i < count; i++)
        if (devices[i] < 0 || devices[i] >= present) return false;
    return true;
}

cublasStatus_t cublasXtGetNumBoards(int count, int devices[], int *boards) {
    if (!boards || !are_devices(count, devices)) return CUBLAS_STATUS_INVALID_VALUE;
    *boards = count;
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasXtDeviceSelect(cublasXtHandle_t handle, int count, int devices[]) {
    return check_handle((cublasHandle_t)handle, are_devices(count, devices));
}

DEFINE_SETTING(cublasXt, BlockDim, int, block_order, order, order > 0)
DEFINE_SETTING(cublasXt, PinningMemMode, cublasXtPinnedMemMode_t, pinning, mode,
               (unsigned)mode <= CUBLASXT_PINNING_ENABLED)

static bool is_routine(cublasXtBlasOp_t routine, cublasXtOpType_t type) {
    return (unsigned)routine < CUBLASXT_ROUTINE_MAX && (unsigned)type <= CUBLASXT_DOUBLECOMPLEX;
}

cublasStatus_t cublasXtSetCpuRoutine(cublasXtHandle_t handle, cublasXtBlasOp_t routine,
                                     cublasXtOpType_t type, void *function) {
    (void)function;
    return check_handle((cublasHandle_t)handle, is_routine(routine, type));
}

cublasStatus_t cublasXtSetCpuRatio(cublasXtHandle_t handle, cublasXtBlasOp_t routine,
                                   cublasXtOpType_t type, float share) {
    return check_handle((cublasHandle_t)handle,
                        is_routine(routine, type) && share >= 0 && share <= 1);
}

#define COCL_BLAS_TEMPLATE "libraries/blas/xt_routines.h"
#include <detail/cublas_precisions.h>
