// flags: -lcudnn
// cuDNN agrees with a host reference on random shapes, layouts, types and factors, and writes
// nothing between a tensor's elements: cudnn_random [CASES [FIRST]]. A case's number is its seed.
// With nvcc it checks the reference against NVIDIA's library, which may refuse some cases.
#include "dnn_model.h"

// With no count, it takes a few cases, and types that share most of their kernels.
#ifndef CASES
#define CASES 0
#endif

static cudnnHandle_t handle;
static cudnnDataType_t type, wide_type;
static Layout order;
static int agreed, refused;

static bool ran(cudnnStatus_t status) {
#ifndef __COCL__
    if (status >= CUDNN_STATUS_BAD_PARAM && status < CUDNN_STATUS_INTERNAL_ERROR)
        return refused++, false;
#endif
    if (status) FAIL("%s,%s", cudnnGetErrorString(status), label.c_str());
    return ++agreed;
}

static Factor any_alpha() { return Factor(type, one_of({1.0, 1.0, 0.5, -1.25})); }
static Factor any_beta() { return Factor(type, one_of({0.0, 0.0, 1.0, -0.5})); }

static Shape any_sizes() {
    Shape sizes = {between(1, 4), one_of({1, 3, 8, 20}), between(1, 9), between(1, 9)};
    if (between(0, 3) == 0) sizes[one_of({0, 1, 3})] = between(30, 600);
    if (between(0, 4) == 0) sizes.push_back(between(1, 3));
    note("sizes", sizes);
    return sizes;
}

static Shape broadcast(Shape sizes) {
    for (int &size : sizes) size = between(0, 1) ? size : 1;
    note("with", sizes);
    return sizes;
}

// The windows of a convolution or of pooling, along each spatial axis.
struct Windows {
    Shape taps, padding, strides, dilations, in, out;

    Windows(int batch, int inputs, int outputs, bool is_pooling)
        : in{batch, inputs}, out{batch, outputs} {
        int rank = one_of({2, 2, 2, 3}), kind = between(0, 9);
        for (int i = 0; i < rank; i++) {
            bool is_long = kind == 0 && i == 0 && !is_pooling;
            taps.push_back(is_long    ? between(31, 33)
                           : kind < 3 ? 1
                           : kind < 6 ? 3
                                      : between(1, 6 - rank));
            padding.push_back(between(0, is_pooling ? taps[i] / 2 : taps[i] - 1));
            strides.push_back(kind % 2 ? 1 : between(1, 3));
            dilations.push_back(is_pooling || kind < 6 ? 1 : between(1, 3));
            int window = (taps[i] - 1) * dilations[i] + 1;
            in.push_back(std::max(1, window - 2 * padding[i]) + between(0, rank == 2 ? 11 : 3));
            out.push_back((in.back() + 2 * padding[i] - window) / strides[i] + 1);
        }
        note("in", in), note("out", out), note("taps", taps), note("padding", padding);
        note("strides", strides), note("dilations", dilations);
    }

    // Calls visit(input's index, tap) for each tap that is inside the input.
    template <class Visit> void slide(const Shape &output, Visit visit) const {
        Shape input = output;
        each(taps, [&](const Shape &tap) {
            for (size_t i = 0; i < tap.size(); i++) {
                input[2 + i] = output[2 + i] * strides[i] - padding[i] + tap[i] * dilations[i];
                if (input[2 + i] < 0 || input[2 + i] >= in[2 + i]) return;
            }
            visit(input, tap);
        });
    }
};

static double convolution_scale;

// Runs the first algorithm that the library suggests, or one that needs a workspace. Those, like
// Winograd's, round more.
template <class Performance, class Suggest, class Run, class A, class B, class C>
bool convolve(Suggest suggest, Run run, cudnnConvolutionDescriptor_t convolution, Factor alpha,
              A a_layout, void *a, B b_layout, void *b, Factor beta, C c_layout, void *c) {
    Performance all[8], &best = all[0];
    int count;
    cudnnStatus_t status =
        suggest(handle, a_layout, b_layout, convolution, c_layout, 8, &count, all);
    if (status || best.status) return ran(status ? status : best.status);
#ifdef __COCL__
    if (all[count - 1].memory && between(0, 3)) best = all[count - 1];
#endif
    note("algorithm", {best.algo});
    convolution_scale = best.memory ? 200 : 20;
    void *workspace;
    OK(cudaMalloc(&workspace, best.memory));
    status = run(handle, alpha, a_layout, a, b_layout, b, convolution, best.algo, workspace,
                 best.memory, beta, c_layout, c);
    OK(cudaFree(workspace));
    return ran(status);
}

