// The two kernels that most of cuDNN's operations run in: one maps elements, and one reduces them.
// An operation is a class that they take as a parameter.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "libraries/dnn/task.h"

#define INLINE __device__ __forceinline__

template <class Real> INLINE Real value_of(const Number &number) {
    if constexpr (sizeof(Real) == 8) return number.as_double;
    return number.as_float;
}

template <class Real> INLINE Real load(const void *array, int type, int at) {
    if constexpr (sizeof(Real) == 8)
        if (type == CUDNN_DATA_DOUBLE) return ((const double *)array)[at];
    if (type == CUDNN_DATA_FLOAT) return ((const float *)array)[at];
    unsigned short bits = ((const unsigned short *)array)[at];
    return type == CUDNN_DATA_HALF ? (float)__ushort_as_half(bits)
                                   : (float)__ushort_as_bfloat16(bits);
}

template <class Real> INLINE void store(void *array, int type, int at, Real value) {
    if (sizeof(Real) == 8 && type == CUDNN_DATA_DOUBLE)
        ((Real *)array)[at] = value;
    else if (type == CUDNN_DATA_FLOAT)
        ((float *)array)[at] = (float)value;
    else
        ((unsigned short *)array)[at] = type == CUDNN_DATA_HALF
                                            ? __half_as_ushort((float)value)
                                            : __bfloat16_as_ushort((float)value);
}

// The old value is not read if beta is 0.
template <class Real>
INLINE void blend(void *array, int type, int at, Real value, Real alpha, Real beta) {
    value *= alpha;
    if (beta != 0) value += beta * load<Real>(array, type, at);
    store(array, type, at, value);
}

// Whether `value` takes the place of `best` as the larger.
template <class Real> INLINE bool beats(Real value, Real best, bool propagates_nans) {
    bool is_nan = value != value, has_nan = best != best;
    return is_nan == has_nan ? value > best : is_nan == propagates_nans;
}

// One item of a walk, through which an operation reaches its data.
template <class Real> struct Item {
    const Task &task;
    int at[WALKED] = {};

    INLINE Item(const Task &task) : task(task) {}

    INLINE Item moved(const Walk &walk, unsigned number) const {
        Item item = *this;
#pragma unroll
        for (unsigned axis = 0; axis < CUDNN_DIM_MAX; axis++) {
            if (axis >= walk.rank) break;
            int digit = take_remainder(number, walk.sizes[axis]);
#pragma unroll
            for (int i = 0; i < WALKED; i++)
                item.at[i] += digit * (int)(walk.pairs[axis][i / 2] >> i % 2 * 32);
        }
        return item;
    }

    INLINE Real read(int array, int beyond = 0) const {
        return load<Real>(task.arrays[array], task.types[array], at[array] + beyond);
    }
    INLINE void write(Real value) const {
        blend(task.arrays[0], task.types[0], at[0], value, value_of<Real>(task.alpha),
              value_of<Real>(task.beta));
    }
    INLINE Real number(int which) const { return value_of<Real>(task.numbers[which]); }
    INLINE bool has(int which) const { return task.given >> which & 1; }
    INLINE Real &vector(int which) const { return ((Real *)task.vectors[which])[at[3]]; }
    INLINE void blend_vector(int which, Real value, Real alpha, Real beta) const {
        if (has(which)) vector(which) = alpha * value + (beta != 0 ? beta * vector(which) : 0);
    }
};

// The operation has `Real value(item)`.
template <class Operation, class Real> __global__ void dnn_map(Task task) {
    FOR_EACH_ITEM(number, task.walk.count) {
        Item<Real> item = Item<Real>(task).moved(task.walk, number);
        item.write(Operation::value(item));
    }
}

// Nothing has been gathered while `count` is 0.
template <class Real> struct Partial {
    Real first, second;
    unsigned count, place;
};
static_assert(sizeof(Partial<double>) == PARTIAL_BYTES, "the host makes room for these");

template <class Operation, class Real>
INLINE void gather(const Task &task, Partial<Real> &total, Partial<Real> more) {
    unsigned count = total.count + more.count;
    if (!total.count)
        total = more;
    else if (more.count)
        Operation::merge(task, total, more);
    total.count = count;
}

// The operation has `Partial start(item)`, `merge(task, total, more)` and `finish(item, total)`.
template <class Operation, class Real> __global__ void dnn_reduce(Task task) {
    __shared__ Partial<Real> shared[WORK_BLOCK];
    unsigned thread = threadIdx.x, lane_bits = __ffs(task.lanes) - 1;
    unsigned sharers = WORK_BLOCK >> lane_bits;
    unsigned share = task.is_reduced_fastest ? thread & (sharers - 1) : thread >> lane_bits;
    unsigned lane =
        task.is_reduced_fastest ? (thread << lane_bits) / WORK_BLOCK : thread & (task.lanes - 1);
    unsigned number = (blockIdx.x << lane_bits) + lane;
    Item<Real> item = Item<Real>(task).moved(task.walk, number);
    Partial<Real> total = {}, *partials = (Partial<Real> *)task.partials + number;

    unsigned count = task.reads_partials ? task.parts : task.reduced.count;
    if (number >= task.walk.count) count = 0;
    for (unsigned i = blockIdx.y * sharers + share; i < count; i += gridDim.y * sharers)
        gather<Operation>(task, total,
                          task.reads_partials ? partials[(size_t)i * task.walk.count]
                                              : Operation::start(item.moved(task.reduced, i)));
    for (unsigned half = sharers / 2; half; half /= 2) {
        shared[thread] = total;
        __syncthreads();
        if (share < half)
            gather<Operation>(
                task, total, shared[thread + (task.is_reduced_fastest ? half : half << lane_bits)]);
        __syncthreads();
    }
    if (share || !count) return;
    if (gridDim.y > 1)
        partials[(size_t)blockIdx.y * task.walk.count] = total;
    else
        Operation::finish(item, total);
}
