// The descriptors of tensors and filters, which both hold a Tensor, and the checks of a call's
// tensors. Offsets are ints, so a tensor may span fewer than 2^31 elements.
#include <string.h>

#include "libraries/common/opencl.h"
#include "libraries/dnn/dnn.h"

struct cudnnTensorStruct {
    Tensor tensor;
};

struct cudnnFilterStruct {
    Tensor tensor;
    cudnnTensorFormat_t format;
};

DEFINE_DESCRIPTOR(Tensor, tensors, .tensor.rank = 0)
DEFINE_DESCRIPTOR(Filter, filters, .tensor.rank = 0)

static const Tensor single = {.sizes = {1, 1, 1, 1, 1, 1, 1, 1}};

size_t type_bytes(cudnnDataType_t type) {
    static const unsigned char bytes[] = {
        [CUDNN_DATA_FLOAT] = 4,    [CUDNN_DATA_DOUBLE] = 8,  [CUDNN_DATA_HALF] = 2,
        [CUDNN_DATA_BFLOAT16] = 2, [CUDNN_DATA_INT8] = 1,    [CUDNN_DATA_UINT8] = 1,
        [CUDNN_DATA_INT32] = 4,    [CUDNN_DATA_INT64] = 8,   [CUDNN_DATA_BOOLEAN] = 1,
        [CUDNN_DATA_FP8_E4M3] = 1, [CUDNN_DATA_FP8_E5M2] = 1};
    return (size_t)type < COUNT_OF(bytes) ? bytes[type] : 0;
}

bool is_real(cudnnDataType_t type) {
    return type <= CUDNN_DATA_HALF || type == CUDNN_DATA_BFLOAT16;
}

cudnnDataType_t computing_type(cudnnDataType_t type) {
    return type == CUDNN_DATA_DOUBLE ? type : CUDNN_DATA_FLOAT;
}

size_t element_count(const Tensor *tensor) {
    size_t count = 1;
    for (int i = 0; i < tensor->rank && count <= INT_MAX; i++) count *= (size_t)tensor->sizes[i];
    return count;
}

static size_t span(const Tensor *tensor) {
    size_t elements = 1;
    for (int i = 0; i < tensor->rank && elements <= INT_MAX; i++)
        elements += (size_t)(tensor->sizes[i] - 1) * (size_t)tensor->steps[i];
    return elements;
}

size_t span_bytes(const Tensor *tensor) { return span(tensor) * type_bytes(tensor->type); }

bool same_sizes(const Tensor *a, const Tensor *b) {
    return !memcmp(a->sizes, b->sizes, sizeof a->sizes);
}

bool broadcasts_to(const Tensor *part, const Tensor *whole) {
    for (int i = 0; i < CUDNN_DIM_MAX; i++)
        if (part->sizes[i] != 1 && part->sizes[i] != whole->sizes[i]) return false;
    return true;
}

bool pack(Tensor *tensor, cudnnTensorFormat_t format) {
    if (element_count(tensor) > INT_MAX) return false;
    bool channels_first = format == CUDNN_TENSOR_NHWC && tensor->rank > 1;
    int step = channels_first ? tensor->sizes[1] : 1;
    for (int i = tensor->rank - 1; i >= 0; i--) {
        tensor->steps[i] = i == 1 && channels_first ? 1 : step;
        if (i != 1 || !channels_first) step *= tensor->sizes[i];
    }
    tensor->data = NULL;
    return true;
}