static void convolution() {
    int groups = one_of({1, 1, 1, 2, 5}), flips = between(0, 1), pass = between(0, 2);
    int inputs = groups > 1 ? one_of({1, 3, 8}) : one_of({1, 3, 8, 16, 24, 72});
    int outputs = groups > 1 ? one_of({1, 2, 8}) : one_of({1, 5, 8, 32, 40, 136});
    note("groups, flip, pass", {groups, flips, pass});
    Windows windows(between(1, 3), groups * inputs, groups * outputs, false);
    Shape filter = {groups * outputs, inputs};
    filter.insert(filter.end(), windows.taps.begin(), windows.taps.end());
    Tensor x(type, windows.in, order), w(type, filter, order == NHWC ? NHWC : NCHW),
        y(type, windows.out, order);
    cudnnFilterDescriptor_t w_layout;
    cudnnConvolutionDescriptor_t shape;
    OK(cudnnCreateFilterDescriptor(&w_layout));
    OK(cudnnSetFilterNdDescriptor(w_layout, type,
                                  order == NHWC ? CUDNN_TENSOR_NHWC : CUDNN_TENSOR_NCHW,
                                  filter.size(), filter.data()));
    OK(cudnnCreateConvolutionDescriptor(&shape));
    OK(cudnnSetConvolutionNdDescriptor(
        shape, windows.taps.size(), windows.padding.data(), windows.strides.data(),
        windows.dilations.data(), flips ? CUDNN_CONVOLUTION : CUDNN_CROSS_CORRELATION, wide_type));
    OK(cudnnSetConvolutionGroupCount(shape, groups));
    if (type == CUDNN_DATA_FLOAT) OK(cudnnSetConvolutionMathType(shape, CUDNN_FMA_MATH));

    Factor alpha = any_alpha(), beta = any_beta();
    Tensor &result = pass == 0 ? y : pass == 1 ? x : w;
    result.await(beta.value);
    Shape pixels = windows.out;
    pixels[1] = 1;
    each(pixels, [&](const Shape &output) {
        windows.slide(output, [&](const Shape &input, const Shape &tap) {
            int w_start = 0, x_start = x.offset(input), y_start = y.offset(output);
            for (size_t i = 0; i < tap.size(); i++)
                w_start += (flips ? windows.taps[i] - 1 - tap[i] : tap[i]) * w.steps[2 + i];
            const double *xs = x.values.data(), *ws = w.values.data(), *ys = y.values.data();
            double *sums = result.wanted.data();
            int x_step = x.steps[1], w_step = w.steps[1];
            for (int k = 0; k < groups * outputs; k++) {
                int yi = y_start + k * y.steps[1], xi = x_start + k / outputs * inputs * x_step;
                int wi = w_start + k * w.steps[0];
                for (int c = 0; c < inputs; c++, xi += x_step, wi += w_step) {
                    if (pass == 0) sums[yi] += alpha.value * xs[xi] * ws[wi];
                    if (pass == 1) sums[xi] += alpha.value * ys[yi] * ws[wi];
                    if (pass == 2) sums[wi] += alpha.value * ys[yi] * xs[xi];
                }
            }
        });
    });
    if (pass == 0 ? convolve<cudnnConvolutionFwdAlgoPerf_t>(
                        cudnnGetConvolutionForwardAlgorithm_v7, cudnnConvolutionForward, shape,
                        alpha, x.layout, x.data, w_layout, w.data, beta, y.layout, y.data)
        : pass == 1
            ? convolve<cudnnConvolutionBwdDataAlgoPerf_t>(
                  cudnnGetConvolutionBackwardDataAlgorithm_v7, cudnnConvolutionBackwardData, shape,
                  alpha, w_layout, w.data, y.layout, y.data, beta, x.layout, x.data)
            : convolve<cudnnConvolutionBwdFilterAlgoPerf_t>(
                  cudnnGetConvolutionBackwardFilterAlgorithm_v7, cudnnConvolutionBackwardFilter,
                  shape, alpha, x.layout, x.data, y.layout, y.data, beta, w_layout, w.data))
        result.check("convolution", type == CUDNN_DATA_FLOAT ? convolution_scale : 20);
    OK(cudnnDestroyFilterDescriptor(w_layout));
    OK(cudnnDestroyConvolutionDescriptor(shape));
}

