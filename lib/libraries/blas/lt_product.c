// Checks the descriptors of cuBLASLt's product and of its transform, and turns them into work for a
// stream. lt_epilogues.c says what a product computes. A transform is cuBLAS's sum of two matrices.
#include <string.h>

#include "lt.h"

static bool is_float8(cudaDataType type) {
    return type == CUDA_R_8F_E4M3 || type == CUDA_R_8F_E5M2;
}

static bool has_shape(const Matrix *matrix, int rows, int columns) {
    return matrix->view.rows == rows && matrix->view.columns == columns;
}

const ProductTypes *lt_product_types(int compute, int scalars, const cudaDataType types[LT_D + 1]) {
    const ProductTypes *found;
    if (is_float8(types[LT_A]) && is_float8(types[LT_B])) {
        // Whatever is stored, these are computed as floats are.
        if (precision_of(types[LT_C]) != CUDA_R_32F ||
            (types[LT_D] != types[LT_C] && !is_float8(types[LT_D])))
            return NULL;
        found = product_types((cublasComputeType_t)compute, CUDA_R_32F, CUDA_R_32F, CUDA_R_32F);
    } else {
        if (types[LT_D] != types[LT_C]) return NULL;
        found = product_types((cublasComputeType_t)compute, types[LT_A], types[LT_B], types[LT_D]);
    }
    return found && (int)found->scalars == scalars ? found : NULL;
}

static bool is_epilogue(int epilogue) {
    switch (epilogue) {
    case CUBLASLT_EPILOGUE_BIAS:
    case CUBLASLT_EPILOGUE_RELU:
    case CUBLASLT_EPILOGUE_RELU_BIAS:
    case CUBLASLT_EPILOGUE_RELU_AUX:
    case CUBLASLT_EPILOGUE_RELU_AUX_BIAS:
    case CUBLASLT_EPILOGUE_DRELU:
    case CUBLASLT_EPILOGUE_DRELU_BGRAD:
    case CUBLASLT_EPILOGUE_GELU:
    case CUBLASLT_EPILOGUE_GELU_BIAS:
    case CUBLASLT_EPILOGUE_GELU_AUX:
    case CUBLASLT_EPILOGUE_GELU_AUX_BIAS:
    case CUBLASLT_EPILOGUE_DGELU:
    case CUBLASLT_EPILOGUE_DGELU_BGRAD:
    case CUBLASLT_EPILOGUE_BGRADA:
    case CUBLASLT_EPILOGUE_BGRADB: return true;
    default: return false;
    }
}

static cudaDataType bias_type(const LtProduct *product, const Matrix *matrices) {
    if (product->bias_type != DEFAULT_TYPE) return (cudaDataType)product->bias_type;
    return is_float8(matrices[LT_A].type) && matrices[LT_C].type == CUDA_R_32F
               ? CUDA_R_16BF
               : matrices[LT_C].type;
}

// ReLU's auxiliary matrix is a mask, whose steps are given in bits.
static Matrix aux_matrix(const LtProduct *product, const Matrix *d, bool is_mask) {
    Index unit = is_mask ? 8 : 1;
    cudaDataType type =
        product->aux_type == DEFAULT_TYPE ? d->type : (cudaDataType)product->aux_type;
    Matrix aux = dense(is_mask ? CUDA_R_8I : type, product->aux, CUBLAS_OP_N,
                       (d->view.rows + unit - 1) / unit, d->view.columns, product->aux_ld / unit);
    aux.view.batch_step = product->aux_step / unit;
    aux.invalid |= product->aux_ld % unit || product->aux_step % unit;
    return aux;
}

