// Dropout. The program's buffer of states holds the seed and a count of calls, so a graph draws
// anew at each launch. The reserve has a byte for each element, which says whether it was kept.
#include "libraries/common/opencl.h"
#include "libraries/dnn/dnn.h"

struct cudnnDropoutStruct {
    float chance;
    DropoutState *state;
    unsigned long long seed;
};

DEFINE_DESCRIPTOR(Dropout, dropouts, .chance = 0)

cudnnStatus_t cudnnDropoutGetStatesSize(cudnnHandle_t handle, size_t *bytes) {
    Work work = begin_call(handle);
    return end_size_query(&work, bytes, sizeof(DropoutState));
}

// Programs keep the reserve in arrays of wider types.
cudnnStatus_t cudnnDropoutGetReserveSpaceSize(cudnnTensorDescriptor_t x_layout, size_t *bytes) {
    Work work = {0};
    Tensor x = tensor_layout(&work, x_layout);
    return end_size_query(&work, bytes, round_up(element_count(&x), 16));
}

static cudnnStatus_t describe(cudnnDropoutDescriptor_t descriptor, cudnnHandle_t handle,
                              struct cudnnDropoutStruct wanted, size_t state_bytes, bool restarts) {
    Work work = begin_call(handle);
    if (!require(&work,
                 handle_exists(&dropouts, descriptor) && wanted.chance >= 0 && wanted.chance <= 1))
        return end_call(&work);
    if (wanted.state) {
        if (state_bytes < sizeof(DropoutState)) return CUDNN_STATUS_INVALID_VALUE;
        require(&work, (uintptr_t)wanted.state % _Alignof(DropoutState) == 0 &&
                           device_holds(wanted.state, 1, sizeof(DropoutState)));
        work_over(&work, dnn_dropout_state_kernel, restarts,
                  &(DropoutTask){wanted.state, wanted.seed, true});
    } else {
        wanted.state = descriptor->state, wanted.seed = descriptor->seed;
    }
    if (work.status == cudaSuccess) *descriptor = wanted;
    return end_call(&work);
}

cudnnStatus_t cudnnSetDropoutDescriptor(cudnnDropoutDescriptor_t descriptor, cudnnHandle_t handle,
                                        float chance, void *states, size_t state_bytes,
                                        unsigned long long seed) {
    return describe(descriptor, handle, (struct cudnnDropoutStruct){chance, states, seed},
                    state_bytes, true);
}

cudnnStatus_t cudnnRestoreDropoutDescriptor(cudnnDropoutDescriptor_t descriptor,
                                            cudnnHandle_t handle, float chance, void *states,
                                            size_t state_bytes, unsigned long long seed) {
    return describe(descriptor, handle, (struct cudnnDropoutStruct){chance, states, seed},
                    state_bytes, false);
}

cudnnStatus_t cudnnGetDropoutDescriptor(cudnnDropoutDescriptor_t descriptor, cudnnHandle_t handle,
                                        float *chance, void **states, unsigned long long *seed) {
    Work work = begin_call(handle);
    if (require(&work, handle_exists(&dropouts, descriptor))) {
        ANSWER(chance, descriptor->chance), ANSWER(seed, descriptor->seed);
        ANSWER(states, descriptor->state);
    }
    return end_call(&work);
}

static cudnnStatus_t drop(cudnnHandle_t handle, cudnnDropoutDescriptor_t descriptor,
                          cudnnTensorDescriptor_t x_layout, const void *x,
                          cudnnTensorDescriptor_t y_layout, void *y, void *reserve,
                          size_t reserve_bytes, bool is_forward) {
    Work work = begin_call(handle);
    Tensor in = take_tensor(&work, x_layout, x), out = take_like(&work, &in, y_layout, y),
           kept = in;
    pack(&kept, CUDNN_TENSOR_NCHW);
    kept.data = reserve;
    size_t count = element_count(&in);
    if (!require(&work, handle_exists(&dropouts, descriptor) && reserve_bytes >= count &&
                            device_holds(reserve, count, 1)))
        return end_call(&work);
    // With no chance of a drop, a program need give no states.
    bool draws = is_forward && descriptor->chance > 0;
    require(&work, !draws || device_holds(descriptor->state, 1, sizeof(DropoutState)));
    if (is_forward && !draws) work_fill(&work, reserve, 1, count);
    run_map(&work, &(Operation){MAP_DROP,
                                {out, in, kept, {.data = descriptor->state}},
                                .mode = draws,
                                .alpha = 1,
                                .numbers = {descriptor->chance}});
    work_over(&work, dnn_dropout_state_kernel, draws, &(DropoutTask){.state = descriptor->state});
    return end_call(&work);
}

cudnnStatus_t cudnnDropoutForward(cudnnHandle_t handle, cudnnDropoutDescriptor_t descriptor,
                                  cudnnTensorDescriptor_t x_layout, const void *x,
                                  cudnnTensorDescriptor_t y_layout, void *y, void *reserve,
                                  size_t reserve_bytes) {
    return drop(handle, descriptor, x_layout, x, y_layout, y, reserve, reserve_bytes, true);
}

cudnnStatus_t cudnnDropoutBackward(cudnnHandle_t handle, cudnnDropoutDescriptor_t descriptor,
                                   cudnnTensorDescriptor_t dy_layout, const void *dy,
                                   cudnnTensorDescriptor_t dx_layout, void *dx, void *reserve,
                                   size_t reserve_bytes) {
    return drop(handle, descriptor, dy_layout, dy, dx_layout, dx, reserve, reserve_bytes, false);
}
