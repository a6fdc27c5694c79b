// What the files of cuDNN share. A call starts a Work, takes its arguments with the functions here,
// and only then launches. A bad argument fails the work, so that nothing is launched, and is
// replaced by a harmless one, so that the call needs no other test.
#pragma once

#include <limits.h>

#include "libraries/common/handles.h"
#include "libraries/dnn/task.h"
#include "util/basics.h"

// Axis 0 is the batch, or a filter's outputs, and axis 1 the channels. Past the rank, sizes are 1.
// The rank is 0 until a descriptor is set.
typedef struct {
    cudnnDataType_t type;
    int rank, sizes[CUDNN_DIM_MAX], steps[CUDNN_DIM_MAX];
    void *data;
} Tensor;

// Defines the set of a kind of descriptor, and the functions that create and destroy one. The
// last arguments initialise it.
#define DEFINE_DESCRIPTOR(Kind, set, ...)                                                          \
    static HandleSet set = HANDLE_SET_INIT;                                                        \
    cudnnStatus_t cudnnCreate##Kind##Descriptor(cudnn##Kind##Descriptor_t *descriptor) {           \
        if (!descriptor) return CUDNN_STATUS_BAD_PARAM;                                            \
        *descriptor = handle_create(&set, sizeof **descriptor);                                    \
        if (!*descriptor) return CUDNN_STATUS_ALLOC_FAILED;                                        \
        **descriptor = (__typeof__(**descriptor)){__VA_ARGS__};                                    \
        return CUDNN_STATUS_SUCCESS;                                                               \
    }                                                                                              \
    cudnnStatus_t cudnnDestroy##Kind##Descriptor(cudnn##Kind##Descriptor_t descriptor) {           \
        if (descriptor && !handle_exists(&set, descriptor)) return CUDNN_STATUS_BAD_PARAM;         \
        if (descriptor) handle_destroy(&set, descriptor);                                          \
        return CUDNN_STATUS_SUCCESS;                                                               \
    }

// For the functions that only set and get.
#define EXPECT(condition)                                                                          \
    do {                                                                                           \
        if (!(condition)) return CUDNN_STATUS_BAD_PARAM;                                           \
    } while (0)
// A program may leave out any answer that it doesn't want.
#define ANSWER(pointer, value) ((pointer) ? (void)(*(pointer) = (value)) : (void)0)

// context.c
Work begin_call(cudnnHandle_t handle);
cudnnStatus_t end_call(Work *work);
// Gives the size as the answer to a query.
cudnnStatus_t end_size_query(Work *work, size_t *answer, size_t bytes);
// These give whether all is still well.
bool require(Work *work, bool is_valid);
bool require_support(Work *work, bool is_supported);

// tensors.c
size_t type_bytes(cudnnDataType_t type); // 0 if there is no such type
Tensor tensor_layout(Work *work, cudnnTensorDescriptor_t descriptor);
Tensor filter_layout(Work *work, cudnnFilterDescriptor_t descriptor);
// Checks that the device can reach the data, and that kernels can compute with its type.
Tensor with_data(Work *work, Tensor layout, const void *data);
Tensor take_tensor(Work *work, cudnnTensorDescriptor_t descriptor, const void *data);
// The same, for one that must have the sizes and type of `model`.
Tensor take_like(Work *work, const Tensor *model, cudnnTensorDescriptor_t descriptor,
                 const void *data);
// A factor such as alpha, which is a double for a tensor of doubles, and otherwise a float.
double take_factor(Work *work, const Tensor *tensor, const void *factor);
size_t element_count(const Tensor *tensor);
size_t span_bytes(const Tensor *tensor);
bool same_sizes(const Tensor *a, const Tensor *b);
// Whether each size of `part` is 1 or that of `whole`.
bool broadcasts_to(const Tensor *part, const Tensor *whole);
// The same sizes with no gaps and no data. False if it would have too many elements.
bool pack(Tensor *tensor, cudnnTensorFormat_t format);
// Kernels take the real types, and compute with them as floats or as doubles.
bool is_real(cudnnDataType_t type);
cudnnDataType_t computing_type(cudnnDataType_t type);
// How many windows fit along an axis of a convolution or of pooling.
int count_windows(Work *work, int size, int padding, long long window, int stride);
// Gives the tensor's sizes as the answer to a query.
cudnnStatus_t end_shape_query(Work *work, const Tensor *tensor, int rank, int *sizes);
void answer_four(const int *values, int *n, int *c, int *h, int *w);

// walks.c
typedef struct {
    DnnKernel kernel;
    // Those with a rank are walked. A map goes through the sizes of the first, and a reduction
    // through those of the second, of which it keeps the axes that the fourth has.
    Tensor arrays[WALKED];
    const void *vectors[VECTORS];
    int mode;
    bool propagates_nans, in_doubles; // doubles are also used if any array has them
    double alpha, beta, numbers[NUMBERS];
} Operation;

Number make_number(double value);
void run_map(Work *work, const Operation *operation);
void run_reduction(Work *work, const Operation *operation);

// arithmetic.c: to = alpha * from + beta * to, where `from` may be broadcast.
void add_tensor(Work *work, double alpha, const Tensor *from, double beta, const Tensor *to);
void scale_tensor(Work *work, double factor, const Tensor *tensor);

// activations.c: an operation with the descriptor's mode and coefficient.
Operation take_activation(Work *work, cudnnActivationDescriptor_t descriptor, DnnKernel kernel);