static cublasStatus_t describe_epilogue(LtWork *work, const LtProduct *product) {
    Matrix *matrices = work->matrices, *d = &matrices[LT_D];
    int epilogue = work->epilogue;
    if (epilogue == CUBLASLT_EPILOGUE_DEFAULT) return CUBLAS_STATUS_SUCCESS;
    if (!is_epilogue(epilogue) || type_info(d->type)->is_complex || d->type == CUDA_R_32I)
        return CUBLAS_STATUS_NOT_SUPPORTED;
    if (epilogue & (CUBLASLT_EPILOGUE_BIAS | EPILOGUE_BIAS_GRADIENT | CUBLASLT_EPILOGUE_BGRADA |
                    CUBLASLT_EPILOGUE_BGRADB)) {
        matrices[LT_BIAS] =
            vector(bias_type(product, matrices), product->bias,
                   epilogue == CUBLASLT_EPILOGUE_BGRADB ? d->view.columns : d->view.rows, 1);
        matrices[LT_BIAS].view.batch_step = product->bias_step;
        if (precision_of(matrices[LT_BIAS].type) != work->precision)
            return CUBLAS_STATUS_NOT_SUPPORTED;
    }
    if (!(epilogue & EPILOGUE_AUX)) return CUBLAS_STATUS_SUCCESS;
    bool is_mask = epilogue & (CUBLASLT_EPILOGUE_RELU | EPILOGUE_RELU_GRADIENT);
    matrices[LT_AUX] = aux_matrix(product, d, is_mask);
    if (matrices[LT_AUX].is_too_large ||
        (!is_mask && precision_of(matrices[LT_AUX].type) != work->precision))
        return CUBLAS_STATUS_NOT_SUPPORTED;
    return matrices[LT_AUX].invalid ? CUBLAS_STATUS_INVALID_VALUE : CUBLAS_STATUS_SUCCESS;
}

// d's scale is for fitting it into 8 bits, and doesn't apply to a wider d.
static cublasStatus_t describe_scales(LtWork *work, const LtProduct *product) {
    bool has_any = product->largest;
    for (int i = LT_A; i <= LT_D; i++) {
        has_any |= product->scales[i] != NULL;
        if (product->scales[i] && (i != LT_D || is_float8(work->matrices[LT_D].type)))
            work->scales[i] = scalar(CUDA_R_32F, product->scales[i]);
    }
    if (product->largest) work->matrices[LT_LARGEST] = vector(CUDA_R_32F, product->largest, 1, 1);
    return has_any && work->precision != CUDA_R_32F ? CUBLAS_STATUS_NOT_SUPPORTED
                                                    : CUBLAS_STATUS_SUCCESS;
}

// Lays out `count` matrices, whose batches must be of one size.
static cublasStatus_t lay_out_all(const cublasLtMatrixLayout_t layouts[], const int operations[],
                                  int count, Matrix matrices[], int *batch) {
    for (int i = 0, own; i < count; i++) {
        cublasStatus_t status = laid_out(layouts[i], operations[i], &matrices[i], &own);
        if (status != CUBLAS_STATUS_SUCCESS) return status;
        if (i > 0 && own != *batch) return CUBLAS_STATUS_INVALID_VALUE;
        *batch = own;
    }
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t describe_product(LtWork *work, cublasLtHandle_t handle,
                                cublasLtMatmulDesc_t descriptor,
                                const cublasLtMatrixLayout_t layouts[LT_D + 1]) {
    const LtProduct *product = find_product(descriptor);
    cublasStatus_t status = check_handle((cublasHandle_t)handle, product != NULL);
    if (status != CUBLAS_STATUS_SUCCESS) return status;
    *work = (LtWork){.epilogue = product->epilogue,
                     .scalars_on_device = product->pointer_mode == CUBLASLT_POINTER_MODE_DEVICE};
    Matrix *all = work->matrices;
    status = lay_out_all(layouts, (int[]){product->op_a, product->op_b, CUBLAS_OP_N, CUBLAS_OP_N},
                         LT_D + 1, all, &work->batch);
    if (status != CUBLAS_STATUS_SUCCESS) return status;
    int m = all[LT_A].view.rows, k = all[LT_A].view.columns, n = all[LT_B].view.columns;
    if (!has_shape(&all[LT_B], k, n) || !has_shape(&all[LT_C], m, n) ||
        !has_shape(&all[LT_D], m, n))
        return CUBLAS_STATUS_INVALID_VALUE;

    const ProductTypes *types = lt_product_types(
        product->compute, product->scalars,
        (cudaDataType[]){all[LT_A].type, all[LT_B].type, all[LT_C].type, all[LT_D].type});
    if (!types || (unsigned)product->pointer_mode > CUBLASLT_POINTER_MODE_DEVICE ||
        product->fill != CUBLAS_FILL_MODE_FULL ||
        memcmp(&product->refused, &(LtRefused){0}, sizeof(LtRefused)) != 0)
        return CUBLAS_STATUS_NOT_SUPPORTED;
    work->precision = types->precision;
    work->alpha_at = work->beta_at = scalar(types->scalars, NULL);
    status = describe_scales(work, product);
    return status == CUBLAS_STATUS_SUCCESS ? describe_epilogue(work, product) : status;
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
    cublasStatus_t status = describe_product(
        &work, handle, product, (cublasLtMatrixLayout_t[]){a_layout, b_layout, c_layout, d_layout});
    if (status != CUBLAS_STATUS_SUCCESS || is_empty(&work.matrices[LT_D]) || work.batch == 0)
        return status;
    if (!alpha || !beta || !d) return CUBLAS_STATUS_INVALID_VALUE;
    const void *pointers[] = {a, b, c, d};
    for (int i = LT_A; i <= LT_D; i++) work.matrices[i].pointer = pointers[i];
    work.alpha_at.pointer = alpha;
    work.beta_at.pointer = beta;
    if (!work.scalars_on_device) {
        work.alpha = read_number(alpha, work.alpha_at.type);
        work.beta = read_number(beta, work.beta_at.type);
    }
    return status_of(coclStreamEnqueue(stream, perform_product, &work, sizeof work));
}

// A transform computes in the precision of its factors. False if a matrix can't be converted to
// that.
static bool choose_precision(Call *call) {
    const cudaDataType types[] = {call->alpha.type, call->a.type, call->b.type, call->c.type};
    call->precision = precision_of(call->alpha.type);
    if (call->precision == CUDA_R_32I) call->precision = CUDA_R_64F;
    const TypeInfo *precision = type_info(call->precision);
    if (!precision || precision->format != FORMAT_NATIVE) return false;
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        int format = type_info(types[i])->format;
        if (types[i] != call->precision &&
            (format == FORMAT_NATIVE || format == FORMAT_INT64 || precision->is_complex))
            return false;
    }
    return true;
}

