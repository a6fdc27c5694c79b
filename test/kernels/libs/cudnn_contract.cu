// flags: -lcudnn
// cuDNN refuses bad input and writes nothing, takes source for its older releases, answers queries,
// fuses a bias and an activation, drops elements, and can be captured in a graph.
#include "dnn_model.h"

const cudnnDataType_t FLOAT = CUDNN_DATA_FLOAT;
const float ONE = 1, ZERO = 0;
static cudnnHandle_t handle;
static cudnnFilterDescriptor_t filter;
static cudnnConvolutionDescriptor_t convolution;

#define BAD(call) CHECK_EQ(call, CUDNN_STATUS_BAD_PARAM)
#define UNSUPPORTED(call) CHECK_EQ(call, CUDNN_STATUS_NOT_SUPPORTED)

static void bad_descriptors() {
    cudnnTensorDescriptor_t tensor;
    size_t bytes;
    OK(cudnnCreateTensorDescriptor(&tensor));
    BAD(cudnnGetTensorSizeInBytes(tensor, &bytes));
    BAD(cudnnSetTensor4dDescriptor(tensor, CUDNN_TENSOR_NCHW, FLOAT, 1, 0, 1, 1));
    BAD(cudnnSetTensor4dDescriptor(tensor, (cudnnTensorFormat_t)3, FLOAT, 1, 1, 1, 1));
    BAD(cudnnSetTensor4dDescriptorEx(tensor, FLOAT, 2, 2, 2, 2, 8, 4, -2, 1));
    BAD(cudnnSetTensor4dDescriptor((cudnnTensorDescriptor_t)filter, CUDNN_TENSOR_NCHW, FLOAT, 1, 1,
                                   1, 1));
    UNSUPPORTED(
        cudnnSetTensor4dDescriptor(tensor, CUDNN_TENSOR_NCHW, FLOAT, 65536, 65536, 65536, 65536));
    OK(cudnnSetTensor4dDescriptorEx(tensor, FLOAT, 2, 1, 1, 3, 10, 3, 3, 1));
    OK(cudnnGetTensorSizeInBytes(tensor, &bytes));
    CHECK_EQ(bytes, 13 * sizeof(float));
    OK(cudnnDestroyTensorDescriptor(tensor));
    BAD(cudnnDestroyTensorDescriptor(tensor));
    BAD(cudnnSetConvolution2dDescriptor(convolution, 0, 0, 0, 1, 1, 1, CUDNN_CONVOLUTION, FLOAT));
    BAD(cudnnSetConvolutionGroupCount(convolution, 0));
    cudnnRNNDescriptor_t recurrent;
    UNSUPPORTED(cudnnCreateRNNDescriptor(&recurrent));
    CHECK(!strcmp(cudnnGetErrorString(CUDNN_STATUS_BAD_PARAM), "CUDNN_STATUS_BAD_PARAM"));
    CHECK_EQ(cudnnGetVersion(), CUDNN_VERSION);
}

static void bad_calls(Tensor &x, Tensor &w, Tensor &y) {
    auto forward = [&](cudnnHandle_t handle, const float *alpha, cudnnTensorDescriptor_t layout,
                       const void *input, int algorithm) {
        return cudnnConvolutionForward(handle, alpha, layout, input, filter, w.data, convolution,
                                       (cudnnConvolutionFwdAlgo_t)algorithm, nullptr, 0, &ZERO,
                                       y.layout, y.data);
    };
    Tensor smaller(FLOAT, {2, 3, 4, 5}, NCHW), halves(CUDNN_DATA_HALF, x.sizes, NCHW);
    BAD(forward(nullptr, &ONE, x.layout, x.data, 0));
    BAD(forward(handle, nullptr, x.layout, x.data, 0));
    BAD(forward(handle, &ONE, nullptr, x.data, 0));
    BAD(forward(handle, &ONE, smaller.layout, x.data, 0));
    BAD(forward(handle, &ONE, x.layout, nullptr, 0));
    BAD(forward(handle, &ONE, x.layout, x.values.data(), 0));
    BAD(forward(handle, &ONE, x.layout, x.data, 8));
    UNSUPPORTED(forward(handle, &ONE, halves.layout, halves.data, 0));
    BAD(cudnnAddTensor(handle, &ONE, x.layout, x.data, &ZERO, y.layout, y.data));
    BAD(cudnnSoftmaxForward(handle, CUDNN_SOFTMAX_LOG, CUDNN_SOFTMAX_MODE_CHANNEL, &ONE, x.layout,
                            x.data, &ZERO, y.layout, y.data));
    BAD(cudnnPoolingForward(handle, nullptr, &ONE, x.layout, x.data, &ZERO, y.layout, y.data));
    y.check("refused calls", 0);
    OK(cudaGetLastError());
}

