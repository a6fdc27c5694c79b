// Batch normalisation. Its *parameters* are the scale, bias, mean and variance, which have one
// value for each channel, or for each element of an image.
#include "libraries/dnn/dnn.h"

// The sizes and type that the parameters must have.
static Tensor derive(Work *work, Tensor x, cudnnBatchNormMode_t mode) {
    require(work, (unsigned)mode <= CUDNN_BATCHNORM_SPATIAL_PERSISTENT);
    for (int i = 0; i < x.rank; i++)
        if (i == 0 || (i > 1 && mode != CUDNN_BATCHNORM_PER_ACTIVATION)) x.sizes[i] = 1;
    x.type = computing_type(x.type);
    return x;
}

cudnnStatus_t cudnnDeriveBNTensorDescriptor(cudnnTensorDescriptor_t parameter_layout,
                                            cudnnTensorDescriptor_t x_layout,
                                            cudnnBatchNormMode_t mode) {
    Work work = {0};
    Tensor derived = derive(&work, tensor_layout(&work, x_layout), mode);
    if (work.status != cudaSuccess) return end_call(&work);
    bool channels_first = derived.steps[1] < derived.steps[derived.rank - 1];
    return cudnnSetTensorNdDescriptorEx(parameter_layout,
                                        channels_first ? CUDNN_TENSOR_NHWC : CUDNN_TENSOR_NCHW,
                                        derived.type, derived.rank, derived.sizes);
}

// Takes what every call has: the result, x, and the layout of the parameters.
static Operation take_common(Work *work, cudnnBatchNormMode_t mode, const void *alpha,
                             const void *beta, cudnnTensorDescriptor_t x_layout, const void *x,
                             cudnnTensorDescriptor_t result_layout, void *result,
                             cudnnTensorDescriptor_t parameter_layout, const void *scale,
                             double epsilon) {
    Tensor in = take_tensor(work, x_layout, x), derived = derive(work, in, mode);
    require(work, epsilon >= CUDNN_BN_MIN_EPSILON);
    return (Operation){MAP_NORMALISE,
                       {take_like(work, &in, result_layout, result),
                        in, [3] = take_like(work, &derived, parameter_layout, scale)},
                       .alpha = take_factor(work, &in, alpha),
                       .beta = take_factor(work, &in, beta),
                       .numbers = {epsilon}};
}

static const void *take_vector(Work *work, const Operation *operation, const void *vector) {
    return with_data(work, operation->arrays[3], vector).data;
}

static const void *scratch_vector(Work *work, const Operation *operation) {
    return work_scratch(work, span_bytes(&operation->arrays[3]));
}

// Two vectors that a program gives together or not at all.
static void take_pair(Work *work, Operation *operation, int place, const void *first,
                      const void *second) {
    if (!first && !second) return;
    operation->vectors[place] = take_vector(work, operation, first);
    operation->vectors[place + 1] = take_vector(work, operation, second);
}

// Leaves the mean and the inverse deviation in the first two vectors.
static void find_moments(Work *work, Operation *operation) {
    for (int i = 0; i < 2; i++)
        if (!operation->vectors[i]) operation->vectors[i] = scratch_vector(work, operation);
    Operation moments = *operation;
    moments.kernel = REDUCE_MOMENTS;
    run_reduction(work, &moments);
}

cudnnStatus_t cudnnBatchNormalizationForwardInference(
    cudnnHandle_t handle, cudnnBatchNormMode_t mode, const void *alpha, const void *beta,
    cudnnTensorDescriptor_t x_layout, const void *x, cudnnTensorDescriptor_t y_layout, void *y,
    cudnnTensorDescriptor_t parameter_layout, const void *scale, const void *bias, const void *mean,
    const void *variance, double epsilon) {
    Work work = begin_call(handle);
    Operation operation = take_common(&work, mode, alpha, beta, x_layout, x, y_layout, y,
                                      parameter_layout, scale, epsilon);
    const void *vectors[] = {mean, variance, scale, bias};
    for (size_t i = 0; i < COUNT_OF(vectors); i++)
        operation.vectors[i] = take_vector(&work, &operation, vectors[i]);
    operation.mode = true;
    run_map(&work, &operation);
    return end_call(&work);
}

