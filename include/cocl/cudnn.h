// cuDNN without its graphs, implemented by libcudnn. It takes source written for releases 5 to 9.
#pragma once
#define CUDNN_H_

#include <stdint.h>

#include "cuda_runtime.h"
#include "cudnn_version.h"
#include "library_types.h"

// Build systems from before cuDNN 8 look for these in this file.
#define CUDNN_MAJOR 9
#define CUDNN_MINOR 19
#define CUDNN_PATCHLEVEL 0
#define CUDNNWINAPI

#include "detail/cudnn_types.h"
#include "detail/cudnn_unsupported_types.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

#define COCL_DESCRIPTOR(Kind)                                                                      \
    cudnnStatus_t cudnnCreate##Kind##Descriptor(cudnn##Kind##Descriptor_t *descriptor);            \
    cudnnStatus_t cudnnDestroy##Kind##Descriptor(cudnn##Kind##Descriptor_t descriptor);
COCL_DESCRIPTOR(Activation)
COCL_DESCRIPTOR(Convolution)
COCL_DESCRIPTOR(Dropout)
COCL_DESCRIPTOR(Filter)
COCL_DESCRIPTOR(LRN)
COCL_DESCRIPTOR(OpTensor)
COCL_DESCRIPTOR(Pooling)
COCL_DESCRIPTOR(ReduceTensor)
COCL_DESCRIPTOR(Tensor)
#undef COCL_DESCRIPTOR

// Handles, versions and statuses.
cudnnStatus_t cudnnCreate(cudnnHandle_t *handle);
cudnnStatus_t cudnnDestroy(cudnnHandle_t handle);
cudnnStatus_t cudnnSetStream(cudnnHandle_t handle, cudaStream_t stream);
cudnnStatus_t cudnnGetStream(cudnnHandle_t handle, cudaStream_t *stream);
size_t cudnnGetVersion(void);
size_t cudnnGetCudartVersion(void);
size_t cudnnGetMaxDeviceVersion(void);
cudnnStatus_t cudnnGetProperty(libraryPropertyType property, int *value);
cudnnStatus_t cudnnGraphVersionCheck(void);
cudnnStatus_t cudnnOpsVersionCheck(void);
cudnnStatus_t cudnnCnnVersionCheck(void);
cudnnStatus_t cudnnAdvVersionCheck(void);
const char *cudnnGetErrorString(cudnnStatus_t status);
void cudnnGetLastErrorString(char *message, size_t size);

// Tensors and filters.
cudnnStatus_t cudnnSetTensorNdDescriptor(cudnnTensorDescriptor_t tensor, cudnnDataType_t type,
                                         int rank, const int *sizes, const int *strides);
cudnnStatus_t cudnnSetTensorNdDescriptorEx(cudnnTensorDescriptor_t tensor,
                                           cudnnTensorFormat_t format, cudnnDataType_t type,
                                           int rank, const int *sizes);
cudnnStatus_t cudnnSetTensor4dDescriptor(cudnnTensorDescriptor_t tensor, cudnnTensorFormat_t format,
                                         cudnnDataType_t type, int n, int c, int h, int w);
cudnnStatus_t cudnnSetTensor4dDescriptorEx(cudnnTensorDescriptor_t tensor, cudnnDataType_t type,
                                           int n, int c, int h, int w, int n_stride, int c_stride,
                                           int h_stride, int w_stride);
cudnnStatus_t cudnnGetTensorNdDescriptor(cudnnTensorDescriptor_t tensor, int room,
                                         cudnnDataType_t *type, int *rank, int *sizes,
                                         int *strides);
cudnnStatus_t cudnnGetTensor4dDescriptor(cudnnTensorDescriptor_t tensor, cudnnDataType_t *type,
                                         int *n, int *c, int *h, int *w, int *n_stride,
                                         int *c_stride, int *h_stride, int *w_stride);
cudnnStatus_t cudnnGetTensorSizeInBytes(cudnnTensorDescriptor_t tensor, size_t *bytes);
cudnnStatus_t cudnnSetFilterNdDescriptor(cudnnFilterDescriptor_t filter, cudnnDataType_t type,
                                         cudnnTensorFormat_t format, int rank, const int *sizes);
