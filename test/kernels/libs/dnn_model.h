// Tensors for the tests of cuDNN, with random values and layouts, and a copy on the host in
// doubles.
#pragma once

#include "check.h"
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cudnn.h>
#include <string.h>
#include <string>
#include <vector>

typedef std::vector<int> Shape;
enum Layout { NCHW, NHWC, GAPS };

static unsigned seed;
static std::string label; // of the call that is being checked

static int between(int least, int most) { return least + next_random(&seed) % (most - least + 1); }
template <class T> T one_of(std::initializer_list<T> choices) {
    return choices.begin()[between(0, choices.size() - 1)];
}

static void note(const char *name, const Shape &numbers) {
    label += std::string(" ") + name;
    for (int number : numbers) label += " " + std::to_string(number);
}

// Calls `visit` with each index, the last axis fastest.
template <class Visit> void each(const Shape &sizes, Visit visit) {
    Shape at(sizes.size());
    for (int axis = 0; axis >= 0;) {
        visit(at);
        for (axis = sizes.size() - 1; axis >= 0 && ++at[axis] == sizes[axis];) at[axis--] = 0;
    }
}

// alpha or beta, as the type that goes with a tensor.
struct Factor {
    double value;
    float narrow;
    bool is_double;
    Factor(cudnnDataType_t type, double value)
        : value(value), narrow(value), is_double(type == CUDNN_DATA_DOUBLE) {}
    operator const void *() const { return is_double ? (const void *)&value : &narrow; }
};

struct Tensor {
    cudnnDataType_t type;
    Shape sizes, steps;
    std::vector<double> values, wanted; // these include the gaps
    cudnnTensorDescriptor_t layout;
    char *data;

    Tensor(cudnnDataType_t type, const Shape &sizes, Layout order, double low = -2)
        : type(type), sizes(sizes), steps(sizes) {
        int rank = sizes.size(), step = 1;
        for (int i = rank - 1; i >= 0; i--) {
            int axis = order != NHWC || i == 0 ? i : i == rank - 1 ? 1 : i + 1;
            steps[axis] = step;
            step = step * sizes[axis] + (order == GAPS ? between(0, 2) : 0);
        }
        // Every type holds these exactly.
        for (int i = 0; i < step; i++) values.push_back(low + between(0, 127) / 32.0);
        wanted = values;
        OK(cudaMalloc(&data, step * bytes()));
        OK(cudnnCreateTensorDescriptor(&layout));
        OK(cudnnSetTensorNdDescriptor(layout, type, rank, sizes.data(), steps.data()));
        upload();
    }
    Tensor(const Tensor &) = delete;
    ~Tensor() {
        OK(cudaFree(data));
        OK(cudnnDestroyTensorDescriptor(layout));
    }

    size_t bytes() const {
        return type == CUDNN_DATA_DOUBLE ? 8 : type == CUDNN_DATA_FLOAT ? 4 : 2;
    }
    // An axis of one element is broadcast.
    int offset(const Shape &at) const {
        int total = 0;
        for (size_t i = 0; i < sizes.size(); i++) total += sizes[i] > 1 ? at[i] * steps[i] : 0;
        return total;
    }
    double &operator[](const Shape &at) { return values[offset(at)]; }
    double &want(const Shape &at) { return wanted[offset(at)]; }

    template <class T> void copy(std::vector<double> &host, bool is_up) const {
        std::vector<T> stored(host.begin(), host.end());
        size_t size = host.size() * sizeof(T);
        OK(is_up ? cudaMemcpy(data, stored.data(), size, cudaMemcpyHostToDevice)
                 : cudaMemcpy(stored.data(), data, size, cudaMemcpyDeviceToHost));
        host.assign(stored.begin(), stored.end());
    }
    void copy_any(std::vector<double> &host, bool is_up) const {
        if (type == CUDNN_DATA_FLOAT) copy<float>(host, is_up);
        if (type == CUDNN_DATA_DOUBLE) copy<double>(host, is_up);
        if (type == CUDNN_DATA_HALF) copy<__half>(host, is_up);
        if (type == CUDNN_DATA_BFLOAT16) copy<__nv_bfloat16>(host, is_up);
    }
    void upload() { copy_any(values, true); }

    // Makes it a result that wants beta times its values, to which a test then adds. With a beta of
    // 0 it must not be read, so it is filled with NaNs.
    void await(double beta) {
        wanted = values;
        each(sizes, [&](const Shape &at) {
            want(at) *= beta;
            if (beta == 0) (*this)[at] = NAN;
        });
        upload();
    }

    // `scale` is the size of the numbers that a result was made from. It then holds what it got.
    void check(const char *what, double scale = 1) {
        double tolerance = type == CUDNN_DATA_DOUBLE  ? 1e-11
                           : type == CUDNN_DATA_FLOAT ? 5e-5
                           : type == CUDNN_DATA_HALF  ? 3e-3
                                                      : 2e-2;
        copy_any(values, false);
        for (size_t i = 0; i < values.size(); i++)
            if (!(fabs(values[i] - wanted[i]) <= tolerance * (scale + fabs(wanted[i]))))
                FAIL("%s,%s: element %zu is %.9g, want %.9g", what, label.c_str(), i, values[i],
                     wanted[i]);
    }
};
