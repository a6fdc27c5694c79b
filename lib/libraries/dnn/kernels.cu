// The arithmetic of cuDNN's layers, as operations for the kernels in walks.cuh. Each comment lists
// the operation's arrays from 1, its vectors and its numbers.
#include <detail/random_engines.h>

#include "libraries/dnn/pooling.cuh"
#include "libraries/dnn/winograd.cuh"

namespace {

// Arrays: two operands. Numbers: their factors.
struct Combine {
    template <class Real> static INLINE Real value(const Item<Real> &item) {
        int mode = item.task.mode;
        if (mode == COMBINE_CONSTANT) return 1;
        Real a = item.read(1);
        if (mode == COMBINE_COPY) return a;
        a *= item.number(0);
        if (mode == CUDNN_OP_TENSOR_SQRT) return sqrt(a);
        if (mode == CUDNN_OP_TENSOR_NOT) return 1 - a;
        Real b = item.read(2) * item.number(1);
        if (mode == CUDNN_OP_TENSOR_ADD) return a + b;
        if (mode == CUDNN_OP_TENSOR_MUL) return a * b;
        Real sign = mode == CUDNN_OP_TENSOR_MAX ? 1 : -1;
        return beats(sign * b, sign * a, item.task.propagates_nans) ? b : a;
    }
};

template <class Real> INLINE Real sigmoid(Real x) { return 1 / (1 + exp(-x)); }

// Arrays: x, and a bias to add first if number 1 is not 0. Number 0: the coefficient.
struct Activate {
    template <class Real> static INLINE Real value(const Item<Real> &item) {
        Real x = item.read(1), coefficient = item.number(0);
        if (item.number(1) != 0) x += item.read(2);
        Real positive = beats(x, (Real)0, item.task.propagates_nans) ? x : 0;
        switch (item.task.mode) {
        case CUDNN_ACTIVATION_RELU: return positive;
        case CUDNN_ACTIVATION_CLIPPED_RELU: return positive > coefficient ? coefficient : positive;
        case CUDNN_ACTIVATION_SIGMOID: return sigmoid(x);
        case CUDNN_ACTIVATION_TANH: return tanh(x);
        case CUDNN_ACTIVATION_ELU: return x > 0 ? x : coefficient * expm1(x);
        case CUDNN_ACTIVATION_SWISH: return x * sigmoid(coefficient * x);
        default: return x;
        }
    }
};

// Arrays: x, dy and y. Number: the coefficient.
struct ActivateBack {
    template <class Real> static INLINE Real value(const Item<Real> &item) {
        Real dy = item.read(2), coefficient = item.number(0);
        int mode = item.task.mode;
        if (mode == CUDNN_ACTIVATION_IDENTITY) return dy;
        if (mode == CUDNN_ACTIVATION_SWISH) {
            Real x = coefficient * item.read(1), gate = sigmoid(x);
            return dy * gate * (1 + x * (1 - gate));
        }
        Real y = item.read(3);
        switch (mode) {
        case CUDNN_ACTIVATION_RELU: return y > 0 ? dy : 0;
        case CUDNN_ACTIVATION_SIGMOID: return dy * y * (1 - y);
        case CUDNN_ACTIVATION_TANH: return dy * (1 - y * y);
        }
        Real x = item.read(1);
        if (mode == CUDNN_ACTIVATION_ELU) return x >= 0 ? dy : dy * (y + coefficient);
        return x > 0 && x < coefficient ? dy : 0;
    }
};

// Array: x. Vectors: the largest x, and the sum of exp(x - largest).
struct Exponentials {
    template <class Real> static INLINE Partial<Real> start(const Item<Real> &item) {
        return {item.read(1), 1, 1};
    }
    template <class Real>
    static INLINE void merge(const Task &, Partial<Real> &total, Partial<Real> more) {
        Real factor = total.first == more.first ? 1 : exp(-fabs(total.first - more.first));
        if (more.first > total.first)
            total.first = more.first, total.second = total.second * factor + more.second;
        else
            total.second += more.second * factor;
    }
    template <class Real> static INLINE void finish(const Item<Real> &item, Partial<Real> total) {
        item.vector(0) = total.first, item.vector(1) = total.second;
    }
};

// The same arrays and vectors.
struct Softmax {
    template <class Real> static INLINE Real value(const Item<Real> &item) {
        Real x = item.read(1) - item.vector(0), sum = item.vector(1);
        return item.task.mode == CUDNN_SOFTMAX_LOG ? x - log(sum) : exp(x) / sum;
    }
};

// Arrays: x and dy. Vectors 0 and 1 get the sums of dy and of dy * x. For batch normalisation, x is
// first normalised by vectors 2 and 3, and numbers 0 and 1 blend the sums into vectors 4 and 5.
struct Gradients {
    template <class Real> static INLINE Partial<Real> start(const Item<Real> &item) {
        Real x = item.read(1), dy = item.read(2);
        return {dy, dy * (item.has(2) ? (x - item.vector(2)) * item.vector(3) : x), 1};
    }
    template <class Real>
    static INLINE void merge(const Task &, Partial<Real> &total, Partial<Real> more) {
        total.first += more.first, total.second += more.second;
    }
    template <class Real> static INLINE void finish(const Item<Real> &item, Partial<Real> total) {
        item.vector(0) = total.first, item.vector(1) = total.second;
        item.blend_vector(4, total.first, item.number(0), item.number(1));
        item.blend_vector(5, total.second, item.number(0), item.number(1));
    }
};

// Arrays: y and dy. Vectors: the two sums of Gradients.
struct SoftmaxBack {
    template <class Real> static INLINE Real value(const Item<Real> &item) {
        Real y = item.read(1), dy = item.read(2);
        return item.task.mode == CUDNN_SOFTMAX_LOG ? dy - exp(y) * item.vector(0)
                                                   : y * (dy - item.vector(1));
    }
};

// Array: x. Vectors: the mean, the inverse deviation, and the running mean and variance. Numbers:
// epsilon, and the weight of this batch. A partial has a mean and the squares of distances from it.
struct Moments {
    template <class Real> static INLINE Partial<Real> start(const Item<Real> &item) {
        return {item.read(1), 0, 1};
    }
    template <class Real>
    static INLINE void merge(const Task &, Partial<Real> &total, Partial<Real> more) {
        Real distance = more.first - total.first;
        Real move = distance * more.count / (total.count + more.count);
        total.first += move;
        total.second += more.second + distance * move * total.count;
    }
    template <class Real> static INLINE void finish(const Item<Real> &item, Partial<Real> total) {
        Real weight = item.number(1);
        item.vector(0) = total.first;
        item.vector(1) = rsqrt(total.second / total.count + item.number(0));
        item.blend_vector(2, total.first, weight, 1 - weight);
        item.blend_vector(3, total.second / max(total.count - 1, 1u), weight, 1 - weight);
    }
};

// Array: x. Vectors: the mean, the inverse deviation, the scale and the bias. If the mode is set,
// vector 1 is the variance, and the number is epsilon.
struct Normalise {
    template <class Real> static INLINE Real value(const Item<Real> &item) {
        Real inverse = item.task.mode ? rsqrt(item.vector(1) + item.number(0)) : item.vector(1);
        return (item.read(1) - item.vector(0)) * inverse * item.vector(2) + item.vector(3);
    }
};

// Arrays: x and dy. Vectors: the first four of Gradients, and the scale. Number: 1 / count.
struct NormaliseBack {
    template <class Real> static INLINE Real value(const Item<Real> &item) {
        Real inverse = item.vector(3), x = (item.read(1) - item.vector(2)) * inverse;
        Real shared = (item.vector(0) + x * item.vector(1)) * item.number(0);
        return (item.read(2) - shared) * inverse * item.vector(4);
    }
};

// Local response normalisation over as many channels as the mode says. Arrays: x, dy, and the
// channel as an offset. Numbers: k, alpha / n, beta, and whether to go back. The reduced walk has
// one axis, the channels.
struct Response {
    template <class Real> static INLINE Real divisor(const Item<Real> &item, int centre) {
        int size = item.task.mode, first = centre - (size - 1) / 2;
        Real sum = 0;
#pragma unroll 1
        for (int i = first; i < first + size; i++)
            if ((unsigned)(item.at[3] + i) < item.task.reduced.count) {
                Real x = item.read(1, i * item.task.reduced.steps[0][1]);
                sum += x * x;
            }
        return item.number(0) + item.number(1) * sum;
    }