cudnnStatus_t cudnnSetFilter4dDescriptor(cudnnFilterDescriptor_t filter, cudnnDataType_t type,
                                         cudnnTensorFormat_t format, int k, int c, int h, int w);
cudnnStatus_t cudnnGetFilterNdDescriptor(cudnnFilterDescriptor_t filter, int room,
                                         cudnnDataType_t *type, cudnnTensorFormat_t *format,
                                         int *rank, int *sizes);
cudnnStatus_t cudnnGetFilter4dDescriptor(cudnnFilterDescriptor_t filter, cudnnDataType_t *type,
                                         cudnnTensorFormat_t *format, int *k, int *c, int *h,
                                         int *w);
cudnnStatus_t cudnnGetFilterSizeInBytes(cudnnFilterDescriptor_t filter, size_t *bytes);

// Arithmetic on tensors.
cudnnStatus_t cudnnSetTensor(cudnnHandle_t handle, cudnnTensorDescriptor_t y_layout, void *y,
                             const void *value);
cudnnStatus_t cudnnScaleTensor(cudnnHandle_t handle, cudnnTensorDescriptor_t y_layout, void *y,
                               const void *alpha);
cudnnStatus_t cudnnAddTensor(cudnnHandle_t handle, const void *alpha,
                             cudnnTensorDescriptor_t x_layout, const void *x, const void *beta,
                             cudnnTensorDescriptor_t y_layout, void *y);
cudnnStatus_t cudnnTransformTensor(cudnnHandle_t handle, const void *alpha,
                                   cudnnTensorDescriptor_t x_layout, const void *x,
                                   const void *beta, cudnnTensorDescriptor_t y_layout, void *y);
cudnnStatus_t cudnnSetOpTensorDescriptor(cudnnOpTensorDescriptor_t descriptor,
                                         cudnnOpTensorOp_t operation, cudnnDataType_t type,
                                         cudnnNanPropagation_t nans);
cudnnStatus_t cudnnGetOpTensorDescriptor(cudnnOpTensorDescriptor_t descriptor,
                                         cudnnOpTensorOp_t *operation, cudnnDataType_t *type,
                                         cudnnNanPropagation_t *nans);
cudnnStatus_t cudnnOpTensor(cudnnHandle_t handle, cudnnOpTensorDescriptor_t descriptor,
                            const void *a_factor, cudnnTensorDescriptor_t a_layout, const void *a,
                            const void *b_factor, cudnnTensorDescriptor_t b_layout, const void *b,
                            const void *beta, cudnnTensorDescriptor_t c_layout, void *c);
cudnnStatus_t cudnnSetReduceTensorDescriptor(cudnnReduceTensorDescriptor_t descriptor,
                                             cudnnReduceTensorOp_t operation, cudnnDataType_t type,
                                             cudnnNanPropagation_t nans,
                                             cudnnReduceTensorIndices_t indices,
                                             cudnnIndicesType_t index_type);
cudnnStatus_t cudnnGetReduceTensorDescriptor(cudnnReduceTensorDescriptor_t descriptor,
                                             cudnnReduceTensorOp_t *operation,
                                             cudnnDataType_t *type, cudnnNanPropagation_t *nans,
                                             cudnnReduceTensorIndices_t *indices,
                                             cudnnIndicesType_t *index_type);
cudnnStatus_t cudnnGetReductionIndicesSize(cudnnHandle_t handle,
                                           cudnnReduceTensorDescriptor_t descriptor,
                                           cudnnTensorDescriptor_t x_layout,
                                           cudnnTensorDescriptor_t y_layout, size_t *bytes);
cudnnStatus_t cudnnGetReductionWorkspaceSize(cudnnHandle_t handle,
                                             cudnnReduceTensorDescriptor_t descriptor,
                                             cudnnTensorDescriptor_t x_layout,
                                             cudnnTensorDescriptor_t y_layout, size_t *bytes);
cudnnStatus_t cudnnReduceTensor(cudnnHandle_t handle, cudnnReduceTensorDescriptor_t descriptor,
                                void *indices, size_t index_bytes, void *workspace,
                                size_t workspace_bytes, const void *alpha,
                                cudnnTensorDescriptor_t x_layout, const void *x, const void *beta,
                                cudnnTensorDescriptor_t y_layout, void *y);
