// What source for earlier releases of cuDNN calls by another name, or with other arguments.
#pragma once

#define cudnnActivationBackward_v4 cudnnActivationBackward
#define cudnnActivationForward_v4 cudnnActivationForward
#define cudnnSetFilter4dDescriptor_v4 cudnnSetFilter4dDescriptor
#define cudnnSetFilterNdDescriptor_v4 cudnnSetFilterNdDescriptor
#define cudnnSetPooling2dDescriptor_v4 cudnnSetPooling2dDescriptor
#define cudnnSetPoolingNdDescriptor_v4 cudnnSetPoolingNdDescriptor
#define cudnnGetConvolution2dDescriptor_v5 cudnnGetConvolution2dDescriptor
#define cudnnSetConvolution2dDescriptor_v5 cudnnSetConvolution2dDescriptor
#define cudnnGetConvolution2dDescriptor_v4(...) (cudnnGetConvolution2dDescriptor)(__VA_ARGS__, 0)
#define cudnnSetConvolution2dDescriptor_v4(...)                                                    \
    (cudnnSetConvolution2dDescriptor)(__VA_ARGS__, CUDNN_DATA_FLOAT)
#define cudnnCnnInferVersionCheck cudnnCnnVersionCheck
#define cudnnCnnTrainVersionCheck cudnnCnnVersionCheck
#define cudnnOpsInferVersionCheck cudnnOpsVersionCheck
#define cudnnOpsTrainVersionCheck cudnnOpsVersionCheck
#define cudnnAdvInferVersionCheck cudnnAdvVersionCheck
#define cudnnAdvTrainVersionCheck cudnnAdvVersionCheck

// In release 5 these had no type to compute in. C has no overloads, so a macro counts arguments.
#ifdef __cplusplus
extern "C++" {
inline cudnnStatus_t cudnnSetConvolution2dDescriptor(cudnnConvolutionDescriptor_t convolution,
                                                     int h_padding, int w_padding, int h_stride,
                                                     int w_stride, int h_dilation, int w_dilation,
                                                     cudnnConvolutionMode_t mode) {
    return cudnnSetConvolution2dDescriptor_v4(convolution, h_padding, w_padding, h_stride, w_stride,
                                              h_dilation, w_dilation, mode);
}
inline cudnnStatus_t cudnnGetConvolution2dDescriptor(cudnnConvolutionDescriptor_t convolution,
                                                     int *h_padding, int *w_padding, int *h_stride,
                                                     int *w_stride, int *h_dilation,
                                                     int *w_dilation,
                                                     cudnnConvolutionMode_t *mode) {
    return cudnnGetConvolution2dDescriptor_v4(convolution, h_padding, w_padding, h_stride, w_stride,
                                              h_dilation, w_dilation, mode);
}
}
#else
#define COCL_FIRST_NINE(a, b, c, d, e, f, g, h, i, ...) a, b, c, d, e, f, g, h, i
#define cudnnSetConvolution2dDescriptor(...)                                                       \
    (cudnnSetConvolution2dDescriptor)(COCL_FIRST_NINE(__VA_ARGS__, CUDNN_DATA_FLOAT, 0))
#define cudnnGetConvolution2dDescriptor(...)                                                       \
    (cudnnGetConvolution2dDescriptor)(COCL_FIRST_NINE(__VA_ARGS__, 0, 0))
#endif