static void pooling() {
    int mode = between(0, 3), channels = between(1, 9);
    note("mode", {mode});
    Windows windows(between(1, 3), channels, channels, true);
    Tensor x(type, windows.in, order), dx(type, windows.in, order), y(type, windows.out, order),
        dy(type, windows.out, order);
    cudnnPoolingDescriptor_t pool;
    OK(cudnnCreatePoolingDescriptor(&pool));
    OK(cudnnSetPoolingNdDescriptor(pool, (cudnnPoolingMode_t)mode, CUDNN_PROPAGATE_NAN,
                                   windows.taps.size(), windows.taps.data(), windows.padding.data(),
                                   windows.strides.data()));
    Factor alpha = any_alpha(), beta = any_beta();
    y.await(0), dx.await(beta.value);
    each(y.sizes, [&](const Shape &output) {
        std::vector<Shape> cells;
        windows.slide(output, [&](const Shape &input, const Shape &) {
            if (cells.empty() || mode == 1 || mode == 2)
                cells.push_back(input);
            else if (x[input] > x[cells[0]])
                cells[0] = input;
        });
        int count = mode == CUDNN_POOLING_AVERAGE_COUNT_INCLUDE_PADDING ? 1 : cells.size();
        for (int taps : windows.taps) count *= mode == 1 ? taps : 1;
        for (const Shape &cell : cells)
            y.want(output) += x[cell] / count, dx.want(cell) += alpha.value * dy[output] / count;
    });
    if (ran(cudnnPoolingForward(handle, pool, Factor(type, 1), x.layout, x.data, Factor(type, 0),
                                y.layout, y.data))) {
        y.check("pooling");
        if (ran(cudnnPoolingBackward(handle, pool, alpha, y.layout, y.data, dy.layout, dy.data,
                                     x.layout, x.data, beta, dx.layout, dx.data)))
            dx.check("pooling back", 4);
    }
    OK(cudnnDestroyPoolingDescriptor(pool));
}

// A layer whose output has the sizes of its input. The four tensors have one layout.
struct Layer {
    Shape sizes = any_sizes();
    unsigned start = seed;
    Layout same() { return seed = start, order; }
    Tensor x{type, sizes, same()}, y{type, sizes, same()}, dx{type, sizes, same()},
        dy{type, sizes, same()};
    Factor one{type, 1}, zero{type, 0}, alpha = any_alpha(), beta = any_beta();

    Layer() {
        for (double &value : dy.values) value = between(-32, 32) / 32.0;
        dy.upload(), y.await(0), dx.await(beta.value);
    }
};

static void activation() {
    int mode = one_of({0, 1, 2, 3, 4, 6});
    const double coefficient = 1.2890625;
    note("mode", {mode});
    Layer l;
    cudnnActivationDescriptor_t function;
    OK(cudnnCreateActivationDescriptor(&function));
    OK(cudnnSetActivationDescriptor(function, (cudnnActivationMode_t)mode, CUDNN_PROPAGATE_NAN,
                                    coefficient));
    OK(cudnnSetActivationDescriptorSwishBeta(function, coefficient));
    each(l.sizes, [&](const Shape &at) {
        double x = l.x[at], s = 1 / (1 + exp(-x)), t = tanh(x), g = 1 / (1 + exp(-coefficient * x));
        const double values[] = {
            s, fmax(x, 0), t, fmin(fmax(x, 0), coefficient), x > 0 ? x : coefficient * expm1(x),
            x, x * g};
        const double slopes[] = {s * (1 - s),
                                 1.0 * (x > 0),
                                 1 - t * t,
                                 1.0 * (x > 0 && x < coefficient),
                                 x >= 0 ? 1 : coefficient * exp(x),
                                 1,
                                 g + coefficient * x * g * (1 - g)};
        l.y.want(at) = values[mode], l.dx.want(at) += l.alpha.value * l.dy[at] * slopes[mode];
    });
    if (ran(cudnnActivationForward(handle, function, l.one, l.x.layout, l.x.data, l.zero,
                                   l.y.layout, l.y.data))) {
        l.y.check("activation");
        if (ran(cudnnActivationBackward(handle, function, l.alpha, l.y.layout, l.y.data,
                                        l.dy.layout, l.dy.data, l.x.layout, l.x.data, l.beta,
                                        l.dx.layout, l.dx.data)))
            l.dx.check("activation back");
    }
    OK(cudnnDestroyActivationDescriptor(function));
}