cudnnStatus_t cudnnConvolutionBackwardBias(cudnnHandle_t handle, const void *alpha,
                                           cudnnTensorDescriptor_t dy_layout, const void *dy,
                                           const void *beta, cudnnTensorDescriptor_t db_layout,
                                           void *db);

// Activations and softmax.
cudnnStatus_t cudnnSetActivationDescriptor(cudnnActivationDescriptor_t activation,
                                           cudnnActivationMode_t mode, cudnnNanPropagation_t nans,
                                           double coefficient);
cudnnStatus_t cudnnGetActivationDescriptor(cudnnActivationDescriptor_t activation,
                                           cudnnActivationMode_t *mode, cudnnNanPropagation_t *nans,
                                           double *coefficient);
cudnnStatus_t cudnnSetActivationDescriptorSwishBeta(cudnnActivationDescriptor_t activation,
                                                    double beta);
cudnnStatus_t cudnnGetActivationDescriptorSwishBeta(cudnnActivationDescriptor_t activation,
                                                    double *beta);
cudnnStatus_t cudnnActivationForward(cudnnHandle_t handle, cudnnActivationDescriptor_t activation,
                                     const void *alpha, cudnnTensorDescriptor_t x_layout,
                                     const void *x, const void *beta,
                                     cudnnTensorDescriptor_t y_layout, void *y);
cudnnStatus_t cudnnActivationBackward(cudnnHandle_t handle, cudnnActivationDescriptor_t activation,
                                      const void *alpha, cudnnTensorDescriptor_t y_layout,
                                      const void *y, cudnnTensorDescriptor_t dy_layout,
                                      const void *dy, cudnnTensorDescriptor_t x_layout,
                                      const void *x, const void *beta,
                                      cudnnTensorDescriptor_t dx_layout, void *dx);
cudnnStatus_t cudnnSoftmaxForward(cudnnHandle_t handle, cudnnSoftmaxAlgorithm_t algorithm,
                                  cudnnSoftmaxMode_t mode, const void *alpha,
                                  cudnnTensorDescriptor_t x_layout, const void *x, const void *beta,
                                  cudnnTensorDescriptor_t y_layout, void *y);
cudnnStatus_t cudnnSoftmaxBackward(cudnnHandle_t handle, cudnnSoftmaxAlgorithm_t algorithm,
                                   cudnnSoftmaxMode_t mode, const void *alpha,
                                   cudnnTensorDescriptor_t y_layout, const void *y,
                                   cudnnTensorDescriptor_t dy_layout, const void *dy,
                                   const void *beta, cudnnTensorDescriptor_t dx_layout, void *dx);

// Pooling.
cudnnStatus_t cudnnSetPoolingNdDescriptor(cudnnPoolingDescriptor_t pooling, cudnnPoolingMode_t mode,
                                          cudnnNanPropagation_t nans, int rank, const int *window,
                                          const int *padding, const int *strides);
cudnnStatus_t cudnnSetPooling2dDescriptor(cudnnPoolingDescriptor_t pooling, cudnnPoolingMode_t mode,
                                          cudnnNanPropagation_t nans, int height, int width,
                                          int h_padding, int w_padding, int h_stride, int w_stride);
cudnnStatus_t cudnnGetPoolingNdDescriptor(cudnnPoolingDescriptor_t pooling, int room,
                                          cudnnPoolingMode_t *mode, cudnnNanPropagation_t *nans,
                                          int *rank, int *window, int *padding, int *strides);
cudnnStatus_t cudnnGetPooling2dDescriptor(cudnnPoolingDescriptor_t pooling,
                                          cudnnPoolingMode_t *mode, cudnnNanPropagation_t *nans,
                                          int *height, int *width, int *h_padding, int *w_padding,
                                          int *h_stride, int *w_stride);
cudnnStatus_t cudnnGetPoolingNdForwardOutputDim(cudnnPoolingDescriptor_t pooling,
                                                cudnnTensorDescriptor_t x_layout, int rank,
                                                int *sizes);
