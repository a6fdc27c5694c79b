// Arithmetic on whole tensors: setting, scaling, adding, changing layout, combining and reducing.
#include <string.h>

#include "libraries/common/opencl.h"
#include "libraries/common/types.h"
#include "libraries/dnn/dnn.h"

struct cudnnOpTensorStruct {
    cudnnOpTensorOp_t operation;
    cudnnDataType_t type;
    cudnnNanPropagation_t nans;
};

struct cudnnReduceTensorStruct {
    cudnnReduceTensorOp_t operation;
    cudnnDataType_t type;
    cudnnNanPropagation_t nans;
    cudnnReduceTensorIndices_t indices;
    cudnnIndicesType_t index_type;
};

DEFINE_DESCRIPTOR(OpTensor, combinations, .operation = CUDNN_OP_TENSOR_ADD)
DEFINE_DESCRIPTOR(ReduceTensor, reductions, .operation = CUDNN_REDUCE_TENSOR_ADD)

void add_tensor(Work *work, double alpha, const Tensor *from, double beta, const Tensor *to) {
    int mode = alpha == 0 ? COMBINE_CONSTANT : COMBINE_COPY;
    run_map(work,
            &(Operation){MAP_COMBINE, {*to, *from}, .mode = mode, .alpha = alpha, .beta = beta});
}

void scale_tensor(Work *work, double factor, const Tensor *tensor) {
    add_tensor(work, factor, tensor, 0, tensor);
}

// A value of the tensor's own type.
static double take_element(Work *work, const Tensor *tensor, const void *element) {
    if (type_bytes(tensor->type) != 2 || !element) return take_factor(work, tensor, element);
    uint16_t bits;
    memcpy(&bits, element, sizeof bits);
    if (tensor->type == CUDNN_DATA_HALF) return half_value(bits);
    float value;
    memcpy(&value, &(uint32_t){(uint32_t)bits << 16}, sizeof value);
    return value;
}

cudnnStatus_t cudnnSetTensor(cudnnHandle_t handle, cudnnTensorDescriptor_t y_layout, void *y,
                             const void *value) {
    Work work = begin_call(handle);
    Tensor to = take_tensor(&work, y_layout, y);
    run_map(&work, &(Operation){MAP_COMBINE,
                                {to},
                                .mode = COMBINE_CONSTANT,
                                .alpha = take_element(&work, &to, value)});
    return end_call(&work);
}

cudnnStatus_t cudnnScaleTensor(cudnnHandle_t handle, cudnnTensorDescriptor_t y_layout, void *y,
                               const void *alpha) {
    Work work = begin_call(handle);
    Tensor to = take_tensor(&work, y_layout, y);
    scale_tensor(&work, take_factor(&work, &to, alpha), &to);
    return end_call(&work);
}

cudnnStatus_t cudnnAddTensor(cudnnHandle_t handle, const void *alpha,
                             cudnnTensorDescriptor_t x_layout, const void *x, const void *beta,
                             cudnnTensorDescriptor_t y_layout, void *y) {
    Work work = begin_call(handle);
    Tensor from = take_tensor(&work, x_layout, x), to = take_tensor(&work, y_layout, y);
    require(&work, broadcasts_to(&from, &to));
    add_tensor(&work, take_factor(&work, &to, alpha), &from, take_factor(&work, &to, beta), &to);
    return end_call(&work);
}

cudnnStatus_t cudnnTransformTensor(cudnnHandle_t handle, const void *alpha,
                                   cudnnTensorDescriptor_t x_layout, const void *x,
                                   const void *beta, cudnnTensorDescriptor_t y_layout, void *y) {
    Work work = {0};
    Tensor from = tensor_layout(&work, x_layout), to = tensor_layout(&work, y_layout);
    if (!require(&work, same_sizes(&from, &to))) return end_call(&work);
    return cudnnAddTensor(handle, alpha, x_layout, x, beta, y_layout, y);
}