static void softmax() {
    auto algorithm = (cudnnSoftmaxAlgorithm_t)between(0, 2);
    auto mode = (cudnnSoftmaxMode_t)between(0, 1);
    note("algorithm, mode", {algorithm, mode});
    Layer l;
    Shape sets = l.sizes;
    for (size_t i = 1; i < (mode == CUDNN_SOFTMAX_MODE_CHANNEL ? 2 : sets.size()); i++) sets[i] = 1;
    Tensor sums(wide_type, sets, NCHW), dots(wide_type, sets, NCHW);
    sums.await(0), dots.await(0);
    bool logs = algorithm == CUDNN_SOFTMAX_LOG;
    each(l.sizes, [&](const Shape &at) { sums.want(at) += exp(l.x[at]); });
    each(l.sizes, [&](const Shape &at) {
        l.y.want(at) = logs ? l.x[at] - log(sums.want(at)) : exp(l.x[at]) / sums.want(at);
    });
    if (!ran(cudnnSoftmaxForward(handle, algorithm, mode, l.one, l.x.layout, l.x.data, l.zero,
                                 l.y.layout, l.y.data)))
        return;
    l.y.check("softmax", logs ? 1 : 1e-3);
    each(l.sizes, [&](const Shape &at) { dots.want(at) += l.dy[at] * (logs ? 1 : l.y[at]); });
    each(l.sizes, [&](const Shape &at) {
        double y = l.y[at], dy = l.dy[at], dot = dots.want(at);
        l.dx.want(at) += l.alpha.value * (logs ? dy - exp(y) * dot : y * (dy - dot));
    });
    if (ran(cudnnSoftmaxBackward(handle, algorithm, mode, l.alpha, l.y.layout, l.y.data,
                                 l.dy.layout, l.dy.data, l.beta, l.dx.layout, l.dx.data)))
        l.dx.check("softmax back");
}

static void response_norm() {
    int size = between(1, 6);
    const double weight = 0.5, power = 0.75, k = 1.5;
    note("size", {size});
    Layer l;
    cudnnLRNDescriptor_t norm;
    OK(cudnnCreateLRNDescriptor(&norm));
    OK(cudnnSetLRNDescriptor(norm, size, weight, power, k));
    each(l.sizes, [&](const Shape &at) {
        int first = std::max(at[1] - (size - 1) / 2, 0),
            end = std::min(at[1] + size / 2 + 1, l.sizes[1]);
        Shape other = at;
        double base = k, dy = l.alpha.value * l.dy[at];
        for (other[1] = first; other[1] < end; other[1]++)
            base += weight / size * l.x[other] * l.x[other];
        double y = l.y.want(at) = l.x[at] * pow(base, -power);
        l.dx.want(at) += dy * pow(base, -power);
        for (other[1] = first; other[1] < end; other[1]++)
            l.dx.want(other) -= dy * y / base * 2 * power * weight / size * l.x[other];
    });
    if (ran(cudnnLRNCrossChannelForward(handle, norm, CUDNN_LRN_CROSS_CHANNEL_DIM1, l.one,
                                        l.x.layout, l.x.data, l.zero, l.y.layout, l.y.data))) {
        l.y.check("LRN");
        if (ran(cudnnLRNCrossChannelBackward(handle, norm, CUDNN_LRN_CROSS_CHANNEL_DIM1, l.alpha,
                                             l.y.layout, l.y.data, l.dy.layout, l.dy.data,
                                             l.x.layout, l.x.data, l.beta, l.dx.layout, l.dx.data)))
            l.dx.check("LRN back");
    }
    OK(cudnnDestroyLRNDescriptor(norm));
}