    template <class Real> static INLINE Real value(const Item<Real> &item) {
        const Walk &channels = item.task.reduced;
        bool goes_back = item.number(3) != 0;
        int size = goes_back ? item.task.mode : 1;
        Real own = 0, others = 0;
#pragma unroll 1
        for (int i = -(size / 2); i <= (size - 1) / 2; i++) {
            if ((unsigned)(item.at[3] + i) >= channels.count) continue;
            Real base = divisor(item, i), factor = pow(base, -item.number(2));
            if (goes_back) factor *= item.read(2, i * channels.steps[0][2]);
            if (i == 0) own = factor;
            others += factor * item.read(1, i * channels.steps[0][1]) / base;
        }
        Real x = item.read(1);
        return goes_back ? own - 2 * item.number(1) * item.number(2) * x * others : own * x;
    }
};

// Arrays: x, and a byte for each element that says whether it is kept. If the mode is set, those
// are drawn anew from the DropoutState in array 3. Number: the chance of a drop.
struct Drop {
    template <class Real> static INLINE Real value(const Item<Real> &item) {
        unsigned char &is_kept = ((unsigned char *)item.task.arrays[2])[item.at[2]];
        if (item.task.mode) {
            DropoutState state = *(const DropoutState *)item.task.arrays[3];
            uint4 counter = {(unsigned)item.at[2], 0, (unsigned)state.calls,
                             (unsigned)(state.calls >> 32)};
            uint2 key = {(unsigned)state.seed, (unsigned)(state.seed >> 32)};
            is_kept = (curand_Philox4x32_10(counter, key).x >> 8) * 0x1p-24f >= item.number(0);
        }
        return is_kept ? item.read(1) / (1 - item.number(0)) : 0;
    }
};

__global__ void dnn_dropout_state(DropoutTask task) {
    if (threadIdx.x) return;
    if (task.restarts)
        *task.state = {task.seed, 0};
    else
        task.state->calls++;
}

// Arrays: the values, and an element's index as an offset. Vector 0, if given, gets the index of
// each least or largest value, as an unsigned.
struct Values {
    template <class Real> static INLINE Partial<Real> start(const Item<Real> &item) {
        Real x = item.read(1);
        switch (item.task.mode) {
        case CUDNN_REDUCE_TENSOR_MIN: x = -x; break;
        case CUDNN_REDUCE_TENSOR_AMAX:
        case CUDNN_REDUCE_TENSOR_NORM1: x = fabs(x); break;
        case CUDNN_REDUCE_TENSOR_NORM2: x *= x; break;
        case CUDNN_REDUCE_TENSOR_MUL_NO_ZEROS: x = x == 0 ? 1 : x; break;
        }
        return {x, 0, 1, (unsigned)item.at[2]};
    }
    template <class Real>
    static INLINE void merge(const Task &task, Partial<Real> &total, Partial<Real> more) {
        if (task.mode == CUDNN_REDUCE_TENSOR_MUL || task.mode == CUDNN_REDUCE_TENSOR_MUL_NO_ZEROS)
            total.first *= more.first;
        else if (task.mode < CUDNN_REDUCE_TENSOR_MIN || task.mode > CUDNN_REDUCE_TENSOR_AMAX)
            total.first += more.first;
        else if (more.place < total.place ? !beats(total.first, more.first, task.propagates_nans)
                                          : beats(more.first, total.first, task.propagates_nans))
            total = more;
    }
    template <class Real> static INLINE void finish(const Item<Real> &item, Partial<Real> total) {
        int mode = item.task.mode;
        item.write(mode == CUDNN_REDUCE_TENSOR_MIN     ? -total.first
                   : mode == CUDNN_REDUCE_TENSOR_AVG   ? total.first / total.count
                   : mode == CUDNN_REDUCE_TENSOR_NORM2 ? sqrt(total.first)
                                                       : total.first);
        if (item.has(0)) ((unsigned *)item.task.vectors[0])[item.at[3]] = total.place;
    }
};

} // namespace

