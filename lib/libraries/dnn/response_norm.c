// Local response normalisation, which divides each element by a power of the sum of squares in
// neighbouring channels.
#include "libraries/dnn/dnn.h"

struct cudnnLRNStruct {
    unsigned size;
    double alpha, beta, k;
};

DEFINE_DESCRIPTOR(LRN, responses, 5, 1e-4, 0.75, 2)

cudnnStatus_t cudnnSetLRNDescriptor(cudnnLRNDescriptor_t descriptor, unsigned size, double alpha,
                                    double beta, double k) {
    EXPECT(handle_exists(&responses, descriptor) && size >= CUDNN_LRN_MIN_N &&
           size <= CUDNN_LRN_MAX_N && beta >= CUDNN_LRN_MIN_BETA && k >= CUDNN_LRN_MIN_K);
    *descriptor = (struct cudnnLRNStruct){size, alpha, beta, k};
    return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnGetLRNDescriptor(cudnnLRNDescriptor_t descriptor, unsigned *size, double *alpha,
                                    double *beta, double *k) {
    EXPECT(handle_exists(&responses, descriptor));
    ANSWER(size, descriptor->size), ANSWER(alpha, descriptor->alpha);
    ANSWER(beta, descriptor->beta), ANSWER(k, descriptor->k);
    return CUDNN_STATUS_SUCCESS;
}

// It goes back if `dy` has data.
static void respond(Work *work, cudnnLRNDescriptor_t descriptor, cudnnLRNMode_t mode,
                    const void *alpha, Tensor x, Tensor dy, const void *beta, Tensor result) {
    if (!require(work,
                 handle_exists(&responses, descriptor) && mode == CUDNN_LRN_CROSS_CHANNEL_DIM1))
        return;
    Tensor channel = {.rank = 2, .sizes = {1, x.sizes[1]}, .steps = {0, 1}};
    // Threads read their neighbours' elements, so a result in place goes through scratch memory.
    Tensor to = result;
    bool is_in_place = result.data == x.data || result.data == dy.data;
    if (is_in_place) to.data = work_scratch(work, span_bytes(&to));
    double old = take_factor(work, &x, beta);
    run_map(work, &(Operation){MAP_RESPONSE,
                               {to, x, dy, channel},
                               .mode = (int)descriptor->size,
                               .alpha = take_factor(work, &x, alpha),
                               .beta = is_in_place ? 0 : old,
                               .numbers = {descriptor->k, descriptor->alpha / descriptor->size,
                                           descriptor->beta, dy.data != NULL}});
    if (is_in_place) add_tensor(work, 1, &to, old, &result);
}

cudnnStatus_t cudnnLRNCrossChannelForward(cudnnHandle_t handle, cudnnLRNDescriptor_t descriptor,
                                          cudnnLRNMode_t mode, const void *alpha,
                                          cudnnTensorDescriptor_t x_layout, const void *x,
                                          const void *beta, cudnnTensorDescriptor_t y_layout,
                                          void *y) {
    Work work = begin_call(handle);
    Tensor in = take_tensor(&work, x_layout, x), out = take_like(&work, &in, y_layout, y);
    respond(&work, descriptor, mode, alpha, in, (Tensor){0}, beta, out);
    return end_call(&work);
}

cudnnStatus_t cudnnLRNCrossChannelBackward(cudnnHandle_t handle, cudnnLRNDescriptor_t descriptor,
                                           cudnnLRNMode_t mode, const void *alpha,
                                           cudnnTensorDescriptor_t y_layout, const void *y,
                                           cudnnTensorDescriptor_t dy_layout, const void *dy,
                                           cudnnTensorDescriptor_t x_layout, const void *x,
                                           const void *beta, cudnnTensorDescriptor_t dx_layout,
                                           void *dx) {
    Work work = begin_call(handle);
    Tensor in = take_tensor(&work, x_layout, x), out = take_like(&work, &in, dx_layout, dx);
    take_like(&work, &in, y_layout, y);
    respond(&work, descriptor, mode, alpha, in, take_like(&work, &in, dy_layout, dy), beta, out);
    return end_call(&work);
}
