// Times the three passes of ResNet's convolutions, and two of its other layers: layers MODE BATCH.
// It prints a name and seconds for each. MODE is floats (NCHW, with no tensor cores), or halves
// (NHWC). Each pass takes the algorithm that the library finds fastest.
#include <cudnn.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#define OK(call)                                                                                   \
    if (int status = (call)) std::exit(std::fprintf(stderr, "%s gave %d\n", #call, status))

static const struct {
    int inputs, outputs, side, taps, stride;
} layers[] = {
    {3, 64, 224, 7, 2},   {64, 64, 56, 3, 1},    {64, 256, 56, 1, 1},  {256, 64, 56, 1, 1},
    {128, 128, 56, 3, 2}, {128, 128, 28, 3, 1},  {512, 128, 28, 1, 1}, {512, 1024, 28, 1, 2},
    {256, 256, 14, 3, 1}, {256, 1024, 14, 1, 1}, {512, 512, 7, 3, 1},  {2048, 512, 7, 1, 1},
};

static cudnnHandle_t handle;
static cudnnDataType_t type;
static cudnnTensorFormat_t format;
static void *x, *w, *y, *workspace;
static const size_t workspace_bytes = size_t(1) << 30;
static const float one = 1, zero = 0;

template <class Call> static void report(const char *layer, const char *pass, Call call) {
    using Clock = std::chrono::steady_clock;
    double best = 1e9;
    for (int round = 0, calls = 1; round < 4; round++) {
        auto start = Clock::now();
        for (int i = 0; i < calls; i++) OK(call());
        OK(cudaDeviceSynchronize());
        best = std::min(best, std::chrono::duration<double>(Clock::now() - start).count() / calls);
        calls = std::clamp(int(3e-3 / best), 1, 50);
    }
    std::printf("%s/%s %g\n", layer, pass, best);
    std::fflush(stdout);
}

template <class Performance, class Find, class Run, class A, class B, class C>
static void time_pass(const char *layer, const char *pass, Find find, Run run,
                      cudnnConvolutionDescriptor_t shape, A a_layout, void *a, B b_layout, void *b,
                      C c_layout, void *c) {
    Performance found[8];
    int count, best = 0;
    OK(find(handle, a_layout, a, b_layout, b, shape, c_layout, c, 8, &count, found, workspace,
            workspace_bytes));
    for (int i = count - 1; type == CUDNN_DATA_FLOAT && i >= 0; i--)
        if (!found[i].status && found[i].mathType == CUDNN_FMA_MATH) best = i;
    OK(cudnnSetConvolutionMathType(shape, type == CUDNN_DATA_FLOAT ? CUDNN_FMA_MATH
                                                                   : found[best].mathType));
    report(layer, pass, [&] {
        return run(handle, &one, a_layout, a, b_layout, b, shape, found[best].algo, workspace,
                   workspace_bytes, &zero, c_layout, c);
    });
}

static cudnnTensorDescriptor_t describe(int batch, int channels, int side) {
    cudnnTensorDescriptor_t tensor;
    OK(cudnnCreateTensorDescriptor(&tensor));
    OK(cudnnSetTensor4dDescriptor(tensor, format, type, batch, channels, side, side));
    return tensor;
}

static void time_other_layers(int batch) {
    cudnnTensorDescriptor_t in = describe(batch, 64, 112), out = describe(batch, 64, 56),
                            scale = describe(1, 1, 1);
    OK(cudnnDeriveBNTensorDescriptor(scale, in, CUDNN_BATCHNORM_SPATIAL));
    report("other", "batch-norm", [&] {
        return cudnnBatchNormalizationForwardTraining(handle, CUDNN_BATCHNORM_SPATIAL, &one, &zero,
                                                      in, x, in, y, scale, w, w, 1, nullptr,
                                                      nullptr, 1e-5, nullptr, nullptr);
    });
    cudnnPoolingDescriptor_t pool;
    OK(cudnnCreatePoolingDescriptor(&pool));
    OK(cudnnSetPooling2dDescriptor(pool, CUDNN_POOLING_MAX, CUDNN_PROPAGATE_NAN, 3, 3, 1, 1, 2, 2));
    report("other", "pooling",
           [&] { return cudnnPoolingForward(handle, pool, &one, in, x, &zero, out, y); });
}

int main(int count, char **arguments) {
    if (count != 3) return 2;
    bool halves = !std::strcmp(arguments[1], "halves");
    int batch = std::atoi(arguments[2]);
    type = halves ? CUDNN_DATA_HALF : CUDNN_DATA_FLOAT;
    format = halves ? CUDNN_TENSOR_NHWC : CUDNN_TENSOR_NCHW;
    size_t bytes = std::max(batch, 3) * sizeof(float) << 20;
    for (void **array : {&x, &w, &y}) {
        OK(cudaMalloc(array, bytes));
        OK(cudaMemset(*array, 0, bytes));
    }
    OK(cudaMalloc(&workspace, workspace_bytes));
    OK(cudnnCreate(&handle));
    for (auto [inputs, outputs, side, taps, stride] : layers) {
        cudnnTensorDescriptor_t in = describe(batch, inputs, side),
                                out = describe(batch, outputs, side / stride);
        cudnnFilterDescriptor_t filter;
        cudnnConvolutionDescriptor_t shape;
        OK(cudnnCreateFilterDescriptor(&filter));
        OK(cudnnSetFilter4dDescriptor(filter, type, format, outputs, inputs, taps, taps));
        OK(cudnnCreateConvolutionDescriptor(&shape));
        OK(cudnnSetConvolution2dDescriptor(shape, taps / 2, taps / 2, stride, stride, 1, 1,
                                           CUDNN_CROSS_CORRELATION, CUDNN_DATA_FLOAT));
        OK(cudnnSetConvolutionMathType(shape, halves ? CUDNN_TENSOR_OP_MATH : CUDNN_FMA_MATH));
        char name[64];
        std::snprintf(name, sizeof name, "%dx%dx%d-%dx%d-s%d-%d", inputs, side, side, taps, taps,
                      stride, outputs);
        time_pass<cudnnConvolutionFwdAlgoPerf_t>(
            name, "forward", cudnnFindConvolutionForwardAlgorithmEx, cudnnConvolutionForward, shape,
            in, x, filter, w, out, y);
        time_pass<cudnnConvolutionBwdDataAlgoPerf_t>(
            name, "data", cudnnFindConvolutionBackwardDataAlgorithmEx, cudnnConvolutionBackwardData,
            shape, filter, w, out, y, in, x);
        time_pass<cudnnConvolutionBwdFilterAlgoPerf_t>(
            name, "filter", cudnnFindConvolutionBackwardFilterAlgorithmEx,
            cudnnConvolutionBackwardFilter, shape, in, x, out, y, filter, w);
    }
    time_other_layers(batch);
}