#define BOTH(kernel, Operation)                                                                    \
    { KERNEL(kernel<Operation, float>), KERNEL(kernel<Operation, double>) }

// In the order of DnnKernel.
const Kernel dnn_kernels[DNN_KERNELS][2] = {
    BOTH(dnn_map, Combine),
    BOTH(dnn_map, Activate),
    BOTH(dnn_map, ActivateBack),
    BOTH(dnn_map, Softmax),
    BOTH(dnn_map, SoftmaxBack),
    BOTH(dnn_map, Normalise),
    BOTH(dnn_map, NormaliseBack),
    BOTH(dnn_map, Response),
    BOTH(dnn_map, Drop),
    BOTH(dnn_reduce, Values),
    BOTH(dnn_reduce, Exponentials),
    BOTH(dnn_reduce, Moments),
    BOTH(dnn_reduce, Gradients),
    {KERNEL(dnn_pool<float>), KERNEL(dnn_pool<double>)},
    {KERNEL(dnn_pool_back<float>), KERNEL(dnn_pool_back<double>)},
};

const Kernel dnn_dropout_state_kernel = KERNEL(dnn_dropout_state);

const Kernel dnn_winograd_kernels[3][2] = {
    {KERNEL(dnn_to_winograd<6>)},
    {KERNEL(dnn_to_winograd<3>), KERNEL(dnn_from_winograd<3>)},
    {KERNEL(dnn_to_winograd<4>), KERNEL(dnn_from_winograd<4>)},
};
