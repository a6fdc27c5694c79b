// cuBLASLt's product, d = activation(alpha a b + beta c + bias). It is cuBLAS's product with passes
// over d before and after it, all in the precision that computes, so a narrow d is rounded once.
#include <limits.h>

#include "lt.h"

enum { A, B, C, D, BIAS, OPERANDS };

// Plain data, so that a graph can keep it.
typedef struct {
    Matrix matrices[OPERANDS];
    cudaDataType precision;
    Scalar alpha_at, beta_at;
    Number alpha, beta;
    bool scalars_on_device;
    int batch, epilogue;
} LtWork;

static void run(BlasJob *job, const LtWork *work, const DeviceMatrix stored[OPERANDS]) {
    const Matrix *matrices = work->matrices;
    DeviceMatrix a = widen_operand(job, SLOT_CALL_A, &matrices[A], stored[A], true);
    DeviceMatrix b = widen_operand(job, SLOT_CALL_B, &matrices[B], stored[B], true);
    DeviceMatrix d = widen_operand(job, SLOT_CALL_C, &matrices[D], stored[D], false);
    if (stored[C].memory) {
        DeviceMatrix c = widen_operand(job, SLOT_ADDEND, &matrices[C], stored[C], true);
        run_sum(job, (KernelTask){.a = c, .c = d, .alpha = work->beta});
    }
    if (job->status != cudaSuccess) return;
    run_product(job, (KernelTask){a, b, d, work->alpha, stored[C].memory ? ONE : ZERO, 0});
    if (stored[BIAS].memory) {
        DeviceMatrix bias = widen_operand(job, SLOT_ADDEND, &matrices[BIAS], stored[BIAS], true);
        bias.view.columns = d.view.columns;
        bias.view.column_step = 0;
        run_sum(job, (KernelTask){d, bias, d, ONE, ONE, 0});
    }
    if (work->epilogue & (CUBLASLT_EPILOGUE_RELU | CUBLASLT_EPILOGUE_GELU)) {
        BlasKernel kernel = work->epilogue & CUBLASLT_EPILOGUE_RELU ? KERNEL_relu : KERNEL_gelu;
        launch_over(job, kernel, &(KernelTask){.c = d}, d.view.rows, d.view.columns);
    }
    narrow_operand(job, &matrices[D], stored[D], d);
}

static cudaError_t perform(const coclQueue *queue, void *data) {
    LtWork work = *(LtWork *)data;
    BlasJob job;
    job_begin(&job, queue, work.precision);
    job.batch = work.batch;
    if (work.scalars_on_device) {
        work.alpha = device_scalar(&job, work.alpha_at, ONE);
        work.beta = device_scalar(&job, work.beta_at, ZERO);
    }
    const bool used[OPERANDS] = {!is_zero(work.alpha), !is_zero(work.alpha), !is_zero(work.beta),
                                 true, work.epilogue & CUBLASLT_EPILOGUE_BIAS};
    DeviceMatrix stored[OPERANDS];
    for (int i = 0; i < OPERANDS; i++) {
        const Matrix *matrix = &work.matrices[i];
        stored[i] = used[i] ? find_operand(&job, matrix, matrix->pointer, work.batch,
                                           i == D ? coclAccessWrite : coclAccessRead)
                            : (DeviceMatrix){NULL, matrix->view};
    }
    run(&job, &work, stored);
    return job_end(&job);
}

static bool is_supported(const LtLayout *layout) {
    return (layout->order == CUBLASLT_ORDER_COL || layout->order == CUBLASLT_ORDER_ROW) &&
           layout->rows <= INT_MAX && layout->columns <= INT_MAX && layout->ld <= INT_MAX;
}

static Matrix laid_out(const LtLayout *layout, int operation) {
    Matrix matrix =
        dense((cudaDataType)layout->type, NULL,
              layout->order == CUBLASLT_ORDER_ROW ? CUBLAS_OP_T : CUBLAS_OP_N, (int)layout->rows,
              (int)layout->columns, layout->ld < 0 ? 0 : (int)layout->ld);
    matrix.view.batch_step = layout->batch_step;
    return apply_operation(matrix, (cublasOperation_t)operation);
}

static bool has_shape(const Matrix *matrix, int rows, int columns) {
    return !matrix->invalid && matrix->view.rows == rows && matrix->view.columns == columns;
}

static bool is_supported_epilogue(const LtWork *work) {
    if (work->epilogue == CUBLASLT_EPILOGUE_DEFAULT) return true;
    int activation = work->epilogue & ~CUBLASLT_EPILOGUE_BIAS;
    bool known = work->epilogue == CUBLASLT_EPILOGUE_BIAS || activation == CUBLASLT_EPILOGUE_RELU ||
                 activation == CUBLASLT_EPILOGUE_GELU;
    cudaDataType result = work->matrices[D].type, bias = work->matrices[BIAS].type;
    return known && !type_info(result)->is_complex && result != CUDA_R_32I &&
           (bias == result || bias == work->precision);
}