cudnnStatus_t cudnnSetOpTensorDescriptor(cudnnOpTensorDescriptor_t descriptor,
                                         cudnnOpTensorOp_t operation, cudnnDataType_t type,
                                         cudnnNanPropagation_t nans) {
    EXPECT(handle_exists(&combinations, descriptor) && (unsigned)operation <= CUDNN_OP_TENSOR_NOT &&
           type_bytes(type) && (unsigned)nans <= CUDNN_PROPAGATE_NAN);
    *descriptor = (struct cudnnOpTensorStruct){operation, type, nans};
    return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnGetOpTensorDescriptor(cudnnOpTensorDescriptor_t descriptor,
                                         cudnnOpTensorOp_t *operation, cudnnDataType_t *type,
                                         cudnnNanPropagation_t *nans) {
    EXPECT(handle_exists(&combinations, descriptor));
    ANSWER(operation, descriptor->operation);
    ANSWER(type, descriptor->type), ANSWER(nans, descriptor->nans);
    return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnOpTensor(cudnnHandle_t handle, cudnnOpTensorDescriptor_t descriptor,
                            const void *a_factor, cudnnTensorDescriptor_t a_layout, const void *a,
                            const void *b_factor, cudnnTensorDescriptor_t b_layout, const void *b,
                            const void *beta, cudnnTensorDescriptor_t c_layout, void *c) {
    Work work = begin_call(handle);
    if (!require(&work, handle_exists(&combinations, descriptor))) return end_call(&work);
    Tensor to = take_tensor(&work, c_layout, c);
    Operation operation = {MAP_COMBINE,
                           {to, take_tensor(&work, a_layout, a)},
                           .mode = (int)descriptor->operation,
                           .propagates_nans = descriptor->nans,
                           .in_doubles = descriptor->type == CUDNN_DATA_DOUBLE,
                           .alpha = 1,
                           .beta = take_factor(&work, &to, beta),
                           .numbers = {take_factor(&work, &to, a_factor)}};
    require(&work, broadcasts_to(&operation.arrays[1], &to));
    if (descriptor->operation < CUDNN_OP_TENSOR_SQRT) {
        operation.arrays[2] = take_tensor(&work, b_layout, b);
        operation.numbers[1] = take_factor(&work, &to, b_factor);
        require(&work, broadcasts_to(&operation.arrays[2], &to));
    }
    run_map(&work, &operation);
    return end_call(&work);
}

cudnnStatus_t cudnnSetReduceTensorDescriptor(cudnnReduceTensorDescriptor_t descriptor,
                                             cudnnReduceTensorOp_t operation, cudnnDataType_t type,
                                             cudnnNanPropagation_t nans,
                                             cudnnReduceTensorIndices_t indices,
                                             cudnnIndicesType_t index_type) {
    EXPECT(handle_exists(&reductions, descriptor) && type_bytes(type) &&
           (unsigned)operation <= CUDNN_REDUCE_TENSOR_MUL_NO_ZEROS &&
           (unsigned)nans <= CUDNN_PROPAGATE_NAN && (unsigned)index_type <= CUDNN_8BIT_INDICES &&
           (unsigned)indices <= CUDNN_REDUCE_TENSOR_FLATTENED_INDICES);
    *descriptor = (struct cudnnReduceTensorStruct){operation, type, nans, indices, index_type};
    return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnGetReduceTensorDescriptor(cudnnReduceTensorDescriptor_t descriptor,
                                             cudnnReduceTensorOp_t *operation,
                                             cudnnDataType_t *type, cudnnNanPropagation_t *nans,
                                             cudnnReduceTensorIndices_t *indices,
                                             cudnnIndicesType_t *index_type) {
    EXPECT(handle_exists(&reductions, descriptor));
    ANSWER(operation, descriptor->operation);
    ANSWER(type, descriptor->type), ANSWER(nans, descriptor->nans);
    ANSWER(indices, descriptor->indices), ANSWER(index_type, descriptor->index_type);
    return CUDNN_STATUS_SUCCESS;
}

// Checks a reduction, and gives the bytes of its indices, which only least and largest values have.
static size_t check_reduction(Work *work, cudnnReduceTensorDescriptor_t descriptor,
                              cudnnTensorDescriptor_t x_layout, cudnnTensorDescriptor_t y_layout) {
    Tensor from = tensor_layout(work, x_layout), to = tensor_layout(work, y_layout);
    if (!require(work, handle_exists(&reductions, descriptor) && broadcasts_to(&to, &from)) ||
        !descriptor->indices || descriptor->operation < CUDNN_REDUCE_TENSOR_MIN ||
        descriptor->operation > CUDNN_REDUCE_TENSOR_AMAX)
        return 0;
    require_support(work, descriptor->index_type == CUDNN_32BIT_INDICES);
    return element_count(&to) * sizeof(unsigned);
}

cudnnStatus_t cudnnGetReductionIndicesSize(cudnnHandle_t handle,
                                           cudnnReduceTensorDescriptor_t descriptor,
                                           cudnnTensorDescriptor_t x_layout,
                                           cudnnTensorDescriptor_t y_layout, size_t *bytes) {
    Work work = begin_call(handle);
    return end_size_query(&work, bytes, check_reduction(&work, descriptor, x_layout, y_layout));
}

cudnnStatus_t cudnnGetReductionWorkspaceSize(cudnnHandle_t handle,
                                             cudnnReduceTensorDescriptor_t descriptor,
                                             cudnnTensorDescriptor_t x_layout,
                                             cudnnTensorDescriptor_t y_layout, size_t *bytes) {
    Work work = begin_call(handle);
    check_reduction(&work, descriptor, x_layout, y_layout);
    return end_size_query(&work, bytes, 0);
}

// An index counts through the axes that are reduced, and indices have no gaps between them.
static Operation reduction(Work *work, const void *alpha, const Tensor *from, const void *beta,
                           const Tensor *to) {
    Tensor index = *from, kept = *to;
    for (int i = 0; i < to->rank; i++)
        if (to->sizes[i] > 1) index.sizes[i] = 1;
    pack(&index, CUDNN_TENSOR_NCHW), pack(&kept, CUDNN_TENSOR_NCHW);
    return (Operation){REDUCE_VALUES,
                       {*to, *from, index, kept},
                       .mode = CUDNN_REDUCE_TENSOR_ADD,
                       .alpha = take_factor(work, to, alpha),
                       .beta = take_factor(work, to, beta)};
}

cudnnStatus_t cudnnReduceTensor(cudnnHandle_t handle, cudnnReduceTensorDescriptor_t descriptor,
                                void *indices, size_t index_bytes, void *workspace,
                                size_t workspace_bytes, const void *alpha,
                                cudnnTensorDescriptor_t x_layout, const void *x, const void *beta,
                                cudnnTensorDescriptor_t y_layout, void *y) {
    (void)workspace, (void)workspace_bytes;
    Work work = begin_call(handle);
    size_t needed = check_reduction(&work, descriptor, x_layout, y_layout);
    Tensor from = take_tensor(&work, x_layout, x), to = take_tensor(&work, y_layout, y);
    if (!require(&work, !needed || (index_bytes >= needed && device_holds(indices, needed, 1))))
        return end_call(&work);
    Operation operation = reduction(&work, alpha, &from, beta, &to);
    operation.mode = (int)descriptor->operation;
    operation.propagates_nans = descriptor->nans;
    operation.in_doubles = descriptor->type == CUDNN_DATA_DOUBLE;
    operation.vectors[0] = needed ? indices : NULL;
    run_reduction(&work, &operation);
    return end_call(&work);
}

cudnnStatus_t cudnnConvolutionBackwardBias(cudnnHandle_t handle, const void *alpha,
                                           cudnnTensorDescriptor_t dy_layout, const void *dy,
                                           const void *beta, cudnnTensorDescriptor_t db_layout,
                                           void *db) {
    Work work = begin_call(handle);
    Tensor from = take_tensor(&work, dy_layout, dy), to = take_tensor(&work, db_layout, db);
    require(&work, to.sizes[1] == from.sizes[1] && element_count(&to) == (size_t)to.sizes[1]);
    Operation operation = reduction(&work, alpha, &from, beta, &to);
    run_reduction(&work, &operation);
    return end_call(&work);
}