// With no steps, it is packed in the format.
static cudnnStatus_t describe(Tensor *result, cudnnDataType_t type, cudnnTensorFormat_t format,
                              int rank, const int *sizes, const int *steps) {
    EXPECT(sizes && rank > 0 && (unsigned)type <= CUDNN_DATA_COMPLEX_FP64 &&
           (unsigned)format <= CUDNN_TENSOR_NCHW_VECT_C);
    if (rank > CUDNN_DIM_MAX) return CUDNN_STATUS_NOT_SUPPORTED;
    Tensor tensor = single;
    tensor.type = type, tensor.rank = rank;
    for (int i = 0; i < rank; i++) {
        EXPECT(sizes[i] > 0 && (!steps || steps[i] > 0));
        tensor.sizes[i] = sizes[i];
        if (steps) tensor.steps[i] = steps[i];
    }
    bool fits =
        steps ? larger(span(&tensor), element_count(&tensor)) <= INT_MAX : pack(&tensor, format);
    if (!fits || !type_bytes(type) || format == CUDNN_TENSOR_NCHW_VECT_C)
        return CUDNN_STATUS_NOT_SUPPORTED;
    *result = tensor;
    return CUDNN_STATUS_SUCCESS;
}

static cudnnStatus_t tell_layout(const Tensor *tensor, int room, cudnnDataType_t *type, int *rank,
                                 int *sizes, int *steps) {
    EXPECT(room >= 0);
    ANSWER(type, tensor->type), ANSWER(rank, tensor->rank);
    for (int i = 0; i < room && i < tensor->rank; i++) {
        if (sizes) sizes[i] = tensor->sizes[i];
        if (steps) steps[i] = tensor->steps[i];
    }
    return CUDNN_STATUS_SUCCESS;
}

void answer_four(const int *values, int *n, int *c, int *h, int *w) {
    ANSWER(n, values[0]), ANSWER(c, values[1]), ANSWER(h, values[2]), ANSWER(w, values[3]);
}

cudnnStatus_t end_shape_query(Work *work, const Tensor *tensor, int rank, int *sizes) {
    if (require(work, sizes && rank == tensor->rank))
        tell_layout(tensor, rank, NULL, NULL, sizes, NULL);
    return end_call(work);
}

int count_windows(Work *work, int size, int padding, long long window, int stride) {
    long long padded = size + 2LL * padding;
    bool fits = require(work, window <= padded) && require_support(work, padded <= INT_MAX);
    return fits ? (int)((padded - window) / stride + 1) : 1;
}

cudnnStatus_t cudnnSetTensorNdDescriptor(cudnnTensorDescriptor_t tensor, cudnnDataType_t type,
                                         int rank, const int *sizes, const int *strides) {
    EXPECT(handle_exists(&tensors, tensor) && strides);
    return describe(&tensor->tensor, type, CUDNN_TENSOR_NCHW, rank, sizes, strides);
}

cudnnStatus_t cudnnSetTensorNdDescriptorEx(cudnnTensorDescriptor_t tensor,
                                           cudnnTensorFormat_t format, cudnnDataType_t type,
                                           int rank, const int *sizes) {
    EXPECT(handle_exists(&tensors, tensor));
    return describe(&tensor->tensor, type, format, rank, sizes, NULL);
}

cudnnStatus_t cudnnSetTensor4dDescriptor(cudnnTensorDescriptor_t tensor, cudnnTensorFormat_t format,
                                         cudnnDataType_t type, int n, int c, int h, int w) {
    return cudnnSetTensorNdDescriptorEx(tensor, format, type, 4, (int[]){n, c, h, w});
}

cudnnStatus_t cudnnSetTensor4dDescriptorEx(cudnnTensorDescriptor_t tensor, cudnnDataType_t type,
                                           int n, int c, int h, int w, int n_stride, int c_stride,
                                           int h_stride, int w_stride) {
    return cudnnSetTensorNdDescriptor(tensor, type, 4, (int[]){n, c, h, w},
                                      (int[]){n_stride, c_stride, h_stride, w_stride});
}

cudnnStatus_t cudnnGetTensorNdDescriptor(cudnnTensorDescriptor_t tensor, int room,
                                         cudnnDataType_t *type, int *rank, int *sizes,
                                         int *strides) {
    EXPECT(handle_exists(&tensors, tensor));
    return tell_layout(&tensor->tensor, room, type, rank, sizes, strides);
}