cudnnStatus_t cudnnGetPooling2dForwardOutputDim(cudnnPoolingDescriptor_t pooling,
                                                cudnnTensorDescriptor_t x_layout, int *n, int *c,
                                                int *h, int *w);
cudnnStatus_t cudnnPoolingForward(cudnnHandle_t handle, cudnnPoolingDescriptor_t pooling,
                                  const void *alpha, cudnnTensorDescriptor_t x_layout,
                                  const void *x, const void *beta, cudnnTensorDescriptor_t y_layout,
                                  void *y);
cudnnStatus_t cudnnPoolingBackward(cudnnHandle_t handle, cudnnPoolingDescriptor_t pooling,
                                   const void *alpha, cudnnTensorDescriptor_t y_layout,
                                   const void *y, cudnnTensorDescriptor_t dy_layout, const void *dy,
                                   cudnnTensorDescriptor_t x_layout, const void *x,
                                   const void *beta, cudnnTensorDescriptor_t dx_layout, void *dx);

// Batch normalisation.
cudnnStatus_t cudnnDeriveBNTensorDescriptor(cudnnTensorDescriptor_t parameter_layout,
                                            cudnnTensorDescriptor_t x_layout,
                                            cudnnBatchNormMode_t mode);
cudnnStatus_t cudnnBatchNormalizationForwardInference(
    cudnnHandle_t handle, cudnnBatchNormMode_t mode, const void *alpha, const void *beta,
    cudnnTensorDescriptor_t x_layout, const void *x, cudnnTensorDescriptor_t y_layout, void *y,
    cudnnTensorDescriptor_t parameter_layout, const void *scale, const void *bias, const void *mean,
    const void *variance, double epsilon);
cudnnStatus_t cudnnBatchNormalizationForwardTraining(
    cudnnHandle_t handle, cudnnBatchNormMode_t mode, const void *alpha, const void *beta,
    cudnnTensorDescriptor_t x_layout, const void *x, cudnnTensorDescriptor_t y_layout, void *y,
    cudnnTensorDescriptor_t parameter_layout, const void *scale, const void *bias, double weight,
    void *running_mean, void *running_variance, double epsilon, void *saved_mean,
    void *saved_inverse);
cudnnStatus_t cudnnBatchNormalizationBackward(
    cudnnHandle_t handle, cudnnBatchNormMode_t mode, const void *alpha, const void *beta,
    const void *parameter_alpha, const void *parameter_beta, cudnnTensorDescriptor_t x_layout,
    const void *x, cudnnTensorDescriptor_t dy_layout, const void *dy,
    cudnnTensorDescriptor_t dx_layout, void *dx, cudnnTensorDescriptor_t parameter_layout,
    const void *scale, void *dscale, void *dbias, double epsilon, const void *saved_mean,
    const void *saved_inverse);
cudnnStatus_t cudnnGetBatchNormalizationForwardTrainingExWorkspaceSize(
    cudnnHandle_t handle, cudnnBatchNormMode_t mode, cudnnBatchNormOps_t steps,
    cudnnTensorDescriptor_t x_layout, cudnnTensorDescriptor_t z_layout,
    cudnnTensorDescriptor_t y_layout, cudnnTensorDescriptor_t parameter_layout,
    cudnnActivationDescriptor_t activation, size_t *bytes);
cudnnStatus_t cudnnGetBatchNormalizationBackwardExWorkspaceSize(
    cudnnHandle_t handle, cudnnBatchNormMode_t mode, cudnnBatchNormOps_t steps,
    cudnnTensorDescriptor_t x_layout, cudnnTensorDescriptor_t y_layout,
    cudnnTensorDescriptor_t dy_layout, cudnnTensorDescriptor_t dz_layout,
    cudnnTensorDescriptor_t dx_layout, cudnnTensorDescriptor_t parameter_layout,
    cudnnActivationDescriptor_t activation, size_t *bytes);
cudnnStatus_t cudnnGetBatchNormalizationTrainingExReserveSpaceSize(
    cudnnHandle_t handle, cudnnBatchNormMode_t mode, cudnnBatchNormOps_t steps,
    cudnnActivationDescriptor_t activation, cudnnTensorDescriptor_t x_layout, size_t *bytes);