static void batch_norm() {
    auto mode = (cudnnBatchNormMode_t)between(0, 1);
    bool saves = between(0, 1);
    const double epsilon = 0.05, weight = 0.25;
    note("mode, saves", {mode, saves});
    Layer l;
    Shape sizes = l.sizes;
    double count = 1;
    for (size_t i = 0; i < sizes.size(); i++)
        if (i == 0 || (i > 1 && mode == CUDNN_BATCHNORM_SPATIAL)) count *= sizes[i], sizes[i] = 1;
    if (count == 1) return;
    auto parameter = [&](double low) {
        return Tensor(wide_type, sizes, order == NHWC ? NHWC : NCHW, low);
    };
    Tensor scale = parameter(-2), bias = parameter(-2), mean = parameter(0), inverse = parameter(0),
           running_mean = parameter(-2), running_variance = parameter(0), dscale = parameter(0),
           dbias = parameter(0);
    for (Tensor *sum : {&mean, &inverse, &dscale, &dbias}) sum->await(0);
    each(l.sizes, [&](const Shape &at) { mean.want(at) += l.x[at] / count; });
    each(l.sizes, [&](const Shape &at) { inverse.want(at) += pow(l.x[at] - mean.want(at), 2); });
    each(sizes, [&](const Shape &at) {
        running_mean.want(at) += weight * (mean.want(at) - running_mean[at]);
        running_variance.want(at) +=
            weight * (inverse.want(at) / (count - 1) - running_variance[at]);
        inverse.want(at) = 1 / sqrt(inverse.want(at) / count + epsilon);
    });
    auto normal = [&](const Shape &at) { return (l.x[at] - mean.want(at)) * inverse.want(at); };
    each(l.sizes, [&](const Shape &at) {
        l.y.want(at) = normal(at) * scale[at] + bias[at];
        dbias.want(at) += l.dy[at], dscale.want(at) += l.dy[at] * normal(at);
    });
    each(l.sizes, [&](const Shape &at) {
        double shared = (dbias.want(at) + normal(at) * dscale.want(at)) / count;
        l.dx.want(at) += l.alpha.value * (l.dy[at] - shared) * scale[at] * inverse.want(at);
    });
    void *saved[] = {saves ? mean.data : nullptr, saves ? inverse.data : nullptr};
    if (!ran(cudnnBatchNormalizationForwardTraining(
            handle, mode, l.one, l.zero, l.x.layout, l.x.data, l.y.layout, l.y.data, scale.layout,
            scale.data, bias.data, weight, running_mean.data, running_variance.data, epsilon,
            saved[0], saved[1])))
        return;
    l.y.check("batch norm"), running_mean.check("mean"), running_variance.check("variance");
    if (saves) mean.check("saved mean"), inverse.check("saved inverse");
    if (!ran(cudnnBatchNormalizationBackward(handle, mode, l.alpha, l.beta, l.one, l.zero,
                                             l.x.layout, l.x.data, l.dy.layout, l.dy.data,
                                             l.dx.layout, l.dx.data, scale.layout, scale.data,
                                             dscale.data, dbias.data, epsilon, saved[0], saved[1])))
        return;
    l.dx.check("batch norm back", 4), dscale.check("dscale", sqrt(count)), dbias.check("dbias");
}

static void arithmetic() {
    int mode = between(0, 6); // the last is a change of layout
    note("mode", {mode});
    Shape sizes = any_sizes();
    Tensor a(type, sizes, mode == 6 ? (Layout)between(0, 2) : order,
             mode == CUDNN_OP_TENSOR_SQRT ? 0 : -2),
        b(type, broadcast(sizes), order), c(type, sizes, order);
    Factor first(type, 0.75), second = any_alpha(), beta = any_beta();
    c.await(beta.value);
    each(sizes, [&](const Shape &at) {
        double x = first.value * a[at], y = second.value * b[at];
        const double values[] = {x + y, x * y, fmin(x, y), fmax(x, y), sqrt(x), 1 - x, x};
        c.want(at) += values[mode];
    });
    cudnnOpTensorDescriptor_t operation;
    OK(cudnnCreateOpTensorDescriptor(&operation));
    OK(cudnnSetOpTensorDescriptor(operation, (cudnnOpTensorOp_t)(mode % 6), wide_type,
                                  CUDNN_PROPAGATE_NAN));
    if (ran(mode == 6
                ? cudnnTransformTensor(handle, first, a.layout, a.data, beta, c.layout, c.data)
                : cudnnOpTensor(handle, operation, first, a.layout, a.data, second, b.layout,
                                b.data, beta, c.layout, c.data)))
        c.check("arithmetic");
    OK(cudnnDestroyOpTensorDescriptor(operation));
}