cudnnStatus_t cudnnBatchNormalizationForwardTraining(
    cudnnHandle_t handle, cudnnBatchNormMode_t mode, const void *alpha, const void *beta,
    cudnnTensorDescriptor_t x_layout, const void *x, cudnnTensorDescriptor_t y_layout, void *y,
    cudnnTensorDescriptor_t parameter_layout, const void *scale, const void *bias, double weight,
    void *running_mean, void *running_variance, double epsilon, void *saved_mean,
    void *saved_inverse) {
    Work work = begin_call(handle);
    Operation operation = take_common(&work, mode, alpha, beta, x_layout, x, y_layout, y,
                                      parameter_layout, scale, epsilon);
    take_vector(&work, &operation, bias);
    take_pair(&work, &operation, 0, saved_mean, saved_inverse);
    take_pair(&work, &operation, 2, running_mean, running_variance);
    operation.numbers[1] = weight;
    find_moments(&work, &operation);
    operation.vectors[2] = scale, operation.vectors[3] = bias;
    run_map(&work, &operation);
    return end_call(&work);
}

cudnnStatus_t cudnnBatchNormalizationBackward(
    cudnnHandle_t handle, cudnnBatchNormMode_t mode, const void *alpha, const void *beta,
    const void *parameter_alpha, const void *parameter_beta, cudnnTensorDescriptor_t x_layout,
    const void *x, cudnnTensorDescriptor_t dy_layout, const void *dy,
    cudnnTensorDescriptor_t dx_layout, void *dx, cudnnTensorDescriptor_t parameter_layout,
    const void *scale, void *dscale, void *dbias, double epsilon, const void *saved_mean,
    const void *saved_inverse) {
    Work work = begin_call(handle);
    Operation moments = take_common(&work, mode, alpha, beta, x_layout, x, dx_layout, dx,
                                    parameter_layout, scale, epsilon);
    Operation back = moments;
    const Tensor *in = &back.arrays[1];
    back.arrays[2] = take_like(&work, in, dy_layout, dy);
    back.vectors[4] = take_vector(&work, &back, dbias);
    back.vectors[5] = take_vector(&work, &back, dscale);
    back.numbers[0] = take_factor(&work, in, parameter_alpha);
    back.numbers[1] = take_factor(&work, in, parameter_beta);
    take_pair(&work, &moments, 0, saved_mean, saved_inverse);
    if (!saved_mean) find_moments(&work, &moments);
    for (int i = 0; i < 2; i++)
        back.vectors[i] = scratch_vector(&work, &back), back.vectors[2 + i] = moments.vectors[i];
    back.kernel = REDUCE_GRADIENTS;
    run_reduction(&work, &back);

    back.kernel = MAP_NORMALISE_BACK;
    back.vectors[4] = scale;
    back.numbers[0] = (double)element_count(&back.arrays[3]) / (double)element_count(in);
    run_map(&work, &back);
    return end_call(&work);
}

// The extended calls may also add a tensor and apply an activation, which is not supported.
static cudnnStatus_t extended_size(cudnnHandle_t handle, cudnnBatchNormMode_t mode,
                                   cudnnBatchNormOps_t steps, cudnnTensorDescriptor_t x_layout,
                                   size_t *bytes) {
    Work work = begin_call(handle);
    derive(&work, tensor_layout(&work, x_layout), mode);
    require_support(&work, steps == CUDNN_BATCHNORM_OPS_BN);
    return end_size_query(&work, bytes, 0);
}

cudnnStatus_t cudnnGetBatchNormalizationForwardTrainingExWorkspaceSize(
    cudnnHandle_t handle, cudnnBatchNormMode_t mode, cudnnBatchNormOps_t steps,
    cudnnTensorDescriptor_t x_layout, cudnnTensorDescriptor_t z_layout,
    cudnnTensorDescriptor_t y_layout, cudnnTensorDescriptor_t parameter_layout,
    cudnnActivationDescriptor_t activation, size_t *bytes) {
    (void)z_layout, (void)y_layout, (void)parameter_layout, (void)activation;
    return extended_size(handle, mode, steps, x_layout, bytes);
}