cublasStatus_t cublasLtMatrixTransform(cublasLtHandle_t handle,
                                       cublasLtMatrixTransformDesc_t transform, const void *alpha,
                                       const void *a, cublasLtMatrixLayout_t a_layout,
                                       const void *beta, const void *b,
                                       cublasLtMatrixLayout_t b_layout, void *c,
                                       cublasLtMatrixLayout_t c_layout, cudaStream_t stream) {
    const LtTransform *given = find_transform(transform);
    cublasStatus_t status = check_handle((cublasHandle_t)handle, given != NULL);
    if (status != CUBLAS_STATUS_SUCCESS) return status;
    // A term that is multiplied by zero may have no layout, and then borrows c's.
    Matrix all[3];
    int batch = 0;
    status = lay_out_all((cublasLtMatrixLayout_t[]){a_layout ? a_layout : c_layout,
                                                    b_layout ? b_layout : c_layout, c_layout},
                         (int[]){a_layout ? given->op_a : CUBLAS_OP_N,
                                 b_layout ? given->op_b : CUBLAS_OP_N, CUBLAS_OP_N},
                         3, all, &batch);
    if (status != CUBLAS_STATUS_SUCCESS) return status;
    const void *pointers[] = {a, b, c};
    for (int i = 0; i < 3; i++) {
        if (!has_shape(&all[i], all[2].view.rows, all[2].view.columns))
            return CUBLAS_STATUS_INVALID_VALUE;
        all[i].pointer = pointers[i];
    }
    cudaDataType scalars = (cudaDataType)given->scalars;
    Call call = sum_call(scalar(scalars, alpha), all[0], (Scalar){beta, scalars, beta != NULL},
                         all[1], all[2]);
    call.is_batched = true;
    call.batch = batch;
    if (!choose_precision(&call) || (unsigned)given->pointer_mode > CUBLASLT_POINTER_MODE_DEVICE)
        return CUBLAS_STATUS_NOT_SUPPORTED;
    return submit_with(
        &(struct cublasContext){.stream = stream,
                                .pointer_mode = (cublasPointerMode_t)given->pointer_mode},
        call);
}