cudnnStatus_t cudnnBatchNormalizationForwardTrainingEx(
    cudnnHandle_t handle, cudnnBatchNormMode_t mode, cudnnBatchNormOps_t steps, const void *alpha,
    const void *beta, cudnnTensorDescriptor_t x_layout, const void *x,
    cudnnTensorDescriptor_t z_layout, const void *z, cudnnTensorDescriptor_t y_layout, void *y,
    cudnnTensorDescriptor_t parameter_layout, const void *scale, const void *bias, double weight,
    void *running_mean, void *running_variance, double epsilon, void *saved_mean,
    void *saved_inverse, cudnnActivationDescriptor_t activation, void *workspace,
    size_t workspace_bytes, void *reserve, size_t reserve_bytes);
cudnnStatus_t cudnnBatchNormalizationBackwardEx(
    cudnnHandle_t handle, cudnnBatchNormMode_t mode, cudnnBatchNormOps_t steps, const void *alpha,
    const void *beta, const void *parameter_alpha, const void *parameter_beta,
    cudnnTensorDescriptor_t x_layout, const void *x, cudnnTensorDescriptor_t y_layout,
    const void *y, cudnnTensorDescriptor_t dy_layout, const void *dy,
    cudnnTensorDescriptor_t dz_layout, void *dz, cudnnTensorDescriptor_t dx_layout, void *dx,
    cudnnTensorDescriptor_t parameter_layout, const void *scale, const void *bias, void *dscale,
    void *dbias, double epsilon, const void *saved_mean, const void *saved_inverse,
    cudnnActivationDescriptor_t activation, void *workspace, size_t workspace_bytes, void *reserve,
    size_t reserve_bytes);

// Local response normalisation.
cudnnStatus_t cudnnSetLRNDescriptor(cudnnLRNDescriptor_t descriptor, unsigned size, double alpha,
                                    double beta, double k);
cudnnStatus_t cudnnGetLRNDescriptor(cudnnLRNDescriptor_t descriptor, unsigned *size, double *alpha,
                                    double *beta, double *k);
cudnnStatus_t cudnnLRNCrossChannelForward(cudnnHandle_t handle, cudnnLRNDescriptor_t descriptor,
                                          cudnnLRNMode_t mode, const void *alpha,
                                          cudnnTensorDescriptor_t x_layout, const void *x,
                                          const void *beta, cudnnTensorDescriptor_t y_layout,
                                          void *y);
cudnnStatus_t cudnnLRNCrossChannelBackward(cudnnHandle_t handle, cudnnLRNDescriptor_t descriptor,
                                           cudnnLRNMode_t mode, const void *alpha,
                                           cudnnTensorDescriptor_t y_layout, const void *y,
                                           cudnnTensorDescriptor_t dy_layout, const void *dy,
                                           cudnnTensorDescriptor_t x_layout, const void *x,
                                           const void *beta, cudnnTensorDescriptor_t dx_layout,
                                           void *dx);

// Dropout.
cudnnStatus_t cudnnDropoutGetStatesSize(cudnnHandle_t handle, size_t *bytes);
cudnnStatus_t cudnnDropoutGetReserveSpaceSize(cudnnTensorDescriptor_t x_layout, size_t *bytes);
cudnnStatus_t cudnnSetDropoutDescriptor(cudnnDropoutDescriptor_t descriptor, cudnnHandle_t handle,
                                        float chance, void *states, size_t state_bytes,
                                        unsigned long long seed);
cudnnStatus_t cudnnRestoreDropoutDescriptor(cudnnDropoutDescriptor_t descriptor,
                                            cudnnHandle_t handle, float chance, void *states,
                                            size_t state_bytes, unsigned long long seed);
cudnnStatus_t cudnnGetDropoutDescriptor(cudnnDropoutDescriptor_t descriptor, cudnnHandle_t handle,
                                        float *chance, void **states, unsigned long long *seed);
cudnnStatus_t cudnnDropoutForward(cudnnHandle_t handle, cudnnDropoutDescriptor_t descriptor,
                                  cudnnTensorDescriptor_t x_layout, const void *x,
                                  cudnnTensorDescriptor_t y_layout, void *y, void *reserve,
                                  size_t reserve_bytes);
