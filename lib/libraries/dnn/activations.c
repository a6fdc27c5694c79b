// Activation functions and softmax, forward and backward.
#include "libraries/dnn/dnn.h"

struct cudnnActivationStruct {
    cudnnActivationMode_t mode;
    cudnnNanPropagation_t nans;
    double coefficient, swish_beta;
};

DEFINE_DESCRIPTOR(Activation, activations, .swish_beta = 1)

cudnnStatus_t cudnnSetActivationDescriptor(cudnnActivationDescriptor_t activation,
                                           cudnnActivationMode_t mode, cudnnNanPropagation_t nans,
                                           double coefficient) {
    EXPECT(handle_exists(&activations, activation) && (unsigned)mode <= CUDNN_ACTIVATION_SWISH &&
           (unsigned)nans <= CUDNN_PROPAGATE_NAN);
    activation->mode = mode, activation->nans = nans, activation->coefficient = coefficient;
    return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnGetActivationDescriptor(cudnnActivationDescriptor_t activation,
                                           cudnnActivationMode_t *mode, cudnnNanPropagation_t *nans,
                                           double *coefficient) {
    EXPECT(handle_exists(&activations, activation));
    ANSWER(mode, activation->mode), ANSWER(nans, activation->nans);
    ANSWER(coefficient, activation->coefficient);
    return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnSetActivationDescriptorSwishBeta(cudnnActivationDescriptor_t activation,
                                                    double beta) {
    EXPECT(handle_exists(&activations, activation));
    activation->swish_beta = beta;
    return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnGetActivationDescriptorSwishBeta(cudnnActivationDescriptor_t activation,
                                                    double *beta) {
    EXPECT(handle_exists(&activations, activation) && beta);
    *beta = activation->swish_beta;
    return CUDNN_STATUS_SUCCESS;
}

Operation take_activation(Work *work, cudnnActivationDescriptor_t descriptor, DnnKernel kernel) {
    Operation operation = {kernel, .alpha = 1};
    if (!require(work, handle_exists(&activations, descriptor))) return operation;
    operation.mode = (int)descriptor->mode;
    operation.propagates_nans = descriptor->nans;
    operation.numbers[0] = descriptor->mode == CUDNN_ACTIVATION_SWISH ? descriptor->swish_beta
                                                                      : descriptor->coefficient;
    return operation;
}

static void take_result(Work *work, Operation *operation, const void *alpha, const void *beta,
                        cudnnTensorDescriptor_t layout, void *data) {
    const Tensor *model = &operation->arrays[1];
    operation->arrays[0] = take_like(work, model, layout, data);
    operation->alpha = take_factor(work, model, alpha);
    operation->beta = take_factor(work, model, beta);
}

cudnnStatus_t cudnnActivationForward(cudnnHandle_t handle, cudnnActivationDescriptor_t activation,
                                     const void *alpha, cudnnTensorDescriptor_t x_layout,
                                     const void *x, const void *beta,
                                     cudnnTensorDescriptor_t y_layout, void *y) {
    Work work = begin_call(handle);
    Operation operation = take_activation(&work, activation, MAP_ACTIVATE);
    operation.arrays[1] = take_tensor(&work, x_layout, x);
    take_result(&work, &operation, alpha, beta, y_layout, y);
    run_map(&work, &operation);
    return end_call(&work);
}

cudnnStatus_t cudnnActivationBackward(cudnnHandle_t handle, cudnnActivationDescriptor_t activation,
                                      const void *alpha, cudnnTensorDescriptor_t y_layout,
                                      const void *y, cudnnTensorDescriptor_t dy_layout,
                                      const void *dy, cudnnTensorDescriptor_t x_layout,
                                      const void *x, const void *beta,
                                      cudnnTensorDescriptor_t dx_layout, void *dx) {
    Work work = begin_call(handle);
    Operation operation = take_activation(&work, activation, MAP_ACTIVATE_BACK);
    operation.arrays[1] = take_tensor(&work, x_layout, x);
    operation.arrays[2] = take_like(&work, &operation.arrays[1], dy_layout, dy);
    operation.arrays[3] = take_like(&work, &operation.arrays[1], y_layout, y);
    take_result(&work, &operation, alpha, beta, dx_layout, dx);
    run_map(&work, &operation);
    return end_call(&work);
}

// Reduces each set of elements to two numbers, and then maps the elements.
static void run_softmax(Work *work, Operation *operation, cudnnSoftmaxMode_t mode, DnnKernel map) {
    require(work, (unsigned)operation->mode <= CUDNN_SOFTMAX_LOG &&
                      (unsigned)mode <= CUDNN_SOFTMAX_MODE_CHANNEL);
    Tensor *sets = &operation->arrays[3];
    *sets = operation->arrays[1];
    sets->type = computing_type(sets->type);
    for (int i = 1; i < (mode == CUDNN_SOFTMAX_MODE_CHANNEL ? 2 : sets->rank); i++)
        sets->sizes[i] = 1;
    pack(sets, CUDNN_TENSOR_NCHW);
    for (int i = 0; i < 2; i++) operation->vectors[i] = work_scratch(work, span_bytes(sets));
    run_reduction(work, operation);
    operation->kernel = map;
    run_map(work, operation);
}

cudnnStatus_t cudnnSoftmaxForward(cudnnHandle_t handle, cudnnSoftmaxAlgorithm_t algorithm,
                                  cudnnSoftmaxMode_t mode, const void *alpha,
                                  cudnnTensorDescriptor_t x_layout, const void *x, const void *beta,
                                  cudnnTensorDescriptor_t y_layout, void *y) {
    Work work = begin_call(handle);
    Operation operation = {REDUCE_EXPONENTIALS, .mode = (int)algorithm};
    operation.arrays[1] = take_tensor(&work, x_layout, x);
    take_result(&work, &operation, alpha, beta, y_layout, y);
    run_softmax(&work, &operation, mode, MAP_SOFTMAX);
    return end_call(&work);
}

cudnnStatus_t cudnnSoftmaxBackward(cudnnHandle_t handle, cudnnSoftmaxAlgorithm_t algorithm,
                                   cudnnSoftmaxMode_t mode, const void *alpha,
                                   cudnnTensorDescriptor_t y_layout, const void *y,
                                   cudnnTensorDescriptor_t dy_layout, const void *dy,
                                   const void *beta, cudnnTensorDescriptor_t dx_layout, void *dx) {
    Work work = begin_call(handle);
    Operation operation = {REDUCE_GRADIENTS, .mode = (int)algorithm};
    operation.arrays[1] = take_tensor(&work, y_layout, y);
    operation.arrays[2] = take_like(&work, &operation.arrays[1], dy_layout, dy);
    take_result(&work, &operation, alpha, beta, dx_layout, dx);
    run_softmax(&work, &operation, mode, MAP_SOFTMAX_BACK);
    return end_call(&work);
}
