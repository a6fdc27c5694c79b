// Pooling over up to three axes: its descriptors, and the launches of pooling.cuh.
#include "libraries/dnn/dnn.h"

struct cudnnPoolingStruct {
    cudnnPoolingMode_t mode;
    cudnnNanPropagation_t nans;
    int rank, window[SPATIAL_AXES], padding[SPATIAL_AXES], strides[SPATIAL_AXES];
};

DEFINE_DESCRIPTOR(Pooling, poolings, .rank = 0)

cudnnStatus_t cudnnSetPoolingNdDescriptor(cudnnPoolingDescriptor_t pooling, cudnnPoolingMode_t mode,
                                          cudnnNanPropagation_t nans, int rank, const int *window,
                                          const int *padding, const int *strides) {
    EXPECT(handle_exists(&poolings, pooling) && rank > 0 && window && padding && strides &&
           (unsigned)mode <= CUDNN_POOLING_MAX_DETERMINISTIC &&
           (unsigned)nans <= CUDNN_PROPAGATE_NAN);
    if (rank > SPATIAL_AXES) return CUDNN_STATUS_NOT_SUPPORTED;
    struct cudnnPoolingStruct wanted = {mode, nans, .rank = rank};
    for (int i = 0; i < rank; i++) {
        EXPECT(window[i] > 0 && padding[i] >= 0 && strides[i] > 0);
        wanted.window[i] = window[i], wanted.padding[i] = padding[i];
        wanted.strides[i] = strides[i];
    }
    *pooling = wanted;
    return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnSetPooling2dDescriptor(cudnnPoolingDescriptor_t pooling, cudnnPoolingMode_t mode,
                                          cudnnNanPropagation_t nans, int height, int width,
                                          int h_padding, int w_padding, int h_stride,
                                          int w_stride) {
    return cudnnSetPoolingNdDescriptor(pooling, mode, nans, 2, (int[]){height, width},
                                       (int[]){h_padding, w_padding}, (int[]){h_stride, w_stride});
}

cudnnStatus_t cudnnGetPoolingNdDescriptor(cudnnPoolingDescriptor_t pooling, int room,
                                          cudnnPoolingMode_t *mode, cudnnNanPropagation_t *nans,
                                          int *rank, int *window, int *padding, int *strides) {
    EXPECT(handle_exists(&poolings, pooling) && (room == 0 || (window && padding && strides)));
    ANSWER(mode, pooling->mode), ANSWER(nans, pooling->nans), ANSWER(rank, pooling->rank);
    for (int i = 0; i < room && i < pooling->rank; i++) {
        window[i] = pooling->window[i], padding[i] = pooling->padding[i];
        strides[i] = pooling->strides[i];
    }
    return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnGetPooling2dDescriptor(cudnnPoolingDescriptor_t pooling,
                                          cudnnPoolingMode_t *mode, cudnnNanPropagation_t *nans,
                                          int *height, int *width, int *h_padding, int *w_padding,
                                          int *h_stride, int *w_stride) {
    EXPECT(handle_exists(&poolings, pooling) && pooling->rank <= 2);
    ANSWER(mode, pooling->mode), ANSWER(nans, pooling->nans);
    ANSWER(height, pooling->window[0]), ANSWER(width, pooling->window[1]);
    ANSWER(h_padding, pooling->padding[0]), ANSWER(w_padding, pooling->padding[1]);
    ANSWER(h_stride, pooling->strides[0]), ANSWER(w_stride, pooling->strides[1]);
    return CUDNN_STATUS_SUCCESS;
}

// `x` with the sizes of the output.
static Tensor pooled(Work *work, cudnnPoolingDescriptor_t pooling, Tensor x) {
    if (!require(work, handle_exists(&poolings, pooling) && x.rank == pooling->rank + 2)) return x;
    for (int i = 0; i < pooling->rank; i++)
        x.sizes[2 + i] = count_windows(work, x.sizes[2 + i], pooling->padding[i],
                                       pooling->window[i], pooling->strides[i]);
    return x;
}

cudnnStatus_t cudnnGetPoolingNdForwardOutputDim(cudnnPoolingDescriptor_t pooling,
                                                cudnnTensorDescriptor_t x_layout, int rank,
                                                int *sizes) {
    Work work = {0};
    Tensor y = pooled(&work, pooling, tensor_layout(&work, x_layout));
    return end_shape_query(&work, &y, rank, sizes);
}

cudnnStatus_t cudnnGetPooling2dForwardOutputDim(cudnnPoolingDescriptor_t pooling,
                                                cudnnTensorDescriptor_t x_layout, int *n, int *c,
                                                int *h, int *w) {
    int sizes[4];
    cudnnStatus_t status = cudnnGetPoolingNdForwardOutputDim(pooling, x_layout, 4, sizes);
    if (!status) answer_four(sizes, n, c, h, w);
    return status;
}

// The output may have other sizes than the query gives, as when a program rounds them up.
static void check_sizes(Work *work, cudnnPoolingDescriptor_t pooling, const Tensor *in,
                        const Tensor *out) {
    if (!require(work, handle_exists(&poolings, pooling) && in->rank == pooling->rank + 2 &&
                           out->rank == in->rank && out->type == in->type &&
                           out->sizes[0] == in->sizes[0] && out->sizes[1] == in->sizes[1]))
        return;
    for (int i = 0; i < pooling->rank; i++) {
        long long padded = in->sizes[2 + i] + 2LL * pooling->padding[i];
        require(work, (out->sizes[2 + i] - 1LL) * pooling->strides[i] < padded);
        require_support(work, padded + pooling->window[i] + pooling->strides[i] <= INT_MAX);
    }
}

// `task` has the factors and the places.
static void launch(Work *work, DnnKernel kernel, cudnnPoolingDescriptor_t pooling, const Tensor *in,
                   const Tensor *out, PoolingTask task) {
    if (work->status != cudaSuccess) return;
    const Tensor *walked = kernel == POOL ? out : in;
    task.type = (int)in->type;
    task.mode =
        pooling->mode == CUDNN_POOLING_MAX_DETERMINISTIC ? CUDNN_POOLING_MAX : (int)pooling->mode;
    task.propagates_nans = (int)pooling->nans;
    task.channels_first = walked->steps[1] < walked->steps[walked->rank - 1];
    task.count = (unsigned)element_count(walked);
    task.channels = make_divisor((unsigned)in->sizes[1]);
    for (int i = 0; i < SPATIAL_AXES; i++) {
        int own = pooling->rank - 1 - i, axis = 2 + own;
        task.axes[i] = own < 0 ? (PoolingAxis){1, 0, 1, 1, 1, 0, 0}
                               : (PoolingAxis){pooling->window[own],  pooling->padding[own],
                                               pooling->strides[own], in->sizes[axis],
                                               out->sizes[axis],      in->steps[axis],
                                               out->steps[axis]};
        task.sizes[i] = make_divisor(own < 0 ? 1 : (unsigned)walked->sizes[axis]);
        task.strides[i] = make_divisor((unsigned)task.axes[i].stride);
    }
    for (int i = 0; i < 2; i++) task.in_steps[i] = in->steps[i], task.out_steps[i] = out->steps[i];
    task.in = in->data, task.out = out->data;
    if (!task.places) task.places = out->data;
    work_over(work, dnn_kernels[kernel][in->type == CUDNN_DATA_DOUBLE], task.count, &task);
}

static PoolingTask take_factors(Work *work, const Tensor *x, const void *alpha, const void *beta) {
    return (PoolingTask){.alpha = make_number(take_factor(work, x, alpha)),
                         .beta = make_number(take_factor(work, x, beta))};
}

cudnnStatus_t cudnnPoolingForward(cudnnHandle_t handle, cudnnPoolingDescriptor_t pooling,
                                  const void *alpha, cudnnTensorDescriptor_t x_layout,
                                  const void *x, const void *beta, cudnnTensorDescriptor_t y_layout,
                                  void *y) {
    Work work = begin_call(handle);
    Tensor in = take_tensor(&work, x_layout, x), out = take_tensor(&work, y_layout, y);
    check_sizes(&work, pooling, &in, &out);
    launch(&work, POOL, pooling, &in, &out, take_factors(&work, &in, alpha, beta));
    return end_call(&work);
}

// The maxima are found again from x, so y is not needed.
cudnnStatus_t cudnnPoolingBackward(cudnnHandle_t handle, cudnnPoolingDescriptor_t pooling,
                                   const void *alpha, cudnnTensorDescriptor_t y_layout,
                                   const void *y, cudnnTensorDescriptor_t dy_layout, const void *dy,
                                   cudnnTensorDescriptor_t x_layout, const void *x,
                                   const void *beta, cudnnTensorDescriptor_t dx_layout, void *dx) {
    (void)y_layout, (void)y;
    Work work = begin_call(handle);
    Tensor in = take_tensor(&work, dx_layout, dx), out = take_tensor(&work, dy_layout, dy);
    PoolingTask task = take_factors(&work, &in, alpha, beta);
    check_sizes(&work, pooling, &in, &out);
    if (work.status == cudaSuccess &&
        (pooling->mode == CUDNN_POOLING_MAX || pooling->mode == CUDNN_POOLING_MAX_DETERMINISTIC)) {
        Tensor values = take_like(&work, &in, x_layout, x);
        task.places = work_scratch(&work, span_bytes(&out) / type_bytes(out.type) * sizeof(int));
        launch(&work, POOL, pooling, &values, &out,
               (PoolingTask){.finds_places = true, .places = task.places});
    }
    launch(&work, POOL_BACK, pooling, &in, &out, task);
    return end_call(&work);
}
