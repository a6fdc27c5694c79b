// The descriptors of convolutions, and the check that one fits its three tensors.
#include "libraries/dnn/convolution.h"

DEFINE_DESCRIPTOR(Convolution, convolutions, .groups = 1)

cudnnStatus_t cudnnSetConvolutionNdDescriptor(cudnnConvolutionDescriptor_t convolution, int rank,
                                              const int *padding, const int *strides,
                                              const int *dilations, cudnnConvolutionMode_t mode,
                                              cudnnDataType_t type) {
    EXPECT(handle_exists(&convolutions, convolution) && rank > 0 && padding && strides &&
           dilations && (unsigned)mode <= CUDNN_CROSS_CORRELATION && type_bytes(type));
    if (rank > SPATIAL_AXES) return CUDNN_STATUS_NOT_SUPPORTED;
    for (int i = 0; i < rank; i++) EXPECT(padding[i] >= 0 && strides[i] > 0 && dilations[i] > 0);
    for (int i = 0; i < rank; i++) {
        convolution->padding[i] = padding[i], convolution->strides[i] = strides[i];
        convolution->dilations[i] = dilations[i];
    }
    convolution->rank = rank, convolution->mode = mode, convolution->type = type;
    return CUDNN_STATUS_SUCCESS;
}

#undef cudnnSetConvolution2dDescriptor
cudnnStatus_t cudnnSetConvolution2dDescriptor(cudnnConvolutionDescriptor_t convolution,
                                              int h_padding, int w_padding, int h_stride,
                                              int w_stride, int h_dilation, int w_dilation,
                                              cudnnConvolutionMode_t mode, cudnnDataType_t type) {
    return cudnnSetConvolutionNdDescriptor(convolution, 2, (int[]){h_padding, w_padding},
                                           (int[]){h_stride, w_stride},
                                           (int[]){h_dilation, w_dilation}, mode, type);
}

cudnnStatus_t cudnnGetConvolutionNdDescriptor(cudnnConvolutionDescriptor_t convolution, int room,
                                              int *rank, int *padding, int *strides, int *dilations,
                                              cudnnConvolutionMode_t *mode, cudnnDataType_t *type) {
    EXPECT(handle_exists(&convolutions, convolution) && room >= 0);
    ANSWER(rank, convolution->rank), ANSWER(mode, convolution->mode);
    ANSWER(type, convolution->type);
    for (int i = 0; i < room && i < convolution->rank; i++) {
        if (padding) padding[i] = convolution->padding[i];
        if (strides) strides[i] = convolution->strides[i];
        if (dilations) dilations[i] = convolution->dilations[i];
    }
    return CUDNN_STATUS_SUCCESS;
}

#undef cudnnGetConvolution2dDescriptor
cudnnStatus_t cudnnGetConvolution2dDescriptor(cudnnConvolutionDescriptor_t convolution,
                                              int *h_padding, int *w_padding, int *h_stride,
                                              int *w_stride, int *h_dilation, int *w_dilation,
                                              cudnnConvolutionMode_t *mode, cudnnDataType_t *type) {
    EXPECT(handle_exists(&convolutions, convolution) && convolution->rank <= 2);
    ANSWER(h_padding, convolution->padding[0]), ANSWER(w_padding, convolution->padding[1]);
    ANSWER(h_stride, convolution->strides[0]), ANSWER(w_stride, convolution->strides[1]);
    ANSWER(h_dilation, convolution->dilations[0]), ANSWER(w_dilation, convolution->dilations[1]);
    ANSWER(mode, convolution->mode), ANSWER(type, convolution->type);
    return CUDNN_STATUS_SUCCESS;
}