// Everything but the pointers that a call passes.
static cublasStatus_t describe(LtWork *work, cublasLtHandle_t handle,
                               cublasLtMatmulDesc_t descriptor,
                               const cublasLtMatrixLayout_t descriptors[D + 1]) {
    if (!is_handle((cublasHandle_t)handle)) return CUBLAS_STATUS_NOT_INITIALIZED;
    const LtProduct *product = find_product(descriptor);
    if (!product) return CUBLAS_STATUS_INVALID_VALUE;
    *work = (LtWork){.epilogue = product->epilogue,
                     .scalars_on_device = product->pointer_mode == CUBLASLT_POINTER_MODE_DEVICE};
    const int operations[] = {product->op_a, product->op_b, CUBLAS_OP_N, CUBLAS_OP_N};
    Matrix *matrices = work->matrices;
    for (int i = A; i <= D; i++) {
        const LtLayout *layout = find_layout(descriptors[i]);
        if (!layout || layout->batch < 0 || (i != A && layout->batch != work->batch))
            return CUBLAS_STATUS_INVALID_VALUE;
        if (!is_supported(layout)) return CUBLAS_STATUS_NOT_SUPPORTED;
        matrices[i] = laid_out(layout, operations[i]);
        work->batch = layout->batch;
    }
    int m = matrices[A].view.rows, k = matrices[A].view.columns, n = matrices[B].view.columns;
    if (matrices[A].invalid || !has_shape(&matrices[B], k, n) || !has_shape(&matrices[C], m, n) ||
        !has_shape(&matrices[D], m, n))
        return CUBLAS_STATUS_INVALID_VALUE;
    cudaDataType bias_type =
        product->bias_type == TYPE_OF_RESULT ? matrices[D].type : (cudaDataType)product->bias_type;
    matrices[BIAS] = vector(bias_type, product->bias, m, 1);
    matrices[BIAS].view.batch_step = product->bias_step;

    const ProductTypes *types = product_types((cublasComputeType_t)product->compute,
                                              matrices[A].type, matrices[B].type, matrices[D].type);
    if (!types || (int)types->scalars != product->scalars || matrices[C].type != matrices[D].type ||
        (unsigned)product->pointer_mode > CUBLASLT_POINTER_MODE_DEVICE)
        return CUBLAS_STATUS_NOT_SUPPORTED;
    work->precision = types->precision;
    work->alpha_at = work->beta_at = scalar(types->scalars, NULL);
    return is_supported_epilogue(work) ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_SUPPORTED;
}

cublasStatus_t
cublasLtMatmulAlgoGetHeuristic(cublasLtHandle_t handle, cublasLtMatmulDesc_t product,
                               cublasLtMatrixLayout_t a_layout, cublasLtMatrixLayout_t b_layout,
                               cublasLtMatrixLayout_t c_layout, cublasLtMatrixLayout_t d_layout,
                               cublasLtMatmulPreference_t preference, int wanted,
                               cublasLtMatmulHeuristicResult_t results[], int *found) {
    if (!preference || wanted < 1 || !results || !found) return CUBLAS_STATUS_INVALID_VALUE;
    LtWork work;
    cublasStatus_t status = describe(
        &work, handle, product, (cublasLtMatrixLayout_t[]){a_layout, b_layout, c_layout, d_layout});
    *found = status == CUBLAS_STATUS_SUCCESS;
    results[0] = (cublasLtMatmulHeuristicResult_t){.state = status, .wavesCount = 1};
    return status;
}

cublasStatus_t cublasLtMatmul(cublasLtHandle_t handle, cublasLtMatmulDesc_t product,
                              const void *alpha, const void *a, cublasLtMatrixLayout_t a_layout,
                              const void *b, cublasLtMatrixLayout_t b_layout, const void *beta,
                              const void *c, cublasLtMatrixLayout_t c_layout, void *d,
                              cublasLtMatrixLayout_t d_layout,
                              const cublasLtMatmulAlgo_t *algorithm, void *workspace,
                              size_t workspace_bytes, cudaStream_t stream) {
    (void)algorithm, (void)workspace, (void)workspace_bytes;
    LtWork work;
    cublasStatus_t status = describe(
        &work, handle, product, (cublasLtMatrixLayout_t[]){a_layout, b_layout, c_layout, d_layout});
    if (status != CUBLAS_STATUS_SUCCESS || is_empty(&work.matrices[D]) || work.batch == 0)
        return status;
    if (!alpha || !beta || !d) return CUBLAS_STATUS_INVALID_VALUE;
    const void *pointers[] = {a, b, c, d};
    for (int i = A; i <= D; i++) work.matrices[i].pointer = pointers[i];
    work.alpha_at.pointer = alpha;
    work.beta_at.pointer = beta;
    if (!work.scalars_on_device) {
        work.alpha = read_number(alpha, work.alpha_at.type);
        work.beta = read_number(beta, work.beta_at.type);
    }
    return status_of(coclStreamEnqueue(stream, perform, &work, sizeof work));
}