cudnnStatus_t cudnnGetTensor4dDescriptor(cudnnTensorDescriptor_t tensor, cudnnDataType_t *type,
                                         int *n, int *c, int *h, int *w, int *n_stride,
                                         int *c_stride, int *h_stride, int *w_stride) {
    EXPECT(handle_exists(&tensors, tensor) && tensor->tensor.rank <= 4);
    ANSWER(type, tensor->tensor.type);
    answer_four(tensor->tensor.sizes, n, c, h, w);
    answer_four(tensor->tensor.steps, n_stride, c_stride, h_stride, w_stride);
    return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnGetTensorSizeInBytes(cudnnTensorDescriptor_t tensor, size_t *bytes) {
    Work work = {0};
    Tensor layout = tensor_layout(&work, tensor);
    return end_size_query(&work, bytes, span_bytes(&layout));
}

cudnnStatus_t cudnnSetFilterNdDescriptor(cudnnFilterDescriptor_t filter, cudnnDataType_t type,
                                         cudnnTensorFormat_t format, int rank, const int *sizes) {
    EXPECT(handle_exists(&filters, filter));
    cudnnStatus_t status = describe(&filter->tensor, type, format, rank, sizes, NULL);
    if (!status) filter->format = format;
    return status;
}

cudnnStatus_t cudnnSetFilter4dDescriptor(cudnnFilterDescriptor_t filter, cudnnDataType_t type,
                                         cudnnTensorFormat_t format, int k, int c, int h, int w) {
    return cudnnSetFilterNdDescriptor(filter, type, format, 4, (int[]){k, c, h, w});
}

cudnnStatus_t cudnnGetFilterNdDescriptor(cudnnFilterDescriptor_t filter, int room,
                                         cudnnDataType_t *type, cudnnTensorFormat_t *format,
                                         int *rank, int *sizes) {
    EXPECT(handle_exists(&filters, filter));
    ANSWER(format, filter->format);
    return tell_layout(&filter->tensor, room, type, rank, sizes, NULL);
}

cudnnStatus_t cudnnGetFilter4dDescriptor(cudnnFilterDescriptor_t filter, cudnnDataType_t *type,
                                         cudnnTensorFormat_t *format, int *k, int *c, int *h,
                                         int *w) {
    EXPECT(handle_exists(&filters, filter) && filter->tensor.rank <= 4);
    ANSWER(type, filter->tensor.type), ANSWER(format, filter->format);
    answer_four(filter->tensor.sizes, k, c, h, w);
    return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnGetFilterSizeInBytes(cudnnFilterDescriptor_t filter, size_t *bytes) {
    Work work = {0};
    Tensor layout = filter_layout(&work, filter);
    return end_size_query(&work, bytes, span_bytes(&layout));
}

Tensor tensor_layout(Work *work, cudnnTensorDescriptor_t descriptor) {
    bool is_set = handle_exists(&tensors, descriptor) && descriptor->tensor.rank;
    return require(work, is_set) ? descriptor->tensor : single;
}

Tensor filter_layout(Work *work, cudnnFilterDescriptor_t descriptor) {
    bool is_set = handle_exists(&filters, descriptor) && descriptor->tensor.rank;
    return require(work, is_set) ? descriptor->tensor : single;
}

Tensor with_data(Work *work, Tensor layout, const void *data) {
    size_t bytes = type_bytes(layout.type);
    require(work, data && (uintptr_t)data % bytes == 0 && device_holds(data, span(&layout), bytes));
    require_support(work, is_real(layout.type));
    layout.data = (void *)data;
    return layout;
}

Tensor take_tensor(Work *work, cudnnTensorDescriptor_t descriptor, const void *data) {
    return with_data(work, tensor_layout(work, descriptor), data);
}

Tensor take_like(Work *work, const Tensor *model, cudnnTensorDescriptor_t descriptor,
                 const void *data) {
    Tensor tensor = take_tensor(work, descriptor, data);
    require(work, same_sizes(&tensor, model) && tensor.type == model->type);
    return tensor;
}

double take_factor(Work *work, const Tensor *tensor, const void *factor) {
    if (!require(work, factor)) return 0;
    return tensor->type == CUDNN_DATA_DOUBLE ? *(const double *)factor : *(const float *)factor;
}