#define DEFINE_SETTING(Name, Type, field, is_valid)                                                \
    cudnnStatus_t cudnnSetConvolution##Name(cudnnConvolutionDescriptor_t convolution,              \
                                            Type value) {                                          \
        EXPECT(handle_exists(&convolutions, convolution) && (is_valid));                           \
        convolution->field = value;                                                                \
        return CUDNN_STATUS_SUCCESS;                                                               \
    }                                                                                              \
    cudnnStatus_t cudnnGetConvolution##Name(cudnnConvolutionDescriptor_t convolution,              \
                                            Type *value) {                                         \
        EXPECT(handle_exists(&convolutions, convolution) && value);                                \
        *value = convolution->field;                                                               \
        return CUDNN_STATUS_SUCCESS;                                                               \
    }
DEFINE_SETTING(GroupCount, int, groups, value > 0)
DEFINE_SETTING(MathType, cudnnMathType_t, math, (unsigned)value <= CUDNN_FMA_MATH)
DEFINE_SETTING(ReorderType, cudnnReorderType_t, reorder, (unsigned)value <= CUDNN_NO_REORDER)

// `x` with the sizes of the output.
static Tensor convolved(Work *work, cudnnConvolutionDescriptor_t shape, Tensor x, const Tensor *w) {
    if (!require(work, handle_exists(&convolutions, shape) && shape->rank &&
                           x.rank == shape->rank + 2 && w->rank == x.rank &&
                           x.sizes[1] == (long long)w->sizes[1] * shape->groups &&
                           w->sizes[0] % shape->groups == 0))
        return x;
    x.sizes[1] = w->sizes[0];
    for (int i = 0; i < shape->rank; i++) {
        long long window = (w->sizes[2 + i] - 1LL) * shape->dilations[i] + 1;
        x.sizes[2 + i] =
            count_windows(work, x.sizes[2 + i], shape->padding[i], window, shape->strides[i]);
    }
    return x;
}

cudnnStatus_t cudnnGetConvolutionNdForwardOutputDim(cudnnConvolutionDescriptor_t convolution,
                                                    cudnnTensorDescriptor_t x_layout,
                                                    cudnnFilterDescriptor_t w_layout, int rank,
                                                    int *sizes) {
    Work work = {0};
    Tensor w = filter_layout(&work, w_layout);
    Tensor y = convolved(&work, convolution, tensor_layout(&work, x_layout), &w);
    return end_shape_query(&work, &y, rank, sizes);
}

cudnnStatus_t cudnnGetConvolution2dForwardOutputDim(cudnnConvolutionDescriptor_t convolution,
                                                    cudnnTensorDescriptor_t x_layout,
                                                    cudnnFilterDescriptor_t w_layout, int *n,
                                                    int *c, int *h, int *w) {
    int sizes[4];
    cudnnStatus_t status =
        cudnnGetConvolutionNdForwardOutputDim(convolution, x_layout, w_layout, 4, sizes);
    if (!status) answer_four(sizes, n, c, h, w);
    return status;
}

Convolution take_convolution(Work *work, Pass pass, cudnnConvolutionDescriptor_t descriptor,
                             cudnnTensorDescriptor_t x, cudnnFilterDescriptor_t w,
                             cudnnTensorDescriptor_t y) {
    Convolution result = {
        pass, .tensors = {tensor_layout(work, x), filter_layout(work, w), tensor_layout(work, y)}};
    const Tensor *in = &result.tensors[PASS_X], *filter = &result.tensors[PASS_W];
    Tensor *out = &result.tensors[PASS_Y], expected = convolved(work, descriptor, *in, filter);
    if (!require(work, out->rank == in->rank && same_sizes(out, &expected))) return result;
    result.shape = *descriptor;
    require_support(work,
                    is_real(in->type) && filter->type == in->type && out->type == in->type &&
                        (descriptor->type != CUDNN_DATA_DOUBLE || in->type == descriptor->type));
    return result;
}

void take_convolution_data(Work *work, Convolution *convolution, const void *x, const void *w,
                           const void *y) {
    const void *data[] = {[PASS_X] = x, [PASS_W] = w, [PASS_Y] = y};
    for (size_t i = 0; i < COUNT_OF(data); i++)
        convolution->tensors[i] = with_data(work, convolution->tensors[i], data[i]);
}