static void queries(Tensor &x, Tensor &y) {
    cudnnConvolutionBwdDataAlgo_t algorithm;
    size_t bytes = 1;
    OK(cudnnGetConvolutionBackwardDataAlgorithm(handle, filter, y.layout, convolution, x.layout,
                                                CUDNN_CONVOLUTION_BWD_DATA_NO_WORKSPACE, 0,
                                                &algorithm));
    OK(cudnnGetConvolutionBackwardDataWorkspaceSize(handle, filter, y.layout, convolution, x.layout,
                                                    algorithm, &bytes));
    CHECK_EQ(bytes, 0);
    cudnnConvolutionFwdAlgoPerf_t found[8];
    int count;
    OK(cudnnFindConvolutionForwardAlgorithm(handle, x.layout, filter, convolution, y.layout, 8,
                                            &count, found));
    CHECK(count > 0 && count <= 8 && found[0].status == CUDNN_STATUS_SUCCESS && found[0].time >= 0);
}

// Winograd's method agrees with the plain one in each pass, and refuses too small a workspace.
static void winograd(Layout order, int padding, cudnnConvolutionMode_t mode) {
    Tensor x(FLOAT, {3, 5, 9, 7}, order), w(FLOAT, {6, 5, 3, 3}, NCHW),
        y(FLOAT, {3, 6, 7 + 2 * padding, 7}, order), room(FLOAT, {1, 1, 1, 1 << 16}, NCHW);
    OK(cudnnSetFilter4dDescriptor(filter, FLOAT, CUDNN_TENSOR_NCHW, 6, 5, 3, 3));
    OK(cudnnSetConvolution2dDescriptor(convolution, padding, 1, 1, 1, 1, 1, mode, FLOAT));
    auto compare = [&](auto run, auto algorithm, auto a_layout, Tensor &a, auto b_layout, Tensor &b,
                       auto c_layout, Tensor &c) {
        auto call = [&](decltype(algorithm) chosen, size_t bytes) {
            c.upload();
            return run(handle, Factor(FLOAT, 0.125), a_layout, a.data, b_layout, b.data,
                       convolution, chosen, room.data, bytes, Factor(FLOAT, 0.5), c_layout, c.data);
        };
        OK(call({}, 0));
        c.copy_any(c.wanted, false);
        BAD(call(algorithm, 100));
        OK(call(algorithm, room.values.size() * sizeof(float)));
        c.check("Winograd", 20);
    };
    compare(cudnnConvolutionForward, CUDNN_CONVOLUTION_FWD_ALGO_WINOGRAD_NONFUSED, x.layout, x,
            filter, w, y.layout, y);
    compare(cudnnConvolutionBackwardData, CUDNN_CONVOLUTION_BWD_DATA_ALGO_WINOGRAD_NONFUSED, filter,
            w, y.layout, y, x.layout, x);
    compare(cudnnConvolutionBackwardFilter, CUDNN_CONVOLUTION_BWD_FILTER_ALGO_WINOGRAD_NONFUSED,
            x.layout, x, y.layout, y, filter, w);
}

// The filter is one pixel.
static void fused(Tensor &x, Tensor &w, Tensor &y) {
    Tensor z(FLOAT, y.sizes, NHWC), bias(FLOAT, {1, 4, 1, 1}, NCHW);
    cudnnActivationDescriptor_t relu;
    OK(cudnnCreateActivationDescriptor(&relu));
    OK(cudnnSetActivationDescriptor(relu, CUDNN_ACTIVATION_RELU, CUDNN_PROPAGATE_NAN, 0));
    y.await(0);
    each(y.sizes, [&](const Shape &at) {
        double sum = bias[at] + 0.5 * z[at];
        for (int c = 0; c < 3; c++) sum += x[{at[0], c, at[2], at[3]}] * w[{at[1], c, 0, 0}];
        y.want(at) = fmax(sum, 0);
    });
    OK(cudnnConvolutionBiasActivationForward(
        handle, &ONE, x.layout, x.data, filter, w.data, convolution,
        CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_PRECOMP_GEMM, nullptr, 0, Factor(FLOAT, 0.5), z.layout,
        z.data, bias.layout, bias.data, relu, y.layout, y.data));
    y.check("fused");
    OK(cudnnDestroyActivationDescriptor(relu));
}