cudnnStatus_t cudnnDropoutBackward(cudnnHandle_t handle, cudnnDropoutDescriptor_t descriptor,
                                   cudnnTensorDescriptor_t dy_layout, const void *dy,
                                   cudnnTensorDescriptor_t dx_layout, void *dx, void *reserve,
                                   size_t reserve_bytes);

// Convolutions.
cudnnStatus_t cudnnSetConvolutionNdDescriptor(cudnnConvolutionDescriptor_t convolution, int rank,
                                              const int *padding, const int *strides,
                                              const int *dilations, cudnnConvolutionMode_t mode,
                                              cudnnDataType_t type);
cudnnStatus_t cudnnSetConvolution2dDescriptor(cudnnConvolutionDescriptor_t convolution,
                                              int h_padding, int w_padding, int h_stride,
                                              int w_stride, int h_dilation, int w_dilation,
                                              cudnnConvolutionMode_t mode, cudnnDataType_t type);
cudnnStatus_t cudnnGetConvolutionNdDescriptor(cudnnConvolutionDescriptor_t convolution, int room,
                                              int *rank, int *padding, int *strides, int *dilations,
                                              cudnnConvolutionMode_t *mode, cudnnDataType_t *type);
cudnnStatus_t cudnnGetConvolution2dDescriptor(cudnnConvolutionDescriptor_t convolution,
                                              int *h_padding, int *w_padding, int *h_stride,
                                              int *w_stride, int *h_dilation, int *w_dilation,
                                              cudnnConvolutionMode_t *mode, cudnnDataType_t *type);
cudnnStatus_t cudnnSetConvolutionGroupCount(cudnnConvolutionDescriptor_t convolution, int value);
cudnnStatus_t cudnnGetConvolutionGroupCount(cudnnConvolutionDescriptor_t convolution, int *value);
cudnnStatus_t cudnnSetConvolutionMathType(cudnnConvolutionDescriptor_t convolution,
                                          cudnnMathType_t value);
cudnnStatus_t cudnnGetConvolutionMathType(cudnnConvolutionDescriptor_t convolution,
                                          cudnnMathType_t *value);
cudnnStatus_t cudnnSetConvolutionReorderType(cudnnConvolutionDescriptor_t convolution,
                                             cudnnReorderType_t value);
cudnnStatus_t cudnnGetConvolutionReorderType(cudnnConvolutionDescriptor_t convolution,
                                             cudnnReorderType_t *value);
cudnnStatus_t cudnnGetConvolutionNdForwardOutputDim(cudnnConvolutionDescriptor_t convolution,
                                                    cudnnTensorDescriptor_t x_layout,
                                                    cudnnFilterDescriptor_t w_layout, int rank,
                                                    int *sizes);
cudnnStatus_t cudnnGetConvolution2dForwardOutputDim(cudnnConvolutionDescriptor_t convolution,
                                                    cudnnTensorDescriptor_t x_layout,
                                                    cudnnFilterDescriptor_t w_layout, int *n,
                                                    int *c, int *h, int *w);
cudnnStatus_t cudnnConvolutionForward(cudnnHandle_t handle, const void *alpha,
                                      cudnnTensorDescriptor_t x_layout, const void *x,
                                      cudnnFilterDescriptor_t w_layout, const void *w,
                                      cudnnConvolutionDescriptor_t convolution,
                                      cudnnConvolutionFwdAlgo_t algorithm, void *workspace,
                                      size_t workspace_bytes, const void *beta,
                                      cudnnTensorDescriptor_t y_layout, void *y);
cudnnStatus_t cudnnConvolutionBackwardData(cudnnHandle_t handle, const void *alpha,
                                           cudnnFilterDescriptor_t w_layout, const void *w,
                                           cudnnTensorDescriptor_t dy_layout, const void *dy,
                                           cudnnConvolutionDescriptor_t convolution,
                                           cudnnConvolutionBwdDataAlgo_t algorithm, void *workspace,
                                           size_t workspace_bytes, const void *beta,
                                           cudnnTensorDescriptor_t dx_layout, void *dx);