static void reduction() {
    auto mode = (cudnnReduceTensorOp_t)between(0, 8);
    note("mode", {mode});
    bool multiplies = mode == CUDNN_REDUCE_TENSOR_MUL || mode == CUDNN_REDUCE_TENSOR_MUL_NO_ZEROS;
    bool picks = mode >= CUDNN_REDUCE_TENSOR_MIN && mode <= CUDNN_REDUCE_TENSOR_AMAX;
    Shape sizes = any_sizes(), kept = broadcast(sizes), reduced = sizes;
    if (kept == sizes) return;
    for (size_t i = 0; i < sizes.size(); i++) reduced[i] /= kept[i];
    Tensor x(type, sizes, order), y(type, kept, NCHW);
    // Products and sums must stay within the range of a half.
    for (double &value : x.values)
        value = !multiplies ? value / 16 : between(0, 200) ? one_of({1, -1}) : one_of({0.0, 0.5});
    x.upload();
    Factor alpha = any_alpha(), beta = any_beta();
    y.await(beta.value);
    std::vector<unsigned> places;
    double count = 0;
    each(kept, [&](const Shape &output) {
        double total = multiplies;
        Shape at = output;
        count = 0, places.push_back(0);
        each(reduced, [&](const Shape &part) {
            for (size_t i = 0; i < at.size(); i++) at[i] = output[i] + part[i];
            double v = x[at], size = fabs(v),
                   next[] = {total + v,      total * v,         fmin(total, v),
                             fmax(total, v), fmax(total, size), total + v,
                             total + size,   total + v * v,     v ? total * v : total};
            if (picks && count == 0) next[mode] = mode == CUDNN_REDUCE_TENSOR_AMAX ? size : v;
            if (next[mode] != total) places.back() = count;
            total = next[mode], count++;
        });
        y.want(output) += alpha.value * (mode == CUDNN_REDUCE_TENSOR_AVG     ? total / count
                                         : mode == CUDNN_REDUCE_TENSOR_NORM2 ? sqrt(total)
                                                                             : total);
    });
    cudnnReduceTensorDescriptor_t reduce;
    OK(cudnnCreateReduceTensorDescriptor(&reduce));
    OK(cudnnSetReduceTensorDescriptor(reduce, mode, wide_type, CUDNN_PROPAGATE_NAN,
                                      (cudnnReduceTensorIndices_t)picks, CUDNN_32BIT_INDICES));
    size_t index_bytes = 0, bytes = 0;
    char *indices, *workspace;
    cudnnGetReductionIndicesSize(handle, reduce, x.layout, y.layout, &index_bytes);
    cudnnGetReductionWorkspaceSize(handle, reduce, x.layout, y.layout, &bytes);
    OK(cudaMalloc(&indices, index_bytes));
    OK(cudaMalloc(&workspace, bytes));
    if (ran(cudnnReduceTensor(handle, reduce, indices, index_bytes, workspace, bytes, alpha,
                              x.layout, x.data, beta, y.layout, y.data))) {
        y.check("reduction");
        std::vector<unsigned> got = places;
        if (picks) OK(cudaMemcpy(got.data(), indices, got.size() * 4, cudaMemcpyDeviceToHost));
        if (got != places) FAIL("indices,%s", label.c_str());
    }
    OK(cudaFree(indices));
    OK(cudaFree(workspace));
    OK(cudnnDestroyReduceTensorDescriptor(reduce));
}

int main(int argument_count, char **arguments) {
    int count = argument_count > 1 ? atoi(arguments[1]) : CASES;
    int first = argument_count > 2 ? atoi(arguments[2]) : 0;
    void (*const kinds[])() = {convolution, pooling,     convolution,   activation,
                               softmax,     convolution, response_norm, batch_norm,
                               convolution, arithmetic,  reduction,     convolution};
    OK(cudnnCreate(&handle));
    for (int number = first; number < first + (count ? count : 96); number++) {
        seed = number * 2654435761u;
        type = count ? one_of({CUDNN_DATA_FLOAT, CUDNN_DATA_FLOAT, CUDNN_DATA_DOUBLE,
                               CUDNN_DATA_HALF, CUDNN_DATA_BFLOAT16})
                     : one_of({CUDNN_DATA_FLOAT, CUDNN_DATA_FLOAT, CUDNN_DATA_HALF});
        wide_type = type == CUDNN_DATA_DOUBLE ? type : CUDNN_DATA_FLOAT;
        order = one_of({NCHW, NCHW, NHWC, NHWC, GAPS});
        label = "";
        note("case, type, layout", {number, type, order});
        kinds[number % 12]();
    }
    OK(cudnnDestroy(handle));
    printf("%d calls agree, and %d were refused\n", agreed, refused);
    return pass();
}
