// The calls that run a convolution's passes.
#include "libraries/dnn/convolution.h"

static cudnnStatus_t run_pass(cudnnHandle_t handle, Pass pass,
                              cudnnConvolutionDescriptor_t descriptor, int algorithm,
                              void *workspace, size_t workspace_bytes, const void *alpha,
                              const void *beta, cudnnTensorDescriptor_t x_layout, const void *x,
                              cudnnFilterDescriptor_t w_layout, const void *w,
                              cudnnTensorDescriptor_t y_layout, const void *y) {
    Work work = begin_call(handle);
    Convolution convolution =
        take_convolution(&work, pass, descriptor, x_layout, w_layout, y_layout);
    take_convolution_data(&work, &convolution, x, w, y);
    take_algorithm(&work, &convolution, algorithm, workspace, workspace_bytes);
    const Tensor *result = &convolution.tensors[pass];
    convolve(&work, &convolution, take_factor(&work, result, alpha),
             take_factor(&work, result, beta));
    return end_call(&work);
}

cudnnStatus_t cudnnConvolutionForward(cudnnHandle_t handle, const void *alpha,
                                      cudnnTensorDescriptor_t x_layout, const void *x,
                                      cudnnFilterDescriptor_t w_layout, const void *w,
                                      cudnnConvolutionDescriptor_t convolution,
                                      cudnnConvolutionFwdAlgo_t algorithm, void *workspace,
                                      size_t workspace_bytes, const void *beta,
                                      cudnnTensorDescriptor_t y_layout, void *y) {
    return run_pass(handle, PASS_Y, convolution, (int)algorithm, workspace, workspace_bytes, alpha,
                    beta, x_layout, x, w_layout, w, y_layout, y);
}

cudnnStatus_t cudnnConvolutionBackwardData(cudnnHandle_t handle, const void *alpha,
                                           cudnnFilterDescriptor_t w_layout, const void *w,
                                           cudnnTensorDescriptor_t dy_layout, const void *dy,
                                           cudnnConvolutionDescriptor_t convolution,
                                           cudnnConvolutionBwdDataAlgo_t algorithm, void *workspace,
                                           size_t workspace_bytes, const void *beta,
                                           cudnnTensorDescriptor_t dx_layout, void *dx) {
    return run_pass(handle, PASS_X, convolution, (int)algorithm, workspace, workspace_bytes, alpha,
                    beta, dx_layout, dx, w_layout, w, dy_layout, dy);
}

cudnnStatus_t cudnnConvolutionBackwardFilter(
    cudnnHandle_t handle, const void *alpha, cudnnTensorDescriptor_t x_layout, const void *x,
    cudnnTensorDescriptor_t dy_layout, const void *dy, cudnnConvolutionDescriptor_t convolution,
    cudnnConvolutionBwdFilterAlgo_t algorithm, void *workspace, size_t workspace_bytes,
    const void *beta, cudnnFilterDescriptor_t dw_layout, void *dw) {
    return run_pass(handle, PASS_W, convolution, (int)algorithm, workspace, workspace_bytes, alpha,
                    beta, x_layout, x, dw_layout, dw, dy_layout, dy);
}

cudnnStatus_t cudnnConvolutionBiasActivationForward(
    cudnnHandle_t handle, const void *alpha, cudnnTensorDescriptor_t x_layout, const void *x,
    cudnnFilterDescriptor_t w_layout, const void *w, cudnnConvolutionDescriptor_t convolution,
    cudnnConvolutionFwdAlgo_t algorithm, void *workspace, size_t workspace_bytes,
    const void *z_factor, cudnnTensorDescriptor_t z_layout, const void *z,
    cudnnTensorDescriptor_t bias_layout, const void *bias, cudnnActivationDescriptor_t activation,
    cudnnTensorDescriptor_t y_layout, void *y) {
    Work work = begin_call(handle);
    Convolution forward =
        take_convolution(&work, PASS_Y, convolution, x_layout, w_layout, y_layout);
    take_convolution_data(&work, &forward, x, w, y);
    take_algorithm(&work, &forward, (int)algorithm, workspace, workspace_bytes);
    const Tensor *out = &forward.tensors[PASS_Y];
    Operation last = take_activation(&work, activation, MAP_ACTIVATE);
    last.arrays[0] = last.arrays[1] = *out;
    last.arrays[2] = take_tensor(&work, bias_layout, bias);
    last.numbers[1] = true;
    require(&work, broadcasts_to(&last.arrays[2], out));
    double scale = take_factor(&work, out, alpha), z_scale = take_factor(&work, out, z_factor);
    if (z_scale != 0) {
        Tensor addend = take_like(&work, out, z_layout, z);
        if (z != y) add_tensor(&work, 1, &addend, 0, out);
    }
    convolve(&work, &forward, scale, z_scale);
    run_map(&work, &last);
    return end_call(&work);
}