cudnnStatus_t cudnnConvolutionBackwardFilter(
    cudnnHandle_t handle, const void *alpha, cudnnTensorDescriptor_t x_layout, const void *x,
    cudnnTensorDescriptor_t dy_layout, const void *dy, cudnnConvolutionDescriptor_t convolution,
    cudnnConvolutionBwdFilterAlgo_t algorithm, void *workspace, size_t workspace_bytes,
    const void *beta, cudnnFilterDescriptor_t dw_layout, void *dw);
cudnnStatus_t cudnnConvolutionBiasActivationForward(
    cudnnHandle_t handle, const void *alpha, cudnnTensorDescriptor_t x_layout, const void *x,
    cudnnFilterDescriptor_t w_layout, const void *w, cudnnConvolutionDescriptor_t convolution,
    cudnnConvolutionFwdAlgo_t algorithm, void *workspace, size_t workspace_bytes,
    const void *z_factor, cudnnTensorDescriptor_t z_layout, const void *z,
    cudnnTensorDescriptor_t bias_layout, const void *bias, cudnnActivationDescriptor_t activation,
    cudnnTensorDescriptor_t y_layout, void *y);

// Each pass of a convolution has these, which take its two inputs and then its result.
#define COCL_QUERIES(Name, Short, First, Second, Result)                                           \
    cudnnStatus_t cudnnGetConvolution##Name##AlgorithmMaxCount(cudnnHandle_t handle, int *count);  \
    cudnnStatus_t cudnnGetConvolution##Name##Algorithm(                                            \
        cudnnHandle_t handle, First first_layout, Second second_layout,                            \
        cudnnConvolutionDescriptor_t convolution, Result result_layout,                            \
        cudnnConvolution##Short##Preference_t preference, size_t most_bytes,                       \
        cudnnConvolution##Short##Algo_t *algorithm);                                               \
    cudnnStatus_t cudnnGetConvolution##Name##Algorithm_v7(                                         \
        cudnnHandle_t handle, First first_layout, Second second_layout,                            \
        cudnnConvolutionDescriptor_t convolution, Result result_layout, int room, int *count,      \
        cudnnConvolution##Short##AlgoPerf_t *results);                                             \
    cudnnStatus_t cudnnFindConvolution##Name##Algorithm(                                           \
        cudnnHandle_t handle, First first_layout, Second second_layout,                            \
        cudnnConvolutionDescriptor_t convolution, Result result_layout, int room, int *count,      \
        cudnnConvolution##Short##AlgoPerf_t *results);                                             \
    cudnnStatus_t cudnnFindConvolution##Name##AlgorithmEx(                                         \
        cudnnHandle_t handle, First first_layout, const void *first, Second second_layout,         \
        const void *second, cudnnConvolutionDescriptor_t convolution, Result result_layout,        \
        void *result, int room, int *count, cudnnConvolution##Short##AlgoPerf_t *results,          \
        void *workspace, size_t workspace_bytes);                                                  \
    cudnnStatus_t cudnnGetConvolution##Name##WorkspaceSize(                                        \
        cudnnHandle_t handle, First first_layout, Second second_layout,                            \
        cudnnConvolutionDescriptor_t convolution, Result result_layout,                            \
        cudnnConvolution##Short##Algo_t algorithm, size_t *bytes);
COCL_QUERIES(Forward, Fwd, cudnnTensorDescriptor_t, cudnnFilterDescriptor_t,
             cudnnTensorDescriptor_t)
COCL_QUERIES(BackwardData, BwdData, cudnnFilterDescriptor_t, cudnnTensorDescriptor_t,
             cudnnTensorDescriptor_t)
COCL_QUERIES(BackwardFilter, BwdFilter, cudnnTensorDescriptor_t, cudnnTensorDescriptor_t,
             cudnnFilterDescriptor_t)
#undef COCL_QUERIES

#define COCL_UNSUPPORTED(name, ...) cudnnStatus_t name(__VA_ARGS__);
#include "detail/cudnn_unsupported.h"
#undef COCL_UNSUPPORTED

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#include "detail/cudnn_releases.h"