// Each launch of the graph draws anew, and the sum needs scratch memory.
static void captured_dropout() {
    const Shape sizes = {1, 1, 300, 300};
    Tensor x(FLOAT, sizes, NCHW, 1), y(FLOAT, sizes, GAPS), dx(FLOAT, sizes, NCHW),
        sum(FLOAT, {1, 1, 1, 1}, NCHW);
    size_t state_bytes, reserve_bytes;
    void *states, *reserve;
    OK(cudnnDropoutGetStatesSize(handle, &state_bytes));
    OK(cudnnDropoutGetReserveSpaceSize(x.layout, &reserve_bytes));
    OK(cudaMalloc(&states, state_bytes));
    OK(cudaMalloc(&reserve, reserve_bytes));
    cudaStream_t stream;
    cudnnDropoutDescriptor_t dropout;
    OK(cudaStreamCreate(&stream));
    OK(cudnnSetStream(handle, stream));
    OK(cudnnCreateDropoutDescriptor(&dropout));
    OK(cudnnSetDropoutDescriptor(dropout, handle, 0.25f, states, state_bytes, 7));
    BAD(cudnnDropoutForward(handle, dropout, x.layout, x.data, y.layout, y.data, reserve, 1));

    cudaGraph_t graph;
    cudaGraphExec_t executable;
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    OK(cudnnDropoutForward(handle, dropout, x.layout, x.data, y.layout, y.data, reserve,
                           reserve_bytes));
    OK(cudnnDropoutBackward(handle, dropout, x.layout, x.data, dx.layout, dx.data, reserve,
                            reserve_bytes));
    OK(cudnnConvolutionBackwardBias(handle, &ONE, y.layout, y.data, &ZERO, sum.layout, sum.data));
    OK(cudaStreamEndCapture(stream, &graph));
    y.check("before the graph runs", 0);
    OK(cudaGraphInstantiate(&executable, graph, 0));
    std::vector<double> drawn[3];
    for (int run = 0; run < 3; run++) {
        if (run == 2) OK(cudnnSetDropoutDescriptor(dropout, handle, 0.25f, states, state_bytes, 7));
        OK(cudaGraphLaunch(executable, stream));
        y.copy_any(y.values, false);
        int dropped = 0;
        sum.wanted[0] = 0;
        each(sizes, [&](const Shape &at) {
            dropped += y[at] == 0;
            sum.wanted[0] += dx.want(at) = y.want(at) = y[at] == 0 ? 0 : x[at] / 0.75;
        });
        CHECK_NEAR(dropped / 90000.0, 0.25, 0.01);
        y.check("dropout"), dx.check("dropout back"), sum.check("sum");
        drawn[run] = y.values;
    }
    CHECK(drawn[0] != drawn[1] && drawn[0] == drawn[2]);
    OK(cudnnDestroyDropoutDescriptor(dropout));
}

int main() {
    OK(cudnnCreate(&handle));
    OK(cudnnCreateFilterDescriptor(&filter));
    OK(cudnnSetFilter4dDescriptor(filter, FLOAT, CUDNN_TENSOR_NCHW, 4, 3, 1, 1));
    OK(cudnnCreateConvolutionDescriptor(&convolution));
    // As in release 5.
    OK(cudnnSetConvolution2dDescriptor(convolution, 0, 0, 1, 1, 1, 1, CUDNN_CROSS_CORRELATION));
    Tensor x(FLOAT, {2, 3, 5, 5}, NCHW), w(FLOAT, {4, 3, 1, 1}, NCHW), y(FLOAT, {2, 4, 5, 5}, NCHW);
    bad_descriptors();
    bad_calls(x, w, y);
    queries(x, y);
    fused(x, w, y);
    winograd(NCHW, 1, CUDNN_CROSS_CORRELATION), winograd(NHWC, 0, CUDNN_CONVOLUTION),
        winograd(GAPS, 3, CUDNN_CONVOLUTION);
    captured_dropout();
    OK(cudnnDestroy(handle));
    BAD(cudnnSetStream(handle, nullptr));
    return pass();
}