cudnnStatus_t cudnnGetBatchNormalizationBackwardExWorkspaceSize(
    cudnnHandle_t handle, cudnnBatchNormMode_t mode, cudnnBatchNormOps_t steps,
    cudnnTensorDescriptor_t x_layout, cudnnTensorDescriptor_t y_layout,
    cudnnTensorDescriptor_t dy_layout, cudnnTensorDescriptor_t dz_layout,
    cudnnTensorDescriptor_t dx_layout, cudnnTensorDescriptor_t parameter_layout,
    cudnnActivationDescriptor_t activation, size_t *bytes) {
    (void)y_layout, (void)dy_layout, (void)dz_layout, (void)dx_layout, (void)parameter_layout;
    (void)activation;
    return extended_size(handle, mode, steps, x_layout, bytes);
}

cudnnStatus_t cudnnGetBatchNormalizationTrainingExReserveSpaceSize(
    cudnnHandle_t handle, cudnnBatchNormMode_t mode, cudnnBatchNormOps_t steps,
    cudnnActivationDescriptor_t activation, cudnnTensorDescriptor_t x_layout, size_t *bytes) {
    (void)activation;
    return extended_size(handle, mode, steps, x_layout, bytes);
}

cudnnStatus_t cudnnBatchNormalizationForwardTrainingEx(
    cudnnHandle_t handle, cudnnBatchNormMode_t mode, cudnnBatchNormOps_t steps, const void *alpha,
    const void *beta, cudnnTensorDescriptor_t x_layout, const void *x,
    cudnnTensorDescriptor_t z_layout, const void *z, cudnnTensorDescriptor_t y_layout, void *y,
    cudnnTensorDescriptor_t parameter_layout, const void *scale, const void *bias, double weight,
    void *running_mean, void *running_variance, double epsilon, void *saved_mean,
    void *saved_inverse, cudnnActivationDescriptor_t activation, void *workspace,
    size_t workspace_bytes, void *reserve, size_t reserve_bytes) {
    (void)z_layout, (void)z, (void)activation;
    (void)workspace, (void)workspace_bytes, (void)reserve, (void)reserve_bytes;
    if (steps != CUDNN_BATCHNORM_OPS_BN) return CUDNN_STATUS_NOT_SUPPORTED;
    return cudnnBatchNormalizationForwardTraining(
        handle, mode, alpha, beta, x_layout, x, y_layout, y, parameter_layout, scale, bias, weight,
        running_mean, running_variance, epsilon, saved_mean, saved_inverse);
}

cudnnStatus_t cudnnBatchNormalizationBackwardEx(
    cudnnHandle_t handle, cudnnBatchNormMode_t mode, cudnnBatchNormOps_t steps, const void *alpha,
    const void *beta, const void *parameter_alpha, const void *parameter_beta,
    cudnnTensorDescriptor_t x_layout, const void *x, cudnnTensorDescriptor_t y_layout,
    const void *y, cudnnTensorDescriptor_t dy_layout, const void *dy,
    cudnnTensorDescriptor_t dz_layout, void *dz, cudnnTensorDescriptor_t dx_layout, void *dx,
    cudnnTensorDescriptor_t parameter_layout, const void *scale, const void *bias, void *dscale,
    void *dbias, double epsilon, const void *saved_mean, const void *saved_inverse,
    cudnnActivationDescriptor_t activation, void *workspace, size_t workspace_bytes, void *reserve,
    size_t reserve_bytes) {
    (void)y_layout, (void)y, (void)dz_layout, (void)dz, (void)bias, (void)activation;
    (void)workspace, (void)workspace_bytes, (void)reserve, (void)reserve_bytes;
    if (steps != CUDNN_BATCHNORM_OPS_BN) return CUDNN_STATUS_NOT_SUPPORTED;
    return cudnnBatchNormalizationBackward(
        handle, mode, alpha, beta, parameter_alpha, parameter_beta, x_layout, x, dy_layout, dy,
        dx_layout, dx, parameter_layout, scale, dscale, dbias, epsilon, saved_mean, saved_inverse);
}
